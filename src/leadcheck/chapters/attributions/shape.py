"""The constructions by which a sentence ties people, years and venues to a work.

A sentence is first reduced to its shape, in which one sign stands for each work, detail and telling verb. Details count
only in a run of such signs and small words that ties them to a work. Any other word ends the run, so that "since 2020"
or "unlike Doe et al." is nobody's.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadcheck.chapters.attributions.signs import PIECE, Attribution, Sign
from leadcheck.chapters.attributions.work_details import Detail
from leadcheck.chapters.attributions.works import identities
from leadcheck.chapters.cue_lists import cues
from leadcheck.model import Field
from leadcheck.text.data import word_set
from leadcheck.text.normalise import content_words

_SIGN_OF_CUES = {"credit": "K", "making": "M", "works": "N", "reporting": "R", "glue": "g"}

# These patterns are in the letters of `Sign`.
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
# Works in a list. Matches all of "W,WxW"; does not match "WxxW".
_LISTED_WORKS = re.compile(r"(?:W(?:,?x|[,、]))*W$")


class Shape:
    """A sentence as a string of signs."""

    def __init__(self, text: str, sentence: range, known: Sequence[Sign]) -> None:
        self._text = text
        self._signs: list[Sign] = []
        at = sentence.start
        # A link whose words are "Doe et al." starts where they do, and counts as standing after them.
        for sign in sorted(known, key=lambda each: (each.start, each.letter == "C", each.letter != "W")):
            if sign.start >= at or sign.letter == "C":
                self._signs += [*self._words(at, sign.start), sign]
                at = max(at, sign.end)
        self._signs += self._words(at, min(sentence.stop, len(text)))
        self._cited = identities([item for sign in known if not sign.name for item in sign.works])
        self._letters = "".join(sign.letter for sign in self._signs)

    def _words(self, start: int, end: int) -> Iterator[Sign]:
        while piece := PIECE.search(self._text, start, end):
            hits = (
                (letter, cues("attributions", name).match(self._text, piece.start()))
                for name, letter in _SIGN_OF_CUES.items()
            )
            letter, hit = next(((letter, hit) for letter, hit in hits if hit), ("x", piece))
            if not piece["marker"] and "://" not in piece[0] and piece[0] != "s":
                yield Sign(piece[0] if piece[0] in "(),;:|、" else letter, *hit.span())
            elif piece[0] == "s":  # of a possessive
                yield Sign("g", *piece.span())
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
        is_cited = identities(list(works.values())) & self._cited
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
        return bool(identities(named) & identities(self._signs[citation].works))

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
