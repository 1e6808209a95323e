"""Leads that give only a name: with a venue, or with nothing."""

from __future__ import annotations

from leadcheck.biblio import venues
from leadcheck.match import names, ownership, publication
from leadcheck.match.names import Strength
from leadcheck.model import Field, Kind, Paper, Reason, Repo, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, ask
from leadcheck.model.subjects import VenueYear
from leadcheck.rules.case import Case
from leadcheck.rules.facts import check_year_and_authors
from leadcheck.rules.nicknames import add_name_match, check_name
from leadcheck.rules.owners import find_owners, first_published, is_same_work
from leadcheck.rules.searches import index_holds, is_recent
from leadcheck.rules.venue import at_publisher, check_venue, from_own_page, in_programme, published_versions
from leadcheck.text.normalise import is_coined

OWNERS_FOLLOWED = 3


def by_venue(case: Case) -> Inquiry[None]:
    claim = case.claim
    indexed = yield from ask(asks.DBLP_NAME, claim.name)
    known = list(indexed.records)
    listing: Answer[Paper] = Answer(complete=False)
    if not _as_claimed(case, known):
        listing = yield from _second_route(case, indexed)
        known += listing.records
    if there := _as_claimed(case, known):
        return (yield from _confirm(case, there))
    # The name may stand in the abstract alone: find its preprint, then where that was published.
    owners = yield from find_owners(claim.name)
    works = owners.ranked(owners.at_least(Strength.INTRODUCED))
    trials = []
    for work in [each for each in works if each.kind == Kind.PREPRINT][:OWNERS_FOLLOWED]:
        trial = Case(claim, case.context, record=work)
        add_name_match(trial, claim.name, names.match_name(claim.name, work))
        versions, missing = yield from published_versions(work)
        yield from check_venue(trial, work, versions, missing)
        trials.append(trial)
    verified = next((trial for trial in trials if trial.published), None)
    if not verified and (missing := owners.missing + ([] if listing.is_exhaustive else owners.index_missing)):
        return case.unanswered(Field.VENUE, *missing)
    bearers = [record for record in known if record.is_published and names.match_name(claim.name, record).belongs]
    in_series = [record for record in bearers if publication.is_same_series(claim.venue, record)]
    open_trial = next((trial for trial in trials if not trial.has_failed), None)
    if trial_taken := verified or (None if in_series else open_trial or next(iter(trials), None)):
        case.checks, case.record, case.candidates = trial_taken.checks, trial_taken.record, trial_taken.candidates
        case.published, case.is_ambiguous = trial_taken.published, len(works) > 1
        return (yield from _check_the_rest(case)) if verified else None
    return (yield from _reject(case, in_series or bearers, listing, indexed))


def _as_claimed(case: Case, records: list[Paper]) -> list[Paper]:
    """The papers at the claimed venue and year that the name belongs to."""
    claim = case.claim
    there = publication.as_claimed(claim, records)
    strengths = {record: names.match_name(claim.name, record) for record in there}
    if owned := [record for record in there if strengths[record].belongs]:
        return owned
    in_title = [
        record
        for record in there
        if strengths[record].strength is Strength.LIKELY and strengths[record].appearance is names.Appearance.IN_TITLE
    ]
    if not is_coined(claim.name) and " " not in claim.name:
        return in_title  # an ordinary word has many unrelated owners, so an older one says nothing
    users = [record for record in records if names.match_name(claim.name, record).strength >= Strength.MENTION]
    return [
        r
        for r in in_title
        if not any(first_published(u) <= first_published(r) and not is_same_work(u, r) for u in users)
    ]


def _second_route(case: Case, indexed: Answer[Paper]) -> Inquiry[Answer[Paper]]:
    claim, venue = case.claim, venues.identify(case.claim.venue)

    def is_meant(record: Paper) -> bool:
        return names.match_name(claim.name, record).strength >= Strength.LIKELY

    listing = yield from in_programme(case, claim.venue, claim.year, is_meant)
    if listing.is_exhaustive or indexed.is_exhaustive:
        return listing
    if venue and venue.dblp and claim.year:
        listing = yield from ask(asks.DBLP_PROGRAMME, VenueYear(venue.dblp, claim.year))
        if listing.records:
            return Answer(tuple(filter(is_meant, listing.records)))
    searched = yield from ask(asks.CROSSREF_SEARCH, f"{claim.name} {claim.venue} {claim.year or ''}".strip())
    return Answer(searched.records, complete=False)


def _confirm(case: Case, there: list[Paper]) -> Inquiry[None]:
    claim = case.claim
    if not all(is_same_work(record, there[0]) for record in there):
        case.candidates += there
        return case.doubts(
            Field.NAME, Reason.AMBIGUOUS, f"Several papers at {claim.venue} bear the name “{claim.name}”."
        )
    case.record = paper = yield from at_publisher(case, (yield from from_own_page(there[0])))
    add_name_match(case, claim.name, names.match_name(claim.name, there[0]))
    case.checks += publication.check_venue_and_year(claim, paper, there)
    return (yield from _check_the_rest(case))


def _check_the_rest(case: Case) -> Inquiry[None]:
    versions = [record for record in (case.record, case.published) if isinstance(record, Paper)]
    for alias in case.claim.aliases:
        yield from check_name(case, alias, versions[0])
    check_year_and_authors(case, versions, [])


def _reject(case: Case, bearers: list[Paper], listing: Answer[Paper], indexed: Answer[Paper]) -> Inquiry[None]:
    claim = case.claim
    claimed = claim.venue_and_year
    bearers = sorted(bearers, key=lambda record: abs(record.year - (claim.year or record.year)))
    is_listed = listing.is_exhaustive or (yield from index_holds(case))
    if isinstance(is_listed, Answer):
        return case.unanswered(Field.VENUE, is_listed)
    if bearers:
        case.candidates += [(yield from at_publisher(case, bearers[0])), *bearers[1:]]
        case.is_ambiguous = not all(is_same_work(record, bearers[0]) for record in bearers)
    known = venues.identify(claim.venue)
    is_future = claim.year > case.context.today.year + 1
    is_covered = is_listed or is_future or (indexed.complete and known and known.dblp and not is_recent(case))
    if not is_covered:
        detail = f"No index lists “{claim.name}” at {claimed}; it may not have caught up, or not cover that venue."
        return case.doubts(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail)
    if not bearers:
        return case.fails(
            Field.NAME, Reason.NOT_LOCATED, f"No paper at {claimed}, or elsewhere, bears the name “{claim.name}”."
        )
    case.record = case.candidates[0]
    add_name_match(case, claim.name, names.match_name(claim.name, bearers[0]))
    is_there = publication.is_at(claim.venue, bearers[0])
    return case.checks.append(
        publication.check_year(claim, bearers[:1]) if is_there else publication.check_venue(claim, bearers[0])
    )


def search_by_name(case: Case) -> Inquiry[list[AnyAnswer]]:
    """Fills the candidates for a name alone, and returns the answers that did not come."""
    name = case.claim.name
    owners = yield from find_owners(name)
    papers = owners.ranked(owners.at_least(Strength.INTRODUCED))
    repos: Answer[Repo] = Answer() if papers else (yield from ask(asks.REPO_NAME, name))
    weaker = sorted(owners.at_least(Strength.LIKELY) or owners.at_least(Strength.MENTION), key=first_published)
    described = [repo for repo in repos.records if " " in name and not repo.is_fork]
    case.candidates += papers or [*(ownership.holders(repos.records, name) or described), *weaker]
    return [*owners.missing, *owners.index_missing, *([repos] if repos.problem else [])]


def by_name_alone(case: Case) -> Inquiry[None]:
    name = case.claim.name
    missing = yield from search_by_name(case)
    if case.candidates:
        detail = f"A name alone does not identify a work; the likeliest is {case.candidates[0].describe()}."
        case.doubts(Field.NAME, Reason.NO_LOCATOR, detail)
    elif missing:
        case.unanswered(Field.NAME, *missing)
    elif not name.isascii() and not any(letter.isascii() and letter.isalpha() for letter in name):
        case.doubts(
            Field.NAME, Reason.NO_LOCATOR, "A name alone does not identify a work, and the indexes are in English."
        )
    else:
        case.fails(Field.NAME, Reason.NOT_LOCATED, f"arXiv, DBLP and GitHub answered, and none has “{name}”.")
