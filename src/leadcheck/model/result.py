"""A verdict and the checks behind it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

from leadcheck.model.claim import Claim
from leadcheck.model.record import Record
from leadcheck.model.value import Value
from leadcheck.model.vocabulary import Basis, Field, Outcome, Reason, Verdict


@dataclass(frozen=True)
class Check(Value):
    """One comparison: `detail` says what was compared and found, `quote` holds the source's deciding words."""

    field: Field
    outcome: Outcome
    detail: str
    reason: Reason = Reason.NONE
    quote: str = ""
    claimed: str = ""
    found: str = ""

    ENUM_FIELDS: ClassVar = {"field": Field, "reason": Reason}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the check. An unknown outcome raises ValueError."""
        return super().from_json(data | {"outcome": Outcome(data["outcome"])})


@dataclass(frozen=True)
class Result(Value):
    """A verdict with its evidence."""

    verdict: Verdict
    reason: Reason
    basis: Basis | None = None
    checks: tuple[Check, ...] = ()
    record: Record | None = None
    published: Record | None = None  # the venue's version of a preprint
    suggestion: Record | None = None
    candidates: tuple[Record, ...] = ()
    correction: Claim | None = None  # the claim as `fix` would write it; it has been verified
    notes: tuple[Check, ...] = ()  # checks of a note's terms, which never decide the verdict
    checked: str = ""  # the day of the oldest evidence
    provisional: bool = False  # a source was down, so the next run asks again
    # The sources that answered for a rejected or doubted lead, and those that did not. A result that was stored
    # without them is still the same result.
    asked: tuple[str, ...] = field(default=(), compare=False)
    unanswered: tuple[str, ...] = field(default=(), compare=False)

    ENUM_FIELDS: ClassVar = {"reason": Reason}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the result with its nested values. An unknown verdict or basis raises ValueError."""
        nested: dict[str, Any] = {
            "verdict": Verdict(data["verdict"]),
            "basis": Basis(data["basis"]) if data.get("basis") else None,
            "checks": [Check.from_json(check) for check in data.get("checks", ())],
            "notes": [Check.from_json(check) for check in data.get("notes", ())],
            "candidates": [Record.from_json(record) for record in data.get("candidates", ())],
            "correction": Claim.from_json(data["correction"]) if data.get("correction") else None,
        }
        nested |= {k: Record.from_json(data[k]) for k in ("record", "published", "suggestion") if data.get(k)}
        return super().from_json(data | nested)

    @property
    def choices(self) -> tuple[Record, ...]:
        """The works a reviewer may pick from."""
        return self.candidates or ((self.suggestion,) if self.suggestion else ())

    @property
    def rivals(self) -> tuple[Record, ...]:
        """The candidates of a lead in review, if there are several and none of them was taken for its work."""
        is_open = self.verdict is Verdict.REVIEW and not self.record and len(self.choices) > 1
        return self.choices if is_open else ()

    @property
    def deciding(self) -> Check | None:
        """The check that gave the verdict its reason, or else the last that passed."""
        decisive = (check for check in self.checks if check.reason == self.reason)
        passed = (check for check in reversed(self.checks) if check.outcome is Outcome.PASS)
        return next(decisive, None) or next(passed, None)

    @property
    def why(self) -> str:
        """The deciding check's sentence."""
        return check.detail if (check := self.deciding) else ""


@dataclass(frozen=True)
class Judgement:
    """A result as the engine reached it in one run."""

    result: Result
    batches: list[int]  # the stored replies that it rests on
    is_degraded: bool  # some source did not answer
