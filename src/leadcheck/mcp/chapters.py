"""The tool `check_chapter`."""

from __future__ import annotations

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import Chapter, read_chapter
from leadcheck.ledger.status import LedgerStatus
from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.leads import NO_VERDICT
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import ChapterFinding, ChapterReply
from leadcheck.mcp.root import path_in_root
from leadcheck.mcp.verdicts import counts_in_words
from leadcheck.model import Finding, Level, Verdict
from leadcheck.model.chapter_counts import ChapterCounts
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
    checked = checking.check_files(
        settings, files, chapters, offline=offline, strict=strict, progress=call.advance, use_ledger=True
    )
    assert checked.counts, "a chapter is always counted"
    (chapter,) = chapters
    own_files = {chapter.label, *(file.label for file in chapter.files)}
    # Citing a lead that is not verified is a finding in the chapter itself, so those in the lead files are not needed.
    findings = [each for each in checked.findings if each.file in own_files and each.level is not Level.NOTE]
    findings.sort(key=lambda each: each.level is not Level.ERROR)
    page = bounds.page_of(map(_finding, findings[offset:]))
    errors = sum(each.level is Level.ERROR for each in findings)
    used = _used_by(chapter, checked.status)
    counts, has_outage = used.summary, checked.has_outage and _is_anything_open(used, checked.counts)
    summary = [
        "Not passed:" if errors else "Passed:",
        f"{count(errors, 'error')}, {count(len(findings) - errors, 'warning')}.",
        accounting.counts_in_words(checked.counts),
        counts_in_words(counts),
        *([NO_VERDICT] if counts[Verdict.UNCHECKED] else [_OUTAGE] if has_outage else []),
    ]
    notices = [*checked.notices, *chapter.notices, *(each for file in chapter.files for each in file.warnings)]
    return ChapterReply(
        summary=" ".join(summary),
        outage=has_outage,
        notices=bounds.first_of(notices, bounds.NOTICES),
        left_out=bounds.rest_after(offset, len(page), len(findings), "finding"),
        passed=not errors,
        counts=counts,
        findings=page,
    )


def _used_by(chapter: Chapter, status: LedgerStatus) -> LedgerStatus:
    """The status of only those leads that a chapter lists or cites."""
    library = Library(status)
    citations = (citation for passage in chapter.passages for citation in passage.citations)
    cited = {item.lead.key for citation in citations for item in library.leads_for(citation)}
    return status.with_items(item for item in status.items if item.lead.chapters or item.lead.key in cited)


def _is_anything_open(used: LedgerStatus, counts: ChapterCounts) -> bool:
    """Whether an outage may bear on the chapter, and not only on a lead of the project that it has no use for."""
    is_unchecked = any(each.not_checked for each in (counts.citations, counts.figures, counts.quotations))
    return is_unchecked or any(item.result.provisional for item in used.items)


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
