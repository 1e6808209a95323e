"""Citations by author and year, and the works that they may mean."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from leadcheck.biblio import venues
from leadcheck.chapters.reader.passage import AuthorYear, Citation
from leadcheck.model import Claim, Lead
from leadcheck.text.data import word_set
from leadcheck.text.normalise import CJK, is_coined, spelling_key, words
from leadcheck.text.ordinary import is_ordinary
from leadcheck.text.patterns import lazy

_Work = TypeVar("_Work")

_LETTER = r"A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_FAMILY = (
    rf"(?<![{_LETTER}\d'’-])(?:(?:[Vv][ao]n|[Dd]e[nrl]?|[Dd][aiu]|[Ll][ae]|[AaEe]l) ){{0,2}}"
    rf"[A-ZÀ-ÖØ-ÞĀ-Ž][{_LETTER}'’-]{{1,40}}+"
)
_YEAR = r"(?:19|20)\d\d[a-z]?(?![\w%-])"
# Authors and the years of their works. Matches "Doe et al., 2020a,b", "Doe and Roe (2020)" and "Doe 等（2020）";
# does not match "Doe in 2020".
_CITED = lazy(
    rf"(?P<names>{_FAMILY}(?:(?:,\s{_FAMILY}){{0,4}},?(?:\s(?:and|&)\s|\s?[和与、]\s?){_FAMILY}"
    rf"|(?:,\s{_FAMILY}){{1,4}}(?=,?\set\sal)|\s[A-Z]{{1,2}}\b(?=,|\set\sal))?"
    r"|(?<![\u3400-\u9fff])[\u3400-\u9fff]{2,4}?(?=\s?等|[,，]))"
    r"(?P<et_al>,?\set\.?\sal\b\.?|\sand\s(?:colleagues|others)|\s?等人?)?(?:['’]s)?"
    rf"(?P<joint>\s?[(（\[]|[,，]\s?|\s)(?P<years>{_YEAR}(?:[,，;]\s?(?:{_YEAR}|[a-z](?![\w.]))){{0,9}})"
)
# Matches "2020a" and the "b" of "2020a,b"; does not match ",".
_YEAR_AND_LETTER = lazy(r"(\d{4})([a-z]?)|([a-z])")
# A family name, and not the initials after one. Matches "Doe"; does not match "and".
_ONE_FAMILY = lazy(rf"(?!(?<=\w )[A-Z]{{1,2}}\Z){_FAMILY}")
# How a citation ends within its bracket. Matches ")", "; " and ", p. 3)"; does not match " was".
_CLOSING = lazy(r"\s?(?:[)）\];；]|[,，:：][^()（）]{0,60}?[)）\];；])")
# A bracket that is still open where the text ends. Matches "Zeta (see "; does not match "Zeta (2020) ".
_OPEN_BRACKET = lazy(r"[(（\[][^()（）\[\]]*\Z")
# The name that stands just before a bracket. Matches "Zeta-2 "; does not match "fast, ".
_NAME_BEFORE = lazy(r"(?<![\w+.-])([A-Za-z][A-Za-z\d+.-]*)\s?\Z", re.ASCII)
# A name of one word. Matches "Zeta-2.1"; does not match "2020".
_NAME = lazy(r"[A-Za-z][A-Za-z\d+]*(?:[.-][A-Za-z\d+]+)*")
_BRACKET_REACH = 300  # characters
_NAME_REACH = 40
_SENTENCE_REACH = 200
_MOST_NAMESAKES = 20  # works of one first author and year that a citation is taken to mean


class _Likelihood(Enum):
    """How likely some words are to be a citation, where no entry fits them."""

    SURE = auto()  # "Doe et al. (2020)"
    LIKELY = auto()  # "(Doe, 2020)"
    POSSIBLE = auto()  # "Doe (2020)", which may as well be a system with its year


class _Filed(NamedTuple):
    authors: Sequence[str]
    place: int


class ByAuthor(Generic[_Work]):
    """Works by the words of their first author's name."""

    def __init__(self) -> None:
        self._works: list[_Work] = []
        self._filed: dict[tuple[str, int, str], list[_Filed]] = defaultdict(list)

    def add(self, work: _Work, authors: Sequence[str], years: Collection[int], claim: Claim) -> None:
        """Files a work under its first author and each of its years, and also under each name that it is given."""
        for key in product(_name_words(authors[0]) if authors else (), set(years), {"", *_short_names(claim)}):
            self._filed[key].append(_Filed(authors, len(self._works)))
        self._works.append(work)

    def find(self, cited: AuthorYear, *texts: str) -> list[_Work]:
        """The works of that first author and year, as far as they also fit the other authors.

        If one of the texts has the name of some of them, the first such text chooses.
        """
        key = (_family_key(cited.families[0]), cited.year)
        own = self._filed.get((*key, ""), [])
        for text in texts if len(own) > 1 else ():
            if named := [
                each for word in dict.fromkeys(_NAME.findall(text)) for each in self._filed.get((*key, word), ())
            ]:
                own = named
                break
        fitting = [each for each in own[:_MOST_NAMESAKES] if _has_others(each.authors, cited)]
        is_loose = len(cited.families) == 1
        return [self._works[each.place] for each in fitting or (own[:_MOST_NAMESAKES] if is_loose else ())]


def _short_names(claim: Claim) -> list[str]:
    """A work's names of one word, with the one that opens its title."""
    head = claim.title.partition(":")[0]
    return [
        name
        for name in (claim.name, *claim.aliases, head, *filter(is_coined, head.split()[:1]))
        if _NAME.fullmatch(name)
    ]


def _name_words(name: str) -> set[str]:
    """The words of a name that may be its family name. A reference may have that first or last."""
    return {key for part in (name, *name.split(), *words(name)) if len(key := spelling_key(part)) > 1}


def _family_key(family: str) -> str:
    return spelling_key(family.split()[-1])


def _has_others(authors: Sequence[str], cited: AuthorYear) -> bool:
    if len(cited.families) == 1:
        return (len(authors) > 1) == cited.et_al
    return len(authors) == 1 or any(_family_key(cited.families[1]) in _name_words(each) for each in authors[1:3])


class AuthorYears:
    """Finds the citations by author and year in a chapter's texts, and joins them to its own references."""

    def __init__(self, entries: Sequence[tuple[Lead, str]], *, has_list: bool) -> None:
        """`entries` has each reference with its printed words. `has_list` if they are listed without numbers."""
        self._has_list = has_list
        self._entries: ByAuthor[tuple[Lead, str]] = ByAuthor()
        self._words = {word for lead, printed in entries for word in words(" ".join((printed, *lead.claim.authors)))}
        for lead, printed in entries:
            # An entry whose authors were not told apart still opens with the first of them.
            authors = lead.claim.authors or re.split(r"[,.(，（]", printed, maxsplit=1)[:1]
            years = {lead.claim.year, *map(int, re.findall(r"(?<![\d.])((?:19|20)\d\d)(?!\d|\.\d)", printed))}
            self._entries.add((lead, printed), [*authors, *[""] * lead.claim.et_al], years, lead.claim)

    def citations_in(self, text: str) -> Iterator[tuple[Citation, bool]]:
        """Each citation, without its line, and whether it counts as one even if no lead fits it."""
        for hit in _CITED.finditer(text):
            is_narrative = hit["joint"].strip() in ("(", "（", "[")
            bracket = _OPEN_BRACKET.search(text, max(0, hit.start() - _BRACKET_REACH), hit.start())
            closing = _CLOSING.match(text, hit.end())
            if not (closing and (is_narrative or bracket)) and not (
                "al" in (hit["et_al"] or "") and "," in hit["joint"]
            ):
                continue
            families = tuple(each[0] for each in _ONE_FAMILY.finditer(hit["names"])) or (hit["names"],)
            name = (
                _NAME_BEFORE.search(text, max(0, bracket.start() - _NAME_REACH), bracket.start()) if bracket else None
            )
            start = bracket.start() if bracket and bracket.start() + 1 == hit.start() else hit.start()
            end = closing.end() if closing and closing.end() - hit.end() == 1 else hit.end()
            here = Citation(
                start, 0, name=name[1] if name else "", is_guess=True, end=end, is_worded=is_narrative or not bracket
            )
            around = text[max(0, start - _SENTENCE_REACH) : end + _SENTENCE_REACH]
            year = 0
            for each in _YEAR_AND_LETTER.finditer(hit["years"]):
                year = int(each[1] or year)
                cited = AuthorYear(families, year, each[2] or each[3] or "", bool(hit["et_al"]))
                yield from self._joined(here, cited, hit, around)

    def _joined(
        self, here: Citation, cited: AuthorYear, hit: re.Match[str], around: str
    ) -> Iterator[tuple[Citation, bool]]:
        fitting = self._entries.find(cited, here.name, around)
        if not fitting and len(cited.families) > 1 and here.is_worded:
            # In "Later, Doe and Roe (2020)" the first word only looks like a name.
            shorter = (replace(cited, families=cited.families[place:]) for place in range(1, len(cited.families)))
            is_word = is_ordinary(cited.families[0]) or cited.et_al
            cited = next((each for each in shorter if self._entries.find(each) or is_word), cited)
            fitting = self._entries.find(cited, here.name, around)
        fitting = [each for each in fitting if f"{cited.year}{cited.letter}" in each[1]] or fitting
        leads = [lead for lead, _ in fitting]
        written = f"{' and '.join(cited.families)}{' et al.' * cited.et_al} ({cited.year}{cited.letter})"
        citation = replace(here, written=written, author_year=cited, entries=tuple(leads))
        if leads:
            yield replace(citation, is_pointer=True), True
        elif likelihood := _likelihood(cited, hit, has_list=self._has_list):
            is_absent = not self._words.issuperset(words(cited.families[0]))
            is_firm = likelihood is _Likelihood.SURE and self._has_list and is_absent
            yield replace(citation, is_doubtful=not is_firm), likelihood is not _Likelihood.POSSIBLE


def _likelihood(cited: AuthorYear, hit: re.Match[str], *, has_list: bool) -> _Likelihood | None:
    """How likely the words are to cite a work, or None if they surely don't."""
    first = cited.families[0]
    if CJK.search(first):  # any word may stand before 等 and a year
        return _Likelihood.LIKELY if cited.et_al and hit.string.endswith(("（", "("), 0, hit.start()) else None
    if not cited.et_al and first.lower() in word_set("citing", "not_authors"):
        return None
    is_person = not any(is_coined(each) or each.isupper() for each in cited.families)
    if cited.et_al and (is_person or "等" not in hit["et_al"]):  # after other words, 等 is "and so on"
        return _Likelihood.SURE
    if not is_person or venues.exactly(first):
        return _Likelihood.POSSIBLE
    is_formal = hit["joint"].strip() in (",", "，") or (has_list and len(cited.families) > 1)
    is_likely = "&" in hit["names"] or (is_formal and not all(map(is_ordinary, cited.families)))
    return _Likelihood.LIKELY if is_likely else _Likelihood.POSSIBLE
