"""Reading a reference again with the record in hand.

Where the reader could not be sure where a title starts or ends, the claim keeps the item's wording. A real work's title
that stands in that wording, between boundaries where a title could, settles the matter.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from leadcheck import limits
from leadcheck.biblio.identifiers import paper_ids
from leadcheck.match import titles
from leadcheck.model import Claim, Field, Paper, Verdict, Work, asks
from leadcheck.model.question import Inquiry, ask, ask_all
from leadcheck.reading.extraction.references import possible_titles, read_reference, read_with_title
from leadcheck.reading.traced import TracedText
from leadcheck.rules.case import Case
from leadcheck.rules.routing import examine
from leadcheck.rules.searches import questions_for_other_titles

_MOST_EXAMINED = 2  # readings
# What a reference's wording gives besides the title, and so may change when it is parted in another way.
_FIELDS_OF_WORDING = ("authors", "et_al", "venue", "year", "volume", "pages", "kind")


def reread(case: Case) -> Inquiry[Case | None]:
    """The case of another reading of the claim's wording that is verified, if the first is not and there is one."""
    claim = case.claim
    is_whole = (
        0 < len(claim.wording) < limits.WORDING_CHARACTERS
    )  # of a wording that was cut, the rest would go unchecked
    if not is_whole or claim.listed or case.verdict not in (Verdict.REVIEW, Verdict.REJECTED):
        return None
    real_titles = yield from _find_real_titles(case)
    claims = filter(None, (_with_title(claim, title) for title in real_titles))
    for other in list(claims)[:_MOST_EXAMINED]:
        second = yield from examine(other, case.context)
        if second.verdict is Verdict.VERIFIED:
            second.add_remark(Field.LINE, f"The reference was read again, with “{other.title}” as its title.")
            return second
    return None


def _find_real_titles(case: Case) -> Inquiry[list[str]]:
    """Those of the wording's possible titles that a work has: one at hand, else one of DBLP's, else of Crossref's."""
    claim = case.claim
    possible = possible_titles(claim.wording)
    others = [title for title in possible if titles.key(title) != titles.key(claim.title)]
    at_hand = [case.record, *case.candidates]
    if real := _held_by(others, at_hand):
        return real
    # An identifier has named the work, or the first reading has found it: no other work can be meant.
    if not others or paper_ids(claim.locators) or _held_by([claim.title], [case.record]):
        return []

    answers = yield from ask_all(questions_for_other_titles(claim))
    if real := _held_by(others, (record for answer in answers for record in answer.records)):
        return real
    answer = yield from ask(asks.CROSSREF_SEARCH, claim.wording)
    return _held_by(others, answer.records)


def _held_by(possible: list[str], works: Iterable[Work | None]) -> list[str]:
    """Those of some titles that one of the works has, the longest first."""
    papers = [work for work in works if isinstance(work, Paper)]
    keys = {titles.key(title) for paper in papers for title in (paper.title, *paper.other_titles)}
    return sorted((title for title in possible if titles.key(title) in keys), key=len, reverse=True)


def _with_title(claim: Claim, title: str) -> Claim | None:
    """The claim with its wording read around this title. What the item says outside that wording is kept.

    None if the new reading leaves words over, which may have been added to a real title, or if it would lose a claim.
    """
    first = read_reference(TracedText.verbatim(claim.wording).with_identifiers(), is_expected=True)
    second = read_with_title(claim.wording, title)
    if not first or not second:
        return None
    old, new = first.claim(), second.claim()
    if not set(new.leftovers) <= set(old.leftovers):
        return None
    changes: dict[str, Any] = {"title": new.title}
    for name in _FIELDS_OF_WORDING:
        said, before, after = (getattr(each, name) for each in (claim, old, new))
        if said == before or not said:
            changes[name] = after
        elif after and after not in (said, before):
            return None  # another part of the item gave this field, and the two disagree
    return replace(
        claim,
        **changes,
        also=tuple(dict.fromkeys([*(each for each in claim.also if each not in old.also), *new.also])),
        leftovers=tuple(words for words in claim.leftovers if words not in old.leftovers or words in new.leftovers),
        guessed=new.guessed,
        wording="",
    )
