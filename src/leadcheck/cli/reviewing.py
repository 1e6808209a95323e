"""The review, a screen a lead."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

import typer

from leadcheck.ledger.status import LeadStatus, load_status
from leadcheck.model import Action, Basis, Reason, Verdict
from leadcheck.operations.decide import decide, default_work
from leadcheck.report.screen import Screen
from leadcheck.report.trail import show_evidence
from leadcheck.settings import Settings
from leadcheck.text.display import count


def _is_open(item: LeadStatus) -> bool:
    can_be_reinstated = (
        item.result.reason == Reason.LISTED and item.result.suggestion and item.result.basis is not Basis.HUMAN
    )
    is_disputed = item.result.verdict in (Verdict.REVIEW, Verdict.REJECTED) and not item.is_acknowledged
    return bool(is_disputed or can_be_reinstated)


def walk(settings: Settings, paths: Sequence[Path], who: str) -> None:
    items = sorted(filter(_is_open, load_status(settings, paths).items), key=lambda item: item.is_acknowledged)
    screen, decided = Screen(), 0
    for number, item in enumerate(items, 1):
        screen.console.clear()
        screen.line((f"Lead {number} of {len(items)}", "dim"))
        show_evidence(screen, item)
        choice = _ask(screen, item)
        if choice is None:
            break
        if choice:
            action, why, url = choice
            decide(settings, item.lead.key, action, why=why, url=url, who=who)
            decided += 1
    screen.heading(f"{count(decided, 'decision')} saved, {len(items) - decided} left open. Next: leadcheck gate")


def _ask(screen: Screen, item: LeadStatus) -> tuple[Action, str, str] | tuple[()] | None:
    """(action, why, url); nothing for a skip; None to quit."""
    candidates, default = item.result.choices, default_work(item.entry) if item.entry else None
    keys = [f"a accept as {default.locator}"] if default else []
    keys += [f"1{f'–{len(candidates)}' if candidates[1:] else ''} pick a candidate"] if candidates else []
    screen.console.print()
    if item.result.correction:
        screen.line(("Skip it, and `leadcheck fix --write` corrects it.", "green"))
    screen.line((" · ".join([*keys, "r reject", "w why", "s skip", "q quit"]), "cyan"))
    why = ""
    while True:
        try:
            key = typer.getchar().lower()
        except EOFError:
            return None
        if key in ("q", "s", ""):
            return () if key == "s" else None
        if key == "w":
            why = typer.prompt("Reason").strip()
        elif key == "r":
            return Action.REJECT, why or "Rejected in review, on the evidence shown.", ""
        elif key == "a" and default:
            return Action.ACCEPT, why or "Accepted in review, on the evidence shown.", default.url
        elif key.isdecimal() and 1 <= int(key) <= len(candidates):
            return Action.ACCEPT, why or "Picked from the candidates in review.", candidates[int(key) - 1].url
