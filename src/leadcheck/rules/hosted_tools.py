"""Tools that have no repo of their own, and are found by their name in another repo's README."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from leadcheck.match import readmes, thresholds
from leadcheck.model import Field, Reason, Repo, asks
from leadcheck.model.question import Inquiry, ask, ask_all, text_in
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.repo_checks import add_as_record
from leadcheck.rules.repos import Reading, is_owned_by

_READMES_READ = 3  # each costs one of the hour's 60 requests to GitHub


class Host(NamedTuple):
    """A well-known repo whose README introduces a name, or links to a folder of that name."""

    repo: Repo
    introduction: str
    folder: str


def find_hosts(name: str) -> Inquiry[tuple[list[Host], Missing]]:
    """The best-known repos that may hold a tool of this name, and the answers that did not come."""
    search = yield from ask(asks.README_NAME, name)
    known = [repo for repo in search.records if repo.stars >= thresholds.SERIOUS_STARS and not repo.is_fork]
    # The search gives no text, so the READMEs themselves must show how they use the name.
    read = known[:_READMES_READ]
    texts = (yield from ask_all([asks.README.about(repo.full_name) for repo in read])) if read else []
    hosts = [
        Host(repo, readmes.introduction_of(name, text), readmes.linked_folder(name, text, repo.full_name))
        for repo, text in zip(read, map(text_in, texts), strict=True)
    ]
    missing: Missing = [answer for answer in (search, *texts) if answer.problem]
    return [host for host in hosts if host.introduction or host.folder], missing


def check_hosted(case: Case, reading: Reading, hosts: Sequence[Host]) -> Inquiry[None]:
    """Passes a tool that one repo alone introduces and holds in a folder. Anything less is left to a person.

    A list of other people's tools introduces them too, and a repo may have a folder for a tool that it only uses.
    """
    owner, name = reading
    holding = [host for host in hosts if host.introduction and host.folder]
    if len(holding) == 1:
        repo, introduction, path = holding[0]
        folder = yield from ask(asks.REPO_FOLDER, f"{repo.full_name}/{path}")
        is_owned, missing = (yield from is_owned_by(owner, repo)) if owner else (True, [])
        if folder.problem or missing:
            case.candidates.append(repo)
            case.add_unanswered(Field.REPO, folder, *missing)
            return
        if folder.records and is_owned:
            detail = f"The README of {repo.full_name} introduces “{name}”, which is in its folder {path}."
            case.add_pass(Field.NAME, detail, introduction)
            if owner:
                case.add_pass(Field.OWNER, f"The repo's owner, {repo.login}, is {owner}.", repo.full_name)
            add_as_record(case, repo)
            return
    case.candidates += [host.repo for host in hosts]
    case.is_ambiguous = len(hosts) > 1
    detail = f"No well-known repo is named “{name}”, but it may be part of {hosts[0].repo.full_name}; give its URL."
    case.add_doubt(Field.REPO, Reason.WEAK_MATCH, detail, hosts[0].introduction or hosts[0].folder)
