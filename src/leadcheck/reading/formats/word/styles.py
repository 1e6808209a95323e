"""What a Word file's styles and automatic numbering make of a paragraph or a run."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from leadcheck import limits
from leadcheck.reading.formats.runs import Look
from leadcheck.reading.formats.word.package import Package
from leadcheck.text.patterns import lazy

# A built-in style keeps this name in every language. Matches "heading 2"; does not match "toc heading".
_HEADING_STYLE = lazy(r"heading ([1-9])")
# Where a level's number stands in its pattern. Matches "%1"; does not match "1".
_PLACEHOLDER = lazy(r"%([1-9])")
_LEVELS = 9  # of lists and of the outline; a tenth level of the outline is body text
_LONGEST_NUMBER = 9  # digits
_LONGEST_PATTERN = 40  # characters
_OFF = ("0", "false", "off")
_DECIMAL_FORMATS = ("decimal", "decimalZero")


def value_of(parent: Element | None, *path: str) -> str:
    """The value of a property, or ""."""
    for name in path:
        parent = None if parent is None else parent.find(name)
    return "" if parent is None else parent.get("val", "")


def number_in(value: str, default: int) -> int:
    """A property's value as a number."""
    return int(value) if value.isdecimal() and len(value) <= _LONGEST_NUMBER else default


class Styles:
    """The styles of a document, each with those that it is based on."""

    def __init__(self, package: Package) -> None:
        self._by_id = {each.get("styleId", ""): each for each in package.elements("styles") if each.tag == "style"}

    def _lineage(self, style_id: str) -> Iterator[Element]:
        for _ in range(limits.NESTING):
            if not style_id or (style := self._by_id.get(style_id)) is None:
                return
            yield style
            style_id = value_of(style, "basedOn")

    def names(self, paragraph: Element) -> list[str]:
        """The names of a paragraph's style and of those above it, in lower case."""
        style_id = value_of(paragraph, "pPr", "pStyle")
        return [value_of(style, "name").lower() for style in self._lineage(style_id)] or [style_id.lower()]

    def property_of(self, paragraph: Element, *path: str) -> str:
        """A paragraph's property, which it has itself or from its style."""
        owners = (paragraph, *self._lineage(value_of(paragraph, "pPr", "pStyle")))
        return next(filter(None, (value_of(owner, "pPr", *path) for owner in owners)), "")

    def heading_level(self, paragraph: Element) -> int:
        """A paragraph's level in the outline, from 1; or 0 for body text."""
        if outline := self.property_of(paragraph, "outlineLvl"):
            return (min(number_in(outline, _LEVELS), _LEVELS) + 1) % (_LEVELS + 1)
        return next((int(name[1]) for name in map(_HEADING_STYLE.fullmatch, self.names(paragraph)) if name), 0)

    def look_of(self, run: Element) -> Look:
        """A run's look, which it has itself or from its character style."""
        own = run.find("rPr")
        if own is None:
            return Look()
        styles = reversed([*self._lineage(value_of(own, "rStyle"))])
        properties = [*(each for style in styles for each in style.iterfind("rPr/*")), *own]
        values = {each.tag: each.get("val", "on") for each in properties}
        is_bold, is_italic = (values.get(name, "off") not in _OFF for name in ("b", "i"))
        return Look(is_bold, is_italic, is_raised=values.get("vertAlign") == "superscript")


class Bullet(NamedTuple):
    """What automatic numbering puts before a paragraph."""

    depth: int
    printed: str
    label: str  # the number by which the text can cite it


class Numbering:
    """Counts the paragraphs of each automatic list, since the file does not hold their numbers."""

    def __init__(self, package: Package, styles: Styles) -> None:
        self._styles = styles
        elements = [each for each in package.elements("numbering") if each.tag in ("abstractNum", "num")]
        self._definitions = {each.get("abstractNumId"): each for each in elements if each.tag == "abstractNum"}
        self._lists = {each.get("numId", ""): each for each in elements if each.tag == "num"}
        self._counts: dict[str, dict[int, int]] = {}  # lists that share a definition count on from one another
        self._started: set[tuple[str, int]] = set()

    def next_bullet(self, paragraph: Element) -> Bullet | None:
        """The bullet or number of the next paragraph, if it is in a list."""
        list_id = self._styles.property_of(paragraph, "numPr", "numId")
        if list_id in ("", "0"):
            return None
        depth = min(number_in(self._styles.property_of(paragraph, "numPr", "ilvl"), 0), _LEVELS - 1)
        instance = self._lists.get(list_id)
        definition_id = value_of(instance, "abstractNumId")
        override = _at_depth(instance, "lvlOverride", depth)
        level = _at_depth(override, "lvl", depth)
        level = _at_depth(self._definitions.get(definition_id), "lvl", depth) if level is None else level
        counts = {above: count for above, count in self._counts.get(definition_id, {}).items() if above <= depth}
        restart = value_of(override, "startOverride") if (list_id, depth) not in self._started else ""
        counts[depth] = number_in(restart, counts.get(depth, number_in(value_of(level, "start"), 1) - 1) + 1)
        self._counts[definition_id] = counts
        self._started.add((list_id, depth))
        if value_of(level, "numFmt") not in _DECIMAL_FORMATS:
            return Bullet(depth, "•", "")
        pattern = value_of(level, "lvlText")[:_LONGEST_PATTERN]
        printed = _PLACEHOLDER.sub(lambda place: str(counts.get(int(place[1]) - 1, 1)), pattern)
        return Bullet(depth, printed, str(counts[depth]) if pattern.count("%") == 1 else "")


def _at_depth(parent: Element | None, name: str, depth: int) -> Element | None:
    children = [] if parent is None else parent[: 3 * _LEVELS]  # its levels follow a few properties
    return next((each for each in children if each.tag == name and each.get("ilvl", str(depth)) == str(depth)), None)
