"""Searching for the works that a name belongs to."""

from __future__ import annotations

from dataclasses import dataclass, field

from rapidfuzz.distance import DamerauLevenshtein

from leadcheck.identifiers import arxiv_month
from leadcheck.match import authors, names, titles
from leadcheck.match.names import Tie
from leadcheck.model import Record
from leadcheck.questions import Answer, Ask, Inquiry, Question, ask
from leadcheck.text import content_words, plain, squeeze


@dataclass
class Owners:
    name: str
    users: list[tuple[Record, names.Bond]] = field(default_factory=list)  # every record that has the name at all
    missing: list[Answer] = field(default_factory=list)  # what arXiv did not answer
    index_missing: list[Answer] = field(default_factory=list)

    def take(self, answer: Answer) -> None:
        known = {record.url for record, _ in self.users}
        bonds = ((record, names.bond(self.name, record)) for record in answer.records if record.url not in known)
        self.users += [(record, bond) for record, bond in bonds if bond.tie >= Tie.MENTION]

    def at_least(self, tie: Tie, *, besides: Record | None = None) -> list[Record]:
        """One record a work: the preprint where there is one."""
        works: dict[str, Record] = {}
        for record, bond in sorted(self.users, key=lambda pair: pair[0].source == "DBLP"):
            is_known = (
                any(is_same_work(record, other) for other in works.values()) if record.source == "DBLP" else False
            )
            if bond.tie >= tie and not is_known and not (besides and is_same_work(record, besides)):
                works[record.url] = record
        return list(works.values())

    def ranked(self, records: list[Record], near: Record | None = None, paper: str = "") -> list[Record]:
        """The likeliest meant first. An LLM's wrong ID is mostly a slip of digits, or a paper on the same subject."""
        ties = {record.url: bond.tie for record, bond in self.users}
        topic = set(content_words(f"{near.title} {near.abstract}")) if near else set()

        def score(record: Record) -> tuple[float, tuple[int, int]]:
            own = set(content_words(f"{record.title} {record.abstract}"))
            is_slip = bool(paper and record.arxiv) and DamerauLevenshtein.distance(paper, record.arxiv) <= 1
            is_close = bool(paper and record.arxiv) and paper[:7] == record.arxiv[:7]
            is_spelled_so = plain(self.name) in plain(f"{record.title} {record.abstract}")
            points = 4 * (is_slip or is_close) + 0.6 * (ties[record.url] - Tie.INTRODUCED) + is_spelled_so
            points += bool(record.arxiv) + 2 * bool(near and authors.overlap(near.authors, record.authors) > 0.2)
            points += 5 * len(own & topic) / max(1, len(own | topic))
            points += 0.5 * (self._is_first(record, records) and names.is_distinctive(self.name))
            return -points, birth(record)

        return sorted(records, key=score)

    def _is_first(self, record: Record, records: list[Record]) -> bool:
        return birth(record) == min(map(birth, records))


def birth(record: Record) -> tuple[int, int]:
    return arxiv_month(record.arxiv) if record.arxiv else (record.year, 12)


def is_same_work(one: Record, other: Record) -> bool:
    if one.url == other.url or (one.arxiv and one.arxiv == other.arxiv) or (one.doi and one.doi == other.doi):
        return True
    if one.arxiv and other.arxiv:
        return False
    if not (one.authors and other.authors):
        return titles.key(one.title) == titles.key(other.title)
    same_head = squeeze(names.own_name(one)) == squeeze(names.own_name(other)) != ""
    is_alike = same_head or titles.fit(one.title, other, strict=True) >= titles.Fit.NEAR
    siblings = not same_head and names.own_name(one) and names.own_name(other)
    return is_alike and not siblings and authors.overlap(one.authors, other.authors) >= 0.5


def find_owners(name: str, *, besides: Record | None = None, thorough: bool = False) -> Inquiry[Owners]:
    """Titles first: a distinctive name that heads one needs no search of abstracts."""
    name = names.bare_name(name)
    owners = Owners(name)
    in_titles, indexed = yield [Question(Ask.ARXIV_NAME, name), Question(Ask.DBLP_NAME, name)]
    owners.take(in_titles)
    answers = [in_titles]
    heads = [record for record in indexed.records if names.bond(name, record).tie is Tie.HEADS]
    is_settled = (owners.at_least(Tie.HEADS, besides=besides) or heads) and names.is_distinctive(name)
    if thorough or not is_settled:
        answers.append((yield from ask(Ask.ARXIV_MENTION, name)))
        owners.take(answers[-1])
    owners.missing = [answer for answer in answers if answer.problem]
    if owners.missing:
        second = yield from ask(Ask.DATACITE_NAME, name)
        owners.take(second)
        owners.missing = [] if second.is_exhaustive and second.records else owners.missing
    owners.take(indexed)
    owners.index_missing = [indexed] if indexed.problem else []
    return owners
