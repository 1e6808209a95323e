"""The tool `check_chapter`."""

from __future__ import annotations

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.chapters.reader.chapter import Chapter, read_chapter
from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.leads import NO_VERDICT
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import ChapterFinding, ChapterReply
from leadcheck.mcp.root import path_in_root
from leadcheck.mcp.verdicts import counts_in_words
from leadcheck.model import Finding, Level, Verdict
from leadcheck.operations import check as checking
from leadcheck.operations.references import chapters_at
from leadcheck.operations.things import TEXT, Things
from leadcheck.report import accounting
from leadcheck.text.display import count

_OUTAGE = "A source did not answer. What could not be checked is neither right nor wrong; try again later."


def check_chapter(call: Call, path: str, text: str, strict: bool, offset: int) -> ChapterReply:
    """The errors and warnings on a chapter, which is a file in the root or a text."""
    settings, offline = call.scope.settings, call.scope.offline
    chapters = _read(call, unmarked(path).strip(), unmarked(text))
    files = checking.read(settings, Things(), chapters, offline=offline)
    checked = checking.check_files(settings, files, chapters, offline=offline, strict=strict, progress=call.advance)
    assert checked.counts, "a chapter is always counted"
    own_files = {file.label for chapter in chapters for file in chapter.files}
    findings = sorted(
        (each for each in checked.findings if each.level is not Level.NOTE),
        key=lambda each: (each.level is not Level.ERROR, each.file not in own_files),
    )
    page = bounds.page_of(map(_finding, findings[offset:]))
    errors = sum(each.level is Level.ERROR for each in findings)
    counts = checked.status.summary
    summary = [
        f"{'Passed' if checked.has_passed else 'Not passed'}:",
        f"{count(errors, 'error')}, {count(len(findings) - errors, 'warning')}.",
        accounting.counts_in_words(checked.counts),
        counts_in_words(counts),
        *([NO_VERDICT] if counts[Verdict.UNCHECKED] else [_OUTAGE] if checked.has_outage else []),
    ]
    notices = [*checked.notices, *chapters[0].notices, *(each for file in files for each in file.warnings)]
    return ChapterReply(
        summary=" ".join(summary),
        outage=checked.has_outage,
        notices=bounds.first_of(notices, bounds.NOTICES),
        left_out=bounds.rest_after(offset, len(page), len(findings), "finding"),
        passed=checked.has_passed,
        counts=counts,
        findings=page,
    )


def _read(call: Call, path: str, text: str) -> list[Chapter]:
    if bool(path) == bool(text.strip()):
        raise ToolError("Give either `path`, a file in the root, or `text`, the chapter itself.")
    if not path:
        return [read_chapter(text.encode(errors="replace"), TEXT)]
    call.require_files("Give the chapter as `text`.")
    return chapters_at(call.scope.settings, [path_in_root(path, call.scope.settings.root)])


def _finding(finding: Finding) -> ChapterFinding:
    return ChapterFinding(
        place=finding.place, level=finding.level, rule=finding.rule, message=finding.message, remedy=finding.remedy
    )
