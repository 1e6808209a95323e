"""The records of a bibliography format. Their labels are the writer's own, so what they say is a strict claim."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import from_url, names_paper, pubmed
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.identifiers.doi import from_doi
from leadcheck.biblio.identifiers.isbn import isbns_in
from leadcheck.model import ClaimKind, Field, Locator
from leadcheck.reading.extraction.details import YEAR, read_publication
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.entries import EntryReader
from leadcheck.reading.extraction.fields import read_parts
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.segments import split_segments
from leadcheck.reading.item import Item, Part
from leadcheck.reading.records import CSL_PREFIX, OTHERS, borrowed
from leadcheck.reading.traced import Mark, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import collapse_spaces, is_title_case
from leadcheck.text.patterns import lazy

# Matches "--" and " – " between two pages; does not match ",".
_RANGE_DASH = lazy(r" ?[-–—]+ ?")
# A list's closing words in CSL. Matches "others" and "et al."; does not match "Otherson".
_AND_OTHERS = lazy(rf"{OTHERS}|et\.? al\.?")
_LONGEST_REMARK = 500  # characters; a longer one is somebody's summary


@cache
def _roles() -> dict[str, str]:
    return {name: role for role, names in load_data("records")["fields"].items() for name in names}


def read_record(item: Item) -> Draft:
    """The draft of a BibTeX or CSL-JSON entry."""
    draft = _RecordReader(item).read()
    if not (draft.has(Field.NAME, Field.TITLE) or draft.locators):
        opening = f"@{item.record_type.removeprefix(CSL_PREFIX)}{{{item.label}"
        return Draft.of_unreadable(opening, "the entry has no title or identifier")
    draft.spans = [span._replace(end=span.start) if span.start == item.start else span for span in draft.spans]
    return draft


class _RecordReader:
    def __init__(self, item: Item) -> None:
        self._item = item
        self._reader = EntryReader()
        self._draft = self._reader.work
        self._is_csl = item.record_type.startswith(CSL_PREFIX)
        self._parts: dict[str, list[Part]] = defaultdict(list)  # by their role in data/records.toml
        for part in item.parts:
            if part.text.text.strip():
                self._parts[_roles().get(part.label, "id" if part.label == "id" else "unknown")].append(part)

    def _texts(self, *roles: str) -> list[TracedText]:
        return [part.text for role in roles for part in self._parts[role]]

    def read(self) -> Draft:
        self._read_titles()
        self._read_authors()
        self._read_years()
        self._read_identifiers()
        self._read_venues()
        self._read_numbers()
        for text in self._texts("remark"):
            self._read_remark(text)
        self._guess_venue()
        self._pass_over(part for part in self._parts["aside"] if not self._is_all_read(part.text))
        self._pass_over(self._parts["unchecked"])
        draft = self._with_unknown_fields()
        draft.strict, draft.kind = True, self._kind_of(draft)
        draft.is_part_of_book = not self._is_book and (self._is_paper or bool(self._parts["venue"] or draft.pages))
        return draft

    def _pass_over(self, parts: Iterable[Part]) -> None:
        for label, text in parts:
            self._draft.pass_over(text, f"{label}: {collapse_spaces(text.text)}")

    def _is_all_read(self, text: TracedText) -> bool:
        return bool(text.anchors) and all(mark.locator in self._draft.locators for mark in text.anchors)

    def _read_titles(self) -> None:
        subtitles = [text.text for text in self._texts("subtitle")]
        for title in self._texts("title") or self._texts("subtitle"):
            is_in_two_fields = subtitles and self._parts["title"]
            whole = borrowed(": ".join([title.text, *subtitles]), self._item.start) if is_in_two_fields else title
            self._draft.add_title(whole)

    def _read_authors(self) -> None:
        for text in self._texts("authors"):
            lines = [collapse_spaces(line) for line in text.text.split("\n")]
            names = [name for name in lines if not _AND_OTHERS.fullmatch(name)]
            self._draft.add_authors(text, names, et_al=len(names) < len(lines))

    def _read_years(self) -> None:
        for part in sorted(self._parts["year"], key=lambda part: part.label != "year"):
            if year := YEAR.search(part.text.text):
                self._draft.add_year(part.text[year.start() : year.end()], int(year[0]))
            else:
                self._pass_over([part])

    def _read_identifiers(self) -> None:
        """Adds the identifiers, first from the fields that are meant for them. The first of a scheme is the claim's."""
        for part in self._parts["eprint"]:
            self._read_eprint(part)
        for text in self._texts("doi"):
            self._read_doi(text)
        for part in self._parts["pubmed"]:
            self._read_pubmed_id(part, scheme=part.label)
        for part in self._parts["isbn"]:
            self._read_isbn(part)
        for part in self._parts["url"]:
            self._read_url(part)
        for mark in (mark for text in self._texts("venue", "volume", "pages") for mark in text.anchors):
            self._add_anchor(mark, is_aside=False)
        for mark in (mark for text in self._texts("remark") for mark in text.anchors):
            self._add_anchor(mark, is_aside=True)
        for mark in (mark for text in self._texts("aside", "id") for mark in text.anchors):
            if mark.locator and names_paper(mark.locator):
                self._draft.add_anchor(mark)

    def _read_eprint(self, part: Part) -> None:
        is_arxiv = part.label != "eprint" or all(text.text.lower() == "arxiv" for text in self._texts("archive"))
        papers = [mark for mark in part.text.anchors if mark.locator and names_paper(mark.locator)]
        is_address = bool(part.text.anchors) and "://" in part.text.text
        if is_arxiv and not is_address and len(papers) < 2 and (paper := arxiv_id(part.text.text)):
            self._draft.add_locator(Locator("arxiv", paper), part.text.source)
        elif is_arxiv and papers:
            for mark in papers:
                self._draft.add_anchor(mark)
        elif any(text.text.lower() in word_set("records", "pubmed_archives") for text in self._texts("archive")):
            self._read_pubmed_id(part, scheme=pubmed.PMID.name)
        else:
            self._pass_over([part])

    def _read_doi(self, text: TracedText) -> None:
        marks = [mark for mark in text.anchors if mark.locator and mark.locator.scheme != "url"]
        for mark in marks:
            self._draft.add_anchor(mark)
        if not marks and not cue("no_value").fullmatch(text.text):
            self._draft.add_locator(from_doi(text.text), text.source)

    def _read_pubmed_id(self, part: Part, *, scheme: str) -> None:
        if locator := pubmed.from_field(scheme, part.text.text):
            self._draft.add_locator(locator, part.text.source)
        else:
            self._pass_over([part])

    def _read_isbn(self, part: Part) -> None:
        isbns = isbns_in(part.text.text) if self._is_book else []
        for isbn in isbns:
            self._draft.add_locator(isbn, part.text.source)
        if not isbns:
            self._pass_over([part])

    def _read_url(self, part: Part) -> None:
        is_one_address = len(part.text.anchors) < 2
        if is_one_address and (locator := from_url(part.text.text)):
            self._draft.add_locator(locator, part.text.source)
        elif part.text.anchors:
            for mark in part.text.anchors:
                self._draft.add_anchor(mark)
        else:
            self._pass_over([part])

    def _add_anchor(self, mark: Mark, *, is_aside: bool) -> None:
        """Adds an identifier from free text. In a remark, a second one may be that of another work."""
        assert mark.locator
        is_second = any(each.scheme == mark.locator.scheme for each in self._draft.locators)
        if mark.locator.scheme != "url" or not (is_second or self._draft.has_paper_id):
            self._draft.add_anchor(mark, is_guess=is_aside and is_second)

    def _read_venues(self) -> None:
        named = sorted(self._parts["venue"], key=lambda part: part.label != "booktitle")
        self._pass_over(self._parts["event"] if named else ())
        for part in named or self._parts["event"]:
            if venues.is_preprint_server(part.text.text):
                self._read_remark(part.text, shows_rest=False)
            elif self._is_csl and venues.exactly(part.text.text) and (dated := read_publication(part.text)):
                self._draft.absorb(dated)
            elif self._is_csl or self._is_paper or venues.identify(part.text.text):
                is_second = self._draft.has(Field.VENUE) and not venues.identify(part.text.text)
                self._draft.add_venue(part.text, is_guess=is_second)
                self._add_year_of_venue(part.text)
            elif self._draft.has_paper_id:
                self._draft.add_venue(part.text, is_guess=True)  # the book of a chapter, which indexes name variously
            else:
                self._pass_over([part])

    def _add_year_of_venue(self, venue: TracedText) -> None:
        """Adds the year in "Proceedings of the 2020 …" if the entry gives another. Either may be the misprint."""
        year = YEAR.search(venue.text)
        stated = [text.text for text in self._texts("year", "date")]
        if year and stated and not any(year[0] in text for text in stated):
            self._draft.add_year(venue[year.start() : year.end()], int(year[0]), is_guess=True)

    def _read_numbers(self) -> None:
        """Adds the volume and the pages. Those of a preprint are its number on the server."""
        if self._is_preprint and not self._draft.has(Field.VENUE):
            return
        for role in ("volume", "pages"):
            for part in self._parts[role]:
                value = _RANGE_DASH.sub("-", collapse_spaces(part.text.text))
                if getattr(self._draft, role) not in ("", value):
                    self._pass_over([part])
                elif not part.text.anchors:
                    setattr(self._draft, role, value)

    def _read_remark(self, text: TracedText, *, shows_rest: bool = True) -> None:
        """Adds the venue or the authors that free text names. A bare date in it may be that of anything."""
        is_read = len(text) <= _LONGEST_REMARK
        for segment in split_segments(text, opens_entry=False) if is_read else ():
            detail = segment.detail
            if detail and detail.has(Field.VENUE, Field.AUTHORS):
                is_second = detail.has(Field.AUTHORS) or self._draft.has(Field.VENUE)
                self._draft.absorb(detail, as_guess=is_second)
            elif not (segment.anchor and segment.anchor.locator in self._draft.locators):
                is_read = False
        if shows_rest and not is_read:
            self._draft.pass_over(text)

    def _guess_venue(self) -> None:
        """Takes `howpublished` for a venue that the table lacks, if an identifier will show whether it is one."""
        for label, text in self._parts["remark"]:
            is_other = text.anchors or is_label(text.text) or venues.is_preprint_server(text.text)
            is_named = " " in text.text and is_title_case(text.text) and not is_other
            if label == "howpublished" and is_named and self._draft.has_paper_id and not self._draft.has(Field.VENUE):
                self._draft.add_venue(text, is_guess=True)

    def _with_unknown_fields(self) -> Draft:
        """The draft with the fields that no bibliography format defines, told by their label and their form."""
        if not self._parts["unknown"]:
            return self._draft
        read_parts(self._reader, self._parts["unknown"], are_cells=True)
        draft, *others = self._reader.drafts() or [self._draft]
        draft.demote_notes(keep=0)
        for other in others:
            draft.absorb(other, as_guess=True)
        return draft

    @property
    def _is_preprint(self) -> bool:
        return any(venues.is_preprint_server(text.text) for text in self._texts("venue", "archive"))

    @property
    def _is_book(self) -> bool:
        return self._item.record_type.removeprefix(CSL_PREFIX) in word_set("records", "book_types")

    @property
    def _is_paper(self) -> bool:
        return self._item.record_type in word_set("records", "paper_types") or self._is_preprint

    def _kind_of(self, draft: Draft) -> ClaimKind:
        """Whether the work is of a kind that the indexes may lack."""
        if self._is_csl:
            is_indexed = self._item.record_type.removeprefix(CSL_PREFIX) not in word_set(
                "records", "unindexed_csl_types"
            )
        else:
            is_indexed = self._is_paper or draft.has_paper_id or any(map(venues.identify, draft.values(Field.VENUE)))
        return ClaimKind.NONE if is_indexed else ClaimKind.UNINDEXED
