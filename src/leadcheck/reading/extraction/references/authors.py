"""Finding where the list of authors that opens a reference ends, and the date that may follow it.

A list keeps to one form of name. Each form is tried, and the one that reads farthest wins. All patterns here are
matched against a text's shape.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from leadcheck.reading.extraction.references import names
from leadcheck.reading.extraction.references.shapes import YEAR, listed
from leadcheck.reading.extraction.references.signs import Likeness, container_likeness
from leadcheck.text.patterns import lazy

# Matches all of ", ", "; and " and ", ... & "; does not match ". ".
_SEPARATOR = lazy(
    r"[,;]? ?(?P<gap>\(?(?:\.\.\.|…|\. \. \.)\)?),? ?(?:& |and )?"
    rf"| ?[,;]? (?P<last>{listed('conjunctions')}) | ?[,;] ?"
)
# Matches all of ", et al." and " 等"; does not match " etc.".
_AND_OTHERS = lazy(rf"[,;]? ?(?:& )?{listed('and_others')}")
# A group that signs after the people. Matches "; for the Zeta Study Group. "; does not match ". Group theory. ".
_SIGNING_GROUP = lazy(
    rf"\.?[;,] (?:(?:for|on behalf of) )?(?:the )?[A-Z][\w '-]{{1,100}} {listed('signing_groups')}(?=\. )"
)
# Matches " (Eds.)" and ", editors."; does not match ", Editing".
_AS_EDITORS = lazy(rf"(?i:,? \({listed('editors')}\.?\)|, (?:editors?|eds?)(?=[.,]))")
# The group for which people sign. Matches " (Zeta Collaboration)"; does not match " (2020)" or " (Eds.)".
_COLLABORATION = lazy(r" [(\[][^()\[\]]{1,120} (?:Collaborations?|Collab\.|Consortium|Team|Group)[)\]]")
# The same by its bare name, which is known only after "et al.". Matches " (Zeta, Eta), "; does not match " (2020),".
_BARE_COLLABORATION = lazy(r" [(\[][A-Z][^()\[\]]{1,60}(?<!\d{4})[)\]](?=, )")
_DATE_IN_BRACKETS = (
    rf"[(\[](?:[A-Z][a-z]+\.? (?:\d\d?, )?)?"
    rf"(?:(?P<bracketed>{YEAR})[a-z]?(?:[,/ ][^()]{{1,24}})?|n\. ?d\.|in press|forthcoming)[)\]]"
)
# The date after the authors. A bare year also counts between a name and a capital.
# Matches " (2020a)", ". (2020, May 3)", ", 2020. " and " (n.d.)"; does not match ". 2020 Vision".
_DATE = lazy(
    rf"[.,:]? ?(?:{_DATE_IN_BRACKETS}|n\.d(?=\.)"
    rf"|(?P<bare>{YEAR})[a-z]?(?: \[{YEAR}\])?(?![,;] ?\d+ ?[,:(])(?:(?=[.,:;] | [\"“‘«'])|(?<=\w \d{{4}})(?= [A-Z])))"
)
# What parts the authors, or their date, from the title. Matches all of ". " and ": "; does not match "-".
_BEFORE_TITLE = lazy(r" ?[.,:;]{1,2} ?| ")
# What shows where a list ends that no form could read. Matches " et al.", " (2020)" and ", “"; does not match ", Jane".
_LANDMARK = lazy(rf",? {listed('and_others')}|[.,]? \({YEAR}[a-z]?\)|[.,] {YEAR}[a-z]?[.:] |(?<=[.,]) [\"“‘]")
# Matches "J." and the "J" of "Doe J,"; does not match "Jo".
_AN_INITIAL = lazy(r"\b[A-Z]\.|\b[A-Z]{1,2}(?:,|$)")
# A word that no name has. Matches "tools" and "12"; does not match "van", "and" or "Doe".
_NOT_OF_A_NAME = lazy(rf"(?<![^ ])(?!(?:{names.PARTICLE}|{listed('conjunctions')})\b)[a-z]{{2,}}\b(?!['-])|[\d:?!]")
# The rule that stands for the authors of the entry above. In a PDF it may be drawn, and leave only its comma.
# Matches "———. ", "--, ", "— (2020)" and ", Zeta"; does not match "— Zeta".
_SAME_AS_ABOVE = lazy(rf"(?:[—–_―─⸺⸻-]{{1,12}}|{listed('same_authors')})(?=[.,:] | [(\"“])|(?=, \S)")
# The name of an organisation. Matches all of "U.S. Bureau of Examples"; does not match "a: b" or "Acme (2020)".
_GROUP = lazy(rf"(?:[A-Z]\. ?){{0,3}}[^\W_](?>(?:(?!,? \(?{YEAR}|, [\"“])[^.:;\"“—–|/\[]|\.(?=[a-z]{{2}})){{1,120}})")
# Matches all of "jane doe" and "Wen tau Yih"; does not match "Tools for Thought" or "Fast new tools".
_ODD_FIRST_NAME = lazy(r"\S+(?: \S+)?|[A-Z][a-z]{1,5} (?!(?:of|in|on|to|at|by|for|and|the|with)\b)[a-z]{2,5} [A-Z]\w+")
# Short phrases with commas between them, as a long list of names and handles has.
# Matches all of "jdoe, Roe, K., & Poe, E."; does not match "Fast tools. In Doe, J., Roe, K.".
_LIST_OF_HANDLES = lazy(r"(?>(?:(?>(?:[A-Za-z][\w'-]*+ ?|(?<=\b[A-Z])\.[ -]?|[&…] ){1,8})(?:, |$)){4,})")
_QUOTES = ('"', "“", "‘", "«")
_LANDMARK_REACH = 600  # characters after the names that could be read


class Form(Enum):
    """How a list writes its names."""

    INITIALS = auto()  # nothing but a reference opens so
    FULL = auto()  # so may a title in capitals, or a list of things
    FAMILY = auto()  # as a note or a sentence names people
    GROUP = auto()  # any phrase, taken for the name of an organisation
    NONE = auto()  # a rule that stands for the authors of the entry above


class Byline(NamedTuple):
    """The opening of a reference, up to its title."""

    form: Form
    people: int  # how many names were read
    end: int  # of the names
    year: tuple[int, int] | None  # the span of its digits
    is_dated: bool  # a date follows the names, if only "n.d."
    closer: str  # the punctuation before the title
    title_start: int
    is_cut_short: bool = False  # it ends in "et al."
    is_odd: bool = False  # a name fits no form, so the list may have been misread


class _ListForm(NamedTuple):
    form: Form
    first: re.Pattern[str]
    later: tuple[re.Pattern[str], ...]


# An earlier form wins a tie.
_LIST_FORMS = (
    _ListForm(Form.INITIALS, names.FAMILY_COMMA_INITIALS, (names.FAMILY_COMMA_INITIALS,)),
    _ListForm(Form.INITIALS, names.FAMILY_COMMA_INITIALS, (names.INITIALS_FAMILY,)),
    _ListForm(Form.INITIALS, names.FAMILY_INITIALS, (names.FAMILY_INITIALS,)),
    _ListForm(Form.INITIALS, names.INITIALS_FAMILY, (names.INITIALS_FAMILY,)),
    _ListForm(Form.FULL, names.GIVEN_FAMILY, (names.GIVEN_FAMILY,)),
    _ListForm(Form.FULL, names.FAMILY_COMMA_GIVEN, (names.GIVEN_FAMILY,)),
    _ListForm(Form.FULL, names.FAMILY_COMMA_GIVEN, (names.FAMILY_COMMA_GIVEN, names.FAMILY_COMMA_INITIALS)),
    _ListForm(Form.FULL, names.FAMILY_COMMA_INITIALS, (names.GIVEN_FAMILY,)),
    _ListForm(Form.FULL, names.CHINESE_NAME, (names.CHINESE_NAME,)),
    _ListForm(Form.FAMILY, names.FAMILY_ALONE, (names.FAMILY_ALONE,)),
)


@lru_cache(maxsize=64)  # an entry is first told from a line of fields, and then read
def find_byline(shape: str) -> Byline | None:
    """The list of people that opens a text, or None."""
    if _SAME_AS_ABOVE.match(shape):
        return None
    bylines = [byline for form in _LIST_FORMS if (byline := _scan(shape, form))]
    fitting = [byline for byline in bylines if not any(_runs_on(shape, byline, other) for other in bylines)]
    best = max(fitting, key=lambda byline: (byline.end, not byline.is_odd), default=None)
    return _up_to_landmark(shape, best) or best


def find_group_byline(shape: str) -> Byline | None:
    """The phrase or the rule that opens a text where its authors would stand, or None."""
    if rule := _SAME_AS_ABOVE.match(shape):
        alone = _closed(shape, Form.NONE, 0, rule.end())
        return _up_to_landmark(shape, alone) or alone
    group = _GROUP.match(shape)
    return _closed(shape, Form.GROUP, 1, group.end()) if group else None


def _runs_on(shape: str, byline: Byline, other: Byline) -> bool:
    """Whether a reading takes the title's first words for a name: "Doe J. Zeta: a tool" is not by "Doe J. Zeta"."""
    if other.is_odd or other.end >= byline.end or byline.is_dated or byline.is_cut_short:
        return False
    if other.closer == "," and other.form is Form.FULL and other.people > byline.people and byline.closer != ".":
        return (
            True  # "Jane Doe, John Roe, and Ann Poe, Zeta: a tool" is not by two people with their family names first
        )
    if other.closer != ".":  # "J. Doe, Fast Tools, Acme" has one author, unless a title in quotes is still to come
        is_mixed = (
            other.form is Form.INITIALS
            and byline.form is Form.FULL
            and not _AN_INITIAL.search(shape[other.end : byline.end])
        )
        return is_mixed and other.closer == byline.closer == "," and not shape.startswith(_QUOTES, byline.title_start)
    is_one_family_name = " " not in shape[other.title_start : byline.end].removeprefix("van ").removeprefix("de ")
    if other.people == byline.people == 1:
        return byline.closer == ":" or not is_one_family_name
    return other.people >= byline.people or (byline.is_odd and byline.closer != ".")


def _scan(shape: str, form: _ListForm) -> Byline | None:
    """The longest list in one form that ends as a list of authors does."""
    best = None
    for people, (end, is_odd) in enumerate(_name_ends(shape, form), 1):
        byline = _closed(shape, form.form, people, end)
        if not byline:
            continue
        # One word with a year is as often a work's name, and words with commas are any list.
        if form.form is not Form.FAMILY or byline.is_cut_short or (people > 1 and byline.is_dated):
            best = byline._replace(is_odd=is_odd)
    return best


def _name_ends(shape: str, form: _ListForm) -> Iterator[tuple[int, bool]]:
    """Where each name of a list ends, and whether the list has had an odd name by then."""
    name = form.first.match(shape)
    is_odd, is_closed = not name, False
    if not name and form.first in form.later:
        name = _odd_name_before_others(shape, 0, form)
    while name:
        yield name.end(), is_odd
        separator = _SEPARATOR.match(shape, name.end())
        if not separator or _AND_OTHERS.match(shape, name.end()) or (is_closed and not separator["last"]):
            return
        is_closed, start = bool(separator["last"] or separator["gap"]), separator.end()
        name = _regular_name(shape, start, form)
        if not name:
            is_odd = True
            name = _odd_last_name(shape, start, form) if is_closed else _odd_name_before_others(shape, start, form)


def _regular_name(shape: str, start: int, form: _ListForm) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(shape, start) for pattern in form.later)), None)


def _odd_last_name(shape: str, start: int, form: _ListForm) -> re.Match[str] | None:
    """A name that fits no form, after the "and" that closes a list."""
    name = names.ODD_NAME.match(shape, start) if form.form is not Form.FAMILY else None
    is_cut_at_initial = name and _AN_INITIAL.search(name[0])
    return None if is_cut_at_initial else name


def _odd_name_before_others(shape: str, start: int, form: _ListForm) -> re.Match[str] | None:
    """A name that fits no form, where the list plainly goes on after it."""
    name = names.ODD_NAME.match(shape, start) if form.form is not Form.FAMILY else None
    if not name or not (start or _ODD_FIRST_NAME.fullmatch(name[0])):
        return None
    if start and _AND_OTHERS.match(shape, name.end()):
        return name
    separator = _SEPARATOR.match(shape, name.end())
    following = _regular_name(shape, separator.end(), form) if separator else None
    if not separator or not following:
        return None
    further = _SEPARATOR.match(shape, following.end())
    goes_on = _AND_OTHERS.match(shape, following.end()) or (further and _regular_name(shape, further.end(), form))
    ends_here = _DATE.match(shape, following.end()) or (separator["last"] and shape.startswith(". ", following.end()))
    return name if goes_on or ends_here else None


def _up_to_landmark(shape: str, read: Byline | None) -> Byline | None:
    """A list that mixes forms or has a misprint, where a date, an "et al." or a quote shows how far it goes."""
    if read and (read.is_dated or read.is_cut_short):
        return None
    start = read.title_start if read else 0
    landmark = _LANDMARK.search(shape[: start + _LANDMARK_REACH], max(0, start - len(", ")))
    if not landmark or landmark.start() <= start:
        return None
    unread = shape[start : landmark.start()]
    initials = len(list(_AN_INITIAL.finditer(unread)))
    goes_on = bool(read) and (unread.startswith(("and ", "& ")) or bool(_AND_OTHERS.match(landmark[0])))
    has_other_words = _NOT_OF_A_NAME.search(unread) and not (read and _LIST_OF_HANDLES.fullmatch(unread))
    if has_other_words or not (goes_on or initials > (0 if read else 1)):
        return None
    form = Form.NONE if read and read.form is Form.NONE else Form.INITIALS
    byline = _closed(shape, form, read.people + 1 if read else initials, landmark.start())
    is_title_next = byline and container_likeness(shape[byline.title_start :]) is not Likeness.PLAIN
    return byline._replace(is_odd=True) if byline and is_title_next else None


def _closed(shape: str, form: Form, people: int, end: int) -> Byline | None:
    """The byline whose names end here, if a date or punctuation follows them."""
    others = _AND_OTHERS.match(shape, end)
    end = others.end() if others else end
    if form is Form.INITIALS and (group := _SIGNING_GROUP.match(shape, end)):
        people, end = people + 1, group.end()
    role = _AS_EDITORS.match(shape, end) or _COLLABORATION.match(shape, end)
    role = role or (_BARE_COLLABORATION.match(shape, end) if others else None)
    after = role.end() if role else end
    date = _DATE.match(shape, after)
    after = date.end() if date else after
    gap = _BEFORE_TITLE.match(shape, after)
    title_start = gap.end() if gap else after
    closer = shape[max(0, after - 1) : title_start].rstrip()[-1:].strip() if gap else shape[after - 1]
    closer = closer if closer in (".", ",", ":", ";") else ""
    if not (closer or date or title_start == len(shape) or shape.startswith(_QUOTES, title_start)):
        return None
    year = date.span(date.lastgroup) if date and date.lastgroup else None
    return Byline(form, people, end, year, bool(date), closer, title_start, is_cut_short=bool(others))
