"""Whether a paper covers the terms of a note, or the feature that a lead credits it with."""

from __future__ import annotations

from leadcheck.match import thresholds
from leadcheck.match.terms import passage_with, terms_of
from leadcheck.model import Check, Field, FullText, Outcome, Paper, Reason, Verdict, asks
from leadcheck.model.question import Answer, Inquiry, ask, text_in
from leadcheck.rules.by_identifier import by_identifier
from leadcheck.rules.case import Case
from leadcheck.text.display import shorten
from leadcheck.text.normalise import CJK, is_coined, spelling_key


def check_terms(terms: list[str], record: Paper) -> Inquiry[list[Check]]:
    """The paper's own text costs a request, so it is fetched only for a term that the abstract lacks."""
    summary = f"{record.title}. {record.abstract}"
    passages = {term: passage_with(term, summary) for term in terms}
    text: Answer[FullText] = Answer(complete=False)
    # Nearly any paper has a given ordinary word somewhere, so finding one there is not worth a request.
    if record.arxiv and any(
        not passage and not (term.isalpha() and term.islower()) for term, passage in passages.items()
    ):
        text = yield from ask(asks.ARXIV_TEXT, record.arxiv)
    checks = []
    for term, passage in passages.items():
        if passage:
            checks.append(Check(Field.TERM, Outcome.PASS, f"“{term}” is in the title or abstract.", quote=passage))
        elif passage := passage_with(term, text_in(text)):
            checks.append(Check(Field.TERM, Outcome.PASS, f"“{term}” is in the paper's text.", quote=passage))
        elif text_in(text):
            checks.append(
                Check(Field.TERM, Outcome.WARN, f"“{term}” was not found in the paper.", Reason.TERM_NOT_FOUND)
            )
        else:
            outcome, cause = (
                (Outcome.UNKNOWN, text.problem) if text.problem else (Outcome.INFO, "its text was not fetched")
            )
            checks.append(
                Check(
                    Field.TERM, outcome, f"“{term}” could not be looked for in the paper: {cause}.", Reason.UNREACHABLE
                )
            )
    return checks


def check_notes(notes: tuple[str, ...], record: Paper) -> Inquiry[list[Check]]:
    terms = list(dict.fromkeys(term for note in notes for term in terms_of(note)))
    checks = yield from check_terms(terms, record)
    for note in notes:
        if CJK.search(note) or not terms_of(note):
            detail = f"The prose of “{shorten(note, 60)}” is not checkable; only technical terms are."
            checks.append(Check(Field.TERM, Outcome.INFO, detail, Reason.NOT_CHECKABLE))
    return checks


def by_parent(case: Case) -> Inquiry[None]:
    """`Name FEATURE`, where another lead of the file identifies Name."""
    claim = case.claim
    parent = Case(type(claim)(name=claim.parent_name, arxiv=claim.parent_arxiv), case.context)
    yield from by_identifier(parent)
    if parent.verdict is Verdict.UNCHECKED:
        case.checks += parent.checks
        return
    if parent.verdict is not Verdict.VERIFIED or not isinstance(parent.record, Paper):
        case.doubts(
            Field.NAME, Reason.NO_LOCATOR, f"This is a feature of {claim.parent_name}, whose own lead is not verified."
        )
        return
    parts = claim.name.split()
    start = next(
        n
        for n in range(len(parts), 0, -1)
        if n == 1 or spelling_key(claim.parent_name).endswith(spelling_key(" ".join(parts[:n])))
    )
    terms = terms_of(" ".join(parts[start:]))
    case.passes(Field.NAME, f"This is a feature of {claim.parent_name}, which is {parent.record.describe()}.")
    checks = yield from check_terms(terms, parent.record)
    case.checks += checks
    # An ordinary word after a name may as well make another work's name.
    is_specific = any(is_coined(term) and len(term) >= thresholds.ACRONYM_LETTERS for term in terms)
    if is_specific and all(check.outcome is Outcome.PASS for check in checks):
        case.record = parent.record
    else:
        case.candidates.append(parent.record)
        case.doubts(
            Field.TERM, Reason.NO_LOCATOR, f"The paper of {claim.parent_name} does not clearly show this feature."
        )
