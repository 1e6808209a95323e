"""`passages`: what a lead, an identifier or a file says that is nearest to some sentences. It judges nothing.

It writes only to the user's cache, and never takes the ledger's lock.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.biblio.identifiers import canonical_url, issuer_of, names_paper, spot
from leadcheck.biblio.identifiers.arxiv import version_at_end
from leadcheck.chapters.lead_texts import source_of
from leadcheck.chapters.ranking.scoring import RankedPassage, best_passages
from leadcheck.chapters.texts import text_of_file, texts_of
from leadcheck.errors import LeadcheckError, NoSourceError
from leadcheck.ledger import committed
from leadcheck.ledger.location import database_path
from leadcheck.ledger.status import LeadStatus, LedgerStatus, status_of
from leadcheck.model import Kind, LeadFile, Locator, Record, Verdict, asks
from leadcheck.model.question import AnyAnswer, Inquiry, ask
from leadcheck.model.source_text import BlockKind, SourceText, WorkTexts
from leadcheck.operations.references import known_files, verify_command
from leadcheck.operations.things import refuse_missing_file
from leadcheck.reading.lead_files import lead_paths
from leadcheck.settings import Settings
from leadcheck.workspace import clock
from leadcheck.workspace.commands import command
from leadcheck.workspace.paths import in_cwd_or_root, names_something

if TYPE_CHECKING:
    from leadcheck.engine.resolver import Progress


@dataclass(frozen=True)
class Fetched:
    """What could be had of a work."""

    texts: WorkTexts

    @property
    def outage(self) -> str:
        """Why it can't be read whole just now, where a later run may get more; or ""."""
        return (self.texts.cause or "a source did not answer") if self.texts.is_outage else ""

    @property
    def text(self) -> SourceText | None:
        """The fullest of its texts. A title alone is none."""
        worded = (each for each in self.texts.texts if any(b.kind is not BlockKind.HEADING for b in each.blocks))
        return WorkTexts(tuple(worded)).fullest


@dataclass(frozen=True)
class Source:
    """The text that passages are taken from, and what a reader must know of it."""

    name: str  # the work's title, or the file's name
    text: SourceText
    url: str = ""
    key: str = ""  # of its lead, if it has one
    cause: str = ""  # why the text is not the whole work
    is_outage: bool = False  # the cause is that a service did not answer
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Found:
    """Each sentence with its passages, best first."""

    source: Source
    results: list[tuple[str, list[RankedPassage]]]


def find_passages(
    settings: Settings,
    source: str,
    sentences: Sequence[str],
    *,
    limit: int = 3,
    offline: bool = False,
    progress: Progress | None = None,
) -> Found:
    """Ranks the passages of a file, an identifier or a lead for each sentence.

    Raises LeadcheckError for a source that is unknown or has no text to read, and NoSourceError in an outage.
    """
    if not any(sentence.strip() for sentence in sentences):
        raise LeadcheckError("no sentence to look for; give one in quotes, or `-` for one a line on standard input")
    if limit < 1:
        raise LeadcheckError(f"the limit must be at least 1, not {limit}")
    read = read_source(settings, source, offline=offline, progress=progress)
    return Found(read, list(zip(sentences, best_passages(read.text, sentences, limit), strict=True)))


def read_source(settings: Settings, source: str, *, offline: bool = False, progress: Progress | None = None) -> Source:
    """Reads the file of that name, or else the work with that identifier, or else the lead that it fits."""
    if source.strip() in ("", "-"):
        raise LeadcheckError("the source must be a lead, an identifier, a URL or a file; only sentences may be `-`")
    path = in_cwd_or_root(Path(source), settings.root) if names_something(source, settings.root) else None
    if path and path.is_dir() and path.name != source:  # a bare name may also be a lead's, as with a cloned repo
        raise LeadcheckError(f"{source}: this is a folder; name one file in it")
    if path and not path.is_dir():
        text = text_of_file(path, source)
        return Source(source, text, cause="" if text.is_whole else "a part of the file can't be read")
    source = source.strip()
    if locator := whole_identifier(source):
        return _read_identifier(settings, source, locator, offline, progress)
    refuse_missing_file(source)
    status = _status(settings)
    if not status.items:
        raise LeadcheckError(
            f"{source}: not a file, an identifier or a URL, and {settings.root} has no leads to look in"
        )
    return _read_lead(settings, status.find(source), status.files, offline, progress)


def texts_of_leads(
    settings: Settings,
    items: Iterable[LeadStatus],
    files: Iterable[LeadFile] = (),
    *,
    offline: bool = False,
    progress: Progress | None = None,
) -> dict[str, Fetched]:
    """The texts of the leads that have a source, by key. Only their `files` show a version that a lead pins.

    The replies that `verify` has stored come first. What they lack is fetched in one run, through the user's cache.
    """
    by_label = {file.label: file for file in files}
    leads = {
        item.lead.key: source
        for item in items
        if item.entry and (source := source_of(item.entry, item.lead, by_label.get(item.entry.file)))
    }

    def inquiries(keys: Iterable[str]) -> dict[str, Inquiry[WorkTexts]]:
        return {key: leads[key].texts(settings.root) for key in keys}

    stored = _from_ledger(settings, inquiries(leads), offline)
    lacking = [key for key in leads if key not in stored or stored[key].outage]
    for key, fresh in _fetch(settings, inquiries(lacking), offline, progress).items():
        is_poorer = key in stored and fresh.outage and _length(fresh) < _length(stored[key])
        stored[key] = Fetched(replace(stored[key].texts, cause=fresh.outage)) if is_poorer else fresh
    return stored


def _length(fetched: Fetched) -> int:
    return sum(len(block.text) for block in fetched.text.blocks) if fetched.text else 0


def _from_ledger(settings: Settings, inquiries: Mapping[str, Inquiry[WorkTexts]], offline: bool) -> dict[str, Fetched]:
    if not inquiries or not database_path(settings.root).exists():
        return {}
    from leadcheck.engine.engine import Engine
    from leadcheck.ledger.archive import Archive
    from leadcheck.ledger.database import open_database

    with open_database(settings.root, write=False) as database:
        archive = Archive(database, "" if offline else clock.days_ago(settings.max_age_days))
        with Engine(settings, archive, clock.today(), offline=True, progress=None) as engine:
            return {key: Fetched(conclusion.value) for key, conclusion in engine.run(inquiries).items()}


def _fetch(
    settings: Settings, inquiries: Mapping[str, Inquiry[WorkTexts]], offline: bool, progress: Progress | None
) -> dict[str, Fetched]:
    if not inquiries:
        return {}
    from leadcheck.engine.engine import Engine
    from leadcheck.engine.user_cache import UserCache

    with (
        UserCache(settings) as cache,
        Engine(settings, cache, clock.today(), offline=offline, progress=progress) as run,
    ):
        return {key: Fetched(conclusion.value) for key, conclusion in run.run(inquiries).items()}


def whole_identifier(source: str) -> Locator | None:
    """The identifier or address that is the whole of an argument."""
    spotted = next(spot(source), None)
    if spotted and spotted.start == 0 and not any(map(str.isalnum, source[spotted.end :])):
        return spotted.locator
    return None


def _status(settings: Settings) -> LedgerStatus:
    """The project's leads, in every file that its ledger knows. Outside a project there are none."""
    ledger = committed.read(settings.root)
    return status_of(known_files(settings, ledger) if ledger.entries or lead_paths(settings) else [], ledger)


def _read_lead(
    settings: Settings, item: LeadStatus, files: Iterable[LeadFile], offline: bool, progress: Progress | None
) -> Source:
    key, result = item.lead.key, item.result
    if not result.record:
        if result.verdict is Verdict.UNCHECKED:
            verify = verify_command(item.lead)
            raise LeadcheckError(f"{item.place}: {key} is not checked yet, so it has no source; run `{verify}`")
        raise LeadcheckError(f"{item.place}: {key} has no source: {result.verdict} ({result.reason}). {result.why}")
    fetched = texts_of_leads(settings, [item], files, offline=offline, progress=progress)[key]
    remedy = f"; if you have its PDF, run `{command('attach', key, 'FILE.pdf')}`"
    source = _source(key, fetched, result.record.url, remedy)
    doubt = f"{key} is not verified: {result.verdict} ({result.reason}). This may not be the work that it means"
    notices = () if result.verdict is Verdict.VERIFIED else (doubt,)
    return replace(source, name=result.record.title or source.name, key=key, notices=notices)


def _read_identifier(
    settings: Settings, source: str, locator: Locator, offline: bool, progress: Progress | None
) -> Source:
    version = version_at_end(source) if locator.scheme == "arxiv" else 0
    if not version and (item := _verified_lead_at(settings, locator)):
        return _read_lead(settings, item, (), offline, progress)
    if names_paper(locator) and (impossibility := issuer_of(locator).why_impossible(locator.value, clock.today())):
        raise LeadcheckError(impossibility.rstrip("."))
    fetched = _fetch(settings, {source: _texts_at(locator, version)}, offline, progress)[source]
    return _source(source, fetched, canonical_url(locator), "")


def _verified_lead_at(settings: Settings, locator: Locator) -> LeadStatus | None:
    """The project's lead for an identifier, which may have stored replies or an attached PDF."""
    try:
        items = _status(settings).items
    except LeadcheckError:  # an identifier needs no project, so a broken one is not in the way
        return None
    verified = (item for item in items if item.result.verdict is Verdict.VERIFIED)
    return next((item for item in verified if item.result.record and locator in item.result.record.locators), None)


def _texts_at(locator: Locator, version: int) -> Inquiry[WorkTexts]:
    """The texts of whatever has an identifier or an address; or none, and the cause."""
    if locator.scheme == "repo":
        return (yield from texts_of(Record(canonical_url(locator), locator.value, kind=Kind.REPO, repo=locator.value)))
    if names_paper(locator):
        issuer = issuer_of(locator)
        paper = yield from issuer.look_up(locator.value)
        if not paper.record:
            return _no_texts(paper, issuer.denial.format(locator.value).rstrip("."))
        return (yield from texts_of(paper.record.to_record(), version=version))
    address = canonical_url(locator)
    page = yield from ask(asks.PAGE, address)
    if not page.record:
        return _no_texts(page, "there is no such page")
    return (yield from texts_of(Record(address, page.record.title, kind=Kind.PAGE)))


def _no_texts(answer: AnyAnswer, absence: str) -> WorkTexts:
    """Why an answer has no record. A wall is no outage, since it will be there next time too."""
    is_outage = answer.is_outage
    return WorkTexts(cause=answer.problem or answer.refusal or absence, is_outage=is_outage)


def _source(label: str, fetched: Fetched, url: str, remedy: str) -> Source:
    """The fetched work as a source. Raises an error if there is nothing in it to rank."""
    if not (text := fetched.text):
        if fetched.outage:
            raise NoSourceError(f"{label}: can't be fetched: {fetched.outage}")
        raise LeadcheckError(f"{label}: no text to read: {fetched.texts.cause or 'it is empty'}{remedy}")
    headings = (block.text for block in fetched.texts.texts[0].blocks if block.kind is BlockKind.HEADING)
    cause = "" if text.is_whole else fetched.outage or fetched.texts.cause
    return Source(next(headings, label), text, url, cause=cause, is_outage=bool(fetched.outage))
