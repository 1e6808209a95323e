"""Performance figures: finding them in a chapter, and in the source that they are credited to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from leadcheck.chapters.chapter import Citation, Passage
from leadcheck.chapters.citations import Library
from leadcheck.chapters.credit import credit_at
from leadcheck.ledger.status import LeadStatus
from leadcheck.model.source_text import Block, SourceText
from leadcheck.reading.item import ItemKind
from leadcheck.text.cues import cue
from leadcheck.text.display import excerpt
from leadcheck.text.normalise import to_half_width, transliterate

_NUMBER = r"\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?"
_PER_SECOND = r"\s?(?:/\s?s(?:ec(?:ond)?)?\b|per second|/\s?秒)"
_UNITS = {
    "×": r"[×✕](?!\s?\d+(?![\d.]*\s?[×%-]))|[xX](?![A-Za-z\d])|倍|-?fold\b|times\b",
    "%": r"\\?%|per ?cent\b(?!age)",
    " tokens/s": rf"(?:tokens?|tok){_PER_SECOND}|TPS\b",
    " requests/s": rf"(?:requests?|reqs?|queries){_PER_SECOND}|[QR]PS\b",
    " TFLOPS": r"(?i:TFLOP/?s?(?:/s)?)\b",
    " GB/s": r"GB/s\b",
    " ms": r"ms\b|milliseconds?\b|毫秒",
}
_FIGURE = re.compile(
    rf"(?<![A-Za-z\d.])(?P<numbers>(?:{_NUMBER})(?:\s?(?:-+|[–—~/]|to|and|至|到)\s?(?:{_NUMBER})"
    rf"|, (?:and )?(?:{_NUMBER})){{0,5}})"
    rf"\$?\s?\$?(?:{'|'.join(f'(?P<u{place}>{unit})' for place, unit in enumerate(_UNITS.values()))})"
)
_HARDWARE_AFTER = re.compile(r"\s?(?:NVIDIA|AMD|RTX|[ABHLV]\d{2,3}|[GT]PUs?|\d)")


@dataclass(frozen=True)
class Stated:
    """A figure as a chapter states it, with the works that it is credited to."""

    written: str
    values: tuple[str, ...]  # a range has two
    offset: int
    cited: tuple[Citation, ...]
    sources: tuple[LeadStatus, ...]
    is_by_name: bool  # the works are only named nearby, not cited


@dataclass(frozen=True)
class Place:
    """One use of a figure in a source."""

    block: Block
    start: int  # in the block's text
    end: int
    column: str = ""  # the header of its cell, in a table


def places_in(source: SourceText) -> dict[str, list[Place]]:
    """Every use of every figure in a source, by the figure's standard spelling."""
    places: dict[str, list[Place]] = {}
    for block in source.blocks:
        for hit in _FIGURE.finditer(block.text):
            for value in _values(hit):
                places.setdefault(value, []).append(Place(block, hit.start(), hit.end()))
    return places


def _values(hit: re.Match[str]) -> tuple[str, ...]:
    """The figures of a match in a standard spelling: "2-4x" gives "2×" and "4×"."""
    unit = next(name for place, name in enumerate(_UNITS) if hit[f"u{place}"])
    numbers = (Decimal(number.replace(",", "")).normalize() for number in re.findall(_NUMBER, hit["numbers"]))
    return tuple(f"{number:f}{unit}" for number in numbers)


def passages_by_figure(text: str) -> dict[str, str]:
    """Every figure of a source, with the few words around its first use."""
    text = transliterate(re.sub(r"(?<=\d)\s?(?:~|\$?\\sim\$?)\s?(?=\d)", "-", text))
    text = re.sub(r"(?<!\w)(?<!\d )[×x](\d+(?:\.\d+)?)\b", r"\1×", text)
    passages: dict[str, str] = {}
    for hit in _FIGURE.finditer(text):
        for value in _values(hit):
            passages.setdefault(value, excerpt(text, hit.start(), hit.end()))
    return passages


def stated_in(passage: Passage, library: Library) -> Iterator[Stated]:
    """Finds the performance figures in a passage, each with the works that it is credited to."""
    text = to_half_width(passage.text)
    is_source_list = passage.kind is ItemKind.NOTE or passage.kind is ItemKind.HEADING
    for hit in () if is_source_list else _FIGURE.finditer(text):
        values, sentence = _values(hit), passage.sentence_at(hit.start())
        written = hit[0]
        if listed := re.search(r"(?:, (?:and )?| and )(?=[\d.]+\D*$)", hit[0]):
            values, written = values[-1:], hit[0][listed.end() :]  # the number before a comma may be a year
        in_link_title = any(
            c.start <= hit.start() < c.start + len(c.name) and len(c.name.split()) > 3 for c in passage.citations
        )
        is_count = values[0].endswith("×") and (_HARDWARE_AFTER.match(text, hit.end()) or hit[0].endswith("times"))
        around = f"{text[sentence.start : sentence.stop]} {passage.context if passage.kind is ItemKind.ROW else ''}"
        has_cue = bool(cue("performance").search(around))
        own = tuple(each for each in passage.citations if each.start in sentence)
        if in_link_title or (is_count and not (hit[0].endswith("times") and has_cue)):
            continue
        if values[0].endswith(("%", "ms")) and not (has_cue or own):
            continue
        credit = credit_at(passage, hit.start(), library)
        yield Stated(
            written.replace("$", "").strip(), values, hit.start(), credit.cited, credit.sources, credit.is_by_name
        )
