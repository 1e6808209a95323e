"""Markdown and plain text: which sections hold leads, and which item is one."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from markdown_it.common.utils import normalizeReference

from leadcheck.biblio.identifiers import from_url
from leadcheck.model import Caution, Claim
from leadcheck.reading import naming, rows
from leadcheck.reading.collector import LeadCollector, Reading
from leadcheck.reading.details import DASH, is_label
from leadcheck.reading.entries import read_anchored, read_unanchored
from leadcheck.reading.formats.blocks import Block, Document, read_document
from leadcheck.reading.formats.inline import Anchor, InlineText, flatten
from leadcheck.reading.rejections import caution_subjects, rejected_names
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, collapse_spaces, is_coined, is_title_case

# A list is one of leads when this share of its items plainly are; the rest are then leads with no locator.
LEAD_SHARE = 1 / 3


@dataclass
class Section:
    heading: str = ""
    above: tuple[str, ...] = ()  # the enclosing headings, less the document's title
    is_title: bool = True
    blocks: list[Block] = field(default_factory=list)

    def says(self, cue_name: str) -> bool:
        return any(cue(cue_name).search(heading) for heading in (self.heading, *self.above))


def read(text: str, collector: LeadCollector) -> None:
    document = read_document(text, collector.label)
    reader = _Reader(document, collector)
    sections = _sections(document)
    is_only = sum(bool(section.blocks) for section in sections) == 1
    for section in sections:
        reader.read_section(section, is_only=is_only)
    reader.read_name_lists()
    reader.read_definitions()
    for line, fate in document.skipped.items():
        collector.mark([line], fate)
    collector.mark((block.line for block in document.blocks if block.kind == "heading"), "heading")


def _sections(document: Document) -> list[Section]:
    levels = [block.level for block in document.blocks if block.kind == "heading"]
    title_level = levels[0] if levels and all(level > levels[0] for level in levels[1:]) else 0
    sections = [Section()]
    enclosing: list[tuple[int, str]] = []
    for block in document.blocks:
        if block.kind == "heading":
            flat = flatten(block.source, document.references)
            enclosing = [each for each in enclosing if each[0] < block.level]
            above = tuple(text for level, text in enclosing if level != title_level)
            sections.append(Section(collapse_spaces(flat.text), above, block.level == title_level))
            enclosing.append((block.level, sections[-1].heading))
            if not flat.anchors:
                continue
        sections[-1].blocks.append(block)
    return sections


class _Reader:
    def __init__(self, document: Document, collector: LeadCollector) -> None:
        self.document, self.collector = document, collector
        self.has_lead_list = False
        self.name_lists: list[tuple[Section, list[tuple[Block, list[Reading]]]]] = []
        self.used_definitions: set[int] = set()
        self.absorbed: set[int] = set()

    def flat(self, source: str) -> InlineText:
        return flatten(re.sub(r"\[\^[\w-]+\]", "", source), self.document.references)

    def add(self, block: Block, readings: list[Reading], section: Section, flat: InlineText | None = None) -> None:
        lines = [line for each in (block, *block.children) if each is block or id(each) in self.absorbed
                 for line in each.lines]  # fmt: skip
        for reading in readings:
            below = flat.text.count("\n", 0, reading.offset) if flat and block.kind == "text" else 0
            self.used_definitions.update(reading.defined_at)
            self.collector.add(reading, block.line + below, lines, section.heading)

    def read_section(self, section: Section, *, is_only: bool) -> None:
        if section.says("rejected_heading"):
            self._read_rejections(section)
            return
        is_other = section.says("other_heading") or (section.says("topic_heading") and not section.is_title)
        is_declared = section.says("lead_heading") and not is_other and (is_only or not section.is_title)
        open_items: list[tuple[Block, list[Reading]]] = []
        plain_leads = items = identified = 0
        for block in section.blocks:
            if block.kind == "definition" or id(block) in self.absorbed:
                continue
            if block.kind == "row":
                self._read_row(block, section, is_declared)
                continue
            flat = self.flat(block.source)
            readings = self._read_block(block, flat, section)
            is_item = block.kind in ("item", "note") or block.level == 1
            is_plain = any(_is_plain_lead(reading.claim) for reading in readings)
            items, plain_leads = items + (is_item and not block.parent), plain_leads + (is_item and is_plain)
            if readings and all(_stands_anywhere(r, block, is_other) for r in readings):
                self.add(block, readings, section, flat)
                identified += 1
            elif readings and is_item:
                open_items.append((block, readings))
        # A heading's word is not enough: "Context sources" may list anything.
        likely = sum(any(_may_be_lead(reading.claim) for reading in each) for _, each in open_items) + identified
        if (is_declared and likely >= LEAD_SHARE * items) or (plain_leads and plain_leads >= LEAD_SHARE * items):
            self.has_lead_list = True
            self._add_open_items(section, open_items)
        elif is_other and section.says("topic_heading"):
            self._read_topics(section)
        elif not is_other and _are_bare_names(open_items):
            self.has_lead_list |= is_only
            self.name_lists.append((section, open_items))

    def _add_open_items(self, section: Section, open_items: list[tuple[Block, list[Reading]]]) -> None:
        for block, readings in open_items:
            is_located = any(reading.claim.is_located for reading in readings)
            if not is_located and any(self._holds_a_work(child) for child in block.children):
                self.collector.mark(block.lines, "group of leads")
            elif not is_located and block.parent and not self._is_group(block.parent, readings):
                self.collector.mark(block.lines, "remark on the item above")
            else:
                self.add(block, readings, section)

    def _is_group(self, parent: Block, readings: list[Reading]) -> bool:
        is_bare = not self._holds_a_work(replace(parent, children=[]))
        return is_bare and all(_is_name(reading.claim) for reading in readings)

    def _holds_a_work(self, block: Block) -> bool:
        flat = self.flat(block.source)
        is_located = bool(flat.anchors) or any(r.claim.is_located for r in read_unanchored(flat.text))
        return is_located or any(self._holds_a_work(child) for child in block.children)

    def read_name_lists(self) -> None:
        """In a file of leads, a section of nothing but names is one more list of them."""
        for section, open_items in self.name_lists if self.has_lead_list else ():
            self._add_open_items(section, open_items)

    def _read_block(self, block: Block, flat: InlineText, section: Section) -> list[Reading]:
        if not flat.anchors:
            if gathered := self._with_children(block):
                return gathered
            is_entry = block.kind != "text" or block.level == 1 or (len(flat.text) < 400 and "\n" not in flat.text)
            return read_unanchored(flat.text) if is_entry and flat.text.strip() and not flat.points_inward else []
        readings = read_anchored(flat, is_entry=block.kind != "text" or _is_one_entry(flat))
        is_nameless = readings and not readings[0].claim.name and not readings[0].claim.title
        if is_nameless and block.kind != "note" and not section.is_title:
            readings[0] = _named_by_heading(readings[0], flat, section.heading)
        return readings

    def _with_children(self, block: Block) -> list[Reading]:
        """A name whose identifier and venue stand in the items below it."""
        below = [r for child in block.children for r in read_anchored(self.flat(child.source), is_entry=True)]
        if not below or any(reading.claim.name and not reading.claim.inferred for reading in below):
            return []
        joined = f"{block.source.rstrip(':： ')} — {'; '.join(child.source for child in block.children)}"
        readings = read_anchored(self.flat(joined), is_entry=True)
        if len(readings) != 1 or len({reading.claim.arxiv for reading in below} - {""}) > 1:
            return []
        self.absorbed.update(id(child) for child in block.children)
        return readings

    def _read_row(self, block: Block, section: Section, is_declared: bool) -> None:
        columns = [rows.column_of(self.flat(heading).text) for heading in block.header]
        takes_names = rows.lists_works(columns) or (is_declared and bool({"name", "title"} & set(columns)))
        readings = rows.read_row(columns, [self.flat(cell) for cell in block.cells])
        self.add(block, [reading for reading in readings if takes_names or reading.claim.is_located], section)

    def read_definitions(self) -> None:
        """A link definition that no lead has drawn on is a cited source in its own right."""
        for block in self.document.blocks:
            if block.kind == "definition" and block.line not in self.used_definitions:
                target = self.document.references[normalizeReference(block.label)]
                locator = from_url(target["href"])
                if locator and not re.search(r"shields\.io|\.(?:png|jpe?g|svg|gif)$", target["href"]):
                    anchor = Anchor(locator, 0, 0, target["href"], title=target["title"])
                    self.add(block, read_anchored(InlineText("", (anchor,)), is_entry=True), Section())

    def _read_topics(self, section: Section) -> None:
        for block in section.blocks:
            text = collapse_spaces(self.flat(block.source).text)
            if span := re.search(r"((?:19|20)\d\d)\s?(?:[-–—~至到]|to|and)\s?((?:19|20)\d\d)", text):
                self.collector.years = self.collector.years or (int(span[1]), int(span[2]))
            if block.kind == "item":
                self.collector.topics.append(text.rstrip(";；。. "))
                self.collector.mark(block.lines, "topic")

    def _read_rejections(self, section: Section) -> None:
        for block in section.blocks:
            flat = self.flat(block.source)
            text = collapse_spaces(flat.text)
            is_item = block.kind == "item" and not block.parent and bool(text)
            if is_item and (subjects := caution_subjects(text)) is not None:
                self.collector.cautions.append(
                    Caution(text.rstrip(";；。. "), subjects, self.collector.label, block.line)
                )
                self.collector.mark(block.lines, "caution")
                continue
            if block.kind == "row":
                readings = rows.read_row([rows.column_of(h) for h in block.header], list(map(self.flat, block.cells)))
            elif flat.anchors and block.kind != "definition":
                readings = read_anchored(flat, is_entry=True)
            else:
                readings = read_unanchored(rejected_names(block.source, text)) if is_item else []
            self.add(block, [replace(r, claim=replace(r.claim, listed=True), note="") for r in readings], section)


def _is_plain_lead(claim: Claim) -> bool:
    is_named = bool(claim.name or claim.title) and not claim.inferred
    return is_named and (claim.strict or (claim.is_located and claim.locator != claim.url) or bool(claim.venue))


def _stands_anywhere(reading: Reading, block: Block, is_other: bool) -> bool:
    """An identifier is a lead in any section; a plain link or a bare name only in a list of leads."""
    claim = reading.claim
    if claim.arxiv or claim.doi or claim.repo or (claim.url and block.kind == "note"):
        return True
    is_dated = bool(claim.year) and (claim.strict or (bool(claim.venue) and (bool(claim.title) or _is_name(claim))))
    is_official = claim.kind in ("repo", "page") and _is_name(claim)
    return not is_other and not claim.inferred and (is_dated or is_official or bool(claim.url and claim.title))


def _may_be_lead(claim: Claim) -> bool:
    is_titled = is_title_case(claim.name) or bool(claim.title and claim.title[0].isupper())
    return claim.is_located or claim.strict or (is_titled and not claim.unreadable)


def _is_name(claim: Claim) -> bool:
    name = claim.name
    return (
        bool(name)
        and len(name.split()) <= 3
        and not CJK.search(name)
        and ":" not in name
        and is_title_case(name)
        and not claim.url
    )


def _are_bare_names(items: list[tuple[Block, list[Reading]]]) -> bool:
    """Items that cite numbered references are a report's prose, and its leads are those references."""
    cites = any(re.search(r"\S\s?\[\^?\d{1,3}\]", block.source) for block, _ in items)
    return bool(items) and not cites and all(_is_name(reading.claim) for _, each in items for reading in each)


def _is_one_entry(flat: InlineText) -> bool:
    before = flat.text[: flat.anchors[0].start]
    head, closer = naming.without_lead_in(before)
    is_set_off = re.search(rf"{DASH}|[:：\t]", f"{closer} ") or re.search(r"\(?\d{4}\)?\.\s|[\"“]", head)
    return not head.strip() or (bool(is_set_off) and not naming.is_sentence(head[:60]) and len(before) < 600)


def _named_by_heading(reading: Reading, flat: InlineText, heading: str) -> Reading:
    """`Paper: ID` under a heading that is a name."""
    label = flat.text[: flat.anchors[0].start] + flat.anchors[0].text
    is_own = is_label(label) and (not label.strip() or cue("paper_label").search(label) or cue("repo").search(label))
    name = naming.from_head(re.sub(r"^(?:\d+(?:\.\d+)*\.?\s+|\W+)", "", heading)).claim
    if not is_own or not name.name or is_label(name.name) or cue("lead_heading").search(heading) or reading.claim.url:
        return reading
    if not is_coined(name.name) and not cue("paper_label").search(label):
        return reading
    return replace(reading, claim=replace(reading.claim, name=name.name, title=name.title, inferred=True))
