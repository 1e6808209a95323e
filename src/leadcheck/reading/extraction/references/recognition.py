"""Telling a formatted reference from an informal lead and from a sentence, which may also open with people's names."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.match import groups
from leadcheck.model.person import is_group
from leadcheck.reading.extraction.details import is_institution
from leadcheck.reading.extraction.phrases import is_capitalised_title
from leadcheck.reading.extraction.references.authors import Byline, Form, find_byline, find_group_byline
from leadcheck.reading.extraction.references.shapes import YEAR, listed, shape_of
from leadcheck.reading.extraction.references.signs import Likeness, container_likeness, is_container_alone
from leadcheck.reading.extraction.references.tidying import tidied
from leadcheck.reading.extraction.references.titles import TYPE_CODE, Title
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.normalise import CJK, WORD, is_title_case
from leadcheck.text.ordinary import is_ordinary
from leadcheck.text.patterns import lazy

# Up to its first punctuation a reference has only names, so this refuses most other entries at once.
# Matches "Doe, J", "Jane Doe (2020)" and "———."; does not match "Zeta — 2401.00001" or "Zeta (XYZ 2020)".
_MAY_OPEN_REFERENCE = lazy(
    r"[^—–:：|(（\[.,，;。、]{1,130}+(?:[.,，;。、]|[(（](?:\d{4}|\w+\)|\w+\.)|: \w)"
    r"|[—–]{2}|[—–][.,]? [(\"“]|[—–][.,] |, |[^—–:|]{3,130}? \d{4} [A-Z]"
)
# Matches "(2020)" and "XYZ'20"; does not match "2020.12345".
_A_YEAR = lazy(rf"(?<![\d.]){YEAR}(?!\d|\.\d)|[A-Z] ?'\d\d\b")
# Matches "See Doe"; does not match "Seely" or "See, J.".
_LEAD_IN = lazy(rf"{listed('lead_ins')}\.? [A-Z][a-z]")
# A title and what only a style sets after it.
# Matches "Fast tools, 2020. URL" and "Fast tools. Acme, 2020."; does not match "Fast tools. XYZ 2020." or "Fast tools".
_FORMAL_REST = lazy(rf"\S+ .{{3,400}}?(?:[,;] (?:[A-Z][a-z]+\.? )?{YEAR}[a-z]?\.(?: |$)|\. URL )")
_ORDINARY_SHARE = 0.5  # some people are called Long or Page, but not most of a list
_SHORTEST_NAME_WORD = 3  # letters; anything shorter may be initials
_SHORTEST_SURE_LIST = 3  # people; fewer names may be a short title in capitals


class Opening(NamedTuple):
    """A text that opens with a byline, and so may be a reference."""

    text: TracedText
    shape: str
    byline: Byline

    @property
    def names(self) -> str:
        """The authors as they are written."""
        return self.text.text[: self.byline.end]

    @property
    def rest(self) -> str:
        """The shape of all that follows the byline."""
        return self.shape[self.byline.title_start :]

    @property
    def is_lone_name(self) -> bool:
        """Whether the byline is one name with no comma, which may as well be a work's, as "Zeta Serve" is."""
        return self.byline.people == 1 and not self.byline.is_cut_short and "," not in self.names

    @property
    def is_plain_list(self) -> bool:
        """Whether the byline can only be people: several names, "et al.", or initials with their stops."""
        byline = self.byline
        return byline.people > 1 or byline.is_cut_short or (byline.form is Form.INITIALS and "." in self.names)

    @property
    def is_formal(self) -> bool:
        """Whether a style has set the rest: a quoted title, or a title between stops with a year or "URL" after it."""
        if self.byline.closer == ",":
            return self.rest.startswith(('"', "“"))
        return self.byline.closer == "." and bool(_FORMAL_REST.match(self.rest))

    @property
    def is_handle(self) -> bool:
        """Whether the byline is one word in the place of an author, as a company's or a blogger's name is."""
        return " " not in self.names and not self.names.isdecimal() and self.is_formal


def starts_with_authors(text: str) -> bool:
    """Whether a text opens as a formatted reference does."""
    opening = find_opening(TracedText.verbatim(text), is_expected=False)
    if not opening:
        return False
    if opening.is_plain_list or opening.byline.is_dated:
        return True
    # Two words and a stop may also be the end of a venue's name, wrapped to the start of a line.
    is_titled = container_likeness(opening.rest) is not Likeness.PLAIN and " " in opening.rest
    return opening.byline.closer == "." and is_titled and bool(_A_YEAR.search(opening.rest))


def find_opening(text: TracedText, *, is_expected: bool) -> Opening | None:
    """The text with its byline, if it opens with authors and does not go on as a note or a sentence."""
    if not _MAY_OPEN_REFERENCE.match(text.text) or _LEAD_IN.match(text.text):
        return None
    text = tidied(text)
    shape = shape_of(text.text)
    for find in (find_byline, find_group_byline):
        opening = Opening(text, shape, byline) if (byline := find(shape)) else None
        if opening and _are_authors(opening, is_expected=is_expected) and not _goes_on_as_note(opening):
            return opening
    return None


def _are_authors(opening: Opening, *, is_expected: bool) -> bool:
    """Whether a byline names authors, and is not a title, a work's name or the start of a sentence."""
    byline, names = opening.byline, opening.names
    if any(mark.style is Style.IDENTIFIER and mark.start < byline.end for mark in opening.text.marks):
        return False
    if byline.form is Form.NONE:
        return is_expected
    if byline.closer == "." and TYPE_CODE.search(opening.rest):
        return True
    if byline.form is Form.GROUP:
        return _is_group_author(opening, is_expected=is_expected)
    if CJK.search(names):
        return is_expected and byline.closer == "."
    if byline.is_cut_short or (byline.form is Form.INITIALS and (is_expected or not opening.is_lone_name)):
        return True
    is_inverted = byline.people == 1 and "," in names
    if is_expected and (is_inverted or byline.is_dated):
        return True
    is_likely = is_expected or is_inverted or (byline.is_dated and not opening.is_lone_name)
    return _ordinary_share(names) < (1 if is_likely else _ORDINARY_SHARE)


def _is_group_author(opening: Opening, *, is_expected: bool) -> bool:
    """Whether a phrase is an organisation by its words, or stands before a date as only authors do."""
    byline, names = opening.byline, opening.names
    if not names[0].isupper():
        return is_expected and opening.is_handle
    is_named_so = is_institution(names) or (is_group(names) and is_title_case(names))
    is_placed_so = is_expected and byline.is_dated and (is_title_case(names) or names.endswith(" team"))
    if (is_named_so and byline.closer == ".") or (is_placed_so and byline.closer != ":"):
        return True
    return is_expected and (opening.is_handle or (is_known_group(names) and opening.is_formal))


def is_known_group(names: str) -> bool:
    """Whether a byline is surely that of a company, a team or some other body."""
    return is_group(names) or is_institution(names) or (is_title_case(names) and groups.is_group(names))


def _ordinary_share(names: str) -> float:
    words = [word for word in WORD.findall(names) if len(word) >= _SHORTEST_NAME_WORD and not word.islower()]
    return sum(map(is_ordinary, words)) / max(1, len(words))


def _goes_on_as_note(opening: Opening) -> bool:
    """Whether a dash or the rest of a sentence follows the byline, where a reference has its title."""
    byline, rest = opening.byline, opening.rest
    if rest.startswith(("—", "–", "-", "|", "→")) or (rest.startswith("(") and byline.form is not Form.INITIALS):
        return True
    first_word = rest.partition(" ")[0]
    may_be_verb = (first_word.isalpha() and first_word.islower()) or CJK.match(first_word)
    if not may_be_verb or byline.form is Form.NONE or is_container_alone(rest) or TYPE_CODE.search(rest):
        return False
    if byline.form is Form.INITIALS and (byline.closer == ":" or byline.people >= _SHORTEST_SURE_LIST):
        return False
    is_stop_of_abbreviation = byline.is_cut_short and opening.shape[byline.end : byline.title_start] in ("", " ")
    return byline.closer != "." or is_stop_of_abbreviation


def is_reference(opening: Opening, title: Title, *, is_expected: bool) -> bool:
    """Whether the text as a whole is a reference. The less its byline shows that, the more the rest must."""
    text, shape, byline = opening
    words, container = shape[title.start : title.end], shape[title.rest :]
    if not WORD.search(words) or _is_title_first(opening, words):
        return False
    has_date = byline.is_dated or bool(_A_YEAR.search(container))
    has_container = bool(container.strip(" .")) and bool(container_likeness(container))

    if byline.form is Form.FAMILY:
        return title.is_set_off or byline.closer == "." or is_capitalised_title(words)
    if byline.form is Form.GROUP:
        is_venue = container_likeness(words) is Likeness.PLAIN and not has_container
        return (has_date or bool(text.anchors)) and not is_venue
    if byline.form is Form.FULL and byline.closer in (":", ";") and not byline.is_dated:
        # So does a work's name stand before its description.
        return has_date and has_container and (opening.is_plain_list or "," in opening.names)
    if opening.is_plain_list:
        return is_expected or has_date or title.is_set_off or bool(text.anchors)
    if is_expected:
        return has_date or title.is_set_off or not text.anchors
    is_closed = byline.closer == "." or title.is_set_off or byline.form is Form.INITIALS
    return has_date and is_closed and (has_container or byline.is_dated)


def _is_title_first(opening: Opening, words: str) -> bool:
    """Whether what was taken for the title is the authors, as in "Short Title. Jane Doe, John Roe. Venue"."""
    byline = opening.byline
    is_sure_byline = byline.people >= _SHORTEST_SURE_LIST or (byline.is_dated and not opening.is_lone_name)
    if byline.form is Form.INITIALS or is_sure_byline:
        return False
    second = find_byline(opening.rest)
    if not second or second.is_odd or second.end < len(words) or not (second.people > 1 or second.is_cut_short):
        return False
    return second.is_cut_short or _ordinary_share(words) < _ORDINARY_SHARE
