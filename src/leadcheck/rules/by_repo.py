"""Leads that claim a repo by name, and whose a repo is."""

from __future__ import annotations

import re

from leadcheck.match import ownership, thresholds
from leadcheck.match.abbreviations import is_acronym
from leadcheck.match.names import Strength
from leadcheck.model import Field, Outcome, Paper, Reason, Repo, asks
from leadcheck.model.question import Answer, AnyAnswer, Inquiry, Question, ask, ask_all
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


def find_holders(name: str) -> Inquiry[Answer[Repo]]:
    kinds = [asks.REPO_NAME, *([asks.REPO_ACRONYM] if is_acronym(name) and name.isalpha() and len(name) <= 5 else [])]
    answers = yield from ask_all([Question(kind, name) for kind in kinds])
    repos = ownership.holders((repo for answer in answers for repo in answer.records), name)
    # GitHub's search does not find `foo-bar` for `FooBar`.
    parts, is_known = pieces(name), bool(repos) and repos[0].stars >= thresholds.SERIOUS_STARS
    if not is_known and name.isalpha() and len(parts) > 1 and min(map(len, parts)) > 2 and not answers[0].from_catalog:
        answers = [*answers, (yield from ask(asks.REPO_NAME, "-".join(parts)))]
        repos = ownership.holders((*repos, *answers[-1].records), name)
    return next((answer for answer in answers if answer.problem), Answer(tuple(repos), complete=answers[0].complete))


def is_owned_by(owner: str, repo: Repo) -> Inquiry[bool | AnyAnswer]:
    login = repo.login
    if ownership.is_login_of(owner, login, is_organisation=repo.has_organisation_owner):
        return True
    if not repo.has_organisation_owner:
        return False
    profile = yield from ask(asks.OWNER, login)
    return profile if profile.problem else bool(profile.record and ownership.is_profile_of(owner, profile.record))


def of_account(owner: str, repos: tuple[Repo, ...]) -> list[Repo]:
    return [r for r in repos if ownership.is_login_of(owner, r.login, is_organisation=r.has_organisation_owner)]


def take(case: Case, repo: Repo) -> None:
    case.record = repo
    if repo.is_archived:
        case.remarks(Field.REPO, f"{repo.full_name} is archived.", Outcome.WARN)


def pass_by_owner(case: Case, owner: str, repo: Repo, rivals: tuple[Repo, ...]) -> None:
    login = repo.login
    enough = max(thresholds.SERIOUS_STARS, thresholds.IMPOSTOR_FACTOR * repo.stars)
    if spelling_key(login) != spelling_key(owner) and (better := [rival for rival in rivals if rival.stars >= enough]):
        case.candidates += [*better, repo]
        case.doubts(
            Field.OWNER, Reason.AMBIGUOUS, f"{login} resembles {owner}, but {better[0].full_name} is far better known."
        )
    else:
        case.passes(Field.OWNER, f"The repo's owner, {login}, is {owner}.", repo.full_name)


def pass_as_only_holder(case: Case, repo: Repo) -> None:
    case.passes(Field.OWNER, "It is no fork, and the name's only serious holder on GitHub.", f"{repo.stars} stars")


def by_name(case: Case) -> Inquiry[None]:
    disowned: list[tuple[str, str, Answer[Repo]]] = []
    for owner, name in readings_of(case):
        answer = yield from find_holders(name)
        if answer.problem:
            return case.unanswered(Field.REPO, answer)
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
                Field.OWNER, Reason.WEAK_MATCH, f"The search for “{name}” was cut short, with no repo of {owner}'s."
            )
        detail = f"{owner} has no repo named “{name}”; the best-known one is {answer.records[0].full_name}."
        return case.fails(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=owner, found=answer.records[0].login)
    return (yield from _choose(case, case.claim.name, answer))


def _find_owned(case: Case, owner: str, name: str, answer: Answer[Repo]) -> Inquiry[bool]:
    """Whether the case is closed: the owner has the repo, or GitHub did not say."""
    for repo in of_account(owner, answer.records) or answer.records[:PROFILES_READ]:
        is_owned = yield from is_owned_by(owner, repo)
        if isinstance(is_owned, Answer):
            case.unanswered(Field.OWNER, is_owned)
        elif is_owned:
            case.passes(
                Field.NAME,
                f"{repo.full_name}, which is no fork, {ownership.holds_name(repo, name)}.",
                repo.description[:100],
            )
            pass_by_owner(case, owner, repo, answer.records)
            take(case, repo)
        if is_owned:
            return True
    return False


def linked_by_papers(name: str) -> Inquiry[tuple[dict[str, Paper], list[AnyAnswer]]]:
    """The repos that the papers which introduce a name link to, each with its paper."""
    owners = yield from find_owners(name)
    papers = owners.at_least(Strength.INTRODUCED)
    return {repo.lower(): paper for paper in papers for repo in ownership.linked_repos(paper)[:1]}, owners.missing


def _choose(case: Case, name: str, answer: Answer[Repo]) -> Inquiry[None]:
    """A name with no owner claimed."""
    serious = ownership.serious(list(answer.records))
    is_known = bool(serious) and serious[0].stars >= thresholds.SERIOUS_STARS
    if is_known and len(serious) == 1 and answer.complete:
        case.passes(
            Field.NAME,
            f"{serious[0].full_name} {ownership.holds_name(serious[0], name)}.",
            serious[0].description[:100],
        )
        pass_as_only_holder(case, serious[0])
        return take(case, serious[0])
    linked, missing = ({}, []) if is_known and len(serious) > 1 else (yield from linked_by_papers(name))
    if len(linked) == 1:
        ((full_name, paper),) = linked.items()
        found = yield from ask(asks.REPO, full_name)
        if found.record and (not is_known or found.record.full_name == serious[0].full_name):
            case.passes(Field.OWNER, f"{paper.describe()} introduces the name and links to this repo.", full_name)
            return take(case, found.record)
        missing += [found] if found.problem else []
    case.candidates += serious
    if missing:
        return case.unanswered(Field.REPO, *missing)
    if len(serious) > 1:
        return case.doubts(
            Field.REPO, Reason.AMBIGUOUS, f"Unrelated repos are named “{name}”, and stars don't settle which is meant."
        )
    if serious or not answer.complete:
        return case.doubts(
            Field.REPO, Reason.WEAK_MATCH, f"Nothing shows a repo named “{name}” to be the official one."
        )
    return case.fails(
        Field.REPO, Reason.NOT_LOCATED, f"GitHub has no repo named “{name}”, and no paper of that name links to one."
    )
