"""What is known of one lead while it is being examined."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from datetime import date

from leadcheck.match import thresholds
from leadcheck.match.decide import decide
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason, Result, Verdict, Work
from leadcheck.model.question import AnyAnswer

Missing = list[AnyAnswer]  # the answers that did not come, each with its `problem`


@dataclass(frozen=True)
class Context:
    """What the rules know besides the lead and the sources' answers."""

    today: date
    sites: dict[str, str] = field(default_factory=dict)  # each publisher's site, from the settings
    keys: frozenset[str] = frozenset()  # the optional services that there is a key for


@dataclass
class Case:
    """One claim, with the checks made and the works found so far."""

    claim: Claim
    context: Context
    checks: list[Check] = field(default_factory=list)
    record: Work | None = None  # the work that the claim was compared with
    published: Paper | None = None  # the venue's version of that work
    candidates: list[Work] = field(default_factory=list)  # what the lead may have meant, best first
    is_ambiguous: bool = False  # several candidates fit equally, so none is applied as a fix

    @property
    def verdict(self) -> Verdict:
        """The verdict that the checks so far give."""
        return decide(self.checks)[0]

    @property
    def reason(self) -> Reason:
        """The reason for the verdict so far."""
        return decide(self.checks)[1]

    @property
    def has_failed(self) -> bool:
        """Whether some check has rejected the lead."""
        return self.verdict is Verdict.REJECTED

    def add_pass(self, field: Field, detail: str, quote: str = "") -> None:
        """Adds a check that bears the claim out."""
        self.checks.append(Check(field, Outcome.PASS, detail, quote=quote))

    def add_exists_only(self) -> None:
        """Adds a pass which says that the lead gave nothing to compare with the work."""
        detail = "The lead claims nothing about the work, so only its existence was checked."
        self.checks.append(Check(Field.CLAIM, Outcome.PASS, detail, Reason.EXISTS_ONLY))

    def add_failure(
        self, field: Field, reason: Reason, detail: str, quote: str = "", claimed: str = "", found: str = ""
    ) -> None:
        """Adds a check that rejects the lead. Where it rests on a reading that is only a guess, it is a doubt."""
        self.checks.append(self._softened(Check(field, Outcome.FAIL, detail, reason, quote, claimed, found)))

    def soften_guesses(self) -> None:
        """Makes a doubt of every failed check that rests on a guess, however it was added."""
        self.checks = [self._softened(check) for check in self.checks]

    def _softened(self, check: Check) -> Check:
        claim = self.claim
        if check.outcome is not Outcome.FAIL or check.reason == Reason.LISTED:
            return check
        # With no identifier, a misread name or title may have found another work altogether.
        is_found_by_guess = not claim.locator and claim.is_guess(Field.TITLE if claim.title else Field.NAME)
        if not (is_found_by_guess or claim.is_guess(check.field)):
            return check
        is_name = claim.inferred and check.field not in claim.guessed
        cause = "The name was inferred from nearby text" if is_name else "The item may have been misread"
        detail = f"{check.detail} {cause}, so this is left to you."
        return replace(check, outcome=Outcome.DOUBT, detail=detail, reason=Reason.WEAK_MATCH)

    def add_doubt(self, field: Field, reason: Reason, detail: str, quote: str = "") -> None:
        """Adds a check that leaves the lead to a person."""
        self.checks.append(Check(field, Outcome.DOUBT, detail, reason, quote))

    def add_remark(self, field: Field, detail: str) -> None:
        """Adds a piece of information that does not bear on the verdict."""
        self.checks.append(Check(field, Outcome.INFO, detail))

    def add_warning(self, field: Field, detail: str) -> None:
        """Adds a warning, which does not bear on the verdict."""
        self.checks.append(Check(field, Outcome.WARN, detail))

    def add_unanswered(self, field: Field, *answers: AnyAnswer) -> None:
        """Adds a check that could not be made, with the problems of the answers that did not come."""
        reason = Reason.RATE_LIMITED if any(answer.rate_limited for answer in answers) else Reason.UNREACHABLE
        problems = "; ".join(dict.fromkeys(answer.problem for answer in answers if answer.problem))
        self.checks.append(Check(field, Outcome.UNKNOWN, f"Could not be checked: {problems}.", reason))

    def result(self) -> Result:
        """The verdict and its evidence, in the form that the ledger keeps."""
        verdict, reason = decide(self.checks)
        distinct = dict.fromkeys(candidate.to_record().facts() for candidate in self.candidates)
        candidates = tuple(distinct)[: thresholds.CANDIDATES]
        return Result(
            verdict,
            reason,
            checks=tuple(self.checks),
            record=self.record.to_record().facts() if self.record else None,
            published=self.published.to_record().facts() if self.published else None,
            suggestion=candidates[0] if candidates else None,
            candidates=candidates if len(candidates) > 1 else (),
        )
