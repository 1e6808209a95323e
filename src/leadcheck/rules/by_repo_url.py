"""Leads that give a repo's address, and no paper."""

from __future__ import annotations

from leadcheck.match import names, ownership, thresholds, titles
from leadcheck.match.names import Strength
from leadcheck.model import Field, Paper, Reason, Repo, asks
from leadcheck.model.question import Inquiry, ask, text_in
from leadcheck.model.repo_search import has_all_known
from leadcheck.rules.case import Case
from leadcheck.rules.repo_checks import (
    add_as_record,
    check_official,
    check_official_by_paper,
    check_repo_exists,
    quote_of,
)
from leadcheck.rules.repo_folders import check_folder_exists, check_folder_is_work, is_about_folder
from leadcheck.rules.repos import Reading, find_holders, find_owned, readings_of
from leadcheck.text.normalise import spelling_key


def check_by_repo_url(case: Case) -> Inquiry[None]:
    """Checks that the linked repo exists, and that it has the lead's title or is the official repo of its name."""
    claim = case.claim
    repo = yield from check_repo_exists(case)
    if not repo:
        if case.has_failed and claim.name:
            yield from _add_suggestions(case)
        return

    add_as_record(case, repo)
    folder_readme = (yield from check_folder_exists(case, repo)) if claim.folder else ""
    if folder_readme is None:
        return
    if claim.folder and is_about_folder(case, repo, folder_readme):
        yield from check_folder_is_work(case, repo, folder_readme)
    elif claim.title:
        yield from _check_title(case, repo)
    elif claim.name:
        yield from _check_repo_name(case, repo)
    else:
        case.add_exists_only()
    if claim.authors or claim.year:
        case.add_remark(Field.REPO, "A repo has no list of authors or year of publication, so those were not checked.")
    has_moved = repo.full_name.lower() != claim.repo.lower()
    if has_moved and not case.candidates:
        case.candidates.append(repo)


def _add_suggestions(case: Case) -> Inquiry[None]:
    """Adds the repos that a lead whose repo does not exist may have meant."""
    holders = yield from find_holders(readings_of(case.claim)[0].name)
    case.candidates += ownership.serious(list(holders.records))
    case.is_ambiguous = len(case.candidates) > 1


def _check_title(case: Case, repo: Repo) -> Inquiry[None]:
    """Looks for the lead's title in the repo's name, description and README."""
    title = case.claim.title
    readme = yield from ask(asks.README, repo.full_name)
    text = f"{repo.full_name} {repo.description} {text_in(readme)[: thresholds.README_TITLE_CHARACTERS]}"
    if readme.problem:
        case.add_unanswered(Field.TITLE, readme)
    elif titles.key(title) in titles.key(text) and not repo.is_fork:
        case.add_pass(Field.TITLE, "The repo is no fork, and its description or README has this title.", title)
    else:
        detail = "The repo is a fork, or neither its description nor its README has this title."
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, detail)


def _check_repo_name(case: Case, repo: Repo) -> Inquiry[None]:
    """Checks that the repo bears the lead's name, or did before it moved, and that it is the official one."""
    readings = readings_of(case.claim)
    likeliest = readings[0]
    as_linked = Repo(case.claim.repo)
    borne = [
        reading
        for reading in readings
        if ownership.holds_name(repo, reading.name) or ownership.holds_name(as_linked, reading.name)
    ]
    if not borne:
        yield from _check_differently_named(case, repo, likeliest)
        return

    reading = borne[0]
    case.add_pass(Field.NAME, f"The repo bears the name “{reading.name}”.", repo.full_name)
    if likeliest.owner and likeliest != reading:
        # Anyone can name a repo `Acme-Quokka`. Where Acme has a repo Quokka, that is what the lead means.
        holders = yield from find_holders(likeliest.name)
        owned = holders if holders.problem else (yield from find_owned(likeliest, holders))
        if owned.problem:
            case.add_unanswered(Field.OWNER, owned)
            return
        if owned.record:
            reading = likeliest
    yield from check_official(case, repo, reading)


def _check_differently_named(case: Case, repo: Repo, reading: Reading) -> Inquiry[None]:
    """Checks a repo that is not named after the work. Its owner, its description or a paper may still tie the two."""
    name = reading.name
    if reading.is_owner_surely_claimed(case.claim) and spelling_key(name) in spelling_key(repo.name):
        yield from check_official(case, repo, reading)
        return
    heads_description = names.match_name(name, Paper(title=repo.description)).strength is Strength.HEADS
    if heads_description and not reading.owner and not repo.is_fork:
        case.add_pass(Field.NAME, f"“{name}” heads the repo's description.", quote_of(repo))
        return

    holders = yield from find_holders(name)
    if holders.problem:
        case.add_unanswered(Field.NAME, holders)
        return
    rivals = [other for other in ownership.serious(list(holders.records)) if other.stars >= thresholds.SERIOUS_STARS]
    yield from check_official_by_paper(case, repo, name, rivals, may_stand=not rivals or not has_all_known(holders))
