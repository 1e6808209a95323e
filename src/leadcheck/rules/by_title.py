"""Leads that give a title and no identifier."""

from __future__ import annotations

from leadcheck.biblio import venues
from leadcheck.match import authors, groups, publication, thresholds, titles
from leadcheck.match.journal_versions import may_cite_journal_version
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, ClaimKind, Field, Outcome, Paper, Reason, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.rules import lookups
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.facts import check_facts, check_year_and_authors, year_and_authors_fit
from leadcheck.rules.identity import add_wrong_title
from leadcheck.rules.index_coverage import is_company_or_site, is_venue_year_indexed, may_be_unindexed
from leadcheck.rules.kinship import has_same_authors, is_same_work
from leadcheck.rules.nicknames import check_name
from leadcheck.rules.programmes import at_publisher
from leadcheck.rules.searches import TitleSearch, find_title
from leadcheck.rules.venue import check_venue
from leadcheck.text.normalise import content_words
from leadcheck.text.patterns import lazy

_FIRST_YEAR_OF_ARXIV = 1991
# Matches "Zeta, version 8.13" and "Zeta (v1.2)"; does not match "Zeta v2: a tool".
_VERSION = lazy(r"(?i)[ (](?:version |release |v)\d+(?:\.\d+)+\w*\)?$")


def check_by_title(case: Case) -> Inquiry[None]:
    """Finds the work that has the lead's title, and checks the rest of the claim against it."""
    claim = case.claim
    search = yield from find_title(case, claim.title)
    can_tell_works_apart = bool(claim.venue or claim.authors)
    hits = search.same
    if not hits and can_tell_works_apart:
        hits = search.having(Fit.SHORTENED)
    if not hits:
        yield from _check_unfound_title(case, search)
        return

    work = max(hits, key=lambda hit: _closeness(claim, hit))
    versions = [work, *(hit for hit in hits if hit is not work and is_same_work(hit, work))]
    other_works = [hit for hit in hits if hit not in versions]
    if other_works and not can_tell_works_apart:
        case.candidates += [work, *other_works]
        case.add_doubt(Field.TITLE, Reason.AMBIGUOUS, "Several works have this title, and the lead says no more.")
        return
    case.add_pass(Field.TITLE, f"{work.source} has a work with this title.", work.title)
    yield from _check_found_work(case, work, versions, search.missing)
    if why := _why_may_be_namesake(case, work, search):
        _add_namesake(case, work, *why)


def _closeness(claim: Claim, record: Paper) -> tuple[bool, ...]:
    """A sort key for how well a record fits the claim besides its title. The earlier tests weigh more."""
    return (
        authors.overlap(claim.authors, record.authors) > 0,
        bool(claim.venue) and publication.is_at(claim.venue, record),
        publication.has_year(record, claim.year),
        record.is_published,
    )


def _first_arxiv_id(records: list[Paper]) -> str:
    return next((record.arxiv for record in records if record.arxiv), "")


def _check_found_work(case: Case, work: Paper, versions: list[Paper], search_missing: Missing) -> Inquiry[None]:
    """Checks the venue, year, authors and name of the work that has the title."""
    claim = case.claim
    missing = list(search_missing)
    arxiv_id = _first_arxiv_id(versions)
    if arxiv_id and not (work.is_published and year_and_authors_fit(claim, versions)):
        # arXiv knows a preprint's later versions, and whether it was withdrawn.
        preprint = yield from lookups.indexed_preprint(arxiv_id)
        versions = [*versions, *preprint.records]
        if preprint.problem:
            missing.append(preprint)
        if preprint.record and not work.is_published:
            work = preprint.record

    if claim.venue:
        yield from check_venue(case, work, versions, search_missing)
    yield from check_year_and_authors(case, [*versions, case.published] if case.published else versions, missing)

    # The lead cites no version in particular, so the one at its venue becomes its record.
    shown = case.published or (yield from at_publisher(work))
    case.record, case.published = shown, None
    if claim.name and claim.name != claim.title and not case.has_failed:
        with_abstract = next((version for version in versions if version.abstract), work)
        yield from check_name(case, claim.name, with_abstract)


def _why_may_be_namesake(case: Case, work: Paper, search: TitleSearch) -> tuple[Reason, str] | None:
    """Why a work that failed a check may only share its title with the cited one. None if it is surely that one."""
    claim = case.claim
    failed = {check.field for check in case.checks if check.outcome is Outcome.FAIL}
    if not failed:
        return None
    if claim.kind == ClaimKind.UNINDEXED and not venues.identify(claim.venue):
        return Reason.NOT_INDEXED, "The indexes hold few books, theses or reports"
    if _may_be_no_venue(claim) and not authors.overlap(claim.authors, work.authors):
        return Reason.NOT_INDEXED, f"“{claim.venue}” may be a publisher or a site, of which the indexes hold little"
    # A search that was cut short may lack other people's work of this title, or another version of this one.
    may_lack_meant = not has_same_authors(claim.authors, work.authors) or failed <= {Field.VENUE, Field.YEAR}
    if search.cut_short and may_lack_meant:
        return Reason.WEAK_MATCH, _cut_short(search)
    return None


def _may_be_no_venue(claim: Claim) -> bool:
    """Whether the claimed venue is a company or a site, or only its place in a reference shows it to be a venue."""
    if is_company_or_site(claim.venue):
        return True
    is_numbered = bool(claim.volume or claim.pages)
    return claim.strict and claim.is_guess(Field.VENUE) and not (is_numbered or venues.identify(claim.venue))


def _may_be_product(claim: Claim) -> bool:
    """Whether a reference with no venue is by a company or a team alone, or gives a version, as software's does."""
    is_by_group = bool(claim.authors) and all(map(groups.is_group, claim.authors))
    return claim.strict and not claim.venue and (is_by_group or bool(_VERSION.search(claim.title)))


def _may_be_report(claim: Claim) -> bool:
    """Whether a work with no venue is too old to be a preprint that the indexes would hold."""
    return not claim.venue and 0 < claim.year < _FIRST_YEAR_OF_ARXIV


def _cut_short(search: TitleSearch) -> str:
    return f"The search of {' and '.join(search.cut_short)} was cut short"


def _add_namesake(case: Case, work: Paper, reason: Reason, cause: str) -> None:
    """Takes back the checks against a work that may not be the cited one, and leaves the lead to a person."""
    difference = next(check.detail for check in case.checks if check.outcome is Outcome.FAIL)
    case.checks, case.record, case.candidates = [], None, [work]
    case.add_doubt(Field.TITLE, reason, f"{cause}, and {work.describe()} may only share the title. {difference}")


def _check_unfound_title(case: Case, search: TitleSearch) -> Inquiry[None]:
    """Decides whether a title that no work has is a miswriting of a near one, or of no known work at all."""
    claim = case.claim
    near = search.having(Fit.SHORTENED) + search.having(Fit.NEAR)
    meant = _likely_meant(claim, near)
    case.candidates += meant or near
    if search.missing:
        case.add_unanswered(Field.TITLE, *search.missing)
    elif search.cut_short and claim.kind != ClaimKind.UNINDEXED:
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, f"{_cut_short(search)}, so a work with this title may exist.")
    elif meant and claim.kind != ClaimKind.UNINDEXED:
        yield from _check_near_title(case, meant)
    else:
        yield from _check_absence(case, search, has_near_titles=bool(near))


def _likely_meant(claim: Claim, near: list[Paper]) -> list[Paper]:
    """Those of the works with near titles that have the claimed authors or, if none are claimed, the claimed venue."""
    if claim.authors:
        meant = [record for record in near if has_same_authors(claim.authors, record.authors)]
    else:
        meant = [record for record in near if claim.venue and publication.is_at(claim.venue, record)]
    return sorted(meant, key=lambda record: _closeness(claim, record), reverse=True)


def _check_near_title(case: Case, meant: list[Paper]) -> Inquiry[None]:
    """Rejects a title as a miswriting of the meant work's, unless some version of its preprint had that title."""
    claim = case.claim
    if arxiv_id := _first_arxiv_id(meant):
        answer = yield from lookups.indexed_preprint(arxiv_id)
        preprint = meant[0]
        missing: Missing = []
        if answer.record:
            preprint, missing = yield from lookups.with_earlier_versions(answer.record)
        if answer.problem or missing:
            case.add_unanswered(Field.TITLE, answer, *missing)
            return
        if titles.fit(claim.title, preprint, strict=True) is Fit.SAME:
            case.record, case.candidates = preprint, []
            case.add_pass(Field.TITLE, "The title is that of an earlier version.", claim.title)
            yield from check_facts(case, [preprint])
            return
    if may_cite_journal_version(claim, meant):
        detail = f"No work with this title was found. It may be a journal version of {meant[0].describe()}."
        case.add_doubt(Field.TITLE, Reason.UNCONFIRMED_VENUE, detail)
        return
    case.record = meant[0]
    add_wrong_title(case, meant[0])


def _check_absence(case: Case, search: TitleSearch, *, has_near_titles: bool) -> Inquiry[None]:
    """Rejects a title that no source has, unless there is a reason why they might lack it."""
    claim = case.claim
    is_indexed = True
    missing: Missing = []
    if may_be_unindexed(case):
        is_indexed, missing = yield from is_venue_year_indexed(claim)
    is_short = len(content_words(claim.title)) <= thresholds.SHORTENED_WORDS
    may_be_description = not claim.strict and (has_near_titles or is_short)
    finding = f"No work with this title is in {' or '.join(search.answered)}"

    if missing:
        case.add_unanswered(Field.TITLE, *missing)
    elif (
        claim.kind == ClaimKind.UNINDEXED or _may_be_no_venue(claim) or _may_be_product(claim) or _may_be_report(claim)
    ):
        detail = f"{finding}; but they hold few books, theses, reports or web pages."
        case.add_doubt(Field.TITLE, Reason.NOT_INDEXED, detail)
    elif claim.venue and not is_indexed:
        yield from _check_on_openreview(case, finding)
    elif may_be_description:
        detail = f"{finding}; it may be a description, or too common to search for."
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, detail)
    else:
        case.add_failure(Field.TITLE, Reason.NOT_LOCATED, f"{finding}.")


def _check_on_openreview(case: Case, finding: str) -> Inquiry[None]:
    """Looks on OpenReview for a title whose venue the indexes may not have yet. `finding` says where it was not."""
    claim, venue = case.claim, venues.identify(case.claim.venue)
    hits: list[Paper] = []
    if venue and venue.openreview:
        answer = yield from ask(asks.OPENREVIEW_TITLE, claim.title)
        if answer.problem:
            case.add_unanswered(Field.TITLE, answer)
            return
        hits = [hit for hit in answer.records if titles.fit(claim.title, hit, strict=claim.strict) is Fit.SAME]
    if not hits:
        case.add_doubt(Field.TITLE, Reason.UNCONFIRMED_VENUE, f"{finding}; the venue's year may not be indexed yet.")
        return
    case.record, case.candidates = hits[0], []
    case.add_pass(Field.TITLE, "OpenReview has a work with this title.", hits[0].title)
    yield from check_venue(case, hits[0], hits, missing=[])
    yield from check_year_and_authors(case, hits, missing=[])
