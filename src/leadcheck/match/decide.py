"""From checks to a verdict."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.model import Check, Outcome, Reason, Verdict

# Raise this when a change of rules should make `verify` judge stored leads again.
RULES = 2

# A failed check rejects a lead even if a source did not answer. A doubt waits for that source, which may settle it.
_PRECEDENCE = (
    (Outcome.FAIL, Verdict.REJECTED),
    (Outcome.UNKNOWN, Verdict.UNCHECKED),
    (Outcome.DOUBT, Verdict.REVIEW),
)


def decide(checks: Sequence[Check]) -> tuple[Verdict, Reason]:
    """The verdict that some checks add up to, and its reason. A lead is verified only if some check passed."""
    for outcome, verdict in _PRECEDENCE:
        for check in checks:
            if check.outcome is outcome:
                return verdict, check.reason
    passed = [check for check in checks if check.outcome is Outcome.PASS]
    if not passed:
        return Verdict.REVIEW, Reason.WEAK_MATCH
    if any(check.reason == Reason.EXISTS_ONLY for check in passed):
        return Verdict.VERIFIED, Reason.EXISTS_ONLY
    return Verdict.VERIFIED, Reason.MATCH
