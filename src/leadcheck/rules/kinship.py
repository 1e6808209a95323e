"""How two papers stand to each other: one work, one group's works, or works on one subject."""

from __future__ import annotations

import re
from functools import lru_cache

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.match import authors, names, ownership, thresholds, titles
from leadcheck.match.names import Strength
from leadcheck.match.titles import Fit
from leadcheck.model import Paper
from leadcheck.text.normalise import content_words, spelling_key

_DECEMBER = 12
# What tells a series' works apart, in lower case. Matches "v2" and "part ii"; does not match "in".
_PART_NUMBER = re.compile(r"\d|\b(?:i{1,3}|iv|vi{0,3})\b")


def first_published(record: Paper) -> tuple[int, int]:
    """The year and month in which a paper appeared. One with only a year counts as the last of that year."""
    return arxiv_month(record.arxiv) if record.arxiv else (record.year, _DECEMBER)


def is_same_work(one: Paper, other: Paper) -> bool:
    """Whether two records are versions of one work, such as a preprint and its publication."""
    if _share_a_locator(one, other):
        return True
    if one.arxiv and other.arxiv:
        return False  # all the versions of a preprint have one ID
    if not (one.authors and other.authors):
        return titles.key(one.title) == titles.key(other.title)
    if not _have_like_titles(one, other) or _are_named_as_relatives(one, other):
        return False
    return has_same_authors(one.authors, other.authors)


def _share_a_locator(one: Paper, other: Paper) -> bool:
    if one.url == other.url:
        return True
    return any(mine and mine == theirs for mine, theirs in ((one.arxiv, other.arxiv), (one.doi, other.doi)))


def _have_like_titles(one: Paper, other: Paper) -> bool:
    """Whether the titles start with the same name, or differ by little."""
    name = spelling_key(names.own_name(one))
    if name and name == spelling_key(names.own_name(other)):
        return True
    # A common name brings thousands of pairs, and this spares nearly all of them the full comparison.
    is_worth_comparing = any(_share_half_their_words(one.title, title) for title in (other.title, *other.other_titles))
    return is_worth_comparing and titles.fit(one.title, other, strict=True) >= Fit.NEAR


def _share_half_their_words(one: str, other: str) -> bool:
    """Whether half of the shorter title's words, rounded down, are in the other."""
    mine, theirs = _words_of(one), _words_of(other)
    return len(mine & theirs) >= min(len(mine), len(theirs)) // 2


@lru_cache(maxsize=8192)
def _words_of(title: str) -> frozenset[str]:
    return frozenset(content_words(title))


def _are_named_as_relatives(one: Paper, other: Paper) -> bool:
    """Whether one's name is another version or an extension of the other's, as `Quokka-2` is of `Quokka`."""
    if not names.own_name(other):
        return False
    return names.match_name(names.own_name(one), other).strength in (Strength.SIBLING, Strength.RELATIVE)


def may_be_sibling(title: str, paper: Paper) -> bool:
    """Whether a title may be that of another work in a paper's series: it has a related name, or another number."""
    if _are_named_as_relatives(Paper(title=title), paper):
        return True
    differing = " ".join(words for pair in titles.differences(title, paper.title) for words in pair)
    return titles.fit(title, paper, strict=True) is Fit.NEAR and bool(_PART_NUMBER.search(differing))


def has_same_authors(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Whether two lists of authors have enough people in common to be those of one work."""
    return authors.overlap(one, other) >= thresholds.SAME_AUTHORS_SHARE


def is_same_group(one: Paper, other: Paper) -> bool:
    """Whether two papers have enough authors in common to come from one research group."""
    return authors.overlap(one.authors, other.authors) > thresholds.SAME_GROUP_SHARE


def share_author_or_repo(one: Paper, other: Paper) -> bool:
    """Whether two papers have any author in common, or link to the same repo."""
    my_repos = {repo.lower() for repo in ownership.linked_repos(one)}
    their_repos = {repo.lower() for repo in ownership.linked_repos(other)}
    return bool(my_repos & their_repos) or authors.overlap(one.authors, other.authors) > 0


def shared_subject(one: Paper, other: Paper) -> float:
    """The share of their subject words that two papers have in common, from 0 to 1."""
    mine, theirs = _subject_words(one), _subject_words(other)
    return len(mine & theirs) / max(1, len(mine | theirs))


def _subject_words(record: Paper) -> set[str]:
    words = content_words(f"{record.title} {record.abstract}")
    return {word for word in words if len(word) >= thresholds.SUBJECT_WORD_LETTERS}
