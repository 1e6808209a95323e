"""What stands beside a name: venue, year, authors, whose official repo or page it is, and the note."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from leadcheck.biblio import venues
from leadcheck.biblio.people import read_authors
from leadcheck.model import Claim, ClaimKind
from leadcheck.text.cues import alternatives, cue
from leadcheck.text.normalise import CJK, collapse_spaces, is_title_case, to_half_width

YEAR = re.compile(r"(?<![\d.])((?:19|20)\d\d)(?![\d])")
DASH = r"\s*(?:—+|\s–\s|\s--?\s|\s→\s|\s\|\s)\s*"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_ACCESSED = re.compile(
    rf"(?:last )?(?:accessed|retrieved|visited|viewed|访问于|访问时间为?)(?: on)?:? ?"
    rf"(?:(?:\d\d? )?(?:{_MONTH}|\w+月) (?:\d\d?, ?)?\d{{4}}|\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?)",
    re.IGNORECASE,
)
_DATE = re.compile(rf"(?:{_MONTH} )?((?:19|20)\d\d)[a-z年]?", re.IGNORECASE)
_SEGMENT_END = re.compile(rf"([,;()\[\]|\n。]|:\s?|(?<!al)(?<![A-Z])\.(?:\s|$)|{DASH})")
_VENUE_WORD = re.compile(r"\b(?:Proceedings|Conference|Symposium|Workshop|Journal|Transactions)\b")
_EDGE = " \t\n,;:.|—–-()[]，；：。、（）【】"


@cache
def _labels() -> re.Pattern[str]:
    return re.compile(f"{alternatives('paper_label')}|{alternatives('other_label')}", re.IGNORECASE)


def is_label(text: str) -> bool:
    """Whether a text is only words like "paper", "[1]" or a site's name, which name no work."""
    if re.fullmatch(r"[\w.-]+\.(?:com|org|net|io|edu|co)(?:/\S*)?|\W*\d+(?:\.\d+)?[KkMm]?\W*", text.strip()):
        return True
    # A label in capitals or with inner capitals, such as DEMO, may well be a name.
    rest = _labels().sub(lambda word: word[0] if _is_styled(word[0]) else "", text)
    return not re.search(r"[^\W\d_]|[=%{}<>]", rest)


def _is_styled(word: str) -> bool:
    return word.isupper() and word not in ("PDF", "DOI", "URL", "ID", "HTML", "HF", "ARXIV", "PAPER", "CODE")


def without_access_date(text: str) -> str:
    return _ACCESSED.sub("", text)


@dataclass
class Details:
    claimed: dict[str, Any] = field(default_factory=dict)
    note: str = ""

    def applied_to(self, claim: Claim) -> Claim:
        if not self.claimed:
            return claim
        return replace(claim, **{name: value for name, value in self.claimed.items() if not getattr(claim, name)})


def read_details(text: str) -> Details:
    """Each segment is a claim, a label, or the start of the note. In a note, only a venue with its year is a claim."""
    details = Details()
    if not text.strip(_EDGE):
        return details
    text = without_access_date(text)
    pieces = _SEGMENT_END.split(to_half_width(text))
    note: list[str] = []
    start = 0
    for segment, end in zip(pieces[::2], [*pieces[1::2], ""], strict=True):
        written = text[start : start + len(segment) + len(end)]
        start += len(written)
        claimed = _read_segment(segment.strip(" *.")) if segment.strip(_EDGE) else {}
        if claimed and (not note or "year" in claimed or claimed.get("et_al")):
            # A venue's year outranks a date that stood before it.
            details.claimed = details.claimed | claimed if "venue" in claimed else claimed | details.claimed
            details.claimed |= {"year": claimed["year"]} if "venue" in claimed and "year" in claimed else {}
        elif note or not (is_label(segment) or _is_field_label(segment)):
            note.append(written)
    details.note = collapse_spaces("".join(note)).strip(_EDGE)
    return details


def _is_field_label(segment: str) -> bool:
    return segment.strip().lower() in ("venue", "year", "authors", "author", "title", "published", "conference")


def _read_segment(segment: str) -> dict[str, Any]:
    if date := _DATE.fullmatch(segment):
        return {"year": int(date[1])}
    if cue("official").search(segment):
        return _read_official(segment)
    if re.fullmatch(r"(?:\S+ ){1,3}et al\.?(?: \d{4})?", segment) and segment[0].isupper():
        year = YEAR.search(segment)
        authors, _ = read_authors(YEAR.sub("", segment))
        return {"authors": authors, "et_al": True} | ({"year": int(year[1])} if year else {})
    return read_venue(segment)


def read_venue(segment: str) -> dict[str, Any]:
    """A segment that is wholly a venue, with or without its year."""
    if len(segment) > 200 or CJK.search(segment):
        return {}
    year, rest = 0, segment
    if full := YEAR.search(segment):
        year, rest = int(full[1]), segment[: full.start()] + " " + segment[full.end() :]
    elif short := re.search(r"(?:\s?['’]|(?<=[A-Z]{2}) ?)(\d\d)\b(?!\.)", segment):
        year, rest = int(short[1]), segment[: short.start()] + " " + segment[short.end() :]
        year += 1900 if year > 70 else 2000
    rest = re.sub(
        r"(?i)^(?:(?:accepted|published|presented|appeared) )?(?:in|at|to|by) ", "", collapse_spaces(rest)
    ).strip(" -")
    if venues.is_preprint_server(rest):
        return {"year": year} if year else {}
    is_known = venues.exactly(rest) and (bool(year) or re.search(r"[A-Z].*[A-Z]|^(?:Nature|Science)$", rest))
    is_spelled_out = _VENUE_WORD.search(rest) and is_title_case(rest) and len(rest.split()) > 1
    is_acronym = full and re.fullmatch(
        r"(?:(?:ACM|IEEE|USENIX) )?[A-Z][A-Za-z]*[A-Z]{2}[a-z]*|[A-Z]\w+(?:Conf|Sys)", rest
    )
    if is_known or is_spelled_out or (is_acronym and not cue("makers").fullmatch(rest)):
        return {"venue": rest} | ({"year": year} if year else {})
    return {}


def _read_official(segment: str) -> dict[str, Any]:
    before, after = cue("official").split(segment, maxsplit=1)
    kind = "page" if cue("page").search(after) else "repo" if cue("repo").search(segment) or not after.strip() else ""
    if not kind:
        return {}
    stated = re.search(r"\b(?:by|of|from) ([A-Z].*)", after) or re.match(r" ?((?:[A-Z]\S* )+)", after)
    owner = collapse_spaces(cue(kind).sub("", before.strip() or (stated[1] if stated else "")))
    owner = re.sub(r"(?i)^(?:the|its|their|an?)\b ?|(?:['’]s|的)$", "", owner).strip()
    return {"kind": ClaimKind(kind)} | ({"owner": owner} if owner and not owner.islower() else {})
