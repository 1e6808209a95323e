"""One lead's whole inquiry: its verdict, its correction, and its notes."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio.cited_work import cites_preprint
from leadcheck.model import Lead, Outcome, Paper, Result, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.rules.case import Context
from leadcheck.rules.corrections import find_correction
from leadcheck.rules.notes import look_for_notes
from leadcheck.rules.rereading import reread
from leadcheck.rules.routing import examine
from leadcheck.rules.since_published import with_publication


def judge(lead: Lead, context: Context) -> Inquiry[Result]:
    """Reaches a lead's verdict, then looks for a correction, the terms of its notes and a preprint's publication."""
    case = yield from examine(lead.claim, context)
    second_reading = yield from reread(case)
    case = second_reading or case
    result = case.result()

    # A verified lead can have a correction too, as when its repo has moved.
    # What was in doubt until it was read again gets none: its spans are those of the first reading.
    is_decided = result.verdict in (Verdict.REJECTED, Verdict.VERIFIED)
    if is_decided and not lead.claim.listed and not second_reading:
        correction = yield from find_correction(case)
        result = replace(result, correction=correction)

    if result.verdict is Verdict.VERIFIED and lead.notes and isinstance(case.record, Paper):
        note_checks = yield from look_for_notes(lead.notes, case.record)
        result = replace(result, notes=tuple(note_checks))

    # A lead whose notes went unanswered is judged again, perhaps from a catalog, which must not become its basis.
    is_final = all(note.outcome is not Outcome.UNKNOWN for note in result.notes)
    if is_final and cites_preprint(lead.claim, result) and not result.published and isinstance(case.record, Paper):
        result = yield from with_publication(result, lead.claim, case.record)
    return result
