"""The short phrases that stand beside a name: a date, a venue, an institution, "official repo"."""

from __future__ import annotations

import re
from functools import cache, lru_cache

from leadcheck.biblio import venues
from leadcheck.model import ClaimKind
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.traced import TracedText
from leadcheck.text.cues import alternatives, cue
from leadcheck.text.normalise import CJK, collapse_spaces, is_title_case, to_half_width
from leadcheck.text.patterns import lazy

# A year in four digits. Matches "ICML2020" and "2020a"; does not match "1.2020" or "20201".
YEAR = lazy(r"(?<![\d.])((?:19|20)\d\d)(?!\d)")
MONTH = r"(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_YEAR = r"(?:19|20)\d\d"
# Matches "March 3, 2020" and "3 March 2020"; does not match "March 3".
WRITTEN_DATE = rf"(?:\d\d? )?{MONTH} (?:\d\d?(?:st|nd|rd|th)?,? ?)?{_YEAR}"
# Matches "accessed March 3, 2020" and "访问于2020年3月3日"; does not match "accessed twice".
ACCESS_DATE = lazy(
    r"(?i:(?:last )?(?:accessed|retrieved|visited|viewed|访问于|访问时间为?|访问日期)(?: on)?)[:：]? ?"
    rf"(?:{WRITTEN_DATE}|\w{{1,3}}月 \d\d?, \d{{4}}|\d{{4}}[-/.年]\d\d?[-/.月]\d\d?日?)"
)
# Matches "2020", "2020b", "2020-03-01", "2020.03" and "2020年3月"; does not match "2020-2022" or "2020 Survey".
_DATE = lazy(rf"{WRITTEN_DATE}|{_YEAR}(?:[a-z]|(?:[-/.]\d\d?){{1,2}}(?:T[\d:.Z+]+)?| ?年(?: ?\d\d? ?月)?(?:\d\d?日)?)?")
# A year in two digits after a venue. Matches "OSDI '22", "OSDI22" and "AAAI-22"; does not match "Name22".
_SHORT_YEAR = lazy(r"(?:\s?['’‘]|(?<=[A-Z]{2})[ -]?)(\d\d)\b(?!\.)")
# Matches "Journal of Examples"; does not match "A journal paper".
_VENUE_WORD = lazy(r"\b(?:Proceedings|Conference|Symposium|Workshop|Journal|Transactions)\b|\b(?:Proc|Conf|Trans)\.")
# The shape of a venue that the table lacks. Matches "ACM XYZ" and "ExampleSys"; does not match "Example".
_VENUE_ACRONYM = lazy(r"(?:(?:ACM|IEEE|USENIX) )?[A-Z][A-Za-z]*[A-Z]{2}[a-z]*|[A-Z]\w+(?:Conf|Sys)")
# A venue that needs no year to be one. Matches "ICML" and "Nature"; does not match "Micro" or "fast".
_PLAINLY_A_VENUE = lazy(r"[A-Z].*[A-Z]|^(?:Nature|Science)$")
# The owner, in what follows the word "official". Matches " by Acme Labs" and " Acme Labs "; does not match
# " for the paper".
_OWNER_AFTER = lazy(r".*?\b(?:by|from) ([A-Z].*)| ?((?:[A-Z]\S* )+)")
_LONGEST_DETAIL = 200
_OFFICIAL_WORDS = 5  # on either side of "official"; more make a sentence


@cache
def _lead_in() -> re.Pattern[str]:
    """Matches "accepted at ", "in " and "发表于"; does not match "attention"."""
    verb = rf"(?:(?:it |was |later |first |已|被){{0,3}}{alternatives('published')}(?: as an? \w+(?: paper)?)?:?)"
    return re.compile(rf"(?i)^(?:{verb}\s?(?:(?:in|at|to|by|on)\s|[于在])?|(?:in|at|@)\s|被)\s?(?:the\s)?")


def read_detail(text: TracedText) -> Draft | None:
    """What a phrase claims if it is wholly a date, a venue, an official source or an institution."""
    return _read_detail(text) if len(text) <= _LONGEST_DETAIL and _is_detail(text.text) else None


@lru_cache(maxsize=4096)
def _is_detail(words: str) -> bool:
    """Most phrases are no detail, and are asked about several times."""
    return bool(_read_detail(TracedText.verbatim(words)))


def _read_detail(text: TracedText) -> Draft | None:
    if cue("official").search(text.text):
        return read_official(text)
    return read_publication(text) or read_institution(text)


def read_publication(text: TracedText) -> Draft | None:
    """What a phrase claims if it is wholly a date, or a venue with or without its year."""
    lead_in = _lead_in().match(text.text)
    text = text[lead_in.end() if lead_in else 0 :].strip(" *.")
    if closing := re.search(rf"\s?{alternatives('published')}$", text.text, re.IGNORECASE):
        text = text[: closing.start()]
    written, draft = to_half_width(text.text), Draft()
    year, year_text, venue_text, venue = split_year(text)
    if year and (_DATE.fullmatch(written) or venues.is_preprint_server(venue)):
        draft.add_year(year_text, year)
        return draft
    if not venue or CJK.search(venue):
        return None
    is_known = venues.exactly(venue) and (year or _PLAINLY_A_VENUE.search(venue))
    is_spelled_out = _VENUE_WORD.search(venue) and is_title_case(venue) and " " in venue and ":" not in venue
    is_acronym = len(year_text) == 4 and _VENUE_ACRONYM.fullmatch(venue) and not cue("makers").fullmatch(venue)
    if not (is_known or is_spelled_out or is_acronym):
        return None
    draft.add_venue(venue_text, venue=venue, year=year, year_text=year_text, is_guess=not (is_known or is_spelled_out))
    return draft


def split_year(text: TracedText) -> tuple[int, TracedText, TracedText, str]:
    """Parts "XYZ 2022 Workshop" into the year, its digits, the words before (or after) them, and all the words."""
    written = to_half_width(text.text)
    hit = YEAR.search(written) or _SHORT_YEAR.search(written)
    if not hit:
        return 0, TracedText(), text, collapse_spaces(written)
    year = int(hit[1])
    year += 0 if year > 99 else 1900 if year > 70 else 2000
    before = text[: len(written[: hit.start()].removesuffix(" in "))].strip(" -,")
    after = text[hit.end() :].strip(" -,年")
    words = collapse_spaces(to_half_width(f"{before.text} {after.text}"))
    return year, text[hit.start(1) : hit.end(1)], before or after, words


def read_official(text: TracedText) -> Draft | None:
    """What "Acme's official repo" or "official blog post" claims."""
    before, after = cue("official").split(to_half_width(text.text), maxsplit=1)
    is_repo = cue("repo").search(text.text) or not after.strip()
    kind = ClaimKind.PAGE if cue("page").search(after) else ClaimKind.REPO if is_repo else None
    if not kind or cue("sentence").search(before) or max(len(before.split()), len(after.split())) > _OFFICIAL_WORDS:
        return None
    stated = _OWNER_AFTER.match(after)
    owner = collapse_spaces(cue(kind).sub("", before.strip() or (stated[1] or stated[2] if stated else "")))
    owner = re.sub(r"(?i)^(?:the|its|their|an?)\b ?|(?:['’]s|的)$", "", owner).strip()
    draft = Draft(kind=kind)
    draft.add_owner(text, "" if owner.islower() else owner)
    return draft


def read_institution(text: TracedText) -> Draft | None:
    """What a phrase claims if it names a company, a university or a lab."""
    opening = re.match(r"(?i:by|from|at) |来自|由", text.text)
    text = text[opening.end() if opening else 0 :].strip()
    if not is_institution(text.text):
        return None
    draft = Draft()
    draft.add_owner(text, collapse_spaces(text.text), is_guess=True)
    return draft


def is_institution(name: str) -> bool:
    """Whether a short phrase names a company, a university or a lab."""
    parts = name.split()
    if not 0 < len(parts) <= 5 or len(name) > 60 or name.islower():
        return False
    if CJK.search(name):
        return len(name) <= 12 and bool(re.search(rf"{alternatives('institution')}$", name))
    is_maker = cue("makers").fullmatch(re.sub(r"[ -](?:AI|Brain|DeepMind|FAIR|Cloud|NLP)$", "", name))
    is_named_so = (
        len(parts) > 1 and is_title_case(name) and any(map(cue("institution").fullmatch, (parts[0], parts[-1])))
    )
    is_university = cue("universities").fullmatch(name) or (name.isupper() and cue("institution").fullmatch(name))
    return bool(is_maker or is_named_so or is_university)
