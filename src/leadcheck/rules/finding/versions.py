"""Gathering the records of a search into works, so that a preprint and its publication are offered once."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from leadcheck.match import names, titles
from leadcheck.match.publication import track_of, venue_of
from leadcheck.model import Paper, Repo
from leadcheck.model.subjects import Years
from leadcheck.rules.kinship import first_published, is_same_work
from leadcheck.rules.since_published import best_publication
from leadcheck.text.normalise import spelling_key


@dataclass(frozen=True, eq=False)
class Versions:
    """The records of one work."""

    records: tuple[Paper, ...]

    @cached_property
    def main(self) -> Paper:
        """The record to offer: the preprint, which anyone can read; or else the earliest in a main track."""
        return min(self.records, key=_offered_first) if len(self.records) > 1 else self.records[0]

    @cached_property
    def appeared(self) -> tuple[int, int]:
        """The year and month of the work's first version."""
        return min(map(first_published, self.records))

    @cached_property
    def is_at_known_venue(self) -> bool:
        """Whether the work is in the main track of a conference or a journal that leadcheck knows."""
        return any(each.is_published and venue_of(each) and not track_of(each) for each in self.records)

    @cached_property
    def published(self) -> Paper | None:
        """The work as a conference, a journal or a press has it, if one of the records is surely that."""
        main = self.main
        return main if main.is_published else best_publication(main, self.records)

    def is_in(self, years: Years) -> bool:
        """Whether the work first appeared, or was published, in these years."""
        return self.main.year in years or (self.published is not None and self.published.year in years)


@dataclass(frozen=True)
class Candidate:
    """A work that a query may mean."""

    work: Versions | Repo
    why: str  # a sentence
    name: str = ""  # the query, if it is this work's own name
    caveat: str = ""  # a few words on how the work falls short of the query, if it does


def _offered_first(record: Paper) -> tuple[bool, bool, bool, int, bool]:
    is_side_track = record.is_published and bool(track_of(record))
    return not record.is_deposit, not record.arxiv, is_side_track, record.year, not record.is_from_index


def gather(records: Iterable[Paper]) -> list[Versions]:
    """The works that some records are of. Only records with an identifier, a title or a name in common are compared."""
    works: list[list[Paper]] = []
    by_key: dict[str, list[list[Paper]]] = defaultdict(list)
    # The preprints come first, so that each listing finds the work that it is of.
    for record in sorted(dict.fromkeys(records), key=lambda record: (not record.is_deposit, not record.arxiv)):
        keys = _keys_of(record)
        alike = (work for key in keys for work in by_key[key])
        work = next((work for work in alike if _is_version_of(record, work)), [])
        if not work:
            works.append(work)
        work.append(record)
        for key in keys:
            by_key[key].append(work)
    return [Versions(tuple(work)) for work in works]


def _keys_of(record: Paper) -> list[str]:
    """What two records of one work have in common, the surest first."""
    keys = (record.arxiv, record.doi, titles.key(record.title), spelling_key(names.own_name(record)))
    return list(dict.fromkeys(filter(None, keys)))


def _is_version_of(record: Paper, work: list[Paper]) -> bool:
    is_other_preprint = any(record.arxiv and each.arxiv not in ("", record.arxiv) for each in work)
    return not is_other_preprint and any(is_same_work(record, each) for each in work)
