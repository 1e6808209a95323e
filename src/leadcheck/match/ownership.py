"""Which repos hold a name, and whose they are."""

from __future__ import annotations

import re
from collections.abc import Iterable

from leadcheck.match import thresholds
from leadcheck.match.abbreviations import initials, is_acronym
from leadcheck.match.links import code_links
from leadcheck.model import Account, Paper, Repo
from leadcheck.text.data import word_set
from leadcheck.text.normalise import content_words, spelling_key, words

# A description that starts with a name, after any tags in brackets.
# Matches "[Conf 2024] Zeta: fast serving"; does not match "Fast serving with Zeta".
_DESCRIPTION_HEAD = re.compile(r"(?:\[[^\]]*\]\s*)*(?P<name>[^:]{1,40}):")
# Matches "https://github.com/acme/zeta"; does not match "https://github.com/acme".
_REPO_IN_LINK = re.compile(r"(?i)github\.com/([\w.-]+/[\w.-]+)")
# A README's section on how to cite the repo. Matches "## How to cite\nUse this."; does not match "Please cite us."
_CITATION_SECTION = re.compile(r"(?ims)^#+ .{0,20}?(?:citation|citing|cite|bibtex)\b.*?(?=^#|\Z)")
# Matches "eprint={2401.00001}"; does not match "10.2401.00001".
_BARE_ARXIV_ID = re.compile(r"(?<![\d.])\d{4}\.\d{4,5}(?!\d)")
# Matches "arxiv.org/abs/2401.00001" and "papers/2401.00001"; does not match "build 2401.00001".
_LABELLED_ARXIV_ID = re.compile(r"(?i)(?:arxiv\S{0,12}?|papers/)\s?(\d{4}\.\d{4,5})")


def holds_name(repo: Repo, name: str) -> str:
    """How a repo bears a name, in words that complete "The repo …"; or "" if it does not."""
    key = spelling_key(name)
    if spelling_key(repo.name) == key:
        return "is named so"
    if is_acronym(name) and key in initials(repo.name.replace("-", " ").replace("_", " ")):
        return "has a name with these initials"
    head = _DESCRIPTION_HEAD.match(repo.description)
    if head and spelling_key(head["name"]) == key:
        return "heads its description with it"
    return ""


def holders(repos: Iterable[Repo], name: str) -> list[Repo]:
    """The repos that bear a name and are no forks, each once and the most starred first."""
    unique = {repo.full_name.lower(): repo for repo in repos if not repo.is_fork and holds_name(repo, name)}
    return sorted(unique.values(), key=lambda repo: (-repo.stars, not repo.description, repo.full_name))


def serious(repos: list[Repo]) -> list[Repo]:
    """Those of a name's holders that are not mere copies or course work. They must come the most starred first.

    Where none is well known, none can be set aside.
    """
    if not repos or repos[0].stars < thresholds.SERIOUS_STARS:
        return repos
    enough = max(thresholds.SERIOUS_STARS, thresholds.SERIOUS_SHARE * repos[0].stars)
    return [repo for repo in repos if repo.stars >= enough or _is_other_project(repo, repos[0])]


def _is_other_project(repo: Repo, leader: Repo) -> bool:
    """Whether a repo is an organisation's code for its own paper, on another subject than the most starred repo."""
    mine, theirs = set(content_words(repo.description)), set(content_words(leader.description))
    has_own_paper = "official" in mine or "arxiv.org" in repo.homepage
    has_other_subject = len(mine & theirs) < len(mine) / 2
    return repo.has_organisation_owner and has_own_paper and has_other_subject


def is_login_of(owner: str, login: str, *, is_organisation: bool) -> bool:
    """Whether a login is the claimed owner's name, give or take a word such as "ai" or "labs".

    Anyone can register `maker-ai` as a personal account, so only an organisation may differ by such a word.
    """
    short, long = sorted((spelling_key(owner), spelling_key(login)), key=len)
    if short == long:
        return True
    return is_organisation and any(long == short + word for word in word_set("matching", "corporate_words"))


def is_profile_of(owner: str, profile: Account) -> bool:
    """Whether an account is the claimed owner's, by its login or, for an organisation, by the name that it shows."""
    if profile.is_organisation and profile.name:
        claimed, shown = words(owner), words(profile.name)
        if _adds_only_corporate_words(claimed, shown) or _abbreviates_after_first_word(claimed, shown):
            return True
    return is_login_of(owner, profile.login, is_organisation=profile.is_organisation)


def _adds_only_corporate_words(claimed: list[str], shown: list[str]) -> bool:
    """Whether the names are as "Acme" and "Acme Research Labs"."""
    start, added = shown[: len(claimed)], shown[len(claimed) :]
    return start == claimed and set(added) <= word_set("matching", "corporate_words") | {"projects"}


def _abbreviates_after_first_word(claimed: list[str], shown: list[str]) -> bool:
    """Whether the names are as "Acme CFS" and "Acme Center for Systems"."""
    if len(claimed) < 2 or shown[:1] != claimed[:1]:
        return False
    return "".join(claimed[1:]) in initials(" ".join(shown[1:]))


def linked_repos(paper: Paper) -> list[str]:
    """The GitHub repos that a paper's authors link to, each as `owner/name`."""
    hits = (_REPO_IN_LINK.search(link) for link in code_links(paper))
    return [hit[1].removesuffix(".git") for hit in hits if hit]


def cited_as_own(readme: str, paper: str) -> bool:
    """Whether a README gives the paper with this arXiv ID as the repo's own.

    A README may cite many papers. Its own is the only one in its section on citing it, or else its only one.
    """
    section = _CITATION_SECTION.search(readme)
    in_section = _BARE_ARXIV_ID.findall(section[0]) if section else []
    return set(in_section or _LABELLED_ARXIV_ID.findall(readme)) == {paper}
