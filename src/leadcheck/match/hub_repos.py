"""Which repos on the Hugging Face Hub bear a name, and whose they are."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence

from leadcheck.match.ownership import is_login_of
from leadcheck.model import HubRepo
from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import spelling_key

# Anyone can upload a repo under any name. One with fewer likes than this is not known to be the name's own.
KNOWN_LIKES = 20
# A repo is the original when it has this many times the likes of any other with its name. Copies get far fewer.
LEAD_IN_LIKES = 3

# What parts the words of a name. Matches "Zeta-7B" and "Zeta 7B"; does not match "Zeta3.1".
_BETWEEN_WORDS = re.compile(r"[\s_/-]+")
# A model's number of parameters. Matches "7b" and "8x1.5b"; does not match "v2".
_SIZE = re.compile(r"\A(?:\d+x)?\d+(?:\.\d+)?[bm]\Z")


def name_words(name: str) -> list[str]:
    """The words of a model's or a data set's name, in lower case."""
    return [word for word in _BETWEEN_WORDS.split(name.lower()) if word]


def _key(words: Iterable[str]) -> str:
    """A key for all spellings of a name. It keeps a version's dot, since "1.5B" is not "15B"."""
    return "".join(word for word in words if word not in word_set("hub", "format_words"))


def is_named(repo: HubRepo, name: str) -> bool:
    """Whether a repo has just this name, with or without its owner's before it."""
    own, claimed = name_words(repo.name), name_words(name)
    spellings = {_key(own), _key(name_words(repo.id))}
    if own and is_account_of(own[0], repo.account):
        spellings.add(_key(own[1:]))
    return _key(claimed) in spellings - {""}


def is_of_family(repo: HubRepo, name: str) -> bool:
    """Whether a repo's ID has a name as a run of whole words, as "acme/Zeta-7B-Chat" has "Zeta 7B"."""
    own, claimed = name_words(repo.id), _key(name_words(name))
    runs = (own[start:end] for start in range(len(own)) for end in range(start + 1, len(own) + 1))
    return bool(claimed) and any(_key(run) == claimed for run in runs)


def has_other_size(repo: HubRepo, name: str) -> bool:
    """Whether a name and a repo's both give a number of parameters, and not the same one."""
    claimed, own = ({word for word in name_words(each) if _SIZE.match(word)} for each in (name, repo.name))
    return bool(claimed and own) and claimed.isdisjoint(own)


def original_among(holders: Sequence[HubRepo]) -> HubRepo | None:
    """The one of a name's holders that is far better known than the others. They must come the most liked first."""
    if not holders or holders[0].likes < KNOWN_LIKES or holders[0].copy_of:
        return None
    first, *others = holders
    rivals = [other for other in others if other.account != first.account]
    return first if all(first.likes >= LEAD_IN_LIKES * rival.likes for rival in rivals) else None


def _accounts() -> dict[str, list[str]]:
    accounts: dict[str, list[str]] = load_data("hub")["accounts"]
    return accounts


def is_known_maker(owner: str) -> bool:
    """Whether data/hub.toml lists this maker's accounts."""
    return spelling_key(owner) in _accounts()


def is_account_of(owner: str, account: str) -> bool:
    """Whether an account has the owner's very name, or is listed as theirs."""
    return spelling_key(account) in (spelling_key(owner), *_accounts().get(spelling_key(owner), ()))


def may_be_account_of(group: str, account: str) -> bool:
    """Whether an account is named after a group, which may add a word such as "Team" or "AI" to its name."""
    first_word = group.partition(" ")[0]
    return any(
        is_account_of(name, account) or is_login_of(name, account, is_organisation=True) for name in (group, first_word)
    )


def is_account_of_known_maker(account: str) -> bool:
    """Whether an account is that of any maker in data/hub.toml."""
    return any(is_account_of(maker, account) for maker in _accounts())


def is_owned_by(owner: str, repo: HubRepo) -> bool:
    """Whether a repo is this owner's. Anyone can register `acme-ai`, so a repo in such an account must be known."""
    is_named_alike = is_login_of(owner, repo.account, is_organisation=True)
    return is_account_of(owner, repo.account) or (is_named_alike and repo.likes >= KNOWN_LIKES and not repo.copy_of)
