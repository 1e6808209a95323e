"""A chapter's own references: the entries of its lists and the footnotes that give a source, read as leads.

What the text says beside a marker is not added to them, as it is in a lead file. It is held to the work by the
chapter's rules, and so an entry keeps its place in the ledger however the sentences change.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.chapters.reader.documents import ChapterFile
from leadcheck.model import Claim, Lead, LeadFile
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.document import read_document
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.fields import read_entry
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.extraction.references import starts_with_authors
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.paragraphs import split_paragraph
from leadcheck.reading.sections import Section, split_sections
from leadcheck.reading.traced import TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

_AUTHORS_REACH = 300  # characters that show whether a text opens with authors
# What a remark has and a reference lacks. Matches "is 3× faster" and "saves 20%"; does not match "3D, 2020".
_FIGURE = lazy(r"\d\s?(?:[×%倍]|x\b|times\b)")
# The words by which a note points at a work. Matches "See also Doe" and "参见 Doe"; does not match "Seeing Is".
_SIGNAL = lazy(any_of("citing", "signals"))


@dataclass
class References:
    """One file's references."""

    items: list[Item]  # all of the file's, where a paragraph that lists several references is parted into them
    lead_file: LeadFile
    leads: dict[Item, list[Lead]]  # of each item that is a reference, or part of one


class _Collector(LeadCollector):
    """Also keeps the keys of the leads that each item gave."""

    def __init__(self, file: ChapterFile) -> None:
        super().__init__(file.label, file.text, is_converted=file.is_converted, page_starts=file.page_starts)
        self.keys: dict[Item, list[str]] = defaultdict(list)

    def add(self, draft: Draft, claim: Claim, items: Sequence[Item], section: str) -> str:
        key = super().add(draft, claim, items, section)
        for item in items:
            self.keys[item].append(key)
        return key


def read_references(file: ChapterFile) -> References:
    """Finds a file's references, and reads them as those of a lead file are read."""
    sections = split_sections([item for item in file.items if item.kind not in (ItemKind.SKIPPED, ItemKind.WARNING)])
    for section in (section for section in sections if section.is_reference_list):
        section.items = [each for item in section.items for each in _parted(item)]
    items = [item for section in sections for item in (section.heading, *section.items) if item]
    chosen = {item: None for section in sections for item in _references_in(section, file)}
    if not any(item.label.isdecimal() and not is_footnote(item, file) for item in chosen):
        chosen |= dict.fromkeys(_cited_entries(items))
    given = {item: _apart(item) for item in _walk(list(chosen))}
    listing = [item for item in file.items if item.kind is ItemKind.WARNING]
    for section in sections:
        if heading := section.heading:  # any other heading is the text's, and says nothing of a footnote below it
            listing.append(heading if section.is_reference_list else replace(heading, text=TracedText()))
        listing += [given[item] for item in section.items if item in chosen]
    for item, copy in given.items():
        copy.children = [given[child] for child in item.children]
    collector = _Collector(file)
    read_document(listing, collector)
    lead_file = collector.finish(file.sha256, may_lack_leads=True)
    by_key = {lead.key: lead for lead in lead_file.leads}
    leads = {
        item: [by_key[key] for key in dict.fromkeys(collector.keys[copy]) if key in by_key]
        for item, copy in given.items()
    }
    return References(items, lead_file, {item: own for item, own in leads.items() if own})


def is_footnote(item: Item, file: ChapterFile) -> bool:
    """Whether an item is a footnote, and not an entry that has a label in brackets."""
    is_marked = file.text.startswith(("[^", "^["), item.start) or file.format != "markdown"
    return item.kind is ItemKind.NOTE and is_marked and not file.text.startswith(f"[{item.label}]", item.start)


def _apart(item: Item) -> Item:
    """A copy of an item for the reader of leads, which rearranges what it is given."""
    is_sure = item.kind is ItemKind.NOTE and bool(item.text)
    return replace(
        item, text=_without_signal(item.text) if is_sure else item.text, is_declared=item.is_declared or is_sure
    )


def _without_signal(text: TracedText) -> TracedText:
    signal = _SIGNAL.match(text.text)
    is_marked = signal and any(mark.start < signal.end() for mark in text.marks)
    return text[signal.end() :] if signal and not is_marked else text


def _walk(items: Sequence[Item]) -> Iterator[Item]:
    for item in items:
        yield item
        yield from _walk(item.children)


def _parted(item: Item) -> list[Item]:
    return split_paragraph(item) if item.kind is ItemKind.PARAGRAPH and not item.is_declared else [item]


def _references_in(section: Section, file: ChapterFile) -> Iterator[Item]:
    is_marked_up = any(item.is_declared for item in section.items)  # then the format itself tells which are entries
    for item in section.items:
        if item.is_declared or item.kind in (ItemKind.RECORD, ItemKind.BROKEN):
            yield item
        elif item.kind is ItemKind.NOTE and (is_footnote(item, file) or not section.is_reference_list):
            yield from [item] if _gives_source(item.text) else []
        elif section.is_reference_list and not is_marked_up and _may_be_entry(item):
            yield item


def _may_be_entry(item: Item) -> bool:
    """Whether an item under "References" is no running text, which would cite or state something."""
    text = item.text
    is_text = any(mark.labels for mark in text.marks) or bool(_FIGURE.search(text.text) and is_sentence(text.text))
    if item.kind is ItemKind.PARAGRAPH and is_text:
        return starts_with_authors(text.text[:_AUTHORS_REACH])
    return item.kind is not ItemKind.DEFINITION


def _cited_entries(items: Sequence[Item]) -> Iterator[Item]:
    """The entries of a numbered list with no heading that give a source, and that some marker points at."""
    texts = (text for item in _walk(items) for text in (item.text, *(part.text for part in item.parts)))
    cited = {label for text in texts for mark in text.marks for label in mark.labels}
    return (item for item in items if item.kind is ItemKind.ENTRY and item.label in cited and _gives_source(item.text))


def _gives_source(text: TracedText) -> bool:
    """Whether a note only gives a work. One that makes a remark is part of the text, and so are its links."""
    text = _without_signal(text)
    claims = [draft.claim() for draft in read_entry(text, is_reference=True)] if text else []
    if any(claim.strict and claim.title and claim.authors and (claim.year or claim.locators) for claim in claims):
        return starts_with_authors(text.text[:_AUTHORS_REACH]) or not _is_remark(text)
    return any(map(_is_work, claims)) and not _is_remark(text)


def _is_work(claim: Claim) -> bool:
    is_dated = bool(claim.year and claim.label and (claim.venue or claim.authors))
    is_scholarly = bool(claim.url and cue("scholarly_host").search(claim.url))
    return (
        bool(paper_ids(claim.locators) or claim.other_ids or (claim.repo and not claim.folder))
        or is_scholarly
        or is_dated
    )


def _is_remark(text: TracedText) -> bool:
    words = list(text.text)
    for mark in text.anchors:
        words[mark.start : mark.end] = " " * (mark.end - mark.start)
    rest = " ".join("".join(words).split())
    return any(mark.labels for mark in text.marks) or bool(_FIGURE.search(rest)) or is_sentence(rest)
