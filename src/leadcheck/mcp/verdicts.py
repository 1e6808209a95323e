"""Leads and their verdicts in the short form that an agent is given."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from leadcheck.ledger.status import LeadStatus
from leadcheck.mcp.bounds import FEW, first_of
from leadcheck.mcp.results import Evidence, LeadVerdict, Work
from leadcheck.model import Basis, Outcome, Record, Result, Verdict
from leadcheck.model.checked import not_checked
from leadcheck.model.differences import describe_correction
from leadcheck.model.vocabulary import WORST_FIRST
from leadcheck.text.display import count

_AUTHORS_NAMED = 3
_CANDIDATES_NAMED = 3


def worst_first(items: Iterable[LeadStatus]) -> list[LeadStatus]:
    """The leads that need something first, so that the first page has them."""
    return sorted(items, key=lambda item: (item.is_settled, WORST_FIRST.index(item.result.verdict)))


def counts_in_words(counts: Mapping[str, int]) -> str:
    """The leads by verdict, as in "3 leads: 2 verified, 1 rejected."."""
    each = ", ".join(f"{number} {verdict}" for verdict, number in counts.items() if number)
    return f"{count(sum(counts.values()), 'lead')}: {each}." if each else "No leads."


def lead_verdict(item: LeadStatus) -> LeadVerdict:
    """A lead with its verdict, the evidence for it, and any correction."""
    lead, result = item.lead, item.result
    others = [] if result.verdict is Verdict.VERIFIED else [each for each in result.choices if each != result.record]
    return LeadVerdict(
        lead=lead.claim.describe(),
        place=item.place,
        verdict=result.verdict.value,
        reason=result.reason,
        basis=basis_of(result.basis),
        evidence=_evidence(result),
        work=work_of(result.record) if result.record else None,
        correction=describe_correction(lead.claim, result.correction) if result.correction else "",
        candidates=[work_of(record) for record in others[:_CANDIDATES_NAMED]],
        warnings=first_of(item.warnings),
        not_checked=first_of(not_checked(result, lead.unchecked)),
    )


def basis_of(basis: Basis | None) -> str:
    """What a verdict rests on, or "" for a primary source, which goes without saying."""
    return basis if basis and basis is not Basis.PRIMARY else ""


def _evidence(result: Result) -> list[Evidence]:
    """The check that decided, and then those that failed or stayed open. Of a verified lead, those that passed."""
    is_verified = result.verdict is Verdict.VERIFIED
    aside = (Outcome.WARN, Outcome.INFO) if is_verified else (Outcome.WARN, Outcome.INFO, Outcome.PASS)
    deciding = [result.deciding] if result.deciding else []
    checks = dict.fromkeys([*deciding, *(check for check in result.checks if check.outcome not in aside)])
    title = result.record.title if result.record else ""  # the agent has it already
    return [
        Evidence(outcome=check.outcome, finding=check.detail, quote="" if check.quote == title else check.quote)
        for check in list(checks)[:FEW]
    ]


def work_of(record: Record) -> Work:
    """A record with its first few authors."""
    others = len(record.authors) - _AUTHORS_NAMED
    authors = ", ".join(record.authors[:_AUTHORS_NAMED]) + (f" and {others} more" if others > 0 else "")
    return Work(title=record.title, authors=authors, venue=record.venue, year=record.year, url=record.url)
