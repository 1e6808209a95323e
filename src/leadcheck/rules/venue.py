"""Whether a work was published where and when a lead says."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.match import publication, thresholds, titles
from leadcheck.match.journal_versions import may_cite_journal_version
from leadcheck.model import Claim, Field, Kind, Paper, Reason, Status, asks
from leadcheck.model.question import Answer, Inquiry, Question, ask, ask_all
from leadcheck.model.subjects import AuthorsAtVenue
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.index_coverage import is_recent, is_venue_year_indexed
from leadcheck.rules.kinship import has_same_authors, is_same_work
from leadcheck.rules.programmes import at_publisher, dblp_listings, find_in_programme
from leadcheck.text.data import load_data

_OTHER_TITLES_SEARCHED = 2  # each is one more question for DBLP
_QUOTED_NOTE_CHARACTERS = 120


def published_versions(record: Paper) -> Inquiry[tuple[list[Paper], Missing]]:
    """The publications of a work, and the answers that did not come."""
    searched_titles = (record.title, *record.other_titles[:_OTHER_TITLES_SEARCHED])
    answers = yield from ask_all([asks.DBLP_TITLE.about(title) for title in searched_titles])
    missing = [_as_missing(answer) for answer in answers if not answer.is_exhaustive]
    if record.kind == Kind.PREPRINT and record.doi:
        answers.append((yield from look_up_doi(record.doi)))
    if missing:
        answers.append((yield from ask(asks.CROSSREF_SEARCH, record.title)))
    under_each_title = [replace(record, title=title) for title in (record.title, *record.other_titles)]
    published = (other for answer in answers for other in answer.records if other.is_published)
    return [other for other in published if any(is_same_work(other, own) for own in under_each_title)], missing


def _as_missing(answer: Answer[Paper]) -> Answer[Paper]:
    """An answer that did not come, or one that was cut off and so may lack the very version that is looked for."""
    return answer if answer.problem else replace(answer, problem="DBLP's search for the title was cut off")


def nearest_year_first(claim: Claim, records: list[Paper]) -> list[Paper]:
    """Sorts records by how far they are from the claimed year. With no year claimed, their order stays."""
    if not claim.year:
        return records
    return sorted(records, key=lambda record: abs(record.year - claim.year))


def check_venue(case: Case, work: Paper, versions: list[Paper], missing: Missing) -> Inquiry[None]:
    """Checks that some version of a work is at the claimed venue in the claimed year.

    `versions` are what the indexes have of the work, and `missing` what they did not answer.
    """
    claim = case.claim
    # Where the versions at hand don't settle it, look for more: in the programme, by title, and by author.
    programme: Answer[Paper] = Answer(complete=False)
    if not publication.as_claimed(claim, versions):
        programme = yield from find_in_programme(claim.venue, claim.year, lambda listed: is_same_work(listed, work))
        versions = [*versions, *programme.records]
    by_title: Answer[Paper] = Answer()
    by_authors: Answer[Paper] = Answer()
    if not _is_any_published(versions):
        by_title = yield from _find_further_versions(case, work)
        versions = [*versions, *by_title.records]
    if not _is_any_published(versions) and not missing:
        by_authors = yield from _find_by_authors(claim, work)
        versions = [*versions, *(record for record in by_authors.records if is_same_work(record, work))]

    if as_claimed := publication.as_claimed(claim, versions):
        case.published = yield from at_publisher(as_claimed[0])
        case.checks += publication.check_venue_and_year(claim, case.published, as_claimed)
    elif missing and not programme.is_exhaustive:
        case.add_unanswered(Field.VENUE, *missing)
    elif by_authors.record:
        case.candidates += [*by_authors.records, work]
        detail = f"Its authors have {by_authors.record.describe()} there, which may be this work under another title."
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, by_authors.record.title)
    elif actual := _contradicting_publications(claim, work, versions):
        yield from _add_published_elsewhere(case, actual)
    else:
        last_search = _least_whole([by_authors, by_title])
        yield from _check_absence(case, work, versions, programme, last_search)


def _is_any_published(versions: list[Paper]) -> bool:
    return any(version.is_published for version in versions)


def _find_further_versions(case: Case, work: Paper) -> Inquiry[Answer[Paper]]:
    """Searches for a version that was retitled for the venue, is too new for DBLP, or lies outside its field."""
    venue = venues.identify(case.claim.venue)
    questions = [asks.DBLP_NEAR.about(work.title)]
    if venue and venue.openreview and is_recent(case):
        is_indexed, _ = yield from is_venue_year_indexed(case.claim)
        if not is_indexed:
            questions.append(asks.OPENREVIEW_TITLE.about(work.title))
    if not (venue and venue.dblp):
        questions.append(asks.CROSSREF_SEARCH.about(work.title))
    answers = yield from ask_all(questions)
    hits = (record for answer in answers for record in answer.records if record.kind != Kind.PREPRINT)
    # Crossref is only a further chance, so it alone may fail or be cut off without holding up the verdict.
    needed = [answer for asked, answer in zip(questions, answers, strict=True) if asked.ask is not asks.CROSSREF_SEARCH]
    return replace(_least_whole(needed), records=tuple(hit for hit in hits if is_same_work(hit, work)))


def _least_whole(answers: list[Answer[Paper]]) -> Answer[Paper]:
    """An answer that did not come, or else one that was cut off, or else the first."""
    return min(answers, key=lambda answer: (not answer.problem, answer.complete))


def _questions_by_authors(claim: Claim, work: Paper) -> list[Question[Paper]]:
    if not work.authors:
        return []
    # The first two authors and the last are asked for, because DBLP may spell any one of them otherwise.
    people = tuple(dict.fromkeys((*work.authors[:2], work.authors[-1])))
    return [asks.DBLP_SIGNED.about(AuthorsAtVenue(listing, people)) for listing in dblp_listings(claim)]


def _find_by_authors(claim: Claim, work: Paper) -> Inquiry[Answer[Paper]]:
    """Searches the claimed venue for the same people's papers on the same subject, in case the title changed wholly."""
    questions = _questions_by_authors(claim, work)
    if not questions:
        return Answer()
    # The check of absence that may follow needs a sample of the venue's year, which the same request can bring.
    sample = asks.DBLP_HOLDS.about(dblp_listings(claim)[0])
    *answers, _ = yield from ask_all([*questions, sample])
    answer = _least_whole(answers)
    shares = {
        record: titles.shared_share(record.title, work)
        for record in publication.as_claimed(claim, [record for each in answers for record in each.records])
        if has_same_authors(record.authors, work.authors)
    }
    likely = [record for record in shares if shares[record] >= thresholds.UNRELATED_SHARE or is_same_work(record, work)]
    return replace(answer, records=tuple(sorted(likely, key=lambda record: -shares[record])))


def _publications(claim: Claim, versions: list[Paper]) -> list[Paper]:
    return nearest_year_first(claim, [version for version in versions if version.is_published])


def _contradicting_publications(claim: Claim, work: Paper, versions: list[Paper]) -> list[Paper]:
    """The publications which show that a work is not where the lead says, those closest to the claim first."""
    published = _publications(claim, versions)
    if in_other_year := [record for record in published if publication.is_at(claim.venue, record)]:
        return in_other_year
    if in_other_track := [record for record in published if publication.is_same_series(claim.venue, record)]:
        return in_other_track
    # Few workshops are indexed, and a paper may be at one before its conference.
    is_workshop = venues.track(claim.venue) == "workshop" and venues.identify(claim.venue)
    if is_workshop or _authors_note_on_venue(claim, work):
        return []
    return published


def _add_published_elsewhere(case: Case, publications: list[Paper]) -> Inquiry[None]:
    """Rejects the claimed year if the work is at the claimed venue in another, and else the venue.

    A journal is only doubted where it may have a version of a conference paper.
    """
    claim = case.claim
    actual = yield from at_publisher(publications[0])
    case.candidates.append(actual)
    if publication.is_at(claim.venue, publications[0]):
        case.checks.append(publication.check_year(claim, publications))
    elif may_cite_journal_version(claim, publications):
        detail = (
            f"The work was not found at {claim.venue_and_year}; {actual.source} lists it at "
            f"{publication.place_of(actual)} {actual.year}. The lead may cite a journal version of that paper."
        )
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, actual.venue)
    else:
        case.checks.append(publication.check_venue(claim, actual))


def _check_absence(
    case: Case, work: Paper, versions: list[Paper], programme: Answer[Paper], last_search: Answer[Paper]
) -> Inquiry[None]:
    """Rejects a venue whose papers are all listed without this work, and doubts one whose papers may not be."""
    claim, claimed = case.claim, case.claim.venue_and_year
    is_listed_whole = programme.is_exhaustive
    missing: Missing = []
    if not is_listed_whole:
        is_listed_whole, missing = yield from is_venue_year_indexed(claim)
    case.candidates += _publications(claim, versions) or [work]
    authors_note = _authors_note_on_venue(claim, work)
    submission = next((version for version in versions if version.status == Status.SUBMITTED), None)

    if missing or last_search.problem:
        case.add_unanswered(Field.VENUE, last_search, *missing)
    elif not (programme.is_exhaustive or last_search.complete):
        detail = f"The work was not found at {claimed}, but the search for it was cut off."
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail)
    elif is_listed_whole and not authors_note:
        detail = (
            f"The papers of {claimed} are indexed, and this work is not among them: it is known only as a preprint."
        )
        case.add_failure(Field.VENUE, Reason.WRONG_VENUE, detail, claimed=claimed, found="preprint")
    elif submission:
        detail = f"OpenReview shows a submission to {submission.venue} {submission.year}, and no acceptance."
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, submission.url)
    else:
        detail = f"No index lists the work at {claimed}; it may not have caught up, or not cover that venue."
        if authors_note:
            detail += " The authors' own note says so."
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail, authors_note)


def _authors_note_on_venue(claim: Claim, work: Paper) -> str:
    """A preprint's comment or journal reference that names the claimed venue and track as its own, or ""."""
    if work.kind != Kind.PREPRINT:
        return ""
    known = venues.identify(claim.venue)
    wanted = titles.key(known.name if known else claim.venue)
    for note in (work.comment, *work.other_venues):
        names_venue = wanted in titles.key(note) or (known and venues.identify(note) == known)
        is_not_accepted = any(words in note.lower() for words in load_data("rules")["not_accepted"])
        if names_venue and not is_not_accepted and venues.track(note) == venues.track(claim.venue):
            return note[:_QUOTED_NOTE_CHARACTERS]
    return ""
