"""What may be the title of a PDF, by its place and its type."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leadcheck.reading.formats.pdf import pages_of
from leadcheck.reading.formats.pdf.blocks import is_same_size
from leadcheck.reading.formats.pdf.lines import Line, usual_size
from leadcheck.reading.formats.pdf.order import read_lines

_PAGES = 2  # a publisher or a repository may put a cover before the first
_LARGER = 1.15  # than the text's type
_LINE_PITCH = 2.2  # type sizes between two lines of a title, at most
_MOST_LINES = 6
_LARGEST_RUNS = 3  # a journal's name and the kind of article may be set larger than the title
_OPENING_RUNS = 2


class Front(NamedTuple):
    """The head of a PDF."""

    titles: list[str]  # the likeliest first
    text: str


def front_of(data: bytes, label: str) -> Front:
    """The words that are set as a title on the first pages, and the text of those pages."""
    pages = [read_lines(page) for page in pages_of(data, label, _PAGES, keep_furniture=True)]
    size = usual_size(line for lines in pages for line in lines)
    has_cover = len(pages) > 1 and 2 * sum(len(line.text) for line in pages[0]) < sum(
        len(line.text) for line in pages[1]
    )
    titles = [title for lines in pages[: 1 + has_cover] for title in _titles(lines, size)]
    return Front(titles, " ".join(line.text for lines in pages for line in lines))


def _titles(lines: Sequence[Line], size: float) -> Iterator[str]:
    runs: list[list[Line]] = []
    for line in sorted(lines, key=lambda each: each.baseline):
        run = next((run for run in runs[-_MOST_LINES:] if _goes_on(run[-1], line)), None)
        if run is None:
            runs.append(run := [])
        run.append(line)
    large = [run for run in runs if run[0].size >= _LARGER * size and any(map(str.isalpha, run[0].text))]
    largest = sorted(large, key=lambda each: -each[0].size)[:_LARGEST_RUNS]
    yield from map(_text_of, largest)
    for run in largest:
        subtitles = (each for each in large if each[0].baseline > run[-1].baseline)
        yield from [_text_of(run + subtitle)] if (subtitle := next(subtitles, None)) else []
    # A typescript sets its title like its text, at the top, with the authors under it.
    for run in () if large and large[0] in runs[: _OPENING_RUNS + 1] else runs[:_OPENING_RUNS]:
        yield from (_text_of(run[:count]) for count in range(1, min(len(run), _MOST_LINES) + 1))


def _goes_on(above: Line, line: Line) -> bool:
    is_under = (
        line.baseline - above.baseline <= _LINE_PITCH * line.size
        and above.left < line.right
        and line.left < above.right
    )
    return is_under and is_same_size(above.size, line.size) and above.is_bold == line.is_bold


def _text_of(lines: Sequence[Line]) -> str:
    return " ".join(line.text for line in lines)
