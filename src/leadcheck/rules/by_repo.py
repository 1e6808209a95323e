"""Leads that claim a repo by name, and whose a repo is."""

from __future__ import annotations

import re

from leadcheck.match import ownership, thresholds
from leadcheck.match.abbreviations import is_acronym
from leadcheck.match.names import Strength
from leadcheck.model import Outcome, Record
from leadcheck.model.question import Answer, Ask, Inquiry, Question, ask
from leadcheck.rules.case import Case
from leadcheck.rules.owners import find_owners
from leadcheck.text.normalise import is_coined, spelling_key
from leadcheck.text.spelling import pieces

PROFILES_READ = 3  # each costs one of the hour's 60 requests


def readings_of(case: Case) -> list[tuple[str, str]]:
    """(owner, name): `Maker Thing` may be either one name or two."""
    claim = case.claim
    parts = claim.name.split()
    split = [(re.sub(r"['’]s$", "", " ".join(parts[:-1])), parts[-1])] if 1 < len(parts) <= 4 else []
    if claim.owner:
        return [(claim.owner, claim.name), *((o, n) for o, n in split if spelling_key(o) == spelling_key(claim.owner))]
    return [*split, ("", claim.name)] if split and is_coined(parts[-1]) else [("", claim.name), *split]


def find_holders(name: str) -> Inquiry[Answer]:
    kinds = [Ask.REPO_NAME, *([Ask.REPO_ACRONYM] if is_acronym(name) and name.isalpha() and len(name) <= 5 else [])]
    answers = yield [Question(kind, name) for kind in kinds]
    repos = ownership.holders((repo for answer in answers for repo in answer.records), name)
    # GitHub's search does not find `foo-bar` for `FooBar`.
    parts, is_known = pieces(name), bool(repos) and repos[0].stars >= thresholds.SERIOUS_STARS
    if not is_known and name.isalpha() and len(parts) > 1 and min(map(len, parts)) > 2 and not answers[0].from_catalog:
        answers = [*answers, (yield from ask(Ask.REPO_NAME, "-".join(parts)))]
        repos = ownership.holders((*repos, *answers[-1].records), name)
    return next((answer for answer in answers if answer.problem), Answer(tuple(repos), complete=answers[0].complete))


def is_owned_by(owner: str, repo: Record) -> Inquiry[bool | Answer]:
    login = ownership.login_of(repo)
    if ownership.is_login_of(owner, login, is_organisation=repo.organisation):
        return True
    if not repo.organisation:
        return False
    profile = yield from ask(Ask.OWNER, login)
    return profile if profile.problem else bool(profile.record and ownership.is_profile_of(owner, profile.record))


def of_account(owner: str, repos: tuple[Record, ...]) -> list[Record]:
    return [r for r in repos if ownership.is_login_of(owner, ownership.login_of(r), is_organisation=r.organisation)]


def take(case: Case, repo: Record) -> None:
    case.record = repo
    if repo.status == "archived":
        case.remarks("repo", f"{repo.repo} is archived.", Outcome.WARN)


def pass_by_owner(case: Case, owner: str, repo: Record, rivals: tuple[Record, ...]) -> None:
    login = ownership.login_of(repo)
    enough = max(thresholds.SERIOUS_STARS, thresholds.IMPOSTOR_FACTOR * repo.stars)
    if spelling_key(login) != spelling_key(owner) and (better := [rival for rival in rivals if rival.stars >= enough]):
        case.candidates += [*better, repo]
        case.doubts("owner", "ambiguous", f"{login} resembles {owner}, but {better[0].repo} is far better known.")
    else:
        case.passes("owner", f"The repo's owner, {login}, is {owner}.", repo.repo)


def pass_as_only_holder(case: Case, repo: Record) -> None:
    case.passes("owner", "It is no fork, and the name's only serious holder on GitHub.", f"{repo.stars} stars")


def by_name(case: Case) -> Inquiry[None]:
    disowned: list[tuple[str, str, Answer]] = []
    for owner, name in readings_of(case):
        answer = yield from find_holders(name)
        if answer.problem:
            return case.unanswered("repo", answer)
        if owner:
            if (yield from _find_owned(case, owner, name, answer)):
                return None
            disowned += [(owner, name, answer)] if answer.records and (case.claim.owner or is_coined(name)) else []
        elif answer.records and not (disowned and answer.records[0].stars < thresholds.SERIOUS_STARS):
            return (yield from _choose(case, name, answer))
    if disowned:
        owner, name, answer = disowned[0]
        case.candidates += answer.records
        case.is_ambiguous = len(ownership.serious(list(answer.records))) > 1
        if not answer.complete:
            return case.doubts(
                "owner", "weak-match", f"The search for “{name}” was cut short, with no repo of {owner}'s."
            )
        detail = f"{owner} has no repo named “{name}”; the best-known one is {answer.records[0].repo}."
        return case.fails("owner", "not-official", detail, claimed=owner, found=ownership.login_of(answer.records[0]))
    return (yield from _choose(case, case.claim.name, answer))


def _find_owned(case: Case, owner: str, name: str, answer: Answer) -> Inquiry[bool]:
    """Whether the case is closed: the owner has the repo, or GitHub did not say."""
    for repo in of_account(owner, answer.records) or answer.records[:PROFILES_READ]:
        is_owned = yield from is_owned_by(owner, repo)
        if isinstance(is_owned, Answer):
            case.unanswered("owner", is_owned)
        elif is_owned:
            case.passes(
                "name", f"{repo.repo}, which is no fork, {ownership.holds_name(repo, name)}.", repo.abstract[:100]
            )
            pass_by_owner(case, owner, repo, answer.records)
            take(case, repo)
        if is_owned:
            return True
    return False


def linked_by_papers(name: str) -> Inquiry[tuple[dict[str, Record], list[Answer]]]:
    """The repos that the papers which introduce a name link to, each with its paper."""
    owners = yield from find_owners(name)
    papers = owners.at_least(Strength.INTRODUCED)
    return {repo.lower(): paper for paper in papers for repo in ownership.linked_repos(paper)[:1]}, owners.missing


def _choose(case: Case, name: str, answer: Answer) -> Inquiry[None]:
    """A name with no owner claimed."""
    serious = ownership.serious(list(answer.records))
    is_known = bool(serious) and serious[0].stars >= thresholds.SERIOUS_STARS
    if is_known and len(serious) == 1 and answer.complete:
        case.passes("name", f"{serious[0].repo} {ownership.holds_name(serious[0], name)}.", serious[0].abstract[:100])
        pass_as_only_holder(case, serious[0])
        return take(case, serious[0])
    linked, missing = ({}, []) if is_known and len(serious) > 1 else (yield from linked_by_papers(name))
    if len(linked) == 1:
        ((full_name, paper),) = linked.items()
        found = yield from ask(Ask.REPO, full_name)
        if found.record and (not is_known or found.record.repo == serious[0].repo):
            case.passes("owner", f"{paper.describe()} introduces the name and links to this repo.", full_name)
            return take(case, found.record)
        missing += [found] if found.problem else []
    case.candidates += serious
    if missing:
        return case.unanswered("repo", *missing)
    if len(serious) > 1:
        return case.doubts(
            "repo", "ambiguous", f"Unrelated repos are named “{name}”, and stars don't settle which is meant."
        )
    if serious or not answer.complete:
        return case.doubts("repo", "weak-match", f"Nothing shows a repo named “{name}” to be the official one.")
    return case.fails(
        "repo", "not-located", f"GitHub has no repo named “{name}”, and no paper of that name links to one."
    )
