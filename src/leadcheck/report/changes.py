"""The changes between two states of the ledger, for a terminal, a pull request or a program."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Any

from leadcheck.ledger.history import Change, State
from leadcheck.model import Basis, Result, Verdict
from leadcheck.report.as_json import dumps, record_json
from leadcheck.report.claims import texts_to_compare
from leadcheck.report.screen import LABEL_WIDTH, LOOKS, Screen
from leadcheck.report.wordiff import markdown_diff
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text


def show(screen: Screen, title: str, changes: Sequence[Change]) -> None:
    """Prints the tally, and each change with its claim and its verdicts."""
    screen.line((f"{title}: ", "bold"), _tally(changes))
    for change in changes:
        result = change.state.result
        colour = LOOKS[result.verdict][1] if change.after else "dim"
        label = (change.kind.ljust(LABEL_WIDTH), "bold")
        screen.line(screen.diff(*_claim_texts(change)), "  ", (_verdicts(change), colour), lead_in=label)
        needs_explaining = result.verdict != Verdict.VERIFIED or result.basis == Basis.HUMAN
        if needs_explaining and (why := _why(change)):
            screen.line((why, "dim"), indent=LABEL_WIDTH)
        for name, old, new in change.at_source:
            screen.line(f"{name}: ", screen.diff(old, new), indent=LABEL_WIDTH)


def as_markdown(title: str, changes: Sequence[Change]) -> str:
    """The tally, and a table with a row for each change."""
    header = ("change", "lead", "verdict", "checked against", "evidence", "file")
    table = markdown_table(header, map(_markdown_row, changes))
    return "\n".join([f"## leadcheck: {markdown_text(title)}", "", f"{_tally(changes).capitalize()}.", *table, ""])


def as_json(title: str, changes: Sequence[Change]) -> str:
    """The changes as JSON, each with the lead as it was before and after."""
    listed = [
        {
            "kind": change.kind,
            "before": _state_json(change.before) if change.before else None,
            "after": _state_json(change.after) if change.after else None,
            "at_source": [{"field": name, "before": old, "after": new} for name, old, new in change.at_source],
        }
        for change in changes
    ]
    return dumps({"compared": title, "changes": listed})


def _is_at_source(change: Change) -> bool:
    """Whether only the source's record has changed, and not the claim or its verdict."""
    return change.kind == "source"


def _tally(changes: Sequence[Change]) -> str:
    """How many changes there are of each kind: "2 added, 1 removed"."""
    kinds = Counter("changed at the source" if _is_at_source(change) else change.kind for change in changes)
    return ", ".join(f"{number} {kind}" for kind, number in kinds.items()) or "no change"


def _verdicts(change: Change) -> str:
    """The verdict before and after with an arrow between them, or just one if they read the same."""
    verdicts = (_verdict_text(state.result) for state in (change.before, change.after) if state)
    return " → ".join(dict.fromkeys(verdicts))


def _verdict_text(result: Result) -> str:
    return f"{result.verdict} ({result.basis if result.verdict == Verdict.VERIFIED else result.reason})"


def _claim_texts(change: Change) -> tuple[str, str]:
    """The claim before and after, with every field that was edited."""
    return texts_to_compare((change.before or change.state).claim, change.state.claim)


def _why(change: Change) -> str:
    """The evidence for the new verdict, or "" if the change brought none."""
    return change.after.result.why if change.after and not _is_at_source(change) else ""


def _markdown_row(change: Change) -> list[str]:
    record = change.state.result.record
    evidence = [markdown_text(_why(change))]
    evidence += [f"{name}: {markdown_diff(old, new)}" for name, old, new in change.at_source]
    return [
        change.kind,
        markdown_diff(*_claim_texts(change)),
        _verdicts(change),
        markdown_link(record.title, record.url) if record else "",
        " ".join(evidence).strip(),
        markdown_text(change.state.file),
    ]


def _state_json(state: State) -> dict[str, Any]:
    return {
        "key": state.claim.key,
        "name": state.claim.label,
        "file": state.file,
        "claimed": state.claim.to_json(),
        "verdict": state.result.verdict,
        "reason": state.result.reason,
        "basis": state.result.basis,
        "record": record_json(state.result.record),
    }
