"""The tools `ledger_status` and `export_bibtex`. They read the committed ledger, and never take its lock."""

from __future__ import annotations

from collections.abc import Sequence

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.ledger import committed
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.leads import NO_VERDICT, check_text
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import BibtexReply, LeadVerdict, LedgerReply
from leadcheck.mcp.verdicts import counts_in_words, lead_verdict, worst_first
from leadcheck.model import Level, Verdict
from leadcheck.operations import gate, references
from leadcheck.operations.export import export
from leadcheck.operations.open_leads import count_open, open_in_words, open_kind
from leadcheck.reading.lead_files import lead_paths
from leadcheck.report.bibliography import bibtex
from leadcheck.report.bibliography.omissions import omissions
from leadcheck.text.display import count

_USE_TEXT = "`check_leads` and `export_bibtex` take leads as `text`, and need no project."


def ledger_status(call: Call, lead: str, verdict: str | None, offset: int) -> LedgerReply:
    """The project's leads as the ledger has them: those that are not settled, those with a verdict, or one."""
    status = _load(call)
    findings = gate.check(call.scope.settings, status)
    if lead := unmarked(lead).strip():
        items = [status.find(lead)]
    elif verdict:
        items = [item for item in status.items if item.result.verdict == verdict]
    else:
        items = worst_first(item for item in status.items if open_kind(item) or not item.is_settled)
    page = bounds.page_of(_ledger_line(item, is_brief=not lead) for item in items[offset:])
    unsettled = {item.lead.key for item in status.items if not item.is_settled}
    problems = (each for each in findings if each.level is Level.ERROR and each.key not in unsettled)
    has_passed = gate.has_passed(findings)
    summary = [counts_in_words(status.summary), f"The gate {'passes' if has_passed else 'fails'}."]
    if waiting := count_open(status.items):
        summary.append(f"{open_in_words(waiting)}. Correct them in their files, or leave them to a person.")
    if status.summary[Verdict.UNCHECKED]:
        summary.append("Unchecked is no verdict: `leadcheck verify` has not reached a source for the lead yet.")
    rest = bounds.rest_after(offset, len(page), len(items), "lead")
    if not (lead or verdict) and (settled := len(status.items) - len(items)):
        rest = f"{rest} {count(settled, 'settled lead')}; ask by `verdict` or by `lead`.".strip()
    return LedgerReply(
        summary=" ".join(summary),
        left_out=rest,
        gate_passes=has_passed,
        counts=status.summary,
        leads=page,
        problems=bounds.first_of((f"{each.place}: {each.with_remedy}" for each in problems), bounds.NOTICES),
    )


def _ledger_line(item: LeadStatus, *, is_brief: bool) -> LeadVerdict:
    """A lead under its key. In a list, it has only the evidence that decided."""
    whole = lead_verdict(item).model_copy(update={"key": item.lead.key})
    brief = {"evidence": whole.evidence[:1], "candidates": [], "not_checked": []}
    return whole.model_copy(update=brief) if is_brief else whole


def export_bibtex(call: Call, text: str, leads: Sequence[str], offset: int) -> BibtexReply:
    """BibTeX for the verified leads of a text, or else for some or all of the project's."""
    if text and leads:
        raise ToolError("Give either `text` or `leads`, or neither for all the verified works of the project.")
    notices: list[str] = []
    if text:
        checked = check_text(call, text)
        status, notices = checked.status, checked.notices
    else:
        status = _load(call)
        if leads:
            status = status.with_items([status.find(unmarked(each).strip()) for each in leads])
    exported = export(call.scope.settings, status, offline=call.scope.offline, progress=call.advance)
    works = exported.works[offset:]
    page = bounds.page_of(bibtex.render([work]) for work in works)
    is_unanswered = bool(text and status.summary[Verdict.UNCHECKED])
    summary = [f"BibTeX for {count(len(exported.works), 'verified work')}."]
    if exported.left_out:
        summary.append(f"No entry for {count(len(exported.left_out), 'lead')}, not verified; the notices say why.")
    remarks = (f"{item.lead.name}: {each}" for item in status.items if item.is_settled for each in item.warnings)
    return BibtexReply(
        summary=" ".join([*summary, *([NO_VERDICT] if is_unanswered else [])]),
        outage=is_unanswered or bool(exported.unanswered),
        notices=bounds.first_of([*omissions(exported), *notices, *remarks], bounds.NOTICES),
        left_out=bounds.rest_after(offset, len(page), len(exported.works), "work"),
        bibtex="\n".join(page),
        keys=[work.key for work in works[: len(page)]],
    )


def _load(call: Call) -> LedgerStatus:
    """Every lead that the project has, in its lead files or in the chapters that have been verified."""
    call.require_files(_USE_TEXT)
    settings = call.scope.settings
    if not (lead_paths(settings) or committed.read(settings.root).entries):
        raise ToolError(f"The root has no lead files and no ledger. {_USE_TEXT}")
    return references.load(settings, widely=True)
