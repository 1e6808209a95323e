"""One lead's line in the ledger."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar, Self

from leadcheck.ledger.attachments import Attachment, Searched
from leadcheck.ledger.sightings import Figure, Quotation
from leadcheck.ledger.topic_words import TopicWords, work_digest
from leadcheck.match.decide import RULES, decide
from leadcheck.model import Action, Basis, Check, Claim, Field, Outcome, Reason, Record, Result, Value, Verdict, digest
from leadcheck.reading import READER

FORMAT = 2
_FIRST_READER = 1  # a line of format 1 does not name its reader
_ONLY_STORED = ("words", "reader", "overruled")  # fields of a decision
_SEAL_LENGTH = 16  # hexadecimal digits


class NewerFormat(Exception):
    """A line that a later release wrote."""


@dataclass(frozen=True)
class Decision(Value):
    """A person's word on a claim."""

    action: Action
    who: str
    when: str
    why: str = ""
    claim: str = ""  # the fingerprint of the claim decided on
    over: str = ""  # the machine's verdict and reason at the time
    record: Record | None = None  # the work accepted
    words: tuple[str, ...] = ()  # the lines of each item that gives the claim; format 1 kept none
    reader: int = 0  # the version of the reader that took the claim from those words
    carried_from: str = ""  # the fingerprint of the claim that the same words were read as before
    overruled: tuple[str, ...] = ()  # the machine's objections to that claim

    ENUM_FIELDS: ClassVar = {"action": Action}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the decision with its record."""
        return super().from_json(data | {"record": Record.from_json(data["record"]) if data.get("record") else None})

    def to_json(self) -> dict[str, Any]:
        """The decision as reports show it, without what only serves to carry it over."""
        return {name: value for name, value in self.to_stored().items() if name not in _ONLY_STORED}

    def to_stored(self) -> dict[str, Any]:
        """The whole decision, as a ledger line has it."""
        return super().to_json()

    @property
    def identity(self) -> tuple[str, ...]:
        """What makes two copies the same decision, though each file binds its copy to its own words."""
        return self.action, self.who, self.when, self.why, self.claim

    @property
    def is_of_earlier_reader(self) -> bool:
        """Whether the decision's item may now be read as another claim with no edit to it."""
        return self.reader < READER

    @property
    def day(self) -> str:
        """The day of the decision, as YYYY-MM-DD."""
        return self.when.partition("T")[0]

    def describe(self) -> str:
        """The decision as a sentence: what, who, when and why."""
        done = {Action.ACCEPT: "Accepted", Action.REJECT: "Rejected", Action.UNDO: "Decision undone"}[self.action]
        ending = f": {self.why}" if self.why else "."
        return f"{done} by {self.who} on {self.day}{ending}"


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
class Entry:
    """What the ledger holds on one lead of one file."""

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
    reader: int = READER
    quotations: tuple[Quotation, ...] = ()
    chapters: tuple[str, ...] = ()  # as its lead has them
    attachment: Attachment | None = None
    searched: Searched | None = None
    topic_words: TopicWords | None = None

    @property
    def key(self) -> str:
        """The lead's name in the ledger."""
        return self.claim.key

    @property
    def decision(self) -> Decision | None:
        """The decision in force. One on another claim has lapsed."""
        own = [decision for decision in self.decisions if decision.claim == self.claim.fingerprint]
        return own[-1] if own and own[-1].action != Action.UNDO else None

    @property
    def machine_verdict(self) -> str:
        """The verdict and reason without any decision, as "verdict/reason"."""
        return f"{self.result.verdict}/{self.result.reason}"

    @property
    def objections(self) -> tuple[str, ...]:
        """The machine's checks that failed or left a doubt, each as "field/outcome"."""
        objecting = (check for check in self.result.checks if check.outcome in (Outcome.FAIL, Outcome.DOUBT))
        return tuple(f"{check.field}/{check.outcome}" for check in objecting)

    @cached_property
    def effective(self) -> Result:
        """The result that counts: the machine's, with the decision in force applied."""
        decision, result = self.decision, self.result
        if not decision:
            return result
        result = replace(result, basis=Basis.HUMAN, correction=None)
        if decision.action == Action.ACCEPT:
            check = Check(Field.DECISION, Outcome.PASS, decision.describe(), Reason.ACCEPTED)
            result = replace(result, verdict=Verdict.VERIFIED, record=decision.record, suggestion=None)
        else:
            reason = result.reason if result.verdict is Verdict.REJECTED else Reason.DECIDED
            check = Check(Field.DECISION, Outcome.FAIL, decision.describe(), reason)
            result = replace(result, verdict=Verdict.REJECTED)
        return replace(result, reason=check.reason, checks=(*result.checks, check))

    @property
    def current_topic_words(self) -> TopicWords | None:
        """The topic words, if they were read from the work that the lead is now verified as."""
        words, result = self.topic_words, self.effective
        is_of_work = words and result.record and words.work == work_digest(result.record)
        return words if is_of_work and result.verdict is Verdict.VERIFIED else None

    def without_evidence(self) -> Entry:
        """The entry with nothing that was read from its work's text."""
        return replace(self, figures=(), quotations=(), searched=None)

    def with_evidence_of(self, other: Entry) -> Entry:
        """The entry with the other's attached PDF, and with all that the other read from its work's text."""
        return replace(
            self,
            figures=other.figures,
            quotations=other.quotations,
            attachment=other.attachment,
            searched=other.searched,
            topic_words=other.topic_words,
        )

    def as_past(self) -> Past:
        """The entry's present verdict, in the form that a later entry keeps in its history."""
        effective = self.effective
        return Past(
            effective.checked, effective.verdict.value, effective.reason, self.key, self.claim.describe(), effective.why
        )

    def _head(self) -> dict[str, Any]:
        """The fields that open a line, all of which follow from the rest of it."""
        effective = self.effective
        return {"key": self.key, "verdict": effective.verdict, "reason": effective.reason, "basis": effective.basis}

    def to_line(self) -> str:
        """The entry as a sealed line of JSON."""
        result = self.result.to_json()
        machine = {name: result.pop(name, None) for name in ("verdict", "reason", "basis")}
        data = self._head() | {"name": self.claim.label, "claimed": self.claim.to_json()} | result
        extras = {
            "record_hash": "record" in result and digest(result["record"]),
            "machine": self.decision and machine,
            "lead_notes": self.notes,
            **{name: [each.to_json() for each in getattr(self, name)] for name in ("figures", "history")},
            "quotations": [each.to_json() for each in self.quotations],
            **{name: each.to_json() for name in ("attachment", "searched") if (each := getattr(self, name))},
            "topic_words": self.topic_words and self.topic_words.to_json(),
            "decisions": [decision.to_stored() for decision in self.decisions],
            "section": self.section,
            "chapters": self.chapters,
        }
        data |= {name: value for name, value in extras.items() if value}
        return _sealed(data | {"file": self.file, "reader": self.reader, "rules": self.rules, "format": FORMAT})

    @classmethod
    def from_line(cls, line: str) -> Entry:
        """Reads a line, and sets `flaw` if it was edited. Raises ValueError if it is no entry at all."""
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
                reader=data.get("reader", _FIRST_READER),
                quotations=tuple(map(Quotation.from_json, data.get("quotations", ()))),
                chapters=tuple(data.get("chapters", ())),
                attachment=Attachment.from_json(data["attachment"]) if "attachment" in data else None,
                searched=Searched.from_json(data["searched"]) if "searched" in data else None,
                topic_words=TopicWords.from_json(data["topic_words"]) if "topic_words" in data else None,
            )
            if flaw := entry._flaw(data, line):
                return replace(entry, flaw=flaw)
        except (TypeError, LookupError, AttributeError, RecursionError) as error:
            raise ValueError(f"a field is missing or of the wrong type ({error})") from None
        return entry

    def _flaw(self, data: dict[str, Any], line: str) -> str:
        """Why the line that this entry was read from can't be trusted, or ""."""
        result, claim = self.result, self.claim
        has_own_head = all(data.get(name) == value for name, value in self._head().items())
        if not has_own_head or decide(result.checks) != (result.verdict, result.reason):
            return "its key or verdict is not the one that its claim, checks and decisions give"
        has_claimed_record = result.record and claim.arxiv in ("", result.record.arxiv)
        if result.verdict is Verdict.VERIFIED and not has_claimed_record:
            return "its record is not the work that it claims"
        seal = data.pop("seal", "")
        # The second test forgives a tool that only changed the line's spacing.
        if seal != _seal(line.rpartition(', "seal": ')[0] + "}") and seal != _seal(_dumps(data)):
            return "it does not match its seal"
        return ""


def _seal(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:_SEAL_LENGTH]


def _dumps(data: dict[str, Any]) -> str:
    # Some programs split lines at these three characters too, so they are escaped.
    text = json.dumps(data, ensure_ascii=False)
    return text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029").replace("\x85", "\\u0085")


def _sealed(data: dict[str, Any]) -> str:
    text = _dumps(data)
    return f'{text[:-1]}, "seal": "{_seal(text)}"}}'


def all_decisions(entries: Iterable[Entry]) -> tuple[Decision, ...]:
    """The decisions of all these entries, each once, oldest first."""
    return distinct_decisions(decision for entry in entries for decision in entry.decisions)


def distinct_decisions(decisions: Iterable[Decision]) -> tuple[Decision, ...]:
    """The decisions, each once, oldest first. One that was carried over stands for the one that it came from."""
    unique: dict[tuple[str, ...], Decision] = {}
    for decision in decisions:
        known = unique.setdefault(decision.identity, decision)
        if decision.reader > known.reader:
            unique[decision.identity] = decision
    origins = {replace(each, claim=each.carried_from).identity for each in unique.values() if each.carried_from}
    return tuple(sorted((each for each in unique.values() if each.identity not in origins), key=lambda each: each.when))


def merged(first: Entry, second: Entry, *, keep_first: bool = False) -> Entry:
    """One entry from two for the same lead, as a git merge leaves them: the better evidence, and all decisions."""
    if first.flaw or second.flaw:
        return first if first.flaw else second

    def worth(entry: Entry) -> tuple[bool, bool, str]:
        return entry.result.verdict is not Verdict.UNCHECKED, entry.result.basis is Basis.PRIMARY, entry.result.checked

    best = first if keep_first else max(first, second, key=worth)
    history = tuple(sorted(dict.fromkeys(first.history + second.history), key=lambda past: past.day))
    return replace(
        best.with_evidence_of(_with_all_evidence(best, second if best is first else first, keep_first)),
        history=history,
        decisions=all_decisions((first, second)),
    )


def _with_all_evidence(best: Entry, other: Entry, is_best_later: bool) -> Entry:
    """The better entry with the evidence of both, or the one with the later PDF if they read different texts."""
    if best.attachment != other.attachment and not is_best_later:
        best, other = sorted((best, other), key=lambda each: each.attachment.when if each.attachment else "")[::-1]
    sources = {each.searched.source for each in (best, other) if each.searched}
    if len(sources) > 1 or len({each.attachment and each.attachment.sha256 for each in (best, other)}) > 1:
        return best
    # What one side could not read never hides what the other found.
    figures = sorted((*other.figures, *best.figures), key=lambda each: (each.figure, each.outcome != "unread"))
    quotations = sorted((*other.quotations, *best.quotations), key=lambda each: (each.words, each.outcome != "unread"))
    needing = [
        each.searched.chapters if each.searched else () for each in (best, other) if each.figures or each.quotations
    ]
    chapters = sorted({label for labels in needing for label in labels}) if all(needing) else []
    return replace(
        best,
        figures=tuple({each.figure: each for each in figures}.values()),
        quotations=tuple({each.words: each for each in quotations}.values()),
        searched=Searched(sources.pop(), tuple(chapters)) if sources else None,
    )
