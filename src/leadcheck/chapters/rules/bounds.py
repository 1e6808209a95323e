"""The rule that a performance figure is given with its conditions: model, hardware, workload and baseline."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures.stated import Stated, stated_in
from leadcheck.chapters.reader.passage import Passage
from leadcheck.chapters.rules.figures import is_modelled
from leadcheck.chapters.rules.hit import Hit
from leadcheck.reading.item import ItemKind
from leadcheck.text.cues import cue
from leadcheck.text.display import count, listed

BOUNDS = ("model", "hardware", "workload", "baseline")


def check_bounds(passages: Sequence[Passage], library: Library) -> Iterator[Hit]:
    """Gives one finding for each paragraph or table whose cited performance figures lack some of their conditions."""
    for _, group in groupby(passages, _table_or_passage):
        lacking = [
            (passage, stated, missing)
            for passage in group
            for stated in stated_in(passage, library)
            if (missing := _missing(stated, passage))
        ]
        if not lacking:
            continue
        passage, first, _ = lacking[0]
        bounds = listed([bound for bound in BOUNDS if any(bound in missing for *_, missing in lacking)], "or")
        if others := len(lacking) - 1:
            whole = "table" if passage.kind is ItemKind.ROW else "passage"
            subject = f"{first.written} and {count(others, 'more figure')} of this {whole} are given without their"
        else:
            subject = f"{first.written} is given without its"
        yield Hit("figure-without-bounds", passage.place_at(first.offset), f"{subject} {bounds}.")


def _table_or_passage(passage: Passage) -> object:
    """What the rows of one table share, and no two other passages do."""
    return (passage.file, passage.context) if passage.kind is ItemKind.ROW else id(passage)


def _missing(stated: Stated, passage: Passage) -> list[str]:
    """The conditions for which no cue stands near a figure."""
    if not stated.is_performance or not (stated.cited or stated.sources) or is_modelled(stated, passage):
        return []
    needed = BOUNDS if stated.values[0].endswith(("×", "%", " points")) else BOUNDS[:3]
    nearby = passage.near(stated.offset)
    return [bound for bound in needed if not cue(f"bound_{bound}").search(nearby)]
