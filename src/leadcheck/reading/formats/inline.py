"""Inline Markdown as plain text that remembers its links."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from html import unescape
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.token import Token

from leadcheck.biblio.identifiers import from_url, spot
from leadcheck.model import Locator

# Any other tag is somebody's text, and stays.
_LAYOUT_TAG = re.compile(
    r"</?(?:a|b|i|u|em|strong|br|p|div|span|sub|sup|small|font|center|img|code|kbd|ul|ol|li|table|thead|tbody|tr|td|th"
    r"|details|summary|h[1-6]|hr|picture|source|nobr|mark)(?:\s[^>]*)?/?>",
    re.IGNORECASE,
)
_MARKUP = re.compile(r"[\[*_`<\\&]")


@dataclass(frozen=True)
class Anchor:
    """An identifier in a text: a link, or one that is written out."""

    locator: Locator
    start: int
    end: int
    written: str
    text: str = ""  # a link's own words
    title: str = ""
    defined_at: int = 0


@dataclass(frozen=True)
class InlineText:
    text: str
    anchors: tuple[Anchor, ...] = ()
    bold: tuple[tuple[int, int], ...] = ()
    points_inward: bool = False  # it links to a heading or a local file, as a table of contents does


@cache
def parser() -> MarkdownIt:
    markdown = MarkdownIt("commonmark")
    markdown.normalizeLink = lambda url: url  # type: ignore[method-assign]
    markdown.normalizeLinkText = lambda link: link  # type: ignore[method-assign]
    return markdown


def flatten(source: str, references: dict[str, Any] | None = None) -> InlineText:
    """`references` holds link definitions by label, each with `href`, `title` and `line`."""
    if not _MARKUP.search(source):
        return flatten_plain(source)
    builder = _Builder({each["href"]: each["line"] for each in (references or {}).values()})
    for token in parser().parseInline(source, {"references": references or {}})[0].children or ():
        builder.take(token)
    anchors = sorted([*builder.links, *_written_out(builder.text, builder.links)], key=lambda anchor: anchor.start)
    return InlineText(builder.text, tuple(anchors), tuple(builder.bold), builder.points_inward)


def flatten_plain(text: str) -> InlineText:
    return InlineText(text, tuple(_written_out(text, [])))


def _written_out(text: str, links: list[Anchor]) -> list[Anchor]:
    anchors = []
    for hit in spot(text):
        around = next((link for link in links if link.start <= hit.start < link.end), None)
        # A link whose words spell another identifier than its target makes two claims.
        if not around or (hit.locator.scheme != "url" and hit.locator != around.locator):
            anchors.append(Anchor(hit.locator, hit.start, hit.end, hit.written))
    return anchors


class _Builder:
    def __init__(self, definition_lines: dict[str, int]) -> None:
        self.text = ""
        self.links: list[Anchor] = []
        self.bold: list[tuple[int, int]] = []
        self.points_inward = False
        self._definition_lines = definition_lines
        self._open_link: tuple[int, str, str] | None = None
        self._bold_start = 0

    def take(self, token: Token) -> None:
        match token.type:
            case "text" | "code_inline":
                self.text += token.content
            case "softbreak" | "hardbreak":
                self.text += "\n"
            case "strong_open":
                self._bold_start = len(self.text)
            case "strong_close":
                self.bold.append((self._bold_start, len(self.text)))
            case "link_open":
                self._open_link = (len(self.text), str(token.attrs["href"]), str(token.attrs.get("title", "")))
            case "link_close":
                self._close_link()
            case "image":
                self._take_badge(str(token.attrs["src"]))
            case "html_inline":
                self._take_tag(token.content)

    def _close_link(self) -> None:
        if not self._open_link:
            return
        (start, address, title), self._open_link = self._open_link, None
        if locator := from_url(address):
            own = self.text[start:]
            for hit in reversed(list(spot(own))):
                own = own[: hit.start] + own[hit.end :]
            line = self._definition_lines.get(address, 0)
            self.links.append(Anchor(locator, start, len(self.text), address, own.strip(), title, line))
        else:
            self.points_inward = True

    def _take_badge(self, address: str) -> None:
        """A badge's words count where they are an arXiv ID or a venue with its year."""
        badge = re.search(r"shields\.io/badge/([^?]+)-[^-?]+(?:\?|$)", address)
        said = re.sub(r"[-_]+", " ", unquote(badge[1])) if badge else ""
        is_id = re.fullmatch(r"(?i)arxiv \d{4}\.\d{4,5}", said)
        is_venue = re.fullmatch(r"[A-Za-z]+ ?20\d\d(?: \w+)?", said)
        if not self._open_link and (is_id or is_venue):
            self.text += f"({said})"

    def _take_tag(self, tag: str) -> None:
        name = tag.strip("<>/").split()[0].lower() if _LAYOUT_TAG.fullmatch(tag) else ""
        closes = tag.startswith("</")
        if not name:
            self.text += tag
        elif name == "a" and closes:
            self._close_link()
        elif name == "a" and (address := re.search(r"""href\s*=\s*["']?([^"'\s>]+)""", tag)):
            self._open_link = (len(self.text), unescape(address[1]), "")
        elif name in ("b", "strong"):
            self.take(Token("strong_close" if closes else "strong_open", "", 0))
        elif name == "br" or (closes and name in ("td", "th", "li", "p")):
            self.text += " | " if name in ("td", "th") else " "
