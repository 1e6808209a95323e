"""Which work a sentence or a table's row gives each of its people, years and venues to.

A sentence is first reduced to its shape, in which one sign stands for each work, detail and telling verb. Details count
only in a run of such signs and small words that ties them to a work. Any other word ends the run, so that "since 2020"
or "unlike Doe et al." is nobody's.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from leadcheck.biblio.people import read_authors
from leadcheck.chapters.citations import Library
from leadcheck.chapters.cue_lists import cues
from leadcheck.chapters.passage import Citation, Passage
from leadcheck.chapters.work_details import Detail, details_in, is_personal
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Field, Verdict
from leadcheck.reading.item import ItemKind
from leadcheck.text.data import word_set
from leadcheck.text.normalise import CJK, content_words, is_coined, spelling_key, to_half_width

# The signs of a shape. W: a work's name, with its citation if one follows. C: a citation alone. P, Y, V: a person, a
# year, a venue. K: "proposed". M: "developed". R: "show". N: "paper". g: a small word. x: any other word.
_SIGN_OF_DETAIL = {Field.AUTHORS: "P", Field.YEAR: "Y", Field.VENUE: "V"}
_SIGN_OF_CUES = {"credit": "K", "making": "M", "works": "N", "reporting": "R", "glue": "g"}

# A marker, an address, a word, or a mark that shapes a sentence. Matches "[3, 4]" and "("; does not match " ".
_PIECE = re.compile(
    r"(?P<marker>\[[^\[\]]{1,200}\]|【[^【】]{1,40}】)|https?://[^\s)]+|[A-Za-z\d]+(?:[-./][A-Za-z\d]+)*|\w|[(),;:|、]"
)
# Matches "(  ; )"; does not match "(a)".
_EMPTY_BRACKETS = re.compile(r"\([ ;,]*\)")
# Matches all of " "; does not match ",".
_BLANK = re.compile(" *")
# Details in brackets straight after a work. Matches "W(V,Y)"; does not match "W(xY)".
_APPOSITION = re.compile(r"[WC]\((?=[^)]*[PYV])[PYVCKNg,;]+\)")
# Matches "gKgPgY" and "P(Y)"; does not match "xx".
_RUN = re.compile(r"[PYVKMNCg,()]+")
# The people who stand for a citation. Matches "PC" and "P(Y)C"; does not match "P,C".
_NARRATIVE = re.compile(r"P(?:\([YV,]+\)|,?Y)?\(?C")
# People as the subject of a sentence. Matches "gY,PK" and "P(Y)R"; does not match "xPK".
_SUBJECT = re.compile(r"(?:x,)?(?:[gYVN]+,)?P[PYVNg(),]*[KMR]")
# A work that brings something out, and when or where. Matches "WKxxgY"; does not match "WxxgY".
_BRINGS_OUT = re.compile(r"Wg?K[gx]{1,5}?(?P<details>(?:g+[VY]+)+)C?(?:,|$)")
# Matches "gVgY" and "gY"; does not match "gP".
_WHEN_AND_WHERE = re.compile(r"(?:g+[VY]+)+")
# The same before a citation. Matches "gVYC"; does not match "gYxC".
_CITED_WHEN_AND_WHERE = re.compile(r"(?:g+[VY]+)+C")
# A clause whose subject is some people. Matches ",gY,P" and ",P"; does not match ",KgP".
_NEW_CLAUSE = re.compile(r",(?:g*Y,?)?P")
_MOST_OBJECT_WORDS = 5  # with more between "proposed" and "in 2021", the year may be of something in the object
# Works in a list. Matches "W,WxW"; does not match "WxxW".
_LISTED_WORKS = re.compile(r"(?:W(?:,?x|[,、]))*W$")


@dataclass(frozen=True)
class Attribution:
    """The details that a text gives to a work, or to one of several."""

    details: tuple[Detail, ...]  # with their offsets in the passage
    works: tuple[LeadStatus, ...]
    name: str = ""  # what the text calls the work, if it does not also cite it
    is_guess: bool = False  # it is only inferred that the details are this work's
    is_bare: bool = False  # a number alone in brackets, which need be no year


class _Sign(NamedTuple):
    letter: str
    start: int
    end: int
    detail: Detail | None = None
    works: tuple[LeadStatus, ...] = ()  # none, if any that is cited here is not verified
    name: str = ""  # of a work that is not cited here


def attributions_in(passage: Passage, library: Library) -> Iterator[Attribution]:
    """Finds the details that a passage gives to verified works."""
    if passage.kind is ItemKind.RECORD or passage.is_reference:
        return
    # Authors and a year that point at no verified work are read as the sentence's own words.
    citations = [each for each in passage.citations if not each.author_year or library.verified(each)]
    text = _without_markers(to_half_width(passage.text), citations)
    if not (details := details_in(text)) and passage.kind is not ItemKind.ROW:
        return
    signs = [
        *_works(passage, text, citations, library),
        *(_Sign(_SIGN_OF_DETAIL[d.field], d.start, d.end, d) for d in details),
    ]
    by_sentence: dict[range, list[_Sign]] = defaultdict(list)
    for sign in signs:
        by_sentence[passage.sentence_at(min(sign.start, len(text) - 1))].append(sign)
    for sentence, own in by_sentence.items():
        if any(sign.works for sign in own) and any(sign.detail for sign in own):
            yield from _Shape(text, sentence, own).attributions()
    yield from _in_columns(passage, text, signs)


def _without_markers(text: str, citations: Sequence[Citation]) -> str:
    """The text with blanks for the citations that are no part of its sentences, and for the brackets around them."""
    characters = list(text)
    for citation in (each for each in citations if not each.is_worded):
        characters[citation.start : citation.end] = " " * len(text[citation.start : citation.end])
    return _EMPTY_BRACKETS.sub(lambda empty: " " * len(empty[0]), "".join(characters))


def _works(passage: Passage, text: str, citations: Sequence[Citation], library: Library) -> list[_Sign]:
    """The places where a passage names or cites works. A name and the citation beside it are one place."""
    groups: dict[int, list[Citation]] = defaultdict(list)
    for citation in citations:
        groups[citation.end if citation.author_year and citation.is_worded else citation.start].append(citation)
    cited = {}
    for start, group in groups.items():
        verified = [library.verified(citation) for citation in group]
        cited[start] = tuple(item for items in verified for item in items) if all(verified) else ()
    signs: list[_Sign] = []
    for start, name, items in sorted(_named_in(passage, library), key=lambda named: (named[0], -len(named[1]))):
        end = start + len(name)
        works = tuple(item for item in items if item.result.verdict is Verdict.VERIFIED)
        if not works or (signs and start < signs[-1].end):
            continue
        blank = _BLANK.match(text, end)
        beside = next((at for at in range(start, blank.end() + 1 if blank else end) if at in cited), None)
        signs.append(
            _Sign("W", start, end, None, works, name)
            if beside is None
            else _Sign("W", start, end, None, cited.pop(beside))
        )
    for start, works in cited.items():
        # A cited work may go by a name that its lead does not give, such as the first word of its title.
        if span := _title_word_at(text, start, works):
            signs = [sign for sign in signs if sign.start not in span]
            signs.append(_Sign("W", span.start, span.stop, None, works))
        else:
            signs.append(_Sign("C", start, start, None, works))
    taken = {sign.start for sign in signs}
    names = {name: sign.works for sign in signs for name in _own_names(sign.works)}
    for word in _PIECE.finditer(text):
        if word[0] in names and word.start() not in taken:
            signs.append(_Sign("W", *word.span(), None, names[word[0]], word[0]))
    return signs


def _named_in(passage: Passage, library: Library) -> Iterator[tuple[int, str, list[LeadStatus]]]:
    """The leads' names in a passage. An ordinary word counts at a sentence's start too: its details will tell."""
    yield from library.named_in(passage)
    for sentence in passage.sentences:
        if (word := _PIECE.match(passage.text, sentence.start)) and library.by_name.get(word[0]):
            yield word.start(), word[0], library.by_name[word[0]]


def _identities(works: Sequence[LeadStatus]) -> set[str]:
    """What tells works apart, whichever of their leads stand for them."""
    records = (record for item in works for record in (item.result.record, item.result.published) if record)
    return {spelling_key(record.title) or record.locator for record in records}


def _own_names(works: Sequence[LeadStatus]) -> set[str]:
    """The names that some works' titles give them: the word before a colon, and any coined word."""
    titles = [item.result.record.title for item in works if item.result.record]
    heads = {head for title in titles if ":" in title and " " not in (head := title.partition(":")[0])}
    return heads or {
        word
        for title in titles
        for word in title.split()
        if is_coined(word) and not word.isupper() and word.isalnum() and not word.endswith("s")
    }


def _title_word_at(text: str, offset: int, works: Sequence[LeadStatus]) -> range | None:
    """Where a name from these works' titles stands as the words of their link, or just before their marker."""
    for name in _own_names(works):
        for start in (offset, offset - len(name), offset - len(name) - 1, offset - len(name) - 2):
            if start >= 0 and text.startswith(name, start) and not text[start + len(name) : offset].strip():
                return range(start, start + len(name))
    return None


class _Shape:
    """A sentence as a string of signs."""

    def __init__(self, text: str, sentence: range, known: Sequence[_Sign]) -> None:
        self._text = text
        self._signs: list[_Sign] = []
        at = sentence.start
        # A link whose words are "Doe et al." starts where they do, and counts as standing after them.
        for sign in sorted(known, key=lambda each: (each.start, each.letter == "C", each.letter != "W")):
            if sign.start >= at or sign.letter == "C":
                self._signs += [*self._words(at, sign.start), sign]
                at = max(at, sign.end)
        self._signs += self._words(at, min(sentence.stop, len(text)))
        self._cited = _identities([item for sign in known if not sign.name for item in sign.works])
        self._letters = "".join(sign.letter for sign in self._signs)

    def _words(self, start: int, end: int) -> Iterator[_Sign]:
        while piece := _PIECE.search(self._text, start, end):
            hits = (
                (letter, cues("attributions", name).match(self._text, piece.start()))
                for name, letter in _SIGN_OF_CUES.items()
            )
            letter, hit = next(((letter, hit) for letter, hit in hits if hit), ("x", piece))
            if not piece["marker"] and "://" not in piece[0] and piece[0] != "s":
                yield _Sign(piece[0] if piece[0] in "(),;:|、" else letter, *hit.span())
            elif piece[0] == "s":  # of a possessive
                yield _Sign("g", *piece.span())
            start = max(hit.end(), piece.end())

    def attributions(self) -> Iterator[Attribution]:
        """Gives each detail to a work by the first construction that ties it to one."""
        taken: set[Detail] = set()
        for found in (
            *self._appositions(),
            *self._narratives(),
            *self._runs(),
            *self._subjects(),
            *self._brought_out(),
        ):
            details = tuple(each for each in found.details if replace(each, is_loose=False) not in taken)
            taken.update(replace(each, is_loose=False) for each in details)
            if details and found.works:
                yield replace(found, details=details)

    def _tie(
        self, span: tuple[int, int], places: Sequence[int], *, is_guess: bool = False, is_year_loose: bool = False
    ) -> Attribution:
        """Gives the details within a span of the shape to the works at some places of it."""
        details = [sign.detail for sign in self._signs[span[0] : span[1]] if sign.detail]
        if is_year_loose and not any(each.field is Field.VENUE for each in details):
            details = [replace(each, is_loose=True) if each.field is Field.YEAR else each for each in details]
        signs = [self._signs[place] for place in places]
        works = (
            {item.lead.key: item for sign in signs for item in sign.works} if all(sign.works for sign in signs) else {}
        )
        is_cited = _identities(list(works.values())) & self._cited
        name = "" if is_cited else next((sign.name for sign in signs), "")
        return Attribution(tuple(details), tuple(works.values()), name, is_guess)

    def _places(self, letters: str, start: int = 0, end: int | None = None) -> list[int]:
        return [
            place
            for place in range(start, len(self._letters) if end is None else end)
            if self._letters[place] in letters
        ]

    def _is_named(self, citation: int) -> bool:
        """Whether the sentence names a work that it cites at this place."""
        named = [item for place in self._places("W") for item in self._signs[place].works]
        return bool(_identities(named) & _identities(self._signs[citation].works))

    def _appositions(self) -> Iterator[Attribution]:
        """As in "Zeta (OSDI 2021)"."""
        for hit in _APPOSITION.finditer(self._letters):
            # Brackets that list several sources need not all be about the work before them.
            if hit[0].count("P") > 1 or hit[0].count("Y") > 1:
                yield self._tie(hit.span(), ())
            else:
                after = [hit.end()] if self._letters.startswith("C", hit.end()) else []
                tied = self._tie(hit.span(), self._places("WC", *hit.span()) + after)
                yield replace(tied, is_bare=hit[0].endswith("(Y)"))

    def _narratives(self) -> Iterator[Attribution]:
        """As in "Doe et al. [3]"."""
        for hit in _NARRATIVE.finditer(self._letters):
            citation, before = hit.end() - 1, self._text[self._signs[0].start : self._signs[hit.start()].start]
            is_contrasted = bool(cues("attributions", "contrast", r".{0,30}$").search(before))
            is_last = not self._letters[hit.end() :].strip("C)")
            # In "Zeta beats Doe et al. [3]" the citation may be that of the whole sentence.
            is_credited = self._letters[: hit.start()].rstrip("g").endswith(("K", "M", "N", "W"))
            is_shared = self._letters[: hit.start()].endswith(("Px", "P,", "P,x", "P、"))
            if is_shared or (self._is_named(citation) and (is_contrasted or (is_last and not is_credited))):
                yield self._tie(hit.span(), ())
            else:
                yield self._tie(hit.span(), self._cited_from(citation), is_guess=is_contrasted and is_last)

    def _cited_from(self, place: int) -> list[int]:
        """The places of the citations that stand together from this one on."""
        rest = self._letters[place:]
        return self._places("C", place, place + len(rest) - len(rest.lstrip("C,")))

    def _runs(self) -> Iterator[Attribution]:
        """As in "Zeta was proposed by Doe et al. in 2021", "the 2021 paper [3]" and "Doe et al.'s Zeta"."""
        for run in _RUN.finditer(self._letters):
            if set(run[0]).isdisjoint("KMN"):
                yield from self._without_verb(run)
            # With two people, a second clause has a subject of its own; and a paper on something is another work.
            elif run[0].count("P") <= 1 and not (run[0].endswith("N") and self._is_preposition(run.end())):
                yield from self._with_verb(run)

    def _without_verb(self, run: re.Match[str]) -> Iterator[Attribution]:
        """As in "Zeta by Doe et al.", "Doe et al.'s Zeta" and "In 2021, Doe et al. [3] showed"."""
        letters, (start, end) = self._letters, run.span()
        if letters[:start].endswith("W") and run[0].startswith("gP") and self._word(start) in ("by", "of", "from"):
            yield self._tie((start, start + 2), [start - 1])
        elif letters.startswith("W", end) and run[0].endswith("Pg") and self._word(end - 1) in ("s", "的"):
            yield self._tie((end - 2, end), [end])
        elif not start and _NARRATIVE.search(run[0]) and letters.startswith("R", end):
            yield self._tie(run.span(), self._places("C", start, end))

    def _with_verb(self, run: re.Match[str]) -> Iterator[Attribution]:
        """Ties a run with a word such as "proposed" or "paper" to the works in it and on its sides."""
        letters, (start, end) = self._letters, run.span()
        is_loose, has_object = set(run[0]).isdisjoint("KN"), run[0].rstrip("g").endswith("K")
        places = self._places("C", start, end)
        if is_after_work := letters[:start].endswith("W"):
            subjects = self._subjects_of(run)
            if not subjects and not _NARRATIVE.search(run[0]):
                return
            # In Chinese the object follows, and a citation after it may be that of the thing proposed.
            places += subjects + (self._places("C", end)[:1] if subjects and has_object else [])
        # What follows a comma is the subject only of a phrase that opens the sentence.
        is_before_work = letters.startswith("W", end) and (not run[0].endswith(",") or not start)
        if is_before_work and (has_object or not is_after_work) and not self._is_preposition(end - 1):
            places.append(end)
        if any(letters[place] == "W" for place in places) or _NARRATIVE.search(run[0]) or (places and "N" in run[0]):
            yield self._tie((start, self._after_object(end) if end in places else end), places, is_year_loose=is_loose)
        elif places and not self._is_preposition(places[0] - 1):
            yield from self._by_subject(run, places, is_loose)

    def _subjects_of(self, run: re.Match[str]) -> list[int]:
        """The places of the works just before a run, if it speaks of them."""
        listed = _LISTED_WORKS.search(self._letters, 0, run.start())
        if not listed or _NEW_CLAUSE.match(run[0]):
            return []
        if run[0].startswith((",", "(")):
            return self._places("W", *listed.span())
        # Neither "the successor of Zeta appeared in 2021" nor "Zeta in the 2021 paper" dates Zeta.
        is_in_other = set(run[0]).isdisjoint("KM") and self._is_preposition(run.start())
        return [] if is_in_other or self._is_preposition(listed.start() - 1) else self._places("W", *listed.span())

    def _is_preposition(self, place: int) -> bool:
        return 0 <= place < len(self._signs) and self._word(place) in word_set("attributions", "prepositions")

    def _word(self, place: int) -> str:
        return self._text[self._signs[place].start : self._signs[place].end].lower()

    def _after_object(self, work: int) -> int:
        """The end of the details that follow a verb's object, as in "proposed Zeta in 2021"."""
        is_object = self._letters[:work].rstrip("g").endswith(("K", "M"))
        trailing = _WHEN_AND_WHERE.match(self._letters, work + 1)
        return trailing.end() if is_object and trailing else work

    def _by_subject(self, run: re.Match[str], places: list[int], is_loose: bool) -> Iterator[Attribution]:
        """As in "It was published in 2021 [3]", where only the subject says whether the cited work is meant."""
        subject = self._text[self._signs[0].start : self._signs[run.start()].start].strip()
        titles = " ".join(
            item.result.record.title for place in places for item in self._signs[place].works if item.result.record
        )
        is_from_title = bool(content_words(subject)) and set(content_words(subject)) <= set(content_words(titles))
        if not subject or is_from_title or cues("attributions", "itself").fullmatch(subject):
            yield self._tie(run.span(), places, is_year_loose=is_loose)
        elif (
            set(self._letters[: run.start()]) <= set("xg")
            and not run[0].startswith(",")
            and not any(map(str.isupper, subject[1:]))
        ):
            yield self._tie(run.span(), places, is_guess=True, is_year_loose=is_loose)

    def _subjects(self) -> Iterator[Attribution]:
        """As in "Doe et al. show that … [3]", with one citation, which closes the sentence or its first clause."""
        letters = self._letters
        hit = _SUBJECT.match(letters)
        citations = self._places("C")
        if not hit or letters.count("P") > 1 or not citations or citations != self._cited_from(citations[0]):
            return
        is_other_cited = any(not self._signs[place].name for place in self._places("W"))
        if letters[citations[-1] + 1 :][:1] in ("", ",", ";", ")") and not is_other_cited:
            # "Doe et al. show that Zeta is slow [3]" may cite Zeta, and leave Doe without a citation.
            is_guess = hit[0].endswith("R") and self._is_named(citations[0])
            yield self._tie(hit.span(), citations, is_guess=is_guess, is_year_loose=hit[0].endswith("M"))
            if (
                hit[0].endswith("K")
                and (when := _CITED_WHEN_AND_WHERE.search(letters))
                and letters[hit.end() : when.start()].strip("gxW") == ""
            ):
                yield self._tie(
                    when.span(),
                    citations,
                    is_guess="V" not in when[0] and when.start() - hit.end() > _MOST_OBJECT_WORDS,
                )

    def _brought_out(self) -> Iterator[Attribution]:
        """As in "Zeta introduced paging in 2021", which a later release of Zeta may have done."""
        for hit in _BRINGS_OUT.finditer(self._letters):
            yield self._tie(hit.span("details"), self._places("WC", *hit.span()), is_year_loose=True)


def _in_columns(passage: Passage, text: str, signs: Sequence[_Sign]) -> Iterator[Attribution]:
    """The details that a row has under headers such as Year, Venue and Authors, for the work that the row is about."""
    details: list[Detail] = []
    cells = list(_cells(passage))
    for header, cell in cells:
        own = [sign.detail for sign in signs if sign.detail and sign.start in cell]
        if cues("attributions", "venue_columns").fullmatch(header) or cues("attributions", "year_columns").fullmatch(
            header
        ):
            details += [each for each in own if each.field is not Field.AUTHORS]
        elif cues("attributions", "author_columns").fullmatch(header):
            details += own or _first_listed(text, cell)
    works = [sign for sign in signs if sign.letter in "WC"]
    if not details or not works:
        return
    # A row is about the work in its first cell. Others, such as its baselines, count only if that cell has none.
    first = [sign for sign in works if sign.start <= cells[0][1].stop]
    about = first + [sign for sign in works if sign.letter == "C" and not any(not each.name for each in first)]
    about = about or [sign for sign in works if not sign.name]
    if about and all(sign.works for sign in about):
        items = {item.lead.key: item for sign in about for item in sign.works}
        name = about[0].name if all(sign.name for sign in about) else ""
        yield Attribution(tuple(details), tuple(items.values()), name)


def _cells(passage: Passage) -> Iterator[tuple[str, range]]:
    """Each cell of a row that is not empty, as its column's header and its offsets."""
    at = 0
    for header, cell in zip(passage.header, passage.cells, strict=True):
        if cell and (start := passage.text.find(cell, at)) >= 0:
            at = start + len(cell)
            yield header.strip(), range(start, at)


def _first_listed(text: str, cell: range) -> list[Detail]:
    """The first person of a cell that lists authors. One name alone may be a company's."""
    names, _ = read_authors(_PIECE.sub(lambda piece: "" if piece["marker"] else piece[0], text[cell.start : cell.stop]))
    if (
        not names
        or CJK.search(names[0])
        or not names[0][0].isupper()
        or not is_personal(names[0].split()[-1])
        or not is_personal(names[0].title())
    ):
        return []
    return [Detail(Field.AUTHORS, names[0], cell.start, cell.stop, is_loose=len(names) == 1)]
