"""The commands to offer after `check`. Each works as it is printed, from the same folder."""

from __future__ import annotations

import itertools
import shlex
from pathlib import Path

from leadcheck.ledger.status import LedgerStatus
from leadcheck.model import Verdict
from leadcheck.operations.things import Things
from leadcheck.report.terminal import Step
from leadcheck.settings import has_settings
from leadcheck.text.display import count
from leadcheck.workspace.paths import in_cwd_or_root

_LONGEST_ARGUMENTS = 60  # characters; for more, a command says "FILE…"


def steps_after_check(
    status: LedgerStatus, things: Things, root: Path, *, root_option: Path | None, has_fixed: bool
) -> list[Step]:
    """How to correct the files, how to get a report to send on, and how to go on to a ledger."""
    if things.has_standard_input or things.texts:
        return []
    arguments = shlex.join(things.arguments)
    words = [arguments if len(arguments) <= _LONGEST_ARGUMENTS else "FILE…"]
    words += [shlex.join(["--root", str(root_option)])] if root_option else []

    def command(name: str, *options: str) -> str:
        return " ".join(filter(None, ["leadcheck", name, *words, *options]))

    steps = []
    if not has_fixed and (corrections := _corrections(status, root)):
        steps.append((command("check", "--fix"), f"applies {count(corrections, 'correction')}"))
    if any(item.result.verdict in (Verdict.REJECTED, Verdict.REVIEW) for item in status.items):
        steps.append((command("check", "-o", _unused_report_name()), "writes a report to send on"))
    if things.is_on_disk and all(in_cwd_or_root(path, root).resolve().is_relative_to(root) for path in things.paths):
        if has_settings(root) or (root / "leads").is_dir():
            steps.append((command("verify"), "updates the ledger"))
        else:
            steps.append((command("init"), "starts a ledger, for CI"))
    return steps


def _unused_report_name() -> str:
    names = itertools.chain(["report.html"], (f"report-{number}.html" for number in itertools.count(2)))
    return next(name for name in names if not Path(name).exists())


def _corrections(status: LedgerStatus, root: Path) -> int:
    """How many corrections `--fix` would make."""
    if not any(item.result.correction or item.result.verdict is Verdict.REJECTED for item in status.items):
        return 0
    from leadcheck.operations.fix import fix_checked

    return sum(len(patch.fixed) for patch in fix_checked(status, root, write=False))
