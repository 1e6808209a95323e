"""How each format spells words, so that `fix` can compare those in a file and write new ones."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from html import unescape
from pathlib import PurePosixPath
from typing import NamedTuple

from leadcheck.model import LeadFile
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, sniff_format
from leadcheck.reading.traced import TracedText

# Matches "a~b"; does not match "a b".
_WORD = re.compile(r"\S+")
# A tie parts words, and a tilde accent does not. Matches "a\~n"; does not match "~".
_LATEX_WORD = re.compile(r"(?:\\\S|[^\s~])+")
# An escaped line end or tab parts words. Matches "caf\u00e9"; does not match "\n".
_JSON_WORD = re.compile(r"(?<!\\)(?:\\[^nrt\s]|[^\s\\])+")
# A formula, which stays as it is, or a character that needs an escape. Matches "$x_1$" and "&"; does not match "R".
_LATEX_SPECIAL = re.compile(r'(?P<formula>\$[^$]+\$)|(?<!\\)[&%#_$"]')
# What would end a cell, a link's text or emphasis. Matches "|" and "*"; does not match "-".
_MARKDOWN_SPECIAL = re.compile(r"[|*\[\]]")


class Notation(NamedTuple):
    """A format's way of writing text."""

    word: re.Pattern[str]
    read: Callable[[str], str]  # from a word as it is written to what it says
    write: Callable[[str], str]  # from plain words to their spelling


def _read_latex(word: str) -> str:
    from leadcheck.reading.formats.bibtex_latex import read_latex  # its library is slow to load

    return read_latex(TracedText.verbatim(word)).text


def _write_latex(words: str) -> str:
    return _LATEX_SPECIAL.sub(lambda hit: hit["formula"] or ('{"}' if hit[0] == '"' else f"\\{hit[0]}"), words)


def _read_json(word: str) -> str:
    try:
        return unescape(str(json.loads(f'"{word}"')))
    except ValueError:
        return word


MARKDOWN = Notation(_WORD, unescape, lambda words: _MARKDOWN_SPECIAL.sub(r"\\\g<0>", words))
LATEX = Notation(_LATEX_WORD, _read_latex, _write_latex)
JSON = Notation(_JSON_WORD, _read_json, lambda words: json.dumps(words, ensure_ascii=False)[1:-1])
CSV = Notation(_WORD, unescape, lambda words: words.replace('"', '""'))
_BY_FORMAT = {"markdown": MARKDOWN, "bibtex": LATEX, "json_records": JSON, "delimited": CSV}


def notation_of(file: LeadFile) -> Notation:
    """The notation of the format that a file was read in."""
    name = FORMATS_BY_SUFFIX.get(PurePosixPath(file.label).suffix.lower()) or sniff_format(file.text)
    return _BY_FORMAT.get(name, MARKDOWN)
