"""Finding labels such as "Authors:" in a line, and telling a line of fields from an entry of its own."""

from __future__ import annotations

import re

from leadcheck.model import Field
from leadcheck.reading.extraction.bylines import may_be_people
from leadcheck.reading.extraction.labels import Meaning, is_label, meaning_of
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.extraction.references import is_formatted_reference
from leadcheck.reading.extraction.segments import Break, split_segments
from leadcheck.reading.item import Part
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import any_of, word_set
from leadcheck.text.normalise import is_coined
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

# A few words and a colon, at a line's start or after a separator. Matches "Authors: "; does not match "https://".
_LABEL = lazy(
    r"(?:^|(?<=\n)|(?<=[,;.|—–] )|(?<=[，；。(（]))([^\W\d_][^:：,;.|—–()（）\n]{0,28}(?:\(s\))?)(?:：|:(?=\s|$))\s*"
)
# The end of a line that was not just wrapped. Matches "\nNext" and "\nhttps://"; does not match "\nand so on".
_LINE_END = lazy(r"(?<![,，])\n(?!(?!https?:|ar[Xx]iv|doi|www)[a-z])")
# Where a short value ends within its line. Matches " | " and " — "; does not match ", ".
_VALUE_END = lazy(rf"{_LINE_END.pattern}|\s[|·]\s|\s?—")
# Most entries open so, and need no closer look. Matches "Zeta — "; does not match "Paper — ".
_OPENS_WITH_NAME = lazy(rf"(?!(?i:{any_of('cues', 'link_opener')}) )[A-Za-z][\w.+-]* — ")
_LOCATING = (Meaning.ARXIV, Meaning.DOI, Meaning.LINK, Meaning.PAPER, Meaning.REPO)
_LONGEST_FIELD_LINE = 2000
_OPENING = 120  # characters
# What makes one label of two. Matches "Venue/Year" and "Venue and year"; does not match "First author".
_JOINS_LABELS = lazy(r"[/&]| and ")
# A word of a label. Matches all of "Author(s)"; does not match "Venue/Year".
_LABEL_WORD = lazy(r"[\w()]+")
_IDENTIFIER_REACH = 30  # characters after a label that hold an identifier which starts with it


def field_parts(text: TracedText) -> list[Part] | None:
    """The parts of a text that only gives fields of a work, as "Authors: …" and "[pdf](…)" do; else None."""
    parts = split_labelled(text)
    if parts[0].label:
        return parts
    if len(text) > _LONGEST_FIELD_LINE or _OPENS_WITH_NAME.match(text.text):
        return None
    # A reference may be all details, if its title looks like a venue's name.
    if is_formatted_reference(text) or _opens_with_phrase(text):
        return None
    segments = split_segments(parts[0].text, opens_entry=False)
    if any(each.is_phrase for each in segments) or not any(each.anchor or each.detail for each in segments):
        return None
    if any(each.detail and each.detail.kind and each.detail.has(Field.OWNER) for each in segments[:1]):
        return None  # in "Name official repo" the name is not an owner
    is_named_like_a_detail = segments[0].detail and segments[0].after is Break.DASH and text.anchors
    return None if is_named_like_a_detail else parts


def _opens_with_phrase(text: TracedText) -> bool:
    """Whether a long text opens with free text. This spares parting the whole of it."""
    if len(text) <= _OPENING:
        return False
    segments = split_segments(text[:_OPENING], opens_entry=False)
    if any(mark.start < _OPENING < mark.end for mark in text.marks if mark.style is Style.IDENTIFIER):
        return False
    # The last segment is cut off, and so may be only the start of a detail.
    is_one_phrase = len(segments) == 1 and segments[0].is_phrase and is_sentence(segments[0].text.text)
    return is_one_phrase or any(each.is_phrase and not may_be_people(each.text.text) for each in segments[:-2])


def split_labelled(text: TracedText) -> list[Part]:
    """A text as its labelled parts. Words that stand under no label are a part with none."""
    if ":" not in text.text and "：" not in text.text:
        return [Part("", text)]
    labels = [hit for hit in _LABEL.finditer(text.text) if _is_field_label(hit, text)]
    if not labels:
        return [Part("", text)]
    parts = [Part("", text[: labels[0].start()].strip())] if labels[0].start() else []
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=True):
        ending = _LINE_END if meaning_of(label[1]) in (Meaning.NOTE, Meaning.PAPER) else _VALUE_END
        value_end = ending.search(text.text, label.end(), end)
        parts.append(Part(label[1], text[label.end() : value_end.start() if value_end else end].strip(" \n,;|—–，；")))
        if value_end and (rest := text[value_end.end() : end].strip()):
            parts.append(Part("", rest))
    return parts


def _is_field_label(hit: re.Match[str], text: TracedText) -> bool:
    """Whether the words before a colon name a field, and are not the start of a title such as "Deep Models: …"."""
    label, meaning = hit[1].strip(), meaning_of(hit[1])
    is_one_word = " " not in label and not is_coined(label)
    if meaning is Meaning.UNKNOWN or not (is_one_word or is_label(label) or not is_proper_name(label)):
        return False
    anchors = text[hit.start() : hit.end() + _IDENTIFIER_REACH].anchors
    if anchors and anchors[0].start < len(label):
        return False  # "arXiv: ID" is an identifier as a whole
    if meaning in (Meaning.NOTE, Meaning.IGNORED):
        return bool(hit.start()) or " " not in label or not label.istitle()
    if meaning in _LOCATING and hit.start() and text.text[hit.start() - 1] != "\n":
        return False
    if meaning is Meaning.NAME:
        return label.lower() in word_set("cues", "name_label")
    own_words = _LABEL_WORD.findall(cue("label_qualifier").sub("", label))
    return len(own_words) <= (2 if _JOINS_LABELS.search(label) else 1)
