"""The tool `find_works`."""

from __future__ import annotations

from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import FoundWork, LedgerMark, WorksReply
from leadcheck.mcp.verdicts import basis_of, work_of
from leadcheck.operations.find import works as find
from leadcheck.report.found import left_out_sentence
from leadcheck.text.display import count

_FOUND = "Each line is verified. Whether it is the work that you mean is for you to judge."
_NONE = "No work fits. Try fewer or other words, and don't cite one from memory."
_INCOMPLETE = "A source did not answer, so a work that is not here may still exist. Try again later."


def find_works(call: Call, query: str, years: str, limit: int) -> WorksReply:
    """Real works for a name, a title or a topic, each as a line that verifies."""
    span = find.parse_years(years) if years.strip() else None
    found = find.find_works(
        call.scope.settings, unmarked(query), years=span, limit=limit, offline=call.scope.offline, progress=call.advance
    )
    page = bounds.page_of(map(_work, found.works))
    summary = [f"{count(len(found.works), 'work')}, the likeliest first. {_FOUND}"] if found.works else []
    if not found.is_complete:
        summary.append(_INCOMPLETE)
    if rest := len(found.works) - len(page):
        left_out = f"{count(rest, 'less likely work')}; narrow the query."
    else:
        left_out = "There may be more; raise `limit`, or narrow the query." if len(page) == limit else ""
    return WorksReply(
        summary=" ".join(summary) or _NONE,
        outage=not found.is_complete,
        notices=bounds.first_of([*found.notices, *map(left_out_sentence, found.left_out)], bounds.NOTICES),
        left_out=left_out,
        works=page,
    )


def _work(found: find.FoundWork) -> FoundWork:
    return FoundWork(
        line=found.line,
        why=found.why,
        work=work_of(found.record),
        published_in=f"{found.published.venue} {found.published.year or ''}".strip() if found.published else "",
        basis=basis_of(found.basis),
        ledger=[
            LedgerMark(key=mark.key, verdict=mark.verdict.value, reason=mark.reason)
            for mark in found.ledger[: bounds.FEW]
        ],
    )
