"""Text from a source or a file, marked as data so that an agent does not take it for an instruction."""

from __future__ import annotations

import os
import unicodedata
from functools import cache

from leadcheck.sources import services
from leadcheck.text.display import inert, shorten

OPENING, CLOSING = "⟦data: ", "⟧"
MASK = "[token]"
# Within data, the marks and the brackets that look like them become plain brackets, so no text can end its marking.
_PLAIN_BRACKETS = str.maketrans("⟦〚⟧〛", "[[]]")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in Persian and in Indic scripts
_SHORTEST_MASKED_TOKEN = 8  # a shorter one could occur in a text by chance


def marked(text: str, most: int | None = None) -> str:
    """The text between the marks, cut to `most` characters. Its lines are kept."""
    safe = "\n".join(map(harmless, text.split("\n")))
    return f"{OPENING}{shorten(safe, most) if most else safe}{CLOSING}"


def unmarked(text: str) -> str:
    """The text without any marks, since an agent may hand back what it was given."""
    return text.replace(OPENING, "").replace(CLOSING, "") if OPENING in text else text


def harmless(text: str) -> str:
    """The text on one line, with no mark, no token, and no character that a model reads and a person can't see."""
    for token in _tokens():
        text = text.replace(token, MASK)
    text = inert(text).translate(_PLAIN_BRACKETS)
    return text if text.isascii() else "".join(filter(_is_visible, text))


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) != "Cf" or character in _JOINERS


def _tokens() -> list[str]:
    """The services' keys that the environment holds. A file in the root may have one too."""
    values = (os.environ.get(variable, "").strip() for variable in _token_variables())
    return [value for value in values if len(value) >= _SHORTEST_MASKED_TOKEN]


@cache
def _token_variables() -> frozenset[str]:
    secrets = (service.secret for service in services() if service.secret)
    return frozenset(name for secret in secrets for name in (secret.variable, secret.fallback_variable) if name)
