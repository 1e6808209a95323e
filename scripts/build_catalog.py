"""Builds the example's catalog through the sources: python scripts/build_catalog.py

It keeps facts only: identifiers, titles, authors, years, venues, owners, and the names that each abstract introduces.
"""

from __future__ import annotations

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from leadcheck.catalog.index import About, identifier_of
from leadcheck.engine.engine import Engine
from leadcheck.engine.memory import MemoryStore
from leadcheck.match import ownership
from leadcheck.match.introductions import introduced_names
from leadcheck.model import Account, Basis, Paper, Record, Repo, Result, Verdict, Work, asks
from leadcheck.model.question import AnyAnswer, AnyQuestion
from leadcheck.reading.lead_files import distinct_leads, read_lead_files
from leadcheck.settings import load_settings
from leadcheck.workspace import clock

ROOT = Path(__file__).resolve().parent.parent
# A catalog keeps no former versions, no full texts, and no accounts that a search gave without their profiles.
UNCATALOGUED = (asks.ARXIV_VERSION, asks.ARXIV_TEXT, asks.README, asks.OWNER_NAME)


def facts_of(work: Work | Account, searched_names: set[str]) -> Record:
    """The record that the catalog keeps of a work. In place of its prose, it has the names and links found there."""
    record = work.to_record()
    facts = replace(record.facts(), stars=record.stars, fork=record.fork, organisation=record.organisation)
    if isinstance(work, Paper) and work.is_deposit:
        links = tuple(f"https://github.com/{repo}" for repo in ownership.linked_repos(work))
        return replace(facts, names=introduced_names(record.abstract), links=links, categories=record.categories[:1])
    if isinstance(work, Repo):
        return replace(facts, names=tuple(sorted(name for name in searched_names if ownership.holds_name(work, name))))
    if isinstance(work, Account):
        return replace(facts, links=record.links, other_titles=record.other_titles)
    return replace(facts, links=record.links)


def searched_names_in(answers: Mapping[AnyQuestion, AnyAnswer]) -> set[str]:
    """The names for which GitHub's search gave every repo."""
    searches = {question.subject: answer for question, answer in answers.items() if question.ask is asks.REPO_NAME}
    return {name for name, answer in searches.items() if answer.is_exhaustive}


def needed_records(results: Sequence[Result], answers: Mapping[AnyQuestion, AnyAnswer]) -> list[Record]:
    """The records that give the same results again: those they cite, the repos with a lead's name, and accounts."""
    cited_urls = {
        record.url for result in results for record in (result.record, result.suggestion, *result.candidates) if record
    }
    searched_names = searched_names_in(answers)
    questions = [question for question in answers if question.ask not in UNCATALOGUED]
    # The first record of a work is kept. Feeds go last, since a feed's entry says less than the page itself.
    questions.sort(key=lambda question: question.ask is asks.SITE_FEED)
    records: dict[str, Record] = {}
    for question in questions:
        for work in answers[question].records:
            record = work.to_record()
            has_name = isinstance(work, Repo) and ownership.holds_name(work, question.subject)
            if record.url in cited_urls or has_name or question.ask is asks.OWNER:
                records.setdefault(identifier_of(record), facts_of(work, searched_names))
    return [records[identifier] for identifier in sorted(records)]


def write_catalog(path: Path, records: Sequence[Record], searched_names: set[str]) -> None:
    """Writes a JSONL catalog: a line about the catalog, then a line for each record."""
    repos = [Repo.from_record(record) for record in records if record.repo]
    names_with_repos = sorted(name for name in searched_names if ownership.holders(repos, name))
    about = About(date=clock.today().isoformat(), records=len(records), searched_repos=tuple(names_with_repos))
    lines = [{"catalog": about.to_json()}, *(record.to_json() for record in records)]
    path.write_text("".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines), encoding="utf-8")


def main() -> int:
    """Judges the example's leads against the services alone, and writes the catalog if every lead was checked."""
    settings = load_settings(ROOT)
    leads = distinct_leads(read_lead_files(settings))
    without_catalogs = replace(settings, catalogs=())
    with Engine(without_catalogs, MemoryStore(), clock.today(), offline=False, progress=None) as engine:
        results = [judgement.result for judgement in engine.judge(leads).values()]
    # A shared catalog may still have stood in for a service.
    if any(result.verdict is Verdict.UNCHECKED or result.basis is Basis.CATALOG for result in results):
        print("Some source did not answer, so the catalog was left as it was.", file=sys.stderr)
        return 1
    answers = engine.evidence.known
    records = needed_records(results, answers)
    target = ROOT / settings.catalogs[0]
    write_catalog(target, records, searched_names_in(answers))
    print(f"Wrote {len(records)} records to {target.relative_to(ROOT)}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
