"""Whether a paper has the technical terms that a lead or its notes credit it with."""

from __future__ import annotations

from leadcheck.match.terms import passage_with, terms_of
from leadcheck.model import Check, Field, FullText, Outcome, Paper, Reason, asks
from leadcheck.model.question import Answer, Inquiry, ask, text_in
from leadcheck.text.display import shorten
from leadcheck.text.normalise import CJK

_QUOTED_NOTE_CHARACTERS = 60


def look_for_notes(notes: tuple[str, ...], record: Paper) -> Inquiry[list[Check]]:
    """Returns a check for each term of a lead's notes, and one for each note whose prose can't be checked."""
    terms = list(dict.fromkeys(term for note in notes for term in terms_of(note)))
    checks = yield from look_for_terms(terms, record)
    for note in notes:
        if CJK.search(note) or not terms_of(note):
            quoted = shorten(note, _QUOTED_NOTE_CHARACTERS)
            detail = f"The prose of “{quoted}” is not checkable; only technical terms are."
            checks.append(Check(Field.TERM, Outcome.INFO, detail, Reason.NOT_CHECKABLE))
    return checks


def look_for_terms(terms: list[str], record: Paper) -> Inquiry[list[Check]]:
    """Returns a check for each term, which says whether the paper has it.

    The paper's own text costs a request, so it is fetched only for a term that the title and abstract lack.
    """
    summary = f"{record.title}. {record.abstract}"
    passages = {term: passage_with(term, summary) for term in terms}
    lacking = [term for term, passage in passages.items() if not passage]
    text: Answer[FullText] = Answer(complete=False)
    # Nearly any paper has a given ordinary word somewhere, so finding one there is not worth a request.
    if record.arxiv and not all(map(_is_ordinary_word, lacking)):
        text = yield from ask(asks.ARXIV_TEXT, record.arxiv)
    return [_term_outcome(term, passage, text) for term, passage in passages.items()]


def _is_ordinary_word(term: str) -> bool:
    return term.isalpha() and term.islower()


def _term_outcome(term: str, in_summary: str, text: Answer[FullText]) -> Check:
    """The check for one term. `in_summary` is the passage of the title or abstract that has it, or ""."""
    if in_summary:
        return Check(Field.TERM, Outcome.PASS, f"“{term}” is in the title or abstract.", quote=in_summary)
    if in_text := passage_with(term, text_in(text)):
        return Check(Field.TERM, Outcome.PASS, f"“{term}” is in the paper's text.", quote=in_text)
    if text_in(text):
        return Check(Field.TERM, Outcome.WARN, f"“{term}” was not found in the paper.", Reason.TERM_NOT_FOUND)
    outcome = Outcome.UNKNOWN if text.problem else Outcome.INFO
    cause = text.problem or "its text was not fetched"
    return Check(Field.TERM, outcome, f"“{term}” could not be looked for in the paper: {cause}.", Reason.UNREACHABLE)
