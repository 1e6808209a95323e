"""Whether a paper is by the team, company or university that a lead names."""

from __future__ import annotations

from leadcheck.match import groups
from leadcheck.model import Field, Paper, Reason, asks
from leadcheck.model.question import Inquiry, ask, text_in
from leadcheck.rules.case import Case


def check_group(case: Case, name: str, paper: Paper, field: Field) -> Inquiry[None]:
    """Adds one check, which passes if the paper's record or its first page shows it to be the group's.

    It never rejects: no source lists everyone who stands behind a paper.
    """
    if finding := groups.shown_by_record(name, paper):
        case.add_pass(field, finding)
        return
    if paper.arxiv:
        answer = yield from ask(asks.ARXIV_TEXT, paper.arxiv)
        if answer.problem:
            case.add_unanswered(field, answer)
            return
        if groups.is_on_first_page(name, paper, text_in(answer)):
            case.add_pass(field, f"The paper's first page names {name}.")
            return
    case.add_doubt(field, Reason.WEAK_MATCH, f"Nothing shows “{paper.title}” to be the work of {name}.")
