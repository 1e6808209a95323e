"""References that give no title, as physics, chemistry and astronomy write them: a journal, a volume and a page."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.model import Field
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.references.shapes import YEAR, listed, shape_of
from leadcheck.reading.extraction.references.signs import VENUE_WORD
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data
from leadcheck.text.normalise import is_title_case
from leadcheck.text.patterns import lazy

# Matches all of "Acta Cryst., Sect. A: Found. Cryst."; does not match "Fast Tools, Examples".
_JOURNAL = r"(?P<journal>[A-Z](?:[A-Za-z&'. -]|(?<=\.)[:,](?= [A-Z])|(?<= [A-Z]):){1,80}?)"
_VOLUME = r"(?P<volume>[A-Z]?\d{1,4})(?: ?\(\d{1,3}\))?"
_PAGES = r"(?P<pages>[A-Za-z]{0,2}\d{1,7}(?:[–-]{1,2}[A-Za-z]?\d{1,7})?)(?:\(R\))?"
# Matches all of ", arXiv:2401.00001 [hep-th]." and " [hep-th/9901001] [INSPIRE]"; does not match "; J. Doe".
_END = (
    r"(?>(?:[.,]? \[?(?i:(?:doi|arxiv):? )?(?=[^\s;]{0,40}?(?:\d\.\d|/\d))[^\s;]++"
    r"|[.,]? (?:\[[\w.-]+\]|https?:\S++)){0,4})\.?$"
)
# The orders in which styles give the parts.
_POSITIONS = (
    # Matches "Phys. Rev. B 54, 11169 (1996)" and "AJ, 116, 1009"; does not match "Fast tools. Examples 1, 2 (1996)".
    lazy(rf"{_JOURNAL},? {_VOLUME}(?:[,:] ?| (?!\()){_PAGES}(?:,? \(?(?P<year>{YEAR})\)?)?{_END}"),
    # Matches "Phys. Lett. B 716 (2012) 1"; does not match "Phys. Lett. B (2012)".
    lazy(rf"{_JOURNAL},? {_VOLUME} \((?P<year>{YEAR})\),? {_PAGES}{_END}"),
    # Matches "Chem. Rev. 1996, 77, 3865–3868"; does not match "Chem. Rev. 1996".
    lazy(rf"{_JOURNAL},? (?P<year>{YEAR})[,;] ?{_VOLUME}[,:] ?{_PAGES}{_END}"),
)
# Matches "ibid. 78"; does not match "Ibis 78".
_SAME_JOURNAL = lazy(r"[Ii]bid\b")
# How an abbreviated name opens. Matches all of "Phys" and "Acta"; does not match "Dropout".
_FIRST_WORD = lazy(f"{listed('journal_openings')}|{listed('journal_first_words')}")
_INITIAL_OR_JOURNAL = ". J. "
_LONGEST_JOURNAL = 2  # words, of a name that nothing shows to be a journal's
_MOST_WHOLE_WORDS = 3  # between two stops, as in "J. High Energy Phys."


class Position(NamedTuple):
    """Where in a journal a work stands. Each part is a span of the reference's text."""

    journal: tuple[int, int]
    volume: tuple[int, int]
    pages: tuple[int, int]
    year: tuple[int, int] | None
    may_lack_j: bool  # in "Doe, A. J. Chem. Phys." the "J." may be an initial, or open the journal's name


def find_position(shape: str, start: int) -> Position | None:
    """The journal, volume and page that are all that a reference says from `start` on, but for identifiers."""
    hit = next(filter(None, (pattern.match(shape, start) for pattern in _POSITIONS)), None)
    if not hit:
        return None
    may_lack_j = shape.endswith(_INITIAL_OR_JOURNAL, 0, start)
    if not _is_only_a_journal(f"J. {hit['journal']}" if may_lack_j and ". " in hit["journal"] else hit["journal"]):
        return None
    journal = (start, start + len(hit["journal"].rstrip(" .")))
    year = hit.span("year") if hit["year"] else None
    return Position(journal, hit.span("volume"), hit.span("pages"), year, may_lack_j)


def _is_only_a_journal(name: str) -> bool:
    """Whether some words are a journal's name with no title before it."""
    first, *others = name.rstrip(".").split(". ")
    if not is_title_case(name.replace("&", "")):
        return False
    if others:
        is_abbreviated = all(len(part.split()) <= _MOST_WHOLE_WORDS for part in others)
        return is_abbreviated and bool(_FIRST_WORD.fullmatch(first.split()[0]))
    return len(first.split()) <= _LONGEST_JOURNAL or bool(VENUE_WORD.search(first))


def journal_name(written: str) -> str:
    """The journal that a code such as "ApJ" stands for, or else the name as it is written."""
    return str(load_data("references")["journal_codes"].get(written, written))


def add_position(draft: Draft, text: TracedText, position: Position, journal: str = "") -> None:
    """Adds a position, and the identifiers after it. With none, the position is also what the lead is called."""
    written = text[slice(*position.journal)]
    draft.volume, draft.pages = text.text[slice(*position.volume)], text.text[slice(*position.pages)]
    journal = journal or journal_name(written.text)
    draft.add_venue(written, venue=journal, is_guess=position.may_lack_j)
    if position.year:
        digits = text[slice(*position.year)]
        draft.add_year(digits, int(digits.text))
    for anchor in text.anchors:
        add_anchor(draft, anchor)
    if not text.anchors:
        draft.add_name(TracedText(), names=[f"{journal} {draft.volume}, {draft.pages}"])


def read_later_position(text: TracedText, previous: Draft) -> Draft | None:
    """The draft of a further work by the same authors, as in "…; ibid. 78, 1396 (1997)" and "…; Nature 1, 2 (1999)"."""
    is_same_journal = bool(_SAME_JOURNAL.match(text.text))
    position = find_position(shape_of(text.text[:1].upper() + text.text[1:]), 0)
    if not position or not position.year:
        return None
    draft = Draft(strict=True)
    draft.repeat_authors_of(previous)
    add_position(draft, text, position, previous.values(Field.VENUE)[0] if is_same_journal else "")
    return draft
