"""A diff for a terminal, a pull request or a program."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from leadcheck.ledger.history import Change, State
from leadcheck.model import Basis, Verdict
from leadcheck.report.as_json import dumps, record_json
from leadcheck.report.screen import LOOKS, Screen
from leadcheck.report.wordiff import word_diff
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text


def _tally(changes: Sequence[Change]) -> str:
    kinds = Counter(change.kind.replace("source", "changed at the source") for change in changes)
    return ", ".join(f"{number} {kind}" for kind, number in kinds.items()) or "no change"


def _verdicts(change: Change) -> str:
    results = (state.result for state in (change.before, change.after) if state)
    told = (f"{r.verdict} ({r.basis if r.verdict == 'verified' else r.reason})" for r in results)
    return " → ".join(dict.fromkeys(told))


def _claims(change: Change) -> tuple[str, str]:
    old, new = (change.before or change.state).claim, change.state.claim
    if old.describe() != new.describe() or old == new:
        return old.describe(), new.describe()
    return tuple(f"{c.describe()} {c.title} {', '.join(c.authors)}" for c in (old, new))  # type: ignore[return-value]


def _why(change: Change) -> str:
    return change.after.result.why if change.after and change.kind != "source" else ""


def show(screen: Screen, title: str, changes: Sequence[Change]) -> None:
    screen.line((f"{title}: ", "bold"), _tally(changes))
    for change in changes:
        colour = LOOKS[change.state.result.verdict][1] if change.after else "dim"
        screen.line(
            screen.diff(*_claims(change)), "  ", (_verdicts(change), colour), lead_in=(f"{change.kind:<9}", "bold")
        )
        if _why(change) and (
            change.state.result.verdict != Verdict.VERIFIED or change.state.result.basis == Basis.HUMAN
        ):
            screen.line((_why(change), "dim"), indent=9)
        for name, old, new in change.at_source:
            screen.line(f"{name}: ", screen.diff(old, new), indent=9)


def _marked(old: str, new: str) -> str:
    looks = {"same": "{}", "old": "<del>{}</del>", "new": "<ins>{}</ins>"}
    return " ".join(looks[side].format(markdown_text(words)) for side, words in word_diff(old, new))


def as_markdown(title: str, changes: Sequence[Change]) -> str:
    def row(change: Change) -> list[str]:
        record = change.state.result.record
        evidence = [
            markdown_text(_why(change)),
            *(f"{name}: {_marked(old, new)}" for name, old, new in change.at_source),
        ]
        link = markdown_link(record.title, record.url) if record else ""
        return [
            change.kind,
            _marked(*_claims(change)),
            _verdicts(change),
            link,
            " ".join(evidence).strip(),
            markdown_text(change.state.file),
        ]

    rows = markdown_table(("change", "lead", "verdict", "checked against", "evidence", "file"), map(row, changes))
    return "\n".join([f"## leadcheck: {markdown_text(title)}", "", f"{_tally(changes).capitalize()}.", *rows, ""])


def as_json(title: str, changes: Sequence[Change]) -> str:
    def side(state: State | None) -> dict[str, Any] | None:
        if not state:
            return None
        result = state.result
        verdict = {
            "verdict": result.verdict,
            "reason": result.reason,
            "basis": result.basis,
            "record": record_json(result.record),
        }
        return {
            "key": state.claim.key,
            "name": state.claim.label,
            "file": state.file,
            "claimed": state.claim.to_json(),
        } | verdict

    listed = [
        {"kind": each.kind, "before": side(each.before), "after": side(each.after)}
        | {"at_source": [{"field": name, "before": old, "after": new} for name, old, new in each.at_source]}
        for each in changes
    ]
    return dumps({"compared": title, "changes": listed})
