"""From checks to a verdict."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.model import Check, Outcome, Verdict

# Raise this when a change of rules should make `verify` judge stored leads again.
RULES = 1

# A definite answer against the claim stands whatever else is unknown; a doubt may yet be settled by what is.
_PRECEDENCE = (
    (Outcome.FAIL, Verdict.REJECTED),
    (Outcome.UNKNOWN, Verdict.UNCHECKED),
    (Outcome.DOUBT, Verdict.REVIEW),
)


def decide(checks: Sequence[Check]) -> tuple[Verdict, str]:
    for outcome, verdict in _PRECEDENCE:
        for check in checks:
            if check.outcome is outcome:
                return verdict, check.reason
    passed = [check for check in checks if check.outcome is Outcome.PASS]
    if not passed:
        return Verdict.REVIEW, "weak-match"
    return Verdict.VERIFIED, "exists-only" if any(check.reason == "exists-only" for check in passed) else "match"
