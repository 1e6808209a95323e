"""Edits to a text, by their offsets."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from leadcheck.workspace.files import LINE_END


class Edit(NamedTuple):
    """A stretch of a text, and what is to stand there instead."""

    start: int
    end: int
    replacement: str


def applied(text: str, edits: Sequence[Edit]) -> str:
    """The text with these edits made. Of two that overlap, the first is made, or the one that holds the other."""
    parts, done = [], 0
    for start, end, replacement in sorted(
        set(edits), key=lambda edit: (edit.start, edit.end > edit.start, -edit.end, edit.replacement)
    ):
        if start >= done:
            parts += [text[done:start], replacement]
            done = end
    return "".join([*parts, text[done:]])


def line_starts(text: str) -> list[int]:
    """The offset at which each line starts, and then the text's length."""
    return [0, *(end.end() for end in LINE_END.finditer(text)), len(text)]
