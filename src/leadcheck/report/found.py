"""The works that `find` offers, as lines of a lead file and as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from leadcheck.model import Verdict
from leadcheck.report.as_json import record_json

if TYPE_CHECKING:
    from leadcheck.operations.find.marks import LedgerMark
    from leadcheck.operations.find.works import Found, FoundWork, LeftOut

_MOST_MARKS = 3  # on one line; the JSON has them all
_STANDINGS = {
    Verdict.VERIFIED: "already in the ledger as {key}",
    Verdict.REJECTED: "the ledger rejected {key} ({reason})",
    Verdict.REVIEW: "the ledger has {key} for review ({reason})",
    Verdict.UNCHECKED: "the ledger has {key} unchecked",
}


def found_lines(found: Found) -> str:
    """A line for each work. Its caveat and what the ledger says of it are a comment, which is no part of the lead."""
    return "".join(f"{work.line}{_comment(work)}\n" for work in found.works)


def _comment(work: FoundWork) -> str:
    standings = [_STANDINGS[mark.verdict].format(key=mark.key, reason=mark.reason) for mark in work.ledger]
    remarks = "; ".join(filter(None, (work.caveat, *standings[:_MOST_MARKS])))
    return f" <!-- {remarks} -->" if remarks else ""


def left_out_sentence(left_out: LeftOut) -> str:
    """Says which work is not offered, and why."""
    return f"Left out {left_out.record.describe()}: {left_out.reason}. {left_out.why}"


def found_json(found: Found) -> dict[str, Any]:
    """What `find --format json` prints, without the schema's number."""
    return {
        "query": found.query,
        "years": {"first": found.years.first or None, "last": found.years.last or None},
        "complete": found.is_complete,
        "notices": found.notices,
        "works": [_work_json(work) for work in found.works],
        "left_out": [
            {"record": record_json(each.record), "verdict": each.verdict, "reason": each.reason, "why": each.why}
            for each in found.left_out
        ],
    }


def _work_json(work: FoundWork) -> dict[str, Any]:
    return {
        "line": work.line,
        "why": work.why,
        "caveat": work.caveat or None,
        "basis": work.basis,
        "record": record_json(work.record),
        "published": record_json(work.published),
        "ledger": [_mark_json(mark) for mark in work.ledger],
    }


def _mark_json(mark: LedgerMark) -> dict[str, Any]:
    return {"key": mark.key, "file": mark.file, "verdict": mark.verdict, "reason": mark.reason}
