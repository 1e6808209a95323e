"""Searching for the works that a name belongs to."""

from __future__ import annotations

from dataclasses import dataclass, field

from rapidfuzz.distance import DamerauLevenshtein

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.match import authors, names, thresholds, titles
from leadcheck.match.names import Appearance, Strength
from leadcheck.model import Paper, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, ask, ask_all
from leadcheck.text.normalise import content_words, is_coined, spelling_key, transliterate


@dataclass
class Owners:
    name: str
    users: list[tuple[Paper, names.NameMatch]] = field(default_factory=list)  # every record that has the name at all
    missing: list[AnyAnswer] = field(default_factory=list)  # what arXiv did not answer
    index_missing: list[AnyAnswer] = field(default_factory=list)

    def take(self, answer: Answer[Paper]) -> None:
        known = {record.url for record, _ in self.users}
        name_matches = (
            (record, names.match_name(self.name, record)) for record in answer.records if record.url not in known
        )
        self.users += [
            (record, name_match) for record, name_match in name_matches if name_match.strength >= Strength.MENTION
        ]

    def at_least(self, strength: Strength, *, besides: Paper | None = None) -> list[Paper]:
        """One record a work: the preprint where there is one."""
        works: dict[str, Paper] = {}
        for record in sorted(
            (r for r, name_match in self.users if name_match.strength >= strength), key=lambda r: r.is_from_index
        ):
            twins = (
                other
                for other in works.values()
                if not other.is_from_index or titles.key(other.title) == titles.key(record.title)
            )
            is_known = record.is_from_index and any(is_same_work(record, other) for other in twins)
            if not is_known and not (besides and is_same_work(record, besides)):
                works[record.url] = record
        return list(works.values())

    def claimants(self, besides: Paper | None = None) -> list[Paper]:
        """The works that own the name: those that introduce it, or else the first to use it as their own."""
        owners = self.at_least(Strength.INTRODUCED, besides=besides)
        if not owners:
            return self._first_users(besides)
        first, strengths = (
            min(map(first_published, owners)),
            {record.url: name_match.strength for record, name_match in self.users},
        )
        if names.is_distinctive(self.name):
            # Later papers that only use a rare name now and then word it like an introduction.
            owners = [
                record
                for record in owners
                if strengths[record.url] is Strength.HEADS
                or first_published(record) == first
                or self.uses_before(record) < thresholds.EARLIER_USES
            ]
        return owners + [record for record in self._first_users(besides) if first_published(record) < first]

    def _first_users(self, besides: Paper | None) -> list[Paper]:
        name_matches = {record.url: name_match for record, name_match in self.users}
        likely = (
            r
            for r in self.at_least(Strength.LIKELY, besides=besides)
            if r.arxiv and name_matches[r.url].strength is Strength.LIKELY
        )
        spelled = (
            record
            for record in likely
            if name_matches[record.url].appearance in (Appearance.WRITTEN, Appearance.SHARED)
        )
        return [record for record in spelled if is_coined(self.name) and not self.uses_before(record)]

    def uses_before(self, record: Paper) -> int:
        earlier = (
            other
            for other, _ in self.users
            if not other.is_from_index and first_published(other) < first_published(record)
        )
        return sum(transliterate(self.name) in transliterate(f"{other.title} {other.abstract}") for other in earlier)

    def ranked(self, records: list[Paper], near: Paper | None = None, paper: str = "") -> list[Paper]:
        """The likeliest meant first. An LLM's wrong ID is mostly a slip of digits, or a paper on the same subject."""
        strengths = {record.url: name_match.strength for record, name_match in self.users}
        first = min(map(first_published, records), default=None)

        def score(record: Paper) -> tuple[float, tuple[int, int]]:
            points = (
                4 * is_id_typo(paper, record),
                2 * bool(near and is_same_group(near, record)),
                1.5 * bool(record.arxiv),
                1.0 * (transliterate(self.name) in transliterate(f"{record.title} {record.abstract}")),
                1.0 * (first_published(record) == first and is_coined(self.name)),
                0.6 * (strengths[record.url] - Strength.INTRODUCED),
                5 * shared_subject(near, record) if near else 0,
            )
            return -sum(points), first_published(record)

        return sorted(records, key=score)


def is_ambiguous(ranked: list[Paper], paper: str, near: Paper | None = None) -> bool:
    """Of several owners, one is plainly meant if it alone is a slip of the ID away, or by the same group."""
    tied = [record for record in ranked if is_id_typo(paper, record) or (near and is_same_group(near, record))]
    return len(ranked) > 1 and tied != ranked[:1]


def is_same_group(one: Paper, other: Paper) -> bool:
    return authors.overlap(one.authors, other.authors) > thresholds.SAME_GROUP_SHARE


def is_id_typo(paper: str, record: Paper) -> bool:
    if not (paper and record.arxiv):
        return False
    return paper[:7] == record.arxiv[:7] or DamerauLevenshtein.distance(paper, record.arxiv) <= 1


def shared_subject(one: Paper, other: Paper) -> float:
    mine, theirs = ({word for word in content_words(f"{r.title} {r.abstract}") if len(word) > 4} for r in (one, other))
    return len(mine & theirs) / max(1, len(mine | theirs))


def first_published(record: Paper) -> tuple[int, int]:
    return arxiv_month(record.arxiv) if record.arxiv else (record.year, 12)


def is_same_work(one: Paper, other: Paper) -> bool:
    if one.url == other.url or (one.arxiv and one.arxiv == other.arxiv) or (one.doi and one.doi == other.doi):
        return True
    if one.arxiv and other.arxiv:
        return False
    if not (one.authors and other.authors):
        return titles.key(one.title) == titles.key(other.title)
    same_head = spelling_key(names.own_name(one)) == spelling_key(names.own_name(other)) != ""
    is_alike = same_head or titles.fit(one.title, other, strict=True) >= titles.Fit.NEAR
    siblings = names.match_name(names.own_name(one), other).strength in (
        Strength.SIBLING,
        Strength.RELATIVE,
    ) and names.own_name(other)
    return is_alike and not siblings and authors.overlap(one.authors, other.authors) >= thresholds.SAME_AUTHORS_SHARE


def find_owners(name: str, *, besides: Paper | None = None, thorough: bool = False) -> Inquiry[Owners]:
    """Titles first: a distinctive name that heads one needs no search of abstracts."""
    name = names.bare_name(name)
    owners = Owners(name)
    in_titles, indexed = yield from ask_all([asks.ARXIV_NAME.about(name), asks.DBLP_NAME.about(name)])
    owners.take(in_titles)
    answers = [in_titles]
    heads = [record for record in indexed.records if names.match_name(name, record).strength is Strength.HEADS]
    is_settled = (owners.at_least(Strength.HEADS, besides=besides) or heads) and names.is_distinctive(name)
    if thorough or not is_settled:
        answers.append((yield from ask(asks.ARXIV_MENTION, name)))
        owners.take(answers[-1])
    owners.missing = [answer for answer in answers if answer.problem]
    if owners.missing:
        second = yield from ask(asks.DATACITE_NAME, name)
        owners.take(second)
        owners.missing = [] if second.is_exhaustive and second.records else owners.missing
    owners.take(indexed)
    owners.index_missing = [indexed] if indexed.problem else []
    return owners
