"""GitHub's REST API, within the quota of a caller with no token."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from leadcheck.match import thresholds
from leadcheck.model import Account, FullText, Repo, asks
from leadcheck.model.question import Answer, found, text_in
from leadcheck.model.reply import Reply
from leadcheck.model.repo_search import ACCOUNT_QUALIFIER, MostStarred, has_all_known
from leadcheck.sources.protocol import BadReply, Fetcher, Request, Route, Service, Unreachable, json_of, singly
from leadcheck.sources.searching import search_together
from leadcheck.sources.secrets import Secret
from leadcheck.text.normalise import collapse_spaces, spelling_key
from leadcheck.text.spelling import abbreviates, mentions

API = "https://api.github.com"
_TOKEN = Secret("GITHUB_TOKEN", fallback_variable="GH_TOKEN", header="Authorization", prefix="Bearer ")
GITHUB = Service("GitHub", spacing=0.1, secret=_TOKEN)
GITHUB_SEARCH = Service("GitHub search", spacing=0.1, secret=_TOKEN)  # it has a quota of its own

NAMES_A_SEARCH = 6  # a query may have five operators
NAME_CHARACTERS = 38  # so that six names stay within a query's 256 characters
LONE_NAME_CHARACTERS = 200  # a longer name is searched for alone, and cut to this length
REPOS_A_SEARCH = 100
ACCOUNTS_A_SEARCH = 20
FEWEST_REPOS_TO_SEARCH = 3  # fewer are fetched one by one, which spares the search's small quota
# Results come most-starred first. Once they are below this many stars, no well-known repo was cut off.
NEGLIGIBLE_STARS = 20

_UNKNOWN_SCOPE = "cannot be searched"  # in the 422 for a `user:` or `repo:` that GitHub does not have
_UNKNOWN_BRANCH = "No commit found"  # in the 404 for a `ref` that the repo does not have
_OPERATORS = ("AND", "OR", "NOT")
# A character that could change a query's meaning. Matches the colon in "org:acme"; does not match "Zeta-2.0 C++".
_QUERY_SYNTAX = re.compile(r"[^\w.+ -]")
# A term that needs no quotes. Matches "Zeta-2.0"; does not match "Zeta Kit".
_PLAIN_TERM = re.compile(r"\A[\w.-]+\Z")


def _request(service: Service, path: str, **query: str | int) -> Request:
    return Request(service, API + path, query, "application/vnd.github+json", {"X-GitHub-Api-Version": "2022-11-28"})


def _repo_of(repo: dict[str, Any]) -> Repo:
    return Repo(
        repo["full_name"],
        description=collapse_spaces(repo.get("description") or ""),
        homepage=repo.get("homepage") or "",
        year=int((repo.get("created_at") or "0")[:4]),
        stars=repo.get("stargazers_count") or 0,
        is_archived=bool(repo.get("archived")),
        is_fork=bool(repo.get("fork")),
        forked_from=(repo.get("source") or repo.get("parent") or {}).get("full_name", ""),
        has_organisation_owner=_is_organisation(repo["owner"]),
    )


def _account_of(account: dict[str, Any]) -> Account:
    return Account(account["login"], account.get("name") or "", account.get("blog") or "", _is_organisation(account))


def _is_organisation(account: dict[str, Any]) -> bool:
    return account.get("type") == "Organization"


def _json_unless_missing(reply: Reply) -> Any:
    """A reply's JSON, or None where it is GitHub's own "Not Found"."""
    content = json_of(reply, HTTPStatus.OK, HTTPStatus.NOT_FOUND)
    if reply.status == HTTPStatus.NOT_FOUND and content["message"] == "Not Found":
        return None
    return content


def read_repo(reply: Reply) -> Answer[Repo]:
    """Reads one repo, or its absence."""
    repo = _json_unless_missing(reply)
    return found() if repo is None else found(_repo_of(repo))


def read_account(reply: Reply) -> Answer[Account]:
    """Reads one user's or organisation's profile, or its absence."""
    account = _json_unless_missing(reply)
    return found() if account is None else found(_account_of(account))


def read_readme(reply: Reply) -> Answer[FullText]:
    """Reads a README's text, or its absence."""
    file = _json_unless_missing(reply)
    if file is None:
        return found()
    return found(FullText(base64.b64decode(file["content"]).decode(errors="replace")))


def read_folder(reply: Reply) -> Answer[FullText]:
    """Reads the names of a folder's files, or its absence. Where the branch is unknown, the answer proves nothing."""
    content = json_of(reply, HTTPStatus.OK, HTTPStatus.NOT_FOUND)
    if reply.status == HTTPStatus.OK:
        entries = content if isinstance(content, list) else [content]
        return found(FullText(" ".join(entry["name"] for entry in entries)))
    if content["message"].startswith(_UNKNOWN_BRANCH):
        return Answer(complete=False)
    if content["message"] != "Not Found":
        raise BadReply(f"HTTP {reply.status}")
    return found()


def read_repo_search(reply: Reply) -> Answer[Repo]:
    """Reads the repos that a search gave, and whether it was cut short: by the page's size, or by a timeout."""
    if reply.status == HTTPStatus.UNPROCESSABLE_ENTITY and _UNKNOWN_SCOPE.encode() in reply.body:
        return Answer(complete=False)
    page = json_of(reply)
    repos = tuple(_repo_of(repo) for repo in page["items"])
    if page["incomplete_results"]:
        return Answer(repos, complete=False)
    if page["total_count"] <= len(repos):
        return Answer(repos)
    has_reached_negligible = bool(repos) and repos[-1].stars < NEGLIGIBLE_STARS
    return MostStarred(repos, complete=False) if has_reached_negligible else Answer(repos, complete=False)


def read_account_search(reply: Reply) -> Answer[Account]:
    """Reads the accounts that a search gave, and whether it was cut short."""
    page = json_of(reply)
    accounts = tuple(map(_account_of, page["items"]))
    is_cut_short = page.get("incomplete_results") or page.get("total_count", 0) > len(accounts)
    return Answer(accounts, complete=not is_cut_short)


def _searchable(name: str) -> str:
    """A name without the characters that are syntax in a query. One too long for any query loses its last words."""
    plain = collapse_spaces(_QUERY_SYNTAX.sub(" ", name)).strip(" -")
    return plain if len(plain) <= LONE_NAME_CHARACTERS else plain[:LONE_NAME_CHARACTERS].rsplit(" ", 1)[0]


def _any_of(names: Sequence[str]) -> str:
    """The query that matches any of the names."""
    terms = []
    for name in map(_searchable, names):
        is_plain = _PLAIN_TERM.match(name) and name not in _OPERATORS
        terms.append(name if is_plain else f'"{name}"')
    return " OR ".join(terms)


def _search_repos(fetcher: Fetcher, query: str) -> Answer[Repo]:
    request = _request(GITHUB_SEARCH, "/search/repositories", q=query, sort="stars", per_page=REPOS_A_SEARCH)
    return fetcher.get(request, read_repo_search)


def by_full_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    """Looks up repos by `owner/name`, many in one search. One that it lacks (renamed, or gone) gets its own request."""
    searched: dict[str, Repo] = {}
    if len(names) >= FEWEST_REPOS_TO_SEARCH:
        with suppress(Unreachable):
            query = " ".join([*(f"repo:{name}" for name in names), "fork:true"])
            searched = {repo.full_name.lower(): repo for repo in _search_repos(fetcher, query).records}
    answers = {}
    for name in names:
        if repo := searched.get(name.lower()):
            answers[name] = found(repo)
            continue
        try:
            answers[name] = fetcher.get(_request(GITHUB, f"/repos/{name}"), read_repo)
        except Unreachable as failure:
            answers[name] = failure.answer  # the quota may run out midway, and the answers so far still hold
    return answers


def by_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    """Searches for repos that have a name in their own name or in their description."""
    alone = [name for name in names if ACCOUNT_QUALIFIER in name or not 0 < len(_searchable(name)) <= NAME_CHARACTERS]
    answers = _by_names_together(fetcher, [name for name in names if name not in alone])
    return answers | {name: _by_name_alone(fetcher, name) for name in alone}


def _by_names_together(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    """Searches for several names at once. If that is cut short, it asks again for those that it did not settle."""
    if len(names) <= 1:
        return {name: _by_name_alone(fetcher, name) for name in names}
    try:
        together = _search_repos(fetcher, f"{_any_of(names)} in:name,description")
    except Unreachable as failure:
        return dict.fromkeys(names, failure.answer)
    answers = {name: _about(name, together) for name in names}
    unsettled = [name for name in names if not _is_settled(name, answers[name])]
    if len(unsettled) < len(names):
        return answers | _by_names_together(fetcher, unsettled)
    return {name: _by_name_alone(fetcher, name) for name in names}


def _by_name_alone(fetcher: Fetcher, subject: str) -> Answer[Repo]:
    """Searches for one name, on all of GitHub or under the accounts that the subject gives."""
    name, *logins = subject.split(ACCOUNT_QUALIFIER)
    if not _searchable(name):
        return Answer(complete=False)
    try:
        if not logins:
            return _about(name, _search_repos(fetcher, f"{_any_of([name])} in:name,description"))
        # An account has few repos, so there is room for those that give a short name only in their README.
        scope = "".join(ACCOUNT_QUALIFIER + _searchable(login) for login in logins)
        return _search_repos(fetcher, f"{_any_of([name])} in:name,description,readme{scope}")
    except Unreachable as failure:
        return failure.answer


def _about(name: str, search: Answer[Repo]) -> Answer[Repo]:
    """A search's answer with only the repos that use this name."""
    users = (repo for repo in search.records if mentions(f"{repo.full_name} {repo.description}", name))
    return replace(search, records=tuple(users))


def _is_settled(name: str, answer: Answer[Repo]) -> bool:
    """Whether a search of its own would add nothing to a name's answer but obscure copies of a well-known repo."""
    known = (spelling_key(repo.name) for repo in answer.records if repo.stars >= thresholds.SERIOUS_STARS)
    return answer.complete or (has_all_known(answer) and spelling_key(name) in known)


def by_readme(fetcher: Fetcher, name: str) -> Answer[Repo]:
    """Searches for repos whose README uses a name. A reply does not say which name it matched, so each goes alone."""
    return _search_repos(fetcher, f"{_any_of([name])} in:readme") if _searchable(name) else Answer(complete=False)


def by_acronym(fetcher: Fetcher, acronyms: Sequence[str]) -> dict[str, Answer[Repo]]:
    """Searches for repos whose name's initials are an acronym, and whose README uses it."""

    def search(group: Sequence[str]) -> Answer[Repo]:
        return _search_repos(fetcher, f"{_any_of(group)} in:readme")

    def has_initials(acronym: str, repo: Repo) -> bool:
        return abbreviates(acronym, repo.full_name)

    return search_together(acronyms, search, concerns=has_initials, settles=has_initials)


def organisations_named(fetcher: Fetcher, name: str) -> Answer[Account]:
    """Searches for the organisations that go by a name."""
    request = _request(GITHUB_SEARCH, "/search/users", q=f"{_searchable(name)} type:org", per_page=ACCOUNTS_A_SEARCH)
    return fetcher.get(request, read_account_search)


def by_login(fetcher: Fetcher, login: str) -> Answer[Account]:
    """Looks up a user's or an organisation's profile."""
    return fetcher.get(_request(GITHUB, f"/users/{login}"), read_account)


def readme(fetcher: Fetcher, repo: str) -> Answer[FullText]:
    """Fetches the README of the repo `owner/name`."""
    return fetcher.get(_request(GITHUB, f"/repos/{repo}/readme"), read_readme)


def folder(fetcher: Fetcher, place: str) -> Answer[FullText]:
    """Fetches the README of `owner/name/path` or `owner/name@branch/path`. A folder with none has an empty text."""
    owner, name_and_branch, path = place.split("/", 2)
    name, _, branch = name_and_branch.partition("@")
    repo = f"/repos/{owner}/{name}"
    query = {"ref": branch} if branch else {}
    listing = fetcher.get(_request(GITHUB, f"{repo}/contents/{quote(path)}", **query), read_folder)
    if not listing.record:
        return listing
    if "readme" not in listing.record.text.lower():
        return Answer((FullText(""),))
    text = fetcher.get(_request(GITHUB, f"{repo}/readme/{quote(path)}", **query), read_readme)
    return Answer((FullText(text_in(text)),))


ROUTES = (
    Route(asks.REPO, GITHUB, size=25, answer=by_full_name),
    Route(asks.REPO_NAME, GITHUB_SEARCH, size=NAMES_A_SEARCH, answer=by_name),
    Route(asks.REPO_ACRONYM, GITHUB_SEARCH, size=NAMES_A_SEARCH, answer=by_acronym),
    singly(asks.REPO_FOLDER, GITHUB, folder),
    singly(asks.README_NAME, GITHUB_SEARCH, by_readme),
    singly(asks.OWNER_NAME, GITHUB_SEARCH, organisations_named),
    singly(asks.OWNER, GITHUB, by_login),
    singly(asks.README, GITHUB, readme),
)
