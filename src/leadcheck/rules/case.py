"""What is known of one lead while it is being examined."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from leadcheck.match import thresholds
from leadcheck.match.decide import decide
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason, Result, Verdict, Work
from leadcheck.model.question import AnyAnswer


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
    record: Work | None = None
    published: Paper | None = None
    candidates: list[Work] = field(default_factory=list)  # best first
    is_ambiguous: bool = False  # several candidates fit equally, so none is applied as a fix

    @property
    def verdict(self) -> Verdict:
        return decide(self.checks)[0]

    @property
    def reason(self) -> Reason:
        return decide(self.checks)[1]

    @property
    def has_failed(self) -> bool:
        return self.verdict is Verdict.REJECTED

    def passes(self, field: Field, detail: str, quote: str = "") -> None:
        self.checks.append(Check(field, Outcome.PASS, detail, quote=quote))

    def exists_only(self, field: Field) -> None:
        detail = "The lead claims nothing about the work, so only its existence was checked."
        self.checks.append(Check(field, Outcome.PASS, detail, Reason.EXISTS_ONLY))

    def fails(
        self, field: Field, reason: Reason, detail: str, quote: str = "", claimed: str = "", found: str = ""
    ) -> None:
        if self.claim.inferred and field in (Field.NAME, Field.TITLE, Field.OWNER):
            detail = f"{detail} The name was inferred from nearby text, so this is left to you."
            self.checks.append(Check(field, Outcome.DOUBT, detail, Reason.WEAK_MATCH, quote, claimed, found))
        else:
            self.checks.append(Check(field, Outcome.FAIL, detail, reason, quote, claimed, found))

    def doubts(self, field: Field, reason: Reason, detail: str, quote: str = "") -> None:
        self.checks.append(Check(field, Outcome.DOUBT, detail, reason, quote))

    def remarks(self, field: Field, detail: str, outcome: Outcome = Outcome.INFO) -> None:
        self.checks.append(Check(field, outcome, detail))

    def unanswered(self, field: Field, *answers: AnyAnswer) -> None:
        reason = Reason.RATE_LIMITED if any(answer.rate_limited for answer in answers) else Reason.UNREACHABLE
        problems = "; ".join(dict.fromkeys(answer.problem for answer in answers if answer.problem))
        self.checks.append(Check(field, Outcome.UNKNOWN, f"Could not be checked: {problems}.", reason))

    def result(self) -> Result:
        verdict, reason = decide(self.checks)
        candidates = tuple(dict.fromkeys(record.to_record().facts() for record in self.candidates))[
            : thresholds.CANDIDATES
        ]
        return Result(
            verdict,
            reason,
            checks=tuple(self.checks),
            record=self.record.to_record().facts() if self.record else None,
            published=self.published.to_record().facts() if self.published else None,
            suggestion=candidates[0] if candidates else None,
            candidates=candidates if len(candidates) > 1 else (),
        )
