"""A work's title as plain text."""

from __future__ import annotations

import re

from pylatexenc.latex2text import LatexNodes2Text

from leadcheck.model import Record
from leadcheck.text.display import inert

# Simple inline mathematics. Matches "$O(n^2)$" and "$\alpha$"; does not match "$5 or 10%$".
_INLINE_MATH = re.compile(r"\$(?:[\w^{}+ ()=.,-]|\\(?:[a-zA-Z]{2,10}))+\$")


def plain_title(record: Record) -> str:
    """The title with arXiv's LaTeX turned into text, so that nothing from a source runs in a user's document."""
    return inert(_INLINE_MATH.sub(_math_as_text, record.title) if record.arxiv else record.title)


def _math_as_text(math: re.Match[str]) -> str:
    try:
        text = str(LatexNodes2Text().latex_to_text(math[0]))
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        text = math[0]
    return text.replace("_", "").replace("^", "")
