"""The rules for a chapter as a whole, and for its formulas."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck.chapters.reader.chapter import FORMULA_MARK, Chapter, Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.reading.item import ItemKind
from leadcheck.settings import DocPolicy
from leadcheck.text.cues import cue
from leadcheck.text.display import count


def check_formulas(passages: Sequence[Passage]) -> Iterator[Hit]:
    """Finds the formulas that have no citation and no word of a derivation, in their passage or one beside it."""
    for place, passage in enumerate(passages):
        if FORMULA_MARK in passage.text:
            around = passages[max(0, place - 1) : place + 2]
            if not any(each.citations or cue("derived").search(each.text) for each in around):
                where = passage.place_at(passage.text.index(FORMULA_MARK))
                yield Hit("formula-without-source", where, "This formula cites no source and is not marked as derived.")


def _check_references_cited(chapter: Chapter) -> Iterator[Hit]:
    """Finds a reference list that the text is not seen to cite, since no sentence is then held to its sources."""
    listed = [lead for file in chapter.lead_files for lead in file.leads]
    text = [each for each in chapter.passages if not each.is_reference and each.kind is not ItemKind.HEADING]
    addresses = {locator for lead in listed for locator in lead.claim.locators}
    # A marker or a key that finds no entry is reported where it stands.
    is_cited = any(
        each.entries or not each.locator or each.locator in addresses for passage in text for each in passage.citations
    ) or any(each.entries for passage in text for each in passage.possible_citations)
    if listed and text and not is_cited:
        message = (
            f"The chapter lists {count(len(listed), 'reference')}, but no citation of the list was recognised, "
            "so no sentence was checked against it."
        )
        yield Hit("references-not-cited", listed[0].occurrences[0], message)


def _speaks_of(topic: str, text: str) -> bool:
    """Whether a text has any spelling of a topic, which the settings write as "one|other"."""
    spellings = (re.escape(each.strip()) for each in topic.split("|"))
    return bool(re.search(rf"(?<![A-Za-z])(?:{'|'.join(spellings)})", text, re.IGNORECASE))


def check_structure(chapter: Chapter, policy: DocPolicy) -> Iterator[Hit]:
    """Checks that a chapter is whole, covers each subject in each aspect, and mixes no topics that must stay apart."""
    yield from (Hit("text-not-read", gap.place, gap.message) for gap in chapter.gaps)
    yield from _check_references_cited(chapter)
    passages = [passage for passage in chapter.passages if not passage.is_reference]
    texts = [f"{passage.context} {passage.text}" for passage in passages if passage.kind is not ItemKind.HEADING]
    for subject in policy.subjects:
        about = [text for text in texts if _speaks_of(subject, text)]
        if missing := [
            aspect.split("|")[0] for aspect in policy.aspects if not any(_speaks_of(aspect, t) for t in about)
        ]:
            yield Hit("missing-aspect", None, f"{subject.split('|')[0]} is not covered at: {', '.join(missing)}.")
    for pair in policy.separate.items():
        openings = [next((p for p in passages if _speaks_of(topic, p.text)), None) for topic in pair]
        if openings[0] and openings[1]:
            lines = [openings[0].lines[0], openings[1].lines[0]]
            later = max(openings[0], openings[1], key=passages.index)
            first, second = (topic.split("|")[0] for topic in pair)
            yield Hit(
                "mixed-topics",
                later.place_at(0),
                f"“{first}” (line {lines[0]}) and “{second}” (line {lines[1]}) share this chapter.",
            )
