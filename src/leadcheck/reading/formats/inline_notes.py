"""pandoc's inline notes, which stand as "^[words]" where their marker is printed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from leadcheck.reading.formats.inline import MARKER_NUMBERS
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# A bracket, or something within which none counts. Matches "^[", "]", "`a^[b]`" and "$x^[a]$"; does not match "^".
_TOKEN = lazy(r"\\.|`[^`]{1,500}`|\$(?![\s$\d])[^$\n]{1,300}(?<!\s)\$(?!\d)|\^?\[|\]")


def without_notes(text: TracedText, notes: dict[str, TracedText]) -> TracedText:
    """The text with a footnote's marker for each inline note. Adds each to `notes`, as written, under a new label."""
    pieces: list[TracedText] = []
    done = 0
    for start, end in _notes_in(text.text) if "^[" in text.text else ():
        label = f"inline-{len(notes) + 1}"
        notes[label], marker = text[start:end], f"[^{label}]"
        pieces += [text[done:start], TracedText(marker, [text.places[start]] * len(marker))]
        done = end
    return TracedText.joined([*pieces, text[done:]], "") if pieces else text


def _notes_in(text: str) -> Iterator[tuple[int, int]]:
    """The start and the end of each note. "^[3]^" is a raised marker, and "^[words](address)" a link."""
    start = depth = 0
    for token in _TOKEN.finditer(text):
        if token[0] == "^[" and not depth:
            start, depth = token.start(), 1
        elif token[0] in ("[", "^[") and depth:
            depth += 1
        elif token[0] == "]" and depth:
            depth -= 1
            is_end = not depth and not text.startswith("(", token.end())
            if is_end and not re.fullmatch(rf"{MARKER_NUMBERS}|\s*", text[start + len("^[") : token.start()]):
                yield start, token.end()
