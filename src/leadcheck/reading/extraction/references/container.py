"""Reading all that follows the title of a reference: the venue, the year, and what else is said."""

from __future__ import annotations

import re
from typing import NamedTuple

from leadcheck.biblio import venues
from leadcheck.model import ClaimKind, Field
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import is_capitalised_title, may_be_title
from leadcheck.reading.extraction.references.particulars import BLANK, Particulars, Standing, take_particulars
from leadcheck.reading.extraction.references.shapes import YEAR, Lazy, shape_of
from leadcheck.reading.extraction.references.signs import (
    PLACE_AND_PUBLISHER,
    SERIES,
    UNINDEXED,
    VENUE_WORD,
    is_publisher,
)
from leadcheck.reading.traced import TracedText
from leadcheck.text.normalise import CJK, collapse_spaces, is_coined, is_title_case

# The words between two marks of punctuation. Matches "Acme.net" and "XYZ 2020"; does not match "One, Two" as one.
_PHRASE = Lazy(r"[^\W_](?:(?! [—|] )[^\0,;.()\[\]<>\"“”]|\.(?=[a-z\d]))*")
# A volume after a venue's name. Matches the " 12" of "Examples 12" and " 12.3"; does not match that of "XYZ '12".
_TRAILING_VOLUME = Lazy(r" (\d{1,3})(?:\.\d+)?$")
# Matches " 2020" and "2020 "; does not match "20201".
_YEAR_IN_NAME = Lazy(rf"(?<![\d.]){YEAR}(?!\d)")
# Matches "Doe et al" and "by Jane Doe"; does not match "by hand".
_CREDIT = Lazy(r"\bet al\b|^[Bb]y [A-Z]")
_LONGEST_ABBREVIATION = 7  # letters, as in "Biomech"
_LONGEST_PLACE = 3  # words
_MOST_PHRASES_OF_A_NAME = 8
_YEAR_LENGTH = 4


class _Phrase(NamedTuple):
    start: int
    end: int
    words: str  # its shape


class ContainerReader:
    """Adds what a container says to a draft. With `is_guess`, the container may start elsewhere than was thought."""

    def __init__(self, draft: Draft, text: TracedText, *, is_guess: bool) -> None:
        self.is_doubtful = False  # something was read as a guess
        self.opens_with_place = False  # its first words were taken for a publisher's seat, which nothing checks
        self._draft, self._text, self._is_guess = draft, text, is_guess
        self._shape = shape_of(text.text)
        self._found: Particulars = take_particulars(text, self._shape)

    def read(self) -> None:
        """Adds the venue, the years, the volume and the pages, and places every other phrase."""
        found, draft = self._found, self._draft
        draft.volume, draft.pages = found.volume, found.pages
        phrases = [each for each in self._phrases() if not self._says_nothing(each)]
        first = self._venue_start(phrases)
        named = self._venue_phrases(phrases[first:]) if first is not None else []
        others = [each for each in phrases if each not in named]
        is_published = any(is_publisher(each.words) or self._is_imprint(each) for each in others)
        if named:
            self._add_venue(named, is_published=is_published)
        elif found.is_unindexed or is_published or any(UNINDEXED.search(each.words) for each in others):
            draft.kind = ClaimKind.NONE if draft.has_paper_id else ClaimKind.UNINDEXED
            self.opens_with_place = bool(others) and not self._is_about_issue(others[0])
        elif draft.locators and not draft.has_paper_id:
            draft.kind = ClaimKind.UNINDEXED
        self._add_years()
        self._add_others(others, named)

    def _phrases(self) -> list[_Phrase]:
        trimmed = ((hit.start(), hit[0].rstrip(" :/-–—'*")) for hit in _PHRASE.find_all(self._found.shape))
        return [_Phrase(start, start + len(words), words) for start, words in trimmed]

    def _says_nothing(self, phrase: _Phrase) -> bool:
        """Whether a phrase is a number, the name of a preprint server, or a word such as "pdf"."""
        words = phrase.words
        if words.isdigit() and len(words) < _YEAR_LENGTH and not self._draft.volume and self._draft.pages:
            self._draft.volume = words
        is_server = venues.is_preprint_server(words) and len(words.split()) <= _LONGEST_PLACE + 1
        is_link = any(mark.start <= phrase.start and phrase.end <= mark.end for mark in self._text.anchors)
        is_stray = len(words) == 1 and words.islower()
        return is_server or is_stray or not any(map(str.isalpha, words)) or (is_link and is_label(words))

    def _is_imprint(self, phrase: _Phrase) -> bool:
        """Whether a phrase opens "Place: Publisher"."""
        imprint = PLACE_AND_PUBLISHER.match(self._shape, phrase.start)
        is_chinese = CJK.search(phrase.words) and ":" in phrase.words
        return bool(is_chinese or imprint) and not VENUE_WORD.search(phrase.words) and not venues.identify(phrase.words)

    def _is_about_issue(self, phrase: _Phrase) -> bool:
        """Whether a phrase says who issued the work, or what kind of work it is."""
        return is_publisher(phrase.words) or self._is_imprint(phrase) or bool(UNINDEXED.search(phrase.words))

    def _venue_start(self, phrases: list[_Phrase]) -> int | None:
        """Which phrase opens the venue's name. A series is the venue only where nothing else is."""
        own = [place for place, each in enumerate(phrases) if not SERIES.fullmatch(each.words)]
        if own and self._may_be_venue(phrases[own[0]], phrases[own[0] + 1 :]):
            return own[0]
        known = (
            place for place in own if venues.identify(phrases[place].words) and not is_publisher(phrases[place].words)
        )
        series = (place for place in range(len(phrases)) if place not in own)
        return next(known, next(series, None))

    def _may_be_venue(self, phrase: _Phrase, following: list[_Phrase]) -> bool:
        found, words = self._found, phrase.words
        if found.is_within or (venues.identify(words) and not found.is_unindexed):
            return True
        if found.is_unindexed or (self._is_about_issue(phrase) and not (found.volume and found.pages)):
            return False
        if VENUE_WORD.search(words) or found.volume or found.pages:
            return True
        is_remark = words[0].islower() or _CREDIT.search(words) or (phrase.start > len(". (") and is_label(words))
        is_seat = len(words.split()) <= _LONGEST_PLACE and any(map(self._is_about_issue, following[:2]))
        is_site = bool(self._draft.locators) and not self._draft.has_paper_id
        return not (is_remark or is_seat or is_site or self._follows_identifier(phrase))

    def _follows_identifier(self, phrase: _Phrase) -> bool:
        return any(mark.end <= phrase.start for mark in self._text.anchors)

    def _venue_phrases(self, phrases: list[_Phrase]) -> list[_Phrase]:
        """The phrases that make up the venue's name, which may have abbreviations and commas within it."""
        phrases = phrases[:_MOST_PHRASES_OF_A_NAME]
        count = 1
        while count < len(phrases) and self._goes_on_after_stop(phrases[:count], phrases[count]):
            count += 1
        is_known = venues.identify(self._words_of(phrases[:count]))
        for last in range(count, len(phrases)):
            phrase, gap = phrases[last], self._found.shape[phrases[last - 1].end : phrases[last].start]
            if gap.strip(f" ,()[]{BLANK}") or is_publisher(phrase.words) or SERIES.fullmatch(phrase.words):
                break
            name = self._words_of(phrases[: last + 1])
            ends_list = gap == ", " and last <= count + 1 and bool({"and", "&"} & set(phrase.words.split()))
            if not is_known and (ends_list or venues.identify(name)):
                count, is_known = last + 1, venues.identify(name)
            elif venues.track(phrase.words) and not venues.track(self._words_of(phrases[:count])):
                count = last + 1
        return phrases[:count]

    def _goes_on_after_stop(self, name: list[_Phrase], following: _Phrase) -> bool:
        """Whether the stop after a venue's words so far is that of an abbreviation."""
        gap, words = self._found.shape[name[-1].end : following.start], self._words_of(name).split()
        if gap not in (". ", ".", ".: ", ". & ") or SERIES.fullmatch(following.words):
            return False
        if self._is_about_issue(following) and not VENUE_WORD.fullmatch(words[-1]):
            return False
        is_short = len(words[-1]) <= _LONGEST_ABBREVIATION and (len(words[-1]) == 1 or words[-1].istitle())
        is_abbreviated = len(name) > 1 or len(words) == 1 or (is_short and not {"of", "on", "in"} & set(words))
        is_whole = venues.exactly(" ".join(words)) and not venues.exactly(self._words_of([*name, following]))
        return bool(VENUE_WORD.fullmatch(words[-1]) and is_short) or (
            is_abbreviated and not (is_whole and len(name) == 1)
        )

    def _words_of(self, phrases: list[_Phrase]) -> str:
        return collapse_spaces(self._text.text[phrases[0].start : phrases[-1].end])

    def _add_venue(self, named: list[_Phrase], *, is_published: bool) -> None:
        found, draft = self._found, self._draft
        start, end = self._without_numbers(named[0].start, named[-1].end)
        end += self._shape.count("(", start, end) > self._shape.count(")", start, end) and self._shape[end:][:1] == ")"
        text = self._text[start:end]
        name = collapse_spaces(re.sub(_YEAR_IN_NAME.pattern, "", text.text))
        is_named_so = bool(venues.identify(name) or VENUE_WORD.search(shape_of(name)))
        if not is_named_so and found.is_within and (is_published or found.has_editors) and not draft.has_paper_id:
            draft.kind = ClaimKind.UNINDEXED  # a chapter of a book
        is_sure = is_named_so or bool(found.volume or found.pages or found.is_within) and not draft.kind
        self.is_doubtful |= not is_sure
        draft.add_venue(text, venue=name, is_guess=self._is_guess or not is_sure)

    def _without_numbers(self, start: int, end: int) -> tuple[int, int]:
        """The span of a venue's name without a year at either end, and without the volume after it."""
        if volume := _TRAILING_VOLUME.search(self._shape[:end], start):
            self._draft.volume, end = self._draft.volume or volume[1], volume.start()
        for year in _YEAR_IN_NAME.find_all(self._shape[:end], start):
            if year.end() == end:
                end = start + len(self._shape[start : year.start()].rstrip(" -,"))
            elif year.start() == start:
                start = year.end() + 1
        return start, end

    def _add_years(self) -> None:
        """Adds every year. Only the one that surely dates the publication can reject the lead."""
        draft, years = self._draft, self._found.years
        best = max((standing for _, standing in years), default=Standing.ALONE)
        rivals = {self._shape[start : start + _YEAR_LENGTH] for start, standing in years if standing is best}
        is_dated = draft.has(Field.YEAR)
        is_one = len(rivals) == 1 and (best is not Standing.AMONG_WORDS or draft.has(Field.VENUE))
        for start, standing in sorted(years, key=lambda year: -year[1]):
            digits = self._text[start : start + _YEAR_LENGTH]
            is_sure = is_one and standing is best and not is_dated
            draft.add_year(digits, int(digits.text), is_guess=not is_sure)

    def _add_others(self, others: list[_Phrase], named: list[_Phrase]) -> None:
        """Adds the phrases that are not the venue's name: as a second venue, as leftovers, or as mere detail."""
        venue = venues.identify(self._words_of(named)) if named else None
        details = list(self._found.passed_over)
        for phrase in others:
            text = self._text[phrase.start : phrase.end]
            other = None if is_publisher(phrase.words) else venues.exactly(phrase.words)
            if other and other != venue and not SERIES.fullmatch(phrase.words):
                start, end = self._without_numbers(phrase.start, phrase.end)
                self._draft.add_venue(self._text[start:end], is_guess=True)
            elif not other and self._has_form_of_claim(phrase, named):
                self._draft.add_leftover(text)
            elif details and not self._shape[details[-1][1] : phrase.start].strip(" ,.:"):
                details[-1] = (details[-1][0], phrase.end)
            elif not other:
                details.append((phrase.start, phrase.end))
        for start, end in details:
            self._draft.pass_over(self._text[start:end].strip(" ,."))

    def _has_form_of_claim(self, phrase: _Phrase, named: list[_Phrase]) -> bool:
        """Whether a phrase could be a title, a work's name or its authors, and is no part of a venue's long name."""
        words = phrase.words
        if self._is_about_issue(phrase) or SERIES.fullmatch(words) or VENUE_WORD.search(words):
            return False
        if _CREDIT.search(words):
            return True
        since_venue = self._shape[named[-1].end : phrase.start] if named else ". "
        if named and phrase.start > named[-1].end and not any(stop in since_venue for stop in (". ", "—", "|")):
            return False
        is_name = len(words.split()) == 1 and is_coined(words) and not words.isupper() and not is_label(words)
        is_unplaced = not named and not self._draft.kind and is_title_case(words) and not is_label(words)
        return is_name or is_unplaced or is_capitalised_title(words) or may_be_title(words)
