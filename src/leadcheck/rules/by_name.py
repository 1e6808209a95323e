"""Leads that give a name and nothing else."""

from __future__ import annotations

from leadcheck.match import ownership
from leadcheck.match.names import Strength
from leadcheck.model import Field, Reason, Work, asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.hosted_tools import find_hosts
from leadcheck.rules.kinship import first_published
from leadcheck.rules.owners import find_owners
from leadcheck.rules.ranking import rank_owners


def check_by_name(case: Case) -> Inquiry[None]:
    """Leaves a bare name to a person, with the works that it may mean.

    It is never rejected: a name may be a product's or a data set's, which none of the sources would have to hold.
    """
    name = case.claim.name
    works, missing = yield from find_by_name(name)
    if not works and not missing and " " not in name:
        # This only adds a suggestion, so the verdict does not wait for it if it goes unanswered.
        hosts, _ = yield from find_hosts(name)
        works = [host.repo for host in hosts]
    case.candidates += works
    if works:
        detail = f"A name alone does not identify a work; the likeliest is {works[0].describe()}."
        case.add_doubt(Field.NAME, Reason.NO_LOCATOR, detail)
    elif missing:
        case.add_unanswered(Field.NAME, *missing)
    elif _is_in_another_script(name):
        detail = "A name alone does not identify a work, and the indexes are in English."
        case.add_doubt(Field.NAME, Reason.NO_LOCATOR, detail)
    else:
        detail = (
            f"arXiv, DBLP and GitHub were searched, and “{name}” was not found. "
            "None of them would have to hold it, so it may still exist; give an identifier or a URL."
        )
        case.add_doubt(Field.NAME, Reason.NO_LOCATOR, detail)


def find_by_name(name: str) -> Inquiry[tuple[list[Work], Missing]]:
    """The works that a name may mean, and the answers that did not come.

    These are the papers that introduce the name. Where none does, they are its repos and the papers that use it.
    """
    owners = yield from find_owners(name)
    missing = [*owners.missing, *owners.index_missing]
    if introducers := owners.at_least(Strength.INTRODUCED):
        return [*rank_owners(owners, introducers)], missing

    search = yield from ask(asks.REPO_NAME, name)
    if search.problem:
        missing.append(search)
    repos = ownership.holders(search.records, name)
    if not repos and " " in name:
        # Several words may describe a repo without being its name.
        repos = [repo for repo in search.records if not repo.is_fork]
    users = owners.at_least(Strength.LIKELY) or owners.at_least(Strength.MENTION)
    return [*repos, *sorted(users, key=first_published)], missing


def _is_in_another_script(name: str) -> bool:
    has_ascii_letter = any(character.isascii() and character.isalpha() for character in name)
    return not name.isascii() and not has_ascii_letter
