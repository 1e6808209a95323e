"""Writing the text that stands in for a PDF, with a line and an item for each heading, paragraph and entry."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from leadcheck.biblio.identifiers import from_url, names_paper
from leadcheck.reading.converted import Converted
from leadcheck.reading.formats.pdf.entries import Entry
from leadcheck.reading.formats.pdf.footnotes import find_citations
from leadcheck.reading.formats.pdf.glyphs import UNKNOWN
from leadcheck.reading.formats.pdf.joining import Joined, Joiner
from leadcheck.reading.formats.pdf.lines import Line
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import Mark, Style, TracedText

_LIST_NAME = "References"  # what the later stages know a reference list by, whatever its own heading says
_GARBLED = 0.2  # of an entry's characters
_LONGEST_QUOTE = 120  # characters


class Writer:
    """Collects the text, the items, and the offset at which each page starts."""

    def __init__(self, joiner: Joiner) -> None:
        self._joiner = joiner
        self._lines: list[str] = []
        self._length = 0
        self._items: list[Item] = []
        self._page_starts: list[int] = []
        self._is_in_list = False  # a list's heading has been written

    def _write(self, lines: Sequence[Line]) -> tuple[Joined, int]:
        """Adds the lines to the text as one. Returns them with their offset."""
        joined, start = self._joiner.join(lines), self._length
        for line, offset in zip(lines, joined.line_starts, strict=True):
            self._page_starts += [start + offset] * (line.page - len(self._page_starts))
        self._lines.append(joined.text)
        self._length += len(joined.text) + 1
        return joined, start

    def add(self, kind: ItemKind, lines: Sequence[Line]) -> Item:
        """Adds an item that has the words of these lines."""
        joined, start = self._write(lines)
        self._items.append(Item(kind, start, start + len(joined.text), TracedText.verbatim(joined.text, start)))
        return self._items[-1]

    def add_list_heading(self, lines: Sequence[Line]) -> None:
        """Adds the heading of a reference list. `lines` is empty if none is printed."""
        start = self._length
        self._add_heading(Item(ItemKind.HEADING, start, start + (len(self._write(lines)[0].text) if lines else 0)))

    def _add_heading(self, heading: Item) -> None:
        heading.level, heading.text = 1, TracedText.standing_for(_LIST_NAME, heading.start, heading.end)
        self._items.append(heading)
        self._is_in_list = True

    def add_entry(self, entry: Entry) -> None:
        """Adds a reference, which must give a lead."""
        joined, start = self._write(entry.lines)
        whole = TracedText.verbatim(joined.text, start)
        item = _reference(entry, joined, start, whole[entry.label.end if entry.label else 0 :].strip())
        item.start, item.text = start, _with_hidden_link(item.text, entry.lines)
        self._items.append(item)

    def add_footnote(self, note: Entry) -> None:
        """Adds the references in a footnote. One that has none is passed over."""
        joined, start = self._write(note.lines)
        whole = TracedText.verbatim(joined.text, start)
        references, unread = find_citations(whole[note.label.end if note.label else 0 :])
        if not references:
            self._items.append(Item(ItemKind.SKIPPED, start, start + len(whole), whole, remark="footnote"))
        elif not self._is_in_list:
            self._add_heading(Item(ItemKind.HEADING, start, start))
        for text in references:
            self._items.append(item := _reference(note, joined, start, text))
            item.label = f"footnote {item.label}"
        for text in unread:
            self.warn_of_unread(note.lines[0].page, text.text)

    def add_missing(self, name: str, cause: str) -> None:
        """Adds a reference that should be at this place and can't be read, so that it does not pass in silence."""
        start = self._length
        self._lines.append(name)
        self._length += len(name) + 1
        text = TracedText.verbatim(name, start)
        self._items.append(Item(ItemKind.BROKEN, start, start + len(name), text, remark=cause, is_declared=True))

    def warn(self, message: str) -> None:
        """Adds a warning about the place that was written last."""
        place = max(0, self._length - 1)
        self._items.append(Item(ItemKind.WARNING, place, place, remark=message))

    def warn_of_unread(self, page: int, words: str) -> None:
        """Adds a warning of some words that may be a reference."""
        self.warn(f"text on page {page} may be a reference, and is not checked: {words[:_LONGEST_QUOTE]}")

    def finish(self) -> Converted:
        """All that was written."""
        return Converted("".join(f"{line}\n" for line in self._lines), self._items, self._page_starts)


def _reference(entry: Entry, joined: Joined, start: int, text: TracedText) -> Item:
    """The item of a reference that is all or part of an entry, whose lines were written at `start`."""
    first, end = text.source if text else (start, start + len(joined.text))
    own = range(first - start, end - start)
    item = Item(ItemKind.ENTRY, first, end, text.with_identifiers(), is_declared=True)
    item.label = entry.label.name if entry.label and entry.label.style != "bullet" else ""
    unknown = [offset for offset in own if joined.text[offset] == UNKNOWN]
    doubts = [*joined.doubts, *unknown] if entry.is_sure else own
    item.doubts = tuple(start + offset for offset in doubts if offset in own)
    item.loose_hyphens = tuple(start + offset for offset in joined.loose_hyphens if offset in own)
    if len(unknown) > _GARBLED * len(own):
        item.kind, item.remark = ItemKind.BROKEN, "the PDF's font does not say which characters it shows"
    return item


def _with_hidden_link(text: TracedText, lines: Sequence[Line]) -> TracedText:
    """The entry with the paper that it links to, if it prints no address and links to just one."""
    papers = {
        locator: link for line in lines for link in line.links if (locator := from_url(link)) and names_paper(locator)
    }
    if text.anchors or len(papers) != 1 or not text:
        return text
    [(locator, link)], end = papers.items(), text.source[1]
    return replace(text, marks=(Mark(len(text), len(text), Style.LINK, locator, link, (end, end)),))
