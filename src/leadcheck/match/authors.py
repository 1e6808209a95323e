"""Comparing author lists."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from leadcheck.match import thresholds
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason
from leadcheck.model.person import is_group
from leadcheck.text.display import shorten
from leadcheck.text.normalise import transliterate, words

# Not every particle: Du, Le and Di are also family names.
_DROPPED = {"van", "von", "der", "den", "del", "della", "dos", "jr", "sr", "ii", "iii"}


@lru_cache(maxsize=65536)
def _parts(name: str) -> tuple[str, ...]:
    # "Vaswani AN": capitals that end a name are initials.
    name = re.sub(r"^(.*[a-z].*) ([A-Z]{1,2})$|^([A-Z]{2})(?= .*[a-z])", _spread_initials, transliterate(name))
    return tuple(word for word in words(name.replace("'", "")) if word not in _DROPPED and not word.isdigit())


def _spread_initials(hit: re.Match[str]) -> str:
    return " ".join(hit[3]) if hit[3] else f"{' '.join(hit[2])} {hit[1]}"


def _alike(one: str, other: str) -> bool:
    if one == other or re.sub("(?<=[aou])e", "", one) == re.sub("(?<=[aou])e", "", other):  # Müller, Mueller
        return True
    return min(len(one), len(other)) > 5 and fuzz.ratio(one, other) >= thresholds.SAME_FAMILY_NAME


def _given_names_agree(mine: Sequence[str], theirs: Sequence[str]) -> bool:
    if not mine or not theirs:
        return True
    one, other = "".join(mine), "".join(theirs)
    if any(len(word) > 1 and word in theirs for word in mine[:1]) or any(len(w) > 1 and w in mine for w in theirs[:1]):
        return True
    if len(mine[0]) == 1 or len(theirs[0]) == 1:
        return mine[0][0] == theirs[0][0]
    short, long = sorted((mine[0], theirs[0]), key=len)
    is_short_form = len(short) > 2 and len(long) > 5 and long.startswith(short[: max(3, len(short) - 1)])
    return _alike(one, other) or _alike(short, long) or is_short_form


def same_person(claimed: str, found: str) -> bool:
    mine, theirs = _parts(claimed), _parts(found)
    if not mine or not theirs:
        return False
    if "".join(mine) == "".join(theirs) or sorted(mine) == sorted(theirs):
        return True
    if _alike(mine[-1], theirs[-1]):
        return _given_names_agree(mine[:-1], theirs[:-1])
    # The family name first, or a double one of which one side gives only the first.
    for one, other in ((mine, theirs), (theirs, mine)):
        if len(one[-1]) > 1 and one[-1] in other[1:] and _given_names_agree(one[:-1], other[: other.index(one[-1], 1)]):
            return True
        if len(one) > 1 and len(one[0]) > 1 and one[0] == other[-1] and _given_names_agree(one[1:], other[:-1]):
            return True
    return False


def _places(claimed: Sequence[str], found: Sequence[str]) -> list[int | None]:
    """Where each claimed author stands in the record. Each of the record's authors answers for one."""
    free = dict(enumerate(found))
    places: list[int | None] = []
    for name in claimed:
        exact = next((place for place, other in free.items() if _parts(other) == _parts(name)), None)
        place = exact if exact is not None else next((p for p, other in free.items() if same_person(name, other)), None)
        places.append(place)
        if place is not None:
            del free[place]
    return places


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of the shorter list that the other has."""
    one, other = one[:30], other[:30]
    return sum(place is not None for place in _places(one, other)) / max(1, min(len(one), len(other)))


def check_authors(claim: Claim, versions: Sequence[Paper]) -> Check:
    """A preprint and its published version may differ; the list must be that of one of them."""
    checks = [_against(claim, record) for record in versions if record.authors]
    if not checks:
        return Check(Field.AUTHORS, Outcome.DOUBT, "The record lists no authors to compare with.", Reason.WEAK_MATCH)
    return min(checks, key=lambda check: [Outcome.PASS, Outcome.DOUBT, Outcome.FAIL].index(check.outcome))


def _against(claim: Claim, record: Paper) -> Check:
    def result(outcome: Outcome, detail: str) -> Check:
        if outcome is Outcome.PASS:
            return Check(Field.AUTHORS, outcome, detail)
        reason = Reason.WRONG_AUTHORS if outcome is Outcome.FAIL else Reason.WEAK_MATCH
        claimed, found = (shorten(", ".join(names), 300) for names in (claim.authors, record.authors))
        return Check(Field.AUTHORS, outcome, detail, reason, claimed=claimed, found=found)

    people = [name for name in claim.authors if not is_group(name)]
    listed = [name for name in record.authors if not is_group(name)]
    if not people:
        return result(Outcome.PASS, f"A group author stands for the {len(record.authors)} that {record.source} lists.")
    if not listed:
        return result(Outcome.DOUBT, f"{record.source} lists only a group author, {record.authors[0]}.")
    places = _places(people, listed)
    order = [place for place in places if place is not None]
    strangers = [name for name, place in zip(people, places, strict=True) if place is None]
    absent = [name for place, name in enumerate(listed) if place not in order]
    if strangers:
        families = {_parts(name)[-1:] for name in absent}
        # One known family name under another given name is as often a nickname as an error.
        is_nickname = len(strangers) == 1 and len(order) > 1 and _parts(strangers[0])[-1:] in families
        detail = f"{record.source} does not list {shorten(', '.join(strangers), 120)} among the authors."
        return result(Outcome.DOUBT if is_nickname else Outcome.FAIL, detail)
    if absent and claim.strict and not claim.et_al and len(people) == len(claim.authors):
        return result(Outcome.FAIL, f"The entry leaves out {shorten(', '.join(absent), 120)}, with no “et al.”.")
    families_in_order = [_parts(name)[-1:] for name in listed]
    is_alphabetised = len(listed) > 3 and families_in_order == sorted(families_in_order)
    if (order != sorted(order) or (claim.et_al and order[0])) and not is_alphabetised:
        return result(Outcome.FAIL, f"{record.source} has these authors in another order, with {listed[0]} first.")
    return result(Outcome.PASS, f"{record.source} lists {'each author' if len(people) > 1 else people[0]} as claimed.")
