"""Putting the parts of a formatted reference together as a draft."""

from __future__ import annotations

from leadcheck.biblio.people import read_authors
from leadcheck.model import ClaimKind, Field
from leadcheck.model.person import is_group
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.details import is_institution
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import add_head
from leadcheck.reading.extraction.phrases import is_sentence, is_title_length
from leadcheck.reading.extraction.references.authors import Form, find_byline
from leadcheck.reading.extraction.references.container import Container
from leadcheck.reading.extraction.references.recognition import Opening, find_opening, is_reference
from leadcheck.reading.extraction.references.signs import container_likeness, is_container_alone
from leadcheck.reading.extraction.references.titles import Title, all_titles, find_title
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.normalise import CJK, collapse_spaces
from leadcheck.text.patterns import lazy

# After this, a title may have started whose first words were read as a name. Matches ", "; does not match " ".
_BETWEEN_NAMES = lazy(r"[.,:] ")
# How a title opens that is really more authors. Matches "and J. Doe" and "Doe, J., "; does not match "E. coli".
_MORE_NAMES = lazy(r"(?:and|&) |[A-Z]\. ?(?:[A-Z]\.|[A-Z][a-z]+,)|[A-Z][\w'-]+,? [A-Z]{1,2}\.?[,;]")
# Matches "ffolkes-Doe J: " and "Ruiz Soto, A B, "; does not match "Fast tools: ".
_ODD_NAME = lazy(r"(?:\S+ ){1,2}[A-Z](?: ?[A-Z])?(?:[,;:] |\. [A-Z])")
# What only a citation style writes. Matches ". In XYZ", "arXiv preprint" and "12(3)"; does not match "XYZ 2020".
_FORMAL_CONTAINER = lazy(r"[.?] In:? |arXiv [Pp]reprint|\b(?:pp\.|pages|URL|CoRR)|\d ?\(\d|\d[-–]\d+[.,]")
_LONGEST_AFTER_AUTHORS = 1500  # characters; what is longer is a paragraph
_NAMES_THAT_MAY_BE_TITLE = 3
_NO_TITLE = "the reference gives neither a title nor an identifier"


def read_reference(text: TracedText, *, is_expected: bool = False) -> Draft | None:
    """The draft of a formatted reference, or None if the text is not one.

    `is_expected` says that the text stands in a list of references, where a doubtful opening is taken for authors.
    """
    opening = find_opening(text, is_expected=is_expected)
    if not opening or not 0 < len(opening.rest) <= _LONGEST_AFTER_AUTHORS:
        return None
    text, shape, byline = opening
    is_identifier_next = any(mark.style is Style.IDENTIFIER and mark.start == byline.title_start for mark in text.marks)
    if is_identifier_next or is_container_alone(opening.rest):
        return _without_title(opening)
    title = find_title(shape, byline.title_start, text.marks, is_comma_style=byline.closer == ",")
    if not is_reference(opening, title, is_expected=is_expected):
        return None
    is_byline_doubtful = _may_end_elsewhere(opening, title) or _may_be_name_of_work(opening, title)
    is_sure = title.is_sure and not is_byline_doubtful and not _may_be_no_title(opening, title)
    return _draft_of(opening, title._replace(is_sure=is_sure), is_byline_doubtful=is_byline_doubtful)


def possible_titles(wording: str) -> list[str]:
    """Every stretch of a reference that could be its title. Those that start where it was read to start come first."""
    return list(_readings(wording))


def read_with_title(wording: str, title: str) -> Draft | None:
    """The draft of a reference whose title is known to be this one of its `possible_titles`.

    None if the words after that title would go unchecked, since they may be words that were added to it.
    """
    if not (reading := _readings(wording).get(title)):
        return None
    opening, place = reading
    container = Container(opening.text[place.rest :], opening.text.anchors)
    is_checked = container.opens_with_known_part and container_likeness(opening.shape[place.rest :])
    return _draft_of(opening, place) if is_checked else None


def _readings(wording: str) -> dict[str, tuple[Opening, Title]]:
    """Each way to part a reference into its byline, title and container, by the words of the title."""
    opening = find_opening(TracedText.verbatim(wording).with_identifiers(), is_expected=True)
    if not opening:
        return {}
    text, shape, byline = opening
    gaps = list(_BETWEEN_NAMES.finditer(shape[: byline.end]))[-_NAMES_THAT_MAY_BE_TITLE:]
    shorter = [each for gap in gaps if (each := find_byline(shape[: gap.end()])) and each.title_start == gap.end()]
    return {
        text.text[title.start : title.end]: (opening._replace(byline=each), title)
        for each in (byline, *shorter)
        for title in all_titles(shape, each.title_start, text.marks)
        if title.start < title.end
    }


def _may_be_no_title(opening: Opening, title: Title) -> bool:
    """Whether what stands in the title's place may be the work's name, or a remark on the work."""
    words, byline = opening.text.text[title.start : title.end], opening.byline
    if " " not in words and not CJK.search(words):
        return True
    is_last = not opening.shape[title.rest :].strip(" .")
    return byline.form is Form.FAMILY and not title.is_set_off and is_last and is_sentence(words)


def _may_end_elsewhere(opening: Opening, title: Title) -> bool:
    """Whether the byline may have taken in the title's first words, or left its last names to the title."""
    byline = opening.byline
    if byline.is_dated or byline.is_cut_short or title.start > byline.title_start:
        return False
    is_inverted_pair = byline.people == 2 and " " not in opening.names.partition(",")[0] and ";" not in opening.names
    is_loosely_closed = byline.closer == "," or (byline.closer == ":" and is_inverted_pair)
    if byline.is_odd or (byline.form is Form.FULL and is_loosely_closed):
        return True
    return bool(_MORE_NAMES.match(opening.rest) or (byline.closer == "," and _ODD_NAME.match(opening.rest)))


def _may_be_name_of_work(opening: Opening, title: Title) -> bool:
    """Whether a lone name may be the work's, and the title its description, as in "Zeta Serve. A fast server. ID"."""
    byline = opening.byline
    if not opening.is_lone_name or title.is_set_off or is_institution(opening.names) or is_group(opening.names):
        return False
    if byline.form is Form.INITIALS:
        return byline.closer == ":"
    is_cited_formally = bool(_FORMAL_CONTAINER.search(opening.shape, title.end))
    return bool(opening.text.anchors) and not is_cited_formally


def _draft_of(opening: Opening, title: Title, *, is_byline_doubtful: bool = False) -> Draft:
    text, words = opening.text, opening.text[title.start : title.end]
    # "Doe et al., 2023. Zeta." is a note, which may call the work by its name.
    is_note = opening.byline.form is Form.FAMILY and not is_title_length(words.text)
    container = Container(text[title.rest :], text.anchors)
    is_sure = is_note or (title.is_sure and not container.has_lost_its_name)

    draft = Draft(strict=not is_note)
    is_byline_sure = _add_byline(draft, opening, is_guess=is_byline_doubtful)
    if is_note:
        add_head(draft, words, is_guess=False)
    else:
        draft.add_title(words, is_guess=not is_sure)
    for anchor in text.anchors:
        add_anchor(draft, anchor)
    container.add_to(draft, is_guess=not is_sure)

    is_italic = any(mark.style is Style.ITALIC and mark.start == title.start for mark in text.marks)
    if is_italic and not is_note and not draft.has(Field.VENUE) and not draft.has_paper_id:
        draft.kind = ClaimKind.UNINDEXED  # styles set the title of a book in italics, and not that of a paper
    if not is_note and not (is_sure and is_byline_sure and container.is_sure):
        draft.keep_wording(text)
    return draft


def _without_title(opening: Opening) -> Draft | None:
    """The draft of a reference that goes from its authors straight to the venue or an identifier."""
    text, _, byline = opening
    if byline.form is not Form.INITIALS:
        return None
    if not text.anchors:
        return Draft.of_unreadable(text.text, _NO_TITLE)
    draft = Draft(strict=True)
    _add_byline(draft, opening, is_guess=False)
    for anchor in text.anchors:
        add_anchor(draft, anchor)
    Container(text[byline.title_start :], text.anchors).add_to(draft, is_guess=False)
    return draft


def _add_byline(draft: Draft, opening: Opening, *, is_guess: bool) -> bool:
    """Adds the authors and the year after them. Returns whether the names were surely read rightly."""
    text, _, byline = opening
    written = text[: byline.end]
    if byline.year:
        digits = text[slice(*byline.year)]
        draft.add_year(digits, int(digits.text))
    if byline.form is Form.NONE:
        draft.pass_over(written, f"{written.text} (the authors of the entry above)")
        return True
    if byline.form is Form.GROUP:
        is_sure = is_group(written.text) or is_institution(written.text)
        draft.add_authors(written, [collapse_spaces(written.text)], et_al=False, is_guess=not is_sure)
        return is_sure
    people, has_more = read_authors(written.text)
    is_sure = not (is_guess or byline.is_odd) and len(people) == byline.people
    draft.add_authors(written, people, et_al=has_more, is_guess=not is_sure)
    return is_sure
