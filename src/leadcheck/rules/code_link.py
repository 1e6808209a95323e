"""Whether the repo that a lead gives beside a paper is that paper's."""

from __future__ import annotations

from leadcheck.match import names, ownership, thresholds, titles
from leadcheck.model import Field, Paper, Reason, Repo, asks
from leadcheck.model.question import Inquiry, ask, text_in
from leadcheck.rules.case import Case
from leadcheck.rules.repo_checks import check_official, check_repo_exists
from leadcheck.rules.repos import Reading


def check_code_link(case: Case, paper: Paper) -> Inquiry[None]:
    """Checks that the paper links to the lead's repo, or else that the repo is no fork and is tied to the paper."""
    claimed = case.claim.repo
    if case.claim.folder:
        case.add_remark(Field.REPO, "The repo was compared with the paper; the folder in its address was not checked.")
    if claimed.lower() in map(str.lower, ownership.linked_repos(paper)):
        case.add_pass(Field.REPO, "The paper links to this repo.", claimed)
        return
    repo = yield from check_repo_exists(case)
    if not repo:
        return
    if repo.is_fork:
        detail = f"{repo.full_name} is a fork."
        case.add_failure(Field.REPO, Reason.NOT_OFFICIAL, detail, claimed=repo.full_name, found=repo.forked_from)
    else:
        yield from _check_by_readme(case, paper, repo)


def _check_by_readme(case: Case, paper: Paper, repo: Repo) -> Inquiry[None]:
    """Checks a repo that the paper does not link to, by its name and by what it says of the paper."""
    claim = case.claim
    readme = yield from ask(asks.README, repo.full_name)
    if readme.problem:
        case.add_unanswered(Field.REPO, readme)
        return
    text = f"{repo.description} {repo.homepage} {text_in(readme)[: thresholds.README_CITATION_CHARACTERS]}"
    cites_paper = (bool(paper.arxiv) and paper.arxiv in text) or titles.key(paper.title) in titles.key(text)
    bears_name = any(ownership.holds_name(repo, name) for name in (claim.name, names.own_name(paper)) if name)

    # Any reimplementation cites the paper, so that is not enough for a lead that calls the repo official.
    is_called_official = bool(claim.kind)
    if is_called_official and bears_name:
        yield from check_official(case, repo, Reading(claim.owner, claim.name or names.own_name(paper)))
    elif not is_called_official and cites_paper and (bears_name or ownership.cited_as_own(text, paper.arxiv)):
        case.add_pass(Field.REPO, "The repo is no fork, and cites this paper as the one that it implements.")
    else:
        detail = f"Neither the paper nor the README ties {repo.full_name} to this work."
        case.add_doubt(Field.REPO, Reason.WEAK_MATCH, detail)
