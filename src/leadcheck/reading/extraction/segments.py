"""Parting an informal entry into identifiers, details and phrases, whatever their order and punctuation.

The text is first cut at every separator. Each piece that is wholly a detail is recognised as one. Pieces that are not,
and that only a comma, a colon or a full stop parted, are joined again, since titles have those too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum

from leadcheck.biblio import venues
from leadcheck.model import Field
from leadcheck.reading.extraction.bylines import may_be_people, read_byline
from leadcheck.reading.extraction.details import ACCESS_DATE, WRITTEN_DATE, YEAR, read_detail
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.kinds import read_kind_phrase
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import STOP_WORDS, is_title_case
from leadcheck.text.patterns import lazy

# How a wrapped line goes on, unless with a label. Matches "and so on"; does not match "code: here" or "Zeta".
_LOWER_CASE_WORD = lazy(r"[a-z]+\b(?![:：])")
_OPENING = 4  # characters: emphasis that starts within these opens the entry
_WORD_REACH = 12  # characters that show the word next to a place
_NEXT_LINE_REACH = 20  # characters that show how the next line opens
_LONGEST_NAME = 20  # characters: after a longer phrase, a comma may be within a title
_MOST_PREPRINT_WORDS = 2  # as in "arXiv preprint"
_MOST_WORDS_OF_ALIAS = 2  # a bracket with more may be a subtitle


class Break(IntEnum):
    """What parts two segments, from the weakest to the strongest."""

    NONE = 0  # only a change of style, or a space
    BRACKET = 1
    COMMA = 2
    COLON = 3
    STOP = 4
    DASH = 5  # also a bar, a tab or a new line
    SEMICOLON = 6
    EDGE = 7  # the start or end of the text


# Punctuation that parts an entry. Each group is named for its `Break`. Matches "Zeta — fast", "Title. Next" and
# "Title by Doe"; does not match "J. Doe", "et al. 2020" or "tool.run()".
_SEPARATOR = lazy(
    r"(?P<DASH>—+|(?<=\s)(?:–|--?|→|->|=>|::|[•·])(?=\s)|[|｜\t\n])"
    r"|(?P<SEMICOLON>[;；])"
    # An empty pair belongs to a name, as in "tool.run()".
    r"|(?P<BRACKET>\((?!\))|(?<!\()\)|[\[\]（）【】])"
    # Matches the stop in "Title. Next"; does not match that of "J. Doe", "et al. 2020", "vs. Other" or "Proc. Venue".
    r"|(?P<STOP>。|(?<!\b[A-Z])(?<!\bal)(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)(?<!\bProc)(?<!\bConf)(?<!\bInt)(?<!\.\.)\.(?=\s|$))"
    r"|(?P<COLON>：|:(?=\s|$))"
    # A byline may follow a title with no comma.
    r"|(?P<COMMA>[,，、]|(?<=\w) (?=by [A-Z])|(?<= al\.) (?=[A-Z]))"
)
# Words in quotation marks. Matches "“Some Title”" and "《某某》"; does not match "it's Bob's".
QUOTED = lazy(
    r"\"[^\"]{4,500}\"|“[^“”]{4,500}”|《[^《》]{2,500}》|「[^「」]{2,500}」|(?<!\w)[‘'][A-Z].{8,500}?[’'](?!\w)"
)
# Matches "cs.LG" and "hep-th"; does not match "csv".
_ARXIV_CATEGORY = lazy(r"(?:cs|stat|math|eess|econ|q-bio|q-fin|astro-ph|cond-mat|physics)\.[A-Za-z-]+|hep-\w+|quant-ph")
# A date, whose comma parts nothing. Matches "May 3, 2020"; does not match "Zeta, 2020".
_DATE_WITH_COMMA = lazy(WRITTEN_DATE)
# A bracket that is part of a word. Matches "Zeta-4V(ision)" and "O(1)"; does not match "Zeta(XYZ)" or "Zeta (new)".
_BRACKET_IN_WORD = lazy(r"(?<=[A-Za-z\d])[(\[](?:[a-z/]{1,12}|\d)[)\]]|[(\[][a-z]{1,12}[)\]](?=[A-Za-z])|(?<=\x1b)\[")
# A quick test that spares looking for a venue and its year. Matches "XYZ'20"; does not match "Zeta-2".
MAY_HOLD_YEAR = lazy(r"\d\d")
_WIDEST_GAP = 3  # characters between two pieces of one phrase
_LONGEST_PAIR_OF_NAMES = 100  # characters
_SHORTEST_TITLE = 15  # characters
_EDGE_CHARACTERS = " \t\n\u00a0\u3000,;:|，；：、"
# Pictographs and the like, which people put before a name. Matches "📄 " and "⭐"; does not match "μ" or "∞".
_DECORATION = lazy(r"[\U0001F000-\U0001FAFF\u2600-\u27bf\u2b00-\u2bff\ufe0f\u200d\u2190-\u21ff\s]++")


@dataclass(eq=False)
class Segment:
    """A part of an entry: an anchor, a detail, a label, or else a phrase."""

    start: int
    end: int
    text: TracedText
    before: Break = Break.EDGE
    after: Break = Break.EDGE
    styles: set[Style] = field(default_factory=set)
    is_quoted: bool = False
    is_bracketed: bool = False
    ends_in_stop: bool = False
    is_label: bool = False
    anchor: Mark | None = None
    spelled: list[Mark] = field(default_factory=list)  # the identifiers that a link's own words spell
    detail: Draft | None = None

    @property
    def is_phrase(self) -> bool:
        """Whether this is free text: a name, a title or description."""
        return not (self.anchor or self.detail or self.is_label)

    @property
    def is_set_off(self) -> bool:
        """Whether quotation marks, emphasis or a link show where the phrase starts and ends."""
        return self.is_quoted or bool(self.styles)


def split_segments(text: TracedText, *, opens_entry: bool) -> list[Segment]:
    """The segments of a text, in order. With `opens_entry`, its first words are taken for a name where they can be."""
    pieces = _pieces(text)
    pieces = list(_with_bylines(text, pieces, opens_entry))
    for place, piece in enumerate(pieces):
        if piece.is_phrase and not piece.is_quoted:
            _recognise(piece, pieces[place + 1 : place + 2], is_head=opens_entry and not place)
    return _rejoined(text, pieces)


def _pieces(text: TracedText) -> list[Segment]:
    """The text cut at every separator and change of style."""
    masked, cuts = _cuts(text)
    cuts += [(hit.start(), hit.end(), Break[hit.lastgroup or ""], None) for hit in _separators(masked)]
    styled = _Styles(text)
    pieces: list[Segment] = []
    done, depth, pending = 0, 0, Break.EDGE

    def add(piece: Segment) -> None:
        nonlocal pending
        piece.before, piece.is_bracketed = pending, depth > 0
        if pieces:
            pieces[-1].after = pending
        pieces.append(piece)
        pending = Break.NONE

    for start, end, strength, whole in [
        *sorted(cuts, key=lambda cut: cut[:2]),
        (len(text), len(text), Break.NONE, None),
    ]:
        if piece := _phrase(text, done, start):
            piece.styles = styled.at(piece.start)
            add(piece)
        if whole:
            add(whole)
        if strength is Break.BRACKET:
            depth = depth + 1 if masked[start] in "([（【" else max(0, depth - 1)
        done, pending = max(done, end), max(pending, strength)
    return pieces


_Cut = tuple[int, int, Break, Segment | None]  # from, to, its strength, and the segment that stands there whole


def _cuts(text: TracedText) -> tuple[str, list[_Cut]]:
    """The text with its indivisible stretches masked, and the cuts that its marks and quotation marks make."""
    masked = list(text.text)
    cuts: list[_Cut] = []

    def take_whole(start: int, end: int, segment: Segment | None) -> None:
        masked[start:end] = "_" * (end - start)
        cuts.append((start, end, Break.NONE, segment))

    link: Segment | None = None
    for mark in sorted(text.marks, key=lambda mark: (mark.start, mark.style is not Style.LINK)):
        anchor = Segment(mark.start, mark.end, text[mark.start : mark.end], anchor=mark) if mark.locator else None
        if mark.style is Style.LINK:
            link = anchor or link
            cuts += [(mark.start, mark.start, Break.NONE, None), (mark.end, mark.end, Break.NONE, anchor)]
        elif mark.style is Style.IDENTIFIER and link and link.start <= mark.start < link.end:
            link.spelled.append(mark)
            take_whole(mark.start, min(mark.end, link.end), None)
        elif mark.style in (Style.IDENTIFIER, Style.MARKER):
            take_whole(mark.start, mark.end, anchor)
        elif _stands_apart(text.text, mark.start, mark.end) or (mark.style is Style.BOLD and mark.start < _OPENING):
            cuts += [(edge, edge, Break.NONE, None) for edge in (mark.start, mark.end)]
    for hit in ACCESS_DATE.finditer(text.text):
        take_whole(*hit.span(), None)
    for hit in QUOTED.finditer("".join(masked)):
        is_apart = hit[0][0] in "《「" or _stands_apart(text.text, *hit.span())
        if is_apart and "__" not in hit[0] and not text.text.startswith(":", hit.end()):
            inside = text[hit.start() + 1 : hit.end() - 1].strip(" ,.")
            take_whole(*hit.span(), Segment(*hit.span(), inside, is_quoted=True))
    undated = _DATE_WITH_COMMA.sub(lambda date: "_" * len(date[0]), "".join(masked))
    return _BRACKET_IN_WORD.sub(_masked_unless_label, undated), cuts


def _masked_unless_label(bracket: re.Match[str]) -> str:
    is_link_word = re.search("[a-z]", bracket[0]) and is_label(bracket[0][1:-1])
    return bracket[0] if is_link_word else "_" * len(bracket[0])


def _stands_apart(text: str, start: int, end: int) -> bool:
    """Whether a stretch has no words right beside it, as an italic term within a title has."""
    before, after = text[max(0, start - _WIDEST_GAP) : start].rstrip(" "), text[end : end + _WORD_REACH].lstrip(" ")
    is_closed = not text[end - 1 : end].isalnum() and text[end - 1 : end] not in "\"”’'"
    return not before[-1:].isalnum() and (
        is_closed or not after[:1].isalnum() or after.startswith(("by ", "http", "arX"))
    )


def _separators(masked: str) -> Iterator[re.Match[str]]:
    has_dash = " — " in masked
    for hit in _SEPARATOR.finditer(masked):
        is_within_word = hit[0] == "|" and has_dash and " " not in masked[hit.start() - 1 : hit.end() + 1]
        if not is_within_word and (hit[0] != "\n" or not _is_soft_wrap(masked, hit.start())):
            yield hit


def _is_soft_wrap(text: str, place: int) -> bool:
    """Whether a line ends only because it was full."""
    last_word = "".join(text[max(0, place - _WORD_REACH) : place].split()[-1:])
    goes_on = _LOWER_CASE_WORD.match(text[place + 1 : place + _NEXT_LINE_REACH])
    return bool(goes_on and goes_on[0] != "by") or last_word in STOP_WORDS or last_word.endswith((",", ":"))


class _Styles:
    """The styles at each offset of a text."""

    def __init__(self, text: TracedText) -> None:
        self._spans = {style: bytearray(len(text)) for style in {mark.style for mark in text.marks}}
        for mark in text.marks:
            is_shown = (
                mark.style is Style.LINK or mark.start < _OPENING or _stands_apart(text.text, mark.start, mark.end)
            )
            if is_shown:
                self._spans[mark.style][mark.start : mark.end] = b"\1" * (mark.end - mark.start)

    def at(self, offset: int) -> set[Style]:
        return {style for style, spans in self._spans.items() if spans[offset]}


def _phrase(text: TracedText, start: int, end: int) -> Segment | None:
    if decoration := _DECORATION.match(text.text, start, max(start, end)):
        start = decoration.end()
    written = text.text[start:end]
    # A colon that opens a word, as in "::zeta", is part of it.
    opening = _EDGE_CHARACTERS.replace(":", "") if written.lstrip().startswith("::") else _EDGE_CHARACTERS
    start, end = (
        start + len(written) - len(written.lstrip(opening)),
        start + len(written.rstrip(_EDGE_CHARACTERS)),
    )
    return Segment(start, end, text[start:end]) if start < end and written.strip(' .*/-–_~"“”') else None


def _with_bylines(text: TracedText, pieces: list[Segment], opens_entry: bool) -> Iterator[Segment]:
    """The pieces, with each run of them that is a list of authors as one detail."""
    place = 0
    while place < len(pieces):
        first, end = pieces[place], place
        while end < len(pieces) and _goes_on_with_people(pieces[end], first):
            end += 1
        last = pieces[max(place, end - 1)]
        is_dated = end < len(pieces) and bool(YEAR.fullmatch(pieces[end].text.text.rstrip("abc")))
        byline = read_byline(text[first.start : last.end], is_dated=is_dated) if end > place else None
        is_within_title = (
            place and first.before in (Break.COMMA, Break.COLON) and len(pieces[place - 1].text) > _LONGEST_NAME
        )
        is_doubtful = (opens_entry and not place) or is_within_title or last.after is Break.COLON
        if byline and not (is_doubtful and byline.claim().guessed):
            whole = text[first.start : last.end]
            yield Segment(
                first.start, last.end, whole, first.before, last.after, is_bracketed=first.is_bracketed, detail=byline
            )
        else:
            yield from pieces[place : max(end, place + 1)]
        place = max(end, place + 1)


def _goes_on_with_people(piece: Segment, first: Segment) -> bool:
    """Whether a piece may be part of a list of people that starts with `first`."""
    written = piece.text.text
    if not piece.is_phrase or piece.is_quoted or len(written) > _LONGEST_PAIR_OF_NAMES:
        return False
    if piece is first:
        if " " not in written and piece.after is not Break.COMMA and "等" not in written:
            return False
    elif piece.before is not Break.COMMA or piece.is_bracketed != first.is_bracketed or written.startswith("by "):
        return False
    is_joined = piece is not first and written.startswith(("and ", "& ", "et al"))
    return may_be_people(written) and (is_joined or not (is_label(written) or read_detail(piece.text)))


def _recognise(piece: Segment, following: list[Segment], *, is_head: bool) -> None:
    """Makes a piece a detail or a label if it is wholly one."""
    written = piece.text.text
    if is_head and not piece.is_bracketed:
        # A work may be called like a venue, a company or a label, so the head must be more than that.
        detail = read_detail(piece.text) if MAY_HOLD_YEAR.search(written) else None
        piece.detail = detail if detail and detail.has(Field.YEAR) and not detail.claim().guessed else None
        is_before_id = following and following[0].anchor and piece.after is Break.DASH and not piece.styles
        piece.is_label = not piece.detail and bool(
            cue("paper_label").fullmatch(written) if is_before_id else is_label(written)
        )
    else:
        piece.detail = read_detail(piece.text)
        piece.is_label = not piece.detail and (is_label(written) or _is_preprint_note(written))


def _is_preprint_note(text: str) -> bool:
    return bool(_ARXIV_CATEGORY.fullmatch(text)) or (
        venues.is_preprint_server(text) and len(text.split()) <= _MOST_PREPRINT_WORDS
    )


def _rejoined(text: TracedText, pieces: list[Segment]) -> list[Segment]:
    segments: list[Segment] = []
    for place, piece in enumerate(pieces):
        following = pieces[place + 1] if place + 1 < len(pieces) else None
        if following and _is_part_of_phrase(segments[-1] if segments else None, piece, following):
            piece.detail, piece.is_label = None, False
        if segments and _continues(segments[-1], piece, following):
            segments[-1].end, segments[-1].after = piece.end, piece.after
            if piece.is_bracketed and not segments[-1].is_bracketed and text.text[piece.end : piece.end + 1] in ")]":
                segments[-1].end += 1
        else:
            segments.append(piece)
    for segment in segments:
        if segment.is_phrase and not segment.is_quoted:
            segment.text = text[segment.start : segment.end]
            segment.ends_in_stop = text.text.startswith((".", "。"), segment.end)
    return segments


def _is_part_of_phrase(before: Segment | None, piece: Segment, after: Segment) -> bool:
    """Whether a label or a bare venue is just a word of a title, as in "Data, Code, and Models"."""
    is_weak = piece.is_label or (
        piece.detail and not piece.detail.has(Field.YEAR, Field.AUTHORS) and not piece.detail.kind
    )
    is_followed = after.is_phrase and piece.after is Break.COMMA and piece.styles == after.styles
    return bool(is_weak and is_followed and before and before.is_phrase and piece.before in (Break.COMMA, Break.COLON))


def _continues(phrase: Segment, piece: Segment, following: Segment | None) -> bool:
    """Whether a piece is more of the phrase before it."""
    if not (phrase.is_phrase and piece.is_phrase) or phrase.is_quoted or piece.is_quoted:
        return False
    if phrase.styles != piece.styles or piece.before > Break.STOP:
        return False
    if piece.is_bracketed and not phrase.is_bracketed:
        return piece.before is Break.BRACKET and _is_bracket_of_phrase(phrase, piece, following)
    if phrase.is_bracketed:
        return piece.is_bracketed and piece.before in (Break.NONE, Break.COLON)
    if piece.before in (Break.COMMA, Break.COLON) and _tells_kind_of(phrase, piece):
        return False
    # A full stop ends a phrase, unless emphasis or a link holds it together.
    return piece.start - phrase.end <= _WIDEST_GAP and (piece.before is not Break.STOP or bool(phrase.styles))


def _tells_kind_of(name: Segment, piece: Segment) -> bool:
    """Whether a piece such as "official model" follows a name, and is not the end of a title."""
    kind = read_kind_phrase(piece.text.text) if name.end - name.start <= _LONGEST_NAME else None
    return bool(kind and (kind.is_on_hub or kind.is_official))


def _is_bracket_of_phrase(phrase: Segment, piece: Segment, following: Segment | None) -> bool:
    """Whether the phrase goes on after the bracket, or the bracket is as long as a subtitle."""
    if following and following.is_bracketed and following.before is not Break.BRACKET:
        return False
    if following and following.is_phrase and following.before is Break.BRACKET and not following.is_bracketed:
        return True
    words = piece.text.text
    return (
        len(words.split()) > _MOST_WORDS_OF_ALIAS
        and is_title_case(words)
        and phrase.end - phrase.start > _SHORTEST_TITLE
    )
