"""The citations of reStructuredText and AsciiDoc, written as Markdown has them.

Each is replaced by text of its own length, so that every offset and line is still that of the file.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from leadcheck.text.patterns import lazy

SUFFIXES = (".rst", ".adoc", ".asciidoc")

# A note or an entry in reST. Matches ".. [1] " and ".. [#fast] "; does not match ".. [#] " or ".. note:: ".
_REST_NOTE = lazy(r"(?m)^\.\. \[#?([\w.-]{1,40})\]\s")
# Matches "[1]_" and "[Doe20]_"; does not match "[1]" or "a[1]_".
_REST_MARKER = lazy(r"(?<![A-Za-z\d])\[#?([\w.-]{1,40})\]_(?!\w)")
# Sphinx's citation by key. Matches ":cite:`a`" and ":cite:t:`a,b`"; does not match ":ref:`a`".
_REST_KEYS = lazy(r":(?:foot)?cite(?::[a-z]{1,12})?:`([^`\n]{1,500})`")
# Matches "`Zeta <https://example.org>`_"; does not match "`Zeta`_".
_REST_LINK = lazy(r"`([^`<>]{1,300})\s<(https?://[^\s<>`]{1,500})>`__?")
# An entry of AsciiDoc's bibliography. Matches "* [[[doe]]]" and "- [[[doe,1]]]"; does not match "[[doe]]".
_ADOC_ENTRY = lazy(r"(?m)^(?:[*-] +)?\[\[\[([\w:.-]{1,40})(?:,[^\]\n]{0,80})?\]\]\]")
# A pointer to an entry, or to a section. Matches "<<doe>>" and "<<doe,Doe 2020>>"; does not match "a << b".
_ADOC_POINTER = lazy(r"<<([\w:.-]{1,40})(?:,[^<>\n]{0,80})?>>")
# Matches "cite:[a]" and "citenp:[a(3), b]"; does not match "excite:[a]".
_ADOC_KEYS = lazy(r"(?<![A-Za-z])cite(?:np)?:\[([^\[\]\n]{1,500})\]")
# Matches "== References"; does not match "====".
_ADOC_HEADING = lazy(r"(?m)^={1,6}(?= \S)")
# The page or the remark beside a key. Matches "(3)" and "{see}"; does not match "doe2020".
_BESIDE_KEY = lazy(r"\([^()]*\)|\{[^{}]*\}")
# What is not followed: a note with no label, a drawn-in file, a link by name, and any citation that is left over.
# Matches "[#]_", "include::a.adoc[]" and ":cite:`a"; does not match "[1]" or "we cite: a".
_UNREAD = lazy(
    r"(?m)\[[#*]\]_|^[ \t]*(?:\.\. )?include::.*|^\.\. _[^:\n]{1,200}: +https?://\S+"
    r"|:(?:foot)?cite(?::[a-z]{1,12})?:`[^`\n]{0,60}`?|(?<![A-Za-z])cite(?:np)?:\w*\[[^\]\n]{0,60}\]?"
)


def as_markdown(text: str) -> str:
    """The text with its notes, markers, citation keys, links and headings in Markdown."""
    entries = set(_ADOC_ENTRY.findall(text))
    rewritings: list[tuple[Callable[..., str], Callable[[re.Match[str]], str]]] = [
        (_REST_NOTE.sub, lambda hit: f"[^{_label(hit)}]:"),
        (_ADOC_ENTRY.sub, lambda hit: f"[^{_label(hit)}]:"),
        (_REST_MARKER.sub, lambda hit: f"[^{_label(hit)}]"),
        (_ADOC_POINTER.sub, lambda hit: f"[^{_label(hit)}]" if hit[1] in entries else hit[0]),
        (_REST_KEYS.sub, _keys),
        (_ADOC_KEYS.sub, _keys),
        (_REST_LINK.sub, lambda hit: f"[{hit[1]}]({hit[2]})"),
        (_ADOC_HEADING.sub, lambda hit: "#" * len(hit[0])),
    ]
    for substitute, rewrite in rewritings:
        text = substitute(lambda hit, rewrite=rewrite: _fitted(rewrite(hit), hit[0]), text)
    return text


def unread_in(text: str) -> Iterator[tuple[int, str]]:
    """The offset and the words of each citation or drawn-in file that `as_markdown` can't put in Markdown."""
    return ((hit.start(), hit[0].strip()) for hit in _UNREAD.finditer(as_markdown(text)))


def _label(hit: re.Match[str]) -> str:
    return hit[1].replace(".", "-").replace(":", "-")


def _keys(hit: re.Match[str]) -> str:
    return f"[{';'.join(f'@{key.strip()}' for key in _BESIDE_KEY.sub('', hit[1]).split(','))}]"


def _fitted(new: str, old: str) -> str:
    """The new text padded to the old one's length, or the old one if it is too long for that."""
    return new.ljust(len(old)) if len(new) <= len(old) else old
