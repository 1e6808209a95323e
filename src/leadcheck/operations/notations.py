"""How each format spells words, so that `fix` can compare those in a file and write new ones."""

from __future__ import annotations

import json
import re
from collections.abc import Callable
from html import escape, unescape
from pathlib import PurePosixPath
from typing import NamedTuple

from leadcheck.model import LeadFile
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, sniff_format
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import word_set

# Matches "a~b"; does not match "a b".
_WORD = re.compile(r"\S+")
# A tie parts words, and a tilde accent does not. Matches "a\~n"; does not match "~".
_LATEX_WORD = re.compile(r"(?:\\\S|[^\s~])+")
# An escaped line end or tab parts words. Matches "caf\u00e9"; does not match "\n".
_JSON_WORD = re.compile(r"(?<!\\)(?:\\[^nrt\s]|[^\s\\])+")
# A tag is part of a word, whatever spaces it holds. Matches '<a href="x">b'; does not match "a b".
_HTML_WORD = re.compile(r"(?:<[^<>]*+>|\S)+")
# A formula, or a character that a source has escaped. Matches "$x_1$" and "\&"; does not match "$5".
_READY_LATEX = re.compile(r"(\$[^$%#&]+\$|\\[&%#_$])")
# The name of a command, or TeX's way to spell a character by its code. Matches "\alpha" and "^^"; does not match "a".
_COMMAND = re.compile(r"\\([A-Za-z]+)|\^\^")
# What would end a cell, a link's text or emphasis. Matches "|" and "*"; does not match "-".
_MARKDOWN_SPECIAL = re.compile(r"[|*\[\]]")
# BibTeX counts braces and quotes even where they are escaped.
_ASCII_IN_LATEX = {sign: f"\\{sign}" for sign in "&%#_$"} | {
    '"': '{"}',
    "{": r"{\textbraceleft}",
    "}": r"{\textbraceright}",
    "\\": r"{\textbackslash}",
    "^": r"{\textasciicircum}",
    "~": r"{\textasciitilde}",
}


class Notation(NamedTuple):
    """A format's way of writing text."""

    word: re.Pattern[str]
    read: Callable[[str], str]  # from a word as it is written to what it says
    write: Callable[[str], str]  # from plain words to their spelling


def _read_latex(word: str) -> str:
    from leadcheck.reading.formats.bibtex_latex import read_latex  # its library is slow to load

    return read_latex(TracedText.verbatim(word)).text


def _write_latex(words: str) -> str:
    """Escapes a source's words. Its formulas stay, unless they have a command that might do more than print."""
    pieces = _READY_LATEX.split(words)
    return "".join(
        piece if place % 2 and all(map(_only_prints, _COMMAND.findall(piece))) else escape_latex(piece)
        for place, piece in enumerate(pieces)
    )


def _only_prints(command: str) -> bool:
    from pylatexenc.latex2text import LatexNodes2Text  # slow to load

    if command in word_set("mending", "math_commands"):
        return True
    try:
        return bool(command) and len(LatexNodes2Text().latex_to_text(f"\\{command}").strip()) == 1
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        return False


def escape_latex(text: str) -> str:
    """Plain text as LaTeX that any BibTeX reads, as `M{\\"u}ller`. A character that has no command stays as it is."""
    return "".join(map(_escape_character, text))


def _escape_character(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex  # slow to load

    if character.isascii():
        return _ASCII_IN_LATEX.get(character, character)
    return str(
        unicode_to_latex(
            character, unknown_char_policy="keep", unknown_char_warning=False, replacement_latex_protection="braces-all"
        )
    )


def _read_json(word: str) -> str:
    try:
        return unescape(str(json.loads(f'"{word}"')))
    except ValueError:
        return word


MARKDOWN = Notation(_WORD, unescape, lambda words: _MARKDOWN_SPECIAL.sub(r"\\\g<0>", words))
LATEX = Notation(_LATEX_WORD, _read_latex, _write_latex)
JSON = Notation(_JSON_WORD, _read_json, lambda words: json.dumps(words, ensure_ascii=False)[1:-1])
CSV = Notation(_WORD, unescape, lambda words: words.replace('"', '""'))
HTML = Notation(_HTML_WORD, unescape, lambda words: escape(words, quote=False))
RIS = Notation(_WORD, unescape, str)
YAML = Notation(_WORD, str, str)  # of a bare value
YAML_BY_QUOTE = {'"': JSON, "'": Notation(_WORD, str, lambda words: words.replace("'", "''"))}
_BY_FORMAT = {
    "bibtex": LATEX,
    "latex": LATEX,
    "json_records": JSON,
    "delimited": CSV,
    "html": HTML,
    "ris": RIS,
    "yaml_records": YAML,
}


def notation_of(file: LeadFile) -> Notation:
    """The notation of the format that a file was read in."""
    name = FORMATS_BY_SUFFIX.get(PurePosixPath(file.label).suffix.lower()) or sniff_format(file.text)
    return _BY_FORMAT.get(name, MARKDOWN)
