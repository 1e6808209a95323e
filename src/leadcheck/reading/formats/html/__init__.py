"""HTML: a saved page or chat answer, or what pandoc, Word and LaTeXML export. Nothing is run or fetched."""

from __future__ import annotations

from leadcheck.reading.formats.html.page import blocks_of
from leadcheck.reading.formats.outline import items_of_blocks
from leadcheck.reading.item import Item
from leadcheck.reading.traced import TracedText


def read(source: TracedText) -> list[Item]:
    """The items of a page, in order."""
    return items_of_blocks(blocks_of(source))
