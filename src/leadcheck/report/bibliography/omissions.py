"""What `export` says beside the bibliography: what it left out, and why."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.ledger.status import LeadStatus
from leadcheck.operations.export import Export
from leadcheck.text.display import count
from leadcheck.workspace.commands import invocation, on_same_files

LEADS_NAMED = 20  # of those without a citation key; one that has a key may be cited, and is always named


def omissions(export: Export) -> Iterator[str]:
    """A line for each thing that the bibliography lacks or has changed."""
    unkeyed = [item for item in export.left_out if not item.lead.cite_keys]
    yield from (_left_out(item) for item in export.left_out if item.lead.cite_keys)
    yield from map(_left_out, unkeyed[:LEADS_NAMED])
    if rest := unkeyed[LEADS_NAMED:]:
        listing = f"; `{on_same_files('report', '--all', with_docs=False)}` lists them"
        yield f"left out {count(len(rest), 'more lead')}, not verified{listing if invocation().is_repeatable else ''}"
    for key, place in export.unknown_keys.items():
        yield f"{place}: left out `{key}`: it is cited, and no lead has this key"
    for key, given in export.rekeyed:
        yield f"`{key}` is written as `{given}`, since another work has that key or BibTeX can't take it"
    if export.unanswered:
        yield f"{count(export.unanswered, 'preprint')} could not be looked up for a published version"
    if not export.works:
        yield "no lead is verified yet"


def _left_out(item: LeadStatus) -> str:
    lead, result = item.lead, item.result
    called = ", ".join(f"`{key}`" for key in lead.cite_keys) or lead.name
    return f"{item.place}: left out {called}: {result.verdict} ({result.reason}). {result.why}".rstrip()
