"""Keeping what a format's reader could only guess from rejecting a lead."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.model import Field, SpanRole
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.item import Item

# These say which work is meant, so nothing is sure once one of them is in doubt.
_LOCATING = (SpanRole.NAME, SpanRole.TITLE, SpanRole.LOCATOR)
_DESCRIBING = {SpanRole.AUTHORS: Field.AUTHORS, SpanRole.VENUE: Field.VENUE, SpanRole.YEAR: Field.YEAR}
_SEARCHED = (SpanRole.NAME, SpanRole.TITLE)


def with_doubts(drafts: list[Draft], item: Item) -> list[Draft]:
    """The drafts of an item, where all that rests on a doubtful place of its text has become a guess.

    A hyphen matters only to a search, since comparisons ignore it.
    """
    for draft in drafts:
        is_search_in_doubt = not draft.has_paper_id and _covers(draft, _SEARCHED, item.loose_hyphens)
        if is_search_in_doubt or _covers(draft, _LOCATING, item.doubts):
            draft.doubt_all()
        for role, name in _DESCRIBING.items():
            if _covers(draft, [role], item.doubts):
                draft.doubt(name)
    return drafts


def _covers(draft: Draft, roles: Sequence[SpanRole], offsets: Sequence[int]) -> bool:
    """Whether a part of the draft was read from one of the offsets, or ends just before it."""
    return any(span.start <= offset <= span.end for span in draft.spans if span.role in roles for offset in offsets)
