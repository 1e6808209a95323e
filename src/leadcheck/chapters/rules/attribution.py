"""The rule that a chapter gives each work the first author, the year and the venue that the ledger has."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from leadcheck.biblio import venues
from leadcheck.chapters.attributions import Attribution, attributions_in
from leadcheck.chapters.attributions.work_details import Detail
from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.passage import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.short_names import short_name
from leadcheck.ledger.status import LeadStatus
from leadcheck.match import publication
from leadcheck.match.author_names import name_words, same_person
from leadcheck.match.groups import is_group
from leadcheck.model import Claim, Field, Kind, Outcome, Paper, Verdict
from leadcheck.text.normalise import CJK, is_coined, spelling_key

_NOUNS = {Field.AUTHORS: "first author", Field.YEAR: "year", Field.VENUE: "venue"}
_CO_FIRST_AUTHORS = 3  # so many may share the first place, which no record shows
_YEARS_TO_HISTORY = 5  # a year that is further off is more likely another event's than a slip
_YEARS_TO_PUBLICATION = 2  # a preprint is most often published within so many


class _Fit(IntEnum):
    """How a detail compares with the ledger, from best to worst."""

    RIGHT = 0
    UNKNOWN = 1
    DOUBTFUL = 2
    WRONG = 3


class _Work(NamedTuple):
    """A work, with all that its leads know of it."""

    name: str
    versions: list[Paper]


def check_attributions(passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks each person, year and venue that a passage gives to a work."""
    for attribution in attributions_in(passage, library):
        # A repo or a web page has no venue, and its year and authors are not those of the work behind it.
        papers = [item for item in attribution.works if _versions(item)]
        if papers and (attribution.name or len(papers) == len(attribution.works)):
            yield from _check(attribution, _works(papers, library), passage)


def _works(items: Sequence[LeadStatus], library: Library) -> list[_Work]:
    """The works of some leads. Several may stand for one, such as a lead file's and the chapter's own reference."""
    works: dict[str, _Work] = {}
    for item in sorted(items, key=lambda each: len(each.lead.name)):
        own = _versions(item)[0]
        titled = [each for each in library.by_name.get(own.title, ()) if each.result.verdict is Verdict.VERIFIED]
        same = [each for each in titled if any(version.url == own.url for version in _versions(each))]
        work = works.setdefault(spelling_key(own.title), _Work(short_name(item), []))
        work.versions.extend(version for each in (item, *same) for version in _versions(each))
    return list(works.values())


def _check(attribution: Attribution, works: Sequence[_Work], passage: Passage) -> Iterator[Hit]:
    """Reports the details that fit none of the works."""
    venue = next((each.value for each in attribution.details if each.field is Field.VENUE), "")
    fits = {detail: min(_fit(detail, venue, work.versions) for work in works) for detail in attribution.details}
    is_borne_out = _Fit.RIGHT in fits.values()
    # A name alone may be a namesake's, unless it is coined and only one detail is off.
    may_be_namesake = bool(attribution.name) and not (is_coined(attribution.name) and len(fits) == 1)
    is_guess = (attribution.is_guess or may_be_namesake) and not is_borne_out
    name = " or ".join(work.name for work in works)
    for detail, fit in fits.items():
        place = passage.place_at(detail.start)
        if (attribution.is_guess or attribution.is_bare) and _is_history(detail, works):
            continue
        if fit >= _Fit.DOUBTFUL:
            noun = "author" if detail.is_any_author else _NOUNS[detail.field]
            known = "; ".join(_known(detail.field, work.versions) for work in works)
            message = f"The text gives {name} the {noun} {detail.value}; the ledger has {known}."
            yield Hit("wrong-attribution", place, message, is_guess or fit is _Fit.DOUBTFUL)
        elif fit is _Fit.UNKNOWN and detail.field is Field.VENUE:
            message = f"{detail.value} could not be checked: the ledger does not know where {name} was published."
            yield Hit("attribution-unchecked", place, message)


def _is_history(detail: Detail, works: Sequence[_Work]) -> bool:
    """Whether a year lies so long before the works that they may be cited for telling of it."""
    years = _years([version for work in works for version in work.versions])
    return detail.field is Field.YEAR and bool(years) and years[0] - int(detail.value) > _YEARS_TO_HISTORY


def _versions(item: LeadStatus) -> list[Paper]:
    records = (record for record in (item.result.record, item.result.published) if record)
    return [
        Paper.from_record(each)
        for each in records
        if each.arxiv or each.doi or each.is_published or each.kind == Kind.PREPRINT
    ]


def _fit(detail: Detail, venue: str, versions: Sequence[Paper]) -> _Fit:
    if detail.field is Field.AUTHORS:
        return min(_author_fit(detail, version) for version in versions)
    if detail.field is Field.YEAR:
        return _year_fit(detail, venue, versions)
    return _venue_fit(detail.value, versions)


def _author_fit(detail: Detail, paper: Paper) -> _Fit:
    authors = [str(person) for person in paper.authors]
    people = [author for author in authors if not is_group(author)]
    places = [place for place, author in enumerate(authors) if _is_named(detail.value, author)]
    if places and (places[0] == 0 or detail.is_any_author or is_group(authors[0])):
        return _Fit.RIGHT
    if not people or any(map(CJK.search, people)):
        return _Fit.UNKNOWN
    may_be_first = bool(places) and places[0] < _CO_FIRST_AUTHORS
    return _Fit.DOUBTFUL if may_be_first or detail.is_loose or is_group(authors[0]) else _Fit.WRONG


def _is_named(name: str, author: str) -> bool:
    """Whether a name is an author's. A record may have the family name first, so one word may be any of theirs."""
    own = name_words(name)
    return same_person(name, author) or (bool(own) and set(own) <= set(name_words(author)))


def _year_fit(detail: Detail, venue: str, versions: Sequence[Paper]) -> _Fit:
    year = int(detail.value)
    outcome = publication.check_year(Claim(venue=venue, year=year), versions).outcome
    years = _years(versions)
    if outcome is Outcome.PASS:
        return _Fit.RIGHT
    if not years or (detail.is_loose and year > years[0]):
        return _Fit.UNKNOWN
    if not any(each.is_published for each in versions) and years[0] < year <= years[-1] + _YEARS_TO_PUBLICATION:
        return _Fit.UNKNOWN if venue else _Fit.DOUBTFUL  # it may be the year of a publication that the ledger lacks
    return _Fit.DOUBTFUL if outcome is Outcome.DOUBT or detail.is_loose else _Fit.WRONG


def _venue_fit(venue: str, versions: Sequence[Paper]) -> _Fit:
    published = [each for each in versions if each.is_published and each.venue]
    if not published:
        return _Fit.UNKNOWN
    if any(publication.is_same_series(venue, each) for each in published):
        return _Fit.RIGHT
    # A workshop's paper may go on to a conference, and a conference's to a journal.
    claimed = venues.identify(venue)
    for each in published:
        known = publication.venue_of(each)
        is_journal = known.is_journal if known else each.kind == Kind.JOURNAL
        is_in_doubt = publication.check_venue(Claim(venue=venue), each).outcome is Outcome.DOUBT
        if (
            is_in_doubt
            or publication.track_of(each) is venues.Track.WORKSHOP
            or venues.is_series(each.venue)
            or (claimed and claimed.is_journal != is_journal)
        ):
            return _Fit.DOUBTFUL
    return _Fit.WRONG


def _years(versions: Sequence[Paper]) -> list[int]:
    return sorted({year for each in versions for year in (each.year, *each.years) if year})


def _known(field: Field, versions: Sequence[Paper]) -> str:
    """What the ledger has in the place of a detail, with the source that it is from."""
    if field is Field.AUTHORS:
        paper = max(versions, key=lambda each: bool(each.authors))
        more = " and others" if len(paper.authors) > _CO_FIRST_AUTHORS else ""
        return f"{', '.join(map(str, paper.authors[:_CO_FIRST_AUTHORS]))}{more} (from {paper.source})"
    sources = {_appearance(each): each.source for each in versions}
    return " and ".join(f"{appearance} (from {source})" for appearance, source in sources.items())


def _appearance(paper: Paper) -> str:
    place = publication.place_of(paper) if paper.is_published else "a preprint of"
    return f"{place} {', '.join(map(str, _years([paper])))}"
