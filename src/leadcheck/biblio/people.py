"""Lists of authors, as bibliographies and prose write them."""

from __future__ import annotations

import re

from leadcheck.model import Person
from leadcheck.text.normalise import NAME_PARTICLES, collapse_spaces

_OTHERS = re.compile(r"[,;]?\s*(?:\bet\.? al\b\.?|\band others\b|\.\.\.|…|等$)", re.IGNORECASE)
_INITIALS = re.compile(r"(?:[^\W\d_a-z](?:\.[ -]?|[ -]|$)){1,4}|[A-Z]{2,3}")


def read_authors(text: str) -> tuple[tuple[str, ...], bool]:
    """The names as "Given Family", and whether the list says that there are more."""
    text, cut_short = _OTHERS.subn(";", collapse_spaces(text))
    names: list[str] = []
    for group in re.split(r"\s*(?:;|、|,? and |,? & )\s*", text):
        parts = [part.strip() for part in group.split(",") if part.strip(" .")]
        names += _paired(parts)
    return tuple(names), bool(cut_short)


def _paired(parts: list[str]) -> list[str]:
    """Commas stand between people, and also between a family name and the given ones."""
    if len(parts) == 2 and (len(_bare(parts[0])) == 1 or len(parts[1].split()) == 1):
        return [str(Person(parts[1], parts[0]))]
    names: list[str] = []
    for part in parts:
        if names and _INITIALS.fullmatch(part):
            names[-1] = f"{part} {names[-1]}"
        elif part.rstrip(".") != "Jr":
            names.append(part)
    return names


def _bare(name: str) -> list[str]:
    return [word for word in name.split() if word.lower() not in NAME_PARTICLES]


def looks_like_authors(text: str) -> bool:
    """Whether a text has the shape of a list of people."""
    names, more = read_authors(text)
    if not names or ":" in text or re.search(r"\d", text):
        return False
    shaped = all(1 <= len(_bare(name)) <= 4 and all(word[0].isupper() for word in _bare(name)) for name in names)
    has_initials = bool(re.search(r"\b[A-Z]\.", text))
    return shaped and (more or has_initials or (len(names) > 1 and all(" " in name for name in names)))
