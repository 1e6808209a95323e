"""Finding the people, years and venues in a sentence, whichever work they may belong to."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from leadcheck.biblio import venues
from leadcheck.match.groups import is_group
from leadcheck.model import Field
from leadcheck.text.data import any_of
from leadcheck.text.normalise import NAME_PARTICLES, is_coined

_CENTURY_TURN = 50  # a year of two digits below this is in the 2000s
_MOST_VENUE_WORDS = 14

# A family name in the Latin script. Matches "Müller" and "van der Berg"; does not match "vLLM".
_FAMILY = (
    rf"(?<![A-Za-zÀ-ž\d-])(?:(?:{'|'.join(sorted(NAME_PARTICLES))}) ){{0,2}}"
    r"[A-ZÀ-ÞČŁŠŽ][A-Za-zÀ-ž]+(?:[-'’][A-Za-zÀ-ž]{2,})?"
)
# What authors are said to do. Matches "show" and "proposed"; does not match "run".
_AUTHORS_VERB = rf"(?:{any_of('attributions', 'reporting')}|{any_of('attributions', 'credit')})\b"
# A family name with what stands for the co-authors. Matches "Doe et al." and "Doe 等人"; does not match "Doe".
_WITH_OTHERS = re.compile(
    rf"(?!{any_of('attributions', 'openers')},)(?P<name>{_FAMILY})(?P<more>(?:, {_FAMILY}){{0,3}})"
    r"(?: [A-Z]{1,2}\b\.?)?,? ?"
    rf"(?:(?P<first>{any_of('attributions', 'after_first_author')}|等(?= *(?:[(,于在]|提出|发表|发现|指出|$)))"
    rf"|{any_of('attributions', 'after_any_author')})"
)
# Names that only their place shows to be people's.
# Matches "Doe and Roe (2020)", "(Doe, 2020)" and "by Jane Doe"; does not match "Linux and Windows".
_BARE_NAMES = re.compile(
    rf"(?!{any_of('attributions', 'openers')},)(?P<name>{_FAMILY})(?:, {_FAMILY}){{0,3}},? ?(?:and|&|和|与) ?{_FAMILY}"
    rf"(?=,? \(?(?:19|20)\d\d| {{2,}}{_AUTHORS_VERB})"
    rf"|(?<=\()(?P<alone>{_FAMILY})(?=, (?:19|20)\d\d)|(?<=\bby )(?P<whole>{_FAMILY} {_FAMILY})(?! [A-Z])"
)
# A year that is no part of a number, a name, a span of years or a date's bound, and dates no other thing.
# Matches "in 2020" and "2020a"; does not match "2020s", "2020–2022", "by 2020", "2020 logs" or "2020 年以来".
_YEAR = re.compile(
    r"(?<![A-Za-z\d.–/-])(?<!\b[Bb]y )(?:19[5-9]\d|20[0-3]\d)[a-c]?"
    r"(?![A-Za-z\d%×]|[.,–/-]\d| ?年?(?:以来|以[前后]|之[前后]|[前后起至到])| (?:and|or|to) (?:19|20)\d\d)"
    r"(?! (?!(?:w?as|is|has|its|this|thus)\b)[a-z]+s\b)"
)
# A year as it is set against a venue. Matches "2023" and " '23"; does not match " 23".
_VENUE_YEAR = re.compile(r"-?(?P<long>(?:19|20)\d\d)(?!\d)| ?['’‘](?P<short>\d\d)(?!\d)")
# A word of a venue's name. Matches "OSDI", "S&P" and "29th"; does not match "2023".
_VENUE_WORD = re.compile(r"[A-Za-z][A-Za-z&]*|\d+(?:st|nd|rd|th)")
# What makes the venue before it another one, or no venue.
# Matches " 2023 workshop" and " Communications"; does not match " 2023 paper".
_OTHER_VENUE = re.compile(
    r"\W{0,3}\d{0,4} ?(?i:workshop|tutorial|challenge|competition|的?研讨会)| [A-Z][A-Za-z]|-[A-Za-z]"
)


@dataclass(frozen=True)
class Detail:
    """A person, a year or a venue, as a text gives it."""

    field: Field
    value: str
    start: int
    end: int
    is_loose: bool = False  # it may be something else: a company for a person, or the year of a release
    is_any_author: bool = False  # the person need not be the first author


def details_in(text: str) -> list[Detail]:
    """The people, years and venues of a text, in its order. Blanks must stand for its citation markers."""
    kept: list[Detail] = []
    for detail in sorted((*_venues(text), *_people(text), *_years(text)), key=lambda each: each.start):
        if not kept or detail.start >= kept[-1].end:
            kept.append(detail)
    return kept


def is_personal(name: str) -> bool:
    """Whether a name may be a person's, and is no group's, venue's or system's."""
    is_system = (
        is_coined(name) and not name.istitle() and not name.isupper() and not name.startswith(("Mc", "Mac", "Le", "De"))
    )
    return not (is_system or is_group(name) or venues.exactly(name))


def _people(text: str) -> Iterator[Detail]:
    for hit in _WITH_OTHERS.finditer(text):
        # In "Unlike Zeta, Doe et al." the word before the comma is no author, and in "Doe, Roe et al." it is the first.
        name = hit["more"].rpartition(", ")[2] or hit["name"]
        if is_personal(name):
            start = hit.start() + hit[0].rindex(name)
            yield Detail(Field.AUTHORS, name, start, hit.end(), is_any_author=bool(hit["more"]) or not hit["first"])
    for hit in _BARE_NAMES.finditer(text):
        if is_personal(name := hit["name"] or hit["alone"] or hit["whole"]):
            yield Detail(Field.AUTHORS, name, *hit.span(), is_loose=True, is_any_author=bool(hit["whole"]))


def _years(text: str) -> Iterator[Detail]:
    return (Detail(Field.YEAR, hit[0][:4], *hit.span()) for hit in _YEAR.finditer(text))


def _venues(text: str) -> Iterator[Detail]:
    """The known venues that a text names, each by its longest name, and the years that are set against them."""
    words = list(_VENUE_WORD.finditer(text))
    done = 0
    for place, first in enumerate(words):
        if first.start() < done or first[0].islower() != first[0][0].isdigit():
            continue
        ends = []
        for word in words[place : place + _MOST_VENUE_WORDS]:
            is_joined = word is first or (text[word.start() - 1] == " " and text[word.start() - 2].isalpha())
            if not is_joined or (
                word[0].isalpha() and word[0].islower() and word[0] not in ("on", "of", "and", "in", "for", "the")
            ):
                break
            ends += [word.end()] if not word[0].islower() else []
        end = next((end for end in reversed(ends) if _is_venue(text[first.start() : end])), 0)
        done = max(done, end)
        if end and not _OTHER_VENUE.match(text, end):
            yield Detail(Field.VENUE, text[first.start() : end], first.start(), end)
            if year := _VENUE_YEAR.match(text, end):
                century = "" if year["long"] else "20" if int(year["short"]) < _CENTURY_TURN else "19"
                yield Detail(Field.YEAR, century + (year["long"] or year["short"]), *year.span())


def _is_venue(name: str) -> bool:
    """Whether words name a known venue's main track. One word must be spelled as the venue is: "Fast" is not FAST."""
    venue = venues.exactly(name)
    if not venue or venues.track(name):
        return False
    return " " in name or name == venue.name or not name.istitle()
