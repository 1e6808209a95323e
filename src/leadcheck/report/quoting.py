"""A reference as its document has it, for a report to quote."""

from __future__ import annotations

import re
from collections.abc import Sequence
from html import unescape

from leadcheck.model import LeadFile, Occurrence
from leadcheck.report.places import Lines
from leadcheck.text.normalise import collapse_spaces

_MOST_CHARACTERS = 1200  # of a line that a claim was read from
_MOST_OTHER_CHARACTERS = 200  # of another line of the item, such as an abstract
_AROUND = 100  # characters kept on each side of the claim, where a line is too long to quote
_MOST_LINES = 40
_HTML_SUFFIXES = (".html", ".htm", ".xhtml")
# A tag, or the part of one that a cut has left. Matches "<i>"; does not match "a < b".
_TAG = re.compile(r"</?[A-Za-z][^<>]*(?:>|$)|^[^<>]*[\"']>")


class Quoter:
    """Quotes the references of some files."""

    def __init__(self, files: Sequence[LeadFile]) -> None:
        self._lines = {file.label: Lines(file) for file in files if file.text}

    def quote(self, place: Occurrence) -> list[str]:
        """The lines on which a reference stands, with an ellipsis for each cut. There are none if its text is gone."""
        lines = self._lines.get(place.file)
        if not lines:
            return []
        spans = lines.spans_by_line(place.spans)
        quoted = []
        for number in (number for number in place.lines or (place.line,) if number in lines.file.fates):
            start, end = lines.bounds_of(number)
            if number in spans:
                claim = min(span.start for span in spans[number]), max(span.end for span in spans[number])
                quoted.append(_around(lines.file.text, (start, end), claim))
            else:
                most = _MOST_OTHER_CHARACTERS if spans else _MOST_CHARACTERS
                quoted.append(_abridged(lines.file.text, start, end, most))
        if place.file.lower().endswith(_HTML_SUFFIXES):
            quoted = [unescape(_TAG.sub("", " ".join(quoted)))]
        quoted = [line for line in map(collapse_spaces, quoted) if line]
        half = _MOST_LINES // 2
        return quoted if len(quoted) <= _MOST_LINES else [*quoted[:half], "…", *quoted[-half:]]


def _around(text: str, line: tuple[int, int], claim: tuple[int, int]) -> str:
    """A whole line, or of a long one the stretch about the claim."""
    if line[1] - line[0] <= _MOST_CHARACTERS:
        return text[line[0] : line[1]]
    start, end = max(line[0], claim[0] - _AROUND), min(line[1], claim[1] + _AROUND)
    before, after = "…" if start > line[0] else "", "…" if end < line[1] else ""
    return before + _abridged(text, start, end, _MOST_CHARACTERS) + after


def _abridged(text: str, start: int, end: int, most: int) -> str:
    """A stretch without its middle if it is too long, since a title and a year follow the longest list of authors."""
    if end - start <= most:
        return text[start:end]
    return f"{text[start : start + most // 2]} … {text[end - most // 2 : end]}"
