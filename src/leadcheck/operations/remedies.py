"""What to do about a lead that the gate objects to, in words and in a command that will work on it."""

from __future__ import annotations

from collections.abc import Container, Sequence
from pathlib import Path

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import LeadFile, Verdict
from leadcheck.model.differences import describe_correction
from leadcheck.operations.references import command_on, verify_command
from leadcheck.workspace.commands import after_verify, command, command_to_decide, invocation, is_on_disk

SAVE_IT = "Save the text as a lead file, since the ledger keeps nothing from standard input."


def corrected_by_hand(file: LeadFile, items: Sequence[LeadStatus], root: Path | None) -> set[str]:
    """The keys of a file's leads whose correction `fix` would only list: in a PDF, say, or where no edit is safe."""
    corrected = [item for item in items if item.result.correction]
    if not corrected or not root:
        return {item.lead.key for item in corrected if file.is_converted}
    from leadcheck.operations.fix import fix_checked

    try:
        (patch,) = fix_checked(LedgerStatus([file], {file.label: corrected}), root, write=False)
    except LeadcheckError:  # the file was saved during the run
        return set()
    places = {each.partition(": ")[0] for each in (*patch.skipped, *patch.listed)}
    return {item.lead.key for item in corrected if item.place.partition(": ")[0] in places}


def remedy_for(item: LeadStatus, converted: Container[str] = (), by_hand: Container[str] = ()) -> str:
    """A sentence that says how to settle a lead. `converted` are the files that have a source, such as a PDF."""
    result, lead = item.result, item.lead
    if not is_on_disk(lead.occurrences[0].file):
        return _correction(item, "To correct it") if result.correction else SAVE_IT
    if result.correction and lead.occurrences[0].file in converted:
        return _correction(item, "In the document's source")
    if result.correction and lead.key in by_hand:
        return _correction(item, "By hand")
    if result.correction:
        fix = after_verify(command_on(lead, "fix", "--write"), verify_command(lead))
        if result.correction.describe() == lead.claim.describe():
            return f"`{fix}` would {describe_correction(lead.claim, result.correction)}."
        return f"`{fix}` corrects it to {result.correction.describe()}."
    if result.verdict is Verdict.REJECTED:
        return f"Correct the line, or acknowledge it: `{command_to_decide('reject', lead.key)}`."
    if result.verdict is Verdict.REVIEW and invocation().has_terminal:
        review = command("review") if lead.chapters else command_on(lead, "review")
        return f"`{review}`, or `{accept_command(item)}`."
    if result.verdict is Verdict.REVIEW:
        return f"`{accept_command(item)}`, or `{command_to_decide('reject', lead.key)}`."
    return f"Run `{verify_command(lead)}`."


def accept_command(item: LeadStatus) -> str:
    """The command that accepts a lead. It needs an address where neither the lead nor a source gave one."""
    has_work = item.lead.claim.locator or item.result.record or item.result.suggestion
    return command_to_decide("accept", item.lead.key, *(() if has_work else ("--url", "URL")))


def _correction(item: LeadStatus, opening: str) -> str:
    assert item.result.correction
    return f"{opening}, {describe_correction(item.lead.claim, item.result.correction)}."
