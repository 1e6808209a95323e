"""Markdown and plain text as headings, list entries, notes, paragraphs and table rows.

This reads more than CommonMark does, because pasted answers are seldom valid: indented text is not code, any bullet
starts an entry, and a row keeps the cells that its header lacks.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck import limits
from leadcheck.biblio.identifiers import from_url
from leadcheck.reading.formats.fences import Embedded, Line, open_fences, read_listing
from leadcheck.reading.formats.hidden import blank_hidden
from leadcheck.reading.formats.inline import Target, read_inline, reference_key, unescape_address
from leadcheck.reading.formats.inline_notes import without_notes
from leadcheck.reading.formats.openings import BULLET, LETTERED_LABEL, NOTE_LABEL
from leadcheck.reading.formats.plain_headings import plain_heading_levels
from leadcheck.reading.formats.tables import cells_of, is_rule_under_header, rows_of
from leadcheck.reading.item import Item, ItemKind, TooDeep
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.patterns import lazy

# The indentation and the quotation marks that open a line. Matches all of "  > > "; does not match "  - ".
_MARGIN = lazy(r"(?>(?:[ \t\u00a0\u3000]*+>)*)[ \t\u00a0\u3000]*+")
# Matches "## " and "<h2>"; does not match "#hashtag".
_HEADING = lazy(r"(?P<hashes>#{1,6})(?:[ \u00a0\u3000]++|$)|(?=<h(?P<digit>[1-6])\b)")
# Matches '[label]: https://example.org "Title"'; does not match "[1]: Author, Title".
_DEFINITION = lazy(r"""\[([^\]^][^\]]{0,200})\]:\s*+<?([^\s<>]*+(?<!:))>?(?:\s++["'(](.*)["')])?\s*+""")
# A rule, or the line under a heading. Matches "---", "***" and "==="; does not match "--" or "-=-".
_RULE = lazy(r"([-=*_])(?>(?: ?\1){2,})\s*+")
_TAB_WIDTH = 4


def read(source: TracedText) -> list[Item]:
    """The items of a lead file, in order."""
    return read_blocks(source, is_chapter=False)


def read_blocks(source: TracedText, *, is_chapter: bool) -> list[Item]:
    """The items of a text. In a chapter every fence is code, and no comment switches a passage off."""
    visible, hidden = blank_hidden(source.text, obey_switches=not is_chapter)
    pieces = list(open_fences(list(_lines(visible)), only_code=is_chapter))
    lines = [piece for piece in pieces if isinstance(piece, Line)]
    items = [*hidden, *(piece for piece in pieces if isinstance(piece, Item))]
    items += _BlockReader(lines, {} if is_chapter else plain_heading_levels(lines)).read(with_notes=is_chapter)
    for embedded in (piece for piece in pieces if isinstance(piece, Embedded)):
        inside = TracedText.verbatim(visible[embedded.start : embedded.end], embedded.start)
        items += read_listing(embedded.format, inside)
    return sorted(items, key=lambda item: item.start)


def _lines(text: str) -> Iterator[Line]:
    start = 0
    for line in text.split("\n"):
        yield Line(start, line.rstrip())
        start += len(line) + 1


class _BlockReader:
    """Reads line by line. A line opens a block, or else continues the block that is open."""

    def __init__(self, lines: Sequence[Line], heading_levels: dict[int, int]) -> None:
        self._lines, self._heading_levels = lines, heading_levels
        self._items: list[Item] = []
        self._sources: dict[Item, list[TracedText]] = {}
        self._tables: list[list[TracedText]] = []
        self._definitions: dict[str, Target] = {}
        self._open: Item | None = None
        self._enclosing: list[tuple[int, Item]] = []  # the open list entries, each with its indentation
        lettered = (LETTERED_LABEL.match(line.text.lstrip(" \t-*+")) for line in lines if "[" in line.text)
        self._lettered = {label[1] for label in lettered if label}

    def read(self, *, with_notes: bool) -> list[Item]:
        """The items. With `with_notes`, each inline note is an item of its own."""
        place = 0
        while place < len(self._lines):
            place += self._take_table(place) or self._take_line(place)
        if with_notes:
            self._take_inline_notes()
        # Links may be defined below their use, so the inline markup is read last.
        for item, sources in self._sources.items():
            item.text = read_inline(TracedText.joined(sources), self._definitions).strip()
        for table in self._tables:
            self._items += rows_of(table, self._definitions)
        return self._items

    def _take_inline_notes(self) -> None:
        notes: dict[str, TracedText] = {}
        for item, sources in self._sources.items():
            self._sources[item] = [without_notes(TracedText.joined(sources), notes)]
        self._tables = [[without_notes(row, notes) for row in table] for table in self._tables]
        for label, text in notes.items():
            self._items.append(Item(ItemKind.NOTE, *text.source, label=label))
            self._sources[self._items[-1]] = [text[len("^[") : len(text) - 1]]

    def _label_of(self, text: str) -> re.Match[str] | None:
        """The label that opens a line. "[R3]" is one where the file also has "[R1]" and "[R2]"."""
        lettered = LETTERED_LABEL.match(text)
        is_counted = lettered and {f"{lettered[1][0]}1", f"{lettered[1][0]}2"} <= self._lettered
        return lettered if is_counted else NOTE_LABEL.match(text)

    def _content(self, place: int) -> tuple[int, TracedText]:
        """A line's indentation, and its text without that."""
        line = self._lines[place] if place < len(self._lines) else Line(0, "")
        margin = _MARGIN.match(line.text)
        opening = margin[0] if margin else ""
        if opening.count(">") > limits.NESTING:
            raise TooDeep(line.start)
        indent = len(opening.rpartition("> ")[2].expandtabs(_TAB_WIDTH))
        return indent, TracedText.verbatim(line.text[len(opening) :], line.start + len(opening))

    def _take_table(self, place: int) -> int:
        """Takes the table that starts at this line, if one does. Returns the number of lines taken."""
        if "|" not in self._lines[place].text and "\t" not in self._lines[place].text.lstrip():
            return 0
        header, below = self._content(place)[1], self._content(place + 1)[1]
        is_boxed = header.text.startswith("|") and header.text.endswith("|")
        is_tabbed = "\t" in header.text and "\t" in below.text and not (self._open or BULLET.match(header.text))
        if not (is_rule_under_header(below.text) or is_boxed or (is_tabbed and not NOTE_LABEL.match(header.text))):
            return 0
        table, delimiter = [header], "|" if "|" in header.text else "\t"
        while delimiter in (row := self._content(place + len(table))[1]).text:
            table.append(row)
        if len(cells_of(header)) < 2 and not is_boxed:
            return 0
        self._tables.append(table)
        self._open, self._enclosing = None, []
        return len(table)

    def _take_line(self, place: int) -> int:
        indent, line = self._content(place)
        text = line.text
        if not text:
            self._open = None
        elif _RULE.fullmatch(text):
            self._take_rule(text)
        elif heading := _HEADING.match(text):
            level = int(heading["digit"] or len(heading["hashes"]))
            self._add_heading(line[heading.end() :].strip(" #"), line, level)
        elif place in self._heading_levels:
            self._add_heading(line, line, self._heading_levels[place])
        elif (definition := _DEFINITION.fullmatch(text)) and "/" in definition[2]:
            self._add_definition(line, definition)
        elif (note := self._label_of(text)) or (text.startswith("**[") and (note := NOTE_LABEL.match(text, len("**")))):
            self._enclosing = []
            self._add_entry(ItemKind.NOTE, line, note, indent)
        elif (bullet := BULLET.match(text)) and not self._is_wrapped_year(bullet):
            self._add_entry(ItemKind.ENTRY, line, bullet, indent)
        elif self._open:
            self._sources[self._open].append(line)
            self._open.end = line.source[1]
        else:
            self._add(Item(ItemKind.PARAGRAPH, *line.source), line, indent)
        return 1

    def _is_wrapped_year(self, bullet: re.Match[str]) -> bool:
        """Whether "2020. " opens this line only because a reference was wrapped there."""
        return bool(self._open and bullet["number"] and int(bullet["number"]) > 999 and not self._open.label[3:])

    def _take_rule(self, rule: str) -> None:
        above = self._sources[self._open] if self._open and self._open.kind is ItemKind.PARAGRAPH else []
        if self._open and len(above) == 1 and rule[0] in "=-" and not above[0].with_identifiers().anchors:
            self._open.kind, self._open.level = ItemKind.HEADING, 1 if rule[0] == "=" else 2
        self._open, self._enclosing = None, []

    def _add_heading(self, words: TracedText, line: TracedText, level: int) -> None:
        self._enclosing = []
        self._add(Item(ItemKind.HEADING, *line.source, level=level), words, 0)
        self._open = None

    def _add_definition(self, line: TracedText, definition: re.Match[str]) -> None:
        source = line[definition.start(2) : definition.end(2)].source
        target = Target(unescape_address(definition[2]), source, definition[3] or "")
        self._definitions.setdefault(reference_key(definition[1]), target)
        link = Mark(0, 0, Style.LINK, from_url(target.address), target.address, source, target.title)
        self._items.append(Item(ItemKind.DEFINITION, *line.source, TracedText(marks=(link,)), label=definition[1]))
        self._open = None

    def _add_entry(self, kind: ItemKind, line: TracedText, opening: re.Match[str], indent: int) -> None:
        words, label = line[opening.end() :], next(filter(None, opening.groups()), "")
        if opening.start():  # the stars of "**[3] Title**" are still the entry's
            words = TracedText.joined([line[: opening.start()], words], "")
        # In "- [3] Author" and "- 3. Author" the inner label is the one that markers point at.
        if inner := self._label_of(words.text) or BULLET.match(words.text):
            words, label = words[inner.end() :], next(filter(None, inner.groups()), label)
        entry = Item(kind, *line.source, label=label)
        self._add(entry, words, indent)
        self._enclosing.append((indent, entry))
        if len(self._enclosing) > limits.NESTING:
            raise TooDeep(entry.start)

    def _add(self, item: Item, source: TracedText, indent: int) -> None:
        while self._enclosing and self._enclosing[-1][0] + 1 >= indent:
            self._enclosing.pop()
        (self._enclosing[-1][1].children if self._enclosing else self._items).append(item)
        self._sources[item], self._open = [source], item
