"""LaTeX as Markdown, line for line, so that one reader serves both."""

from __future__ import annotations

import re
from collections.abc import Callable

_DISPLAY = r"equation|align|gather|multline|eqnarray|displaymath"
_LEVELS = {"part": 1, "chapter": 1, "section": 2, "subsection": 3, "subsubsection": 4, "paragraph": 5}


def _blank(hit: re.Match[str]) -> str:
    """Replaces a match with its line ends alone, so that later lines keep their numbers."""
    return "\n" * hit[0].count("\n")


def _address(text: str) -> str:
    """A URL without LaTeX's escapes."""
    return re.sub(r"\\(?=[_#%&])", "", text)


def _rows(table: re.Match[str]) -> str:
    """A table with each row marked as a list item, so that each becomes a passage."""
    return re.sub(r"(?m)^[ \t]*(?=.*(?<!\\)&)", "- ", table[0])


_STEPS: list[tuple[str, str | Callable[[re.Match[str]], str]]] = [
    (r"(?s)\A.*?\\begin\{document\}|\\begin\{(verbatim|lstlisting|minted|comment)\}.*?\\end\{\1\}", _blank),
    (r"(?m)^((?:[^%\\\n]|\\(?:url|href)\{[^}\n]*\}|\\.)*+)%.*", r"\1"),
    (rf"\\(?:begin|end)\{{(?:{_DISPLAY})\*?\}}|(?<!\\)\\[\[\]]", "$$"),
    (r"(?s)\\begin\{(tabular\w*|longtable)\}.*?\\end\{\1\}", _rows),
    (r"\\href\{([^}\n]*)\}\{((?:[^{}]|\{[^{}]*\})*)\}", lambda link: f"[{link[2]}](<{_address(link[1])}>)"),
    (r"\\url\{([^}\n]*)\}", lambda link: f"<{_address(link[1])}>"),
    (r"\\\w*cite\w*\*?(?:\[[^\]]*\])*\{([^}]*)\}", lambda cite: "[" + re.sub(r"([^,\s]+)", r"@\1", cite[1]) + "]"),
    (rf"(?m)^[ \t]*\\({'|'.join(_LEVELS)})\*?\{{(.*)\}}", lambda title: f"{'#' * _LEVELS[title[1]]} {title[2]}"),
    (r"(?m)^[ \t]*\\item\b\s?", "- "),
    (r"\\(?:begin|end|label|ref|eqref|includegraphics|bibliography\w*)(?:\[[^\]\n]*\])?(?:\{[^}\n]*\})+", ""),
    (r"\\footnote\{", " ("),
    (r"\\(?:text\w*|emph|caption|mbox|[a-z]*rule|hline|centering)\b|(?<!\\)[{}]|\\\\", ""),
    (r"~|\\[,; ]", " "),
    (r"(?m)^[ \t]+|`", ""),
]


def as_markdown(text: str) -> str:
    """Rewrites LaTeX as Markdown, and keeps everything on its line."""
    for pattern, replacement in _STEPS:
        text = re.sub(pattern, replacement, text)
    return text
