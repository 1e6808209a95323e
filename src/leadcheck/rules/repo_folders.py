"""Leads whose address points at a folder of a repo, such as `github.com/acme/server/tree/main/tools/zeta`."""

from __future__ import annotations

from leadcheck.match import ownership, readmes, thresholds, titles
from leadcheck.model import Field, Reason, Repo, asks
from leadcheck.model.question import Inquiry, ask, text_in
from leadcheck.model.repo_search import has_all_known
from leadcheck.rules.case import Case
from leadcheck.rules.repo_checks import add_not_official
from leadcheck.rules.repos import Reading, find_holders, is_led_by_known_repo, is_owned_by, readings_of


def check_folder_exists(case: Case, repo: Repo) -> Inquiry[str | None]:
    """Asks GitHub for the lead's folder and adds what it says. Returns its README, or None if there is no folder."""
    branch, _, path = case.claim.folder.partition("/")
    answer = yield from ask(asks.REPO_FOLDER, f"{repo.full_name}@{branch}/{path}")
    if answer.records:
        case.add_pass(Field.REPO, f"{repo.full_name} has {path} on {branch}.")
        return text_in(answer)
    if answer.problem:
        case.add_unanswered(Field.REPO, answer)
    elif answer.complete:
        case.add_failure(Field.REPO, Reason.NOT_LOCATED, f"{repo.full_name} has no folder {path} on {branch}.")
    else:
        detail = f"{repo.full_name} has no branch {branch}. It may have been renamed, or have a slash in its name."
        case.add_doubt(Field.REPO, Reason.WEAK_MATCH, detail)
    return None


def is_about_folder(case: Case, repo: Repo, readme: str) -> bool:
    """Whether the lead's title or name is that of the folder, and not of the repo around it."""
    claim = case.claim
    if claim.title:
        return titles.key(claim.title) in titles.key(readme[: thresholds.README_TITLE_CHARACTERS])
    names_repo = any(ownership.holds_name(repo, reading.name) for reading in readings_of(claim))
    return not names_repo and bool(_readings_borne(case, readme))


def check_folder_is_work(case: Case, repo: Repo, readme: str) -> Inquiry[None]:
    """Passes the title or name that a folder bears, and checks that the folder is no copy of another's work."""
    claim = case.claim
    if claim.title:
        case.add_pass(Field.TITLE, "The folder's README has this title.", claim.title)
        if repo.is_fork:
            add_not_official(case, repo, "")
        return
    reading = _readings_borne(case, readme)[0]
    quote = readmes.introduction_of(reading.name, readme) or claim.folder
    case.add_pass(Field.NAME, f"The folder is named “{reading.name}”, or its README introduces that name.", quote)
    if repo.is_fork:
        add_not_official(case, repo, "")
    elif reading.owner:
        yield from _check_owner(case, repo, reading.owner)
    elif claim.kind or not claim.inferred:  # a link in passing does not claim to be official
        yield from _check_no_other_home(case, repo, reading.name)


def _readings_borne(case: Case, readme: str) -> list[Reading]:
    """Those readings of the lead's name that the folder is named after, or that its README introduces."""
    return [
        reading
        for reading in readings_of(case.claim)
        if readmes.is_folder_named(reading.name, case.claim.folder) or readmes.introduction_of(reading.name, readme)
    ]


def _check_owner(case: Case, repo: Repo, owner: str) -> Inquiry[None]:
    """Checks whose the repo is. A tool may be given to another's repo, so a different owner is only doubted."""
    is_owned, missing = yield from is_owned_by(owner, repo)
    if missing:
        case.add_unanswered(Field.OWNER, *missing)
    elif is_owned:
        case.add_pass(Field.OWNER, f"The repo's owner, {repo.login}, is {owner}.", repo.full_name)
    else:
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows {repo.full_name} to be {owner}'s.")


def _check_no_other_home(case: Case, repo: Repo, name: str) -> Inquiry[None]:
    """Passes a folder of a well-known repo, unless it may be a copy of, or an adapter for, a repo of that name."""
    holders = yield from find_holders(name)
    if holders.problem:
        case.add_unanswered(Field.OWNER, holders)
    elif is_led_by_known_repo(holders.records):
        case.candidates += ownership.serious(list(holders.records))
        detail = f"“{name}” is also the repo {holders.records[0].full_name}, so this folder may be a copy."
        case.add_doubt(Field.OWNER, Reason.AMBIGUOUS, detail)
    elif repo.stars >= thresholds.SERIOUS_STARS and has_all_known(holders):
        detail = "The repo is no fork, and no well-known repo bears the folder's name."
        case.add_pass(Field.OWNER, detail, f"{repo.stars} stars")
    else:
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows this folder to be the home of “{name}”.")
