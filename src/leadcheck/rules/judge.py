"""One lead's whole inquiry: its verdict, its correction, and its notes."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.model import Lead, Paper, Result, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.rules.case import Context
from leadcheck.rules.corrections import find_correction
from leadcheck.rules.notes import look_for_notes
from leadcheck.rules.rereading import reread
from leadcheck.rules.routing import examine


def judge(lead: Lead, context: Context) -> Inquiry[Result]:
    """Reaches a lead's verdict, then looks for a correction of it and for the terms of its notes."""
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
    return result
