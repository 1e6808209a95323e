"""Leads that claim a repo by its name alone, such as `Acme Quokka — official repo`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from leadcheck.match import ownership
from leadcheck.model import Field, Reason, Repo, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.model.repo_search import has_all_known
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.hosted_tools import check_hosted, find_hosts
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
    find_owned,
    is_led_by_known_repo,
    readings_of,
)
from leadcheck.text.normalise import spelling_key


class _OtherOwners(NamedTuple):
    """A reading whose name some repos bear, though none was found to be the claimed owner's."""

    reading: Reading
    holders: Answer[Repo]
    is_proven: bool  # the owner surely has no such repo


def check_by_repo_name(case: Case) -> Inquiry[None]:
    """Finds the official repo of the lead's name, by trying each reading of that name in turn."""
    claim = case.claim
    others: list[_OtherOwners] = []
    for reading in readings_of(claim):
        holders = yield from find_holders(reading.name)
        if holders.problem:
            case.add_unanswered(Field.REPO, holders)
            return

        if reading.owner:
            owned = yield from find_owned(reading, holders)
            if owned.problem:
                case.add_unanswered(Field.OWNER, owned)
                return
            if owned.record:
                _check_owned(case, owned.record, reading, holders.records)
                return
            if holders.records:
                others.append(_OtherOwners(reading, holders, owned.complete))
        # Anyone can name a repo `Acme-Quokka`, so an obscure one does not make up for Acme's having no Quokka.
        elif holders.records and (not others or is_led_by_known_repo(holders.records)):
            yield from _check_without_owner(case, reading, holders)
            return

    claimed = [each for each in others if each.reading.is_owner_surely_claimed(claim)]
    if claimed:
        yield from _check_other_owners(case, claimed[0])
    else:
        # The repos that bear only the name's last word say nothing of the whole name.
        whole = Reading(claim.owner, claim.name)
        yield from _check_without_owner(case, whole, replace(holders, records=()))
        if not case.record:
            case.candidates += [repo for each in others for repo in ownership.serious(list(each.holders.records))]


def _check_owned(case: Case, repo: Repo, reading: Reading, holders: Sequence[Repo]) -> None:
    detail = f"{repo.full_name}, which is no fork, {ownership.holds_name(repo, reading.name)}."
    case.add_pass(Field.NAME, detail, quote_of(repo))
    check_not_impostor(case, reading.owner, repo, holders)
    add_as_record(case, repo)


def _check_other_owners(case: Case, others: _OtherOwners) -> Inquiry[None]:
    """Rejects an owner who surely has none of the repos that bear the name, nor a tool of that name in another."""
    (owner, name), holders = others.reading, others.holders
    if not is_led_by_known_repo(holders.records) and not holders.from_catalog:
        hosts, missing = yield from find_hosts(name)
        if hosts:
            yield from check_hosted(case, others.reading, hosts)
            return
        if missing:
            case.add_unanswered(Field.OWNER, *missing)
            return
    best_known = holders.records[0]
    case.candidates += holders.records
    case.is_ambiguous = len(ownership.serious(list(holders.records))) > 1
    if related := [repo for repo in holders.records if _may_be_part_of(owner, repo)]:
        detail = f"{related[0].full_name} is named so, but nothing shows whether {related[0].login} is {owner}'s."
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, detail)
    elif others.is_proven:
        detail = f"{owner} has no repo named “{name}”; the best-known one is {best_known.full_name}."
        case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=owner, found=best_known.login)
    else:
        detail = f"The search for “{name}” was cut short, with no repo of {owner}'s."
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, detail)


def _may_be_part_of(owner: str, repo: Repo) -> bool:
    """Whether a repo's organisation is named like a unit of the owner, as `acme-vision` is of Acme."""
    return repo.has_organisation_owner and spelling_key(owner) in map(spelling_key, repo.login.split("-"))


def _check_without_owner(case: Case, reading: Reading, holders: Answer[Repo]) -> Inquiry[None]:
    """Takes the name's only well-known repo as the official one, or else the one that the name's paper links to."""
    name = reading.name
    serious = ownership.serious(list(holders.records))
    well_known = serious if is_led_by_known_repo(serious) else []
    if len(well_known) > 1:
        _add_no_official_repo(case, name, holders, missing=[])
        return
    if well_known and has_all_known(holders):
        repo = well_known[0]
        case.add_pass(Field.NAME, f"{repo.full_name} {ownership.holds_name(repo, name)}.", quote_of(repo))
        add_only_holder(case, repo)
        add_as_record(case, repo)
        return

    linked, papers = yield from find_linked_by_papers(name)
    missing = list(papers.missing)
    if len(linked) == 1:
        ((full_name, paper),) = linked.items()
        answer = yield from ask(asks.REPO, full_name)
        if answer.record and all(known.full_name == answer.record.full_name for known in well_known):
            add_linked_by_paper(case, paper, full_name)
            add_as_record(case, answer.record)
            return
        if answer.problem:
            missing.append(answer)
    if not (well_known or missing or holders.from_catalog):
        likeliest = readings_of(case.claim)[0]
        hosts, unread = yield from find_hosts(likeliest.name)
        if hosts:
            yield from check_hosted(case, likeliest, hosts)
            return
        missing = [] if serious else unread  # beside other candidates, the lead is for review either way
    _add_no_official_repo(case, name, holders, missing)


def _add_no_official_repo(case: Case, name: str, holders: Answer[Repo], missing: Missing) -> None:
    """Adds why no repo could be taken as the name's official one. A tool may have no repo of its name on GitHub."""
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
        detail = (
            f"GitHub's repos and READMEs, arXiv and DBLP were searched, and show no repo of “{name}”. "
            "It may be hosted elsewhere, be part of another repo, or not exist; give its URL."
        )
        case.add_doubt(Field.REPO, Reason.NO_LOCATOR, detail)
