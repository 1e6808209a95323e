"""Which work a sentence or a table's row gives each of its people, years and venues to."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from leadcheck.chapters.attributions.columns import in_columns
from leadcheck.chapters.attributions.shape import Shape
from leadcheck.chapters.attributions.signs import Attribution, Sign
from leadcheck.chapters.attributions.work_details import details_in
from leadcheck.chapters.attributions.works import work_signs
from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.passage import Citation, Passage
from leadcheck.model import Field
from leadcheck.reading.item import ItemKind
from leadcheck.text.normalise import to_half_width

__all__ = ["Attribution", "attributions_in"]

_SIGN_OF_DETAIL = {Field.AUTHORS: "P", Field.YEAR: "Y", Field.VENUE: "V"}
# Matches "(  ; )"; does not match "(a)".
_EMPTY_BRACKETS = re.compile(r"\([ ;,]*\)")


def attributions_in(passage: Passage, library: Library) -> Iterator[Attribution]:
    """Finds the details that a passage gives to verified works."""
    if passage.kind is ItemKind.RECORD or passage.is_reference:
        return
    # Authors and a year that point at no verified work are read as the sentence's own words.
    citations = [each for each in passage.citations if not each.author_year or library.verified(each)]
    text = _without_markers(to_half_width(passage.text), citations)
    if not (details := details_in(text)) and passage.kind is not ItemKind.ROW:
        return
    signs = [
        *work_signs(passage, text, citations, library),
        *(Sign(_SIGN_OF_DETAIL[d.field], d.start, d.end, d) for d in details),
    ]
    by_sentence: dict[range, list[Sign]] = defaultdict(list)
    for sign in signs:
        by_sentence[passage.sentence_at(min(sign.start, len(text) - 1))].append(sign)
    for sentence, own in by_sentence.items():
        if any(sign.works for sign in own) and any(sign.detail for sign in own):
            yield from Shape(text, sentence, own).attributions()
    yield from in_columns(passage, text, signs)


def _without_markers(text: str, citations: Sequence[Citation]) -> str:
    """The text with blanks for the citations that are no part of its sentences, and for the brackets around them."""
    characters = list(text)
    for citation in (each for each in citations if not each.is_worded):
        characters[citation.start : citation.end] = " " * len(text[citation.start : citation.end])
    return _EMPTY_BRACKETS.sub(lambda empty: " " * len(empty[0]), "".join(characters))
