"""Searching for the works that a name belongs to."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from leadcheck.match import names, thresholds, titles
from leadcheck.match.names import Appearance, NameMatch, Strength
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask, ask_all
from leadcheck.rules.case import Missing
from leadcheck.rules.kinship import first_published, is_same_work
from leadcheck.text.normalise import is_coined, transliterate


@dataclass
class Owners:
    """The papers that a search for a name found, and how each of them uses it."""

    name: str
    users: list[tuple[Paper, NameMatch]] = field(default_factory=list)  # every record that has the name at all
    missing: Missing = field(default_factory=list)  # what arXiv did not answer
    index_missing: Missing = field(default_factory=list)  # what DBLP did not answer
    is_cut_off: bool = False  # a search gave only some of its papers, so others may have the name too

    def add(self, answer: Answer[Paper]) -> None:
        """Keeps those of an answer's papers that are new and at least mention the name."""
        self.is_cut_off |= not answer.complete and not answer.problem
        known = {record.url for record, _ in self.users}
        for record in answer.records:
            if record.url in known:
                continue
            name_match = names.match_name(self.name, record)
            if name_match.strength >= Strength.MENTION:
                self.users.append((record, name_match))

    def matches_by_url(self) -> dict[str, NameMatch]:
        """How each of the papers uses the name, by the paper's address."""
        return {record.url: name_match for record, name_match in self.users}

    def at_least(self, strength: Strength, *, besides: Paper | None = None) -> list[Paper]:
        """The works that have the name at least so strongly, apart from the work `besides`.

        Each work is given once, as its preprint where there is one.
        """
        records = [record for record, name_match in self.users if name_match.strength >= strength]
        works: dict[str, Paper] = {}
        for record in sorted(records, key=lambda record: record.is_from_index):
            if record.is_from_index and _lists_one_of(record, works.values()):
                continue
            if besides and is_same_work(record, besides):
                continue
            works[record.url] = record
        return list(works.values())

    def claimants(self, besides: Paper | None = None) -> list[Paper]:
        """The works that own the name: those that introduce it, and any that used it as its own before them."""
        introducers = self.at_least(Strength.INTRODUCED, besides=besides)
        first_users = self._first_users(besides)
        if not introducers:
            return first_users
        first_introduced = min(map(first_published, introducers))
        if names.is_distinctive(self.name):
            # Later papers that only use a rare name now and then word it like an introduction.
            matches = self.matches_by_url()
            introducers = [
                record
                for record in introducers
                if matches[record.url].strength is Strength.HEADS
                or first_published(record) == first_introduced
                or not self.was_in_use_before(record)
            ]
        return introducers + [record for record in first_users if first_published(record) < first_introduced]

    def _first_users(self, besides: Paper | None) -> list[Paper]:
        """The preprints that write a coined name as if it were theirs, where no earlier paper has it."""
        if not is_coined(self.name):
            return []
        matches = self.matches_by_url()
        return [
            record
            for record in self.at_least(Strength.LIKELY, besides=besides)
            if record.arxiv
            and matches[record.url].strength is Strength.LIKELY
            and matches[record.url].appearance in (Appearance.WRITTEN, Appearance.SHARED)
            and not self._count_uses_before(record)
        ]

    def was_in_use_before(self, record: Paper) -> bool:
        """Whether so many earlier papers use the name that this one can't have coined it."""
        return self._count_uses_before(record) >= thresholds.EARLIER_USES

    def _count_uses_before(self, record: Paper) -> int:
        return sum(
            not other.is_from_index and first_published(other) < first_published(record) and self.is_written_in(other)
            for other, _ in self.users
        )

    def is_written_in(self, record: Paper) -> bool:
        """Whether a paper's title or abstract has the name letter for letter."""
        return transliterate(self.name) in transliterate(f"{record.title} {record.abstract}")


def _lists_one_of(listing: Paper, works: Iterable[Paper]) -> bool:
    """Whether an index's listing is one of these works again. Two listings must have the same title to be."""
    comparable = (
        work for work in works if not work.is_from_index or titles.key(work.title) == titles.key(listing.title)
    )
    return any(is_same_work(listing, work) for work in comparable)


def find_owners(name: str, *, besides: Paper | None = None, thorough: bool = False) -> Inquiry[Owners]:
    """Searches titles, and then abstracts, for the papers that use a name.

    Abstracts are left out where the name is distinctive and heads a title, unless the search is `thorough`. The
    preprint of the work `besides` does not count as such a title.
    """
    name = names.bare_name(name)
    owners = Owners(name)
    in_titles, indexed = yield from ask_all([asks.ARXIV_NAME.about(name), asks.DBLP_NAME.about(name)])
    owners.add(in_titles)
    from_arxiv = [in_titles]

    heads_preprint = bool(owners.at_least(Strength.HEADS, besides=besides))
    heads_listing = any(names.match_name(name, record).strength is Strength.HEADS for record in indexed.records)
    is_settled = names.is_distinctive(name) and (heads_preprint or heads_listing)
    if thorough or not is_settled:
        in_abstracts = yield from ask(asks.ARXIV_MENTION, name)
        owners.add(in_abstracts)
        from_arxiv.append(in_abstracts)

    owners.missing = [answer for answer in from_arxiv if answer.problem]
    if owners.missing:
        # DataCite has arXiv's records too. It may lag, so it stands in for arXiv only where it finds something.
        from_datacite = yield from ask(asks.DATACITE_NAME, name)
        owners.add(from_datacite)
        if from_datacite.is_exhaustive and from_datacite.records:
            owners.missing = []

    # The index comes last, so that a preprint is kept as arXiv has it, with its abstract.
    owners.add(indexed)
    if indexed.problem:
        owners.index_missing = [indexed]
    return owners
