"""Leads that give a name and a venue, such as `Quokka — OSDI 2020`."""

from __future__ import annotations

from leadcheck.biblio import venues
from leadcheck.match import names, publication, thresholds
from leadcheck.match.names import Appearance, Strength
from leadcheck.model import Claim, Field, Kind, Paper, Reason, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.rules import name_proofs
from leadcheck.rules.case import Case, Context, Missing
from leadcheck.rules.facts import check_year_and_authors
from leadcheck.rules.index_coverage import dblp_venue_year, is_recent, is_venue_year_indexed
from leadcheck.rules.kinship import first_published, is_same_work
from leadcheck.rules.nicknames import check_name
from leadcheck.rules.owners import find_owners
from leadcheck.rules.programmes import at_publisher, find_in_programme, from_own_page
from leadcheck.rules.ranking import rank_owners
from leadcheck.rules.venue import check_venue, nearest_year_first, published_versions
from leadcheck.text.normalise import is_coined

_PREPRINTS_TRIED = 3  # each costs a search for its publications


def check_by_venue(case: Case) -> Inquiry[None]:
    """Checks that a paper which bears the lead's name is at the claimed venue in the claimed year."""
    claim = case.claim
    # 1. Look for the name in the titles of the venue's papers: in DBLP, and else in the venue's own listing.
    indexed = yield from ask(asks.DBLP_NAME, claim.name)
    listing: Answer[Paper] = Answer(complete=False)
    if not _bearers_as_claimed(claim, list(indexed.records)):
        listing = yield from _find_in_listing(claim, indexed)
    hits = [*indexed.records, *listing.records]
    if as_claimed := _bearers_as_claimed(claim, hits):
        yield from _check_papers_at_venue(case, as_claimed)
        return

    # 2. The name may stand in an abstract alone. Find its preprints, and try the claim on each in a case of its own.
    owners = yield from find_owners(claim.name)
    works = rank_owners(owners, owners.at_least(Strength.INTRODUCED))
    trials = yield from _try_preprints(claim, case.context, works)
    if confirmed := next((trial for trial in trials if trial.published), None):
        _add_trial(case, confirmed, is_ambiguous=len(works) > 1)
        yield from _check_aliases_and_authors(case)
        return

    # 3. Nothing bears the claim out. That counts against it only if the sources answered.
    missing = owners.missing if listing.is_exhaustive else [*owners.missing, *owners.index_missing]
    if missing:
        case.add_unanswered(Field.VENUE, *missing)
        return

    # 4. Explain it by the closest work: a paper in the claimed series, else a preprint, else a paper anywhere.
    elsewhere = [hit for hit in hits if hit.is_published and names.match_name(claim.name, hit).belongs]
    in_series = [paper for paper in elsewhere if publication.is_same_series(claim.venue, paper)]
    if trials and not in_series:
        best = next((trial for trial in trials if not trial.has_failed), trials[0])
        _add_trial(case, best, is_ambiguous=len(works) > 1)
    else:
        yield from _check_absence(case, nearest_year_first(claim, in_series or elsewhere), listing, indexed)


def _bearers_as_claimed(claim: Claim, records: list[Paper]) -> list[Paper]:
    """The papers at the claimed venue and year that the name belongs to."""
    matches = {record: names.match_name(claim.name, record) for record in records}
    as_claimed = publication.as_claimed(claim, records)
    if bearers := [record for record in as_claimed if matches[record].belongs]:
        return bearers

    # A name that only stands somewhere in a title is that paper's unless an older work uses it.
    in_title = [
        record
        for record in as_claimed
        if matches[record].strength is Strength.LIKELY and matches[record].appearance is Appearance.IN_TITLE
    ]
    if not is_coined(claim.name) and " " not in claim.name:
        return in_title  # an ordinary word has many unrelated owners, so an older one says nothing
    users = [record for record in records if matches[record].strength >= Strength.MENTION]
    return [record for record in in_title if not _is_preceded(record, users)]


def _is_preceded(record: Paper, others: list[Paper]) -> bool:
    """Whether some other work appeared no later than this one."""
    return any(
        first_published(other) <= first_published(record) and not is_same_work(other, record) for other in others
    )


def _find_in_listing(claim: Claim, indexed: Answer[Paper]) -> Inquiry[Answer[Paper]]:
    """Looks for the name in the venue's programme.

    Where neither that nor DBLP's search was whole, it goes on to DBLP's list of the venue's year, then to Crossref.
    """

    def is_meant(record: Paper) -> bool:
        return names.match_name(claim.name, record).strength >= Strength.LIKELY

    programme = yield from find_in_programme(claim.venue, claim.year, is_meant)
    if programme.is_exhaustive or indexed.is_exhaustive:
        return programme
    if venue_year := dblp_venue_year(claim):
        proceedings = yield from ask(asks.DBLP_PROGRAMME, venue_year)
        if proceedings.records:
            return Answer(tuple(filter(is_meant, proceedings.records)))
    searched = yield from ask(asks.CROSSREF_SEARCH, f"{claim.name} {claim.venue} {claim.year or ''}".strip())
    return Answer(searched.records, complete=False)


def _check_papers_at_venue(case: Case, papers: list[Paper]) -> Inquiry[None]:
    """Passes the name and the venue if the papers found there are all one work."""
    claim, first = case.claim, papers[0]
    if not all(is_same_work(paper, first) for paper in papers):
        case.candidates += papers
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS, f"Several papers at {claim.venue} bear the name “{claim.name}”.")
        return
    paper = yield from from_own_page(first)
    paper = yield from at_publisher(paper)
    case.record = paper
    _add_name_of(case, first)
    case.checks += publication.check_venue_and_year(claim, paper, papers)
    yield from _check_aliases_and_authors(case)


def _add_name_of(case: Case, paper: Paper) -> None:
    """Adds the pass which says how the lead's name belongs to a paper that was found by it."""
    name = case.claim.name
    case.checks.append(name_proofs.passed(name, names.match_name(name, paper)))


def _try_preprints(claim: Claim, context: Context, works: list[Paper]) -> Inquiry[list[Case]]:
    """A new case for each of the first few preprints, in which the claimed venue is checked against that preprint."""
    preprints = [work for work in works if work.kind == Kind.PREPRINT]
    trials = []
    for preprint in preprints[:_PREPRINTS_TRIED]:
        trial = Case(claim, context, record=preprint)
        _add_name_of(trial, preprint)
        versions, missing = yield from published_versions(preprint)
        yield from check_venue(trial, preprint, versions, missing)
        trials.append(trial)
    return trials


def _add_trial(case: Case, trial: Case, *, is_ambiguous: bool) -> None:
    """Makes what a trial found the case's own."""
    case.checks += trial.checks
    case.candidates += trial.candidates
    case.record, case.published = trial.record, trial.published
    case.is_ambiguous = is_ambiguous


def _check_aliases_and_authors(case: Case) -> Inquiry[None]:
    versions = [record for record in (case.record, case.published) if isinstance(record, Paper)]
    for alias in case.claim.aliases:
        yield from check_name(case, alias, versions[0])
    yield from check_year_and_authors(case, versions, missing=[])


def _check_absence(case: Case, elsewhere: list[Paper], listing: Answer[Paper], indexed: Answer[Paper]) -> Inquiry[None]:
    """Rejects a name that is not among a venue's papers, or doubts it where those may not all be listed.

    `elsewhere` are the papers that bear the name at another venue or in another year.
    """
    claim, claimed = case.claim, case.claim.venue_and_year
    is_listed_whole = listing.is_exhaustive
    missing: Missing = []
    if not is_listed_whole:
        is_listed_whole, missing = yield from is_venue_year_indexed(claim)
    if missing:
        case.add_unanswered(Field.VENUE, *missing)
        return
    if elsewhere:
        case.candidates += [(yield from at_publisher(elsewhere[0])), *elsewhere[1:]]
        case.is_ambiguous = not all(is_same_work(paper, elsewhere[0]) for paper in elsewhere)

    is_yet_to_come = claim.year > case.context.today.year + thresholds.ACCEPTED_AHEAD_YEARS
    if not (is_listed_whole or is_yet_to_come or _index_would_show(case, indexed)):
        detail = f"No index lists “{claim.name}” at {claimed}; it may not have caught up, or not cover that venue."
        case.add_doubt(Field.VENUE, Reason.UNCONFIRMED_VENUE, detail)
    elif elsewhere:
        case.record = case.candidates[0]
        _add_published_elsewhere(case, elsewhere[0])
    else:
        detail = f"No paper at {claimed}, or elsewhere, bears the name “{claim.name}”."
        case.add_failure(Field.NAME, Reason.NOT_LOCATED, detail)


def _index_would_show(case: Case, indexed: Answer[Paper]) -> bool:
    """Whether DBLP's search for the name was whole, and DBLP covers the venue and has had time to list the year."""
    venue = venues.identify(case.claim.venue)
    return indexed.complete and bool(venue and venue.dblp) and not is_recent(case)


def _add_published_elsewhere(case: Case, paper: Paper) -> None:
    """Passes the name, and rejects the year if the paper is at the claimed venue in another, and else the venue."""
    claim = case.claim
    _add_name_of(case, paper)
    if publication.is_at(claim.venue, paper):
        case.checks.append(publication.check_year(claim, [paper]))
    else:
        case.checks.append(publication.check_venue(claim, paper))
