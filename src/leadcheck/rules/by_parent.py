"""Leads of the form `Name FEATURE`, where another lead of the file, their parent, identifies Name."""

from __future__ import annotations

from leadcheck.match import thresholds
from leadcheck.match.terms import terms_of
from leadcheck.model import Claim, Field, Outcome, Paper, Reason, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.rules.by_identifier import check_by_identifier
from leadcheck.rules.case import Case
from leadcheck.rules.notes import look_for_terms
from leadcheck.text.normalise import is_coined, spelling_key


def check_by_parent(case: Case) -> Inquiry[None]:
    """Checks that the parent lead is verified, and that its paper has the feature's terms."""
    claim = case.claim
    parent = Case(Claim(name=claim.parent_name, arxiv=claim.parent_arxiv), case.context)
    yield from check_by_identifier(parent)
    paper = parent.record
    if parent.verdict is Verdict.UNCHECKED:
        case.checks += parent.checks
        return
    if parent.verdict is not Verdict.VERIFIED or not isinstance(paper, Paper):
        detail = f"This is a feature of {claim.parent_name}, whose own lead is not verified."
        case.add_doubt(Field.NAME, Reason.NO_LOCATOR, detail)
        return

    case.add_pass(Field.NAME, f"This is a feature of {claim.parent_name}, which is {paper.describe()}.")
    terms = terms_of(_feature_of(claim))
    term_checks = yield from look_for_terms(terms, paper)
    case.checks += term_checks
    # An ordinary word after a name may as well make another work's name.
    is_specific = any(is_coined(term) and len(term) >= thresholds.ACRONYM_LETTERS for term in terms)
    if is_specific and all(check.outcome is Outcome.PASS for check in term_checks):
        case.record = paper
    else:
        case.candidates.append(paper)
        detail = f"The paper of {claim.parent_name} does not clearly show this feature."
        case.add_doubt(Field.TERM, Reason.NO_LOCATOR, detail)


def _feature_of(claim: Claim) -> str:
    """The lead's name without its first words, which are the parent's name or the end of that."""
    words, parent = claim.name.split(), spelling_key(claim.parent_name)
    for count in range(len(words), 1, -1):
        if parent.endswith(spelling_key(" ".join(words[:count]))):
            return " ".join(words[count:])
    return " ".join(words[1:])
