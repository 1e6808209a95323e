"""Whether a name is that of a team, a company or a university, and whether a paper is that group's."""

from __future__ import annotations

import re
from functools import cache

from leadcheck.match import names, ownership, thresholds
from leadcheck.match.title_heads import head_of
from leadcheck.match.uses import split_name
from leadcheck.model import Paper
from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import fold_case, words

# This many of an abstract's first words are enough to find it in the paper's text.
_ABSTRACT_OPENING_WORDS = 8

# Matches "AcmeAI", "Acme-AI" and "AI@Acme"; does not match "Ai Tanaka", "DAI J" or "AI Q".
_AI_COMPANY = re.compile(r"(?:[a-z]|[a-z\d][ .-])AI\b|\bAI(?:@| at )")
# A word or a number. A mark of affiliation comes apart from its word. Matches all of "acme"; does not match "1acme".
_LETTERS_OR_DIGITS = re.compile(r"[^\W\d_]+|\d+")


def is_group(name: str) -> bool:
    """Whether an author's name is that of a team, a company or a university, and not a person's."""
    has_group_word = any(_has_word_of(kind, name) for kind in ("generic", "academic", "institutional"))
    return has_group_word or bool(_AI_COMPANY.search(name)) or is_known_group(name)


def is_known_group(name: str) -> bool:
    """Whether a name is that of a company or a laboratory in the table of groups."""
    return _telling_words(name) in _known_groups()


def shown_by_record(name: str, paper: Paper) -> str:
    """The sentence which says how a paper's record shows it to be a group's, or "" if it does not."""
    if author := next((author for author in paper.authors if _is_listed_as(name, author)), ""):
        return f"{paper.source} lists {author} as an author."
    if _is_named_after(name, paper):
        return f"The work bears the name of {name}."
    for repo in ownership.linked_repos(paper):
        login = repo.partition("/")[0]
        if any(ownership.is_login_of(each, login, is_organisation=True) for each in (name, *_spellings(name))):
            return f"The paper's code is at {repo}, an account of {name}."
    return ""


def is_on_first_page(name: str, paper: Paper, text: str) -> bool:
    """Whether a paper's text gives a group among its authors or their affiliations.

    A title, an abstract or an introduction may speak of any company, so only the lines above the abstract count. A
    university also counts below it, where some layouts put affiliations in a footnote.
    """
    page = _spaced(text[: thresholds.FIRST_PAGE_CHARACTERS]).replace(_spaced(paper.title), " ")
    abstract = _spaced(paper.abstract)
    opening = " ".join(abstract.split()[:_ABSTRACT_OPENING_WORDS])
    front_matter = page.partition(" abstract ")[0].partition(opening or abstract)[0]
    for spelling in _spellings(name):
        is_in_footnote = _has_word_of("academic", spelling) and _spaced(spelling) not in abstract
        if _spaced(spelling) in (page if is_in_footnote else f"{front_matter} "):
            return True
    return False


def _has_word_of(kind: str, name: str) -> bool:
    return not word_set("groups", kind).isdisjoint(words(name))


def _telling_words(name: str) -> str:
    """The words that tell a group from others, in lower case: "acme" for "The Acme AI Team"."""
    ignored = word_set("groups", "generic") | {"the", "ai", "at"}
    return " ".join(word for word in words(name) if word not in ignored)


@cache
def _known_groups() -> dict[str, list[str]]:
    """All the names of each known group, under the telling words of each of them."""
    return {_telling_words(name): row for row in load_data("groups")["known"] for name in row}


def _spellings(name: str) -> list[str]:
    """The names by which a paper may give a group. A mere initial, as in "Z. Team", gives none."""
    telling = _telling_words(name)
    if len(telling) <= 1:
        return []
    return [telling, " ".join(words(name)), *_known_groups().get(telling, ())]


def _spaced(text: str) -> str:
    """A text's words in lower case, with a space on both sides of each, so that `in` finds only whole words."""
    return f" {' '.join(_LETTERS_OR_DIGITS.findall(fold_case(text)))} "


def _is_listed_as(name: str, author: str) -> bool:
    """Whether a listed author is the group, under any of its names or as a citation style shortens it."""
    listed = _telling_words(author)
    if not is_group(author):
        return listed in _spellings(name)
    if any(_spaced(spelling) in _spaced(listed) for spelling in _spellings(name)):
        return True
    # A style that takes "Zeta Team" for a person writes "Z. Team" or "Team Z".
    whole_words = {word for word in words(name) if len(word) > 1}
    initial = _telling_words(name)
    return len(initial) <= 1 and listed.startswith(initial) and bool(whole_words) and whole_words <= set(words(author))


def _is_named_after(name: str, paper: Paper) -> bool:
    """Whether the work has the group's name, as "Zeta-2: …" has that of "Zeta AI" or "the Zeta Team"."""
    telling = _telling_words(name)
    if len(telling) <= 1:
        return False
    if split_name(head_of(paper.title)).stem == split_name(telling).stem:
        return True
    # Anyone may start a title with a company's name, so the rest holds only for a team that is called after a work.
    if not _has_word_of("named_after_work", name):
        return False
    starts_title = _spaced(paper.title).removeprefix(" the").startswith(_spaced(telling))
    return starts_title or names.match_name(telling, paper).belongs
