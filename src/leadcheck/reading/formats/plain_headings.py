"""The headings of text that has no `#`: numbered ones, lines in bold, and a lone word such as "References"."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio.identifiers import spot
from leadcheck.reading.formats.fences import Line
from leadcheck.text.cues import cue
from leadcheck.text.patterns import lazy

LOWEST_LEVEL = 7  # below every heading that Markdown can mark
_LONGEST = 90
# Matches "3.1 Caches" and "2. Questions"; does not match "3.1" alone.
_NUMBERED = lazy(r"(\d{1,3}(?:\.\d{1,3}){0,4})[.、]?[ \t\u00a0\u3000]++(\S.*)")
# What a list entry or a reference has, and a heading lacks. Matches "Caches;" and "Name — Venue"; does not match
# "Related work".
_OF_AN_ENTRY = lazy(r"[;；。.]$|[—–] |\((?:\w+ )?(?:19|20)\d\d\)$|\]\(")
# Matches "**Key papers**" and "**Sources**:"; does not match "**Title:** Some Words".
_BOLD_LINE = lazy(r"(\*\*|__)(?>(?:[^*_\n]++|(?!\1).)+)\1[:：]?")


def plain_heading_levels(lines: Sequence[Line]) -> dict[int, int]:
    """The level of each such heading, by its index among the lines."""
    has_marked_headings = sum(line.text.startswith("##") for line in lines) > 1
    levels = {} if has_marked_headings else _numbered_levels(lines)
    for place, line in enumerate(lines):
        if 0 < len(line.text) <= 2 * _LONGEST and (not place or not lines[place - 1].text):
            stands_alone = place + 1 == len(lines) or not lines[place + 1].text[:1].strip("-*•")
            is_underlined = place + 1 < len(lines) and lines[place + 1].text.startswith(("---", "==="))
            if (stands_alone and _BOLD_LINE.fullmatch(line.text)) or (_names_a_list(line.text) and not is_underlined):
                levels.setdefault(place, LOWEST_LEVEL)
    return levels


def _names_a_list(line: str) -> bool:
    words = line.strip("*_:：[]【】 ")
    return len(words) < 30 and bool(cue("lead_heading").fullmatch(words))


def _numbered_levels(lines: Sequence[Line]) -> dict[int, int]:
    """A numbered heading differs from a list's entry in that it has no neighbour with the next number."""
    filled = [place for place, line in enumerate(lines) if line.text]
    numbered = {place: hit for place in filled if (hit := _NUMBERED.fullmatch(lines[place].text))}
    levels: dict[int, int] = {}
    for before, place, after in zip([-1, *filled], filled, filled[1:], strict=False):
        hit = numbered.get(place)
        if not hit or len(hit[2]) > _LONGEST or _OF_AN_ENTRY.search(hit[2]) or any(spot(hit[2])):
            continue
        follows = before in numbered and before not in levels and _is_next(numbered[before][1], hit[1])
        leads_on = after in numbered and _is_next(hit[1], numbered[after][1])
        is_set_off = before < place - 1 or before < 0
        if is_set_off and not (follows or leads_on or lines[after].text[0].isspace()):
            levels[place] = min(6, hit[1].count(".") + 2)
    return levels


def _is_next(first: str, second: str) -> bool:
    return first.isdecimal() and second.isdecimal() and int(second) == int(first) + 1
