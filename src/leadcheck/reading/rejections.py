"""A section that lists what the file's author has rejected: names, and misuses of real sources to avoid."""

from __future__ import annotations

import re
from collections.abc import Iterator

from leadcheck.model import Caution
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.fields import read_entry, read_row
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.sections import Section
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import collapse_spaces, is_coined, is_title_case
from leadcheck.text.patterns import lazy

# A word in -ing before one in lower case. Matches "Treating it as a benchmark"; does not match "Streaming Name".
_GERUND = lazy(r"[A-Za-z][a-z-]+ing\b(?= [a-z])")
_NAME = r"[A-Za-z]*[A-Z][\w.+-]*(?: (?:[A-Z]|[a-z]\d)[\w.+-]*)*"
_BETWEEN_NAMES = r" / |, | or | and |、"
# Matches "One / Two Pro" at the start; does not match "any figure".
_NAMES = lazy(rf"(?:the )?[\"“]?({_NAME}(?:(?:{_BETWEEN_NAMES}){_NAME})*)", re.ASCII)
# A name in quotation marks at the start. Matches "“Name” is invented"; does not match "Name is “invented”".
_QUOTED_NAME = lazy(r"[\"“「'‘]([^\"”」'’]+)")
# Where the reason starts after a name. Matches "Name has no paper" and "Name: invented"; does not match "Name / Other".
_REASON_START = lazy(r"[:：(（]|, [a-z]|\s(?:has|is|was|with|no)\b")


def is_rejection_list(section: Section) -> bool:
    """Whether a section's heading says that it lists rejected leads.

    Rejected leads pass the gate, so the whole heading must say so: "Rejected tokens" and "缓存淘汰" are subjects.
    """
    headings = (each.text.text for each in (section.heading, *section.above) if each)
    return any(_names_rejections(heading[:200]) for heading in headings)


def _names_rejections(heading: str) -> bool:
    heading = re.sub(r"[(（].*|\b(?:unless|because|until)\b.*", "", heading)
    if cue("rejected_items").search(heading):
        return True
    rest = cue("list_word").sub("", cue("rejected_word").sub("", heading))
    return bool(cue("rejected_word").search(heading)) and not re.search(r"[^\W\d]", rest)


def read_rejections(section: Section, collector: LeadCollector) -> None:
    """Gives the collector the section's names as listed leads, and its misuses as cautions."""
    for item, is_top in _flattened(section.items, is_top=True):
        text = collapse_spaces(item.text.text)
        is_entry = item.kind is ItemKind.ENTRY and is_top and bool(text)
        if is_entry and (subjects := _caution_subjects(item.text)) is not None:
            line = collector.line_at(item.start)
            collector.cautions.append(Caution(text.rstrip(";；。. "), subjects, collector.label, line))
            collector.mark(item, "caution")
        else:
            for draft in _drafts(item, is_entry):
                draft.listed, draft.notes, draft.leftovers = True, [], []
                if (claim := draft.claim()).label:
                    collector.add(draft, claim, [item], section.name)
        collector.count([item], "")


def _flattened(items: list[Item], *, is_top: bool) -> Iterator[tuple[Item, bool]]:
    for item in items:
        yield item, is_top
        yield from _flattened(item.children, is_top=False)


def _drafts(item: Item, is_entry: bool) -> list[Draft]:
    if item.kind is ItemKind.ROW:
        return read_row(item.parts)
    if item.text.anchors and item.kind is not ItemKind.DEFINITION:
        return read_entry(item.text)
    return read_entry(_rejected_names(item.text)) if is_entry else []


def _caution_subjects(entry: TracedText) -> tuple[str, ...] | None:
    """The names that a misuse is about; None where the entry is a rejected name, not a misuse."""
    text = collapse_spaces(entry.text)
    opening = cue("caution").match(text) or _GERUND.match(text)
    if not opening:
        name = _rejected_names(entry).text.split(" — ")[0]
        is_name = _QUOTED_NAME.match(text) or entry.anchors or is_title_case(name) or is_coined(text.split()[0])
        return None if is_name else ()
    rest = text[opening.end() :].strip()
    if second := cue("caution").match(rest):
        rest = rest[second.end() :].strip()
    names = _NAMES.match(rest)
    return tuple(re.split(_BETWEEN_NAMES, names[1])) if names else ()


def _rejected_names(entry: TracedText) -> TracedText:
    if quoted := _QUOTED_NAME.match(entry.text):
        return entry[quoted.start(1) : quoted.end(1)]
    if bold := next((mark for mark in entry.marks if mark.style is Style.BOLD and not mark.start), None):
        return entry[: bold.end]
    reason = None if re.search(r"—|\s[–-]\s", entry.text) else _REASON_START.search(entry.text)
    return entry[: reason.start()] if reason else entry
