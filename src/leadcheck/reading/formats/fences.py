"""Fenced blocks. Assistants fence whole answers, bibliographies and tables, so a fence is not always code."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from leadcheck.reading.formats import FORMATS_BY_SUFFIX, read_items, sniff_format
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# Matches "```python" and "~~~"; does not match "```inline``` code".
_FENCE = lazy(r"[ \t>]*+(?:[-*+] |\d+\. )?(?P<mark>`{3,}|~{3,})[ \t]*+\{?\.?(?P<language>[\w+#-]*+)[^`]*")
_PROSE_LANGUAGES = {"", "markdown", "md", "mdx", "text", "txt", "plain", "plaintext", "none", "yaml", "yml"}
# Matches "import os", "$ make", "x = f(1)" and "}"; does not match "- Name — Venue 2020".
_CODE_LINE = lazy(
    r"\s*+(?:(?:import|from|def|class|return|const|let|var|fn|func|export|pip3?|git|cd|npm|curl|wget|sudo|make|conda"
    r"|python3?|docker|cargo|uv|apt|brew)\s|[$>]{1,3} |#include|//|[\w.\[\]]++ ?[-+*:]?= ?\S|[\w.]++\(.*\);?$|.*[{}]$)"
)
# Fenced HTML and LaTeX are examples of code; these formats are fenced to be copied.
_FORMATS_OF_LISTS = ("bibtex", "delimited", "json_records", "ris")
SAMPLE_LINES = 200  # tell what a block holds
_CODE_SHARE = 0.3  # of the lines of a fence that names no language


class Line(NamedTuple):
    """A line of the file, and the offset of its first character."""

    start: int
    text: str

    @property
    def end(self) -> int:
        """The offset just after its last character."""
        return self.start + len(self.text)


class Embedded(NamedTuple):
    """A stretch of the file that is in another format."""

    format: str
    start: int
    end: int


def open_fences(lines: Sequence[Line], *, only_code: bool) -> Iterator[Line | Item | Embedded]:
    """The lines that are to be read as Markdown, with each block of code or of another format as one piece."""
    fences = {place: hit for place, line in enumerate(lines) if (hit := _FENCE.fullmatch(line.text))}
    closers: dict[str, list[int]] = {}
    for place, hit in fences.items():
        if not hit["language"]:
            closers.setdefault(hit["mark"], []).append(place)
    open_mark, place = "", 0
    while place < len(lines):
        line, fence = lines[place], fences.get(place)
        place += 1
        if not fence:
            yield line
            continue
        yield Line(line.start, "")
        yield Item(ItemKind.SKIPPED, line.start, line.end, remark="fence")
        own = closers.get(fence["mark"], [])
        following = bisect_right(own, place - 1)
        if fence["mark"] == open_mark and not fence["language"]:
            open_mark = ""
        elif following == len(own):
            yield Item(
                ItemKind.WARNING, line.start, line.end, remark="this fence is never closed, so what follows is read"
            )
        elif (content := "code" if only_code else _content(fence, lines, place, own[following])) == "markdown":
            open_mark = fence["mark"]
        else:
            last = lines[own[following]]
            if content != "code":
                yield Embedded(content, line.end + 1, last.start)
            yield Item(ItemKind.SKIPPED, line.start, last.end, remark="code" if content == "code" else "fence")
            place = own[following] + 1


def _content(fence: re.Match[str], lines: Sequence[Line], first: int, end: int) -> str:
    return format_of_listing(fence["language"], [line.text for line in lines[first : min(end, first + SAMPLE_LINES)]])


def format_of_listing(language: str, first_lines: Sequence[str]) -> str:
    """The format of what a fence or another block of code holds, or "code"."""
    language = language.lower()
    if language not in _PROSE_LANGUAGES:
        named = FORMATS_BY_SUFFIX.get(f".{language.replace('biblatex', 'bib')}")
        return named if named and named in _FORMATS_OF_LISTS else "code"
    if language.startswith("m"):
        return "markdown"
    filled = [line for line in first_lines if line.strip()]
    if (sniffed := sniff_format("\n".join(filled))) in _FORMATS_OF_LISTS:
        return sniffed
    is_code = sum(bool(_CODE_LINE.match(line[:300])) for line in filled) > _CODE_SHARE * len(filled)
    return "code" if is_code else "markdown"


def read_listing(name: str, text: TracedText) -> list[Item]:
    """The items of a block. A table or JSON may hold anything, so its rows must show that they are works."""
    items = read_items(name, text)
    return [item if name in ("bibtex", "ris") else replace(item, is_declared=False) for item in items]
