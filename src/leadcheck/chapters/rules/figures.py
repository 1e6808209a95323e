"""The rules for figures: each has a source, is in that source, and is given with its conditions."""

from __future__ import annotations

import re
from collections.abc import Iterator

from leadcheck.chapters.chapter import Passage
from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures import Stated, stated_in
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Occurrence
from leadcheck.text.cues import cue
from leadcheck.text.display import shorten

BOUNDS = ("model", "hardware", "workload", "baseline")


def check_figures(passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks each figure of a passage."""
    for stated in stated_in(passage, library):
        yield from _figure(stated, passage)


def _figure(stated: Stated, passage: Passage) -> Iterator[Hit]:
    """Checks that a figure has a source, is in that source, and is given with its conditions."""
    place, sentence = passage.place_at(stated.offset), passage.sentence_at(stated.offset)
    own_words, nearby = passage.text[sentence.start : sentence.stop], passage.near(stated.offset)
    is_cited_here = any(citation.start in sentence for citation in stated.cited)
    is_modelled = not is_cited_here and cue("modelled").search(own_words if stated.cited else nearby)
    if is_modelled or not (stated.cited or stated.sources):
        if cue("measured").search(
            re.sub(r"(?i)(?:not|never|rather than) (?:\w+ )?measured|[非不]是?实测", "", own_words)
        ):
            yield Hit("unsourced-measurement", place, f"{stated.written} is called measured, and has no source.")
        elif not is_modelled:
            yield Hit(
                "figure-without-source", place, f"{stated.written} has no source in its sentence, paragraph or row."
            )
        return
    if stated.sources:
        # Where a paragraph cites a page that the ledger lacks, the figure may well be that page's.
        is_guess = stated.is_by_name or len(stated.sources) < len({c.locator or c.cite_key for c in stated.cited})
        yield from (_in_source(value, stated, place, is_guess) for value in stated.values)
    needed = BOUNDS if stated.values[0].endswith(("×", "%")) else BOUNDS[:3]
    if missing := [bound for bound in needed if not cue(f"bound_{bound}").search(nearby)]:
        yield Hit("figure-without-bounds", place, f"{stated.written} is given without its {', '.join(missing)}.")


def _in_source(value: str, stated: Stated, place: Occurrence, is_guess: bool) -> Hit:
    """Says whether one figure is in any work that it is credited to, from the ledger's evidence."""
    evidence = [
        (
            shorten(item.lead.name, 60),
            next((f for f in item.entry.figures if f.figure == value), None) if item.entry else None,
        )
        for item in stated.sources
    ]
    for name, figure in evidence:
        if figure and figure.outcome == "found":
            return Hit("figure-in-source", place, f"{value} is in {name}, in {figure.where}: “{figure.passage}”")
    for name, figure in evidence:
        if not figure or figure.outcome == "unread":
            cause = figure.where if figure else "it has not been looked for yet"
            return Hit("figure-unchecked", place, f"{value} could not be checked in {name}: {cause}.", is_guess)
    for name, figure in evidence:
        if figure and figure.outcome == "readme":
            message = f"{value} is not in the paper of {name}, only in the README of {figure.where}: “{figure.passage}”"
            return Hit("figure-only-in-readme", place, message, is_guess)
    return Hit("figure-not-in-source", place, f"{value} is not in {' or '.join(dict(evidence))}.", is_guess)
