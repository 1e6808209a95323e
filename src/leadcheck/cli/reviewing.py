"""The interactive review, which shows one lead at a time and takes a key for each."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import typer

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Action, Basis, Reason, Record, Verdict
from leadcheck.operations.decide import decide, default_work
from leadcheck.operations.references import load_with_all_references
from leadcheck.report.screen import Screen
from leadcheck.report.trail import show_evidence
from leadcheck.settings import Settings
from leadcheck.text.display import count


class _Choice(NamedTuple):
    """What the reviewer decided about a lead."""

    action: Action
    why: str
    url: str = ""


class _NoChoice(Enum):
    """How the reviewer left a lead undecided."""

    SKIP = auto()
    QUIT = auto()


def walk(settings: Settings, paths: Sequence[Path], who: str) -> None:
    """Shows each open lead and asks for a decision. Each is saved at once, so that quitting loses none."""
    status = load_with_all_references(settings, paths)
    items = sorted(filter(_is_open, status.items), key=lambda item: item.is_acknowledged)
    screen, decided = Screen(), 0
    for number, item in enumerate(items, 1):
        screen.console.clear()
        screen.line((f"Lead {number} of {len(items)}", "dim"))
        show_evidence(screen, item)
        default = default_work(item.entry) if item.entry else None
        _show_keys(screen, item, default)
        choice = _read_choice(item.result.choices, default)
        if choice is _NoChoice.QUIT:
            break
        if isinstance(choice, _Choice):
            decide(settings, [item.lead.key], choice.action, why=choice.why, url=choice.url, who=who)
            decided += 1
    screen.heading(f"{count(decided, 'decision')} saved, {len(items) - decided} left open. Next: leadcheck gate")


def _is_open(item: LeadStatus) -> bool:
    """Whether a lead waits for a decision, or is listed as rejected although a source for it was found."""
    result = item.result
    if result.verdict in (Verdict.REVIEW, Verdict.REJECTED) and not item.is_acknowledged:
        return True
    return result.reason == Reason.LISTED and result.suggestion is not None and result.basis is not Basis.HUMAN


def _show_keys(screen: Screen, item: LeadStatus, default: Record | None) -> None:
    keys = [f"a accept as {default.locator}"] if default else []
    if candidates := item.result.choices:
        numbers = "1" if len(candidates) == 1 else f"1–{len(candidates)}"
        keys.append(f"{numbers} pick a candidate")
    screen.console.print()
    if item.result.correction:
        screen.line(("Skip it, and `leadcheck fix --write` corrects it.", "green"))
    screen.line((" · ".join([*keys, "r reject", "w why", "s skip", "q quit"]), "cyan"))


def _read_choice(candidates: Sequence[Record], default: Record | None) -> _Choice | _NoChoice:
    """Reads keys until one decides the lead, skips it or quits. The end of input quits."""
    why = ""
    while True:
        try:
            key = typer.getchar().lower()
        except EOFError:
            return _NoChoice.QUIT
        if key in ("q", ""):
            return _NoChoice.QUIT
        if key == "s":
            return _NoChoice.SKIP
        if key == "r":
            return _Choice(Action.REJECT, why or "Rejected in review, on the evidence shown.")
        if key == "a" and default:
            return _Choice(Action.ACCEPT, why or "Accepted in review, on the evidence shown.", default.url)
        if key.isdecimal() and 1 <= int(key) <= len(candidates):
            return _Choice(Action.ACCEPT, why or "Picked from the candidates in review.", candidates[int(key) - 1].url)
        if key == "w":
            why = typer.prompt("Reason").strip()
