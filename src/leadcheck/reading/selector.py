"""Going through a file's sections, and handing the collector the units that are leads."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from leadcheck.model import Claim
from leadcheck.reading import criteria
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.gathering import Unit
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.misconceptions import is_list_of_misconceptions
from leadcheck.reading.sections import Section
from leadcheck.reading.traced import Style
from leadcheck.text.display import shorten
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy

# Matches "2019–2026" and "2019 to 2026"; does not match "2019".
_SPAN_OF_YEARS = lazy(r"((?:19|20)\d\d)\s?(?:[-–—~至到]|to|and)\s?((?:19|20)\d\d)")
_LIST_KINDS = (ItemKind.ENTRY, ItemKind.NOTE)
# What a name has at least one of. Matches "Zeta" and "%"; does not match "???".
_NAME_CHARACTER = lazy(r"[^\W_]|[=%{}]")
# A remark, to the end of its entry. Matches "Zeta — a cache"; does not match "Zeta-2 is a cache".
_REMARK = lazy(r"(?s)(?:\s[-–]\s|[—:：(（]).*")
_FEW_ENTRIES = 2  # so short a list shows nothing by lacking years and links


@dataclass
class _Read:
    """A unit with the claim of each of its drafts."""

    unit: Unit
    claims: list[Claim]

    @property
    def is_located(self) -> bool:
        return any(claim.is_located for claim in self.claims)


class Selector:
    """Decides for each unit whether it is a lead."""

    def __init__(self, collector: LeadCollector, citing: set[Unit], *, is_only: bool) -> None:
        self._collector, self._citing, self._is_only = collector, citing, is_only

    def select(self, units: dict[Section, list[Unit]]) -> None:
        """Gives the collector the leads of each section, and counts every unit."""
        has_lead_list = False
        name_lists: list[tuple[Section, list[_Read]]] = []
        for section, own in units.items():
            reads = [_Read(unit, [draft.claim() for draft in unit.drafts]) for unit in own]
            is_declared = self._is_declared(section)
            rest = [read for read in reads if not self._take_if_plain(read, section, is_declared)]
            if not _is_about_other_things(section):
                not_citing = [read for read in rest if read.unit not in self._citing]
                self._take_entries(_named_rows_among_leads(reads, not_citing), section)
            entries = [read.claims for read in reads if self._is_entry(read, section) and not read.unit.parent]
            open_entries = [read for read in rest if self._is_entry(read, section)]
            is_reference_list = section.is_reference_list and not _lists_other_things(entries)
            if is_reference_list or criteria.is_list_of_leads(entries, is_declared=is_declared):
                has_lead_list |= not is_reference_list
                self._take_entries(open_entries, section)
            elif section.is_about_other_things and section.says("topic_heading"):
                self._take_topics(own)
            elif is_list_of_misconceptions(section):
                self._warn_of_names(open_entries, section)
            elif not section.is_about_other_things and self._are_bare_names(open_entries):
                has_lead_list |= self._is_only
                name_lists.append((section, open_entries))
        # In a file of leads, a section of nothing but names is one more list of them.
        for section, open_entries in name_lists if has_lead_list else ():
            self._take_entries(open_entries, section)
        for unit in (unit for own in units.values() for unit in own):
            self._collector.count(unit.items, "cites a source" if unit in self._citing else "")

    def _is_declared(self, section: Section) -> bool:
        return (
            section.says("lead_heading")
            and not _is_about_other_things(section)
            and (self._is_only or not section.is_title)
        )

    def _are_bare_names(self, reads: Sequence[_Read]) -> bool:
        """Whether a list has nothing but names. In a file's only section, capitalised titles count as such."""
        claims = [claim for read in reads for claim in read.claims]
        are_named = all(criteria.is_name(claim) or (self._is_only and criteria.is_title(claim)) for claim in claims)
        return bool(reads) and all(read.claims for read in reads) and are_named

    def _is_entry(self, read: _Read, section: Section) -> bool:
        item = read.unit.item
        is_reference = section.is_reference_list and item.kind is ItemKind.PARAGRAPH
        is_listed = item.kind in _LIST_KINDS or (is_reference and not criteria.is_remark_on_the_list(read.unit))
        return is_listed and read.unit not in self._citing and bool(item.text or item.parts)

    def _take_if_plain(self, read: _Read, section: Section, is_declared: bool) -> bool:
        """Takes the drafts that are leads wherever they stand. Returns whether the unit has any."""
        unit, is_other = read.unit, section.is_about_other_things
        is_listed_row = is_declared and unit.item.kind is ItemKind.ROW and criteria.has_naming_column(unit.item)
        taken = False
        for draft, claim in zip(unit.drafts, read.claims, strict=True):
            is_lead = is_listed_row or criteria.is_lead_anywhere(claim, unit.item, is_about_other_things=is_other)
            if is_lead and claim.label and (claim.locators or draft.is_from_prose or unit not in self._citing):
                self._collector.add(draft, claim, unit.items, section.name)
                taken = True
        if unit.item.is_declared and not taken:
            self._add_unreadable(read, section)
        return taken or unit.item.is_declared

    def _take_entries(self, reads: Sequence[_Read], section: Section) -> None:
        """Takes the entries of a list of leads that have no identifier. One that can't be read fails the gate."""
        for read in reads:
            unit = read.unit
            is_named = bool(read.claims) and all(_NAME_CHARACTER.search(claim.label) for claim in read.claims)
            if unit.has_units_below and not (is_named and read.is_located):
                self._collector.mark(unit.item, "group of leads")
            elif unit.parent and not read.is_located and not (is_named and all(map(criteria.is_name, read.claims))):
                self._collector.mark(unit.item, "remark on the item above")
            elif _only_points_inward(unit.item, read):
                self._collector.mark(unit.item, "contents")
            elif is_named:
                for draft, claim in zip(unit.drafts, read.claims, strict=True):
                    self._collector.add(draft, claim, unit.items, section.name)
            else:
                self._add_unreadable(read, section)

    def _add_unreadable(self, read: _Read, section: Section) -> None:
        item = read.unit.item
        causes = [claim.unreadable for claim in read.claims if claim.unreadable]
        words = item.text.text or " | ".join(part.text.text for part in item.parts)
        draft = Draft.of_unreadable(words, causes[0] if causes else "no name or identifier could be read")
        self._collector.add(draft, draft.claim(), read.unit.items, section.name)

    def _warn_of_names(self, reads: Sequence[_Read], section: Section) -> None:
        """Warns of each entry among misconceptions that states nothing, and may be a work's name or title."""
        for read in reads:
            if read.claims and _only_names(read):
                name = shorten(collapse_spaces(read.claims[0].label), 60)
                self._collector.warn_at(
                    read.unit.item.start,
                    f"“{name}” stands under “{shorten(section.name, 40)}”, so it is not checked as a lead; "
                    "if it is a work, add its identifier or move it",
                )

    def _take_topics(self, units: Sequence[Unit]) -> None:
        for item in (item for unit in units for item in unit.items):
            text = collapse_spaces(item.text.text)
            if span := _SPAN_OF_YEARS.search(text):
                self._collector.years = self._collector.years or (int(span[1]), int(span[2]))
            if item.kind is ItemKind.ENTRY:
                self._collector.topics.append(text.rstrip(";；。. "))
                self._collector.mark(item, "topic")


def _named_rows_among_leads(reads: Sequence[_Read], rest: Sequence[_Read]) -> list[_Read]:
    """The rows of `rest` that have only a proper name, in a table whose other rows make it one of leads."""
    tables: defaultdict[tuple[str, ...], list[_Read]] = defaultdict(list)
    for read in reads:
        item = read.unit.item
        if item.kind is ItemKind.ROW and criteria.has_naming_column(item):
            tables[tuple(part.label for part in item.parts)].append(read)
    of_leads = {
        read.unit
        for rows in tables.values()
        if criteria.is_list_of_leads([row.claims for row in rows], is_declared=False)
        for read in rows
    }
    rows_with_claims = (read for read in rest if read.unit in of_leads and read.claims)
    return [read for read in rows_with_claims if criteria.is_named_properly(read.claims[0])]


def _only_names(read: _Read) -> bool:
    """Whether an entry is names or titles, with at most a remark after them, and not a sentence that opens with one."""
    rest = _REMARK.sub("", read.unit.item.text.text)
    for claim in read.claims:
        if not (criteria.is_name(claim) or criteria.is_title(claim)):
            return False
        rest = rest.replace(claim.name or claim.title, "")
    return sum(character.isalpha() for character in rest) <= len("and")


def _is_about_other_things(section: Section) -> bool:
    """Whether a section's heading says that its entries are something else, unless they plainly cite a work."""
    return section.is_about_other_things or is_list_of_misconceptions(section)


def _lists_other_things(entries: Sequence[Sequence[Claim]]) -> bool:
    """Whether a list under "Sources" is of sources in another sense, such as those of an error."""
    return len(entries) > _FEW_ENTRIES and not any(
        claim.is_located or claim.year or claim.authors for each in entries for claim in each
    )


def _only_points_inward(item: Item, read: _Read) -> bool:
    """Whether an entry is a link to a heading or a local file, as those of a table of contents are."""
    return not read.is_located and any(mark.style is Style.LINK and not mark.locator for mark in item.text.marks)
