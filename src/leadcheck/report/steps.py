"""The commands to offer after the summary of a ledger. Each works on the files that the summary is of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.operations.notes import NoteRule
from leadcheck.operations.open_leads import open_in_words
from leadcheck.report.overview import Overview
from leadcheck.text.display import count
from leadcheck.workspace.commands import after_verify, command_to_decide, invocation, is_on_disk, on_same_files

Step = tuple[str, str]  # a command to run next, and what it does


def steps_after_summary(overview: Overview, chapters: Sequence[str]) -> list[Step]:
    """What settles the leads that need it; or, where none does, the gate."""
    if not overview.kept and not chapters:
        return []
    can_gate_chapters = chapters and all(map(is_on_disk, chapters))
    steps = [(on_same_files("gate"), "checks the chapter")] if can_gate_chapters else []
    steps += _settling(overview)
    if not steps and overview.kept:
        steps.append((on_same_files("gate"), "holds CI to this ledger"))
    if published := sum(note.rule == NoteRule.PUBLISHED and note.file.endswith(".bib") for note in overview.notes):
        steps.append((_fix("--published"), f"shows {count(published, 'preprint')} as published"))
    return steps


def _settling(overview: Overview) -> Iterator[Step]:
    if overview.fixable:
        yield _fix("--write"), f"applies {count(overview.fixable, 'correction')}"
    if overview.to_correct_by_hand:
        yield _fix(), f"lists {count(overview.to_correct_by_hand, 'correction')} to make by hand"
    if overview.open:
        yield _deciding(open_in_words(overview.open))
    if overview.unchecked:
        verb = "asks the sources about" if invocation().is_offline else "tries again for"
        yield on_same_files("verify"), f"{verb} {count(overview.unchecked, 'lead')}"


def _fix(*words: str) -> str:
    return after_verify(on_same_files("fix", *words), on_same_files("verify"))


def _deciding(open_leads: str) -> Step:
    """`review` needs a terminal, and takes in the chapters' references only when it is given no file."""
    how = invocation()
    if how.has_terminal and not (how.paths and how.docs):
        return on_same_files("review", with_docs=False), f"walks through {open_leads}"
    return command_to_decide("accept", "KEY"), f"or `reject`, to settle {open_leads}"
