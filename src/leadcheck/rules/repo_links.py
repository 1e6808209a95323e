"""Leads that give a repo's URL, alone or beside a paper."""

from __future__ import annotations

from leadcheck.match import names, ownership, thresholds, titles
from leadcheck.match.names import Strength
from leadcheck.model import Field, Outcome, Paper, Reason, Repo, asks
from leadcheck.model.question import Answer, Inquiry, ask, text_in
from leadcheck.rules.by_repo import (
    find_holders,
    is_owned_by,
    linked_by_papers,
    of_account,
    pass_as_only_holder,
    pass_by_owner,
    readings_of,
    take,
)
from leadcheck.rules.case import Case
from leadcheck.text.normalise import is_coined, spelling_key


def _fetch(case: Case) -> Inquiry[Repo | None]:
    claimed = case.claim.repo
    answer = yield from ask(asks.REPO, claimed)
    if answer.problem:
        case.unanswered(Field.REPO, answer)
    elif not answer.record:
        case.fails(Field.REPO, Reason.NOT_LOCATED, f"GitHub has no public repo {claimed}.")
    elif answer.record.full_name.lower() != claimed.lower():
        case.passes(Field.REPO, f"GitHub redirects {claimed} to {answer.record.full_name}.")
        case.remarks(Field.REPO, f"{claimed} has moved to {answer.record.full_name}.", Outcome.WARN)
    else:
        case.passes(Field.REPO, f"GitHub has {answer.record.full_name}.", answer.record.description[:100])
    return answer.record


def by_url(case: Case) -> Inquiry[None]:
    claim = case.claim
    repo = yield from _fetch(case)
    former = Repo(claim.repo)
    readings = readings_of(case) if claim.name else []
    held = [(o, n) for o, n in readings if repo and (ownership.holds_name(repo, n) or ownership.holds_name(former, n))]
    if repo:
        take(case, repo)
        if claim.title:
            yield from _check_by_readme(case, repo)
        elif not readings:
            case.exists_only(Field.CLAIM)
        elif held:
            case.passes(Field.NAME, f"The repo bears the name “{held[0][1]}”.", repo.full_name)
            yield from _check_official(case, repo, *(yield from _likelier_reading(readings[0], held[0])))
        else:
            yield from _check_other_name(case, repo, readings[0])
        if claim.authors or claim.year:
            case.remarks(Field.REPO, "A repo has no list of authors or year of publication, so those were not checked.")
        if repo.full_name.lower() != claim.repo.lower() and not case.candidates:
            case.candidates.append(repo)
    elif case.has_failed and readings:
        case.candidates += ownership.serious(list((yield from find_holders(readings[0][1])).records))
        case.is_ambiguous = len(case.candidates) > 1


def _likelier_reading(split: tuple[str, str], held: tuple[str, str]) -> Inquiry[tuple[str, str]]:
    """Anyone can name a repo `Maker-Thing`. Where Maker has a repo Thing, that is what the lead means."""
    owner, name = split
    repos = (yield from find_holders(name)).records if owner and split != held else ()
    return split if of_account(owner, repos) else held


def _check_by_readme(case: Case, repo: Repo) -> Inquiry[None]:
    readme = yield from ask(asks.README, repo.full_name)
    if readme.problem:
        case.unanswered(Field.TITLE, readme)
    elif (
        titles.key(case.claim.title) in titles.key(f"{repo.full_name} {repo.description} {text_in(readme)[:50_000]}")
        and not repo.is_fork
    ):
        case.passes(Field.TITLE, "The repo is no fork, and its description or README has this title.", case.claim.title)
    else:
        case.doubts(
            Field.TITLE,
            Reason.WEAK_MATCH,
            "The repo is a fork, or neither its description nor its README has this title.",
        )


def _check_official(case: Case, repo: Repo, owner: str, name: str) -> Inquiry[None]:
    if case.claim.inferred and not case.claim.kind and not repo.is_fork:
        return None  # a link in passing does not claim to be official
    answer = yield from find_holders(name)
    rivals = tuple(other for other in answer.records if other.full_name != repo.full_name)
    is_owned = (yield from is_owned_by(owner, repo)) if owner else False
    if isinstance(is_owned, Answer):
        return case.unanswered(Field.OWNER, is_owned)
    if is_owned and not repo.is_fork and not answer.problem:
        return pass_by_owner(case, owner, repo, rivals)
    serious = ownership.serious(sorted((repo, *rivals), key=lambda each: -each.stars))
    others = [other for other in serious if other.full_name != repo.full_name]
    if repo.is_fork or (owner and not is_owned):
        case.candidates += others or rivals
        case.is_ambiguous = len(others) > 1
        what = f"a fork{f' of {repo.forked_from}' if repo.forked_from else ''}" if repo.is_fork else f"not {owner}'s"
        found = case.candidates[0].describe() if case.candidates else ""
        return case.fails(
            Field.OWNER, Reason.NOT_OFFICIAL, f"{repo.full_name} is {what}.", claimed=repo.full_name, found=found
        )
    if answer.problem:
        return case.unanswered(Field.OWNER, answer)
    if not others and repo.stars >= thresholds.SERIOUS_STARS and answer.complete:
        return pass_as_only_holder(case, repo)
    return (yield from _settle_by_paper(case, repo, name, others, is_serious=repo in serious))


def _settle_by_paper(case: Case, repo: Repo, name: str, others: list[Repo], *, is_serious: bool) -> Inquiry[None]:
    linked, missing = yield from linked_by_papers(name)
    if paper := linked.get(repo.full_name.lower()) or linked.get(case.claim.repo.lower()):
        return case.passes(
            Field.OWNER, f"{paper.describe()} introduces the name and links to this repo.", repo.full_name
        )
    case.candidates += others
    case.is_ambiguous = len(others) > 1
    if missing:
        return case.unanswered(Field.OWNER, *missing)
    if not is_serious and len(others) == 1 and (case.claim.kind or others[0].full_name.lower() in linked):
        detail = f"The name “{name}” belongs to {others[0].full_name}, and nothing ties {repo.full_name} to it."
        return case.fails(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=repo.full_name, found=others[0].full_name)
    return case.doubts(
        Field.OWNER,
        Reason.AMBIGUOUS if others else Reason.WEAK_MATCH,
        f"Nothing shows {repo.full_name} to be the official repo of “{name}”.",
    )


def _check_other_name(case: Case, repo: Repo, reading: tuple[str, str]) -> Inquiry[None]:
    """The repo is not named after the work: its paper's link, or its own words, may still tie them."""
    owner, name = reading
    if owner and (case.claim.owner or is_coined(name)) and spelling_key(name) in spelling_key(repo.name):
        return (yield from _check_official(case, repo, owner, name))
    if (
        not owner
        and not repo.is_fork
        and names.match_name(name, Paper(title=repo.description)).strength is Strength.HEADS
    ):
        return case.passes(Field.NAME, f"“{name}” heads the repo's description.", repo.description[:100])
    answer = yield from find_holders(name)
    if answer.problem:
        return case.unanswered(Field.NAME, answer)
    others = [other for other in ownership.serious(list(answer.records)) if other.stars >= thresholds.SERIOUS_STARS]
    return (yield from _settle_by_paper(case, repo, name, others, is_serious=not others))


def check_code_link(case: Case, paper: Paper) -> Inquiry[None]:
    """The repo that a lead gives beside its paper."""
    claimed = case.claim.repo
    if claimed.lower() in map(str.lower, ownership.linked_repos(paper)):
        return case.passes(Field.REPO, "The paper links to this repo.", claimed)
    repo = yield from _fetch(case)
    if not repo:
        return None
    if repo.is_fork:
        return case.fails(
            Field.REPO,
            Reason.NOT_OFFICIAL,
            f"{repo.full_name} is a fork.",
            claimed=repo.full_name,
            found=repo.forked_from,
        )
    readme = yield from ask(asks.README, repo.full_name)
    text = f"{repo.description} {repo.homepage} {text_in(readme)[:200_000]}"
    if readme.problem:
        return case.unanswered(Field.REPO, readme)
    is_cited = (paper.arxiv and paper.arxiv in text) or titles.key(paper.title) in titles.key(text)
    is_named = any(ownership.holds_name(repo, name) for name in (case.claim.name, names.own_name(paper)) if name)
    if is_cited and not case.claim.kind and (is_named or ownership.cited_as_own(text, paper.arxiv)):
        return case.passes(Field.REPO, "The repo is no fork, and cites this paper as the one that it implements.")
    if is_named and case.claim.kind:
        return (yield from _check_official(case, repo, case.claim.owner, case.claim.name or names.own_name(paper)))
    return case.doubts(
        Field.REPO, Reason.WEAK_MATCH, f"Neither the paper nor the README ties {repo.full_name} to this work."
    )
