"""From a PDF's bytes to the pieces of text on each page."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import closing
from typing import NamedTuple

from leadcheck import limits
from leadcheck.reading.formats.pdf.characters import Box, Characters
from leadcheck.reading.formats.pdf.glyphs import ACCENTS, LINE_END_HYPHENS, T1_LETTERS, readable, with_accent
from leadcheck.reading.formats.pdf.lines import SAME_ROW, Line, Page
from leadcheck.text.patterns import lazy
from leadcheck.workspace.pdfium import UnreadablePdf, open_pdf

# The glyphs between two spaces or line ends. Matches "word,"; does not match " ".
_WORD = lazy(f"[^ \t\r\n\xa0\u2000-\u200a\u202f\u3000{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?|[{LINE_END_HYPHENS}]")
# What pdfium takes for a line. Matches "two words"; does not match "\n".
_LINE = lazy(f"[^\r\n{LINE_END_HYPHENS}]+[{LINE_END_HYPHENS}]?")
# Matches "¨"; does not match "ö".
_ACCENT = lazy(f"[{''.join(ACCENTS)}]")
# Matches "®", which a bitmap font gives for "ő"; does not match "é".
_MAY_BE_T1 = lazy(f"[{''.join(T1_LETTERS)}]")
_ACCENT_REACH = 150  # characters: pdfium may give an accent only at the end of its line
_MOST_ACCENTS = 400  # of one page
_WIDE_GAP = 0.75  # of the type size: more than a space between words
_FEW_WORDS = 5
_WIDEST_TEXT = 0.55  # of the type size, for each character of running text
_NO_GAP = 0.1  # of the type size: less than a space


class _Word(NamedTuple):
    text: str
    first: int  # the index of its first character
    last: int
    left: float
    right: float
    baseline: float


def read_pages(data: bytes, most_pages: int = 0) -> list[Page]:
    """The pages of a PDF, or its first `most_pages`. Raises UnreadablePdf if it can't be opened or is over a limit."""
    pages, total = [], 0
    with open_pdf(data) as document:
        if len(document) > limits.DOCUMENT_PAGES:
            raise UnreadablePdf(f"{len(document):,} pages, over the limit of {limits.DOCUMENT_PAGES:,}")
        for index in range(min(len(document), most_pages or len(document))):
            with closing(document[index]) as page, closing(page.get_textpage()) as text_page:
                total += text_page.count_chars()
                if total > limits.FILE_BYTES:
                    raise UnreadablePdf(f"its text is over the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")
                pages.append(_page_of(Characters(page, text_page), index + 1))
    return pages


def _page_of(characters: Characters, number: int) -> Page:
    links, pieces, sideways = characters.links(), [], []
    for words in _runs(characters):
        if not characters.is_upright(words[0].first):
            sideways += [word.text for word in words]
        elif (piece := _piece_of(words, characters, number, links)).text:
            pieces.append(piece)
    return Page(characters.height, pieces, readable(" ".join(sideways)))


def _runs(characters: Characters) -> Iterator[list[_Word]]:
    """The page's words, parted at each line end and wide gap."""
    run: list[_Word] = []
    size = 0.0
    for word in _words(characters):
        if run and abs(word.baseline - run[-1].baseline) <= SAME_ROW * size:
            gap = word.left - run[-1].right
            if -size < gap < _WIDE_GAP * size:
                run.append(word)
                continue
        yield from [run] if run else []
        run, size = [word], characters.size(word.last)
    yield from [run] if run else []


def _stretches(characters: Characters) -> Iterator[tuple[int, int]]:
    """The first and last index of each word. The inner words of a plain line come as one, to be measured once."""
    for line in _LINE.finditer(characters.text):
        words = [(hit.start(), hit.end() - 1) for hit in _WORD.finditer(characters.text, *line.span())]
        if len(words) > _FEW_WORDS and _is_plain(words[1][0], words[-2][1], characters):
            words[1:-1] = [(words[1][0], words[-2][1])]
        yield from words


def _is_plain(first: int, last: int, characters: Characters) -> bool:
    """Whether some words have no accent to place, and no room for a wide gap between them."""
    text = characters.text[first : last + 1]
    if not text.isprintable() or "  " in text or _ACCENT.search(text) or not characters.is_one_string(first, last):
        return False
    return characters.right(last) - characters.origin(first)[0] < _WIDEST_TEXT * characters.size(first) * len(text)


def _words(characters: Characters) -> Iterator[_Word]:
    glyphs = _glyphs(characters)
    for first, last in _stretches(characters):
        while first <= last and not glyphs[first]:
            first += 1
        while first <= last and not glyphs[last]:
            last -= 1
        if first <= last:
            (left, baseline), right = characters.origin(first), characters.right(last)
            if math.isfinite(left + baseline + right):
                yield _Word("".join(glyphs[first : last + 1]), first, last, left, right, baseline)


def _glyphs(characters: Characters) -> Sequence[str]:
    """The text of each character, where an accent that is drawn apart has gone over to its letter."""
    glyphs = list(characters.text)
    for hit in _MAY_BE_T1.finditer(characters.text):
        if characters.is_unnamed(hit.start()):
            glyphs[hit.start()] = T1_LETTERS[hit[0]]
    accents = [hit.start() for hit in _ACCENT.finditer(characters.text) if glyphs[hit.start()] in ACCENTS]
    for accent in accents[:_MOST_ACCENTS]:
        if (letter := _letter_under(accent, characters)) is not None:
            glyphs[letter], glyphs[accent] = with_accent(glyphs[letter], glyphs[accent]), ""
    return glyphs


def _letter_under(accent: int, characters: Characters) -> int | None:
    text, mark, (_, level) = characters.text, characters.box(accent), characters.origin(accent)
    middle, reach = (mark.left + mark.right) / 2, SAME_ROW * characters.size(accent)
    for index in (accent + 1, accent + 2, *range(accent - 1, accent - _ACCENT_REACH, -1)):
        if 0 <= index < len(text) and text[index].isalpha() and text[index] not in ACCENTS:
            box = characters.box(index)
            if box.left <= middle <= box.right and abs(characters.origin(index)[1] - level) <= reach:
                return index
    return None


def _piece_of(words: Sequence[_Word], characters: Characters, page: int, links: Sequence[tuple[Box, str]]) -> Line:
    first, middle, last = words[0], words[len(words) // 2], words[-1]
    samples = {first.first, middle.first, last.first, last.last}
    size = max(map(characters.size, samples))  # small capitals and indexes are smaller than their line
    parts, right = [], -math.inf
    for word in words:
        parts += [" " if word.left - right > _NO_GAP * size or _is_spaced(word, characters) else "", word.text]
        right = word.right
    level = middle.baseline - size / 4
    over = (
        address
        for box, address in links
        if box.top <= level <= box.bottom and box.left < right and box.right > first.left
    )
    is_bold = all(map(characters.is_bold, samples))
    text = readable("".join(parts).lstrip())
    return Line(text, page, first.left, right, middle.baseline, size, is_bold, tuple(dict.fromkeys(over)))


def _is_spaced(word: _Word, characters: Characters) -> bool:
    """Whether the space before a word is a real one, and not one that pdfium put beside an accent or an index."""
    before = characters.text[max(0, word.first - 3) : word.first]
    return before.endswith(" ") and not _ACCENT.search(before)
