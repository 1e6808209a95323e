"""Word-level differences, for every format to show in its own way."""

from __future__ import annotations

from difflib import SequenceMatcher

from leadcheck.model import Outcome, Result
from leadcheck.text.normalise import spelling_key


def word_diff(old: str, new: str) -> list[tuple[str, str]]:
    """Runs of words, each "same", "old" or "new". Case and punctuation make no difference."""
    before, after = old.split(), new.split()
    matcher = SequenceMatcher(
        None, [spelling_key(word) for word in before], [spelling_key(word) for word in after], autojunk=False
    )
    runs = []
    for step, a, b, c, d in matcher.get_opcodes():
        sides = [("same", after[c:d])] if step == "equal" else [("old", before[a:b]), ("new", after[c:d])]
        runs += [(side, " ".join(run)) for side, run in sides if run]
    return runs


def claimed_and_found(result: Result) -> tuple[str, str] | None:
    disputed = (c for c in result.checks if c.outcome in (Outcome.FAIL, Outcome.DOUBT) and c.claimed and c.found)
    return next(((check.claimed, check.found) for check in disputed), None)
