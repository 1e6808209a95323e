"""What a table's header, row heads and caption tell of the bare numbers in its cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import dropwhile, takewhile

from leadcheck.chapters.figures.numerals import SCALES
from leadcheck.chapters.figures.quantities import Unit, kind_of, score_of, score_pattern, unit_of, unit_pattern, units
from leadcheck.model.source_text import Block, BlockKind
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

_NUMERIC_SHARE = 0.3  # of the words of a table that a PDF gives as plain lines
_TABLE_REACH = 40  # blocks between a row and its caption
_HEADER_LENGTH = 200  # characters
# Matches "(0.91)" and "12%"; does not match "GPT-4" or "[3]".
_NUMERIC_WORD = lazy(r"[-+−±(<>~$]*\d[\d.,/±]*[%×xKMB)*†]*")
# Matches " 12" and " (0.5"; does not match " F1".
_FIRST_NUMBER = lazy(r"(?:^| )[-+−±(<>~$]*\d")
# A label in brackets, such as a unit. Matches "(CNY)"; does not match "(0.2, 0.3)".
_BRACKETED = lazy(r"[(\[][^\d()\[\]]{1,12}[)\]]")
# Matches "Table 3" and "TABLE IV"; does not match "Tablets".
_TABLE_CAPTION = lazy(r"(?i)(?:table|tab\.|表) ?[\dIVX]")
# Where a label gives a unit. Matches "(" and "in "; does not match "of ".
_UNIT_LEAD = lazy(r"(?:[(\[,/]|\bin|^) ?$")
# Matches "(B)" and "in millions"; does not match "Plan B".
_SCALE_LABEL = lazy(r"[(\[]([KkMBT])[)\]]|\b(thousand|million|billion|trillion)s?\b")


@dataclass(frozen=True)
class Labels:
    """The units, scores, scales and kinds of thing that some words name."""

    units: frozenset[Unit]
    scores: frozenset[str]
    scales: frozenset[int]
    kinds: frozenset[str]
    has_brackets: bool  # which may hold a unit that is not known

    @staticmethod
    @lru_cache(maxsize=1024)
    def of(words: str) -> Labels:
        """Reads a header, a caption or a sentence."""
        implied = load_data("figures")["implied_units"]
        named = {units()[spelling] for spelling, pattern in implied.items() if re.search(pattern, words, re.IGNORECASE)}
        named |= {unit_of(hit) for hit in unit_pattern().finditer(words) if _is_label(hit)}
        return Labels(
            frozenset(named),
            frozenset(map(score_of, score_pattern().finditer(words))),
            frozenset(SCALES[letter or word] for letter, word in _SCALE_LABEL.findall(words)),
            frozenset(map(kind_of, re.findall(r"[A-Za-z]{3,}", words))),
            bool(_BRACKETED.search(words)),
        )


def _is_label(unit: re.Match[str]) -> bool:
    """Whether a unit stands by itself, as in "Latency (ms)", and is neither a number's nor the end of a word."""
    before = unit.string[max(0, unit.start() - 4) : unit.start()]
    if _UNIT_LEAD.search(before):
        return True
    is_sign = not unit[0].isalpha() or unit[0] == "ms"
    return is_sign and not before.rstrip()[-1:].isdigit() and not (unit[0][0].isalpha() and before[-1:].isalpha())


def is_tabular(block: Block) -> bool:
    """Whether a block is a table's row, or is so full of numbers that it must be part of a table."""
    if block.kind is BlockKind.ROW:
        return True
    words = block.text.split()
    numeric = sum(1 for word in words if _NUMERIC_WORD.fullmatch(word))
    return numeric > 0 and numeric >= len(words) * _NUMERIC_SHARE and not block.text.endswith((".", "。"))


def row_head(text: str, offset: int) -> str:
    """In a table whose rows run together, the last words before the numbers among which an offset stands."""
    words = text[max(0, offset - _HEADER_LENGTH) : offset].split(" ")[::-1]
    after_numbers = dropwhile(lambda word: not any(map(str.isalpha, word)) and "(%)" not in word, words)
    return " ".join(reversed(list(takewhile(lambda word: not _FIRST_NUMBER.match(word), after_numbers))))


def table_words(blocks: Sequence[Block], index: int) -> str:
    """The words that may label a number in a tabular block whose columns can't be told apart."""
    block = blocks[index]
    words = [_FIRST_NUMBER.split(block.text[:_HEADER_LENGTH])[0], block.header, block.caption]
    for step in () if block.caption else (-1, 1):
        for other in range(index + step, index + step * _TABLE_REACH, step):
            if not 0 <= other < len(blocks) or blocks[other].page != block.page:
                break
            text = blocks[other].text
            if _TABLE_CAPTION.match(text):
                words.append(text)
                break
            if not is_tabular(blocks[other]):
                if len(text) > _HEADER_LENGTH or text.endswith((".", "。")):
                    break
                words += [text] if step < 0 else []
    return " ; ".join(words)
