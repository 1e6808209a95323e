"""Undoing a format's escapes and markup, so that what is left keeps its place in the file."""

from __future__ import annotations

import re
from collections.abc import Callable
from html import unescape

from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# White space that is not one plain space. Matches "  " and a tab; does not match " ".
_LOOSE_SPACE = lazy(r"\s{2,}|[^\S ]")
# Exports from the web keep these. Matches "&amp;" and "\\&apos;"; does not match "R&D".
_ENTITY = lazy(r"\\?(&#?\w{2,8};)")
# The tags of CSL and of publishers' metadata. Matches "<i>" and '<span class="nocase">'; does not match "<think>".
_RICH_TEXT_TAG = lazy(
    r"(?i)</?(?:[ibu]|em|strong|su[bp]|span|scp?|tt|small|italic|bold|inline-formula|tex-math|(?:mml|jats):[\w-]{1,30})"
    r"(?:\s[\w:-]{1,30}=[^<>]{0,200})?/?>"
)


def stand_in(text: str, written: TracedText, *, starts_word: bool = True) -> TracedText:
    """The text that an escape or a command stands for, in its place.

    One character has only one place. It takes the end of the escape that lies at its word's edge, so that the span of
    the word holds the whole escape.
    """
    if len(text) == 1 and starts_word:
        return TracedText(text, written.places[:1])
    return TracedText.standing_for(text, *written.source)


def starts_word(text: str, position: int) -> bool:
    """Whether nothing but white space stands just before a position."""
    return not text[max(0, position - 1) : position].strip()


def substitute(source: TracedText, pattern: re.Pattern[str], replace: Callable[[re.Match[str]], str]) -> TracedText:
    """As `pattern.sub`, for a text that has no marks yet."""
    pieces, done = [], 0
    for hit in pattern.finditer(source.text):
        is_first = starts_word(source.text, hit.start())
        pieces += [source[done : hit.start()], stand_in(replace(hit), source[slice(*hit.span())], starts_word=is_first)]
        done = hit.end()
    return TracedText.joined([*pieces, source[done:]], "") if pieces else source


def spanning(text: TracedText, written: TracedText) -> TracedText:
    """The text with its ends moved out to those of what it was read from, so that its span cuts no markup in two."""
    if len(text) < 2:
        return text
    return TracedText(text.text, [written.places[0], *text.places[1:-1], written.places[-1]])


def on_one_line(text: TracedText) -> TracedText:
    """The text with one space for each run of white space, and none at its ends."""
    return substitute(text.strip(), _LOOSE_SPACE, lambda _: " ")


def without_entities(text: TracedText) -> TracedText:
    """The text with the character for each HTML entity."""
    return substitute(text, _ENTITY, lambda entity: unescape(entity[1]))


def without_tags(text: TracedText) -> TracedText:
    """The text without the HTML tags that set its words in italics, small capitals and the like."""
    bare = substitute(text, _RICH_TEXT_TAG, lambda _: "")
    return text if bare is text else spanning(on_one_line(bare), text)
