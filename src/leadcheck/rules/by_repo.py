"""Leads that claim a repo by its name alone, such as `Acme Quokka — official repo`."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.match import ownership
from leadcheck.model import Field, Reason, Repo, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.repo_checks import (
    add_as_record,
    add_linked_by_paper,
    add_only_holder,
    check_not_impostor,
    quote_of,
)
from leadcheck.rules.repos import (
    Reading,
    find_holders,
    find_linked_by_papers,
    is_led_by_known_repo,
    is_owned_by,
    readings_of,
    under_login_of,
)

_PROFILES_READ = 3  # each costs one of the hour's 60 requests to GitHub


def check_by_repo_name(case: Case) -> Inquiry[None]:
    """Finds the official repo of the lead's name, by trying each reading of that name in turn."""
    # The readings whose name some repos bear, though none of them is the claimed owner's.
    wrong_owners: list[tuple[Reading, Answer[Repo]]] = []
    for reading in readings_of(case.claim):
        holders = yield from find_holders(reading.name)
        if holders.problem:
            case.add_unanswered(Field.REPO, holders)
            return
        if not holders.records:
            continue

        if not reading.owner:
            # Anyone can name a repo `Acme-Quokka`, so an obscure one does not make up for Acme's having no Quokka.
            if wrong_owners and not is_led_by_known_repo(holders.records):
                continue
            yield from _check_without_owner(case, reading.name, holders)
            return

        repo, missing = yield from _find_owned(reading.owner, holders.records)
        if missing:
            case.add_unanswered(Field.OWNER, *missing)
            return
        if repo:
            _check_owned(case, repo, reading, holders.records)
            return
        if reading.is_owner_surely_claimed(case.claim):
            wrong_owners.append((reading, holders))

    if wrong_owners:
        _add_wrong_owner(case, *wrong_owners[0])
    else:
        yield from _check_without_owner(case, case.claim.name, holders)


def _find_owned(owner: str, holders: Sequence[Repo]) -> Inquiry[tuple[Repo | None, Missing]]:
    """The first of a name's holders that is this owner's, and the answer that did not come."""
    for repo in under_login_of(owner, holders) or holders[:_PROFILES_READ]:
        is_owned, missing = yield from is_owned_by(owner, repo)
        if missing:
            return None, missing
        if is_owned:
            return repo, []
    return None, []


def _check_owned(case: Case, repo: Repo, reading: Reading, holders: Sequence[Repo]) -> None:
    detail = f"{repo.full_name}, which is no fork, {ownership.holds_name(repo, reading.name)}."
    case.add_pass(Field.NAME, detail, quote_of(repo))
    check_not_impostor(case, reading.owner, repo, holders)
    add_as_record(case, repo)


def _add_wrong_owner(case: Case, reading: Reading, holders: Answer[Repo]) -> None:
    """Rejects an owner who has none of the repos that bear the name, or doubts it if the search was cut short."""
    (owner, name), best_known = reading, holders.records[0]
    case.candidates += holders.records
    case.is_ambiguous = len(ownership.serious(list(holders.records))) > 1
    if holders.complete:
        detail = f"{owner} has no repo named “{name}”; the best-known one is {best_known.full_name}."
        case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=owner, found=best_known.login)
    else:
        detail = f"The search for “{name}” was cut short, with no repo of {owner}'s."
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, detail)


def _check_without_owner(case: Case, name: str, holders: Answer[Repo]) -> Inquiry[None]:
    """Takes the name's only well-known repo as the official one, or else the one that the name's paper links to."""
    serious = ownership.serious(list(holders.records))
    well_known = serious if is_led_by_known_repo(serious) else []
    if len(well_known) > 1:
        _add_no_official_repo(case, name, holders, missing=[])
        return
    if well_known and holders.complete:
        repo = well_known[0]
        case.add_pass(Field.NAME, f"{repo.full_name} {ownership.holds_name(repo, name)}.", quote_of(repo))
        add_only_holder(case, repo)
        add_as_record(case, repo)
        return

    linked, missing = yield from find_linked_by_papers(name)
    if len(linked) == 1:
        ((full_name, paper),) = linked.items()
        answer = yield from ask(asks.REPO, full_name)
        if answer.record and all(known.full_name == answer.record.full_name for known in well_known):
            add_linked_by_paper(case, paper, full_name)
            add_as_record(case, answer.record)
            return
        if answer.problem:
            missing.append(answer)
    _add_no_official_repo(case, name, holders, missing)


def _add_no_official_repo(case: Case, name: str, holders: Answer[Repo], missing: Missing) -> None:
    """Adds why no repo could be taken as the name's official one."""
    serious = ownership.serious(list(holders.records))
    case.candidates += serious
    if missing:
        case.add_unanswered(Field.REPO, *missing)
    elif len(serious) > 1:
        detail = f"Unrelated repos are named “{name}”, and stars don't settle which is meant."
        case.add_doubt(Field.REPO, Reason.AMBIGUOUS, detail)
    elif serious or not holders.complete:
        case.add_doubt(Field.REPO, Reason.WEAK_MATCH, f"Nothing shows a repo named “{name}” to be the official one.")
    else:
        detail = f"GitHub has no repo named “{name}”, and no paper of that name links to one."
        case.add_failure(Field.REPO, Reason.NOT_LOCATED, detail)
