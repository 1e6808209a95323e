"""Leads that give a repo's URL, alone or beside a paper."""

from __future__ import annotations

from leadcheck.match import names, ownership, thresholds, titles
from leadcheck.match.names import Strength
from leadcheck.model import Outcome, Record
from leadcheck.model.question import Answer, Ask, Inquiry, ask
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


def _fetch(case: Case) -> Inquiry[Record | None]:
    claimed = case.claim.repo
    answer = yield from ask(Ask.REPO, claimed)
    if answer.problem:
        case.unanswered("repo", answer)
    elif not answer.record:
        case.fails("repo", "not-located", f"GitHub has no public repo {claimed}.")
    elif answer.record.repo.lower() != claimed.lower():
        case.passes("repo", f"GitHub redirects {claimed} to {answer.record.repo}.")
        case.remarks("repo", f"{claimed} has moved to {answer.record.repo}.", Outcome.WARN)
    else:
        case.passes("repo", f"GitHub has {answer.record.repo}.", answer.record.abstract[:100])
    return answer.record


def by_url(case: Case) -> Inquiry[None]:
    claim = case.claim
    repo = yield from _fetch(case)
    former = Record(repo=claim.repo)
    readings = readings_of(case) if claim.name else []
    held = [(o, n) for o, n in readings if repo and (ownership.holds_name(repo, n) or ownership.holds_name(former, n))]
    if repo:
        take(case, repo)
        if claim.title:
            yield from _check_by_readme(case, repo)
        elif not readings:
            case.exists_only("claim")
        elif held:
            case.passes("name", f"The repo bears the name “{held[0][1]}”.", repo.repo)
            yield from _check_official(case, repo, *(yield from _likelier_reading(readings[0], held[0])))
        else:
            yield from _check_other_name(case, repo, readings[0])
        if claim.authors or claim.year:
            case.remarks("repo", "A repo has no list of authors or year of publication, so those were not checked.")
        if repo.repo.lower() != claim.repo.lower() and not case.candidates:
            case.candidates.append(repo)
    elif case.has_failed and readings:
        case.candidates += ownership.serious(list((yield from find_holders(readings[0][1])).records))
        case.is_ambiguous = len(case.candidates) > 1


def _likelier_reading(split: tuple[str, str], held: tuple[str, str]) -> Inquiry[tuple[str, str]]:
    """Anyone can name a repo `Maker-Thing`. Where Maker has a repo Thing, that is what the lead means."""
    owner, name = split
    repos = (yield from find_holders(name)).records if owner and split != held else ()
    return split if of_account(owner, repos) else held


def _check_by_readme(case: Case, repo: Record) -> Inquiry[None]:
    readme = yield from ask(Ask.README, repo.repo)
    if readme.problem:
        case.unanswered("title", readme)
    elif (
        titles.key(case.claim.title) in titles.key(f"{repo.repo} {repo.abstract} {readme.text[:50_000]}")
        and not repo.fork
    ):
        case.passes("title", "The repo is no fork, and its description or README has this title.", case.claim.title)
    else:
        case.doubts(
            "title", "weak-match", "The repo is a fork, or neither its description nor its README has this title."
        )


def _check_official(case: Case, repo: Record, owner: str, name: str) -> Inquiry[None]:
    if case.claim.inferred and not case.claim.kind and not repo.fork:
        return None  # a link in passing does not claim to be official
    answer = yield from find_holders(name)
    rivals = tuple(other for other in answer.records if other.repo != repo.repo)
    is_owned = (yield from is_owned_by(owner, repo)) if owner else False
    if isinstance(is_owned, Answer):
        return case.unanswered("owner", is_owned)
    if is_owned and not repo.fork and not answer.problem:
        return pass_by_owner(case, owner, repo, rivals)
    serious = ownership.serious(sorted((repo, *rivals), key=lambda each: -each.stars))
    others = [other for other in serious if other.repo != repo.repo]
    if repo.fork or (owner and not is_owned):
        case.candidates += others or rivals
        case.is_ambiguous = len(others) > 1
        what = f"a fork{f' of {repo.comment}' if repo.comment else ''}" if repo.fork else f"not {owner}'s"
        found = case.candidates[0].repo if case.candidates else ""
        return case.fails("owner", "not-official", f"{repo.repo} is {what}.", claimed=repo.repo, found=found)
    if answer.problem:
        return case.unanswered("owner", answer)
    if not others and repo.stars >= thresholds.SERIOUS_STARS and answer.complete:
        return pass_as_only_holder(case, repo)
    return (yield from _settle_by_paper(case, repo, name, others, is_serious=repo in serious))


def _settle_by_paper(case: Case, repo: Record, name: str, others: list[Record], *, is_serious: bool) -> Inquiry[None]:
    linked, missing = yield from linked_by_papers(name)
    if paper := linked.get(repo.repo.lower()) or linked.get(case.claim.repo.lower()):
        return case.passes("owner", f"{paper.describe()} introduces the name and links to this repo.", repo.repo)
    case.candidates += others
    case.is_ambiguous = len(others) > 1
    if missing:
        return case.unanswered("owner", *missing)
    if not is_serious and len(others) == 1 and (case.claim.kind or others[0].repo.lower() in linked):
        detail = f"The name “{name}” belongs to {others[0].repo}, and nothing ties {repo.repo} to it."
        return case.fails("owner", "not-official", detail, claimed=repo.repo, found=others[0].repo)
    return case.doubts(
        "owner",
        "ambiguous" if others else "weak-match",
        f"Nothing shows {repo.repo} to be the official repo of “{name}”.",
    )


def _check_other_name(case: Case, repo: Record, reading: tuple[str, str]) -> Inquiry[None]:
    """The repo is not named after the work: its paper's link, or its own words, may still tie them."""
    owner, name = reading
    if (
        owner
        and (case.claim.owner or is_coined(name))
        and spelling_key(name) in spelling_key(repo.repo.partition("/")[2])
    ):
        return (yield from _check_official(case, repo, owner, name))
    if not owner and not repo.fork and names.match_name(name, Record(title=repo.abstract)).strength is Strength.HEADS:
        return case.passes("name", f"“{name}” heads the repo's description.", repo.abstract[:100])
    answer = yield from find_holders(name)
    if answer.problem:
        return case.unanswered("name", answer)
    others = [other for other in ownership.serious(list(answer.records)) if other.stars >= thresholds.SERIOUS_STARS]
    return (yield from _settle_by_paper(case, repo, name, others, is_serious=not others))


def check_code_link(case: Case, paper: Record) -> Inquiry[None]:
    """The repo that a lead gives beside its paper."""
    claimed = case.claim.repo
    if claimed.lower() in map(str.lower, ownership.linked_repos(paper)):
        return case.passes("repo", "The paper links to this repo.", claimed)
    repo = yield from _fetch(case)
    if not repo:
        return None
    if repo.fork:
        return case.fails("repo", "not-official", f"{repo.repo} is a fork.", claimed=repo.repo, found=repo.comment)
    readme = yield from ask(Ask.README, repo.repo)
    text = f"{repo.abstract} {' '.join(repo.links)} {readme.text[:200_000]}"
    if readme.problem:
        return case.unanswered("repo", readme)
    is_cited = (paper.arxiv and paper.arxiv in text) or titles.key(paper.title) in titles.key(text)
    is_named = any(ownership.holds_name(repo, name) for name in (case.claim.name, names.own_name(paper)) if name)
    if is_cited and not case.claim.kind and (is_named or ownership.cited_as_own(text, paper.arxiv)):
        return case.passes("repo", "The repo is no fork, and cites this paper as the one that it implements.")
    if is_named and case.claim.kind:
        return (yield from _check_official(case, repo, case.claim.owner, case.claim.name or names.own_name(paper)))
    return case.doubts("repo", "weak-match", f"Neither the paper nor the README ties {repo.repo} to this work.")
