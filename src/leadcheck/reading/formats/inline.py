"""Inline Markdown and HTML as the text that a person sees.

Markdown libraries don't tell where in a line a word stood, which `fix` needs. So this is a scanner of its own, which
makes one pass and looks ahead by a bounded length.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Mapping
from html import unescape
from operator import attrgetter
from typing import NamedTuple
from urllib.parse import unquote

from leadcheck.biblio.identifiers import from_url
from leadcheck.reading.formats.openings import NUMBER_WORD, WIDE_CLOSING, WIDE_OPENING
from leadcheck.reading.formats.wrapping import mend_line_breaks
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.patterns import lazy

# Any other tag is somebody's text, and stays.
_LAYOUT_TAGS = (
    "a|b|i|u|em|strong|cite|br|p|div|span|sub|sup|small|font|center|img|code|pre|kbd|ul|ol|li|table|thead|tbody|tr|td"
    "|th|details|summary|h[1-6]|hr|picture|source|nobr|mark|blockquote|sc"
)
# A piece of inline markup. Matches "**", "`code`", "[" and "&amp;"; does not match "snake_case" or "a < b".
_TOKEN = lazy(
    r"(?P<escape>\\[!-/:-@\[-`{-~])"
    r"|(?P<code>(?P<ticks>`{1,3})[^`]{1,500}(?P=ticks))"
    r"|(?P<autolink><https?://[^\s<>]{1,2000}>)"
    rf"|(?P<tag></?(?P<name>(?i:{_LAYOUT_TAGS}))(?:\s[^<>]{{0,2000}})?/?>)"
    r"|(?P<entity>&#?\w{2,8};)"
    r"|(?P<opening>!?\[)|(?P<closing>\])"
    r"|(?P<emphasis>\*{1,3}|(?<![^\W_])_{1,3}|_{1,3}(?![^\W_]))"
    r"|(?P<blanks>[ \t\u00a0\u3000]{2,})"
)
# What follows a link's words. Matches '(https://example.org/a_(b) "Title")'; does not match "(see below)".
_TARGET = lazy(
    r"""\(\s?<?(?P<address>(?>(?:[^\s()<>]|\([^\s()]{0,200}\)){0,2000}))>?(?:\s+(?P<title>"[^\n]{0,600}?"|'[^'\n]{0,600}'))?\s?\)"""
)
# Matches "[label]" and "[]" after a link's words; does not match " [label]".
_REFERENCE = lazy(r"\[([^\[\]]{0,200})\]")
# Matches ' href="https://example.org"'; does not match ' name="top"'.
_HREF = lazy(r"""href\s*=\s*["']?([^"'\s>]+)""")
# The address of a badge with fixed words, which are the group. Matches "shields.io/badge/ICML_2024-red"; does not match
# "shields.io/github/stars/a/b".
_BADGE = lazy(r"shields\.io/badge/([^?]+)-[^-?]+(?:\?|$)")
# The words of a badge that claim something. Matches "arXiv 2401.00001" and "ICML2024"; does not match "build passing".
_BADGE_CLAIM = lazy(r"(?i:arxiv) \d{4}\.\d{4,5}|[A-Za-z]+ ?20\d\d(?: \w+)?")
MARKER_NUMBERS = r"\d{1,3}(?:\s?[,，、;–—~-]\s?\d{1,3}){0,30}"
# A marker that cites a listed source. Matches "[1]", "[1,3]", "[7-10]", "【1†source】", "〔1〕", "[Ref. 1]",
# "[^note]", "[WH18]" and "fast¹²"; does not match "[2023]", "《1》" or "[pdf]".
_MARKER = lazy(
    rf"(?!《)[\[{WIDE_OPENING}](?:(?:{NUMBER_WORD})?(?P<numbers>{MARKER_NUMBERS})(?:†[^】\]]{{0,40}})?"
    rf"|\^(?P<footnote>[\w-]{{1,40}})|(?P<alpha>[A-Z][A-Za-z]{{1,5}}\+?\d\d[a-z]?))[\]{WIDE_CLOSING}]"
    r"|(?<=[^\W\d]{3}|..[.,)])(?P<raised>[¹²³⁴⁵⁶⁷⁸⁹][⁰¹²³⁴⁵⁶⁷⁸⁹]?)"
    # A raised number that was copied as plain text, as in "is fast.12 It".
    r"|(?<=[a-z]{3}\.)(?P<flattened>[1-9]\d?)(?= [A-Z]|$)"
)
# Matches "[3](#r3)" and '<a href="#r3">3</a>'; does not match "[3](https://example.org)".
_LINK_WITHIN_PAGE = lazy(r"""\[(\d{1,3})\]\(#[^()\s]{0,100}\)|<a href=["']#[^<>]{0,200}>(\d{1,3})</a>""")
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_LONGEST_RANGE = 50  # "[1-300]" is an interval, not a citation
_TAG_STYLES = {"b": Style.BOLD, "strong": Style.BOLD, "i": Style.ITALIC, "em": Style.ITALIC, "cite": Style.ITALIC}


class Target(NamedTuple):
    """Where a link leads, and where the file says so."""

    address: str
    source: tuple[int, int]
    title: str = ""


def reference_key(label: str) -> str:
    """A link definition's label in the form in which it is looked up."""
    return " ".join(label.split()).casefold()


def read_inline(source: TracedText, definitions: Mapping[str, Target] | None = None) -> TracedText:
    """The text without its markup, with marks for emphasis, links, identifiers and citation markers."""
    text = mend_line_breaks(source)
    if _TOKEN.search(text.text):
        text = _Scanner(text, definitions or {}).scan()
    return with_markers(text).with_identifiers()


def read_plain(source: TracedText) -> TracedText:
    """Text that has no markup, such as a spreadsheet's cell, with marks for its identifiers."""
    return mend_line_breaks(source).with_identifiers()


def with_markers(text: TracedText) -> TracedText:
    """The text with a mark on each marker that it spells, unless that is a link or is marked already."""
    markers = [Mark(*hit.span(), Style.MARKER, labels=_labels_of(hit)) for hit in _MARKER.finditer(text.text)]
    if not markers:
        return text
    linked = {mark.start for mark in text.marks if (mark.style is Style.LINK and mark.locator) or mark.labels}
    markers = [marker for marker in markers if marker.labels and not {marker.start, marker.start + 1} & linked]
    return TracedText(text.text, text.places, tuple(sorted([*text.marks, *markers], key=attrgetter("start"))))


def _labels_of(marker: re.Match[str]) -> tuple[str, ...]:
    if not marker["numbers"]:
        return ((marker[marker.lastgroup or 0]).translate(_RAISED_DIGITS),)
    return numbers_in(marker["numbers"])


def numbers_in(written: str) -> tuple[str, ...]:
    """Each number of a list such as "1,3-5". A range too long for a citation gives none."""
    labels: list[str] = []
    for first, last in re.findall(r"(\d+)(?:\s?[–—~-]\s?(\d+))?", written):
        labels += map(str, range(int(first), int(last or first) + 1))
    return tuple(labels) if len(labels) <= _LONGEST_RANGE else ()


class _Scanner:
    """Notes what to cut out and what to mark, counted in the source, and then builds the text."""

    def __init__(self, source: TracedText, definitions: Mapping[str, Target]) -> None:
        self._source, self._text, self._definitions = source, source.text, definitions
        self._cuts: dict[int, tuple[int, str]] = {}  # by their start: the end, and what stands there instead
        self._marks: list[Mark] = []
        self._brackets: list[re.Match[str]] = []
        self._open_emphasis: dict[str, int] = {}
        self._open_tags: dict[str, re.Match[str]] = {}

    def scan(self) -> TracedText:
        position = 0
        while token := _TOKEN.search(self._text, position):
            position = self._close_bracket(token) if token["closing"] else self._take(token)
        return self._build()

    def _take(self, token: re.Match[str]) -> int:
        start, end = token.span()
        if token["escape"]:
            self._cut(start, start + 1)
        elif token["code"] or token["autolink"]:
            edge = len(token["ticks"] or "<")
            self._cut(start, start + edge)
            self._cut(end - edge, end)
        elif token["tag"]:
            self._take_tag(token)
        elif token["entity"]:
            self._cut(start, end, unescape(token[0]))
        elif token["opening"]:
            self._brackets.append(token)
        elif token["emphasis"]:
            self._take_emphasis(token)
        else:
            self._cut(start, end, "\t" if "\t" in token[0] else " ")
        return end

    def _cut(self, start: int, end: int, replacement: str = "") -> None:
        self._cuts[start] = (end, replacement)

    def _take_emphasis(self, token: re.Match[str]) -> None:
        start, end = token.span()
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        # Assistants often leave a space inside the closing stars, as in "**Title: **".
        may_close = not before.isspace() or len(token[0]) > 1
        # "***" may close "**" and "*" at once.
        halves = [token[0][:1], token[0][1:]] if len(token[0]) == 3 else []
        opened = [each for each in (token[0], *halves) if each in self._open_emphasis]
        if opened and may_close:
            self._cut(start, end)
            for delimiter in opened:
                opening = self._open_emphasis.pop(delimiter)
                self._cut(opening, opening + len(delimiter))
                self._marks.append(Mark(opening, end, Style.ITALIC if len(delimiter) == 1 else Style.BOLD))
        elif after.strip() and not (len(token[0]) == 1 and before.isalnum()):  # the star of "A*" opens nothing
            self._open_emphasis[token[0]] = start

    def _close_bracket(self, token: re.Match[str]) -> int:
        """Makes a link or an image of the words since the last "[", if a target follows. Returns where to go on."""
        if not self._brackets:
            return token.end()
        opening = self._brackets.pop()
        target, end = self._target_after(opening.end(), token.start())
        if target is None:
            return token.end()
        if opening[0] == "![":
            self._cut(opening.start(), end, "" if self._brackets else _badge_words(target.address))
        else:
            self._cut(opening.start(), opening.end())
            self._cut(token.start(), end)
            self._add_link(opening.start(), end, target)
        return end

    def _target_after(self, start: int, closing: int) -> tuple[Target | None, int]:
        if inline := _TARGET.match(self._text, closing + 1):
            source = self._source[inline.start("address") : inline.end("address")].source
            address = unescape_address(inline["address"])
            return Target(address, source, (inline["title"] or "")[1:-1]), inline.end()
        words = self._text[start:closing] if closing - start < 200 else ""
        reference = _REFERENCE.match(self._text, closing + 1)
        # "[1][2]" is two citations, not a link called "1".
        if reference and not words.isdecimal():
            return self._definitions.get(reference_key(reference[1] or words)), reference.end()
        return self._definitions.get(reference_key(words)), closing + 1

    def _add_link(self, start: int, end: int, target: Target) -> None:
        locator = from_url(target.address)
        self._marks.append(Mark(start, end, Style.LINK, locator, target.address, target.source, target.title))

    def _take_tag(self, token: re.Match[str]) -> None:
        name = token["name"].lower()
        if not token[0].startswith("</"):
            self._open_tags[name] = token
            self._cut(*token.span(), "\n" if name == "br" else "")
            return
        self._cut(*token.span(), " | " if name in ("td", "th") else "\n" if name in ("li", "p") else "")
        opening = self._open_tags.pop(name, None)
        if not opening:
            return
        if name in _TAG_STYLES:
            self._marks.append(Mark(opening.start(), token.end(), _TAG_STYLES[name]))
        elif name == "a" and (address := _HREF.search(self._text, *opening.span())):
            source = self._source[address.start(1) : address.end(1)].source
            self._add_link(opening.start(), token.end(), Target(unescape(address[1]), source))
        elif name == "sup" and _are_numbers(self._text[opening.end() : token.start()]):
            self._cut(*opening.span(), "[")
            self._cut(*token.span(), "]")

    def _build(self) -> TracedText:
        pieces: list[str] = []
        kept: list[int] = []  # for each character of the result, its index in the source
        done = 0
        for start, (end, replacement) in sorted(self._cuts.items()):
            if start >= done:
                pieces += [self._text[done:start], replacement]
                kept += [*range(done, start), *[start] * len(replacement)]
                done = end
        pieces.append(self._text[done:])
        kept += range(done, len(self._text))
        marks = (m._replace(start=bisect_left(kept, m.start), end=bisect_left(kept, m.end)) for m in self._marks)
        places = [self._source.places[index] for index in kept]
        return TracedText("".join(pieces), places, tuple(sorted(marks, key=attrgetter("start"))))


def _are_numbers(markup: str) -> bool:
    """Whether some markup prints only a marker's numbers, which may be links to their entries."""
    return bool(re.fullmatch(MARKER_NUMBERS, _LINK_WITHIN_PAGE.sub(r"\1\2", markup)))


def unescape_address(address: str) -> str:
    """A link's address without Markdown's escapes."""
    return re.sub(r"\\(?=[_()#%&~-])", "", address).replace("&amp;", "&")


def _badge_words(address: str) -> str:
    """What a badge claims, in brackets; or "" for any other image."""
    badge = _BADGE.search(address)
    words = re.sub(r"[-_]+", " ", unquote(badge[1])) if badge else ""
    return f"({words})" if _BADGE_CLAIM.fullmatch(words) else ""
