"""How many citations, figures and quotations a run checked."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Count:
    """How many things of one kind were set against a source, whatever came of it, and how many could not be."""

    checked: int = 0
    not_checked: int = 0


@dataclass(frozen=True)
class ChapterCounts:
    """The counts for all the chapters of a run."""

    citations: Count
    figures: Count
    quotations: Count
    figures_set_aside: int = 0  # held to no source: the writer's own, supposed or modelled
