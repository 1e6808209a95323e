"""Builds the example's catalog through the sources: python scripts/build_catalog.py

It keeps facts only: identifiers, titles, authors, years, venues, owners, and the names that each abstract introduces.
"""

from __future__ import annotations

import json
import sys
from dataclasses import replace
from pathlib import Path

from leadcheck.catalog.index import About, identifier_of
from leadcheck.engine.engine import Engine
from leadcheck.engine.memory import MemoryStore
from leadcheck.match import ownership
from leadcheck.match.introductions import introduced_names
from leadcheck.model import Account, Paper, Record, Repo, Verdict, Work, asks
from leadcheck.reading.lead_files import distinct_leads, read_lead_files
from leadcheck.settings import load_settings
from leadcheck.workspace import clock

ROOT = Path(__file__).resolve().parent.parent


def facts_of(work: Work | Account, acronyms: set[str]) -> Record:
    record = work.to_record()
    kept = replace(record.facts(), stars=record.stars, fork=record.fork, organisation=record.organisation)
    if isinstance(work, Paper) and work.is_deposit:
        links = tuple(f"https://github.com/{repo}" for repo in ownership.linked_repos(work))
        return replace(kept, names=introduced_names(record.abstract), links=links, categories=record.categories[:1])
    if isinstance(work, Repo):
        return replace(kept, names=tuple(sorted(name for name in acronyms if ownership.holds_name(work, name))))
    return replace(kept, links=record.links, other_titles=record.other_titles if isinstance(work, Account) else ())


def main() -> int:
    settings = load_settings(ROOT)
    leads = distinct_leads(read_lead_files(settings))
    live = replace(settings, catalogs=())
    with Engine(live, MemoryStore(), clock.today(), offline=False, progress=None) as engine:
        results = [judgement.result for judgement in engine.judge(leads).values()]
    if any(result.verdict is Verdict.UNCHECKED or result.basis == "catalog" for result in results):
        print("Some source did not answer, so the catalog was left as it was.", file=sys.stderr)
        return 1
    answers = engine.evidence.known
    used = {r.url for result in results for r in (result.record, result.suggestion, *result.candidates) if r}
    searched = {q.subject for q, a in answers.items() if q.ask is asks.REPO_NAME and a.is_exhaustive}
    records: dict[str, Record] = {}
    for (ask, subject), answer in sorted(answers.items(), key=lambda pair: pair[0].ask is asks.SITE_FEED):
        for work in (
            answer.records if ask not in (asks.ARXIV_VERSION, asks.OWNER_NAME, asks.ARXIV_TEXT, asks.README) else ()
        ):
            record = work.to_record()
            is_holder = isinstance(work, Repo) and ownership.holds_name(work, subject)
            if record.url in used or is_holder or ask is asks.OWNER:
                records.setdefault(identifier_of(record), facts_of(work, searched))
    repos = [Repo.from_record(record) for record in records.values() if record.repo]
    held = sorted(name for name in searched if ownership.holders(repos, name))
    about = About(date=clock.today().isoformat(), records=len(records), searched_repos=tuple(held))
    lines = [{"catalog": about.to_json()}, *(records[key].to_json() for key in sorted(records))]
    target = ROOT / settings.catalogs[0]
    target.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")
    print(f"Wrote {len(records)} records to {target.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
