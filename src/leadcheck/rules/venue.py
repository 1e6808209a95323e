"""Whether a work was published where and when a lead says."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.match import authors, publication, thresholds, titles
from leadcheck.model import Field, Kind, Paper, Reason, Status, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, ask, ask_all
from leadcheck.model.subjects import AuthorsAtVenue, UsenixMeeting, VenueYear
from leadcheck.rules.case import Case
from leadcheck.rules.owners import is_same_work
from leadcheck.rules.searches import index_holds, is_recent


def published_versions(record: Paper) -> Inquiry[tuple[list[Paper], list[AnyAnswer]]]:
    """The publications of a work, and the answers that did not come."""
    answers = yield from ask_all([asks.DBLP_TITLE.about(title) for title in (record.title, *record.other_titles[:2])])
    missing = [answer for answer in answers if answer.problem]
    if record.kind == Kind.PREPRINT and record.doi:
        answers.append((yield from look_up_doi(record.doi)))
    if missing:
        answers.append((yield from ask(asks.CROSSREF_SEARCH, record.title)))
    spellings = [replace(record, title=title) for title in (record.title, *record.other_titles)]
    others = (other for answer in answers for other in answer.records if other.is_published)
    return [other for other in others if any(is_same_work(other, own) for own in spellings)], missing


def in_programme(case: Case, venue: str, year: int, is_meant: Callable[[Paper], bool]) -> Inquiry[Answer[Paper]]:
    """The papers of a USENIX conference that are meant, each from its own page."""
    known = venues.identify(venue)
    if not (known and known.usenix and year) or venues.track(venue):
        return Answer(complete=False)
    programme = yield from ask(asks.USENIX_PROGRAMME, UsenixMeeting(known.usenix, year % 100))
    records = []
    for listed in filter(is_meant, programme.records):
        records.append((yield from from_own_page(replace(listed, venue=known.name, year=year))))
    return replace(programme, records=tuple(records), complete=bool(programme.records))


def from_own_page(record: Paper) -> Inquiry[Paper]:
    """A USENIX paper as its own page has it, where that answers and agrees."""
    _, is_usenix, path = record.url.partition("usenix.org/conference/")
    page = (yield from ask(asks.USENIX_PAPER, path)).record if is_usenix and "/presentation/" in path else None
    if not page or titles.fit(page.title, record, strict=False) is titles.Fit.OTHER:
        return record
    return replace(
        record,
        title=page.title,
        source=page.source,
        role=page.role,
        people=page.people or record.people,
        abstract=page.abstract,
    )


def at_publisher(case: Case, record: Paper) -> Inquiry[Paper]:
    """An index locates a work; where it has no link, the conference's programme may."""
    if "dblp.org/" not in record.url:
        return record
    listed = yield from in_programme(
        case, record.venue, record.year, lambda r: titles.key(r.title) == titles.key(record.title)
    )
    return listed.record or record


def check_venue(case: Case, work: Paper, versions: list[Paper], missing: list[AnyAnswer]) -> Inquiry[None]:
    """`versions` are what the indexes have of the work, and `missing` what they did not answer."""
    claim = case.claim
    programme: Answer[Paper] = Answer(complete=False)
    if not publication.as_claimed(claim, versions):
        programme = yield from in_programme(case, claim.venue, claim.year, lambda listed: is_same_work(listed, work))
        versions = [*versions, *programme.records]
    reviews: Answer[Paper] = Answer()
    if not any(record.is_published for record in versions):
        reviews = yield from _further_versions(case, work)
        versions = [*versions, *reviews.records]
    retitled: Answer[Paper] = Answer()
    if not any(record.is_published for record in versions) and not missing:
        retitled = yield from _by_its_authors(case, work)
        versions = [*versions, *(record for record in retitled.records if is_same_work(record, work))]
    if there := publication.as_claimed(claim, versions):
        case.published = yield from at_publisher(case, there[0])
        case.checks += publication.check_venue_and_year(claim, case.published, there)
    elif missing and not programme.is_exhaustive:
        case.unanswered(Field.VENUE, *missing)
    elif retitled.record:
        case.candidates += [*retitled.records, work]
        detail = f"Its authors have {retitled.record.describe()} there, which may be this work under another title."
        case.doubts(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, retitled.record.title)
    else:
        yield from _dispute(case, work, versions, programme, retitled if retitled.problem else reviews)


def _further_versions(case: Case, work: Paper) -> Inquiry[Answer[Paper]]:
    """A paper may have been retitled for the venue, lie outside DBLP's field, or be too new for it."""
    venue = venues.identify(case.claim.venue)
    questions = [asks.DBLP_NEAR.about(work.title)]
    if venue and venue.openreview and is_recent(case) and (yield from index_holds(case)) is not True:
        questions.append(asks.OPENREVIEW_TITLE.about(work.title))
    if not (venue and venue.dblp):
        questions.append(asks.CROSSREF_SEARCH.about(work.title))
    answers = yield from ask_all(questions)
    records = (r for answer in answers for r in answer.records if r.kind != Kind.PREPRINT and is_same_work(r, work))
    return replace(answers[0], records=tuple(records))


def _by_its_authors(case: Case, work: Paper) -> Inquiry[Answer[Paper]]:
    """What the same people have on the same subject at the claimed venue, for a title that changed past finding."""
    claim, venue = case.claim, venues.identify(case.claim.venue)
    if not (venue and venue.dblp and claim.year and work.authors):
        return Answer()
    # Three, because DBLP may spell any one of them otherwise.
    people = dict.fromkeys((*work.authors[:2], work.authors[-1]))
    answer = yield from ask(asks.DBLP_SIGNED, AuthorsAtVenue(VenueYear(venue.dblp, claim.year), tuple(people)))
    shares = {
        record: titles.shared_share(record.title, work)
        for record in publication.as_claimed(claim, list(answer.records))
        if authors.overlap(record.authors, work.authors) >= thresholds.SAME_AUTHORS_SHARE
    }
    likely = [r for r, share in shares.items() if share >= thresholds.UNRELATED_SHARE or is_same_work(r, work)]
    return replace(answer, records=tuple(sorted(likely, key=lambda record: -shares[record])))


def _dispute(
    case: Case, work: Paper, versions: list[Paper], programme: Answer[Paper], further: Answer[Paper]
) -> Inquiry[None]:
    claim = case.claim
    claimed = claim.venue_and_year
    published = sorted((r for r in versions if r.is_published), key=lambda r: abs(r.year - (claim.year or r.year)))
    same_series = [record for record in published if publication.is_same_series(claim.venue, record)]
    if there := [record for record in same_series if publication.is_at(claim.venue, record)]:
        case.candidates.append((yield from at_publisher(case, there[0])))
        return case.checks.append(publication.check_year(claim, there))
    authors_say = _authors_word_on(case, work)
    # Few workshops are indexed, and a paper may be at one before its conference.
    is_side_event = venues.track(claim.venue) == "workshop" and venues.identify(claim.venue) and not same_series
    if same_series or (published and not authors_say and not is_side_event):
        actual = yield from at_publisher(case, (same_series or published)[0])
        case.candidates.append(actual)
        return case.checks.append(publication.check_venue(claim, actual))
    holds = programme.is_exhaustive or (yield from index_holds(case))
    submitted = next((record for record in versions if record.status == Status.SUBMITTED), None)
    case.candidates += published or [work]
    if isinstance(holds, Answer) or further.problem:
        return case.unanswered(Field.VENUE, further, *([holds] if isinstance(holds, Answer) else []))
    if holds and not authors_say:
        detail = (
            f"The papers of {claimed} are indexed, and this work is not among them: it is known only as a preprint."
        )
        return case.fails(Field.VENUE, Reason.WRONG_VENUE, detail, claimed=claimed, found="preprint")
    if submitted:
        detail = f"OpenReview shows a submission to {submitted.venue} {submitted.year}, and no acceptance."
        return case.doubts(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, submitted.url)
    said = " The authors' own note says so." if authors_say else ""
    detail = f"No index lists the work at {claimed}; it may not have caught up, or not cover that venue.{said}"
    return case.doubts(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, authors_say)


def _authors_word_on(case: Case, work: Paper) -> str:
    """arXiv's comment or journal reference, where it names the claimed venue and track as the paper's."""
    known = venues.identify(case.claim.venue)
    wanted = titles.key(known.name if known else case.claim.venue)
    for text in (work.comment, *work.other_venues) if work.kind == Kind.PREPRINT else ():
        is_named = wanted in titles.key(text) or (known and venues.identify(text) == known)
        is_open = any(word in text.lower() for word in ("submitted", "under review", "rejected"))
        if is_named and not is_open and venues.track(text) == venues.track(case.claim.venue):
            return text[:120]
    return ""
