"""Ranking works by their claim to a name: those that introduce it, then its relatives and those that only use it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from leadcheck.match import names, ownership, thresholds
from leadcheck.match.names import NameMatch, Strength
from leadcheck.model import Repo
from leadcheck.rules.finding.by_words import is_at_known_venue
from leadcheck.rules.finding.versions import Candidate, Versions
from leadcheck.rules.kinship import first_published, shared_subject
from leadcheck.text.normalise import is_coined, transliterate

_MOST_REPOS = 3
# The owners and the users between which subjects are compared. A common name has thousands of users.
_OWNERS_COMPARED = 20
_USERS_COMPARED = 100

# The points by which works are ranked. Only their sizes beside each other matter.
_POINTS_BY_STRENGTH = {
    Strength.HEADS: 6.0,
    Strength.INTRODUCED: 5.5,
    Strength.LIKELY: 4.0,
    Strength.RELATIVE: 2.0,
    Strength.SIBLING: 2.0,
    Strength.MENTION: 1.5,
}
# Names are matched whatever their case and hyphens, so the very spelling tells namesakes apart.
_POINTS_FOR_EXACT_SPELLING = 1.0
# Whoever coined a name wrote it first, however modestly.
_POINTS_FOR_FIRST_USE = 1.5
# Later papers that only use a name now and then word it like an introduction.
_POINTS_FOR_LATE_INTRODUCTION = -1.0
# The sources count no citations. The later papers that use the name on an owner's subject stand in for them.
_POINTS_FOR_ALL_FOLLOWERS = 2.0
_FOLLOWERS_FOR_HALF = 3
_POINTS_FOR_VENUE = 0.3
_POINTS_FOR_PREPRINT = 0.5


@dataclass(frozen=True)
class NameUse:
    """How one work uses a name."""

    name: str
    work: Versions
    match: NameMatch

    @property
    def is_owner(self) -> bool:
        """Whether the name is the work's own, or seems to be."""
        return self.match.strength >= Strength.LIKELY

    @property
    def is_spelled_alike(self) -> bool:
        """Whether a title or an abstract of the work has the name letter for letter."""
        written = transliterate(self.name)
        return any(written in transliterate(f"{each.title} {each.abstract}") for each in self.work.records)

    @property
    def appeared(self) -> tuple[int, int]:
        """The year and month of the work's first version."""
        return min(map(first_published, self.work.records))

    @property
    def candidate(self) -> Candidate:
        """The work, with a sentence that says how it has the name."""
        return Candidate(self.work, f"The name {self.match.how}.", self.name if self.match.belongs else "")


def rank_by_name(name: str, works: Iterable[Versions]) -> list[NameUse]:
    """The works that have a name at all, the likeliest meant first. Of two with equal points, the older is first."""
    every = (NameUse(name, work, _best_match(name, work)) for work in works)
    uses = sorted((use for use in every if use.match.strength), key=lambda use: (use.appeared, use.work.main.url))
    writers = [use for use in uses if use.is_spelled_alike and use.match.strength >= Strength.MENTION]

    def own_points(use: NameUse) -> float:
        is_first = is_coined(name) and bool(writers) and use is writers[0]
        earlier = sum(each.appeared < use.appeared for each in writers[: thresholds.EARLIER_USES])
        is_late = earlier == thresholds.EARLIER_USES and use.is_owner and use.match.strength is not Strength.HEADS
        return sum(
            (
                _POINTS_BY_STRENGTH[use.match.strength],
                _POINTS_FOR_EXACT_SPELLING * use.is_spelled_alike,
                _POINTS_FOR_FIRST_USE * is_first,
                _POINTS_FOR_LATE_INTRODUCTION * is_late,
                _POINTS_FOR_VENUE * is_at_known_venue(use.work),
                _POINTS_FOR_PREPRINT * bool(use.work.main.arxiv),
            )
        )

    points = {use: own_points(use) for use in uses}
    owners = sorted((use for use in uses if use.is_owner), key=lambda use: -points[use])[:_OWNERS_COMPARED]
    for owner, number in _count_followers(owners, [use for use in uses if not use.is_owner]).items():
        points[owner] += _POINTS_FOR_ALL_FOLLOWERS * number / (number + _FOLLOWERS_FOR_HALF)
    return sorted(uses, key=lambda use: -points[use])


def _best_match(name: str, work: Versions) -> NameMatch:
    return max((names.match_name(name, record) for record in work.records), key=lambda each: each.strength)


def _count_followers(owners: Sequence[NameUse], users: Sequence[NameUse]) -> Counter[NameUse]:
    """For each of a name's owners, the later users whose subject is near to its own, and nearer than to another's."""
    followers: Counter[NameUse] = Counter()
    for user in users[-_USERS_COMPARED:] if len(owners) > 1 else ():
        earlier = (owner for owner in owners if owner.appeared < user.appeared)
        nearness = {owner: shared_subject(owner.work.main, user.work.main) for owner in earlier}
        if nearness and max(nearness.values()) >= thresholds.SAME_SUBJECT:
            followers[max(nearness, key=nearness.__getitem__)] += 1
    return followers


def repos_named(name: str, repos: Iterable[Repo], *, has_paper: bool) -> list[Candidate]:
    """The repos that a name may mean, the most starred first. Beside a paper that has it, only well-known ones."""
    holders = ownership.serious(ownership.holders(repos, name))
    known = [repo for repo in holders if repo.stars >= thresholds.SERIOUS_STARS]
    chosen = known[:_MOST_REPOS] or ([] if has_paper else holders[:1])
    return [Candidate(repo, _why_repo(name, repo), name) for repo in chosen]


def _why_repo(name: str, repo: Repo) -> str:
    return f"The repo {ownership.holds_name(repo, name)}, and has {repo.stars:,} star{'' if repo.stars == 1 else 's'}."
