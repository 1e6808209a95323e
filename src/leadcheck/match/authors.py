"""Comparing author lists."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from leadcheck.match.author_names import last_word, name_words, same_person
from leadcheck.match.groups import is_group, shown_by_record
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason
from leadcheck.text.display import shorten
from leadcheck.text.normalise import CJK

_BEST_FIRST = (Outcome.PASS, Outcome.DOUBT, Outcome.FAIL)
# The overlap of two lists is taken from their first authors, as some papers have thousands.
_MOST_COMPARED = 30
# A shorter list than this is often in alphabetical order by chance.
_SHORTEST_ALPHABETICAL_LIST = 4
_SHORTEST_MAYBE_SORTED_LIST = 3  # from this length, an index may have sorted it
# A list of this many names, of which the record has this share, may be that of another version of the work.
_SHORTEST_CHANGING_LIST = 50
_SHARE_OF_CHANGING_LIST = 0.9
_SHARE_OF_FIRST_AUTHORS = 0.75  # the same, where only the start of that list is given
# How many characters of names the evidence gives: in a sentence, and as the claimed and the found value.
_NAMES_IN_SENTENCE = 120
_NAMES_IN_VALUE = 300


def overlap(one: Sequence[str], other: Sequence[str]) -> float:
    """The share of the shorter list of authors that the other has."""
    one, other = one[:_MOST_COMPARED], other[:_MOST_COMPARED]
    shared = sum(place is not None for place in _places(one, other))
    return shared / max(1, min(len(one), len(other)))


def check_authors(claim: Claim, versions: Sequence[Paper]) -> Check:
    """Checks the claimed authors, people and groups, as far as a work's records can show them."""
    of_people = check_people(claim, versions)
    if of_people and of_people.outcome is not Outcome.PASS:
        return of_people
    finding = "The lead names no author."
    for name in group_authors(claim, versions):
        finding = next(filter(None, (shown_by_record(name, version) for version in versions)), "")
        if not finding:
            return Check(Field.AUTHORS, Outcome.DOUBT, f"Nothing shows this to be by {name}.", Reason.WEAK_MATCH)
    return of_people or Check(Field.AUTHORS, Outcome.PASS, finding)


def group_authors(claim: Claim, versions: Sequence[Paper]) -> list[str]:
    """The claimed authors that are groups. A name that a listed person has, as "Doe AI" may be, is none."""
    groups = [name for name in claim.authors if is_group(name)]
    people = [name for version in versions for name in version.authors if not is_group(name)] if groups else []
    return [name for name in groups if not any(same_person(name, person) for person in people)]


def check_people(claim: Claim, versions: Sequence[Paper]) -> Check | None:
    """Checks the people among the claimed authors against the version that they fit best. None if there are none.

    A preprint and its published version may have different authors, and a lead may give either list.
    """
    groups = group_authors(claim, versions)
    people = tuple(name for name in claim.authors if name not in groups and name_words(name))
    if not people:
        return None
    # A group stands for any people who are left out.
    of_people = replace(claim, authors=people, strict=claim.strict and not groups)
    checks = [_check_against(of_people, record) for record in versions if record.authors]
    if not checks:
        return Check(Field.AUTHORS, Outcome.DOUBT, "The record lists no authors to compare with.", Reason.WEAK_MATCH)
    return min(checks, key=lambda check: _BEST_FIRST.index(check.outcome))


def _check_against(claim: Claim, record: Paper) -> Check:
    outcome, detail = _compare(claim, record)
    if outcome is Outcome.FAIL and _may_be_of_changing_list(claim, record.authors):
        outcome, detail = Outcome.DOUBT, f"{detail} So long a list often changes between versions."
    if outcome is Outcome.PASS:
        return Check(Field.AUTHORS, outcome, detail)
    reason = Reason.WRONG_AUTHORS if outcome is Outcome.FAIL else Reason.WEAK_MATCH
    claimed, found = _joined(claim.authors, _NAMES_IN_VALUE), _joined(record.authors, _NAMES_IN_VALUE)
    return Check(Field.AUTHORS, outcome, detail, reason, claimed=claimed, found=found)


def _may_be_of_changing_list(claim: Claim, listed: Sequence[str]) -> bool:
    """Whether the claimed authors may be a large team's list in another version, whole or as far as an "et al."."""
    claimed = claim.authors
    if len(listed) < _SHORTEST_CHANGING_LIST:
        return False
    if len(claimed) < _SHORTEST_CHANGING_LIST:
        # So long a list has most common family names, so a few authors are compared as people.
        found = sum(place is not None for place in _places(claimed, listed))
        return claim.et_al and found >= _SHARE_OF_FIRST_AUTHORS * len(claimed)
    families = set(map(last_word, listed))
    return sum(last_word(name) in families for name in claimed) >= _SHARE_OF_CHANGING_LIST * len(claimed)


def _compare(claim: Claim, record: Paper) -> tuple[Outcome, str]:
    """Looks for a claimed author who is not listed, then for one left out, then for a wrong order."""
    claimed = claim.authors
    listed = [name for name in record.authors if not is_group(name)]
    if not listed:
        return Outcome.DOUBT, f"{record.source} lists only a group author, {record.authors[0]}."

    places = _places(claimed, listed)
    order = [place for place in places if place is not None]
    unlisted = [name for name, place in zip(claimed, places, strict=True) if place is None]
    left_out = [name for place, name in enumerate(listed) if place not in order]
    if unlisted:
        # One known family name under another given name is as often a nickname as an error.
        is_only_fault = len(unlisted) == 1 and len(order) > 1
        may_be_nickname = is_only_fault and last_word(unlisted[0]) in map(last_word, left_out)
        detail = f"{record.source} does not list {_joined(unlisted, _NAMES_IN_SENTENCE)} among the authors."
        is_in_other_script = all(map(CJK.search, unlisted)) and not any(map(CJK.search, listed))
        return Outcome.DOUBT if may_be_nickname or is_in_other_script else Outcome.FAIL, detail

    must_be_whole = claim.strict and not claim.et_al
    if left_out and must_be_whole:
        return Outcome.FAIL, f"The entry leaves out {_joined(left_out, _NAMES_IN_SENTENCE)}, with no “et al.”."

    has_wrong_first_author = claim.et_al and order[0] != 0
    is_reordered = order != sorted(order) or has_wrong_first_author
    if is_reordered and not _is_alphabetical(listed, _SHORTEST_ALPHABETICAL_LIST):
        detail = f"{record.source} has these authors in another order, with {listed[0]} first."
        if record.is_from_index and _is_alphabetical(listed, _SHORTEST_MAYBE_SORTED_LIST):
            return Outcome.DOUBT, f"{detail} That order is alphabetical, and may not be the paper's."
        return Outcome.FAIL, detail
    return Outcome.PASS, f"{record.source} lists {'each author' if len(claimed) > 1 else claimed[0]} as claimed."


def _places(claimed: Sequence[str], listed: Sequence[str]) -> list[int | None]:
    """Where each claimed author stands among the listed ones, or None. No listed author is used twice."""
    if in_order := _places_in_order(claimed, listed):
        return in_order
    unused = dict(enumerate(listed))
    places = []
    for name in claimed:
        place = _place_of(name, unused)
        places.append(place)
        if place is not None:
            del unused[place]
    return places


def _places_in_order(claimed: Sequence[str], listed: Sequence[str]) -> list[int | None]:
    """The places of the claimed authors if all are listed in that order, and else an empty list.

    This is tried first because "J. Doe" may fit several listed authors, of whom the order tells the right one.
    """
    unread = enumerate(listed)  # each search reads on from where the last one stopped
    places = [next((place for place, other in unread if same_person(name, other)), None) for name in claimed]
    return [] if None in places else places


def _place_of(name: str, listed: dict[int, str]) -> int | None:
    """The place of the first author with the very same name, or else of the first who could be the same person."""
    for place, other in listed.items():
        if name_words(other) == name_words(name):
            return place
    return next((place for place, other in listed.items() if same_person(name, other)), None)


def _is_alphabetical(names: Sequence[str], fewest: int) -> bool:
    """Whether a list is sorted by family name, in which case its order says nothing of who came first."""
    families = [last_word(name) for name in names]
    return len(names) >= fewest and families == sorted(families)


def _joined(names: Sequence[str], most: int) -> str:
    return shorten(", ".join(names), most)
