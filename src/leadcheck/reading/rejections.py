"""An item under a heading of rejections: a rejected name, or a misuse to avoid."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers import spot
from leadcheck.reading.details import DASH
from leadcheck.text.cues import cue
from leadcheck.text.normalise import is_coined, is_title_case


def caution_subjects(text: str) -> tuple[str, ...] | None:
    """The names that a misuse is about; None where the item is a rejected name, not a misuse."""
    opening = cue("caution").match(text) or re.match(r"[A-Za-z][a-z-]+ing\b(?= [a-z])", text)
    if not opening:
        is_name = (
            re.match(r"[\"“「'‘]", text) or any(spot(text)) or is_title_case(rejected_names("", text).split(" — ")[0])
        )
        return None if is_name or is_coined(text.split()[0]) else ()
    rest = text[opening.end() :].strip()
    if second := cue("caution").match(rest):
        rest = rest[second.end() :].strip()
    name = r"[A-Za-z]*[A-Z][\w.+-]*(?: (?:[A-Z]|[a-z]\d)[\w.+-]*)*"
    run = re.match(rf"(?:the )?[\"“]?({name}(?:(?: / |, | or | and |、){name})*)", rest, re.ASCII)
    return tuple(re.split(r" / |, | or | and |、", run[1])) if run else ()


def rejected_names(source: str, text: str) -> str:
    quoted = re.match(r"[\"“「'‘]([^\"”」'’]+)", text) or re.match(r"(?:\*\*|`)([^*`]+)", source)
    if quoted:
        return quoted[1]
    return text if re.search(DASH, text) else re.split(r"[:：(（]|, [a-z]|\s(?:has|is|was|with|no)\b", text)[0]
