"""The rule for a figure that is in its source: the sentence says of it what the source says."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leadcheck.chapters.figures.stated import Stated
from leadcheck.chapters.misreading.conflict import agreement, conflicts
from leadcheck.chapters.misreading.reading import Reading, read
from leadcheck.chapters.misreading.terms import CLOSE, OPEN, ROWS, name_words
from leadcheck.chapters.misreading.uses import MORE, marked_cell, marked_sentence
from leadcheck.chapters.reader.passage import CELL_BREAK, Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.short_names import short_name
from leadcheck.ledger.sightings import Figure
from leadcheck.ledger.status import LeadStatus
from leadcheck.reading.item import ItemKind
from leadcheck.text.normalise import transliterate
from leadcheck.text.patterns import lazy

# Matches "2.6" in "≈2.6×"; does not match "×".
_NUMBER = lazy(r"\d+(?:\.\d+)?")


@dataclass(frozen=True)
class _Compared:
    """One use of a figure, compared with the sentence."""

    name: str
    where: str
    words: str
    conflict: str = ""
    agreement: int = -1


def check_reading(value: str, stated: Stated, passage: Passage, found: Sequence[tuple[LeadStatus, Figure]]) -> Hit:
    """Warns if every use of a figure, in every work that has it, conflicts with the sentence.

    Otherwise it gives the note that the figure is in its source, with the use that agrees best.
    """
    number = hit[0] if (hit := _NUMBER.search(value)) else ""
    said = read(_marked(stated, passage), number)
    uses = [use for item, figure in found for use in _compared(said, number, item, figure)]
    best = max(uses, key=lambda use: (not use.conflict, use.agreement))
    place = passage.place_at(stated.offset)
    if best.conflict:
        message = f"{best.name} gives {value} {best.conflict}. In {best.where}: “{best.words}”"
        return Hit("figure-misread", place, message)
    return Hit("figure-in-source", place, f"{value} is in {best.name}, in {best.where}: “{best.words}”")


def _compared(said: Reading, number: str, item: LeadStatus, figure: Figure) -> Iterator[_Compared]:
    """Compares a sentence with each use of its figure in one work. Uses that were not kept may agree."""
    name = short_name(item)
    record = item.entry.effective.record if item.entry else None
    work = " ".join(each.partition(":")[0] for each in (item.lead.name, record.title if record else ""))
    kept = [use for use in figure.uses if use != MORE]
    sources = [read(use, number) for use in kept]
    for place, (use, source, differs) in enumerate(zip(kept, sources, conflicts(said, sources, work), strict=True)):
        # The ledger says only where the first use stands.
        where = figure.where.replace("abstract", "text") if place else figure.where
        yield _Compared(name, where, _shown(use), differs, agreement(said, source))
    if not kept or MORE in figure.uses:
        yield _Compared(name, figure.where, figure.passage)


def _marked(stated: Stated, passage: Passage) -> str:
    """The sentence or the cell that states a figure, in the form that a source's use has."""
    sentence = passage.sentence_at(stated.offset)
    letters = list(passage.text[sentence.start : sentence.stop])
    for citation in passage.citations_in(sentence):
        if not citation.is_worded:
            start, end = citation.start - sentence.start, min(citation.end, sentence.stop) - sentence.start
            letters[start:end] = " " * (end - start)
    text, start, end = "".join(letters), stated.offset - sentence.start, stated.end - sentence.start
    if passage.kind is not ItemKind.ROW:
        return marked_sentence(text, start, end)
    filled = [(header, cell) for header, cell in zip(passage.header, passage.cells, strict=False) if cell]
    column = passage.text.count(CELL_BREAK, 0, stated.offset)
    marked = marked_cell(text, start, end, filled[column][0] if column < len(filled) else "")
    baseline = next((cell for header, cell in filled if name_words("column").fullmatch(header.strip())), "")
    return f"{marked}, compared with {baseline}" if baseline else marked


def _shown(use: str) -> str:
    words = use.partition(ROWS)[0]
    return transliterate(words.replace(OPEN, "").replace(CLOSE, "").replace(r"\sim", "-")).replace("...", "…")
