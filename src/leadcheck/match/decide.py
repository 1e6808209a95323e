"""From checks to a verdict."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.model import Check, Outcome, Reason, Verdict

# Raise this when a change of rules should make `verify` judge stored leads again.
RULES = 1

# A definite answer against the claim stands whatever else is unknown; a doubt may yet be settled by what is.
_PRECEDENCE = (
    (Outcome.FAIL, Verdict.REJECTED),
    (Outcome.UNKNOWN, Verdict.UNCHECKED),
    (Outcome.DOUBT, Verdict.REVIEW),
)


def decide(checks: Sequence[Check]) -> tuple[Verdict, Reason]:
    for outcome, verdict in _PRECEDENCE:
        for check in checks:
            if check.outcome is outcome:
                return verdict, check.reason
    passed = [check for check in checks if check.outcome is Outcome.PASS]
    if not passed:
        return Verdict.REVIEW, Reason.WEAK_MATCH
    return Verdict.VERIFIED, Reason.EXISTS_ONLY if any(
        check.reason == Reason.EXISTS_ONLY for check in passed
    ) else Reason.MATCH
