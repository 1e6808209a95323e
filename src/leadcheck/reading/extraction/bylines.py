"""Authors as an informal list names them: "Family et al.", "by Given Family", "Family 等"."""

from __future__ import annotations

import re

from leadcheck.biblio.people import read_authors
from leadcheck.reading.extraction.details import is_institution, split_year
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.traced import TracedText
from leadcheck.text.normalise import NAME_PARTICLES
from leadcheck.text.ordinary import is_ordinary
from leadcheck.text.patterns import lazy

# Matches " et al.", " and colleagues" and " 等人"; does not match " etc.".
AND_OTHERS = r"(?:,? et\.? al\b\.?| and (?:others|colleagues|co-?workers|co-?authors)| u\. ?a\.| ?等人?(?!待|于|价))"
# What cuts a list of authors short. Matches "Doe et al."; does not match "Doe and Roe".
_AND_OTHERS = lazy(AND_OTHERS)
# Matches "by " and "written by "; does not match "bytes ".
_BY = lazy(r"(?i:(?:(?:written|authored|led|proposed|introduced) )?by:? )|由")
# One word of a person's name. Matches "O'Neil", "Jean-pierre", "McKay" and "J.-P."; does not match "GPT4" or "of".
_NAME_WORD = lazy(r"[^\W\d_a-z][^\W\d_]*(?:['’.-]{1,2}[^\W\d_]+)*[.*†]?|[a-z]['’][A-Z]\w+")
# A given name cut to one letter. Matches "J. Doe"; does not match "ABC.".
_INITIAL = lazy(r"\b[A-Z]\.")
# Matches "ZETA" and "ZetaAI"; does not match "McKay".
_ACRONYM = lazy(r"[A-Z]{2}")
_ORDINARY_SHARE = 1 / 3  # some people are called Long or Page, and few lists have more of them than this
_MOST_NAME_WORDS = 5


def may_be_people(text: str) -> bool:
    """Whether the words between two commas have the shape of a name, or of two that are joined by "and"."""
    bare = _AND_OTHERS.sub("", f" {_BY.sub('', text, count=1)}")
    bare = re.sub(r" \(?(?:19|20)\d\d[a-z]?\)?$", "", bare)
    people = [person.split() for person in re.split(r" (?:and|&|和|与) ", bare) if person.strip()]
    return len(people) <= 2 and all(
        len(words) <= _MOST_NAME_WORDS and all(_NAME_WORD.fullmatch(word) or word in NAME_PARTICLES for word in words)
        for words in people
    )


def _is_unlike_a_name(word: str) -> bool:
    return is_ordinary(word) or bool(_ACRONYM.search(word))


def read_byline(text: TracedText, *, is_dated: bool = False, is_labelled: bool = False) -> Draft | None:
    """The authors, and the year after them, of a text that is wholly a list of people.

    `is_dated` says that a year follows, and `is_labelled` that a header or label calls the text the authors.
    """
    by = _BY.match(text.text)
    year, year_text, people, _ = split_year(text[by.end() if by else 0 :])
    people = people.strip(" ,(（")
    written, cut_short = _AND_OTHERS.subn("", people.text)
    names, has_more = read_authors(re.sub(r"[*†]| (?=[和与] )", "", written).replace("和 ", " and "))
    name_words = [word for name in names for word in name.split() if word not in NAME_PARTICLES]
    if not name_words:
        return None
    is_declared = bool(is_labelled or cut_short or has_more)
    is_whole = all(" " in name for name in names) or sum(" " in name for name in names) > 2
    if not is_declared:
        ordinary = sum(len(word) > 2 and _is_unlike_a_name(word) for word in name_words)
        is_list = len(names) > 1 and (is_whole or is_dated or year)
        if ordinary > _ORDINARY_SHARE * len(name_words) or any(map(is_institution, names)):
            return None
        if not (is_list or by or _INITIAL.search(written)):
            return None
    is_sure = is_declared or (is_whole and bool(len(names) > 2 or by or _INITIAL.search(written)))
    is_sure = is_sure or (len(names) == 2 and "," not in written and bool(is_dated or year))
    draft = Draft()
    draft.add_authors(people, names, et_al=bool(cut_short or has_more), is_guess=not is_sure)
    if year:
        draft.add_year(year_text, year)
    return draft
