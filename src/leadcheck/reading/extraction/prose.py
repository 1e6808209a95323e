"""The works that running text cites, and what each sentence says of them.

A sentence is parted at its citations, and the words before each are taken to be about it. A name that is read so is
always a guess. Authors, a venue and a year are sure only where the sentence cites one work and speaks of no other.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import Field, Mention
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.credits import credits_after, find_credits
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import DATED_NAME, add_head, split_head
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import (
    is_capitalised_title,
    is_short_name,
    is_title_length,
    may_be_title,
    turns_in,
)
from leadcheck.reading.extraction.segments import MAY_HOLD_YEAR, QUOTED, Segment, split_segments
from leadcheck.reading.extraction.subjects import name_after, names_in
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import any_of
from leadcheck.text.normalise import is_title_case
from leadcheck.text.patterns import lazy

# The end of a sentence, with the citations that trail it, which are masked as underscores. Matches "fast. Next" and
# "fast.___ Next"; does not match "Doe et al. Next" or "J. Doe".
_SENTENCE_END = lazy(
    r"(?:(?<!\bal)(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\bcf)(?<!\b[A-Z])[.!?][”\"]?(?=[\s\[【_]|$)|[。！？])"
    r"(?>(?: ?(?:_+|\(_[_, ]*\))(?=[\s_.,]|$)(?! [a-z]))*)(?! ?[a-z]+\b[^A-Z])\s*+"
)
# Matches "(Doe et al., XYZ 2020)" and "（XYZ 2020）"; does not match "(see below)".
_DATED_BRACKET = lazy(r"[(（](?!\d{4}[a-z]?[)）])[^()（）]{0,120}?(?:(?:19|20)\d\d|['’]\d\d)[^()（）]{0,60}[)）]")
# A bracket that is still open where the text ends. Matches "Zeta (see "; does not match "Zeta (2020) ".
_OPEN_BRACKET = lazy(r"[(（\[][^()（）\[\]]{0,200}$")
# A whole bracket that comes next. Matches " (XYZ 2020)"; does not match " is fast (XYZ 2020)".
_NEXT_BRACKET = lazy(r" ?[(（][^()（）]{0,200}[)）]")
_MOST_CITED_WITH = 10
_REACH = 400  # characters: no sentence says anything of a citation from further off
# A bracket closes and the sentence goes on. Matches ") and ("; does not match "), (".
_WORDS_AFTER_BRACKET = lazy(r"[)）].*\w")
# The words that lead up to a cited title. Matches "a paper titled " and "In "; does not match "within ".
_CITES_TITLE = lazy(rf"(?i){any_of('cues', 'before_title')},? ?$")
_TITLE_CUE_REACH = 12  # characters
_LONGEST_BRACKET = 200  # characters
_FIRST_CITATIONS = 9  # so many show whether a citation is alone in its sentence


@dataclass(eq=False)
class Citation:
    """A place in a sentence that points at works: by identifiers, by markers, or by a bracket with a venue."""

    start: int
    end: int
    marks: list[Mark] = field(default_factory=list)
    said: Draft = field(default_factory=Draft)  # what the sentence says of the work, its name aside
    names: list[TracedText] = field(default_factory=list)  # any one of them may be the work's
    link_title: TracedText | None = None  # the words of its link, where they are a title

    @property
    def labels(self) -> list[str]:
        """The entries of the reference list that it points at."""
        return [label for mark in self.marks for label in mark.labels]

    @property
    def is_named(self) -> bool:
        """Whether the sentence gives the work a name or a title."""
        return bool(self.names) or self.said.has(Field.NAME, Field.TITLE)


def read_prose(text: TracedText) -> list[Draft]:
    """A draft for each work that running text cites by an identifier, a link, or a name with its venue."""
    return [draft for citation in citations_in(text) if not citation.labels for draft in _drafts_of(citation)]


def citations_in(text: TracedText) -> Iterator[Citation]:
    """Every citation of a text, with what its sentence says of the work."""
    before = TracedText()
    last: list[Citation] = []
    for sentence in _sentences(text):
        citations = _read_sentence(sentence, before if not last else TracedText())
        if len(last) == 1 and not citations and cue("same_work").match(sentence.text):
            last[0].said.absorb(credits_after(sentence))
            continue
        yield from last
        before, last = sentence, citations or _uncited_work(sentence)
    yield from last


def _sentences(text: TracedText) -> Iterator[TracedText]:
    masked = list(text.text)
    for mark in text.marks:
        if mark.locator or mark.labels:
            masked[mark.start : mark.end] = "_" * (mark.end - mark.start)
    unquoted = QUOTED.sub(lambda quote: "x" * (len(quote[0]) - 2) + quote[0][-2:], "".join(masked))
    start = 0
    for end in [*(hit.end() for hit in _SENTENCE_END.finditer(unquoted)), len(text)]:
        if end > start or not text.text:
            yield text[start:end]
        start = end


def _read_sentence(sentence: TracedText, sentence_before: TracedText) -> list[Citation]:
    citations = _places(sentence)
    read: list[Citation] = []
    done = 0
    for citation in citations:
        _read_inside(citation, sentence[citation.start : citation.end])
        lead_up = sentence[max(done, citation.start - _REACH) : max(done, citation.start)]
        if not done and is_label(lead_up.text) and not citation.is_named and sentence_before:
            lead_up = sentence_before[-_REACH:]  # "Name is fast. See ID."
        _read_lead_up(citation, lead_up, is_alone=sum(bool(each.marks) for each in citations[:_FIRST_CITATIONS]) <= 1)
        if read and not read[-1].marks and citation.marks and not citation.is_named:
            earlier = read.pop()  # "Name (Venue 2020) is fast (ID)" cites one work
            citation.names = earlier.names
            citation.said.absorb(earlier.said, as_guess=bool(turns_in(lead_up.text)))
        read.append(citation)
        done = citation.end
    if read:
        tail = sentence[done : done + _REACH]
        read[-1].said.absorb(credits_after(tail), as_guess=len(read) > 1)
        if not read[-1].is_named and (name := name_after(tail)):
            read[-1].names = [name]
    return read


def _places(sentence: TracedText) -> list[Citation]:
    """The citations of a sentence, in order. A bracket around one is taken whole."""
    text = sentence.text
    citations: list[Citation] = []
    for mark in (mark for mark in sentence.marks if mark.locator or mark.labels):
        if citations and _belongs_to(citations[-1], mark, text):
            citations[-1].marks.append(mark)
            citations[-1].end = max(citations[-1].end, mark.end)
        else:
            citations.append(Citation(mark.start, mark.end, [mark]))
    for place, citation in enumerate(citations):
        floor = citations[place - 1].end if place else 0
        ceiling = citations[place + 1].start if place + 1 < len(citations) else len(text)
        _take_brackets(citation, text, floor, ceiling)
    gaps = zip([0, *(each.end for each in citations)], [*(each.start for each in citations), len(text)], strict=True)
    dated = [Citation(*hit.span()) for gap in gaps for hit in _DATED_BRACKET.finditer(text, *gap)]
    return sorted([*citations, *dated], key=lambda citation: citation.start)


def _belongs_to(citation: Citation, mark: Mark, text: str) -> bool:
    """Whether a mark is part of the citation before it: only labels part them, and neither has a name of its own."""
    first, last = citation.marks[0], citation.marks[-1]
    if bool(last.labels) != bool(mark.labels):
        return False
    if mark.start < last.end:
        return True
    between = text[last.end : mark.start]
    has_own_words = mark.style is Style.LINK and not is_label(text[mark.start : mark.end])
    is_named_page = first.locator and first.locator.scheme == "url" and not is_label(text[first.start : first.end])
    is_next_clause = _WORDS_AFTER_BRACKET.search(between[:_LONGEST_BRACKET])
    return is_label(between) and not (has_own_words or is_named_page or is_next_clause)


def _take_brackets(citation: Citation, text: str, floor: int, ceiling: int) -> None:
    opening = _OPEN_BRACKET.search(text, max(floor, citation.start - _LONGEST_BRACKET), max(floor, citation.start))
    if opening:
        closing = re.compile(r"[^()（）\[\];；]{0,200}[)）\];；]").match(text, citation.end, ceiling)
        citation.start, citation.end = opening.start(), closing.end() if closing else citation.end
    if not citation.labels and (following := _NEXT_BRACKET.match(text, citation.end, ceiling)):
        citation.end = following.end()


def _read_inside(citation: Citation, inside: TracedText) -> None:
    """Reads the citation's own bracket and its link's words."""
    for segment in split_segments(inside, opens_entry=False) if not is_label(inside.text) else ():
        if segment.detail:
            citation.said.absorb(segment.detail)
        elif segment.is_phrase:
            _read_phrase_inside(citation, segment)


def _read_phrase_inside(citation: Citation, phrase: Segment) -> None:
    name, _ = split_head(phrase.text)
    if Style.LINK in phrase.styles and not citation.is_named:
        is_of_a_repo = any(mark.locator and mark.locator.scheme == "repo" for mark in citation.marks[:1])
        is_named_so = is_title_case(name.text) and not is_of_a_repo
        citation.link_title = name if is_capitalised_title(name.text) else None
        if is_named_so or may_be_title(name.text) or is_short_name(name.text):
            add_head(citation.said, name, is_guess=not is_named_so)
    elif is_capitalised_title(name.text) or (phrase.is_quoted and is_title_length(name.text)):
        citation.said.add_title(name, is_guess=not phrase.is_set_off)
    elif is_short_name(name.text) and citation.marks:
        citation.names.append(name)
    elif dated := DATED_NAME.fullmatch(name.text):
        citation.names += [name[: dated.end(1)]] if is_short_name(dated[1]) and citation.marks else []


def _read_lead_up(citation: Citation, lead_up: TracedText, *, is_alone: bool) -> None:
    """Reads the words before a citation."""
    is_bracket_next = not citation.labels
    own, other = _own_clause(lead_up)
    found = find_credits(own)
    taken = [(credit.start, credit.end) for credit in found]
    titles = list(_titles(own))
    is_sure = is_alone and not other and len(titles) <= 1
    for start, end in titles[-1:]:
        title = own[start:end].strip("\"“”‘’'《》「」 ,.")
        citation.said.add_title(title, is_guess=not (is_sure and is_title_case(title.text)))
    found = [credit for credit in found if not any(start <= credit.start < end for start, end in titles)]
    for credit in found:
        has_rival = any(each is not credit and each.draft.has(*_fields_of(credit.draft)) for each in found)
        citation.said.absorb(credit.draft, as_guess=not is_sure or has_rival)
    if titles or citation.said.has(Field.NAME, Field.TITLE):
        return
    inside = citation.names
    names = names_in(own, taken, is_bracket_next=is_bracket_next)
    if other and not (names and is_bracket_next):
        names += names_in(other, [(each.start, each.end) for each in find_credits(other)], is_bracket_next=False)[-1:]
    # In "Name (Other, ID)" either may be the work's name, or Other may be its author.
    citation.names = [*inside, *names] if not inside or not names else [names[0], *inside]


def _fields_of(draft: Draft) -> list[Field]:
    return [name for name in (Field.AUTHORS, Field.VENUE) if draft.has(name)] or [Field.YEAR]


def _own_clause(lead_up: TracedText) -> tuple[TracedText, TracedText]:
    """Parts "One beats Two" into the words about the cited work, "Two", and those that may be about another."""
    unquoted = QUOTED.sub(lambda quote: "_" * len(quote[0]), lead_up.text)
    turns = turns_in(unquoted)
    if not turns:
        return lead_up, TracedText()
    turn = turns[-1]
    comma = re.search("[,，]", unquoted[turn.end() :])
    if comma and not unquoted[: turn.start()].strip():  # "Unlike One, Two …"
        return lead_up[turn.end() + comma.end() :], TracedText()
    return lead_up[turn.end() :], lead_up[: turn.start()] or lead_up[turn.start() : turn.end()]


def _titles(text: TracedText) -> Iterator[tuple[int, int]]:
    """The stretches in quotation marks or emphasis that are titles. One in sentence case must be cited as such."""
    emphasised = [(mark.start, mark.end) for mark in text.marks if mark.style in (Style.BOLD, Style.ITALIC)]
    for start, end in sorted({*(hit.span() for hit in QUOTED.finditer(text.text)), *emphasised}):
        words = text.text[start:end].strip("\"“”‘’'《》「」 ,.")
        is_cited = is_label(text.text[end:]) or _CITES_TITLE.search(text.text[:start][-_TITLE_CUE_REACH:])
        if is_capitalised_title(words) or (is_title_length(words) and words[0].isupper() and is_cited):
            yield start, end


def _uncited_work(sentence: TracedText) -> list[Citation]:
    """A work that a sentence names with its venue, or titles with its authors, and points at by nothing else."""
    if len(sentence) > _REACH or not MAY_HOLD_YEAR.search(sentence.text):
        return []
    citation = Citation(0, 0)
    _read_lead_up(citation, sentence, is_alone=True)
    is_credited = cue("introduces").search(sentence.text) or cue("published").search(sentence.text)
    is_work = citation.said.has(Field.TITLE) or (is_credited and citation.said.has(Field.VENUE))
    return [citation] if is_work else []


def _drafts_of(citation: Citation) -> Iterator[Draft]:
    works = _works(citation.marks)
    if not works:
        is_titled = citation.said.has(Field.TITLE) and citation.said.has(Field.VENUE, Field.AUTHORS)
        if is_titled or (citation.names and citation.said.has(Field.VENUE)):
            draft = Draft(is_from_prose=True)
            give_names(draft, citation.names[:1])
            draft.absorb(citation.said, as_guess=not is_titled)
            yield draft
    papers = [each[0].locator for each in works if each[0].locator]
    are_all_papers = all(map(names_paper, papers))
    for marks in works:
        draft = Draft(is_from_prose=True)
        if all(map(_is_plain_link, marks)):
            # A sentence may link to a web page for any reason, so only the link's own words claim something of it.
            draft.add_anchor(marks[0])
            if citation.link_title:
                add_head(draft, citation.link_title, is_guess=False)
            yield draft
            continue
        for mark in marks:
            add_anchor(draft, mark)
        if len(works) == 1:
            draft.absorb(citation.said)
            give_names(draft, citation.names)
        else:
            names = [*(name.text for name in citation.names), *citation.said.values(Field.NAME)]
            cited_with = tuple(
                f"{each.scheme}:{each.value}" for each in papers[:_MOST_CITED_WITH] if each not in draft.locators
            )
            draft.cited_as += [Mention(tuple(names), cited_with)] if names and are_all_papers else []
        yield draft


def _is_plain_link(mark: Mark) -> bool:
    return bool(mark.locator and mark.locator.scheme == "url" and not cue("scholarly_host").search(mark.written))


def give_names(draft: Draft, names: list[TracedText]) -> None:
    """Holds a work to the names that a sentence may call it by."""
    if len(names) == 1 and not draft.has(Field.NAME, Field.TITLE):
        add_head(draft, names[0], is_guess=True)
    elif names:
        draft.cited_as.append(Mention(tuple(dict.fromkeys(name.text for name in names))))
        draft.mark_names(names)


def _works(marks: list[Mark]) -> list[list[Mark]]:
    """A citation's anchors, by work. A paper, its DOI and its code are one; so are a link's words and its target."""
    works: list[list[Mark]] = []
    for mark in marks:
        assert mark.locator, "a citation by markers gives no draft"
        last = works[-1] if works else []
        is_other = any(
            each.locator and each.locator.scheme == mark.locator.scheme and each.locator != mark.locator
            for each in last
        )
        if last and (not is_other or mark.start < last[-1].end):
            last.append(mark)
        else:
            works.append([mark])
    return works
