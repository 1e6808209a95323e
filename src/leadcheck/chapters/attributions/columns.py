"""The people, years and venues that a table gives to the work of each row."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.biblio.people import read_authors
from leadcheck.chapters.attributions.signs import PIECE, Attribution, Sign
from leadcheck.chapters.attributions.work_details import Detail, is_personal
from leadcheck.chapters.cue_lists import cues
from leadcheck.chapters.reader.passage import Passage
from leadcheck.model import Field
from leadcheck.text.normalise import CJK


def in_columns(passage: Passage, text: str, signs: Sequence[Sign]) -> Iterator[Attribution]:
    """The details that a row has under headers such as Year, Venue and Authors, for the work that the row is about."""
    details: list[Detail] = []
    cells = list(_cells(passage))
    for header, cell in cells:
        own = [sign.detail for sign in signs if sign.detail and sign.start in cell]
        if cues("attributions", "venue_columns").fullmatch(header) or cues("attributions", "year_columns").fullmatch(
            header
        ):
            details += [each for each in own if each.field is not Field.AUTHORS]
        elif cues("attributions", "author_columns").fullmatch(header):
            details += own or _first_listed(text, cell)
    works = [sign for sign in signs if sign.letter in "WC"]
    if not details or not works:
        return
    # A row is about the work in its first cell. Others, such as its baselines, count only if that cell has none.
    first = [sign for sign in works if sign.start <= cells[0][1].stop]
    about = first + [sign for sign in works if sign.letter == "C" and not any(not each.name for each in first)]
    about = about or [sign for sign in works if not sign.name]
    if about and all(sign.works for sign in about):
        items = {item.lead.key: item for sign in about for item in sign.works}
        name = about[0].name if all(sign.name for sign in about) else ""
        yield Attribution(tuple(details), tuple(items.values()), name)


def _cells(passage: Passage) -> Iterator[tuple[str, range]]:
    """Each cell of a row that is not empty, as its column's header and its offsets."""
    at = 0
    for header, cell in zip(passage.header, passage.cells, strict=True):
        if cell and (start := passage.text.find(cell, at)) >= 0:
            at = start + len(cell)
            yield header.strip(), range(start, at)


def _first_listed(text: str, cell: range) -> list[Detail]:
    """The first person of a cell that lists authors. One name alone may be a company's."""
    names, _ = read_authors(PIECE.sub(lambda piece: "" if piece["marker"] else piece[0], text[cell.start : cell.stop]))
    if (
        not names
        or CJK.search(names[0])
        or not names[0][0].isupper()
        or not is_personal(names[0].split()[-1])
        or not is_personal(names[0].title())
    ):
        return []
    return [Detail(Field.AUTHORS, names[0], cell.start, cell.stop, is_loose=len(names) == 1)]
