"""Leads that claim a repo, by its URL or by name."""

from __future__ import annotations

import re

from leadcheck.match import names, ownership, thresholds, titles
from leadcheck.match.abbreviations import is_acronym
from leadcheck.match.names import Tie
from leadcheck.model import Outcome, Record
from leadcheck.questions import Answer, Ask, Inquiry, Question, ask
from leadcheck.resolve.case import Case
from leadcheck.resolve.owners import find_owners
from leadcheck.spelling import pieces
from leadcheck.text import is_coined, squeeze

PROFILES_READ = 3  # each costs one of the hour's 60 requests


def _readings(case: Case) -> list[tuple[str, str]]:
    """(owner, name): `Maker Thing` may be either one name or two."""
    claim = case.claim
    parts = claim.name.split()
    split = [(re.sub(r"['’]s$", "", " ".join(parts[:-1])), parts[-1])] if 1 < len(parts) <= 4 else []
    if claim.owner:
        return [(claim.owner, claim.name), *((o, n) for o, n in split if squeeze(o) == squeeze(claim.owner))]
    return [*split, ("", claim.name)] if split and is_coined(parts[-1]) else [("", claim.name), *split]


def _holders(name: str) -> Inquiry[Answer]:
    kinds = [Ask.REPO_NAME, *([Ask.REPO_ACRONYM] if is_acronym(name) and name.isalpha() and len(name) <= 5 else [])]
    answers = yield [Question(kind, name) for kind in kinds]
    repos = ownership.holders((repo for answer in answers for repo in answer.records), name)
    # GitHub's search does not find `foo-bar` for `FooBar`.
    parts, is_known = pieces(name), bool(repos) and repos[0].stars >= thresholds.SERIOUS_STARS
    if not is_known and name.isalpha() and len(parts) > 1 and min(map(len, parts)) > 2 and not answers[0].from_catalog:
        answers = [*answers, (yield from ask(Ask.REPO_NAME, "-".join(parts)))]
        repos = ownership.holders((*repos, *answers[-1].records), name)
    return next((answer for answer in answers if answer.problem), Answer(tuple(repos), complete=answers[0].complete))


def _is_owned_by(owner: str, repo: Record) -> Inquiry[bool | Answer]:
    login = ownership.login_of(repo)
    if ownership.is_login_of(owner, login, is_organisation=repo.organisation):
        return True
    if not repo.organisation:
        return False
    profile = yield from ask(Ask.OWNER, login)
    return profile if profile.problem else bool(profile.record and ownership.is_profile_of(owner, profile.record))


def _take(case: Case, repo: Record) -> None:
    case.record = repo
    if repo.status == "archived":
        case.remarks("repo", f"{repo.repo} is archived.", Outcome.WARN)


def _pass_by_owner(case: Case, owner: str, repo: Record, rivals: tuple[Record, ...]) -> None:
    login = ownership.login_of(repo)
    enough = max(thresholds.SERIOUS_STARS, thresholds.IMPOSTOR_FACTOR * repo.stars)
    if squeeze(login) != squeeze(owner) and (better := [rival for rival in rivals if rival.stars >= enough]):
        case.candidates += [*better, repo]
        case.doubts("owner", "ambiguous", f"{login} resembles {owner}, but {better[0].repo} is far better known.")
    else:
        case.passes("owner", f"The repo's owner, {login}, is {owner}.", repo.repo)


def by_name(case: Case) -> Inquiry[None]:
    disowned: list[tuple[str, str, Answer]] = []
    for owner, name in _readings(case):
        answer = yield from _holders(name)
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
    for repo in _of_account(owner, answer.records) or answer.records[:PROFILES_READ]:
        is_owned = yield from _is_owned_by(owner, repo)
        if isinstance(is_owned, Answer):
            case.unanswered("owner", is_owned)
        elif is_owned:
            case.passes(
                "name", f"{repo.repo}, which is no fork, {ownership.holds_name(repo, name)}.", repo.abstract[:100]
            )
            _pass_by_owner(case, owner, repo, answer.records)
            _take(case, repo)
        if is_owned:
            return True
    return False


def _linked_by_papers(name: str) -> Inquiry[tuple[dict[str, Record], list[Answer]]]:
    """The repos that the papers which introduce a name link to, each with its paper."""
    owners = yield from find_owners(name)
    papers = owners.at_least(Tie.INTRODUCED)
    return {repo.lower(): paper for paper in papers for repo in ownership.linked_repos(paper)[:1]}, owners.missing


def _choose(case: Case, name: str, answer: Answer) -> Inquiry[None]:
    """A name with no owner claimed."""
    serious = ownership.serious(list(answer.records))
    is_known = bool(serious) and serious[0].stars >= thresholds.SERIOUS_STARS
    if is_known and len(serious) == 1 and answer.complete:
        case.passes("name", f"{serious[0].repo} {ownership.holds_name(serious[0], name)}.", serious[0].abstract[:100])
        case.passes(
            "owner", "It is no fork, and the name's only serious holder on GitHub.", f"{serious[0].stars} stars"
        )
        return _take(case, serious[0])
    linked, missing = ({}, []) if is_known and len(serious) > 1 else (yield from _linked_by_papers(name))
    if len(linked) == 1:
        ((full_name, paper),) = linked.items()
        found = yield from ask(Ask.REPO, full_name)
        if found.record and (not is_known or found.record.repo == serious[0].repo):
            case.passes("owner", f"{paper.describe()} introduces the name and links to this repo.", full_name)
            return _take(case, found.record)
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
    readings = _readings(case) if claim.name else []
    held = [(o, n) for o, n in readings if repo and (ownership.holds_name(repo, n) or ownership.holds_name(former, n))]
    if repo:
        _take(case, repo)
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
        case.candidates += ownership.serious(list((yield from _holders(readings[0][1])).records))
        case.is_ambiguous = len(case.candidates) > 1


def _likelier_reading(split: tuple[str, str], held: tuple[str, str]) -> Inquiry[tuple[str, str]]:
    """Anyone can name a repo `Maker-Thing`. Where Maker has a repo Thing, that is what the lead means."""
    owner, name = split
    repos = (yield from _holders(name)).records if owner and split != held else ()
    return split if _of_account(owner, repos) else held


def _of_account(owner: str, repos: tuple[Record, ...]) -> list[Record]:
    return [r for r in repos if ownership.is_login_of(owner, ownership.login_of(r), is_organisation=r.organisation)]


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
    answer = yield from _holders(name)
    rivals = tuple(other for other in answer.records if other.repo != repo.repo)
    is_owned = (yield from _is_owned_by(owner, repo)) if owner else False
    if isinstance(is_owned, Answer):
        return case.unanswered("owner", is_owned)
    if is_owned and not repo.fork and not answer.problem:
        return _pass_by_owner(case, owner, repo, rivals)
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
        return case.passes(
            "owner", "It is no fork, and the name's only serious holder on GitHub.", f"{repo.stars} stars"
        )
    return (yield from _settle_by_paper(case, repo, name, others, is_serious=repo in serious))


def _settle_by_paper(case: Case, repo: Record, name: str, others: list[Record], *, is_serious: bool) -> Inquiry[None]:
    linked, missing = yield from _linked_by_papers(name)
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
    if owner and (case.claim.owner or is_coined(name)) and squeeze(name) in squeeze(repo.repo.partition("/")[2]):
        return (yield from _check_official(case, repo, owner, name))
    if not owner and not repo.fork and names.bond(name, Record(title=repo.abstract)).tie is Tie.HEADS:
        return case.passes("name", f"“{name}” heads the repo's description.", repo.abstract[:100])
    answer = yield from _holders(name)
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
