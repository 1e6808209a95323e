"""The verified works as their sources have them, under every key that they are cited by."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from leadcheck import limits
from leadcheck.biblio.cite_keys import citation_key, usable_key
from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.engine.engine import Engine
from leadcheck.engine.resolver import Conclusion, Progress
from leadcheck.engine.user_cache import UserCache
from leadcheck.ledger.archive import Archive
from leadcheck.ledger.database import open_database
from leadcheck.ledger.location import database_path
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.match import titles
from leadcheck.model import Basis, Claim, Kind, Paper, Record, Verdict, digest
from leadcheck.model.question import Answer
from leadcheck.operations.particulars import (
    OwnEntries,
    Particulars,
    WorkType,
    particulars_in,
    particulars_of,
    stated_type,
)
from leadcheck.reading.item import Item
from leadcheck.rules.since_published import best_publication
from leadcheck.rules.venue import published_versions
from leadcheck.settings import Settings
from leadcheck.workspace import clock

_Versions = Conclusion[tuple[list[Paper], list[Answer[Paper]]]]  # a work's publications, and the answers that failed

_SUFFIX_LENGTH = 4  # of a key that another work has taken


@dataclass(frozen=True)
class Citable:
    """A verified work with one of its citation keys, and the name that its first lead gives it."""

    key: str
    record: Record
    name: str
    basis: str
    particulars: Particulars
    has_more_authors: bool = False  # the authors are the lead's own, and end in "et al."


@dataclass
class Export:
    """What `export` writes, and what it has to say of the rest."""

    works: list[Citable] = field(default_factory=list)
    left_out: list[LeadStatus] = field(default_factory=list)
    rekeyed: list[tuple[str, str]] = field(default_factory=list)  # each key that could not be kept, and its stand-in
    unknown_keys: dict[str, str] = field(default_factory=dict)  # where a chapter first cites a key that no lead has
    unanswered: int = 0  # how many preprints could not be looked up for a published version


def export(
    settings: Settings,
    status: LedgerStatus,
    chapters: Sequence[Chapter] = (),
    *,
    offline: bool,
    progress: Progress | None = None,
) -> Export:
    """Gathers the verified works. One that a bibliography or a chapter knows by several keys is there under each."""
    result = Export()
    verified: list[tuple[LeadStatus, Record]] = []
    for item in status.items:
        if item.result.verdict is Verdict.VERIFIED and item.result.record:
            verified.append((item, item.result.record))
        else:
            result.left_out.append(item)
    # A published version known to one lead serves every lead of that preprint.
    published = {_work_of(record): known for item, record in verified if (known := _published_of(item))}
    preprints = {
        _work_of(record): _as_asked(record, item.lead.claim)
        for item, record in verified
        if record.kind == Kind.PREPRINT and _work_of(record) not in published
    }
    looked_up, result.unanswered = _look_up_published(settings, preprints, offline=offline, progress=progress)
    published |= looked_up

    entries = {file.label: OwnEntries(file) for file in status.files}
    works = []
    for item, record in sorted(verified, key=lambda pair: (pair[1].kind != Kind.PREPRINT, _work_of(pair[1]))):
        entry = next(filter(None, (entries[place.file].at(place) for place in item.lead.occurrences)), None)
        works.append((item, _citable(item, record, _published_of(item) or published.get(_work_of(record)), entry)))
    _give_keys(result, works, _keys_cited(result, chapters, status))
    return result


def _work_of(record: Record) -> str:
    return record.arxiv or record.url


def _as_asked(preprint: Record, claim: Claim) -> Record:
    """A preprint with its title as its entry spells it. `verify` asked about that, so the reply is stored."""
    is_same_title = claim.strict and titles.key(claim.title) == titles.key(preprint.title)
    return replace(preprint, title=claim.title) if is_same_title else preprint


def _look_up_published(
    settings: Settings, preprints: Mapping[str, Record], *, offline: bool, progress: Progress | None
) -> tuple[dict[str, Record], int]:
    """Looks up the published version of each preprint. Also returns how many look-ups got no answer.

    The replies that `verify` has stored come first. The rest go through the user's cache, which needs no lock.
    """
    if not preprints:
        return {}, 0
    papers = {work: Paper.from_record(record) for work, record in preprints.items()}
    conclusions = _from_ledger(settings, papers, offline=offline)
    lacking = [work for work in papers if work not in conclusions or _has_gaps(conclusions[work])]
    if lacking:
        with (
            UserCache(settings, max_age_days=limits.CACHE_DAYS if offline else None) as cache,
            Engine(settings, cache, clock.today(), offline=offline, progress=progress) as engine,
        ):
            fetched = engine.run({work: published_versions(papers[work]) for work in lacking})
        for work, each in fetched.items():
            stored = conclusions[work].value[0] if work in conclusions else []
            conclusions[work] = replace(each, value=([*each.value[0], *stored], each.value[1]))
    found = {
        work: best.to_record()
        for work, each in conclusions.items()
        if (best := best_publication(papers[work], each.value[0]))
    }
    return found, sum(bool(each.value[1]) for work, each in conclusions.items() if work not in found)


def _from_ledger(settings: Settings, papers: Mapping[str, Paper], *, offline: bool) -> dict[str, _Versions]:
    """What the replies in the ledger's database say of each paper. The database is only read."""
    if not database_path(settings.root).exists():
        return {}
    with open_database(settings.root, write=False) as database:
        archive = Archive(database, "" if offline else clock.days_ago(settings.max_age_days))
        with Engine(settings, archive, clock.today(), offline=True, progress=None) as engine:
            return engine.run({work: published_versions(paper) for work, paper in papers.items()})


def _has_gaps(versions: _Versions) -> bool:
    return any(answer.problem for answer in versions.answers)


def _published_of(item: LeadStatus) -> Record | None:
    """The publication that a lead's result has, unless a person has since chosen another work for the lead."""
    is_same_work = item.entry is None or item.entry.result.record == item.result.record
    return item.result.published if is_same_work else None


def _citable(item: LeadStatus, first: Record, published: Record | None, entry: Item | None) -> Citable:
    """A lead's work under the key that is made for it. `first` is the record that the lead was verified as."""
    claim = item.lead.claim
    names_publication = bool(_published_of(item) and (claim.venue or claim.doi))
    if not names_publication and stated_type(entry) in (WorkType.BOOK, WorkType.THESIS):
        published = None  # a paper may share the title of its author's thesis
    best = published or first
    signed = best if best.authors else first
    record = replace(best, arxiv=best.arxiv or first.arxiv, authors=signed.authors, family_names=signed.family_names)

    is_only_an_address = record.kind in (Kind.PAGE, Kind.OTHER) and not record.authors
    is_as_claimed = is_only_an_address and bool(item.result.basis is Basis.HUMAN or stated_type(entry))
    if is_as_claimed:
        record = _as_claimed(record, claim)
    # What an entry says of a preprint is not true of its publication.
    is_upgraded = bool(published) and not names_publication
    particulars = particulars_in(record) if is_upgraded else particulars_of(record, item, entry)
    if particulars.type is WorkType.BOOK and particulars.editors and not claim.authors:
        record = replace(record, authors=(), family_names=())  # libraries list a book's editors as its authors
    basis = str(item.result.basis)
    return Citable(citation_key(first), record, item.lead.name, basis, particulars, is_as_claimed and claim.et_al)


def _as_claimed(record: Record, claim: Claim) -> Record:
    """A record that is little more than an address, with what the lead says of the work."""
    title, venue, year = claim.title or record.title, claim.venue or record.venue, claim.year or record.year
    return replace(record, title=title, authors=claim.authors, venue=venue, year=year)


def _keys_cited(result: Export, chapters: Sequence[Chapter], status: LedgerStatus) -> dict[str, list[str]]:
    """The keys by which the chapters cite each lead, by the lead's own key. Adds those of no lead to the result."""
    library = Library(status)
    cited: dict[str, list[str]] = {}
    for chapter in chapters:
        keyed = ((passage, each) for passage in chapter.passages for each in passage.citations if each.cite_key)
        for passage, citation in keyed:
            items = library.leads_for(citation)
            if not items:
                result.unknown_keys.setdefault(citation.cite_key, f"{passage.file}:{citation.line}")
            for item in items:
                cited.setdefault(item.lead.key, []).append(citation.cite_key)
    return cited


def _give_keys(result: Export, works: Sequence[tuple[LeadStatus, Citable]], cited: Mapping[str, list[str]]) -> None:
    """Fills in the result's works. Keys that texts already cite come first; any other work gets a key of its own."""
    by_key: dict[str, Citable] = {}
    for item, work in works:
        for key in dict.fromkeys((*item.lead.cite_keys, *cited.get(item.lead.key, ()))):
            if (given := _place(by_key, usable_key(key), work)) != key:
                result.rekeyed.append((key, given))
    written = {work.record.url for work in by_key.values()}
    for _, work in works:
        if work.record.url not in written:
            written.add(work.record.url)
            _place(by_key, work.key, work)
    result.works = [by_key[key] for key in sorted(by_key)]
    result.unknown_keys = {key: place for key, place in result.unknown_keys.items() if key not in by_key}


def _place(by_key: dict[str, Citable], wanted: str, work: Citable) -> str:
    """Files a work under the wanted key, with a suffix if that is another work's. Returns the key."""
    key = next(key for key in _keys_from(wanted, work) if by_key.get(key, work).record.url == work.record.url)
    by_key.setdefault(key, replace(work, key=key))
    return key


def _keys_from(key: str, work: Citable) -> Iterator[str]:
    while True:
        yield key
        key = f"{key}-{digest(_work_of(work.record), _SUFFIX_LENGTH)}"
