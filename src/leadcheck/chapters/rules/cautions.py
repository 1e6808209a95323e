"""The rule for what the lead files warn against."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.chapters.citations import mentions_of
from leadcheck.chapters.reader.chapter import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Caution


def check_cautions(passage: Passage, cautions: Sequence[Caution]) -> Iterator[Hit]:
    """Finds the lead files' cautions whose subjects a passage mentions."""
    for caution in cautions:
        if hit := next((hit for subject in caution.subjects for hit in mentions_of(subject, passage.text)), None):
            yield Hit(
                "caution",
                passage.place_at(hit.start()),
                f"{caution.file}:{caution.line} warns against: {caution.text}.",
            )
