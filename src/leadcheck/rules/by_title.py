"""Leads that give a title and no identifier."""

from __future__ import annotations

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.match import authors, publication, thresholds, titles
from leadcheck.match.titles import Fit
from leadcheck.model import ClaimKind, Field, Paper, Reason, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.rules import lookups
from leadcheck.rules.case import Case
from leadcheck.rules.facts import all_pass, check_facts, check_retraction, check_year_and_authors
from leadcheck.rules.nicknames import check_name
from leadcheck.rules.owners import is_same_work
from leadcheck.rules.searches import TitleSearch, find_title, index_holds, may_be_unindexed
from leadcheck.rules.venue import at_publisher, check_venue
from leadcheck.text.normalise import content_words


def by_title(case: Case) -> Inquiry[None]:
    claim = case.claim
    search = yield from find_title(case, claim.title)
    matches = search.same or (search.having(Fit.SHORTENED) if claim.venue or claim.authors else [])
    if not matches:
        return (yield from _explain_absence(case, search))
    work = max(matches, key=lambda record: _closeness(case, record))
    versions = [work, *(record for record in matches if record is not work and is_same_work(record, work))]
    if len(versions) < len(matches) and not (claim.authors or claim.venue):
        case.candidates += [work, *(record for record in matches if record not in versions)]
        return case.doubts(Field.TITLE, Reason.AMBIGUOUS, "Several works have this title, and the lead says no more.")
    case.passes(Field.TITLE, f"{work.source} has a work with this title.", work.title)
    missing = search.missing
    paper = next((record.arxiv for record in versions if record.arxiv), "")
    if paper and (not work.is_published or not all_pass(case, versions)):
        # arXiv knows a preprint's later versions, and whether it was withdrawn.
        answer = yield from lookups.indexed_preprint(paper)
        versions += answer.records
        missing = [*missing, answer] if answer.problem else missing
        work = work if work.is_published or not answer.record else answer.record
    if claim.venue:
        yield from check_venue(case, work, versions, search.missing)
    check_year_and_authors(case, [*versions, *filter(None, [case.published])], missing)
    shown = case.published or (yield from at_publisher(case, work))
    case.record, case.published = shown, None
    if claim.name and claim.name != claim.title and not case.has_failed:
        yield from check_name(case, claim.name, next((r for r in versions if r.abstract), work))
    yield from _check_notices(case, shown)
    return None


def _check_notices(case: Case, record: Paper) -> Inquiry[None]:
    """An index does not know of retractions; the DOI's agency does."""
    if record.doi and record.is_from_index and not case.has_failed:
        record = (yield from look_up_doi(record.doi)).record or record
    check_retraction(case, record)


def _closeness(case: Case, record: Paper) -> tuple[bool, ...]:
    claim = case.claim
    return (
        authors.overlap(claim.authors, record.authors) > 0,
        bool(claim.venue) and publication.is_at(claim.venue, record),
        publication.has_year(record, claim.year),
        record.is_published,
    )


def _explain_absence(case: Case, search: TitleSearch) -> Inquiry[None]:
    claim = case.claim
    near = search.having(Fit.SHORTENED) + search.having(Fit.NEAR)
    by_same_authors = [r for r in near if authors.overlap(claim.authors, r.authors) >= thresholds.SAME_AUTHORS_SHARE]
    at_venue = [record for record in near if claim.venue and publication.is_at(claim.venue, record)]
    meant = sorted(
        by_same_authors or ([] if claim.authors else at_venue), key=lambda r: _closeness(case, r), reverse=True
    )
    case.candidates += meant or near
    if search.missing:
        return case.unanswered(Field.TITLE, *search.missing)
    if meant and claim.kind != ClaimKind.UNINDEXED:
        record = meant[0]
        if paper := next((each.arxiv for each in meant if each.arxiv), ""):
            answer = yield from lookups.indexed_preprint(paper)
            versions, missing = (
                (yield from lookups.with_earlier_versions(answer.record)) if answer.record else (record, [])
            )
            if answer.problem or missing:
                return case.unanswered(Field.TITLE, answer, *missing)
            if titles.fit(claim.title, versions, strict=True) is Fit.SAME:
                case.record, case.candidates = versions, []
                case.passes(Field.TITLE, "The title is that of an earlier version.", claim.title)
                yield from check_facts(case, [versions])
                return check_retraction(case, versions)
        case.record = record
        detail = f"The title has {titles.describe_differences(claim.title, record.title)}."
        return case.fails(Field.TITLE, Reason.WRONG_TITLE, detail, record.title, claim.title, record.title)
    where = f"No work with this title is in {' or '.join(search.asked)}"
    holds = (yield from index_holds(case)) if may_be_unindexed(case) else True
    if isinstance(holds, Answer):
        return case.unanswered(Field.TITLE, holds)
    if claim.kind == ClaimKind.UNINDEXED:
        return case.doubts(
            Field.TITLE, Reason.NOT_INDEXED, f"{where}; but they hold few books, theses, reports or web pages."
        )
    if claim.venue and not holds:
        return (yield from _ask_openreview(case, where))
    is_vague = not claim.strict and (near or len(content_words(claim.title)) <= thresholds.SHORTENED_WORDS)
    if is_vague or not search.is_exhaustive:
        return case.doubts(
            Field.TITLE, Reason.WEAK_MATCH, f"{where}; it may be a description, or too common to search for."
        )
    return case.fails(Field.TITLE, Reason.NOT_LOCATED, f"{where}.")


def _ask_openreview(case: Case, where: str) -> Inquiry[None]:
    claim, venue = case.claim, venues.identify(case.claim.venue)
    answer = (yield from ask(asks.OPENREVIEW_TITLE, claim.title)) if venue and venue.openreview else Answer()
    same = [record for record in answer.records if titles.fit(claim.title, record, strict=claim.strict) is Fit.SAME]
    if not same:
        return case.doubts(Field.TITLE, Reason.UNCONFIRMED_VENUE, f"{where}; the venue's year may not be indexed yet.")
    case.record, case.candidates = same[0], []
    case.passes(Field.TITLE, "OpenReview has a work with this title.", same[0].title)
    yield from check_venue(case, same[0], same, [])
    return check_year_and_authors(case, same, [])
