"""The ways to show that a name is a paper's. Each `by_` function returns a passed check, or None if it can't tell.

One that asks a source also returns the answers that did not come.
"""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from leadcheck.match import names, ownership, thresholds
from leadcheck.match.names import NameMatch
from leadcheck.match.uses import exact_uses, split_name
from leadcheck.model import Check, Field, Outcome, Paper, asks
from leadcheck.model.question import Inquiry, ask, ask_all, text_in
from leadcheck.model.repo_search import has_all_known
from leadcheck.rules.case import Missing
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.owners import Owners
from leadcheck.text.cues import cue
from leadcheck.text.normalise import transliterate

# Matches "Acme Quokka", "Acme's Quokka" and "Acme-Quokka"; does not match "AcmeQuokka".
_MAKER_THEN_NAME = re.compile(r"(?P<maker>\w+)(?:['’]s)?[ -](?P<name>.+)")
# The size at the end of a name. For "7b", matches the "-7B" of "Quokka-7B"; does not match in "Quokka-7B-Chat".
_SIZE_SUFFIX = r"(?i)[\s_-]?{size}$"
# A size in prose. For 7 and "b", matches "7B" and "7 billion"; does not match "17B" or "7 million".
_SIZE_IN_PROSE = r"(?i)(?<![\d.]){number} ?(?:{unit}\b|{unit_word})"
_UNIT_WORDS = {"k": "thousand", "m": "million", "b": "billion", "t": "trillion"}
# The heading that ends a paper's list of authors. Matches "Abstract"; does not match "Abstraction".
_ABSTRACT_HEADING = re.compile(r"(?i)\babstract\b")


class MakerPrefix(NamedTuple):
    """A name read as `Maker Name`, where the part after the maker belongs to the paper."""

    maker: str
    rest: NameMatch

    @property
    def is_known_maker(self) -> bool:
        """Whether the first word is a company or a university that people put before a work's name."""
        return bool(cue("makers").fullmatch(self.maker))


def maker_prefix(name: str, record: Paper) -> MakerPrefix | None:
    """Parts a name into a first word and a rest, if that rest belongs to the paper."""
    parts = _MAKER_THEN_NAME.match(name)
    if not parts:
        return None
    rest = names.match_name(parts["name"], record)
    return MakerPrefix(parts["maker"], rest) if rest.belongs else None


def passed(name: str, name_match: NameMatch, ending: str = "") -> Check:
    """The check which says how a name belongs to a paper. `ending` goes on with its sentence."""
    return Check(Field.NAME, Outcome.PASS, f"“{name}” {name_match.how}{ending}.", quote=name_match.quote)


def by_maker(name: str, record: Paper) -> Check | None:
    """Proves `Maker Name` where the maker is an author of the paper, or owns a repo that it links to."""
    prefix = maker_prefix(name, record)
    if not prefix:
        return None
    logins = [repo.partition("/")[0] for repo in ownership.linked_repos(record)]
    if any(ownership.is_login_of(prefix.maker, each, is_organisation=True) for each in (*logins, *record.authors)):
        return passed(name, prefix.rest, f", and the record shows {prefix.maker} as its maker")
    return None


def by_size(name: str, record: Paper) -> Check | None:
    """Proves `Name 7B` where the name without its size is the paper's, and the abstract has that size."""
    size = split_name(name).size
    if not size:
        return None
    family = re.sub(_SIZE_SUFFIX.format(size=re.escape(size)), "", transliterate(name))
    name_match = names.match_name(family, record)
    in_prose = _SIZE_IN_PROSE.format(number=re.escape(size[:-1]), unit=size[-1], unit_word=_UNIT_WORDS[size[-1]])
    if name_match.belongs and re.search(in_prose, record.abstract):
        return passed(name, name_match, f", and the abstract has the size {size.upper()}")
    return None


def by_other_version(name: str, record: Paper, owners: Owners) -> Check | None:
    """Proves a name that belongs to another version of the paper, such as its publication."""
    for other, name_match in owners.users:
        if name_match.belongs and is_same_work(other, record):
            return passed(name, name_match, f" of the version that {other.source} lists")
    return None


def by_earlier_title(name: str, record: Paper) -> Check | None:
    """Proves a name that belongs to the record only now that its earlier titles have been added to it."""
    name_match = names.match_name(name, record)
    return passed(name, name_match, " of an earlier version") if name_match.belongs else None


def by_affiliation(name: str, record: Paper, text: str) -> Check | None:
    """Proves `Maker Name` where the paper's text names a known maker before its abstract."""
    prefix = maker_prefix(name, record)
    if not (prefix and prefix.is_known_maker):
        return None
    front_matter = _ABSTRACT_HEADING.split(text[: thresholds.FIRST_PAGE_CHARACTERS])[0]
    if exact_uses(prefix.maker, transliterate(front_matter)):
        return passed(name, prefix.rest, f", and the paper's first page names {prefix.maker}")
    return None


def by_readme(name: str, record: Paper) -> Inquiry[tuple[Check | None, Missing]]:
    """Proves a name whose only serious repo has a README that cites the paper as its own."""
    repos = yield from ask(asks.REPO_NAME, name)
    if repos.problem:
        return None, [repos]
    holders = ownership.serious(ownership.holders(repos.records, name))
    if len(holders) != 1 or not has_all_known(repos):
        return None, []
    readme = yield from ask(asks.README, holders[0].full_name)
    if not ownership.cited_as_own(text_in(readme), record.arxiv):
        return None, [readme] if readme.problem else []
    detail = f"“{name}” is the repo {holders[0].full_name}, whose README cites this paper as its own."
    return Check(Field.NAME, Outcome.PASS, detail, quote=record.arxiv), []


def by_spelling(name: str, record: Paper, name_match: NameMatch) -> Inquiry[tuple[Check | None, Missing]]:
    """Proves a name that blends the title's words, where the paper or its repo spells it."""
    if quote := names.where_spelled(name, f"{record.title}. {record.abstract} {record.comment}"):
        return passed(name, replace(name_match, quote=quote), ", and the record spells it"), []
    places = [("the paper's text", asks.ARXIV_TEXT.about(record.arxiv))] if record.arxiv else []
    places += [(f"the README of {repo}", asks.README.about(repo)) for repo in ownership.linked_repos(record)[:1]]
    missing: Missing = []
    for place, question in places:
        (answer,) = yield from ask_all([question])
        if quote := names.where_spelled(name, text_in(answer)):
            return passed(name, replace(name_match, quote=quote), f", and {place} spells it"), []
        if answer.problem:
            missing.append(answer)
    if not record.arxiv:
        return None, missing
    proof, repos_missing = yield from by_readme(name, record)
    return proof, missing + repos_missing
