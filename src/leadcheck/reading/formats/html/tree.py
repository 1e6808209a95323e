"""HTML as a tree whose text keeps its place in the file.

`html.parser` tells no place within a tag, which `fix` needs for a link, and some broken pages take it quadratic time.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import unescape

from leadcheck.reading.formats.over_limit import OverLimit
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# A tag, or the start of a comment. Matches "<p>", '<a title="a > b">', "<!--" and "<![endif]>"; does not match "a < b".
_MARKUP = lazy(
    r"<(?:(?P<comment>!--)|[!?][^<>]*+>"
    r"|(?P<closing>/)?(?P<name>[A-Za-z][^\s/<>]*+)(?P<attributes>(?>(?:=\s*+\"[^\"]*+\"|=\s*+'[^']*+'|=|[^<>=]++)*))>)"
)
# Matches 'href="a"' and "hidden"; does not match "=".
_ATTRIBUTE = lazy(r"""([^\s=/]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++)))?""")
_DEEPEST = 200  # elements within one another; deeper ones are flattened, as browsers do
_MOST_ELEMENTS = 1_000_000
_CELLS = ("td", "th")
# For a start tag: the open elements that it closes, and those beyond which it does not look for them.
_IMPLIED_ENDS = {
    "li": (("li",), ("ul", "ol", "menu", *_CELLS)),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl", *_CELLS))),
    **dict.fromkeys(_CELLS, (_CELLS, ("table",))),
    "tr": (("tr",), ("table",)),
    **dict.fromkeys(("tbody", "tfoot"), (("thead", "tbody"), ("table",))),
    "a": (("a",), _CELLS),
}
NAMES: dict[str, frozenset[str]] = {kind: frozenset(names) for kind, names in load_data("documents")["html"].items()}


@dataclass(eq=False, slots=True)
class Element:
    """An element or a comment. Each piece of text in it is given as a stretch of the page."""

    name: str
    start: int
    end: int
    attributes: dict[str, tuple[str, int, int]] = field(default_factory=dict)  # each value with its start and end
    children: list[Element | slice] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        """An attribute's value, or ""."""
        return self.attributes[attribute][0] if attribute in self.attributes else ""

    @property
    def classes(self) -> set[str]:
        """Its classes and roles, in lower case."""
        return set(f"{self.get('class')} {self.get('role')}".lower().split())

    def descendants(self) -> Iterator[Element | slice]:
        """All that is in it, in order."""
        waiting = self.children[::-1]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.children[::-1] if isinstance(node, Element) else ()


COMMENT, UNCLOSED = "!--", "!unclosed"  # the names of a comment, and of a comment or script that never ends
_KEPT_ATTRIBUTES = {"class", "role", "id", "href", "title", "style", "start", "value", "colspan", "rowspan"}


def parse(page: str) -> Element:
    """The tree of a page, with the end tags that HTML lets a writer leave out put in."""
    return _Parser(page).parse()


class _Parser:
    def __init__(self, page: str) -> None:
        self._page = page
        self._open = [Element("", 0, len(page))]
        self._open_names: Counter[str] = Counter()
        self._absent_ends: set[str] = set()
        self._elements = 0

    def parse(self) -> Element:
        done = 0
        while token := _MARKUP.search(self._page, done):
            self._add_text(done, token.start())
            done = self._take(token)
        self._add_text(done, len(self._page))
        return self._open[0]

    def _add_text(self, start: int, end: int) -> None:
        if end > start:
            self._open[-1].children.append(slice(start, end))

    def _take(self, token: re.Match[str]) -> int:
        """Takes a piece of markup, and returns where to go on."""
        name = (token["name"] or "").lower()
        self._elements += not token["closing"]
        if self._elements > _MOST_ELEMENTS:
            raise OverLimit(token.start(), f"over the limit of {_MOST_ELEMENTS:,} HTML elements")
        if token["comment"]:
            return self._skip(token, COMMENT, "--!?>")
        if token["closing"]:
            self._close((name,), () if name == "table" else ("table",), token.end())
        elif name in NAMES["raw"] and not token["attributes"].endswith("/"):
            return self._skip(token, name, rf"(?i)</{name}\s*+>")
        elif name:
            self._start(name, token)
        return token.end()

    def _skip(self, token: re.Match[str], name: str, ending: str) -> int:
        end = None if name in self._absent_ends else re.compile(ending).search(self._page, token.end())
        if not end:
            self._absent_ends.add(name)
        element = Element(name if end else UNCLOSED, token.start(), (end or token).end())
        self._open[-1].children.append(element)
        return element.end

    def _start(self, name: str, token: re.Match[str]) -> None:
        if name in NAMES["blocks"]:
            self._close(("p",), ("button", *_CELLS), token.start())
        if name in _IMPLIED_ENDS:
            self._close(*_IMPLIED_ENDS[name], token.start())
        element = Element(name, token.start(), len(self._page), self._attributes(token))
        self._open[-1].children.append(element)
        is_empty = name in NAMES["void"] or token["attributes"][-2:] in ("/", " /", '"/', "'/")
        if is_empty or len(self._open) > _DEEPEST:
            element.end = token.end()
        else:
            self._open.append(element)
            self._open_names[name] += 1

    def _attributes(self, token: re.Match[str]) -> dict[str, tuple[str, int, int]]:
        return {
            hit[1].lower(): (unescape(hit[hit.lastindex]), *hit.span(hit.lastindex))
            for hit in _ATTRIBUTE.finditer(self._page, *token.span("attributes"))
            if hit.lastindex and hit.lastindex > 1 and hit[1].lower() in _KEPT_ATTRIBUTES
        }

    def _close(self, names: tuple[str, ...], bounds: tuple[str, ...], end: int) -> None:
        """Closes the innermost element with one of these names, unless one of the bounds is open within it."""
        if not any(self._open_names[name] for name in names):
            return
        place = len(self._open) - 1
        while self._open[place].name not in (*names, *bounds):
            place -= 1
        if self._open[place].name in names:
            for element in self._open[place:]:
                element.end = end
                self._open_names[element.name] -= 1
            del self._open[place:]
