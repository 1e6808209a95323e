"""The verified works, each once, as their sources have them."""

from __future__ import annotations

from dataclasses import dataclass, replace

from leadcheck.biblio.cite_keys import citation_key
from leadcheck.engine.engine import Engine
from leadcheck.ledger.archive import Archive
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.ledger.store import open_ledger
from leadcheck.match.publication import track_of
from leadcheck.model import Kind, Paper, Record, Verdict, digest
from leadcheck.rules.venue import published_versions
from leadcheck.settings import Settings
from leadcheck.workspace import clock


@dataclass(frozen=True)
class Citable:
    """A verified work with its citation key, and the names that the leads give it."""

    key: str
    record: Record
    names: tuple[str, ...]
    basis: str


def verified_works(settings: Settings, status: LedgerStatus, *, offline: bool) -> tuple[list[Citable], int]:
    """The verified works, and how many preprints could not be looked up for a published version."""
    by_work: dict[str, list[LeadStatus]] = {}
    for item in status.items:
        if item.result.verdict is Verdict.VERIFIED and (record := item.result.record):
            by_work.setdefault(record.arxiv or record.url, []).append(item)
    records = {work: items[0].result.record for work, items in by_work.items() if items[0].result.record}
    published = {
        work: item.result.published for work, items in by_work.items() for item in items if item.result.published
    }
    preprints = {
        work: record for work, record in records.items() if record.kind == Kind.PREPRINT and work not in published
    }
    looked_up, unanswered = _published(settings, preprints, offline)
    works: dict[str, Citable] = {}
    keys: set[str] = set()
    for work, first in sorted(records.items(), key=lambda pair: (pair[1].kind != Kind.PREPRINT, pair[0])):
        items, best = by_work[work], published.get(work) or looked_up.get(work) or first
        names = tuple(item.lead.name for item in items)
        if twin := works.get(best.url):
            works[best.url] = replace(twin, names=twin.names + names)
            continue
        # A bibliography's own key is kept, since the text already cites it.
        key = next((key for item in items for key in item.lead.cite_keys), citation_key(first))
        if key in keys:
            key = f"{key}-{digest(work, 4)}"
        keys.add(key)
        signed = best if best.authors else first
        record = replace(
            best, arxiv=best.arxiv or first.arxiv, authors=signed.authors, family_names=signed.family_names
        )
        works[best.url] = Citable(key, record, names, str(items[0].result.basis))
    return sorted(works.values(), key=lambda work: work.key), unanswered


def _published(settings: Settings, preprints: dict[str, Record], offline: bool) -> tuple[dict[str, Record], int]:
    """Looks up the published version of each preprint. Also returns how many look-ups got no answer."""
    if not preprints:
        return {}, 0
    with open_ledger(settings.root) as ledger:
        archive = Archive(ledger.engine, "" if offline else clock.days_ago(settings.max_age_days))
        with Engine(settings, archive, clock.today(), offline=offline, progress=None) as engine:
            conclusions = engine.run(
                {work: published_versions(Paper.from_record(record)) for work, record in preprints.items()}
            )
    found = {
        work: min(each.value[0], key=lambda record: (bool(track_of(record)), record.year)).to_record()
        for work, each in conclusions.items()
        if each.value[0]
    }
    return found, sum(bool(each.value[1]) for work, each in conclusions.items() if work not in found)
