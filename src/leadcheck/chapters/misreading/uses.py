"""The few words around each use of a figure in a source, as the ledger keeps them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from leadcheck.model.source_text import Block
from leadcheck.text.display import excerpt

MOST_USES = 5
MORE = "…"  # stands last, for the uses that were not kept


class Place(Protocol):
    """Where a figure stands in a source."""

    @property
    def block(self) -> Block: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def column(self) -> str: ...


def uses_of(places: Iterable[Place]) -> tuple[str, ...]:
    """The excerpts to keep of a figure's uses, given its places in everything that was read of a work."""
    uses = list(dict.fromkeys(_use(place) for place in places))
    return tuple(uses) if len(uses) <= MOST_USES else (*uses[:MOST_USES], MORE)


def _use(place: Place) -> str:
    text = place.block.text
    marked = f"{text[: place.start]}⟦{text[place.start : place.end]}⟧{text[place.end :]}"
    return excerpt(marked, place.start, place.end + 2, 140)
