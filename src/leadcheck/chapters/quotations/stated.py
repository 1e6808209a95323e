"""Finding the words that a chapter quotes, and the works that it credits them to."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto

from leadcheck.chapters.citations import Library, names_of
from leadcheck.chapters.credit import credit_at
from leadcheck.chapters.cue_lists import cues
from leadcheck.chapters.quotations.search import look_in as look_in
from leadcheck.chapters.reader.passage import Citation, Passage
from leadcheck.ledger.status import LeadStatus
from leadcheck.reading.item import ItemKind
from leadcheck.text.normalise import CJK, WORD, collapse_spaces, is_title_case, spelling_key

# Fewer words than the first number are a term even after "they write"; fewer than the second, with no such verb;
# and fewer than the third, after "the".
_FEWEST_SPOKEN = 4
_FEWEST_CITED = 5
_FEWEST_AFTER_DETERMINER = 8
_CHARACTERS_A_WORD = 2  # in Chinese
_MOST_BEFORE_CITATION = 60  # characters between a quotation and the citation that closes it
_MOST_IN_REMARK = 4  # words
_MOST_AFTER_VERB = 8  # words between "describes" and the quotation

# Words in quotation marks. An apostrophe neither opens nor closes them, and nor does the mark for inches.
# Matches "“a b”", "«a b»", "„a b“" and "‘it’s so’"; does not match "the authors’ and readers’".
_QUOTED = re.compile(
    r"“[^“”]{1,3000}(?:“[^“”]{1,300}”[^“”]{0,3000}){0,5}[”\"]|„[^„“”]{1,3000}[“”]|«[^«»]{1,3000}»|»[^«»]{1,3000}«"
    r"|「[^「」]{1,3000}」|『[^『』]{1,3000}』|``.{1,3000}?''|(?<![A-Za-z\d=])[\"＂](?=\S)[^\"＂“”]{1,3000}[\"＂”]"
    r"|(?<![A-Za-z\d])‘(?:[^‘’]|’(?=[A-Za-z])|(?<=s)’(?= [a-z][^‘’]{0,300}’(?![A-Za-z]))){1,3000}’"
    r"|(?<![^\s(:])'(?=[A-Za-z\[.…])(?:[^']|'(?=[A-Za-z])){1,3000}'(?![A-Za-z])"
)
# What may stand between a quotation and its citation. Matches all of ". (", " — " and " (see "; does not match " and ".
_BEFORE_CITATION = re.compile(r"[\s.,。，]*(?:\([^()]*\)\s*)?(?:[(（\[【—–-]+[^()（）\[\]]*)?")
# Matches ", " and "；"; does not match " ".
_CLAUSE_BREAK = re.compile(r"[,;，；]\s*|\s[—–]\s")
# The end of a block quotation that says whose it is. Matches ". — Doe et al. [3]"; does not match "fast — and cheap".
_CREDIT_LINE = re.compile(r"(?:^|(?<=[.!?。！？”\"]))\s*(?:[—–―]{1,2}|--)[^—–―]{1,200}$")
# A place within a cited work. Matches "p. 12" and "§3.1"; does not match "12 requests".
_LOCATOR = re.compile(r"(?:\bpp?\.|§|\b[Ss]ec(?:tion|\.)) ?[\d.–-]+")
# An aside, whose commas part no clauses. Matches "(Doe et al., 2020)" and "[3, 4]"; does not match "(Doe".
_ASIDE = re.compile(r"[(（\[【][^()（）\[\]【】]*[)）\]】]")
# What opens a writer's own note. Matches "Note:", "[!TIP]" and "教学假设："; does not match "We have one aim: speed".
_LABEL = re.compile(
    r"\[!\w+\]|\W{0,3}(?:[\w;-]{1,12} ?){1,3}[:：]|(?:Note|Tip|Warning|Takeaway|Example|Definition)[. ]+[A-Z\d]"
)
_SENTENCE_ENDS = (".", "!", "?", "。", "！", "？")
# Signs of code. Matches "f(x)", "a == b" and "--max-tokens"; does not match "caches (and queues)".
_CODE = re.compile(r"[a-z]\(\w*\)|==|\{\w*\}|(?<!\S)--[a-z]|<\|?/?\w+\|?>")


@dataclass(frozen=True)
class Quoted:
    """Words that a passage gives as a source's own."""

    words: str
    offset: int
    sources: tuple[LeadStatus, ...]  # the credited works that have a record; none if the ledger has none of them
    is_guess: bool = False  # it is only inferred that the words are theirs


class _Speaker(Enum):
    """Whose words a sentence says that it quotes."""

    NOBODY = auto()
    SOURCE = auto()
    OTHER = auto()


def quoted_in(passage: Passage, library: Library) -> Iterator[Quoted]:
    """Finds the quotations of a passage that it credits to a source.

    A term in scare quotes, a title, a string, a saying and words that are marked as translated are not among them.
    """
    if passage.kind in (ItemKind.HEADING, ItemKind.RECORD) or passage.is_reference:
        return
    if passage.is_block_quote and not _QUOTED.match(passage.text) and (block := _block_quotation(passage, library)):
        yield block
        return
    for marks in _QUOTED.finditer(passage.text):
        if quoted := _credited(passage, range(*marks.span()), library):
            yield quoted


def _credited(passage: Passage, span: range, library: Library) -> Quoted | None:
    """The words within one pair of quotation marks, if the sentence gives them as a source's."""
    width = 2 if passage.text.startswith("``", span.start) else 1
    words = _words_in(passage, range(span.start + width, span.stop - width))
    if _length(words) < _FEWEST_SPOKEN or _CODE.search(words):
        return None
    opening = range(passage.sentence_at(span.start).start, span.start)
    closing = range(span.stop, max(span.stop, passage.sentence_at(span.stop - 1).stop))
    before, after = (_unquoted(passage.text[each.start : each.stop]) for each in (opening, closing))
    if _is_something_else(before) or _is_reworded(passage.text, opening, closing):
        return None
    closers = _closing_citations(passage, span.stop)
    credit = credit_at(passage, span.start, library)
    cited = closers or credit.cited
    sources = _sources(closers, library) if closers else credit.sources
    if not (cited or sources) or _is_title(words, sources):
        return None
    sentence = range(opening.start, closing.stop)
    mentions = [each.start for each in passage.citations_in(sentence)] + _names_in(passage, sentence, sources)
    if before.strip():
        speaker = _speaker_before(before, opening.start, mentions)
    else:
        speaker = _speaker_after(after, closing.start, mentions)
    if speaker is not _Speaker.SOURCE:
        is_term = cues("quotations", "determiners", r"\s*$").search(before)
        is_beside_source = closers or (speaker is _Speaker.NOBODY and any(at in opening for at in mentions))
        if not is_beside_source or _length(words) < (_FEWEST_AFTER_DETERMINER if is_term else _FEWEST_CITED):
            return None
    is_cited_here = bool(closers) or (credit.is_in_sentence and not credit.is_by_name)
    is_given_as_theirs = speaker is _Speaker.SOURCE or (bool(closers) and speaker is _Speaker.NOBODY)
    # A cue that stands further off may still be meant for these words.
    may_be_reworded = cues("quotations", "reworded").search(f"{before} {after}")
    is_sure = is_cited_here and is_given_as_theirs and _are_known(cited, library) and not may_be_reworded
    return Quoted(words, span.start, sources, not is_sure)


def _is_reworded(text: str, opening: range, closing: range) -> bool:
    """Whether a cue such as "in effect" or "my translation" stands by a quotation, and not elsewhere in its sentence.

    `opening` and `closing` are the sentence's stretches before and after it.
    """
    before, after = (_QUOTED.split(text[each.start : each.stop]) for each in (opening, closing))
    # Quotations that are listed together share a cue, as in: never says “A” or “B”.
    while len(before) > 1 and _length(_ASIDE.sub("", before[-1])) <= 1:
        before.pop()
    while len(after) > 1 and _length(_ASIDE.sub("", after[0])) <= 1 and not _has_rewording_cue(after[0]):
        after.pop(0)
    # An aside that follows an earlier quotation is that one's.
    *earlier, last = _CLAUSE_BREAK.split((_ASIDE.sub("", before[-1]) if len(before) > 1 else before[0]).rstrip(",， "))
    remarks = _ASIDE.findall(after[0][: _MOST_BEFORE_CITATION * 2])
    following = _CLAUSE_BREAK.split(_ASIDE.sub("", after[0]).lstrip(",， "))
    # A clause as short as "In other words" or "to paraphrase them" is a remark on the quotation beside it.
    remarks += [each for each in (*earlier[-1:], *following[: 1 if len(after) == 1 else 0]) if _is_remark(each)]
    return any(_has_rewording_cue(f"{each},") for each in (last, *remarks))


def _is_remark(clause: str) -> bool:
    return _length(clause) <= _MOST_IN_REMARK


def _has_rewording_cue(text: str) -> bool:
    return bool(cues("quotations", "reworded").search(text))


def _block_quotation(passage: Passage, library: Library) -> Quoted | None:
    """The words of a block quotation that closes with a citation, or that a citing sentence introduces.

    Writers also set off their own notes, summaries and examples like this. Those have a label, are introduced as such,
    or speak of the source.
    """
    text, introduction = passage.text, passage.introduction
    end, closers = _credit_of_block(passage)
    cited = closers or passage.lead_in
    words, sources = _words_in(passage, range(end)).rstrip(" (（"), _sources(cited, library)
    if not cited or _length(words) < _FEWEST_CITED or _LABEL.match(text) or _CODE.search(words):
        return None
    is_spoken = bool(cues("quotations", "speech").search(introduction))
    is_example = _is_something_else(introduction) or (
        not is_spoken and cues("quotations", "not_quoted").search(introduction)
    )
    if is_example or cues("quotations", "reworded").search(
        f"{introduction} {text[end:]} {text[-_MOST_BEFORE_CITATION:]}"
    ):
        return None
    if not closers:
        return Quoted(words, 0, sources, bool(introduction and not is_spoken) or not _are_known(cited, library))
    # A quotation's citation stands after its full stop. Within the sentence, it may only back the writer's own words.
    is_set_off = words.endswith(_SENTENCE_ENDS) and not _names_in(passage, range(end), sources)
    is_sure = is_set_off or is_spoken or bool(_CREDIT_LINE.search(text))
    return Quoted(words, 0, sources, not (is_sure and _are_known(cited, library)))


def _credit_of_block(passage: Passage) -> tuple[int, tuple[Citation, ...]]:
    """Where the words of a block quotation end, and the citations that follow them."""
    line = _CREDIT_LINE.search(passage.text)
    if line and (cited := passage.citations_in(range(line.start(), line.end() + 1))):
        return line.start(), cited
    end = len(passage.text)
    for citation in reversed(passage.citations):
        if citation.is_worded or WORD.search(_LOCATOR.sub("", passage.text[citation.end : end])):
            break
        end = citation.start
    return end, passage.citations_in(range(end, len(passage.text) + 1))


def _words_in(passage: Passage, span: range) -> str:
    """The words of a stretch of the passage, without the chapter's own citation markers."""
    characters = list(passage.text[span.start : span.stop])
    for marker in (each for each in passage.citations_in(span) if not each.is_worded and not each.author_year):
        for at in range(marker.start, min(marker.end, span.stop)):
            characters[at - span.start] = " "
    return collapse_spaces("".join(characters))


def _are_known(cited: tuple[Citation, ...], library: Library) -> bool:
    """Whether each citation is of a verified work. If one is not, the words may well be that one's."""
    return all(library.verified(each) for each in cited)


def _length(words: str) -> int:
    """The number of words, also in a script without spaces."""
    return (
        len([each for each in CJK.sub(" ", words).split() if WORD.search(each)])
        + len(CJK.findall(words)) // _CHARACTERS_A_WORD
    )


def _unquoted(text: str) -> str:
    """The text with blanks for what it quotes, so that no cue is taken from there."""
    return _QUOTED.sub(lambda marks: " " * len(marks[0]), text)


def _closing_citations(passage: Passage, end: int) -> tuple[Citation, ...]:
    """The citations that stand straight after a quotation, and beside each other."""
    closers: list[Citation] = []
    for citation in passage.citations_in(range(end - 1, end + _MOST_BEFORE_CITATION)):
        between = passage.text[closers[-1].end if closers else end : citation.start]
        if WORD.search(between) if closers else not _BEFORE_CITATION.fullmatch(between):
            break
        # After a full stop, a link or a name opens the next sentence, unless a dash or a bracket sets it off.
        if (
            not closers
            and citation.is_worded
            and not between.strip(" .。")
            and passage.sentence_at(citation.start).start >= end
        ):
            break
        closers.append(citation)
    return tuple(closers)


def _sources(cited: tuple[Citation, ...], library: Library) -> tuple[LeadStatus, ...]:
    items = (item for citation in cited for item in library.leads_for(citation) if item.result.record)
    return tuple({item.lead.key: item for item in items}.values())


def _is_title(words: str, sources: tuple[LeadStatus, ...]) -> bool:
    """Whether quoted words are set as a title is, or are the title of one of these works or its start."""
    titles = [
        title
        for item in sources
        for title in (item.lead.claim.title, item.result.record and item.result.record.title)
        if title
    ]
    return any(spelling_key(title).startswith(spelling_key(words)) for title in titles) or (
        is_title_case(words) and not CJK.search(words)
    )


def _names_in(passage: Passage, stretch: range, sources: tuple[LeadStatus, ...]) -> list[int]:
    """The offsets at which a stretch of a passage names one of these works, or its first author."""
    names = {name for item in sources for name in names_of(item)}
    names |= {person.family for item in sources if item.result.record for person in item.result.record.people[:1]}
    return [
        stretch.start + hit.start()
        for name in names
        if name
        for hit in re.finditer(rf"(?<![A-Za-z]){re.escape(name)}(?![a-z])", passage.text[stretch.start : stretch.stop])
    ]


def _is_something_else(before: str) -> bool:
    """Whether the last words before the marks announce a string, an example, a saying or a title."""
    announced = cues(
        "quotations",
        "not_quoted",
        r"(?: is| was| of| with| that| reads| says|是|为)?[\s:：,，(（]*(?:(?:and|or|或|和|、)\s*)?$",
    ).search(before)
    # "The paper says" gives the paper's words, while "the prompt says" does not.
    return bool(
        announced
        and not (
            cues("quotations", "speakers").match(announced[0]) and cues("quotations", "speech").search(announced[0])
        )
    )


def _speaker_before(before: str, start: int, mentions: list[int]) -> _Speaker:
    """Who speaks, by the words that lead up to a quotation. They start at the offset `start`."""
    before = _ASIDE.sub(lambda aside: " " * len(aside[0]), before)
    verbs = list(cues("quotations", "speech").finditer(before))
    if not verbs or _length(before[verbs[-1].end() :]) > _MOST_AFTER_VERB:
        return _Speaker.NOBODY
    verb = verbs[-1]
    edges = [0, *(each.end() for each in _CLAUSE_BREAK.finditer(before, 0, verb.start())), len(before)]
    for left, right in reversed(list(itertools.pairwise(edges))):
        if any(start + left <= at <= start + right for at in mentions) or cues("quotations", "speakers").search(
            before[left:right]
        ):
            return _Speaker.SOURCE
        subject = before[left : min(right, verb.start())]
        is_aside = left and right <= verb.start() and subject.rstrip().endswith((",", "，")) and before[left].islower()
        if WORD.search(cues("quotations", "fillers").sub("", subject)) and not is_aside:
            return _Speaker.OTHER
    return _Speaker.OTHER if WORD.search(before[verb.end() :]) else _Speaker.NOBODY


def _speaker_after(after: str, start: int, mentions: list[int]) -> _Speaker:
    """Who speaks, by the words that follow a quotation, as in “…,” the authors write."""
    after = _ASIDE.sub(lambda aside: " " * len(aside[0]), after)
    clause = _CLAUSE_BREAK.split(after.lstrip(",， "))[0]
    if not cues("quotations", "speech").search(clause) or _length(clause) > _MOST_AFTER_VERB:
        return _Speaker.NOBODY
    is_source = any(start <= at <= start + len(clause) + 2 for at in mentions) or cues("quotations", "speakers").search(
        clause
    )
    return _Speaker.SOURCE if is_source else _Speaker.OTHER
