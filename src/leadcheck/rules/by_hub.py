"""Models and data sets on the Hugging Face Hub: by address, by `owner/name`, or by name.

A repo's `arxiv:` tags come from the links in its card. They show what it cites and not whose it is, so no rule reads
them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from leadcheck.biblio.identifiers.hub import HUB, HUB_ID, repo_at
from leadcheck.match import hub_repos, titles
from leadcheck.model import Claim, ClaimKind, Field, HubRepo, Page, Reason, Verdict, asks
from leadcheck.model.person import is_group
from leadcheck.model.question import Answer, Inquiry, ask, ask_all
from leadcheck.model.subjects import HubSubject, Shelf
from leadcheck.model.vocabulary import HUB_KINDS
from leadcheck.rules.by_name import check_by_name
from leadcheck.rules.case import Case
from leadcheck.text.normalise import spelling_key

_SHELVES = {
    ClaimKind.MODEL: (Shelf.MODELS,),
    ClaimKind.HUB_MODEL: (Shelf.MODELS,),
    ClaimKind.DATASET: (Shelf.DATASETS,),
    ClaimKind.HUB_DATASET: (Shelf.DATASETS,),
}
# The kinds that claim the maker's own repo, and don't say that it is on the Hub.
_OFFICIAL_KINDS = (ClaimKind.MODEL, ClaimKind.DATASET)
_LONGEST_NAME = 5  # words; a longer phrase is a title or a description
_CARD_CHARACTERS = 5000  # from the top of a repo's page, within which its card has its title


class _Reading(NamedTuple):
    """One way to take a lead's name: as a repo's name, with or without its owner's before it."""

    owner: str
    name: str


def is_of_hub(claim: Claim) -> bool:
    """Whether a lead cites a model or a data set itself, and not a paper that links to one."""
    if claim.url:
        is_paper = bool(claim.venue) or (claim.strict and claim.kind != ClaimKind.UNINDEXED)
        return not is_paper and repo_at(claim.url) is not None
    return claim.kind in HUB_KINDS


def check_by_hub(case: Case) -> Inquiry[None]:
    """Checks a lead that `is_of_hub`."""
    claim = case.claim
    subjects = _cited_repos(claim)
    if subjects:
        yield from _check_by_id(case, subjects)
    else:
        yield from _check_by_repo_name(case)
    if isinstance(case.record, Page):
        _check_credit(case, case.record)


def _check_credit(case: Case, page: Page) -> None:
    """Checks an organisation that is cited as the only author. The Hub shows no other credit, and no year."""
    claim, account = case.claim, page.title.partition("/")[0]
    author = claim.authors[0] if len(claim.authors) == 1 and not claim.et_al else ""
    is_organisation = bool(author) and (" " not in author or is_group(author))
    if is_organisation and hub_repos.may_be_account_of(author, account):
        case.add_pass(Field.AUTHORS, f"{account} is {author}'s account.", page.title)
    elif is_organisation:
        case.add_doubt(Field.AUTHORS, Reason.WEAK_MATCH, f"Nothing shows {page.title} to be by {author}.")
    if claim.year or (claim.authors and not is_organisation):
        case.add_remark(Field.CLAIM, "A repo has no list of people or year of publication, so those were not checked.")


def _shelves_of(claim: Claim) -> Sequence[Shelf]:
    return _SHELVES.get(claim.kind, tuple(Shelf))


def _cited_repos(claim: Claim) -> list[HubSubject]:
    """The repo that a lead gives the address or the ID of. A bare ID may be on either shelf."""
    if linked := repo_at(claim.url):
        return [linked]
    repo_id = next((each.value for each in claim.locators if each.scheme == HUB.name), claim.name)
    return [HubSubject(shelf, repo_id) for shelf in _shelves_of(claim)] if HUB_ID.match(repo_id) else []


def _claimed_owner(claim: Claim) -> str:
    """The owner that a lead names. In `Zeta — Hugging Face`, that is only where the repo is."""
    return "" if spelling_key(claim.owner) == spelling_key(HubRepo.SOURCE) else claim.owner


def _readings_of(claim: Claim) -> list[_Reading]:
    """The ways to take a lead's name: whole, and then with its first word as the owner's."""
    owner, name = _claimed_owner(claim), claim.name or claim.title
    first, _, rest = name.partition(" ")
    first = first.removesuffix("'s").removesuffix("’s")
    may_open_with_owner = rest[:1].isalpha() and (not owner or spelling_key(first) == spelling_key(owner))
    return [_Reading(owner, name), _Reading(first, rest)] if may_open_with_owner else [_Reading(owner, name)]


def _check_by_id(case: Case, subjects: Sequence[HubSubject]) -> Inquiry[None]:
    """Checks that a repo exists, that it has the lead's name, and that it is the claimed owner's."""
    claim, cited = case.claim, subjects[0].name
    answers = []
    for subject in subjects:
        answers.append((yield from ask(asks.HUB_REPO, subject)))
        if answers[-1].record:
            break
    repo = answers[-1].record
    if not repo:
        yield from _check_missing(case, cited, answers)
        return
    case.record = repo.as_page()
    has_moved = repo.id.lower() != cited.lower()
    detail = f"The Hub has {cited}, which is now {repo.id}." if has_moved else f"The Hub has {repo.describe()}."
    case.add_pass(Field.URL if claim.url else Field.IDENTIFIER, detail, repo.id)
    if repo.shelf not in _shelves_of(claim):
        case.add_doubt(Field.CLAIM, Reason.WEAK_MATCH, f"The address is of {repo.describe()}, which is another kind.")

    name = claim.name or claim.title
    if name and name.lower() != cited.lower():
        yield from _check_name(case, repo, replace(repo, id=cited))
    elif owner := _claimed_owner(claim):
        yield from _check_owner(case, repo, _Reading(owner, repo.name))
    elif not name:
        case.add_exists_only()


def _check_missing(case: Case, cited: str, answers: Sequence[Answer[HubRepo]]) -> Inquiry[None]:
    """Rejects an ID that the Hub lacks. One that the lead does not place on the Hub may be a repo on GitHub."""
    claim = case.claim
    field = Field.URL if claim.url else Field.IDENTIFIER
    if claim.kind in _OFFICIAL_KINDS and not claim.url:
        on_github = yield from ask(asks.REPO, cited)
        if on_github.record:
            case.candidates.append(on_github.record)
            case.add_doubt(field, Reason.WEAK_MATCH, f"The Hub does not show {cited}, but GitHub has such a repo.")
            return
        if on_github.problem:
            case.add_unanswered(field, on_github, *answers)
            return
    if any(answer.problem for answer in answers):
        case.add_unanswered(field, *answers)
    else:
        detail = f"The Hub has no public repo {cited}. It answers alike for a missing repo and for a private one."
        case.add_failure(field, Reason.NOT_LOCATED, detail)


def _check_name(case: Case, repo: HubRepo, as_cited: HubRepo) -> Inquiry[None]:
    """Checks that a repo bears the lead's name, or did before it was renamed, and then whose it is."""
    claim = case.claim
    readings = _readings_of(claim)
    borne = [
        reading for reading in readings if any(hub_repos.is_of_family(each, reading.name) for each in (repo, as_cited))
    ]
    if borne:
        case.add_pass(Field.NAME, f"The repo bears the name “{borne[0].name}”.", repo.id)
        # Anyone can name a repo `Acme-Zeta`, so where the first word is a maker, the repo must be theirs.
        reading = next((each for each in borne if hub_repos.is_known_maker(each.owner)), borne[0])
    elif not claim.title and hub_repos.has_other_size(repo, claim.name):
        detail = f"{repo.id} is a model of another size than “{claim.name}”."
        case.add_failure(Field.NAME, Reason.WRONG_WORK, detail, claimed=claim.name, found=repo.id)
        return
    else:
        reading = _Reading(readings[0].owner, repo.name)
        yield from _check_card(case, repo)
    yield from _check_owner(case, repo, reading)


def _check_card(case: Case, repo: HubRepo) -> Inquiry[None]:
    """Looks for a title on a repo's page. A name would prove nothing there, since a card names many other models."""
    claim = case.claim
    if claim.title:
        answer = yield from ask(asks.PAGE, repo.url)
        if answer.problem:
            case.add_unanswered(Field.TITLE, answer)
            return
        if answer.record and titles.key(claim.title) in titles.key(answer.record.text[:_CARD_CHARACTERS]):
            case.add_pass(Field.TITLE, "The repo's card has this title.", claim.title)
            return
    case.add_doubt(Field.NAME, Reason.WEAK_MATCH, f"Nothing shows {repo.id} to be “{claim.title or claim.name}”.")


def _check_owner(case: Case, repo: HubRepo, reading: _Reading) -> Inquiry[None]:
    """Checks that a repo is the named owner's or, where none is named, the original among those of its name.

    A lead that names no owner and does not say "official" is doubted only where another repo is plainly the original.
    """
    owner = reading.owner
    if owner and hub_repos.is_account_of(owner, repo.account):
        case.add_pass(Field.OWNER, f"{repo.account} is {owner}'s account.", repo.id)
        return
    search = yield from _find_family(reading.name, [repo.shelf])
    if search.problem:
        case.add_unanswered(Field.OWNER, search)
        return
    others = [each for each in search.records if each.account != repo.account]
    if owner:
        official = _owned_among(owner, _most_liked_first([repo, *others]))
    else:
        namesakes = [each for each in others if hub_repos.is_named(each, reading.name) or each.name == repo.name]
        official = hub_repos.original_among(_most_liked_first([repo, *namesakes]))
    if official is repo:
        _add_official(case, repo, owner)
    elif official and (owner or repo.copy_of):
        case.candidates.append(official.as_page())
        detail = f"{repo.id} is in another account than the official {official.id}."
        case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=owner, found=repo.account)
    elif official or owner or case.claim.kind in _OFFICIAL_KINDS:
        case.candidates += [official.as_page()] if official else []
        whose = f"{owner}'s" if owner else "the official repo"
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, f"Nothing shows {repo.id} to be {whose}.")


def _owned_among(owner: str, repos: Sequence[HubRepo]) -> HubRepo | None:
    """The first repo in the owner's own account, or else the best known of all if its account is named like them."""
    own = next((repo for repo in repos if hub_repos.is_account_of(owner, repo.account)), None)
    return own or next((repo for repo in repos[:1] if hub_repos.is_owned_by(owner, repo)), None)


def _add_official(case: Case, repo: HubRepo, owner: str) -> None:
    if owner:
        case.add_pass(Field.OWNER, f"{repo.account} is {owner}'s account.", repo.id)
    else:
        detail = f"With {repo.likes} likes, {repo.id} is far better known than any other account's repo of this name."
        case.add_pass(Field.OWNER, detail, repo.id)


def _most_liked_first(repos: Sequence[HubRepo]) -> list[HubRepo]:
    return sorted(dict.fromkeys(repos), key=lambda repo: -repo.likes)


def _search(text: str, shelves: Sequence[Shelf]) -> Inquiry[Answer[HubRepo]]:
    """What some shelves have under a text, the most liked first. If one did not answer, its answer is returned."""
    answers = yield from ask_all([asks.HUB_NAME.about(HubSubject(shelf, text)) for shelf in shelves])
    repos = _most_liked_first([repo for answer in answers for repo in answer.records])
    whole = Answer(tuple(repos), complete=all(answer.complete for answer in answers))
    return next((answer for answer in answers if answer.problem), whole)


def _find_family(name: str, shelves: Sequence[Shelf], account: str = "") -> Inquiry[Answer[HubRepo]]:
    """The repos that have a name in their ID, in any account or in one.

    The Hub matches letter for letter, so a name that it does not find is searched for again by its first word.
    """
    words = hub_repos.name_words(name)
    answer: Answer[HubRepo] = Answer(complete=False)
    for text in dict.fromkeys(("-".join(words), words[0]) if words else ()):
        answer = yield from _search(f"{account}/{text}" if account else text, shelves)
        answer = replace(answer, records=tuple(each for each in answer.records if hub_repos.is_of_family(each, name)))
        if answer.records or answer.problem:
            break
    return answer


def _check_by_repo_name(case: Case) -> Inquiry[None]:
    """Finds the repo of the lead's name, by trying each reading of that name in turn."""
    claim, shelves = case.claim, _shelves_of(case.claim)
    readings = _readings_of(claim)
    if hub_repos.is_known_maker(readings[-1].owner):
        readings = readings[-1:] + readings[:-1]
    searches: dict[_Reading, Answer[HubRepo]] = {}
    for reading in readings:
        search = yield from _find_for(reading, shelves)
        if search.problem:
            case.add_unanswered(Field.NAME, search)
            return
        searches[reading] = search
        if repo := _official_repo(reading, search.records):
            case.record = repo.as_page()
            case.add_pass(Field.NAME, f"The Hub has {repo.describe()}.", repo.id)
            _add_official(case, repo, reading.owner)
            return
        if search.records and hub_repos.is_known_maker(reading.owner):
            break
    if with_hits := next((reading for reading, search in searches.items() if search.records), None):
        _add_no_official_repo(case, with_hits, searches[with_hits])
    else:
        yield from _check_unfound_name(case, is_whole=all(search.complete for search in searches.values()))


def _find_for(reading: _Reading, shelves: Sequence[Shelf]) -> Inquiry[Answer[HubRepo]]:
    """The repos that a reading may mean. A search that was cut off before the owner's is narrowed to their account."""
    search = yield from _find_family(reading.name, shelves)
    if search.problem or search.complete or not reading.owner or _official_repo(reading, search.records):
        return search
    own = yield from _find_family(reading.name, shelves, account=spelling_key(reading.owner))
    return own if own.problem else replace(search, records=(*search.records, *own.records))


def _official_repo(reading: _Reading, family: Sequence[HubRepo]) -> HubRepo | None:
    """The named owner's repo of a name, in any of its sizes and tunings; with no owner, the original of that name."""
    holders = [repo for repo in family if hub_repos.is_named(repo, reading.name)]
    if not reading.owner:
        original = hub_repos.original_among(holders)
        # A stranger may hold the bare name, where the maker's repos all have a suffix.
        is_outshone = original and family[0].account != original.account
        return None if is_outshone else original
    own = [repo for repo in (*holders, *family) if hub_repos.is_account_of(reading.owner, repo.account)]
    return next(iter(own), None) or _owned_among(reading.owner, holders) or _owned_among(reading.owner, family)


def _add_no_official_repo(case: Case, reading: _Reading, search: Answer[HubRepo]) -> None:
    """Adds why none of a name's repos is taken. Makers publish under many names, so few owners are surely wrong."""
    (owner, name), best = reading, search.records[0]
    case.candidates += [repo.as_page() for repo in search.records]
    case.is_ambiguous = True
    is_other_makers = hub_repos.is_known_maker(owner) and hub_repos.is_account_of_known_maker(best.account)
    if is_other_makers and search.complete:
        detail = f"{owner} has no repo named “{name}” on the Hub; the best-known one is {best.id}."
        case.add_failure(Field.OWNER, Reason.NOT_OFFICIAL, detail, claimed=owner, found=best.account)
    elif owner:
        detail = f"Nothing shows a repo named “{name}” to be {owner}'s; the best-known one is {best.id}."
        case.add_doubt(Field.OWNER, Reason.WEAK_MATCH, detail)
    else:
        detail = f"Nothing shows which repo on the Hub is the official “{name}”; the best-known one is {best.id}."
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS if search.records[1:] else Reason.WEAK_MATCH, detail)


def _check_unfound_name(case: Case, *, is_whole: bool) -> Inquiry[None]:
    """Decides on a name that no repo has. `Zeta — Hugging Face` may also be a paper or a tool of that company."""
    claim = case.claim
    finding = f"The Hub has no public repo named “{claim.name or claim.title}”"
    if not is_whole or claim.title:
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, f"{finding} among those that its search gave.")
    elif claim.kind in _OFFICIAL_KINDS:
        case.add_doubt(Field.NAME, Reason.NOT_INDEXED, f"{finding}; but many models and data sets are not there.")
    elif claim.kind == ClaimKind.HUB:
        yield from check_by_name(case)
        if case.record or case.candidates or case.verdict is Verdict.UNCHECKED:
            case.add_doubt(Field.NAME, Reason.WEAK_MATCH, f"{finding}.")
        else:
            case.add_failure(Field.NAME, Reason.NOT_LOCATED, f"{finding}.")
    else:
        case.add_failure(Field.NAME, Reason.NOT_LOCATED, f"{finding}.")


def check_as_hub_name(case: Case) -> Inquiry[None]:
    """Looks on the Hub for a bare name that nothing else located. If the Hub is down, the verdict stays as it is."""
    name = case.claim.name
    words = hub_repos.name_words(name)
    is_unlocated = case.verdict in (Verdict.REJECTED, Verdict.REVIEW) and not (case.record or case.candidates)
    if not (is_unlocated and name.isascii() and 0 < len(words) <= _LONGEST_NAME):
        return
    is_id = bool(HUB_ID.match(name))
    search = yield from _search(name if is_id else "-".join(words), tuple(Shelf))
    repos = [repo for repo in search.records if hub_repos.is_of_family(repo, name)]
    # Some upload bears almost any word, so an unknown one counts only where the lead gives its very ID.
    known = [repo for repo in repos if is_id or repo.likes >= hub_repos.KNOWN_LIKES]
    if known:
        case.checks, case.candidates = [], [repo.as_page() for repo in known]
        detail = f"A name alone does not identify a work; the likeliest is {known[0].describe()} on the Hub."
        case.add_doubt(Field.NAME, Reason.NO_LOCATOR, detail)
    elif search.problem:
        case.add_remark(Field.NAME, f"It was not looked for among models and data sets: {search.problem}.")
    else:
        case.add_remark(Field.NAME, "The Hugging Face Hub has no well-known repo of this name either.")
