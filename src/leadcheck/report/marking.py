"""A line of a lead file with what was read from it marked, as in `- ⟦name Zeta⟧ — ⟦id 2301.00001⟧`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.text import Text

from leadcheck.model import Span, SpanRole
from leadcheck.report.screen import Part, text_of

_OPEN, _CLOSE = "⟦", "⟧"
# The same brackets in a lead's own text are written out, so that they can't pass for marks.
_OWN_BRACKETS = str.maketrans({bracket: bracket.encode("unicode_escape").decode() for bracket in (_OPEN, _CLOSE)})
_TAGS = {SpanRole.LOCATOR: "id"}
_STYLES = {SpanRole.LOCATOR: "cyan", SpanRole.LEFTOVER: "magenta", SpanRole.NOTE: "italic"}
_SURE_STYLE, _GUESS_STYLE = "green", "yellow"
_KEPT_AT_EACH_END = 100  # characters of a long unmarked stretch; a whole file of JSON may be one line


def marked_line(text: str, bounds: tuple[int, int], spans: Sequence[Span], is_guess: Callable[[Span], bool]) -> Text:
    """The text within the bounds, with each span in brackets under its role. A guess has "?" after its role.

    The brackets say all without colour. A span that starts within another is nested in it.
    """
    position, end = bounds
    parts: list[Part] = []
    enclosing: list[tuple[int, str]] = []  # the end and the style of each span that is open

    def advance_to(offset: int) -> None:
        nonlocal position
        while enclosing and enclosing[-1][0] <= offset:
            span_end, style = enclosing.pop()
            parts.extend([(text[position:span_end].translate(_OWN_BRACKETS), style), (_CLOSE, "dim")])
            position = span_end
        parts.append((_abridged(text, position, offset), enclosing[-1][1] if enclosing else ""))
        position = offset

    for span in sorted(spans, key=lambda span: (span.start, -span.end)):
        advance_to(span.start)
        doubt = "?" if is_guess(span) else ""
        parts.append((f"{_OPEN}{_TAGS.get(span.role, span.role)}{doubt} ", "dim"))
        span_end = min(span.end, enclosing[-1][0]) if enclosing else span.end
        enclosing.append((span_end, _GUESS_STYLE if doubt else _STYLES.get(span.role, _SURE_STYLE)))
    advance_to(end)
    return text_of(*parts)


def _abridged(text: str, start: int, end: int) -> str:
    if end - start > 3 * _KEPT_AT_EACH_END:
        kept = f"{text[start : start + _KEPT_AT_EACH_END]} … {text[end - _KEPT_AT_EACH_END : end]}"
    else:
        kept = text[start:end]
    return kept.translate(_OWN_BRACKETS)
