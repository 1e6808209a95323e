"""One lead's line in the ledger."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from leadcheck.match.decide import RULES, decide
from leadcheck.model import Action, Basis, Check, Claim, Field, Outcome, Reason, Record, Result, Value, Verdict, digest

FORMAT = 1


class NewerFormat(Exception):
    """A line that a later release wrote."""


@dataclass(frozen=True)
class Decision(Value):
    action: Action
    who: str
    when: str
    why: str = ""
    claim: str = ""  # the fingerprint of the claim decided on
    over: str = ""  # the machine's verdict and reason at the time
    record: Record | None = None  # the work accepted

    ENUM_FIELDS: ClassVar = {"action": Action}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return super().from_json(data | {"record": Record.from_json(data["record"]) if data.get("record") else None})

    def describe(self) -> str:
        done = {Action.ACCEPT: "Accepted", Action.REJECT: "Rejected", Action.UNDO: "Decision undone"}[self.action]
        return f"{done} by {self.who} on {self.when[:10]}{f': {self.why}' if self.why else '.'}"


@dataclass(frozen=True)
class Past(Value):
    """An earlier verdict, on this claim or on the one that it was edited from."""

    day: str = ""
    verdict: str = ""
    reason: str = ""
    key: str = ""
    claim: str = ""
    detail: str = ""


@dataclass(frozen=True)
class Figure(Value):
    """Whether a figure that a chapter credits to the work stands in it."""

    figure: str
    outcome: str  # found, absent, readme (only in its repo's README) or unread
    where: str = ""
    passage: str = ""


@dataclass(frozen=True)
class Entry:
    file: str
    claim: Claim
    result: Result  # the machine's
    section: str = ""
    notes: tuple[str, ...] = ()
    history: tuple[Past, ...] = ()
    decisions: tuple[Decision, ...] = ()
    figures: tuple[Figure, ...] = ()
    rules: int = RULES
    flaw: str = ""  # why the line as read can't be trusted

    @property
    def key(self) -> str:
        return self.claim.key

    @property
    def decision(self) -> Decision | None:
        """The decision in force. One on another claim has lapsed."""
        own = [decision for decision in self.decisions if decision.claim == self.claim.fingerprint]
        return own[-1] if own and own[-1].action != Action.UNDO else None

    @property
    def machine_verdict(self) -> str:
        return f"{self.result.verdict}/{self.result.reason}"

    @cached_property
    def effective(self) -> Result:
        """The machine's result, under the decision in force."""
        decision, result = self.decision, self.result
        if not decision:
            return result
        is_accepted = decision.action == Action.ACCEPT
        reason = (
            Reason.ACCEPTED if is_accepted else result.reason if result.verdict is Verdict.REJECTED else Reason.DECIDED
        )
        check = Check(Field.DECISION, Outcome.PASS if is_accepted else Outcome.FAIL, decision.describe(), reason)
        result = replace(result, reason=reason, basis=Basis.HUMAN, checks=(*result.checks, check))
        if is_accepted:
            return replace(result, verdict=Verdict.VERIFIED, record=decision.record, suggestion=None, correction=None)
        return replace(result, verdict=Verdict.REJECTED, correction=None)

    def as_past(self) -> Past:
        effective = self.effective
        return Past(
            effective.checked, effective.verdict.value, effective.reason, self.key, self.claim.describe(), effective.why
        )

    def _head(self) -> dict[str, Any]:
        effective = self.effective
        return {"key": self.key, "verdict": effective.verdict, "reason": effective.reason, "basis": effective.basis}

    @cached_property
    def line(self) -> str:
        result = self.result.to_json()
        machine = {name: result.pop(name, None) for name in ("verdict", "reason", "basis")}
        data = self._head() | {"name": self.claim.label, "claimed": self.claim.to_json()} | result
        extras = {
            "record_hash": self.result.record and digest(self.result.record.to_json()),
            "machine": self.decision and machine,
            "lead_notes": self.notes,
            **{name: [each.to_json() for each in getattr(self, name)] for name in ("figures", "history", "decisions")},
            "section": self.section,
        }
        data |= {name: value for name, value in extras.items() if value}
        return _sealed(data | {"file": self.file, "rules": self.rules, "format": FORMAT})

    @classmethod
    def from_line(cls, line: str) -> Entry:
        """Raises ValueError for a line that is no entry at all."""
        try:
            data = json.loads(line)
            if data["format"] > FORMAT:
                raise NewerFormat
            entry = cls(
                data["file"],
                Claim.from_json(data["claimed"]),
                Result.from_json(data | data.get("machine", {})),
                data.get("section", ""),
                tuple(data.get("lead_notes", ())),
                tuple(map(Past.from_json, data.get("history", ()))),
                tuple(map(Decision.from_json, data.get("decisions", ()))),
                tuple(map(Figure.from_json, data.get("figures", ()))),
                data["rules"],
            )
            if flaw := entry._flaw(data, line):
                return replace(entry, flaw=flaw)
        except (TypeError, LookupError, AttributeError, RecursionError) as error:
            raise ValueError(f"a field is missing or of the wrong type ({error})") from None
        entry.__dict__["line"] = line  # so that an unchanged entry is written back as it was read
        return entry

    def _flaw(self, data: dict[str, Any], line: str) -> str:
        result, claim = self.result, self.claim
        if decide(result.checks) != (result.verdict, result.reason) or any(
            data.get(k) != v for k, v in self._head().items()
        ):
            return "its key or verdict is not the one that its claim, checks and decisions give"
        if result.verdict is Verdict.VERIFIED and not (result.record and claim.arxiv in ("", result.record.arxiv)):
            return "its record is not the work that it claims"
        seal = data.pop("seal", "")
        # The second test forgives a tool that only changed the line's spacing.
        if seal != _seal(line.rpartition(', "seal": ')[0] + "}") and seal != _seal(_dumps(data)):
            return "it does not match its seal"
        return ""


def _seal(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def _dumps(data: dict[str, Any]) -> str:
    # Some readers split lines at these too.
    text = json.dumps(data, ensure_ascii=False)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def _sealed(data: dict[str, Any]) -> str:
    text = _dumps(data)
    return f'{text[:-1]}, "seal": "{_seal(text)}"}}'


def all_decisions(entries: Iterable[Entry]) -> tuple[Decision, ...]:
    unique = dict.fromkeys(decision for entry in entries for decision in entry.decisions)
    return tuple(sorted(unique, key=lambda decision: decision.when))


def merged(first: Entry, second: Entry, *, keep_first: bool = False) -> Entry:
    """Two lines for one lead, as a git merge leaves them: the better evidence, and everybody's decisions."""
    if first.flaw or second.flaw:
        return first if first.flaw else second

    def worth(entry: Entry) -> tuple[bool, bool, str]:
        return entry.result.verdict is not Verdict.UNCHECKED, entry.result.basis is Basis.PRIMARY, entry.result.checked

    best = first if keep_first else max(first, second, key=worth)
    history = tuple(sorted(dict.fromkeys(first.history + second.history), key=lambda past: past.day))
    figures = {figure.figure: figure for entry in (first, second, best) for figure in entry.figures}
    return replace(
        best,
        history=history,
        decisions=all_decisions((first, second)),
        figures=tuple(figures[f] for f in sorted(figures)),
    )
