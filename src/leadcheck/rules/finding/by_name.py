"""Ranking works by their claim to a name: those that introduce it, then its relatives and those that only use it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from leadcheck.match import names, ownership, thresholds
from leadcheck.match.names import NameMatch, Strength
from leadcheck.model import Paper, Repo
from leadcheck.rules.finding.terms import is_common, terms_of
from leadcheck.rules.finding.versions import Candidate, Versions
from leadcheck.text.display import count
from leadcheck.text.normalise import is_coined, transliterate

_MOST_REPOS = 3
# The owners and the users whose subjects are compared. A common name has thousands of users.
_OWNERS_COMPARED = 20
_USERS_COMPARED = 100
# A paper is on an owner's subject if it has this share of the telling terms of the owner's title.
_SAME_SUBJECT = 0.4
# A model may be released, and used by others, this long before its own paper.
_YEARS_FROM_RELEASE_TO_REPORT = 1

_CAVEATS = {
    Strength.LIKELY: "may only use the name",
    Strength.RELATIVE: "has a related name",
    Strength.SIBLING: "is another version of the name",
    Strength.MENTION: "only uses the name",
}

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
# The sources count no citations. The later papers that use the name on an owner's subject stand in for them.
_POINTS_FOR_ALL_FOLLOWERS = 2.0
_FOLLOWERS_FOR_HALF = 3
_POINTS_FOR_VENUE = 0.3
# A name mostly reaches people through a preprint.
_POINTS_FOR_PREPRINT = 0.8


@dataclass(frozen=True, eq=False)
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
    def candidate(self) -> Candidate:
        """The work, with a sentence that says how it has the name."""
        own_name = self.name if self.match.belongs else ""
        return Candidate(self.work, f"The name {self.match.how}.", own_name, _CAVEATS.get(self.match.strength, ""))


@lru_cache(maxsize=8192)
def claim_to(name: str, record: Paper) -> NameMatch:
    """How strongly a paper claims a name. A search asks this of the same papers after each of its rounds."""
    return names.match_name(name, record)


def is_spelled_in(name: str, record: Paper) -> bool:
    """Whether a paper's title or abstract has a name letter for letter."""
    return transliterate(name) in transliterate(f"{record.title} {record.abstract}")


def rank_by_name(name: str, works: Iterable[Versions]) -> list[NameUse]:
    """The works that have a name at all, the likeliest meant first.

    Of two namesakes with equal points the newer is first, being likelier talked of. Of two users, the older is.
    """
    matches = {work: _best_match(name, work) for work in sorted(works, key=lambda work: (work.appeared, work.main.url))}
    spelled = {work for work in matches if any(is_spelled_in(name, record) for record in work.records)}
    writers = [work for work, match in matches.items() if work in spelled and match.strength >= Strength.MENTION]
    uses = [
        NameUse(name, work, _as_mention(match) if _is_borrowed(name, work, matches, writers) else match)
        for work, match in matches.items()
        if match.strength
    ]

    def own_points(use: NameUse) -> float:
        return sum(
            (
                _POINTS_BY_STRENGTH[use.match.strength],
                _POINTS_FOR_EXACT_SPELLING * (use.work in spelled),
                _POINTS_FOR_FIRST_USE * (is_coined(name) and use.work in writers[:1]),
                _POINTS_FOR_VENUE * use.work.is_at_known_venue,
                _POINTS_FOR_PREPRINT * bool(use.work.main.arxiv),
            )
        )

    points = {use: own_points(use) for use in uses}
    owners = sorted((use for use in uses if use.is_owner), key=lambda use: -points[use])[:_OWNERS_COMPARED]
    for owner, number in _count_followers(owners, [use for use in uses if not use.is_owner]).items():
        points[owner] += _POINTS_FOR_ALL_FOLLOWERS * number / (number + _FOLLOWERS_FOR_HALF)
    newest_first = [use for use in reversed(uses) if use.match.belongs]
    return sorted([*newest_first, *(use for use in uses if not use.match.belongs)], key=lambda use: -points[use])


def _best_match(name: str, work: Versions) -> NameMatch:
    return max((claim_to(name, record) for record in work.records), key=lambda each: each.strength)


def _is_borrowed(name: str, work: Versions, matches: Mapping[Versions, NameMatch], writers: Sequence[Versions]) -> bool:
    """Whether a work only seems to introduce a coined name, which several of the `writers` had used before it.

    Initials are left out, since they are coined again and again.
    """
    is_initials = name.isupper() and names.is_short(name)
    if not (Strength.LIKELY <= matches[work].strength < Strength.HEADS and is_coined(name)) or is_initials:
        return False
    earlier = [each for each in writers if each.appeared < work.appeared]
    if len(earlier) < thresholds.EARLIER_USES:
        return False
    year, month = earlier[0].appeared
    is_long_after = work.appeared > (year + _YEARS_FROM_RELEASE_TO_REPORT, month)
    return is_long_after or any(matches[each].belongs for each in earlier)


def _as_mention(match: NameMatch) -> NameMatch:
    return NameMatch(Strength.MENTION, "is used here, and is older than this work", match.quote)


def _count_followers(owners: Sequence[NameUse], users: Sequence[NameUse]) -> Counter[NameUse]:
    """For each of a name's owners, the later users whose subject is near to its own, and nearer than to another's.

    An owner's subject is taken from its title alone, so that a listing with no abstract has as good a chance.
    """
    followers: Counter[NameUse] = Counter()
    if len(owners) <= 1:
        return followers
    subjects = {owner: _subject_of(owner) for owner in owners}
    for user in users[-_USERS_COMPARED:]:
        said = set(terms_of(f"{user.work.main.title} {user.work.main.abstract}"))
        earlier = (owner for owner in owners if owner.work.appeared < user.work.appeared and subjects[owner])
        nearness = {owner: len(subjects[owner] & said) / len(subjects[owner]) for owner in earlier}
        if nearness and max(nearness.values()) >= _SAME_SUBJECT:
            followers[max(nearness, key=nearness.__getitem__)] += 1
    return followers


def _subject_of(owner: NameUse) -> set[str]:
    return {term for term in terms_of(owner.work.main.title) if not is_common(term)} - set(terms_of(owner.name))


def repos_named(name: str, repos: Iterable[Repo], *, has_paper: bool) -> list[Candidate]:
    """The repos that a name may mean, the most starred first. Beside a paper that has it, only well-known ones."""
    holders = ownership.serious(ownership.holders(repos, name))
    known = [repo for repo in holders if repo.stars >= thresholds.SERIOUS_STARS]
    chosen = known[:_MOST_REPOS] or ([] if has_paper else holders[:1])
    return [
        Candidate(repo, f"The repo {ownership.holds_name(repo, name)}, and has {count(repo.stars, 'star')}.", name)
        for repo in chosen
    ]
