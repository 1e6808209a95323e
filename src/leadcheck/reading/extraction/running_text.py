"""Whether an entry is a sentence that cites a work, or opens with the name of its work."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.reading.extraction.heads import split_head
from leadcheck.reading.extraction.phrases import (
    is_capitalised_title,
    is_sentence,
    is_short_name,
    is_title_length,
    may_be_title,
    turns_in,
)
from leadcheck.reading.extraction.segments import Break, Segment
from leadcheck.reading.extraction.subjects import ends_in_name
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import any_of
from leadcheck.text.normalise import CJK, STOP_WORDS, is_title_case
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

# Matches "Unlike Zeta", "In “Some Title”" and "Doe and Roe's Zeta"; does not match "In-Context Learning".
_OPENS_SENTENCE = lazy(
    rf"{any_of('cues', 'sentence_opener')} \S+(?: \S+)?$"
    r"|(?:In|Their|The paper|See),? [\"“‘]|.{1,60} (?:and|et) \S+['’]s [A-Za-z]"
)
_LONGEST_HEAD = 200  # characters
# A word of a remark, in lower case. Matches "as we saw"; does not match "Less is more" or "What We Know".
_SPOKEN_WORD = lazy(rf"\b{any_of('cues', 'spoken')}\b")
# Matches "Well I'd try" and "Honestly I like"; does not match "All You Need" or "Type I error".
_SPEAKER = r"(?:\w+,? )?(?:I|[Yy]ou|[Ww]e)['’](?:d|ll|ve|re|m) [a-z]|\w+ly,? I [a-z]"
# Matches "Good question! Begin with Zeta" and "Yes! Zeta"; does not match "Oops! Finding Faults in Zeta".
_EXCLAMATION_AND_NAME = r"[A-Z][a-z]+(?: [a-z]+){0,2}! (?:\S+(?: [a-z]+){0,3} )?\S+$"
# Matches "Try Zeta"; does not match "Try Harder Now".
_RECOMMENDATION = rf"{any_of('cues', 'recommends')} \S+$"
# Words to the reader, which so many capitals may surround that they look like a title. Matches "Well I'd try Zeta",
# "Good question! Begin with Zeta" and "Try Zeta"; does not match "All You Need", "Type I error" or "Try Harder Now".
_ADDRESSES_READER = lazy(f"{_SPEAKER}|{_EXCLAMATION_AND_NAME}|{_RECOMMENDATION}")
_TURN_REACH = 60  # characters before a name, in which words such as "unlike" are about it


def is_running_text(segments: Sequence[Segment]) -> bool:
    """Whether an entry is a sentence, and does not open with the name of its work."""
    place = next((place for place, each in enumerate(segments) if each.is_phrase or each.anchor), None)
    if place is None:
        return False
    first, rest = segments[place], segments[place + 1 :]
    if first.anchor:
        return bool(rest) and _goes_on_as_sentence(rest[0])
    name, description = split_head(first.text)
    if first.after is Break.NONE and rest and rest[0].is_phrase and not first.is_quoted:
        return True  # "**Name** is fast", or "We use **Name**"
    if first.styles and place and segments[place - 1].is_label and first.before is Break.NONE:
        return any(map(_goes_on_as_sentence, rest[:2]))  # "See [Name](…) for more"
    if _is_cited_sentence(segments, name) or _is_fragment(first):
        return True
    if not first.is_set_off and _ADDRESSES_READER.match(first.text.text) and ends_in_name(first.text.text):
        return True
    if first.is_set_off or (first.after is Break.DASH and len(name) < _LONGEST_HEAD):
        return _is_category_before_name(name, description, rest)

    if is_sentence(name.text) or _OPENS_SENTENCE.match(name.text):
        return True
    if CJK.search(first.text.text) and any(each.anchor for each in rest) and is_sentence(first.text.text):
        return True
    if not is_capitalised_title(name.text) and not description and rest and first.after is not Break.COLON:
        is_in_lower_case = " " in name.text and not is_title_case(name.text) and not may_be_title(name.text)
        after_bracket = next((each for each in rest if not each.is_bracketed), None)
        if is_in_lower_case or (after_bracket and _goes_on_as_sentence(after_bracket)):
            return True
    return _is_category_before_name(name, description, rest)


def is_spoken(text: str) -> bool:
    """Whether a phrase before a dash reads as a remark. A title may have "is" or "you", but hardly "we" or "see"."""
    return is_sentence(text) and bool(_SPOKEN_WORD.search(text))


def names_another(description: TracedText, following: Sequence[Segment]) -> bool:
    """Whether the words between the head and the identifier end in another name, whose identifier it may be."""
    phrase = _phrase_before_anchor(description, following)
    return ends_in_name(phrase) and not is_title_case(phrase)


def _is_fragment(phrase: Segment) -> bool:
    """Whether a phrase is the middle of a sentence, as "or Zeta" and "Zeta in" are."""
    words = phrase.text.text.split()
    runs_on = phrase.after in (Break.NONE, Break.COLON) and words[-1] in STOP_WORDS
    return not phrase.is_set_off and (runs_on or (words[0] in STOP_WORDS and phrase.after is not Break.DASH))


def _is_cited_sentence(segments: Sequence[Segment], head: TracedText) -> bool:
    """Whether the entry is a statement with its source in a bracket after the full stop, and no name before it."""
    place = next((place for place, each in enumerate(segments) if each.anchor), 0)
    statement = next((each for each in reversed(segments[:place]) if not each.is_bracketed), None)
    is_cited = statement and statement.is_phrase and statement.ends_in_stop and segments[place].is_bracketed
    return bool(is_cited) and not (is_short_name(head.text) or is_capitalised_title(head.text))


def _goes_on_as_sentence(segment: Segment) -> bool:
    """Whether words in lower case follow with no punctuation, as "pages" does in "Name (ID) pages memory"."""
    is_attached = segment.before in (Break.NONE, Break.BRACKET) and not segment.is_bracketed
    return segment.is_phrase and is_attached and segment.text.text.split()[0].islower()


def _is_category_before_name(head: TracedText, description: TracedText, rest: Sequence[Segment]) -> bool:
    """Whether the identifier belongs to a later name, as in "Serving: Name (ID)" or "One: beats Two (ID)"."""
    phrase = _phrase_before_anchor(description, rest)
    if not ends_in_name(phrase) or is_title_length(head.text) or is_capitalised_title(phrase):
        return False
    return not is_proper_name(head.text) or bool(turns_in(phrase[-_TURN_REACH:]))


def _phrase_before_anchor(description: TracedText, rest: Sequence[Segment]) -> str:
    """The words after the head that run right up to the first anchor, or ""."""
    phrase, after = description.text, rest[0].before if rest else Break.EDGE
    for segment in rest:
        if segment.anchor:
            return phrase if after in (Break.NONE, Break.BRACKET, Break.COMMA) else ""
        if segment.is_phrase:
            goes_on = segment.before is Break.NONE and phrase
            phrase = "" if segment.is_bracketed else f"{phrase} {segment.text.text}" if goes_on else segment.text.text
            after = segment.after
    return ""
