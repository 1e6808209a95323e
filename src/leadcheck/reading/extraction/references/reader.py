"""Deciding whether a text is a formatted reference, and putting its parts together."""

from __future__ import annotations

import re
from typing import NamedTuple

from leadcheck.biblio.people import read_authors
from leadcheck.model import ClaimKind, Field
from leadcheck.model.person import is_group
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.details import is_institution
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import add_head
from leadcheck.reading.extraction.phrases import is_sentence, is_title_length
from leadcheck.reading.extraction.references.authors import Byline, Form, find_byline, find_group_byline
from leadcheck.reading.extraction.references.container import ContainerReader
from leadcheck.reading.extraction.references.shapes import YEAR, Lazy, shape_of, single_spaced
from leadcheck.reading.extraction.references.signs import Likeness, container_likeness, is_container_alone
from leadcheck.reading.extraction.references.titles import TYPE_CODE, Title, all_titles, find_title
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.normalise import CJK, NAME_PARTICLES, is_title_case
from leadcheck.text.ordinary import is_ordinary

# Up to its first punctuation a reference has only names, so this refuses most other entries at once.
# Matches "Doe, J", "Jane Doe (2020)" and "———."; does not match "Zeta — 2401.00001" or "Zeta (XYZ 2020)".
_MAY_OPEN_REFERENCE = re.compile(
    r"[^—–:：|(（\[.,，;。、]{1,130}+(?:[.,，;。、]|[(（](?:\d{4}|\w+\)|\w+\.)|: \w)|[—–]{2}"
)
# Matches "2020" in "(2020)"; does not match in "2020.12345".
_HAS_YEAR = Lazy(rf"(?<![\d.]){YEAR}(?!\d|\.\d)")
# Matches "and" in "One and Two"; does not match "Sand".
_JOINT = Lazy(r",| and | & | et al")
_LONGEST_AFTER_AUTHORS = 1500  # characters; what is longer is a paragraph
_ORDINARY_SHARE = 0.5  # some people are called Long or Page, but not most of a list
_NO_TITLE = "the reference gives neither a title nor an identifier"


class _Reference(NamedTuple):
    """A text that opens with a byline."""

    text: TracedText
    shape: str
    byline: Byline

    @property
    def names(self) -> str:
        return self.text.text[: self.byline.end]

    @property
    def rest(self) -> str:
        return self.shape[self.byline.title_start :]


def starts_with_authors(text: str) -> bool:
    """Whether a text opens as a formatted reference does."""
    reference = _open(TracedText.verbatim(text), is_expected=False)
    if not reference:
        return False
    byline = reference.byline
    if byline.form is Form.FULL and byline.people == 1 and not byline.is_dated and "," not in reference.names:
        return (
            byline.closer == "." and not is_container_alone(reference.rest) and bool(_HAS_YEAR.search(reference.rest))
        )
    return True


def read_reference(text: TracedText, *, is_expected: bool = False) -> Draft | None:
    """The draft of a formatted reference, or None if the text is not one.

    `is_expected` says that the text stands in a list of references, where a doubtful opening is taken for authors.
    """
    reference = _open(text, is_expected=is_expected)
    if not reference or not reference.rest or len(reference.rest) > _LONGEST_AFTER_AUTHORS:
        return None
    text, shape, byline = reference
    if is_container_alone(reference.rest) or any(mark.start == byline.title_start for mark in _identifiers(text)):
        return _without_title(reference)
    title = find_title(shape, byline.title_start, text.marks, is_comma_style=byline.closer == ",")
    if not _is_reference(reference, title, is_expected=is_expected):
        return None
    return _draft_of(reference, title._replace(is_sure=title.is_sure and not _may_be_no_title(reference, title)))[0]


def possible_titles(wording: str) -> list[str]:
    """Every stretch of a reference that could be its title, shortest first."""
    reference = _open(TracedText.verbatim(wording).with_identifiers(), is_expected=True)
    return list(_titles_by_words(reference)) if reference else []


def read_with_title(wording: str, title: str) -> Draft | None:
    """The draft of a reference whose title is known to be this one of its `possible_titles`.

    None if the words after that title would go unchecked, as they may then be words that were added to it.
    """
    reference = _open(TracedText.verbatim(wording).with_identifiers(), is_expected=True)
    place = _titles_by_words(reference).get(title) if reference else None
    if not reference or not place:
        return None
    draft, container = _draft_of(reference, place)
    is_placed = draft.has(Field.VENUE) or container_likeness(reference.shape[place.rest :])
    return draft if is_placed and not container.opens_with_place else None


def _titles_by_words(reference: _Reference) -> dict[str, Title]:
    titles = all_titles(reference.shape, reference.byline.title_start, reference.text.marks)
    return {reference.text.text[title.start : title.end]: title for title in titles if title.start < title.end}


def _identifiers(text: TracedText) -> list[Mark]:
    return [mark for mark in text.marks if mark.style is Style.IDENTIFIER]


def _open(text: TracedText, *, is_expected: bool) -> _Reference | None:
    """The text with its byline, if it opens with one."""
    if not _MAY_OPEN_REFERENCE.match(text.text):
        return None
    text = single_spaced(text.strip())
    shape = shape_of(text.text)
    for byline in (find_byline(shape), find_group_byline(shape)):
        reference = _Reference(text, shape, byline) if byline else None
        if reference and _are_authors(reference, is_expected=is_expected) and not _goes_on_as_note(reference):
            return reference
    return None


def _are_authors(reference: _Reference, *, is_expected: bool) -> bool:
    """Whether a byline names authors, and is not a title, a work's name or the start of a sentence."""
    byline, names = reference.byline, reference.names
    if any(mark.start < byline.end for mark in _identifiers(reference.text)):
        return False
    has_type_code = bool(TYPE_CODE.search(reference.rest))
    if byline.form is Form.NONE:
        return is_expected
    if byline.form is Form.GROUP:
        is_named_so = is_institution(names) or (is_group(names) and is_title_case(names))
        is_placed_so = is_expected and byline.is_dated and is_title_case(names)
        return byline.closer != ":" and (has_type_code or is_placed_so or (is_named_so and byline.closer == "."))
    if CJK.search(names):
        return has_type_code or (is_expected and byline.closer == ".")
    if byline.form is Form.INITIALS and ("." in names or byline.people > 1):
        return True
    words = [word for word in re.findall(r"[^\W\d_]{3,}", names) if not word.islower() and word not in NAME_PARTICLES]
    ordinary = sum(map(is_ordinary, words))
    is_lenient = is_expected or byline.is_dated or byline.form is not Form.FULL
    return (
        has_type_code
        or ordinary < _ORDINARY_SHARE * len(words)
        or not words
        or (is_lenient and ordinary < len(words))
        or "et al" in names
        or (is_expected and "," in names and byline.people == 1)
    )


def _goes_on_as_note(reference: _Reference) -> bool:
    """Whether a dash or the rest of a sentence follows the byline, where a reference has its title."""
    byline, rest = reference.byline, reference.rest
    first_word = rest.partition(" ")[0]
    if rest[:1] in ("—", "–", "-", "|", "→") or (rest[:1] == "(" and byline.form is not Form.INITIALS):
        return True
    is_running_on = first_word.isalpha() and (first_word.islower() or bool(CJK.match(first_word)))
    if not is_running_on or is_container_alone(rest) or TYPE_CODE.search(rest):
        return False
    has_own_stop = byline.closer == "." and not reference.shape[: byline.title_start].rstrip().endswith("al.")
    return not has_own_stop and not (byline.form is Form.INITIALS and byline.closer == ":")


def _is_reference(reference: _Reference, title: Title, *, is_expected: bool) -> bool:
    """Whether the text as a whole is a reference. The less its byline shows that, the more the rest must."""
    text, shape, byline = reference
    words = shape[title.start : title.end]
    if not any(map(str.isalnum, words)) or _is_list_of_people(words, byline):
        return False
    has_date = byline.is_dated or bool(_HAS_YEAR.search(shape, title.end))
    is_set_off = (
        title.start > byline.title_start
        or title.rest > title.end + len(". ")
        or bool(TYPE_CODE.match(shape, title.end))
    )
    is_set_off = is_set_off or any(
        mark.start == title.start and not mark.style is Style.IDENTIFIER for mark in text.marks
    )
    if byline.form is Form.FAMILY:
        return is_set_off or byline.closer == "." or (is_title_length(words) and is_title_case(words))
    if byline.form is Form.GROUP:
        return (
            (has_date or bool(text.anchors))
            and container_likeness(words) is not Likeness.PLAIN
            or len(words.split()) > 2
            and has_date
        )
    is_plain_list = (
        byline.people > 1 or "et al" in reference.names or (byline.form is Form.INITIALS and "." in reference.names)
    )
    if is_plain_list and (byline.form is Form.INITIALS or byline.closer != ":"):
        return is_expected or has_date or bool(text.anchors) or is_set_off
    # One name, or names before a colon, may as well be a work's name with its description.
    has_container = bool(container_likeness(shape[title.rest :])) and bool(shape[title.rest :].strip(" ."))
    if byline.closer in (":", ";") and not byline.is_dated:
        return (
            has_date and has_container and (byline.people > 1 or "," in reference.names or byline.form is Form.INITIALS)
        )
    if is_expected:
        return has_date or is_set_off or not text.anchors
    return (
        has_date
        and (has_container or byline.is_dated)
        and (byline.closer == "." or is_set_off or byline.form is Form.INITIALS)
    )


def _is_list_of_people(words: str, byline: Byline) -> bool:
    """Whether what was taken for the title is the authors, as in "Short Title. Jane Doe, John Roe. Venue"."""
    if byline.form is Form.INITIALS or byline.is_dated or byline.people > 2 or not _JOINT.search(words):
        return False
    second = find_byline(f"{words}. ")
    names = re.findall(r"[A-Z][a-z]+", words)
    return bool(second and second.end >= len(words)) and sum(map(is_ordinary, names)) < _ORDINARY_SHARE * len(names)


def _may_be_no_title(reference: _Reference, title: Title) -> bool:
    """Whether what stands in the title's place may be the work's name, or a remark on it."""
    words, byline = reference.text.text[title.start : title.end], reference.byline
    is_informal = byline.form is Form.FAMILY and title.start == byline.title_start
    is_one_word = " " not in words and not CJK.search(words)
    return is_one_word or (is_informal and is_sentence(words) and not reference.shape[title.rest :].strip(" ."))


def _draft_of(reference: _Reference, title: Title) -> tuple[Draft, ContainerReader]:
    text, _, byline = reference
    words = text[title.start : title.end]
    is_name = byline.form is Form.FAMILY and not is_title_length(words.text)
    draft = Draft(strict=not is_name)
    is_byline_sure = _add_byline(draft, reference)
    if is_name:
        add_head(draft, words, is_guess=False)
    else:
        draft.add_title(words, is_guess=not title.is_sure)
    _add_anchors(draft, text)
    container = ContainerReader(draft, text[title.rest :], is_guess=not title.is_sure and not is_name)
    container.read()
    is_italic = any(mark.style is Style.ITALIC and mark.start == title.start for mark in text.marks)
    if is_italic and not draft.has(Field.VENUE) and not draft.has_paper_id:
        draft.kind = ClaimKind.UNINDEXED  # styles set the title of a book in italics, and not that of a paper
    if not is_name and (container.is_doubtful or not (title.is_sure and is_byline_sure)):
        draft.keep_wording(text)
    return draft, container


def _without_title(reference: _Reference) -> Draft | None:
    """The draft of a reference that goes from its authors straight to the venue or an identifier."""
    text, _, byline = reference
    if byline.form is not Form.INITIALS:
        return None
    if not text.anchors:
        return Draft.of_unreadable(text.text, _NO_TITLE)
    draft = Draft(strict=True)
    _add_byline(draft, reference)
    _add_anchors(draft, text)
    ContainerReader(draft, text[byline.title_start :], is_guess=False).read()
    return draft


def _add_byline(draft: Draft, reference: _Reference) -> bool:
    """Adds the authors and the year after them. Returns whether the names were surely read rightly."""
    text, _, byline = reference
    if byline.year:
        digits = text[slice(*byline.year)]
        draft.add_year(digits, int(digits.text))
    if byline.form is Form.NONE:
        draft.pass_over(text[: byline.end], "the authors of the entry above")
        return True
    written = text[: byline.end]
    names, has_more = ((written.text.strip(),), False) if byline.form is Form.GROUP else read_authors(written.text)
    is_sure = not byline.is_odd and len(names) == byline.people and byline.form is not Form.GROUP
    is_sure = is_sure or (byline.form is Form.GROUP and (is_group(names[0]) or is_institution(names[0])))
    draft.add_authors(written, names, et_al=has_more, is_guess=not is_sure)
    return is_sure


def _add_anchors(draft: Draft, text: TracedText) -> None:
    for anchor in text.anchors:
        add_anchor(draft, anchor)
