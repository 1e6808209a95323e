"""What the rules and GitHub's source agree on about a search for repos: how it is narrowed, and how far it got."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.model.question import Answer
from leadcheck.model.works import Repo

ACCOUNT_QUALIFIER = " user:"  # GitHub takes it for an organisation too


class MostStarred(Answer[Repo]):
    """A search that was cut short, but only among repos with next to no stars.

    It shows that a well-known repo has no rival. It never shows that a repo does not exist.
    """


def has_all_known(answer: Answer[Repo]) -> bool:
    """Whether a search gave every repo that has enough stars to rival a well-known one."""
    return answer.complete or isinstance(answer, MostStarred)


def under_accounts(name: str, logins: Iterable[str]) -> str:
    """The subject of a search for a name among the repos of some accounts alone."""
    return ACCOUNT_QUALIFIER.join((name, *logins))
