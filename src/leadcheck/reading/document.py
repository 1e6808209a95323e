"""From a file's items to its leads, section by section."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import Field
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.extraction.context import add_context, context_of, is_about_one_work
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.gathering import Unit, drafts_under_heading, gather
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.markers import Sources, join_markers, labels_in
from leadcheck.reading.misconceptions import read_misconceptions
from leadcheck.reading.rejections import is_rejection_list, read_rejections
from leadcheck.reading.sections import Section, split_sections
from leadcheck.reading.selector import Selector
from leadcheck.text.patterns import lazy

# The address of a badge or an image. Matches "img.shields.io/badge/a" and "logo.png"; does not match "paper.pdf".
_PICTURE = lazy(r"shields\.io|\.(?:png|jpe?g|svg|gif)$")


def read_document(items: Sequence[Item], collector: LeadCollector) -> None:
    """Gives the collector every lead of a file, and what became of each other item."""
    for item in items:
        if item.kind is ItemKind.WARNING:
            collector.warn_at(item.start, item.remark)
        elif item.kind is ItemKind.SKIPPED:
            collector.skip(item)
    sections = split_sections([item for item in items if item.kind not in (ItemKind.WARNING, ItemKind.SKIPPED)])
    rejected = {section for section in sections if is_rejection_list(section)}
    units = {section: _units_of(section) for section in sections if section not in rejected}
    _drop_used_definitions(units)
    citing = _join_markers(units, collector)
    for section in (section for section in units if section.lists_misconceptions):
        read_misconceptions(section, collector)
    Selector(collector, citing, is_only=sum(bool(section.items) for section in sections) == 1).select(units)
    for section in sections:
        if section in rejected:
            read_rejections(section, collector)
        if section.heading:
            collector.mark(section.heading, "heading")


def _units_of(section: Section) -> list[Unit]:
    units = gather(section.items, section.heading, is_reference_list=section.is_reference_list)
    for unit in units:
        unit.drafts += _drafts_of_unclaimed_papers(unit)
    for heading in reversed(section.above) if units else ():
        context = context_of(heading.text)
        if context and not is_about_one_work(context):
            add_context(context, drafts_under_heading(units))
    return units


def _drafts_of_unclaimed_papers(unit: Unit) -> list[Draft]:
    """A paper's identifier is checked wherever in an item it stands, even in a cell that claims nothing."""
    claimed = {locator for draft in unit.drafts for locator in draft.locators}
    drafts = []
    for anchor in (anchor for text in unit.texts for anchor in text.anchors):
        if anchor.locator and anchor.locator not in claimed and names_paper(anchor.locator):
            claimed.add(anchor.locator)
            drafts.append(Draft(is_from_prose=True))
            drafts[-1].add_anchor(anchor)
    return [] if unit.item.kind in (ItemKind.RECORD, ItemKind.BROKEN) else drafts


def _drop_used_definitions(units: dict[Section, list[Unit]]) -> None:
    """A link's definition is a cited source in its own right only if no lead has drawn on it."""
    every = [unit for own in units.values() for unit in own]
    definitions = [unit for unit in every if unit.item.kind is ItemKind.DEFINITION]
    others = (unit for unit in every if definitions and unit.item.kind is not ItemKind.DEFINITION)
    used = {
        span.start
        for unit in others
        for draft in unit.drafts
        if draft.has_paper_id or draft.has(Field.REPO)
        for span in draft.spans
    }
    for unit in definitions:
        link = unit.item.text.marks[0]
        if link.source[0] in used or _PICTURE.search(link.written):
            unit.drafts = []


def _join_markers(units: dict[Section, list[Unit]], collector: LeadCollector) -> set[Unit]:
    """Joins each marker to its source. Returns the units that cite so: they are a report's prose, not its leads."""
    labelled = [(section, unit) for section, own in units.items() for unit in own if unit.item.label and unit.drafts]
    listed = [unit for section, unit in labelled if unit.item.kind is ItemKind.NOTE or section.is_reference_list]
    linked = [unit for _, unit in labelled if unit.item.kind is ItemKind.ENTRY and unit.drafts[0].locators]
    sources, citing = Sources(listed or linked), set()
    for unit in (unit for own in units.values() for unit in own if sources):
        labels = labels_in(unit)
        missing = [label for label in labels if not sources.find(label, unit.item.start)]
        if missing and listed and missing[0].isdecimal() and missing[0] != "0":
            collector.warn_at(unit.item.start, f"[{missing[0]}] has no entry in the list of sources")
        if len(missing) < len(labels):
            join_markers(unit, sources)
            citing.add(unit)
    return citing - set(listed)
