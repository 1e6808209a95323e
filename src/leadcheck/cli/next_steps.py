"""The commands to offer after `check`. Each works as it is printed, from the same folder."""

from __future__ import annotations

import itertools
from pathlib import Path

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LedgerStatus
from leadcheck.model import Reason, Verdict
from leadcheck.operations.notes import published_notes
from leadcheck.operations.things import Things
from leadcheck.report.steps import Step
from leadcheck.settings import has_settings
from leadcheck.text.display import count
from leadcheck.workspace.commands import command, invocation, is_read_once, on_same_files
from leadcheck.workspace.paths import in_cwd_or_root


def steps_after_check(status: LedgerStatus, things: Things, root: Path, *, has_fixed: bool) -> list[Step]:
    """How to correct the files, how to get a report to send on, and how to go on to a ledger."""
    if things.texts:
        return _steps_after_text(status)
    if things.has_pipe:
        return []
    steps = []
    corrections = _corrections(status, root, published=False)
    if corrections and not has_fixed:
        steps.append((_check_again(things, "--fix"), f"applies {count(corrections, 'correction')}"))
    if published_notes(status.items) and (upgrades := _corrections(status, root, published=True) - corrections) > 0:
        steps.append((_check_again(things, "--fix", "--published"), f"upgrades {count(upgrades, 'preprint')}"))
    if any(item.result.verdict in (Verdict.REJECTED, Verdict.REVIEW) for item in status.items):
        steps.append((_check_again(things, "-o", _unused_report_name()), "writes a report"))
    if things.is_on_disk and all(in_cwd_or_root(path, root).resolve().is_relative_to(root) for path in things.paths):
        if not (has_settings(root) or (root / "leads").is_dir()):
            steps.append((on_same_files("init"), "starts a ledger, for CI"))
        elif not invocation().is_offline:  # `verify` does not read the replies that `check` has kept
            steps.append((on_same_files("verify"), "updates the ledger"))
    return steps


def steps_after_chapters(
    status: LedgerStatus, things: Things, root: Path, *, has_fixed: bool, strict: bool
) -> list[Step]:
    """How to correct the chapters' references, and how to see each sentence beside its source."""
    if things.texts or any(map(is_read_once, (*things.paths, *invocation().docs))):
        return []
    steps, flags = [], ["--strict"] if strict else []
    if not has_fixed and (corrections := _corrections(status, root, published=False)):
        steps.append((_check_again(things, *flags, "--fix"), f"applies {count(corrections, 'correction')}"))
    if status.items:
        report = _check_again(things, *flags, "-o", _unused_report_name())
        steps.append((report, "shows each sentence beside its source"))
    return steps


def _check_again(things: Things, *options: str) -> str:
    papers = (word for paper in things.papers for word in ("--paper", paper))
    return on_same_files("check", *papers, *(["--offline"] if invocation().is_offline else []), *options)


def _unused_report_name() -> str:
    names = itertools.chain(["report.html"], (f"report-{number}.html" for number in itertools.count(2)))
    return next(name for name in names if not Path(name).exists())


def _steps_after_text(status: LedgerStatus) -> list[Step]:
    """Someone who gave nothing but an arXiv ID may have wanted that paper's references checked."""
    first, *others = status.items
    if others or invocation().is_offline or first.result.reason != Reason.EXISTS_ONLY or not first.lead.claim.arxiv:
        return []
    return [(command("check", "--paper", first.lead.claim.arxiv), "checks that paper's own references")]


def _corrections(status: LedgerStatus, root: Path, *, published: bool) -> int:
    """How many corrections `--fix` would make in place."""
    if not published and not any(item.result.correction for item in status.items):
        return 0
    from leadcheck.operations.fix import fix_checked

    try:
        return sum(len(patch.fixed) for patch in fix_checked(status, root, write=False, published=published))
    except LeadcheckError:  # a file was saved during the run, which must not cost the user its verdicts
        return 0
