"""What a Markdown file hides from its reader: comments, front matter, and regions that are switched off."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator

from leadcheck.reading.item import Item, ItemKind
from leadcheck.text.patterns import lazy

# What opens a comment, in HTML or MDX, or a block of code. A code span is taken too, because inside backticks they open
# nothing. Matches "<!--", "{/*" and "`<!--`"; does not match "<pre>".
_OPENING = lazy(r"`[^`\n]{1,500}`|(?P<comment><!--|\{/\*)|(?P<code><pre[^<>]{0,200}>\s?<code class=.language-)")
_CLOSINGS = {"<!--": "-->", "{/*": "*/}"}
# YAML at the very start of a file. Matches "---\ntitle: Notes\n---"; does not match "---\n- Zeta\n---".
_FRONT_MATTER = lazy(r"---\n\w[\w-]*:[^\n]*\n(?:(?:\w[\w-]*:|[ \t-])[^\n]*\n){0,200}?---$", re.MULTILINE)
# Matches "leadcheck: off" and "leadcheck-ignore"; does not match "leadcheck-waive".
_SWITCH = lazy(r"leadcheck[:\s-]{1,5}(off|on|ignore-next-line|ignore|skip|disable|enable)\b", re.IGNORECASE)


def blank_hidden(text: str, *, obey_switches: bool) -> tuple[str, list[Item]]:
    """The text with spaces in place of what is hidden, so that offsets stay, and an item for each hidden stretch."""
    items = list(_comments(text))
    visible = _blanked(text, items)
    switched_off = list(_switched_off(text, visible, items)) if obey_switches else []
    return _blanked(visible, switched_off), [*switched_off, *items]


def _comments(text: str) -> Iterator[Item]:
    position = 0
    if front := _FRONT_MATTER.match(text):
        position = front.end()
        yield Item(ItemKind.SKIPPED, 0, position, remark="comment")
    absent: set[str] = set()  # closings that the rest of the text lacks
    while opening := _OPENING.search(text, position):
        position = opening.end()
        closing = _CLOSINGS.get(opening[0], "</pre>")
        if not opening.lastgroup or closing in absent:
            continue
        end = text.find(closing, position)
        if end < 0:
            absent.add(closing)
            yield Item(ItemKind.WARNING, *opening.span(), remark="this is never closed, so what follows is read")
        else:
            position = end + len(closing)
            yield Item(ItemKind.SKIPPED, opening.start(), position, remark=opening.lastgroup)


def _switched_off(text: str, visible: str, comments: list[Item]) -> Iterator[Item]:
    hidden = (each for each in comments if each.kind is ItemKind.SKIPPED)
    switches = [(each.start, hit[1].lower()) for each in hidden if (hit := _SWITCH.search(text, each.start, each.end))]
    if not switches:
        return
    starts = [0, *(end.end() for end in re.finditer("\n", text)), len(text) + 1]

    def lines(first: int, last: int) -> Item:
        last = min(last, len(starts) - 2)
        return Item(ItemKind.SKIPPED, starts[min(first, last)], starts[last + 1] - 1, remark="switched off")

    off_since = None
    for offset, switch in [*switches, (len(text), "on")]:
        line = bisect_right(starts, offset) - 1
        if switch in ("off", "disable"):
            off_since = line if off_since is None else off_since
        elif switch in ("on", "enable"):
            if off_since is not None:
                yield lines(off_since, line)
            off_since = None
        elif off_since is None:
            is_for_next_line = switch.endswith("line") or not visible[starts[line] : starts[line + 1]].strip()
            yield lines(line + is_for_next_line, line + is_for_next_line)


def _blanked(text: str, items: list[Item]) -> str:
    pieces, done = [], 0
    for item in items:
        if item.kind is ItemKind.SKIPPED and item.end > done:
            start = max(item.start, done)
            pieces += [text[done:start], re.sub(r"[^\n]", " ", text[start : item.end])]
            done = item.end
    return "".join([*pieces, text[done:]])
