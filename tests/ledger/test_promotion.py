"""When a new judgement takes the place of a stored result."""

from dataclasses import replace

import pytest

from leadcheck.ledger.entry import Entry
from leadcheck.ledger.promotion import should_replace
from leadcheck.model import Basis, Claim, Judgement, Reason, Result, Verdict

EXPIRED, FRESH_SINCE, EARLIER, TODAY = "2026-01-01", "2026-02-01", "2026-03-01", "2026-04-01"
VERIFIED = Result(Verdict.VERIFIED, Reason.MATCH, Basis.PRIMARY, checked=EARLIER)
REJECTED = replace(VERIFIED, verdict=Verdict.REJECTED, reason=Reason.WRONG_WORK)
RETRACTED = replace(REJECTED, reason=Reason.RETRACTED)
UNREACHABLE = Result(Verdict.UNCHECKED, Reason.UNREACHABLE, provisional=True)


def provisional(result):
    return replace(result, provisional=True)


def from_catalog(result):
    return replace(result, basis=Basis.CATALOG, provisional=True)


def replaces(old, new, *, is_degraded=False, notes=(), **prior_fields):
    prior = Entry("a.md", Claim("Zeta"), old, **prior_fields)
    return should_replace(prior, Judgement(new, [], is_degraded), notes, FRESH_SINCE)


@pytest.mark.parametrize("old", [VERIFIED, REJECTED, from_catalog(VERIFIED), UNREACHABLE])
def test_no_answer_replaces_nothing(old):
    assert not replaces(old, UNREACHABLE, is_degraded=True, notes=("new",))


def test_an_unchecked_lead_takes_a_new_reason_or_any_answer():
    assert replaces(UNREACHABLE, replace(UNREACHABLE, reason=Reason.RATE_LIMITED))
    assert replaces(UNREACHABLE, from_catalog(VERIFIED))


@pytest.mark.parametrize("old", [VERIFIED, provisional(VERIFIED)])
@pytest.mark.parametrize("new", [from_catalog(REJECTED), provisional(REJECTED), from_catalog(RETRACTED)])
def test_weaker_evidence_does_not_overturn_a_firm_verdict(old, new):
    assert not replaces(old, new, is_degraded=True)
    assert not replaces(old, new, is_degraded=True, notes=("new",))


def test_weaker_evidence_overturns_a_verdict_that_was_weak_too():
    assert replaces(provisional(REJECTED), from_catalog(VERIFIED), is_degraded=True)


@pytest.mark.parametrize("reason", [Reason.RETRACTED, Reason.WITHDRAWN])
def test_the_issuer_taking_a_work_back_counts_even_in_an_outage(reason):
    assert replaces(VERIFIED, provisional(replace(REJECTED, reason=reason)), is_degraded=True)


def test_weaker_evidence_brings_the_checks_of_new_notes_only_on_the_same_basis():
    assert replaces(VERIFIED, provisional(VERIFIED), is_degraded=True, notes=("new",))
    assert not replaces(VERIFIED, provisional(VERIFIED), is_degraded=True)
    assert not replaces(VERIFIED, from_catalog(VERIFIED), is_degraded=True, notes=("new",))


def test_the_same_verdict_from_fewer_sources_replaces_only_an_expired_one():
    thinner = replace(VERIFIED, reason=Reason.EXISTS_ONLY, checked=TODAY)
    assert not replaces(VERIFIED, thinner, is_degraded=True)
    assert replaces(VERIFIED, thinner, is_degraded=True, notes=("new",))
    assert replaces(replace(VERIFIED, checked=EXPIRED), thinner, is_degraded=True)


def test_another_result_other_notes_or_other_rules_replace():
    assert replaces(VERIFIED, REJECTED)
    assert replaces(VERIFIED, VERIFIED, notes=("new",))
    assert replaces(VERIFIED, VERIFIED, rules=0)


def test_the_day_moves_only_when_final_evidence_has_expired():
    again, expired = replace(VERIFIED, checked=TODAY), replace(VERIFIED, checked=EXPIRED)
    assert not replaces(VERIFIED, again)
    assert replaces(expired, again)
    assert not replaces(expired, expired)
    assert not replaces(from_catalog(expired), from_catalog(again))
