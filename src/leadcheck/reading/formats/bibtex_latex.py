"""The LaTeX in a BibTeX value as the text that it prints."""

from __future__ import annotations

import logging
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from pylatexenc.latex2text import LatexNodes2Text, MacroTextSpec
from pylatexenc.latex2text import get_default_latex_context_db as get_default_symbols
from pylatexenc.latexwalker import LatexGroupNode, LatexWalker, get_default_latex_context_db

from leadcheck.reading.formats.decoding import (
    on_one_line,
    spanning,
    stand_in,
    starts_word,
    substitute,
    without_entities,
    without_tags,
)
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# Reference managers write HTML tags with these commands, which the library lacks.
_MORE_SYMBOLS = {"textless": "<", "textgreater": ">", "textunderscore": "_"}
_SYMBOLS = get_default_symbols()
_SYMBOLS.add_context_category("more", macros=[MacroTextSpec(*each) for each in _MORE_SYMBOLS.items()], prepend=True)
_PRINTER = LatexNodes2Text(_SYMBOLS, math_mode="verbatim")
_COMMANDS = get_default_latex_context_db()
_LONGEST_LATEX = 2000  # characters; a longer value is no title, and pylatexenc is slow
# Braces that keep a word's capitals. Matches "{Zeta}"; does not match "{Zeta Two}".
_BRACED_WORD = lazy(r"\{[^{}\s]{2,}+\}")
# Matches "{" and "~"; does not match "(".
_BRACE_OR_TIE = lazy(r"[{}~]")
# What LaTeX would take for a comment or a column. Matches "5%"; does not match "5\\%".
_UNESCAPED = lazy(r"(?<!\\)[%&]")
# The LaTeX in an address. Matches "\\textunderscore ", "\\url" and "$\\_$"; does not match "~".
_ADDRESS_MARKUP = lazy(
    r"\$?\\(?P<command>textunderscore|textasciitilde|sim|textless|textgreater|_)(?: |\{\})?\$?|\\url|[\\{}]"
)
_ADDRESS_CHARACTERS = {**_MORE_SYMBOLS, "_": "_", "textasciitilde": "~", "sim": "~"}
# An address or a DOI in free text. Matches "\\url{a~b}" and "https://example.org/~a"; does not match "a~b".
_ADDRESS = lazy(
    r"\\(?:url|href|doi)\{(?>(?:[^{}]++|\{[^{}]*+\})*)\}|(?:https?://|\b10\.\d{4,9}/)(?>(?:[^\s{}]++|\{[^\s{}]*+\})+)"
)
# The command before an address. Matches "\\href{a}"; does not match "\\emph{a}".
_ADDRESS_COMMAND = lazy(r"\\(?:href|doi)(?=\{)")

# The library logs what is reported here with its line.
logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)


def read_latex(written: TracedText) -> TracedText:
    """The text that a value prints, traced word by word. The span of the whole holds no unpaired brace."""
    written = on_one_line(written)
    text = without_tags(on_one_line(_printed(without_entities(written))))
    start, end = text.source
    inside = (character for character, place in zip(written.text, written.places, strict=True) if start <= place < end)
    depths = [0, *accumulate(1 if character == "{" else -1 for character in inside if character in "{}")]
    return spanning(text, written) if depths[-1] or min(depths) < 0 else text


def read_address(written: TracedText) -> TracedText:
    """An address or an identifier without the escapes that exporters put in it."""
    return on_one_line(substitute(written, _ADDRESS_MARKUP, lambda hit: _ADDRESS_CHARACTERS.get(hit["command"], "")))


def read_free_text(written: TracedText) -> TracedText:
    """As `read_latex`, for a value that may have addresses among its words."""
    pieces, done = [], 0
    for hit in _ADDRESS.finditer(written.text):
        address = substitute(written[slice(*hit.span())], _ADDRESS_COMMAND, lambda _: "")
        pieces += [read_latex(written[done : hit.start()]), read_address(address)]
        done = hit.end()
    return TracedText.joined([*pieces, read_latex(written[done:])], " ")


def _printed(latex: TracedText) -> TracedText:
    if "\\" not in latex.text or len(latex) > _LONGEST_LATEX:
        return latex if "$" in latex.text else _without_braces(latex)
    escaped = substitute(latex, _UNESCAPED, lambda hit: f"\\{hit[0]}")
    try:
        nodes = LatexWalker(escaped.text, latex_context=_COMMANDS).get_latex_nodes()[0]
        return TracedText.joined([*_print_nodes(nodes, escaped)], "")
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        return _without_braces(latex)


def _without_braces(latex: TracedText) -> TracedText:
    pieces, done = [], 0
    for hit in _BRACED_WORD.finditer(latex.text):
        word = latex[slice(*hit.span())]
        pieces += [latex[done : hit.start()], spanning(word[1:-1], word)]
        done = hit.end()
    text = TracedText.joined([*pieces, latex[done:]], "")
    return substitute(text, _BRACE_OR_TIE, lambda hit: " " if hit[0] == "~" else "")


def _print_nodes(nodes: Sequence[Any], latex: TracedText) -> Iterator[TracedText]:
    for node in nodes:
        written = latex[node.pos : node.pos + node.len]
        if isinstance(node, LatexGroupNode) and " " in written.text:
            yield from _print_nodes(node.nodelist, latex)
            continue
        text = _PRINTER.nodelist_to_text([node])
        # Plain words, and those of a command such as \emph, stand in the file as they are printed.
        start = written.text.rfind(text) if text == written.text or " " in text.strip() else -1
        if start >= 0:
            yield written[start : start + len(text)]
        else:
            yield stand_in(text, written, starts_word=starts_word(latex.text, node.pos))
