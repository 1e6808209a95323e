"""The rules for figures: each has a source, and is in that source."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.chapters.citations import Library
from leadcheck.chapters.figures.quantities import Hedge
from leadcheck.chapters.figures.stated import Stated, stated_in
from leadcheck.chapters.figures.voice import Voice
from leadcheck.chapters.reader.passage import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.rules.misread import check_reading
from leadcheck.chapters.short_names import short_name
from leadcheck.ledger.sightings import Figure, FigureOutcome
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Occurrence
from leadcheck.model.source_text import is_preprint
from leadcheck.text.cues import cue
from leadcheck.text.patterns import lazy

# Matches "not yet measured"; does not match "we measured".
_NOT_MEASURED = lazy(r"(?i)(?:not|never|rather than) (?:\w+ )?measured|[非不]是?实测")
_LOOK = "Give the figure as the source does, mark it as approximate, or waive it."
_UNREAD = Figure("", FigureOutcome.UNREAD, "it has not been looked for yet")


def check_figures(passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks each figure of a passage."""
    for stated in stated_in(passage, library):
        if is_modelled(stated, passage) or not (stated.cited or stated.sources):
            yield from _unsourced(stated, passage)
        elif stated.sources:
            yield from (_in_source(value, stated, passage) for value in stated.values)


def is_modelled(stated: Stated, passage: Passage) -> bool:
    """Whether a figure is labelled as modelled or assumed, in a sentence that cites nothing for it."""
    sentence = passage.sentence_at(stated.offset)
    if any(citation.start in sentence for citation in stated.cited):
        return False
    words = passage.text[sentence.start : sentence.stop] if stated.cited else passage.near(stated.offset)
    return bool(cue("modelled").search(words))


def is_set_aside(stated: Stated, passage: Passage) -> bool:
    """Whether a figure gets no finding because it is the writer's own, supposed or modelled."""
    is_unowed = stated.voice in (Voice.OWN, Voice.SUPPOSED) or is_modelled(stated, passage)
    return is_unowed and not any(_unsourced(stated, passage))


def _unsourced(stated: Stated, passage: Passage) -> Iterator[Hit]:
    """Warns of a performance figure that nothing answers for."""
    if not stated.is_performance or stated.voice is Voice.SUPPOSED:
        return
    place, sentence = passage.place_at(stated.offset), passage.sentence_at(stated.offset)
    is_own = stated.voice is Voice.OWN
    if cue("measured").search(_NOT_MEASURED.sub("", passage.text[sentence.start : sentence.stop])):
        if not (is_own and passage.citations):
            yield Hit("unsourced-measurement", place, f"{stated.written} is called measured, and has no source.")
    elif not is_own and not is_modelled(stated, passage):
        yield Hit("figure-without-source", place, f"{stated.written} has no source in its sentence, paragraph or row.")


def _in_source(value: str, stated: Stated, passage: Passage) -> Hit:
    """Says whether one figure is in any work that it is credited to, from the ledger's evidence."""
    place = passage.place_at(stated.offset)
    evidence = [(item, _evidence(item, value)) for item in stated.sources]
    found = [(item, figure) for item, figure in evidence if figure.outcome == FigureOutcome.FOUND]
    if not found:
        return _not_found(value, evidence, place, is_guess=stated.is_inferred)
    meant = [(item, figure) for item, figure in evidence if item.lead.key in stated.clause_keys]
    if meant and all(figure.outcome == FigureOutcome.ABSENT for _, figure in meant):
        message = f"{value} is not in {_texts(meant)}, but it is in {short_name(found[0][0])}: “{found[0][1].passage}”"
        return Hit("figure-not-in-source", place, message, is_guess=True)
    return check_reading(value, stated, passage, found)


def _evidence(item: LeadStatus, value: str) -> Figure:
    """What the ledger has of a figure in a work. An exact figure that was found also bears out a hedged one."""
    figures = {each.figure: each for each in item.entry.figures} if item.entry else {}
    exact = figures.get(value.lstrip("".join(Hedge)), _UNREAD)
    return figures.get(value) or (exact if exact.outcome == FigureOutcome.FOUND else _UNREAD)


def _not_found(value: str, evidence: list[tuple[LeadStatus, Figure]], place: Occurrence, *, is_guess: bool) -> Hit:
    """The finding for a figure that none of its works surely has."""
    first = {figure.outcome: (short_name(item), figure) for item, figure in reversed(evidence)}
    if FigureOutcome.UNREAD in first:
        name, figure = first[FigureOutcome.UNREAD]
        return Hit("figure-unchecked", place, f"{value} could not be checked in {name}: {figure.where}.", is_guess)
    for outcome, doubt in (
        (FigureOutcome.ROUNDED, "a figure that rounds to it"),
        (FigureOutcome.UNSURE, "a number that may stand for it, or for something else"),
    ):
        if outcome in first:
            name, figure = first[outcome]
            message = f"{value} is not in {name} as written. In {figure.where}, it has {doubt}: “{figure.passage}”"
            return Hit("figure-not-in-source", place, message, is_guess=True, remedy=_LOOK)
    # The published version may have a figure that its preprint lacks.
    may_differ = any(is_preprint(figure.where) for _, figure in evidence)
    is_guess = is_guess or may_differ
    if FigureOutcome.README in first:
        name, figure = first[FigureOutcome.README]
        message = f"{value} is not in the paper of {name}, only in the README of {figure.where}: “{figure.passage}”"
        return Hit("figure-only-in-readme", place, message, is_guess)
    caveat = "; the published version may differ" if may_differ else ""
    return Hit("figure-not-in-source", place, f"{value} is not in {_texts(evidence)}{caveat}.", is_guess)


def _texts(evidence: list[tuple[LeadStatus, Figure]]) -> str:
    """The works that lack a figure, each with the text that was read if that is not simply its own."""
    names = (
        short_name(item) + ("" if figure.where in ("", "its text") else f" (read from {figure.where})")
        for item, figure in evidence
    )
    return " or ".join(dict.fromkeys(names))
