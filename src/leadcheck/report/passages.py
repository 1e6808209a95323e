"""A source's passages for each sentence, for a terminal and as JSON. Neither says that a sentence is borne out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from leadcheck.report.screen import Part, Screen
from leadcheck.text.display import shorten

if TYPE_CHECKING:
    from leadcheck.chapters.ranking.scoring import Marks, RankedPassage
    from leadcheck.operations.passages import Found, Source

_LONGEST_CONTEXT = 200  # characters of a table's caption, or of a section's name


def found_json(found: Found) -> dict[str, Any]:
    """What `passages --format json` prints, without the schema's number."""
    source = found.source
    return {
        "source": {
            "name": source.name,
            "key": source.key or None,
            "url": source.url or None,
            "read": source.text.where,
            "whole": source.text.is_whole,
            "cause": source.cause or None,
            "outage": source.is_outage,
            "notices": list(source.notices),
        },
        "results": [
            {"sentence": sentence, "passages": [_passage_json(passage) for passage in passages]}
            for sentence, passages in found.results
        ],
    }


def _passage_json(passage: RankedPassage) -> dict[str, Any]:
    return {
        "text": passage.text,
        "section": passage.section or None,
        "page": passage.page or None,
        "kind": passage.kind.name.lower(),
        "header": passage.header or None,
        "caption": passage.caption or None,
        "marks": [list(mark) for mark in passage.marks],
    }


def show_passages(screen: Screen, found: Found) -> None:
    """Prints what was read, and then each sentence with its passages."""
    source = found.source
    screen.line((source.name, "bold"), f"  {source.url}" if source.url else "")
    screen.line(_what_was_read(source))
    for sentence, passages in found.results:
        screen.heading(sentence)
        if not passages:
            screen.line(
                f"No passage {'' if source.text.is_whole else 'that was read '}shares a word with it.", indent=2
            )
        for number, passage in enumerate(passages, 1):
            _show_passage(screen, number, passage, source.name)
    if any(passages for _, passages in found.results):
        screen.console.print()
        screen.line(("Passages are ranked by shared words. Whether they say the same is for you to judge.", "dim"))


def _what_was_read(source: Source) -> str:
    text = source.text
    where = text.where if source.url else "the file"
    if not text.is_whole:
        read = f"Read only {where}" if "abstract" in where else f"Read {where} in part"
        return f"{read}: {source.cause}." if source.cause else f"{read}."
    return f"Read the whole of {where}.{' The published version may differ.' if text.preprint else ''}"


def _show_passage(screen: Screen, number: int, passage: RankedPassage, title: str) -> None:
    section = "" if passage.section == title else passage.section
    place = (shorten(section, _LONGEST_CONTEXT), f"page {passage.page}" if passage.page else "")
    above: list[list[Part]] = [
        [(line, "dim")] for line in (", ".join(filter(None, place)), shorten(passage.caption, _LONGEST_CONTEXT)) if line
    ]
    if passage.header:
        above.append(list(_marked(screen, passage.header, passage.header_marks)))
    lead_in = f"{number:>3}. "
    for parts in (*above, list(_marked(screen, passage.text, passage.marks))):
        screen.line(*parts, lead_in=lead_in)
        lead_in = " " * len(lead_in)


def _marked(screen: Screen, text: str, marks: Marks) -> Iterator[Part]:
    """The text with its matching words in colour, or else between asterisks."""
    has_colour = screen.console.is_terminal and not screen.console.no_color
    done = 0
    for start, end in marks:
        yield text[done:start]
        yield (text[start:end] if has_colour else f"*{text[start:end]}*", "bold cyan")
        done = end
    yield text[done:]
