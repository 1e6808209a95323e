"""Finding where the list of authors that opens a reference ends, and the date that may follow it.

A list keeps to one form of name. Each form is tried, and the one that reads farthest wins. All patterns here are
matched against a text's shape.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from leadcheck.reading.extraction.references.shapes import YEAR, Lazy, listed
from leadcheck.text.normalise import NAME_PARTICLES

_PARTICLE = rf"(?:{'|'.join(sorted(NAME_PARTICLES))}|{listed('name_joints')})"
# Matches "Doe", "O'Neil", "d'Arc" and "Jean-pierre"; does not match "J" or "GPT4".
_WORD = r"(?!AND\b|ET AL)(?:[a-z]{1,3}['-]|St\. )?[A-Z](?:[A-Za-z]|['-] ?(?=[A-Za-z]))++(?!\d)"
_FAMILY = rf"(?:{_PARTICLE} ){{0,3}}{_WORD}(?: (?:{_PARTICLE} ){{0,2}}{_WORD}){{0,2}}"
_SUFFIX = r"(?:,? (?:Jr\b\.?|Sr\b\.?|III?\b|2nd|3rd))?"
_INITIAL = r"(?:(?:Yu|Ya|Th|Ch|Ph|Zh|Md)\.|[A-Z](?:\.?-[A-Za-z])?\.)"
# The "E." of "E. coli" opens a title, and is no initial.
_NO_SPECIES = rf"(?! (?!(?:and|und|et|{_PARTICLE})\b)[a-z]+\b[^'-])"
# Matches "J.", "J.-P." and "J. A."; does not match "J. A" or "JA".
_DOTTED = rf"{_INITIAL}(?:[ -]?{_INITIAL}{_NO_SPECIES}){{0,4}}"
# Matches "JA", "J-P" and "J A"; does not match "Ja".
_BARE = r"[A-Z](?:[ -]?[A-Z]|-[a-z]){0,3}(?![\w'-])"
_ENDS_NAME = r"(?=[,;:]| ?\(| (?:and|&) )"
_AFTER_FAMILY = rf"(?:{_DOTTED}(?: ?[A-Za-z]\.?{_ENDS_NAME}|(?: {_PARTICLE}){{1,2}}\b(?=[.,;:]| [(&]))?|{_BARE})"
_MIDDLE = rf"(?:{_INITIAL} ?|[A-Z] |{_PARTICLE} |{_WORD} |[(\"“]{_WORD}[)\"”] )"

# Matches "Doe, J. A." and "van Dam, J"; does not match "Doe, Jane".
_FAMILY_COMMA_INITIALS = Lazy(rf"{_FAMILY}{_SUFFIX}, ?{_AFTER_FAMILY}{_SUFFIX}")
# Matches "Doe JA", "DOE J A", "Doe J.A." and "Doe (J.)"; does not match "Doe, J.".
_FAMILY_INITIALS = Lazy(rf"{_FAMILY} (?:{_AFTER_FAMILY}|\({_DOTTED}\)){_SUFFIX}")
# Matches "J. A. Doe", "J.-P. van Dam" and "JA Doe"; does not match "Jane Doe".
_INITIALS_FAMILY = Lazy(
    rf"(?:{_INITIAL}[ -]?|[A-Z]{{1,2}} )(?:{_INITIAL}[ -]?|[a-z]\. |[A-Z] ){{0,4}}{_FAMILY}{_SUFFIX}"
)
# Matches "Jane Doe", "Jane A. van Dam" and "J. Doe"; does not match "Doe".
_GIVEN_FAMILY = Lazy(rf"(?:{_WORD} |{_INITIAL}[ -]?|[A-Z] ){_MIDDLE}{{0,4}}{_WORD}{_SUFFIX}")
# Matches "Doe, Jane" and "Doe, Jane A."; does not match "Doe, J.".
_FAMILY_COMMA_GIVEN = Lazy(
    rf"{_FAMILY}, (?:{_DOTTED} (?={_WORD}[.,]))?{_WORD}(?: {_WORD}){{0,2}}"
    rf"(?: {_DOTTED}(?: {_WORD}(?=\. [\"“(\d]|, ))?| [A-Z]\b(?![\w'-]))?(?: {_PARTICLE}\b(?=[.,]| {_PARTICLE}[.,])){{0,2}}{_SUFFIX}"
)
# Matches "Doe" and "van Dam"; does not match "Jane Doe".
_FAMILY_ALONE = Lazy(rf"(?:{_PARTICLE} ){{0,3}}{_WORD}")
# Matches "张三"; does not match "Zhang".
_CHINESE_NAME = Lazy(r"(?:(?!等)[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af·]){2,5}+")
# A name that fits no form, such as a team's or one in lower case. Matches "Acme-AI" and "jane doe"; not "a: b".
_ODD_NAME = Lazy(r"[A-Za-z][\w'-]*+(?: (?!and |et al)[A-Za-z][\w'-]*+){0,3}(?:,? [a-z]\.)?")

# Matches ", ", "; and " and ", ... & "; does not match ". ".
_SEPARATOR = Lazy(
    rf"(?:[,;]? ?(?P<gap>\.\.\.|…|\. \. \.),? ?(?:& |and )?| ?[,;]? (?P<last>{listed('conjunctions')}) | ?[,;] ?)"
)
# Matches ", et al." and " 等"; does not match " etc.".
_AND_OTHERS = Lazy(rf"[,;]? ?(?:& )?{listed('and_others')}")
# Matches " (Eds.)" and ", editors"; does not match ", Editing".
_AS_EDITORS = Lazy(rf"(?i:,? \({listed('editors')}\.?\)|, (?:editors?|eds?)(?=[.,]))")
# Matches " (2020a)", ". (2020, May 3)", ", 2020." and " (n.d.)"; does not match ". 2020 in review".
_DATE = Lazy(
    rf"[.,:]? ?(?:[(\[](?:[A-Z][a-z]+\.? (?:\d\d?, )?)?(?:(?P<bracketed>{YEAR})[a-z]?(?:[,/ ][^()]{{1,24}})?|n\. ?d\.|in press|forthcoming)[)\]]"
    rf"|(?P<bare>{YEAR})[a-z]?(?: \[{YEAR}\])?(?=[.,:;] | [\"“‘«'])|n\.d(?=\.))"
)
# What parts the authors, or their date, from the title. Matches ". " and ": "; does not match "-".
_BEFORE_TITLE = Lazy(r" ?[.,:;]{1,2} ?| ")
# Matches "———" and "---"; does not match "—".
_SAME_AS_ABOVE = Lazy(r"[—–_-]{2,12}(?=[.,] | \()")
# The name of an organisation. Matches "U.S. Bureau of Examples" in "U.S. Bureau of Examples. (2020)"; not "a b".
_GROUP = Lazy(rf"(?:[A-Z]\. ?){{0,3}}[^\W\d_a-z](?:(?!,? \(?{YEAR})[^.:;\"“—–|/\[]|\.(?=[a-z]{{2}})){{1,120}}+")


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
    is_odd: bool = False  # a name fits no form, so the list may have been misread


# Each form of list, as the pattern of its first name and those of its later ones. An earlier form wins a tie.
_LISTS = (
    (Form.INITIALS, _FAMILY_COMMA_INITIALS, (_FAMILY_COMMA_INITIALS,)),
    (Form.INITIALS, _FAMILY_COMMA_INITIALS, (_INITIALS_FAMILY,)),
    (Form.INITIALS, _FAMILY_INITIALS, (_FAMILY_INITIALS,)),
    (Form.INITIALS, _INITIALS_FAMILY, (_INITIALS_FAMILY,)),
    (Form.FULL, _GIVEN_FAMILY, (_GIVEN_FAMILY,)),
    (Form.FULL, _FAMILY_COMMA_GIVEN, (_GIVEN_FAMILY,)),
    (Form.FULL, _FAMILY_COMMA_GIVEN, (_FAMILY_COMMA_GIVEN, _FAMILY_COMMA_INITIALS)),
    (Form.FULL, _CHINESE_NAME, (_CHINESE_NAME,)),
    (Form.FAMILY, _FAMILY_ALONE, (_FAMILY_ALONE,)),
)


def find_byline(shape: str) -> Byline | None:
    """The list of people that opens a text, or None."""
    bylines = [byline for form, first, later in _LISTS if (byline := _scan(shape, form, first, later))]
    return max(bylines, key=lambda byline: _reach(shape, byline), default=None)


def find_group_byline(shape: str) -> Byline | None:
    """The phrase or the rule that opens a text where its authors would stand, or None."""
    if rule := _SAME_AS_ABOVE.match(shape):
        return _closed(shape, Form.NONE, 0, rule.end())
    group = _GROUP.match(shape)
    return _closed(shape, Form.GROUP, 1, group.end()) if group else None


def _reach(shape: str, byline: Byline) -> tuple[int, bool]:
    """A sort key for the readings of a list: the longest is best, unless it runs on into a title."""
    # "Doe J. Zeta: a tool" and "Doe J. Fast Tools. In" are not by "Doe J. Zeta" or "Doe J. Fast Tools".
    after_initial = shape[: byline.end].rpartition(". ")[2]
    is_one_name = byline.form is Form.FULL and byline.people == 1 and not byline.is_dated
    has_initial = (
        len(after_initial) < byline.end and not after_initial.endswith(".") and "al" not in after_initial.split()
    )
    runs_on = (
        is_one_name and has_initial and (byline.closer == ":" or (" " in after_initial and after_initial[0].isupper()))
    )
    return 0 if runs_on else byline.end, not byline.is_odd


def _scan(shape: str, form: Form, first: Lazy, later: tuple[Lazy, ...]) -> Byline | None:
    """The longest list in one form that ends as a list of authors does."""
    best = None
    for people, (end, is_odd) in enumerate(_name_ends(shape, first, later), 1):
        others = _AND_OTHERS.match(shape, end)
        byline = _closed(shape, form, people, others.end() if others else end)
        if byline and not (form is Form.FAMILY and not others and (people == 1 or not byline.is_dated)):
            best = byline._replace(is_odd=is_odd)
    return best


def _name_ends(shape: str, first: Lazy, later: tuple[Lazy, ...]) -> Iterator[tuple[int, bool]]:
    """Where each name of a list ends, and whether the list has had an odd name by then."""
    name = first.match(shape)
    is_odd = not name
    name = name or (_odd_name(shape, 0, later) if first in later else None)
    is_closed = False
    while name:
        yield name.end(), is_odd
        separator = _SEPARATOR.match(shape, name.end())
        if not separator or _AND_OTHERS.match(shape, name.end()) or (is_closed and not separator["last"]):
            return
        is_closed, is_among_others = bool(separator["last"] or separator["gap"]), name.start() > 0
        name = _regular_name(shape, separator.end(), later)
        if not name:
            is_odd = True
            name = _odd_name(shape, separator.end(), later, is_last=is_closed, is_among_others=is_among_others)


def _regular_name(shape: str, start: int, patterns: tuple[Lazy, ...]) -> re.Match[str] | None:
    return next(filter(None, (pattern.match(shape, start) for pattern in patterns)), None)


def _odd_name(
    shape: str, start: int, later: tuple[Lazy, ...], *, is_last: bool = False, is_among_others: bool = False
) -> re.Match[str] | None:
    """A name that fits no form, where the list plainly goes on after it or ends with it."""
    name = _ODD_NAME.match(shape, start)
    if not name or _FAMILY_ALONE in later:
        return None
    if is_last or (start and _AND_OTHERS.match(shape, name.end())):
        return name if is_among_others or not is_last or " " not in name[0] or _DATE.match(shape, name.end()) else None
    separator = _SEPARATOR.match(shape, name.end())
    following = _regular_name(shape, separator.end(), later) if separator else None
    if not separator or not following or (not start and len(name[0].split()) > 2):
        return None
    further = _SEPARATOR.match(shape, following.end())
    goes_on = _AND_OTHERS.match(shape, following.end()) or (further and _regular_name(shape, further.end(), later))
    is_dated = _DATE.match(shape, following.end()) and (is_among_others or not start)
    return name if goes_on or is_dated or (separator["last"] and (is_among_others or " " not in name[0])) else None


def _closed(shape: str, form: Form, people: int, end: int) -> Byline | None:
    """The byline whose names end here, if a date or punctuation follows them."""
    editors = _AS_EDITORS.match(shape, end)
    after = editors.end() if editors else end
    date = _DATE.match(shape, after)
    after = date.end() if date else after
    gap = _BEFORE_TITLE.match(shape, after)
    closer = (gap[0].strip()[-1:] if gap else "") or ("." if shape[after - 1] == "." else "")
    title_start = gap.end() if gap else after
    if not (closer or date or shape[title_start : title_start + 1] in ('"', "“", "«", "")):
        return None
    digits = date and ("bracketed" if date["bracketed"] else "bare" if date["bare"] else "")
    year = date.span(digits) if date and digits else None
    return Byline(form, people, end, year, bool(date), closer, title_start)
