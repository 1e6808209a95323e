"""How much a tool takes and gives. An agent's context is small, so a long result comes in pages."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TypeVar

from pydantic import BaseModel

from leadcheck.text.display import count

TEXT_CHARACTERS = 200_000
LEADS_A_CALL = 200
SENTENCES_A_CALL = 10
PASSAGES_A_SENTENCE = 5
WORKS_A_SEARCH = 20
NAME_CHARACTERS = 2000  # of a path, a query or a sentence
PAGE_CHARACTERS = 20_000
FEW = 5  # checks, warnings and the like, of one lead
NOTICES = 10

Entry = TypeVar("Entry", bound=BaseModel | str)


def page_of(entries: Iterable[Entry]) -> list[Entry]:
    """The first entries that fit on a page, and at least one. No more of them are worked out than that takes."""
    page: list[Entry] = []
    size = 0
    for entry in entries:
        size += len(entry if isinstance(entry, str) else entry.model_dump_json(exclude_defaults=True))
        if page and size > PAGE_CHARACTERS:
            break
        page.append(entry)
    return page


def rest_after(offset: int, shown: int, total: int, noun: str) -> str:
    """What a page leaves out and how to get it, or "" if it is the last."""
    if offset and offset >= total:
        return f"The offset {offset} is past the end: the result has {count(total, noun)}."
    rest = total - offset - shown
    return f"{count(rest, f'more {noun}')}; call again with offset={offset + shown}." if rest > 0 else ""


def first_of(texts: Iterable[str], most: int = FEW) -> list[str]:
    """The first few distinct texts, and then one that counts the rest."""
    distinct: Sequence[str] = list(dict.fromkeys(texts))
    return [*distinct[:most], f"and {len(distinct) - most} more"] if len(distinct) > most else list(distinct)
