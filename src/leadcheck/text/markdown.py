"""Writing Markdown in which text from a lead or a source stays text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from leadcheck.text.display import inert, is_web_address

# A character that Markdown or GitHub would read as markup. Matches "*"; does not match "-".
_MARKUP = r"[\\`*_\[\]|~$#!]"
# A character that would end a link's address, or its table cell. Matches ")"; does not match "?".
_UNSAFE_IN_ADDRESS = r"[\s<>()|\\\"`]"


def markdown_text(text: str) -> str:
    """Text that Markdown shows as written, in a table's cell too, and that pings nobody in a comment."""
    escaped = re.sub(_MARKUP, r"\\\g<0>", inert(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8203;")


def markdown_link(text: str, url: str) -> str:
    """A link, or only its text where the address is not http(s)."""
    if not is_web_address(url):
        return markdown_text(text)
    address = re.sub(_UNSAFE_IN_ADDRESS, lambda character: f"%{ord(character[0]):02X}", inert(url))
    return f"[{markdown_text(text)}]({address})"


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    """The lines of a table after a blank one, or no lines if there are no rows. The cells must be escaped already."""
    body = [f"| {' | '.join(cells)} |" for cells in rows]
    return ["", f"| {' | '.join(columns)} |", "|" + " --- |" * len(columns), *body] if body else []
