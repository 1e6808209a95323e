"""Which repos hold a name, and whose they are."""

from __future__ import annotations

import re
from collections.abc import Iterable

from leadcheck.match import thresholds
from leadcheck.match.abbreviations import initials, is_acronym
from leadcheck.match.names import code_links
from leadcheck.model import Account, Paper, Repo
from leadcheck.text.normalise import content_words, spelling_key, words

_CORPORATE = ("ai", "org", "project", "team", "lab", "labs", "inc", "corp", "corporation", "research", "io", "hq")


def holds_name(repo: Repo, name: str) -> str:
    """How a repo bears a name, or ""."""
    own = repo.name
    if spelling_key(own) == spelling_key(name):
        return "is named so"
    if is_acronym(name) and spelling_key(name) in initials(re.sub(r"[-_]", " ", own)):
        return "has a name with these initials"
    head = re.match(r"(?:\[[^\]]*\]\s*)*([^:]{1,40}):", repo.description)
    return "heads its description with it" if head and spelling_key(head[1]) == spelling_key(name) else ""


def holders(repos: Iterable[Repo], name: str) -> list[Repo]:
    unique = {repo.full_name.lower(): repo for repo in repos if not repo.is_fork and holds_name(repo, name)}
    return sorted(unique.values(), key=lambda repo: (-repo.stars, not repo.description, repo.full_name))


def serious(repos: list[Repo]) -> list[Repo]:
    """`repos` are most-starred first. Where none is well known, none can be set aside."""
    if not repos or repos[0].stars < thresholds.SERIOUS_STARS:
        return repos
    enough = max(thresholds.SERIOUS_STARS, thresholds.SERIOUS_SHARE * repos[0].stars)
    return [repo for repo in repos if repo.stars >= enough or _is_other_project(repo, repos[0])]


def _is_other_project(repo: Repo, leader: Repo) -> bool:
    mine, theirs = set(content_words(repo.description)), set(content_words(leader.description))
    has_own_paper = "official" in mine or "arxiv.org" in repo.homepage
    return repo.has_organisation_owner and has_own_paper and len(mine & theirs) < len(mine) / 2


def is_login_of(owner: str, login: str, *, is_organisation: bool) -> bool:
    """Anyone can register `maker-ai` as a personal account, so only an organisation may add such a word."""
    mine, theirs = spelling_key(owner), spelling_key(login)
    return mine == theirs or (is_organisation and any(theirs == mine + w or mine == theirs + w for w in _CORPORATE))


def is_profile_of(owner: str, profile: Account) -> bool:
    mine = words(owner)
    if profile.is_organisation and profile.name:
        theirs = words(profile.name)
        if theirs[: len(mine)] == mine and set(theirs[len(mine) :]) <= {*_CORPORATE, "projects"}:
            return True
        if len(mine) > 1 and theirs[:1] == mine[:1] and "".join(mine[1:]) in initials(" ".join(theirs[1:])):
            return True
    return is_login_of(owner, profile.login, is_organisation=profile.is_organisation)


def linked_repos(paper: Paper) -> list[str]:
    hits = (re.search(r"(?i)github\.com/([\w.-]+/[\w.-]+)", link) for link in code_links(paper))
    return [hit[1].removesuffix(".git") for hit in hits if hit]


def cited_as_own(readme: str, paper: str) -> bool:
    """A README cites many papers. Its own is its only one, or the only one in its section on citing it."""
    section = re.search(r"(?ims)^#+ .{0,20}?(?:citation|citing|cite|bibtex)\b.*?(?=^#|\Z)", readme)
    cited = set(re.findall(r"(?<![\d.])\d{4}\.\d{4,5}(?!\d)", section[0] if section else ""))
    return (cited or set(re.findall(r"(?i)(?:arxiv\S{0,12}?|papers/)\s?(\d{4}\.\d{4,5})", readme))) == {paper}
