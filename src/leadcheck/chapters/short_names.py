"""What a chapter's findings call a work."""

from __future__ import annotations

from leadcheck.ledger.status import LeadStatus
from leadcheck.match.title_heads import HEAD_END, head_of
from leadcheck.model import Verdict
from leadcheck.model.person import Person, is_group
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined

_LONGEST_NAME = 40  # characters
_LONGEST_HEAD = 4  # words


def short_name(item: LeadStatus) -> str:
    """A work's name, else its title's head, else its first author and year, else its title or its identifier.

    Only a verified lead borrows from its record, since any other may have been set against another work.
    """
    claim = item.lead.claim
    record = item.result.record if item.result.verdict is Verdict.VERIFIED else None
    if claim.name and len(claim.name) <= _LONGEST_NAME:
        return claim.name
    title = (record.title if record else "") or claim.title or claim.name
    if name := name_in(title):
        return name
    authors, year = (record.authors, claim.year or record.year) if record else (claim.authors, claim.year)
    if authors and year:
        first = record.people[0] if record else Person.from_whole(authors[0])
        others = " et al." if len(authors) > 1 and not is_group(authors[0]) else ""
        return f"{shorten(first.family, _LONGEST_NAME)}{others} ({year})"
    return f"“{shorten(title, 2 * _LONGEST_NAME)}”" if title else claim.locator or item.lead.name


def name_in(title: str) -> str:
    """All of a very short title, or the name that heads a longer one, or ""."""
    head = head_of(title)
    words = head.split()
    is_distinct = is_coined(head) or any(map(str.isdigit, head))
    is_name = len(words) == 1 or not HEAD_END.search(title) or (len(words) <= _LONGEST_HEAD and is_distinct)
    return head if is_name and len(head) <= _LONGEST_NAME else ""
