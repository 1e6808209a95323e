"""Whether a work's venue, year and authors are as claimed in any of its versions."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.match import authors, publication
from leadcheck.match.groups import shown_by_record
from leadcheck.match.journal_versions import may_cite_journal_version
from leadcheck.model import Check, Claim, Field, Outcome, Paper, Reason
from leadcheck.model.question import Inquiry
from leadcheck.rules import lookups
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.groups import check_group
from leadcheck.rules.kinship import has_same_authors
from leadcheck.rules.venue import check_venue, published_versions


def check_facts(case: Case, records: list[Paper]) -> Inquiry[None]:
    """Checks the claimed venue, year and authors against the records that the lead cites, the preprint first.

    Other versions of the work are looked for only where these records don't bear the claim out.
    """
    claim, work, latest = case.claim, records[0], records[-1]
    if not (claim.venue or claim.year or claim.authors):
        return
    is_venue_stated = _states_its_venue(latest, claim.venue)
    is_venue_open = bool(claim.venue) and not is_venue_stated

    versions = list(records)
    missing: Missing = []
    if is_venue_open or not year_and_authors_fit(claim, records):
        if claim.year and not claim.venue:
            work, missing = yield from lookups.with_earlier_versions(work)
        published, index_missing = yield from published_versions(work)
        versions = [work, *records[1:], *published]
        missing += index_missing

    if is_venue_open:
        yield from check_venue(case, work, versions, missing)
    elif claim.venue:
        # The lead cites this one publication, whatever others the work has had.
        case.checks += publication.check_venue_and_year(claim, latest, [latest])
        if case.has_failed:
            case.candidates.append(latest)
    yield from check_year_and_authors(case, versions, missing)


def _states_its_venue(record: Paper, claimed_venue: str) -> bool:
    """Whether the record is a publication at a venue that can be recognised: a known one, or the claimed one."""
    return record.is_published and bool(publication.venue_of(record) or publication.is_at(claimed_venue, record))


def year_and_authors_fit(claim: Claim, versions: list[Paper]) -> bool:
    """Whether these versions are enough to bear out the claimed year and authors."""
    return all(check.outcome is Outcome.PASS for check in compare_year_and_authors(claim, versions))


def compare_year_and_authors(claim: Claim, versions: list[Paper]) -> list[Check]:
    """The checks of the claimed year and authors that these records allow, with nothing more asked."""
    of_authors = [authors.check_authors(claim, versions)] if claim.authors else []
    return _compare_year(claim, versions) + of_authors


def check_year_and_authors(case: Case, versions: list[Paper], missing: Missing) -> Inquiry[None]:
    """Checks the claimed year and authors against a work's versions. A year that has a venue is checked with that."""
    claim = case.claim
    of_people = yield from _compare_people(case, versions)
    for check in filter(None, (*_compare_year(claim, versions), of_people)):
        if check.outcome is Outcome.FAIL and missing:
            case.add_unanswered(check.field, *missing)  # the version that did not answer may bear the claim out
            continue
        case.checks.append(check)
        if check.outcome is Outcome.FAIL and not case.candidates:
            case.candidates += versions[:1]
    if not case.has_failed:
        for name in authors.group_authors(claim, versions):
            yield from check_group(case, name, _most_telling_of(name, versions), Field.AUTHORS)


def _compare_people(case: Case, versions: list[Paper]) -> Inquiry[Check | None]:
    """The check of the claimed people. Before it rejects a list that is mostly right, other versions get their say."""
    claim = case.claim
    check = authors.check_people(claim, versions)
    if not check or check.outcome is Outcome.PASS or case.has_failed:
        return check
    if not any(has_same_authors(claim.authors, version.authors) for version in versions):
        return check
    if preprint := next((version for version in versions if version.is_deposit), None):
        earlier, missing = yield from lookups.earlier_versions(preprint)
        of_earlier = authors.check_people(claim, earlier)
        if of_earlier and of_earlier.outcome is Outcome.PASS:
            return replace(of_earlier, detail=f"{of_earlier.detail} That is the list of an earlier version.")
        if missing and check.outcome is Outcome.FAIL:
            case.add_unanswered(Field.AUTHORS, *missing)
            return None
    if check.outcome is Outcome.FAIL and may_cite_journal_version(claim, versions):
        detail = f"{check.detail} A journal version may have other authors."
        return replace(check, outcome=Outcome.DOUBT, detail=detail, reason=Reason.WEAK_MATCH)
    return check


def _compare_year(claim: Claim, versions: list[Paper]) -> list[Check]:
    return [publication.check_year(claim, versions)] if claim.year and not claim.venue else []


def _most_telling_of(group: str, versions: list[Paper]) -> Paper:
    """The version whose record shows a group, or else one whose text can be read."""
    return max(versions, key=lambda each: (bool(shown_by_record(group, each)), bool(each.arxiv), bool(each.abstract)))
