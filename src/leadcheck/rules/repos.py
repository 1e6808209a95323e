"""Searching for the repos that bear a name, and for whose they are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from leadcheck.match import ownership, thresholds
from leadcheck.match.abbreviations import is_acronym
from leadcheck.match.names import Strength
from leadcheck.model import Claim, Paper, Repo, asks
from leadcheck.model.question import Answer, Inquiry, ask, ask_all, found
from leadcheck.model.repo_search import MostStarred, has_all_known, under_accounts
from leadcheck.rules.case import Missing
from leadcheck.rules.owners import Owners, find_owners
from leadcheck.text.normalise import is_coined, spelling_key
from leadcheck.text.spelling import pieces

# Matches the "'s" of "Acme's"; does not match in "Acmes".
_POSSESSIVE = re.compile(r"['’]s$")
# An owner's name that could be a login as it stands. Matches "acme-labs"; does not match "Acme & Co".
_LOGIN = re.compile(r"\A[A-Za-z\d][A-Za-z\d-]{0,38}\Z")

_PROFILES_READ = 3  # each costs one of the hour's 60 requests to GitHub
_ACCOUNTS_SEARCHED = 5


class Reading(NamedTuple):
    """One way to take a lead's name: as a repo's name, with or without its owner's before it."""

    owner: str  # "" where the lead names none
    name: str

    def is_owner_surely_claimed(self, claim: Claim) -> bool:
        """Whether the lead means to name an owner: it says so, or the last word is a name all by itself."""
        return bool(self.owner) and (bool(claim.owner) or is_coined(self.name))


def readings_of(claim: Claim) -> list[Reading]:
    """The ways to take a claim's name, the likeliest first. `Acme Quokka` may be one name, or an owner and a name."""
    whole = Reading(claim.owner, claim.name)
    words = claim.name.split()
    if not 1 < len(words) <= thresholds.OWNER_AND_NAME_WORDS:
        return [whole]
    parted = Reading(_POSSESSIVE.sub("", " ".join(words[:-1])), words[-1])
    if claim.owner:
        repeats_owner = spelling_key(parted.owner) == spelling_key(claim.owner)
        return [whole, parted] if repeats_owner else [whole]
    return [parted, whole] if is_coined(parted.name) else [whole, parted]


def is_led_by_known_repo(repos: Sequence[Repo]) -> bool:
    """Whether the first of some repos, which are most-starred first, has too many stars to be a mere copy."""
    return bool(repos) and repos[0].stars >= thresholds.SERIOUS_STARS


def find_holders(name: str) -> Inquiry[Answer[Repo]]:
    """The repos that bear a name, most-starred first. If any search went unanswered, its answer is returned."""
    questions = [asks.REPO_NAME.about(name)]
    if is_acronym(name) and name.isalpha() and len(name) <= thresholds.REPO_ACRONYM_LETTERS:
        questions.append(asks.REPO_ACRONYM.about(name))
    answers = yield from ask_all(questions)
    by_name = answers[0]
    repos = ownership.holders((repo for answer in answers for repo in answer.records), name)
    by_spellings = [by_name]

    # GitHub's search does not find `foo-bar` for `FooBar`.
    hyphenated = _hyphenated(name)
    if hyphenated and not is_led_by_known_repo(repos) and not by_name.from_catalog:
        by_hyphenated = yield from ask(asks.REPO_NAME, hyphenated)
        answers.append(by_hyphenated)
        by_spellings.append(by_hyphenated)
        repos = ownership.holders((*repos, *by_hyphenated.records), name)

    if unanswered := next((answer for answer in answers if answer.problem), None):
        return unanswered
    is_whole = all(answer.complete for answer in answers)
    if not is_whole and all(map(has_all_known, by_spellings)):
        return MostStarred(tuple(repos), complete=False)
    return Answer(tuple(repos), complete=is_whole, from_catalog=by_name.from_catalog)


def find_owned(reading: Reading, holders: Answer[Repo]) -> Inquiry[Answer[Repo]]:
    """The claimed owner's repo of a name. With no record, the answer is complete only if it surely has none.

    Where the name's holders were cut short, or are too many to look into, the owner's own accounts are searched.
    """
    owned = yield from _first_owned(reading.owner, holders.records)
    if owned.records or owned.problem or (owned.complete and holders.complete):
        return owned
    if holders.from_catalog:
        return Answer(complete=False)
    logins = yield from _find_logins(reading.owner)
    if not logins.records:
        return logins if logins.problem else Answer(complete=False)
    spellings = filter(None, (reading.name, _hyphenated(reading.name)))
    searches = yield from ask_all([asks.REPO_NAME.about(under_accounts(name, logins.records)) for name in spellings])
    theirs = ownership.holders((repo for search in searches for repo in search.records), reading.name)
    owned = yield from _first_owned(reading.owner, theirs)
    if owned.records or not owned.is_exhaustive:
        return owned
    unanswered = next((search for search in searches if search.problem), None)
    return unanswered or Answer(complete=logins.complete and all(search.complete for search in searches))


def _first_owned(owner: str, holders: Sequence[Repo]) -> Inquiry[Answer[Repo]]:
    """The first of some repos that is this owner's. The answer is not complete if some were not looked into."""
    if by_login := under_login_of(owner, holders):
        return found(by_login[0])
    of_organisations = [repo for repo in holders if repo.has_organisation_owner]
    for repo in of_organisations[:_PROFILES_READ]:
        is_owned, missing = yield from is_owned_by(owner, repo)
        if missing:
            return missing[0]
        if is_owned:
            return found(repo)
    return Answer(complete=len(of_organisations) <= _PROFILES_READ)


def _find_logins(owner: str) -> Inquiry[Answer[Any]]:
    """The logins that may be an owner's, the likeliest first. It is complete if the owner's own is among them."""
    questions = [asks.OWNER_NAME.about(owner)]
    if _LOGIN.match(as_login := owner.replace(" ", "-")):
        questions.append(asks.OWNER.about(as_login))  # the search leaves people out
    answers = yield from ask_all(questions)
    if unanswered := next((answer for answer in answers if answer.problem), None):
        return unanswered
    accounts = [account for answer in answers for account in answer.records]
    own = {account.login for account in accounts if ownership.is_profile_of(owner, account)}
    logins = sorted(dict.fromkeys(account.login for account in accounts), key=lambda login: login not in own)
    has_every_account = answers[0].complete and len(logins) <= _ACCOUNTS_SEARCHED
    has_own_accounts = 0 < len(own) <= _ACCOUNTS_SEARCHED
    return Answer(tuple(logins[:_ACCOUNTS_SEARCHED]), complete=has_every_account or has_own_accounts)


def _hyphenated(name: str) -> str:
    """A name of several words run together, written with hyphens; or "" for any other name."""
    words = pieces(name)
    is_run_together = name.isalpha() and len(words) > 1 and min(map(len, words)) >= thresholds.REPO_WORD_LETTERS
    return "-".join(words) if is_run_together else ""


def under_login_of(owner: str, repos: Iterable[Repo]) -> list[Repo]:
    """Those of some repos whose account's login alone shows them to be this owner's."""
    return [
        repo for repo in repos if ownership.is_login_of(owner, repo.login, is_organisation=repo.has_organisation_owner)
    ]


def is_owned_by(owner: str, repo: Repo) -> Inquiry[tuple[bool, Missing]]:
    """Whether a repo's login or its organisation's profile shows this owner, and the answer that did not come."""
    if under_login_of(owner, [repo]):
        return True, []
    if not repo.has_organisation_owner:
        return False, []
    profile = yield from ask(asks.OWNER, repo.login)
    if profile.problem:
        return False, [profile]
    return bool(profile.record and ownership.is_profile_of(owner, profile.record)), []


def find_linked_by_papers(name: str) -> Inquiry[tuple[dict[str, Paper], Owners]]:
    """The first repo that each paper which introduces a name links to, and the search that found the papers.

    The papers are keyed by their repo's `owner/name`, in lower case.
    """
    owners = yield from find_owners(name)
    papers = owners.at_least(Strength.INTRODUCED)
    return {repo.lower(): paper for paper in papers for repo in ownership.linked_repos(paper)[:1]}, owners
