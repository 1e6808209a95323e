"""The checks of a repo that several kinds of lead share: that it exists, and that it is the official one."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.match import ownership, thresholds
from leadcheck.model import Field, Paper, Reason, Repo, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.model.repo_search import has_all_known
from leadcheck.rules.case import Case
from leadcheck.rules.repos import Reading, find_holders, find_linked_by_papers, is_owned_by
from leadcheck.text.normalise import spelling_key

_QUOTED_DESCRIPTION_CHARACTERS = 100


def quote_of(repo: Repo) -> str:
    """The start of a repo's description, to quote as evidence."""
    return repo.description[:_QUOTED_DESCRIPTION_CHARACTERS]


def add_as_record(case: Case, repo: Repo) -> None:
    """Makes a repo the lead's record, with a warning if it is archived."""
    case.record = repo
    if repo.is_archived:
        case.add_warning(Field.REPO, f"{repo.full_name} is archived.")


def add_only_holder(case: Case, repo: Repo) -> None:
    """Passes a repo as official because no other serious one bears its name."""
    case.add_pass(Field.OWNER, "It is no fork, and the name's only serious holder on GitHub.", f"{repo.stars} stars")


def add_linked_by_paper(case: Case, paper: Paper, full_name: str) -> None:
    """Passes a repo as official because the paper that introduces its name links to it."""
    case.add_pass(Field.OWNER, f"{paper.describe()} introduces the name and links to this repo.", full_name)


def check_repo_exists(case: Case) -> Inquiry[Repo | None]:
    """Asks GitHub for the repo that the lead links to, adds what it says, and returns the repo if there is one."""
    claimed = case.claim.repo
    answer = yield from ask(asks.REPO, claimed)
    repo = answer.record
    if answer.problem:
        case.add_unanswered(Field.REPO, answer)
    elif not repo:
        case.add_failure(Field.REPO, Reason.NOT_LOCATED, f"GitHub has no public repo {claimed}.")
    elif repo.full_name.lower() != claimed.lower():
        case.add_pass(Field.REPO, f"GitHub redirects {claimed} to {repo.full_name}.")
        case.add_warning(Field.REPO, f"{claimed} has moved to {repo.full_name}.")
    else:
        case.add_pass(Field.REPO, f"GitHub has {repo.full_name}.", quote_of(repo))
    return repo


def check_not_impostor(case: Case, owner: str, repo: Repo, rivals: Sequence[Repo]) -> None:
    """Passes a repo as the owner's, unless its login only resembles that name and a rival is far better known."""
    is_exact_login = spelling_key(repo.login) == spelling_key(owner)
    far_more_stars = max(thresholds.SERIOUS_STARS, thresholds.IMPOSTOR_FACTOR * repo.stars)
    better_known = [rival for rival in rivals if rival.stars >= far_more_stars]
    if better_known and not is_exact_login:
        case.candidates += [*better_known, repo]
        detail = f"{repo.login} resembles {owner}, but {better_known[0].full_name} is far better known."
        case.add_doubt(Field.OWNER, Reason.AMBIGUOUS, detail)
    else:
        case.add_pass(Field.OWNER, f"The repo's owner, {repo.login}, is {owner}.", repo.full_name)


def check_official(case: Case, repo: Repo, reading: Reading) -> Inquiry[None]:
    """Checks that a linked repo is the official one of its name: by its owner, its lack of rivals, or its paper."""
    claim, (owner, name) = case.claim, reading
    if claim.inferred and not claim.kind and not repo.is_fork:
        return  # a link in passing does not claim to be official
    holders = yield from find_holders(name)
    rivals = [other for other in holders.records if other.full_name != repo.full_name]
    serious = ownership.serious(sorted((repo, *rivals), key=lambda each: -each.stars))
    serious_rivals = [other for other in serious if other.full_name != repo.full_name]

    is_owned = False
    if owner:
        is_owned, missing = yield from is_owned_by(owner, repo)
        if missing:
            case.add_unanswered(Field.OWNER, *missing)
            return

    if repo.is_fork or (owner and not is_owned):
        case.candidates += serious_rivals or rivals
        case.is_ambiguous = len(serious_rivals) > 1
        add_not_official(case, repo, owner)
    elif holders.problem:
        case.add_unanswered(Field.OWNER, holders)
    elif is_owned:
        check_not_impostor(case, owner, repo, rivals)
    elif has_all_known(holders) and not serious_rivals and repo.stars >= thresholds.SERIOUS_STARS:
        add_only_holder(case, repo)
    else:
        may_stand = repo in serious or not has_all_known(holders)
        yield from check_official_by_paper(case, repo, name, serious_rivals, may_stand=may_stand)


def add_not_official(case: Case, repo: Repo, owner: str) -> None:
    """Rejects a repo that is a fork, or not the claimed owner's."""
    if not repo.is_fork:
        detail = f"{repo.full_name} is not {owner}'s."
    elif repo.forked_from:
        detail = f"{repo.full_name} is a fork of {repo.forked_from}."
    else:
        detail = f"{repo.full_name} is a fork."
    found = case.candidates[0].describe() if case.candidates else ""
    case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=repo.full_name, found=found)


def check_official_by_paper(case: Case, repo: Repo, name: str, rivals: list[Repo], *, may_stand: bool) -> Inquiry[None]:
    """Passes a repo that the name's paper links to. Else it is doubted, or rejected in favour of a sole rival.

    `rivals` are the other serious holders of the name. The repo `may_stand` beside them, and is then never rejected,
    if it is serious itself or if the search for them was cut short.
    """
    linked, papers = yield from find_linked_by_papers(name)
    if paper := linked.get(repo.full_name.lower()) or linked.get(case.claim.repo.lower()):
        add_linked_by_paper(case, paper, repo.full_name)
        return
    case.candidates += rivals
    case.is_ambiguous = len(rivals) > 1
    is_outclassed = len(rivals) == 1 and not may_stand
    if papers.missing:
        case.add_unanswered(Field.OWNER, *papers.missing)
    elif is_outclassed and (rivals[0].full_name.lower() in linked or (case.claim.kind and not papers.is_cut_off)):
        official = rivals[0].full_name
        detail = f"The name “{name}” belongs to {official}, and nothing ties {repo.full_name} to it."
        case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=repo.full_name, found=official)
    else:
        reason = Reason.AMBIGUOUS if rivals else Reason.WEAK_MATCH
        case.add_doubt(Field.OWNER, reason, f"Nothing shows {repo.full_name} to be the official repo of “{name}”.")
