"""What is known of one lead while it is being examined."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from leadcheck.match import thresholds
from leadcheck.match.decide import decide
from leadcheck.model import Check, Claim, Outcome, Record, Result, Verdict
from leadcheck.model.question import Answer


@dataclass(frozen=True)
class Context:
    today: date
    sites: dict[str, str] = field(default_factory=dict)
    keys: frozenset[str] = frozenset()  # the optional services that there is a key for


@dataclass
class Case:
    claim: Claim
    context: Context
    checks: list[Check] = field(default_factory=list)
    record: Record | None = None
    published: Record | None = None
    candidates: list[Record] = field(default_factory=list)  # best first
    is_ambiguous: bool = False  # several candidates fit equally, so none is applied as a fix

    @property
    def verdict(self) -> Verdict:
        return decide(self.checks)[0]

    @property
    def reason(self) -> str:
        return decide(self.checks)[1]

    @property
    def has_failed(self) -> bool:
        return self.verdict is Verdict.REJECTED

    def passes(self, field: str, detail: str, quote: str = "") -> None:
        self.checks.append(Check(field, Outcome.PASS, detail, quote=quote))

    def exists_only(self, field: str) -> None:
        detail = "The lead claims nothing about the work, so only its existence was checked."
        self.checks.append(Check(field, Outcome.PASS, detail, "exists-only"))

    def fails(self, field: str, reason: str, detail: str, quote: str = "", claimed: str = "", found: str = "") -> None:
        if self.claim.inferred and field in ("name", "title", "owner"):
            detail = f"{detail} The name was inferred from nearby text, so this is left to you."
            self.checks.append(Check(field, Outcome.DOUBT, detail, "weak-match", quote, claimed, found))
        else:
            self.checks.append(Check(field, Outcome.FAIL, detail, reason, quote, claimed, found))

    def doubts(self, field: str, reason: str, detail: str, quote: str = "") -> None:
        self.checks.append(Check(field, Outcome.DOUBT, detail, reason, quote))

    def remarks(self, field: str, detail: str, outcome: Outcome = Outcome.INFO) -> None:
        self.checks.append(Check(field, outcome, detail))

    def unanswered(self, field: str, *answers: Answer) -> None:
        reason = "rate-limited" if any(answer.rate_limited for answer in answers) else "unreachable"
        problems = "; ".join(dict.fromkeys(answer.problem for answer in answers if answer.problem))
        self.checks.append(Check(field, Outcome.UNKNOWN, f"Could not be checked: {problems}.", reason))

    def result(self) -> Result:
        verdict, reason = decide(self.checks)
        candidates = tuple(dict.fromkeys(record.facts() for record in self.candidates))[: thresholds.CANDIDATES]
        return Result(
            verdict,
            reason,
            checks=tuple(self.checks),
            record=self.record.facts() if self.record else None,
            published=self.published.facts() if self.published else None,
            suggestion=candidates[0] if candidates else None,
            candidates=candidates if len(candidates) > 1 else (),
        )
