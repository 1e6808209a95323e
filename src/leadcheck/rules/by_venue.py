"""Leads that give a name and a venue, such as `Quokka — OSDI 2020`."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio import venues
from leadcheck.match import names, publication, thresholds
from leadcheck.match.names import Appearance, Strength
from leadcheck.model import Claim, Field, Kind, Paper, Reason, asks
from leadcheck.model.question import Answer, Inquiry, ask, ask_all
from leadcheck.rules import name_proofs
from leadcheck.rules.case import Case, Context, Missing
from leadcheck.rules.facts import check_year_and_authors
from leadcheck.rules.index_coverage import is_recent, is_venue_year_indexed
from leadcheck.rules.kinship import first_published, is_same_work
from leadcheck.rules.name_at_venue import Findings, find_at_venue
from leadcheck.rules.name_survey import Survey, survey_name, survey_time
from leadcheck.rules.nicknames import check_name
from leadcheck.rules.programmes import at_publisher, dblp_listings, find_in_programme, from_own_page
from leadcheck.rules.venue import check_venue, nearest_year_first, published_versions
from leadcheck.text.normalise import is_coined
from leadcheck.text.spelling import mentions

_PREPRINTS_TRIED = 3  # each costs a search for its publications


def check_by_venue(case: Case) -> Inquiry[None]:
    """Checks that a paper which bears the lead's name is at the claimed venue in the claimed year."""
    claim = case.claim
    # 1. Look for the name in the titles of the venue's papers: in DBLP, and else in the venue's own listing.
    indexed = yield from ask(asks.DBLP_NAME, claim.name)
    listing: Answer[Paper] = Answer(complete=False)
    if not _bearers_as_claimed(claim, indexed.records, is_whole=indexed.complete):
        listing = yield from _find_in_listing(claim, indexed)
    hits = [*indexed.records, *listing.records]
    if titled := _bearers_as_claimed(claim, hits, is_whole=indexed.is_exhaustive or not indexed.records):
        namesakes = yield from _find_namesakes_there(claim, indexed)
        yield from _check_papers_at_venue(case, [*titled, *namesakes])
        return

    # 2. The name may stand in a preprint's abstract alone, or be the initials of a title.
    survey = yield from survey_name(claim)
    is_plainly_owned = names.is_distinctive(claim.name) and bool(survey.bearers) and survey.has_all_of_the_time
    findings = yield from find_at_venue(claim, survey, with_programme=not is_plainly_owned)
    if findings.bearers:
        yield from _check_bearers(case, findings.bearers)
        return

    # 3. A preprint may be at the venue under another title. Try the claim on each in a case of its own.
    trials = yield from _try_preprints(claim, case.context, survey.bearers)
    if confirmed := next((trial for trial in trials if trial.published), None):
        _add_trial(case, confirmed, is_ambiguous=len(survey.bearers) > 1)
        yield from _check_aliases_and_authors(case)
        return

    # 4. Nothing bears the claim out. That counts against it only if the sources answered, and left no doubt.
    elsewhere = [hit for hit in hits if hit.is_published and names.match_name(claim.name, hit).belongs]
    in_series = [paper for paper in elsewhere if publication.is_same_series(claim.venue, paper)]
    if findings.programme.is_exhaustive:
        listing = findings.programme
    doubt = _why_absence_is_unsure(claim, survey, findings, indexed, listing, in_series)
    missing = list(survey.owners.missing)
    if doubt or not listing.is_exhaustive:
        missing += [answer for answer in (indexed, findings.programme) if answer.problem]
    if missing:
        case.add_unanswered(Field.VENUE, *missing)
    elif doubt:
        case.candidates += [*findings.hints, *survey.bearers]
        case.is_ambiguous = True
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS if case.candidates else Reason.WEAK_MATCH, doubt)
    elif trials and not in_series:
        _add_closest_trial(case, trials, survey)
    else:
        yield from _check_absence(case, nearest_year_first(claim, in_series or elsewhere), listing, indexed)


def _why_absence_is_unsure(
    claim: Claim,
    survey: Survey,
    findings: Findings,
    indexed: Answer[Paper],
    listing: Answer[Paper],
    in_series: list[Paper],
) -> str:
    """Why the lead may be right although no paper at its venue was found to bear the name, or "" if it can't be."""
    absent = f"No paper at {claim.venue_and_year} was found to bear the name “{claim.name}”"
    if findings.hints:
        return f"{absent}, but {findings.hints[0].describe()} may go by it."
    if in_series and listing.is_exhaustive and _is_small_meeting(claim):
        return ""
    if not (survey.has_all_of_the_time and (indexed.complete or listing.is_exhaustive)):
        return f"{absent}, but the search for it was cut off."
    if survey.bearers:
        is_sure = _is_surely_owned(claim, survey)
        return "" if is_sure else f"{absent}. {survey.bearers[0].describe()} does, but may be a namesake."
    if survey.owners.users or names.is_short(claim.name) or not survey.has_all:
        return f"{absent}, but a paper may go by a name that its title and abstract lack."
    return ""


def _is_surely_owned(claim: Claim, survey: Survey) -> bool:
    """Whether the name's known bearers are all the works that the lead could mean.

    A distinctive name is its first bearer's. A short or ordinary one is coined again and again, so it must have a
    single bearer, of the lead's time, whose preprint shows that it coined the name: a bare listing shows only a title.
    Neither is a bearer's if other papers used it before.
    """
    owners = survey.owners
    coiners = [work for work in survey.bearers if work.is_from_index or not owners.was_in_use_before(work)]
    if names.is_distinctive(claim.name) or not coiners:
        return bool(coiners)
    if not any(work.arxiv for work in coiners):
        return False
    is_of_the_time = not claim.year or abs(coiners[0].year - claim.year) <= thresholds.PREPRINT_AHEAD_YEARS
    return survey.has_all and is_of_the_time and all(is_same_work(work, coiners[0]) for work in survey.bearers)


def _is_small_meeting(claim: Claim) -> bool:
    """Whether the venue is one of USENIX's, which take too few papers for two of them to share a name."""
    venue = venues.identify(claim.venue)
    return bool(venue and venue.usenix)


def _find_namesakes_there(claim: Claim, indexed: Answer[Paper]) -> Inquiry[list[Paper]]:
    """The papers at the venue whose preprints bear a short or ordinary name, which a title there bears already."""
    if names.is_distinctive(claim.name) or _is_small_meeting(claim) or not claim.year:
        return []
    survey = yield from survey_time(claim, indexed)
    titled = _bearers_as_claimed(claim, indexed.records, is_whole=True)
    survey.bearers = [work for work in survey.bearers if not any(is_same_work(work, each) for each in titled)]
    findings = yield from find_at_venue(claim, survey, with_programme=False)
    return list(findings.bearers.values())


def _check_bearers(case: Case, bearers: dict[Paper, Paper]) -> Inquiry[None]:
    """Passes the one work at the venue that bears the name, or doubts several. Each comes with its listing there."""
    (work, listed), *others = bearers.items()
    if not work.is_deposit or not all(is_same_work(other, listed) for _, other in others):
        yield from _check_papers_at_venue(case, list(bearers.values()))
        return
    case.record = work
    _add_name_of(case, work)
    yield from check_venue(case, work, [listed], missing=[])
    yield from _check_aliases_and_authors(case)


def _add_closest_trial(case: Case, trials: list[Case], survey: Survey) -> None:
    """Explains the lead by a preprint that may yet be at the venue, or else by the likeliest one.

    A short or ordinary name is not rejected for a preprint that was published nowhere.
    """
    claim = case.claim
    best = next((trial for trial in trials if not trial.has_failed), trials[0])
    is_published = any(isinstance(each, Paper) and each.is_published for each in best.candidates)
    if best.has_failed and not is_published and not names.is_distinctive(claim.name):
        case.candidates += best.candidates
        detail = (
            f"“{claim.name}” is the name of a preprint that is not at {claim.venue_and_year}, and may be a namesake."
        )
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS, detail)
    else:
        _add_trial(case, best, is_ambiguous=len(survey.bearers) > 1)


def _bearers_as_claimed(claim: Claim, records: Sequence[Paper], *, is_whole: bool) -> list[Paper]:
    """The papers at the claimed venue and year that the name belongs to. `is_whole` is false if some were cut off."""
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
    return [record for record in in_title if is_whole and not _is_preceded(record, users)]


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
    if listings := dblp_listings(claim):
        proceedings = yield from ask_all([asks.DBLP_PROGRAMME.about(listing) for listing in listings])
        if papers := [paper for answer in proceedings for paper in answer.records]:
            bearing = (paper for paper in papers if mentions(paper.title, claim.name) and is_meant(paper))
            return Answer(tuple(bearing), complete=all(answer.is_exhaustive for answer in proceedings))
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
    preprints = [work for work in works if work.kind == Kind.PREPRINT][:_PREPRINTS_TRIED]
    # Their titles are asked for ahead of their use, so that the trials share one request to DBLP.
    yield from ask_all([asks.DBLP_TITLE.about(preprint.title) for preprint in preprints])
    trials = []
    for preprint in preprints:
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
