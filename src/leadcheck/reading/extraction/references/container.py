"""Reading all that follows the title of a reference: the venue, the year, and what else is said."""

from __future__ import annotations

import re
from collections.abc import Sequence

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import ClaimKind, Field
from leadcheck.reading.extraction.details import split_year
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import is_capitalised_title, may_be_title
from leadcheck.reading.extraction.references.particulars import YEAR_LENGTH, Standing, take_particulars
from leadcheck.reading.extraction.references.shapes import YEAR, shape_of
from leadcheck.reading.extraction.references.signs import SERIES, VENUE_WORD, is_publisher
from leadcheck.reading.extraction.references.venue_names import Phrase, phrases_of, venue_phrases
from leadcheck.reading.traced import Mark, TracedText
from leadcheck.text.normalise import collapse_spaces, is_coined, is_title_case
from leadcheck.text.patterns import lazy

# A volume after a venue's name. Matches "Examples 12" and "Examples 12.3"; does not match "XYZ '12".
_TRAILING_VOLUME = lazy(r" (\d{1,3})(?:\.\d+)?$")
# Matches "XYZ 2020"; does not match "20201".
_YEAR_IN_NAME = lazy(rf"(?<![\d.]){YEAR}(?!\d)")
# Matches "Doe et al" and "by Jane Doe"; does not match "by hand".
_CREDIT = lazy(r"\bet al\b|^[Bb]y [A-Z]")
# What ends a venue's long name, with its place and dates. Matches ". " and " — "; does not match ", ".
_END_OF_LONG_NAME = lazy(r"\. |[—|]")
# Matches "Acme blog"; does not match "Weblogs and Media".
_BLOG = lazy(r"(?i)\bblog$")
# Matches "XYZ '20"; does not match "the '20s".
_SHORT_YEAR = lazy(r"(?<=[A-Za-z]) ?'\d\d\b")
_SHORTEST_REMARK = 5  # words; a year within a remark is that of something else
_LONGEST_PLACE = 3  # words
_LONGEST_SERVER = 4  # words, as in "arXiv e-prints server"


class Container:
    """All that follows a reference's title. `anchors` are those of the whole reference."""

    def __init__(self, text: TracedText, anchors: Sequence[Mark]) -> None:
        self._text, self._shape = text, shape_of(text.text)
        self._has_paper_id = any(mark.locator and names_paper(mark.locator) for mark in anchors)
        self._is_on_the_web = bool(anchors) and not self._has_paper_id
        self._found = take_particulars(text, self._shape)
        phrases = [each for each in phrases_of(self._found.shape, self._shape) if not self._says_nothing(each)]
        first = self._venue_start(phrases)
        self._venue = [] if first is None else venue_phrases(phrases[first:], self._found.shape, text.text)
        self._others = [each for each in phrases if each not in self._venue]

    @property
    def is_sure(self) -> bool:
        """Whether what was read as the venue, if anything was, is surely one."""
        found = self._found
        is_placed_so = bool(found.volume or found.pages or found.is_within) and not self._is_chapter
        return not self._venue or self._is_named_as_venue or is_placed_so

    @property
    def has_lost_its_name(self) -> bool:
        """Whether there are pages and nothing that they are pages of, so that the title may have taken the venue in."""
        has_numbers = bool(self._found.pages or self._found.volume)
        return has_numbers and not (self._venue or self._has_paper_id or any(each.is_imprint for each in self._others))

    @property
    def opens_with_known_part(self) -> bool:
        """Whether the first words are the venue, which is checked, or else say who issued the work."""
        first = min(self._venue + self._others, default=None)
        return not first or first in self._venue or (first.is_about_issue and not self._venue)

    def add_to(self, draft: Draft, *, is_guess: bool) -> None:
        """Adds all that the container says. With `is_guess`, it may start elsewhere than was thought."""
        draft.volume, draft.pages = self._found.volume, self._found.pages
        draft.is_part_of_book = self._found.is_within or bool(self._found.pages and self._found.has_editors)
        if self._is_unindexed:
            draft.kind = ClaimKind.UNINDEXED
        if self._venue:
            self._add_venue(draft, self._venue, is_guess=is_guess or not self.is_sure)
        self._add_years(draft)
        self._add_others(draft)

    @property
    def _venue_name(self) -> str:
        return collapse_spaces(self._text.text[self._venue[0].start : self._venue[-1].end]) if self._venue else ""

    @property
    def _is_named_as_venue(self) -> bool:
        return bool(venues.identify(self._venue_name) or VENUE_WORD.search(shape_of(self._venue_name)))

    @property
    def _is_chapter(self) -> bool:
        """Whether the work is in a book that is not known as proceedings."""
        is_book = self._found.has_editors or any(each.is_about_issue for each in self._others)
        return self._found.is_within and is_book and not self._is_named_as_venue

    @property
    def _is_unindexed(self) -> bool:
        """Whether the work is a book, a chapter, a thesis, a report or a web page."""
        if self._has_paper_id:
            return False
        if self._venue:
            return self._is_chapter
        return self._found.is_unindexed or self._is_on_the_web or any(each.is_about_issue for each in self._others)

    def _says_nothing(self, phrase: Phrase) -> bool:
        """Whether a phrase is a number, a letter, the name of a preprint server, or a link such as "pdf"."""
        words = phrase.words
        is_server = venues.is_preprint_server(words) and len(words.split()) <= _LONGEST_SERVER
        is_link = any(mark.start <= phrase.start and phrase.end <= mark.end for mark in self._text.anchors)
        is_letter = len(words) == 1 and words.isascii() and words in "abcdefxX"
        return is_server or is_letter or not any(map(str.isalpha, words)) or (is_link and is_label(words))

    def _venue_start(self, phrases: list[Phrase]) -> int | None:
        """Which phrase opens the venue's name. A series is the venue only where nothing else is."""
        series = [place for place, each in enumerate(phrases) if SERIES.fullmatch(each.words)]
        own = [place for place in range(len(phrases)) if place not in series]
        if own and self._may_be_venue(phrases[own[0]], phrases[own[0] + 1 :]):
            return own[0]
        known = [place for place in own if venues.identify(phrases[place].words) and not phrases[place].is_about_issue]
        return next(iter(known + series), None)

    def _may_be_venue(self, phrase: Phrase, following: list[Phrase]) -> bool:
        """Whether the first phrase of a container is a venue, and not a publisher, its seat, a site or a remark."""
        found, words = self._found, phrase.words
        if found.is_within:
            return not (found.has_editors and phrase.is_imprint and is_publisher(words))
        if found.is_unindexed:
            return False
        if venues.identify(words) and not is_publisher(words):
            return True
        if phrase.is_about_issue:
            return bool(found.volume and found.pages) and not _BLOG.search(words)  # Google Scholar numbers some posts
        if VENUE_WORD.search(words) or found.volume or found.pages:
            return True
        is_remark = words[0].islower() or _CREDIT.search(words) or is_label(words)
        is_seat = len(words.split()) <= _LONGEST_PLACE and any(each.is_about_issue for each in following[:2])
        follows_identifier = any(mark.end <= phrase.start for mark in self._text.anchors)
        return not (is_remark or is_seat or follows_identifier or self._is_on_the_web)

    def _add_venue(self, draft: Draft, name: list[Phrase], *, is_guess: bool) -> None:
        """Adds a venue without the years in its name and the volume after it."""
        start, end = name[0].start, name[-1].end
        if volume := _TRAILING_VOLUME.search(self._shape[:end], start):
            draft.volume, end = draft.volume or volume[1], volume.start()
        if (short := _SHORT_YEAR.search(self._shape[:end], start)) and short.end() == end and not self._found.years:
            end = short.start()
        for year in _YEAR_IN_NAME.finditer(self._shape[:end], start):
            if year.end() == end:
                end = start + len(self._shape[start : year.start()].rstrip(" -,"))
            elif year.start() == start:
                start = year.end() + len(" ")
        if self._shape.count("(", start, end) > self._shape.count(")", start, end) and self._shape[end:][:1] == ")":
            end += len(")")
        text = self._text[start:end]
        draft.add_venue(text, venue=collapse_spaces(re.sub(_YEAR_IN_NAME.pattern, "", text.text)), is_guess=is_guess)

    def _add_years(self, draft: Draft) -> None:
        """Adds every year. Only the one that surely dates the publication can reject the lead."""
        remarks = [
            each
            for each in self._others
            if len(each.words.split()) >= _SHORTEST_REMARK and not is_title_case(each.words)
        ]
        years = [year for year in self._found.years if not any(each.start <= year[0] < each.end for each in remarks)]
        best = max((standing for _, standing in years), default=Standing.ALONE)
        rivals = {self._shape[start : start + YEAR_LENGTH] for start, standing in years if standing is best}
        is_plain = len(rivals) == 1 and (best is not Standing.AMONG_WORDS or bool(self._venue))
        is_plain = is_plain and not draft.has(Field.YEAR)
        for start, standing in sorted(years, key=lambda year: -year[1]):
            digits = self._text[start : start + YEAR_LENGTH]
            draft.add_year(digits, int(digits.text), is_guess=not (is_plain and standing is best))
        if self._venue and (short := _SHORT_YEAR.search(self._shape, self._venue[0].start)):
            year, digits, _, _ = split_year(self._text[slice(*short.span())])
            if year:
                draft.add_year(digits, year, is_guess=draft.has(Field.YEAR))

    def _add_others(self, draft: Draft) -> None:
        """Adds the phrases that are not the venue's name: as a second venue, as leftovers, or as mere detail."""
        details = list(self._found.passed_over)
        for phrase in self._others:
            is_issuer = is_publisher(phrase.words) or SERIES.fullmatch(phrase.words)
            if not is_issuer and (venue := venues.exactly(phrase.words)):
                if venue != venues.identify(self._venue_name):
                    self._add_venue(draft, [phrase], is_guess=True)
            elif not is_issuer and self._has_form_of_claim(phrase):
                draft.add_leftover(self._text[phrase.start : phrase.end])
            elif (
                details
                and details[-1][1] <= phrase.start
                and not self._shape[details[-1][1] : phrase.start].strip(" ,.:")
            ):
                details[-1] = (details[-1][0], phrase.end)
            else:
                details.append((phrase.start, phrase.end))
        for start, end in details:
            draft.pass_over(self._text[start:end].strip(" ,."))

    def _has_form_of_claim(self, phrase: Phrase) -> bool:
        """Whether a phrase could be a title, a work's name or its authors, and is no part of a venue's long name."""
        words = phrase.words
        if phrase.is_about_issue or VENUE_WORD.search(words) or is_label(words):
            return False
        if _CREDIT.search(words):
            return True
        is_after_venue = bool(self._venue) and phrase.start > self._venue[-1].end
        if is_after_venue and not _END_OF_LONG_NAME.search(self._shape[self._venue[-1].end : phrase.start]):
            return False
        is_name = " " not in words and is_coined(words) and not words.isupper()
        is_unplaced = not is_after_venue and not self._is_unindexed and is_title_case(words)
        return is_name or is_unplaced or is_capitalised_title(words) or may_be_title(words)
