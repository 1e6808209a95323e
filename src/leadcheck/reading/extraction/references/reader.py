"""Putting the parts of a formatted reference together as a draft."""

from __future__ import annotations

from leadcheck.biblio.people import read_authors
from leadcheck.model import ClaimKind, Field
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.draft import Draft, Repeat
from leadcheck.reading.extraction.heads import add_head
from leadcheck.reading.extraction.phrases import is_sentence, is_title_length
from leadcheck.reading.extraction.references import names
from leadcheck.reading.extraction.references.authors import Form, find_byline
from leadcheck.reading.extraction.references.container import Container
from leadcheck.reading.extraction.references.recognition import Opening, find_opening, is_known_group, is_reference
from leadcheck.reading.extraction.references.repeats import read_repeat
from leadcheck.reading.extraction.references.signs import container_likeness, is_container_alone
from leadcheck.reading.extraction.references.titles import Title, all_titles, find_title
from leadcheck.reading.extraction.references.unsigned import read_unsigned_page
from leadcheck.reading.extraction.references.untitled import Position, add_position, find_position, read_later_position
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.data import word_set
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
# Matches "345 (2020); ", "345; K. Roe" and "345. (b) "; does not match "Doe, J.; " or "2020; 12".
_BETWEEN_WORKS = lazy(r"^\(a\) |(?<=[\d)])[.;] \([b-z]\) |(?:(?<=\d{4}\))|(?<=\d)(?=; [A-Z])); (?:and )?")
# A list's regular close. Matches "jane doe, and John Roe"; does not match "Jane Doe and john roe".
_REGULAR_LAST_NAME = lazy(rf", (?:and|&) {names.GIVEN_FAMILY.pattern}$")
_LONGEST_AFTER_AUTHORS = 1500  # characters; what is longer is a paragraph
_NAMES_THAT_MAY_BE_TITLE = 3
_NO_TITLE = "the reference gives neither a title nor an identifier"


def read_references(text: TracedText, *, is_expected: bool = False) -> list[Draft]:
    """The drafts of a formatted reference. There are several where physics strings works together with semicolons."""
    if is_expected and (repeat := read_repeat(text)):
        return [repeat]
    if drafts := _read_strung_together(text):
        return drafts
    draft = read_reference(text, is_expected=is_expected) or (read_unsigned_page(text) if is_expected else None)
    return [draft] if draft else []


def read_reference(text: TracedText, *, is_expected: bool = False) -> Draft | None:
    """The draft of a formatted reference, or None if the text is not one.

    `is_expected` says that the text stands in a list of references, where a doubtful opening is taken for authors.
    """
    opening = _find_short_opening(text, is_expected=is_expected)
    if not opening:
        return None
    if _has_no_title(opening):
        return _without_title(opening)
    title = _title_after(opening)
    if not is_reference(opening, title, is_expected=is_expected):
        return None
    is_byline_doubtful = _may_end_elsewhere(opening, title) or _may_be_name_of_work(opening, title)
    is_sure = title.is_sure and not is_byline_doubtful and not _may_be_no_title(opening, title)
    return _draft_of(opening, title._replace(is_sure=is_sure), is_byline_doubtful=is_byline_doubtful)


def is_formatted_reference(text: TracedText) -> bool:
    """Whether `read_reference` would give a draft. This is quicker than making it."""
    opening = _find_short_opening(text, is_expected=False)
    if opening and _has_no_title(opening):
        return bool(_without_title(opening))
    return bool(opening and is_reference(opening, _title_after(opening), is_expected=False))


def _find_short_opening(text: TracedText, *, is_expected: bool) -> Opening | None:
    opening = find_opening(text, is_expected=is_expected)
    return opening if opening and 0 < len(opening.rest) <= _LONGEST_AFTER_AUTHORS else None


def _title_after(opening: Opening) -> Title:
    text, shape, byline = opening
    return find_title(shape, byline.title_start, text.marks, is_comma_style=byline.closer == ",")


def _has_no_title(opening: Opening) -> bool:
    text, _, byline = opening
    if any(mark.style is Style.IDENTIFIER and mark.start == byline.title_start for mark in text.marks):
        return True
    return is_container_alone(opening.rest) or bool(_position_after(opening))


def _position_after(opening: Opening) -> Position | None:
    """The journal, volume and page that follow the authors at once, where a year is given too."""
    position = find_position(opening.shape, opening.byline.title_start)
    return position if position and (position.year or opening.byline.year) else None


def _read_strung_together(text: TracedText) -> list[Draft]:
    """The drafts of several references with no titles, or none unless every part of the text is one."""
    gaps = [edge for hit in _BETWEEN_WORKS.finditer(text.text) for edge in hit.span()]
    edges = [0, *gaps, len(text)] if gaps else []
    drafts: list[Draft] = []
    for part in filter(None, (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True))):
        opening = _find_short_opening(part, is_expected=True)
        draft = _without_title(opening) if opening and _position_after(opening) else None
        draft = draft or (read_later_position(part, drafts[-1]) if drafts else None)
        if not draft:
            return []
        drafts.append(draft)
    return drafts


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
    is_whole_name_first = byline.people == 1 and " " in opening.names.rpartition(",")[0]  # "Jane Doe, Zeta: a tool"
    is_loosely_closed = byline.closer == "," or (byline.closer == ":" and (is_inverted_pair or is_whole_name_first))
    is_end_odd = byline.is_odd and not (byline.closer == "." and _REGULAR_LAST_NAME.search(opening.shape[: byline.end]))
    if is_end_odd or (byline.form is Form.FULL and is_loosely_closed):
        return True
    return bool(_MORE_NAMES.match(opening.rest) or (byline.closer == "," and _ODD_NAME.match(opening.rest)))


def _may_be_name_of_work(opening: Opening, title: Title) -> bool:
    """Whether a lone name may be the work's, and the title its description, as in "Zeta Serve. A fast server. ID"."""
    byline = opening.byline
    if not opening.is_lone_name or title.is_set_off or is_known_group(opening.names):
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
    position = _position_after(opening)
    if byline.form is not Form.INITIALS and not (position and (opening.is_plain_list or byline.form is Form.NONE)):
        return None
    if not (text.anchors or position):
        return Draft.of_unreadable(text.text, _NO_TITLE)
    draft = Draft(strict=True)
    _add_byline(draft, opening, is_guess=False)
    if position:
        add_position(draft, text, position)
        return draft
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
        draft.repeat = Repeat(is_whole=False)
        return True
    if written.text in word_set("references", "nameless"):
        draft.pass_over(written)
        return True
    if byline.form is Form.GROUP or (opening.is_lone_name and written.text.endswith(" AI")):
        is_sure = is_known_group(written.text)
        if not is_sure and opening.is_handle and not byline.is_dated:
            draft.add_leftover(written)  # an author, or the work's name
            return False
        draft.add_authors(written, [collapse_spaces(written.text)], et_al=False, is_guess=not is_sure)
        return is_sure
    people, has_more = read_authors(written.text)
    is_sure = not (is_guess or byline.is_odd) and len(people) == byline.people
    draft.add_authors(written, people, et_al=has_more, is_guess=not is_sure)
    return is_sure
