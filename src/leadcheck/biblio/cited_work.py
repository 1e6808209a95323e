"""Whether a verified entry cites a preprint, and what its result knows of that preprint's publication."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.model import Basis, Check, Claim, Field, Kind, Outcome, Reason, Record, Result, Verdict


def cites_preprint(claim: Claim, result: Result) -> bool:
    """Whether a verified entry of a bibliography cites a preprint, and names no venue or publication besides."""
    record = result.record
    if not (claim.strict and result.verdict is Verdict.VERIFIED and record and record.kind == Kind.PREPRINT):
        return False
    own_doi = "" if record.arxiv else record.doi  # an arXiv paper's DOI is that of its publication
    return not any(part.venue or part.other_ids or part.doi not in ("", own_doi) for part in (claim, *claim.also))


def since_published(claim: Claim, result: Result) -> Record | None:
    """The publication of the preprint that an entry cites, if the entry does not name it and one is known."""
    if result.basis is Basis.HUMAN:
        return None  # a person may have chosen another work than the one whose publication was found
    if cites_preprint(claim, result):
        return result.published if result.published and result.published.is_published else None
    # An entry that says only "arXiv preprint" is found by its title, and may have the publication for its record.
    record = result.record
    is_in_print = bool(record and record.is_published and record.venue and record.kind != Kind.BOOK)
    return record if result.verdict is Verdict.VERIFIED and is_in_print and _says_nowhere(claim) else None


def _says_nowhere(claim: Claim) -> bool:
    """Whether an entry of a bibliography gives nothing that says, or may say, where its work appeared."""
    hints = (claim.is_located, claim.volume, claim.pages, claim.also, claim.is_reading_in_doubt)
    return claim.strict and not any(hints)


def with_publication_unknown(result: Result, problem: str) -> Result:
    """The result with a remark that the look-up of a publication got no answer. It leaves the verdict final."""
    detail = f"Whether the preprint has been published could not be looked up: {problem}."
    return replace(result, notes=(*result.notes, Check(Field.VENUE, Outcome.INFO, detail, Reason.UNREACHABLE)))


def is_publication_unknown(result: Result) -> bool:
    """Whether the look-up of a publication got no answer, so that the next run should ask again."""
    return any(note.field == Field.VENUE for note in result.notes)


def with_known_publication(result: Result, earlier: Result) -> Result:
    """The result with the publication that an earlier one knew, if its own look-up got no answer."""
    if not (earlier.published and is_publication_unknown(result)):
        return result
    notes = tuple(note for note in result.notes if note.field != Field.VENUE)
    return replace(result, published=earlier.published, notes=notes)
