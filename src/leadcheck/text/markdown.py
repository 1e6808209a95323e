"""Writing Markdown in which text from a lead or a source stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from leadcheck.text.display import inert, is_web_address


def markdown_text(text: str) -> str:
    """Text that Markdown shows as written, in a table's cell too, and that pings nobody in a comment."""
    escaped = re.sub(r"[\\`*_\[\]|~$#!]", r"\\\g<0>", inert(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8203;")


def markdown_link(text: str, url: str) -> str:
    if not is_web_address(url):
        return markdown_text(text)
    address = re.sub(r"[\s<>()|\\\"`]", lambda c: f"%{ord(c[0]):02X}", inert(url))
    return f"[{markdown_text(text)}]({address})"


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    body = [f"| {' | '.join(cells)} |" for cells in rows]
    return ["", f"| {' | '.join(columns)} |", "|" + " --- |" * len(columns), *body] if body else []
