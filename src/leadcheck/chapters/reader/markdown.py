"""What a chapter in Markdown has and a lead file lacks: formulas, scripts, includes and a bibliography."""

from __future__ import annotations

import json
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from leadcheck.chapters.reader import lightweight_markup
from leadcheck.errors import LeadcheckError
from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.formats.inline import with_markers
from leadcheck.reading.formats.markdown import read_blocks
from leadcheck.reading.formats.plain_headings import LOWEST_LEVEL
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import FORMULA_MARK
from leadcheck.reading.traced import TracedText
from leadcheck.text.cues import cue
from leadcheck.text.patterns import lazy

# Whatever else such a file's content may look like, it is read as Markdown.
SUFFIXES = (".qmd", ".rmd", ".ipynb", *lightweight_markup.SUFFIXES)
# A key as pandoc cites it. Matches "@doe2020" and "@{doe 2020}"; does not match "jane@example.org" or "pass@1".
CITE_KEY = lazy(r"(?<![A-Za-z\d_/.])@(?:(?P<key>\w(?a:[\w:./+-]{0,200}\w)?)|\{(?P<braced>[^{}]{1,200})\})")
# Holds a formula's place while the text is read, since a longer mark would move all that follows it.
_FORMULA_FILL = "\ue000"
# Matches "$$a = b$$"; does not match "$a$".
_FORMULA = lazy(r"(?s)\$\$.*?\$\$|(?m:^[ \t]*```math\n.*?```)|(?m:^\\\[$.{0,5000}?^\\\]$)")
# A line of MDX's JavaScript. Matches "import A from './a'"; does not match "import duties rose".
_SCRIPT = lazy(r"(?m)^(?:import|export) .*(?:from ['\"].*|[=;].*)$")
# Matches "$\\times$"; does not match "times".
_SIGN = lazy(rf"{_FORMULA_FILL}|\$?\\times\$?")
# Matches "{{< include _part.qmd >}}"; does not match "{{< video a.mp4 >}}".
_INCLUDE = lazy(r"(?m)^[ \t]*\{\{< ?include +[\"']?([^\s\"'<>]{1,300})[\"']? ?>\}\}")
# Matches "---\ntitle: A\n---"; does not match "A\n---".
_FRONT_MATTER = lazy(r"(?s)---\n.{0,20000}?\n(?:---|\.\.\.)(?:\n|\Z)")
# Matches "bibliography: a.bib" and "bibliography:\n  - a.bib"; does not match "the bibliography: a.bib".
_BIBLIOGRAPHY = lazy(r"(?m)^bibliography:(.*(?:\n[ \t]*- .*)*)")
# A file's name in YAML. Matches "refs.bib" and "'my refs.json'"; does not match "true".
_FILE_NAME = lazy(r"[\"']([^\"'\n]+\.\w+)[\"']|([^\s\"',\[\]]+\.\w+)")
# Matches "[3]" and "【3】"; does not match "[^3]".
_NUMBER = lazy(r"[\[【［]\d{1,3}[\]】］]")
# How a sentence goes on after a marker. Matches "shows that" and ", and"; does not match "vLLM" or "van Doe, J.".
_GOES_ON = lazy(r"[,.;)，。；]|[a-z]+ [a-z]+\b")
_LONGEST_LIST_NAME = 40  # characters


def read(text: str) -> list[Item]:
    """The items of a chapter, with a mark for each formula that is set on its own line."""
    visible = _FORMULA.sub(lambda formula: _FORMULA_FILL + _blank(formula[0][1:]), text)
    for hidden in (_SCRIPT, _INCLUDE):
        visible = hidden.sub(lambda hit: _blank(hit[0]), visible)
    items = read_blocks(TracedText.verbatim(visible), is_chapter=True)
    _print_signs(items)
    return [each for item in _with_wrapped_markers(items, text) for each in _with_list_heading(item)]


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _print_signs(items: Sequence[Item]) -> None:
    for item in items:
        item.text = _with_signs(item.text)
        item.parts = tuple(Part(label, _with_signs(text)) for label, text in item.parts)
        _print_signs(item.children)


def _with_signs(text: TracedText) -> TracedText:
    """The text with the mark of each formula, and "×" for its LaTeX."""
    pieces: list[str] = []
    kept: list[int] = []  # for each character of the result, its index in the text
    done = 0
    for hit in _SIGN.finditer(text.text):
        sign = FORMULA_MARK if hit[0] == _FORMULA_FILL else "×"
        pieces += [text.text[done : hit.start()], sign]
        kept += [*range(done, hit.start()), *[hit.start()] * len(sign)]
        done = hit.end()
    if not pieces:
        return text
    kept += range(done, len(text))
    marks = (each._replace(start=bisect_left(kept, each.start), end=bisect_left(kept, each.end)) for each in text.marks)
    return TracedText("".join(pieces) + text.text[done:], [text.places[index] for index in kept], tuple(marks))


def _with_wrapped_markers(items: Sequence[Item], text: str) -> list[Item]:
    """The items, where a line of running text that opens with "[3]" is no entry of that number."""
    mended: list[Item] = []
    texts: dict[Item, list[TracedText]] = {}
    for item in items:
        label = _NUMBER.match(text, item.start) if item.kind is ItemKind.NOTE else None
        above = mended[-1] if mended else None
        if above and (
            above.kind is not ItemKind.PARAGRAPH or above.children or text.count("\n", above.end, item.start) > 1
        ):
            above = None
        is_wrapped = above and not above.text.text.endswith((":", "：")) and not _names_the_list(above.text.text)
        is_text = _GOES_ON.match(item.text.text) or (
            is_wrapped and not (item.text.anchors or YEAR.search(item.text.text))
        )
        if not label or not is_text:
            mended.append(item)
            continue
        own = TracedText.joined([with_markers(TracedText.verbatim(label[0], item.start)), item.text], " ")
        if above:
            texts.setdefault(above, [above.text]).append(own)
            above.end, above.children = item.end, item.children
        else:
            mended.append(Item(ItemKind.PARAGRAPH, item.start, item.end, own, children=item.children))
    for item, own_texts in texts.items():
        item.text = TracedText.joined(own_texts)
    return mended


def _names_the_list(line: str) -> bool:
    return len(line) < _LONGEST_LIST_NAME and bool(cue("reference_heading").fullmatch(line.strip("=:：【】[] ")))


def _with_list_heading(item: Item) -> list[Item]:
    """The item, or a heading and the rest of it if its first line is a lone "References"."""
    line = item.text.text.partition("\n")[0]
    if item.kind is not ItemKind.PARAGRAPH or not _names_the_list(line):
        return [item]
    words, rest = item.text[: len(line)].strip("= "), item.text[len(line) :].strip()
    heading = Item(ItemKind.HEADING, item.start, words.source[1], words, level=LOWEST_LEVEL)
    below = [Item(ItemKind.PARAGRAPH, rest.source[0], item.end, rest)] if rest.text else []
    return [heading, *below, *item.children]


def includes(text: str, items: Sequence[Item]) -> Iterator[tuple[int, str]]:
    """The offset and the path of each file that the text draws in, outside code and comments."""
    hidden = sorted((item.start, item.end) for item in items if item.kind is ItemKind.SKIPPED)
    for hit in _INCLUDE.finditer(text):
        place = bisect_left(hidden, (hit.start() + 1,))
        if not place or hidden[place - 1][1] <= hit.start():
            yield hit.start(), hit[1]


def bibliographies(text: str) -> Iterator[tuple[int, str]]:
    """The offset and the path of each bibliography that the front matter names."""
    front = _FRONT_MATTER.match(text)
    if front and (named := _BIBLIOGRAPHY.search(front[0])):
        yield from ((hit.start(), hit[1] or hit[2]) for hit in _FILE_NAME.finditer(text, *named.span(1)))


def text_of_notebook(text: str, label: str) -> str:
    """The cells of a Jupyter notebook that are not code, as one text."""
    try:
        cells = ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] != "code"]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise LeadcheckError(f"{label}: not a Jupyter notebook, though it is named as one") from None
    return unicodedata.normalize("NFC", "\n\n".join(cells).encode(errors="replace").decode())
