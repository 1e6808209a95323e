"""Finding authors, venues and years in running text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from leadcheck.biblio import venues
from leadcheck.model import Field
from leadcheck.reading.extraction.bylines import AND_OTHERS, read_byline
from leadcheck.reading.extraction.details import WRITTEN_DATE, YEAR, read_institution, read_publication
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.phrases import turns_in
from leadcheck.reading.traced import TracedText
from leadcheck.text.cues import alternatives, cue
from leadcheck.text.data import any_of
from leadcheck.text.normalise import NAME_PARTICLES, is_coined
from leadcheck.text.ordinary import is_ordinary, is_proper_name
from leadcheck.text.patterns import lazy

_REACH = 400  # characters: no sentence says anything of a work from further off
_LETTER = "A-Za-zÀ-ɏ"
_WORD = (
    rf"(?<![{_LETTER}\d'’-])(?:(?:{'|'.join(sorted(NAME_PARTICLES))}) ){{0,2}}"
    rf"[A-ZÀ-ÞŁŠŽČ](?:[{_LETTER}'’-]{{1,30}}|\.)"
)
_PERSON = rf"{_WORD}(?: {_WORD}){{0,2}}"
# Matches "Jane Doe et al.", "Doe, Roe 等人", "Doe and Roe (2020)" and "by Jane Doe";
# does not match "Doe and Roe agree".
_BYLINE = lazy(
    rf"(?P<cut_short>{_PERSON}(?:, {_PERSON}){{0,5}}{AND_OTHERS})"
    rf"|(?P<dated>{_WORD}(?:, {_WORD}){{0,3}}(?:,? (?:and|&) {_WORD})?)(?= \((?:19|20)\d\d[a-z]?\))"
    rf"|(?P<by>(?:\bby |由 ?){_PERSON}(?:, {_PERSON}){{0,30}}(?:,? (?:and|&) {_PERSON})?(?:{AND_OTHERS})?)"
)
# Matches "Doe and Roe's Zeta" and "Acme's zLLM"; does not match "Zeta's speed".
_POSSESSOR = lazy(rf"{_WORD}(?:(?:,| and)? {_WORD}){{0,3}}?(?=['’]s [a-z]*[A-Z])")
# Capitalised words and a year. Matches "ACM XYZ 2020", "XYZ'20" and "Conference on Things in 2020"; does not match
# "since 2020".
_WORDS_THEN_YEAR = lazy(
    r"(?<![A-Za-z])[A-Z][\w&/]{0,30}(?: (?:[A-Z][\w&/]{0,30}|on|of|and|for|in)){0,9}?"
    r"[ -]?(?:(?:19|20)\d\d|['’]\d\d)(?!\d|\.\d)"
    r"(?: (?:[Ww]orkshop|Findings))?",
    re.ASCII,
)
# Matches "(2020)" and "in March 2020" and "2020 年"; does not match "since 2020" or "2020 tokens".
_DATED = lazy(
    rf"[(（](?:19|20)\d\d[a-z]?[)）]|\b[Ii]n (?:{WRITTEN_DATE}|(?:19|20)\d\d)(?!\d)|(?:19|20)\d\d ?年(?!以|代|起)"
)
# The capital that starts a word. Matches "at XYZ"; does not match "zLLM".
_CAPITAL_START = lazy(r"(?<!\S)[A-Z]")
# The name of a work is likelier than a surname to have these. Matches "ZetaNet"; does not match "Doe".
_TWO_CAPITALS = lazy(r"[A-Z].*[A-Z]")
# A name whose bracket has just opened. Matches "beats Other ("; does not match "is fast (".
_NAME_THEN_BRACKET = lazy(r"[A-Z]\w+ ?[(（]$")
# What makes the credit after it a guess. Matches "a short version appeared at "; does not match "accepted at ".
_UNSURE_CREDIT = lazy(rf"(?i)\b{any_of('cues', 'unsure_credit')}\b")
_VERB_REACH = 25  # characters after "Name (2020)", in which a verb shows the name to be a person's
_LEAD_IN_REACH = 40  # characters before a credit that say whose it is


class Credit(NamedTuple):
    """Authors, a venue or a year, and where in a text they stand."""

    start: int
    end: int
    draft: Draft


@cache
def _published_at() -> re.Pattern[str]:
    """Matches "accepted at XYZ" and "发表于 XYZ", with no year; does not match "accepted at once"."""
    lead_in = rf"(?i:{alternatives('published')})\s?(?:(?:in|at|to) (?:the )?|[于在] ?)"
    return re.compile(rf"{lead_in}([A-Z][A-Za-z&/]+(?: (?:(?:on|of|and|for) )?[A-Z][A-Za-z&/]+){{0,8}})")


def find_credits(text: TracedText) -> list[Credit]:
    """The authors, venues and years that a stretch of running text gives, in order."""
    found: list[Credit] = []
    for credit in (*_venues(text), *_bylines(text), *_possessors(text), *_years(text)):
        if not any(credit.start < other.end and other.start < credit.end for other in found):
            found.append(credit)
    return sorted(found, key=lambda credit: credit.start)


def _venues(text: TracedText) -> Iterator[Credit]:
    for hit in _WORDS_THEN_YEAR.finditer(text.text):
        # The words before a venue may be capitalised too, as in "Presented At XYZ 2020".
        starts = [hit.start() + word.start() for word in _CAPITAL_START.finditer(hit[0])]
        for start in starts:
            draft = read_publication(text[start : hit.end()])
            if draft and draft.has(Field.VENUE) and venues.identify(draft.values(Field.VENUE)[0]):
                yield Credit(start, hit.end(), draft)
                break
    for hit in _published_at().finditer(text.text):
        if (draft := read_publication(text[hit.start(1) : hit.end(1)])) and draft.has(Field.VENUE):
            yield Credit(*hit.span(1), draft)


def _bylines(text: TracedText) -> Iterator[Credit]:
    for hit in _BYLINE.finditer(text.text):
        start = hit.start() if hit["by"] else _without_opening_words(hit)
        people = text[start : hit.end()]
        # A lone "Name (2020)" is a person only where it goes on to introduce something.
        is_subject = hit["dated"] and cue("introduces").search(text.text, hit.end(), hit.end() + _VERB_REACH)
        draft = (hit["by"] and read_institution(people)) or read_byline(people, is_dated=bool(hit["dated"]))
        if not draft and is_subject and (draft := read_byline(people, is_labelled=True)):
            draft.doubt_all()
        if draft:
            yield Credit(start, hit.end(), draft)


def _without_opening_words(byline: re.Match[str]) -> int:
    """Where the people start, in "Recently Doe et al." and in "In Name, Doe et al."."""
    start = byline.start()
    words = list(re.finditer(r"\S+", re.sub(AND_OTHERS, "", byline[0])))
    for word, following in pairwise(words):
        if is_ordinary(word[0]) and not start - byline.start() < word.start() and word[0][0].isupper():
            start = byline.start() + following.start()
        elif word[0].endswith(",") and (start > byline.start() or _TWO_CAPITALS.search(word[0])):
            return byline.start() + following.start()
    return start


def _possessors(text: TracedText) -> Iterator[Credit]:
    for hit in _POSSESSOR.finditer(text.text):
        start = _without_opening_words(hit)
        owner = text[start : hit.end()]
        draft = read_institution(owner) or (read_byline(owner, is_dated=True) if " and " in owner.text else None)
        if not draft and is_proper_name(owner.text) and not is_coined(owner.text):
            draft = Draft()
            draft.add_leftover(owner)
        if draft:
            draft.doubt_all()
            yield Credit(start, hit.end() + len("'s"), draft)


def _years(text: TracedText) -> Iterator[Credit]:
    for hit in _DATED.finditer(text.text):
        is_of_the_work = hit[0][0] in "(（" or cue("introduces").search(text.text) or cue("published").search(text.text)
        if is_of_the_work and (digits := YEAR.search(text.text, *hit.span())):
            draft = Draft()
            draft.add_year(text[digits.start() : digits.end()], int(digits[0]), is_guess=hit[0][0] not in "(（")
            yield Credit(*hit.span(), draft)


def credits_after(text: TracedText) -> Draft:
    """What the words after a work's name or identifier say of it, up to where they turn to another work."""
    own = text[:_REACH]
    own = own[: next((turn.start() for turn in turns_in(own.text)), None)]
    draft = Draft()
    for credit in find_credits(own):
        lead_in = own.text[max(0, credit.start - _LEAD_IN_REACH) : credit.start]
        if _NAME_THEN_BRACKET.search(lead_in) or (own.text[credit.start] in "(（" and lead_in.strip()):
            continue  # "Other (Venue 2020)" is about that other work
        is_cued = cue("published").search(lead_in) or own.text.startswith("by ", credit.start)
        draft.absorb(credit.draft, as_guess=not is_cued or bool(_UNSURE_CREDIT.search(lead_in)))
    return draft
