"""The interactive review, which shows one lead at a time and takes a key for each."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path

import typer

from leadcheck.cli.common import warn
from leadcheck.cli.waiting import progress
from leadcheck.errors import LeadcheckError, cause_of
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Action, Verdict
from leadcheck.operations.decide import decide, default_work
from leadcheck.operations.open_leads import count_open, open_in_words, open_leads
from leadcheck.operations.references import command_on, load_with_all_references, verify_command
from leadcheck.operations.selection import by_keys
from leadcheck.operations.sourcing.given import Given, read_given
from leadcheck.operations.sourcing.trial import Trial, try_source, update_ledger, write_source
from leadcheck.report.decisions import show_unwritten
from leadcheck.report.patches import show_diff
from leadcheck.report.screen import Screen, text_of
from leadcheck.report.terminal import show_item
from leadcheck.report.trail import show_evidence
from leadcheck.settings import Settings
from leadcheck.text.display import count
from leadcheck.workspace.commands import after_verify, on_same_files

_CONTROL_C = "\x03"


class _Then(Enum):
    """What follows a key."""

    SAME_LEAD = auto()
    NEXT_LEAD = auto()
    QUIT = auto()


@dataclass
class _Turn:
    """A lead on the screen, with what the reviewer has typed for it."""

    item: LeadStatus
    why: str = ""
    given: Given | None = None  # not written, and not refuted either: it may be accepted, or tried again

    @property
    def address(self) -> str:
        """What accepting the lead would take for its work, or ""."""
        if self.given:
            return self.given.address
        if self.item.result.rivals and not self.item.lead.claim.locator:
            return ""  # the reviewer picks one by its number
        work = default_work(self.item.entry) if self.item.entry else None
        return work.url if work else ""


def walk(
    settings: Settings, paths: Sequence[Path], who: str, *, keys: Sequence[str] = (), offline: bool = False
) -> None:
    """Shows each open lead, or those with these keys. Each answer is saved at once, so that quitting loses none."""
    review = _Review(settings, paths, who, offline=offline)
    items = by_keys(review.status, keys).chosen if keys else open_leads(review.status.items)
    extent = count(len(items), "named lead") if keys else open_in_words(count_open(items))
    try:
        for number, item in enumerate(items, 1):
            if review.take_turn(item.lead.key, f"Lead {number} of {extent}") is _Then.QUIT:
                break
    except (EOFError, KeyboardInterrupt, typer.Abort):
        review.screen.console.print()
    review.show_outcome()


class _Review:
    """One sitting. It holds the ledger's lock only while it saves."""

    def __init__(self, settings: Settings, paths: Sequence[Path], who: str, *, offline: bool) -> None:
        self._settings, self._paths, self._who, self._offline = settings, paths, who, offline
        self.screen, self.status = Screen(), self._load()
        self._decided = self._written = 0
        self._unanswered: dict[str, str] = {}  # by a lead's key, what was given for it while its source was down
        self._has_news = False  # the screen shows an edit, which the next lead must not wipe away

    def _load(self) -> LedgerStatus:
        return load_with_all_references(self._settings, self._paths)

    def _current(self, key: str) -> LeadStatus | None:
        return next((item for item in self.status.items if item.lead.key == key), None)

    def take_turn(self, key: str, heading: str) -> _Then:
        """Shows a lead, and reads keys until one settles it, skips it or quits."""
        if not (item := self._current(key)):
            return _Then.NEXT_LEAD
        if self._has_news:
            self.screen.console.print()
        else:
            self.screen.console.clear()
        self._has_news = False
        self.screen.line((heading, "dim"))
        show_evidence(self.screen, item)
        if item.result.correction:
            self.screen.console.print()
            self.screen.line((f"Skip it, and `{_fix_command(item)}` shows its correction.", "green"))
        turn, then = _Turn(item), _Then.SAME_LEAD
        while then is _Then.SAME_LEAD:
            try:
                then = self._act(turn, self._read_key(turn))
            except LeadcheckError as error:
                warn(str(error), "error")
            except OSError as error:
                warn(f"{error.filename or 'the lead file'}: {cause_of(error)}", "error")
        return then

    def _read_key(self, turn: _Turn) -> str:
        """Shows the keys, and waits for one of them. The end of input quits."""
        numbers = [str(number) for number in range(1, len(turn.item.result.choices) + 1)]
        choices = [f"a accept as {turn.address.removeprefix('https://')}"] if turn.address else []
        if numbers:
            choices.append(f"{'1' if len(numbers) == 1 else f'1–{numbers[-1]}'} pick a candidate")
        self.screen.console.print()
        for offers in filter(None, (" · ".join(choices), "u give a URL or ID · r reject · w why · s skip · q quit")):
            self.screen.line((offers, "cyan"))
        while (key := typer.getchar().lower()) not in ("", _CONTROL_C):
            if key in (*"urwsq", *numbers) or (key == "a" and turn.address):
                return key
        return "q"

    def _act(self, turn: _Turn, key: str) -> _Then:
        match key:
            case "q":
                return _Then.QUIT
            case "s":
                return _Then.NEXT_LEAD
            case "w":
                turn.why = typer.prompt("Reason").strip()
                return _Then.SAME_LEAD
            case "u":
                return self._give_source(turn)
            case "r":
                return self._decide(turn, Action.REJECT, "Rejected in review, on the evidence shown.")
            case "a":
                usual = "Given its address in review." if turn.given else "Accepted in review, on the evidence shown."
                return self._decide(turn, Action.ACCEPT, usual, turn.address)
        picked = turn.item.result.choices[int(key) - 1]
        return self._decide(turn, Action.ACCEPT, "Picked from the candidates in review.", picked.url)

    def _decide(self, turn: _Turn, action: Action, usual_why: str, url: str = "") -> _Then:
        key = turn.item.lead.key
        decide(self._settings, [key], action, why=turn.why or usual_why, url=url, who=self._who, on_wait=warn)
        self._decided += 1
        self._unanswered.pop(key, None)
        return _Then.NEXT_LEAD

    def _give_source(self, turn: _Turn) -> _Then:
        """Asks for a URL or ID, checks it, and writes it if it verifies."""
        key, last = turn.item.lead.key, turn.given.spellings[0] if turn.given else ""
        typed = typer.prompt("URL or ID", default=last, show_default=bool(last)).strip()
        if not typed:
            return _Then.SAME_LEAD
        given = read_given(typed)
        self.status = self._load()  # the file may have been edited while the lead was on the screen
        if not (item := self._current(key)):
            verify = verify_command(turn.item.lead)
            raise LeadcheckError(f"{turn.item.place}: the lead has changed; skip it, and run `{verify}`")
        with progress("Checking") as advance:
            trial = try_source(self._settings, self.status, item, given, offline=self._offline, progress=advance)
        for notice in trial.notices:
            warn(notice)
        verdict = trial.item.result.verdict
        self._unanswered.pop(key, None)
        if trial.is_borne_out and (trial.patches or not trial.unwritable):
            self._write(trial, turn.why)
            return _Then.NEXT_LEAD
        if verdict is Verdict.UNCHECKED:
            self._unanswered[key] = f"{item.place}  {item.lead.name}: {given.spellings[0]}"
        turn.given = None if verdict is Verdict.REJECTED else given
        show_unwritten(self.screen, trial)
        return _Then.SAME_LEAD

    def _write(self, trial: Trial, why: str) -> None:
        write_source(self._settings, trial)
        self._written += bool(trial.patches)
        self._has_news = True
        show_item(self.screen, trial.item)
        for patch in trial.patches:
            show_diff(patch)
        for cause in trial.unwritable:
            warn(f"{cause}; write it there by hand")
        with progress("Updating the ledger") as advance:
            update_ledger(
                self._settings, trial, why=why, who=self._who, offline=self._offline, progress=advance, on_wait=warn
            )
        if trial.claims[0].listed:
            self._decided += 1
            self.screen.line("Its file lists it as rejected, so it is reinstated on your word.")
        self.status = self._load()

    def show_outcome(self) -> None:
        """Prints what was saved, what could not be checked, what is still open, and the next command."""
        items = self._load().items
        if self._unanswered:
            self.screen.heading("These could not be checked, so give them again later")
        for line in self._unanswered.values():
            self.screen.line(line, indent=2)
        written = f", {count(self._written, 'lead')} given a URL or ID" if self._written else ""
        self.screen.heading(f"{count(self._decided, 'decision')} saved{written}.")
        still_open = count_open(items)
        self.screen.line(f"Still {open_in_words(still_open)}." if still_open else "No lead is open.")
        self.screen.console.print(text_of("Next: ", self._next_command(items)), soft_wrap=True)

    def _next_command(self, items: Sequence[LeadStatus]) -> str:
        unchecked = [item.lead for item in items if item.result.verdict is Verdict.UNCHECKED]
        if unchecked:
            return verify_command(unchecked[0])
        if corrected := next((item for item in items if item.result.correction), None):
            return _fix_command(corrected)
        return on_same_files("gate" if all(item.is_settled for item in items) else "review")


def _fix_command(item: LeadStatus) -> str:
    return after_verify(command_on(item.lead, "fix"), verify_command(item.lead))
