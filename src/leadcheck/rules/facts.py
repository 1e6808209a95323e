"""A work's venue, year, authors and standing, across its versions."""

from __future__ import annotations

from leadcheck.biblio.preprints import says_withdrawn
from leadcheck.match import authors, publication
from leadcheck.model import Field, Outcome, Paper, Reason, Status
from leadcheck.model.question import AnyAnswer, Inquiry
from leadcheck.rules import lookups
from leadcheck.rules.case import Case
from leadcheck.rules.venue import check_venue, published_versions


def check_retraction(case: Case, record: Paper) -> None:
    if record.status in (Status.WITHDRAWN, Status.RETRACTED):
        quote = says_withdrawn(record.comment, record.abstract)
        case.fails(Field.STATUS, Reason(record.status), f"{record.source} shows the work as {record.status}.", quote)


def check_facts(case: Case, records: list[Paper]) -> Inquiry[None]:
    """Venue, year and authors. Other versions of the work are looked for only where these records don't suffice."""
    claim, work, own = case.claim, records[0], records[-1]
    if not (claim.venue or claim.year or claim.authors):
        return
    is_definite = own.is_published and bool(publication.venue_of(own) or publication.is_at(claim.venue, own))
    is_enough = (not claim.venue or is_definite) and all_pass(case, records)
    versions = list(records)
    missing: list[AnyAnswer] = []
    if not is_enough:
        if claim.year and not claim.venue:
            work, missing = yield from lookups.with_earlier_versions(work)
        published, unanswered = yield from published_versions(work)
        versions, missing = [work, *records[1:], *published], missing + unanswered
    if claim.venue and is_definite:
        # The DOI names one publication, whatever others the work has had.
        case.checks += publication.check_venue_and_year(claim, own, [own])
        case.candidates += [own] if case.has_failed else []
    elif claim.venue:
        yield from check_venue(case, work, versions, missing)
    check_year_and_authors(case, versions, missing)


def all_pass(case: Case, versions: list[Paper]) -> bool:
    claim = case.claim
    if claim.year and not claim.venue and publication.check_year(claim, versions).outcome is not Outcome.PASS:
        return False
    return not claim.authors or authors.check_authors(claim, versions).outcome is Outcome.PASS


def check_year_and_authors(case: Case, versions: list[Paper], missing: list[AnyAnswer]) -> None:
    claim = case.claim
    checks = [publication.check_year(claim, versions)] if claim.year and not claim.venue else []
    checks += [authors.check_authors(claim, versions)] if claim.authors else []
    for check in checks:
        if check.outcome is Outcome.FAIL and missing:
            case.unanswered(check.field, *missing)  # the version that did not answer may bear the claim out
        else:
            case.checks.append(check)
            case.candidates += versions[:1] if check.outcome is Outcome.FAIL and not case.candidates else []
