"""GitHub's REST API, within the quota of a caller with no token."""

from __future__ import annotations

import base64
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from leadcheck.model import Account, FullText, Repo, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Route, Service, Unreachable, json_of, singly
from leadcheck.sources.searching import search_together
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.spelling import abbreviates, mentions

API = "https://api.github.com"
_TOKEN = ("GITHUB_TOKEN", "Authorization", "Bearer ")
GITHUB = Service("GitHub", 0.1, f"{API}/rate_limit", _TOKEN)
GITHUB_SEARCH = Service("GitHub search", 0.1, secret=_TOKEN)  # it has a quota of its own
NAMES_A_SEARCH = 6  # a query takes five operators
NAME_CHARACTERS = 38  # so that six stay within a query's 256
# Results come most-starred first. Once they are down to this many stars, no serious holder was cut off.
NEGLIGIBLE_STARS = 20


def _request(service: Service, path: str, **query: str | int) -> Request:
    return Request(service, API + path, query, "application/vnd.github+json", {"X-GitHub-Api-Version": "2022-11-28"})


def repo_record(repo: dict[str, Any]) -> Repo:
    return Repo(
        repo["full_name"],
        description=collapse_spaces(repo.get("description") or ""),
        homepage=repo.get("homepage") or "",
        year=int((repo.get("created_at") or "0")[:4]),
        stars=repo.get("stargazers_count") or 0,
        is_archived=bool(repo.get("archived")),
        is_fork=bool(repo.get("fork")),
        forked_from=(repo.get("source") or repo.get("parent") or {}).get("full_name", ""),
        has_organisation_owner=repo["owner"].get("type") == "Organization",
    )


def _unless_missing(reply: Reply) -> Any:
    page = json_of(reply, 200, 404)
    return None if reply.status == 404 and page["message"] == "Not Found" else page


def read_repo(reply: Reply) -> Answer[Repo]:
    repo = _unless_missing(reply)
    return found(None if repo is None else repo_record(repo))


def read_search(reply: Reply) -> tuple[list[Repo], bool]:
    page = json_of(reply)
    records = [repo_record(repo) for repo in page["items"]]
    is_all = page["total_count"] <= len(records) or bool(records and records[-1].stars < NEGLIGIBLE_STARS)
    return records, is_all and not page["incomplete_results"]


def _search(fetcher: Fetcher, query: str) -> tuple[list[Repo], bool]:
    return fetcher.get(
        _request(GITHUB_SEARCH, "/search/repositories", q=query, sort="stars", per_page=100), read_search
    )


def by_full_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    """One search returns many repos; only one that it lacks (renamed, or gone) costs a request of its own."""
    searched: dict[str, Repo] = {}
    if len(names) > 2:
        with suppress(Unreachable):
            query = " ".join([*(f"repo:{name}" for name in names), "fork:true"])
            searched = {record.full_name.lower(): record for record in _search(fetcher, query)[0]}
    answers = {}
    for name in names:
        try:
            known = searched.get(name.lower())
            answers[name] = found(known) if known else fetcher.get(_request(GITHUB, f"/repos/{name}"), read_repo)
        except Unreachable as failure:
            answers[name] = failure.answer
    return answers


def _term(name: str) -> str:
    bare = collapse_spaces(re.sub(r"[^\w.+ -]", " ", name))[:NAME_CHARACTERS].strip(" -")
    return bare if re.fullmatch(r"[\w.-]+", bare) and bare not in ("AND", "OR", "NOT") else f'"{bare}"'


def by_name(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    def search(group: Sequence[str]) -> tuple[list[Repo], bool]:
        return _search(fetcher, f"{' OR '.join(map(_term, group))} in:name,description")

    return search_together(names, search, lambda name, repo: mentions(f"{repo.full_name} {repo.description}", name))


def by_acronym(fetcher: Fetcher, names: Sequence[str]) -> dict[str, Answer[Repo]]:
    """Repos whose name's initials are the acronym, and whose README uses it."""

    def search(group: Sequence[str]) -> tuple[list[Repo], bool]:
        return _search(fetcher, f"{' OR '.join(map(_term, group))} in:readme")

    def concerns(name: str, repo: Repo) -> bool:
        return abbreviates(name, repo.full_name)

    return search_together(names, search, concerns, concerns)


def _owner_record(owner: dict[str, Any]) -> Account:
    is_organisation = owner.get("type") == "Organization"
    return Account(owner["login"], owner.get("name") or "", owner.get("blog") or "", is_organisation)


def owners_named(fetcher: Fetcher, name: str) -> Answer[Account]:
    request = _request(GITHUB_SEARCH, "/search/users", q=f"{_term(name).strip(chr(34))} type:org", per_page=20)
    return fetcher.get(request, lambda reply: found(*map(_owner_record, json_of(reply)["items"])))


def owner(fetcher: Fetcher, login: str) -> Answer[Account]:
    def read(reply: Reply) -> Answer[Account]:
        profile = _unless_missing(reply)
        return found(None if profile is None else _owner_record(profile))

    return fetcher.get(_request(GITHUB, f"/users/{login}"), read)


def read_readme(reply: Reply) -> Answer[FullText]:
    file = _unless_missing(reply)
    return found(None if file is None else FullText(base64.b64decode(file["content"]).decode(errors="replace")))


def readme(fetcher: Fetcher, repo: str) -> Answer[FullText]:
    return fetcher.get(_request(GITHUB, f"/repos/{repo}/readme"), read_readme)


ROUTES = (
    Route(asks.REPO, GITHUB, 25, by_full_name),
    Route(asks.REPO_NAME, GITHUB_SEARCH, NAMES_A_SEARCH, by_name),
    Route(asks.REPO_ACRONYM, GITHUB_SEARCH, NAMES_A_SEARCH, by_acronym),
    singly(asks.OWNER_NAME, GITHUB_SEARCH, owners_named),
    singly(asks.OWNER, GITHUB, owner),
    singly(asks.README, GITHUB, readme),
)
