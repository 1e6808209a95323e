"""Finding the footnotes of a document, and the works that they cite in full."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from leadcheck.reading.extraction.details import is_institution
from leadcheck.reading.extraction.references import is_formatted_reference
from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.blocks import Block, Role, is_same_size
from leadcheck.reading.formats.pdf.entries import LONGEST_SKIP, Entry
from leadcheck.reading.formats.pdf.signs import Label
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

# The number that opens a footnote. Matches "12Doe", "12 See" and "3. “Zeta"; does not match "12 times" or "12–19.".
_NUMBER = lazy(r"(\d{1,3})[.)]? ?(?=[^\W\d_a-z]|[“\"‘\[]|https?:|www\.)")
# Where another citation may start within a note.
# Matches "; ", "; see also " and ", cf. "; does not match ", and " or " seen ".
_BETWEEN_CITATIONS = lazy(rf"(?:^|;? )(?i:(?:{any_of('pdf', 'signals')})[,:]? )+|; (?:and )?")
# A stop that a remark follows. Matches "(2020). They find that it"; does not match "(2020). URL https:" or
# "Fast. Tools".
_BEFORE_REMARK = lazy(r"(?<=[\d)]\.) (?=[A-Z][a-z]*,?(?: [a-z]+,?){2} )")
# Matches "“Zeta" and "arXiv:2401.00001"; does not match "in 2020".
_SIGN_OF_A_WORK = lazy(
    r"[“\"‘«„][A-Z]|(?i:arxiv|\bdoi\b)|\b(?:pp|[Vv]ol)\. ?\d|\([^()]{0,60}\b(?:1[6-9]|20)\d\d\)[.,;]"
)
# The pages that a note points to, which are not the work's first and last.
# Matches "(2020), 12." and "(2020): 12–14"; does not match "(2020) 12.".
_PAGE_CITED = lazy(r"(?<=\d{4}\))[,:] (?:at |pp?\. ?|S\. )?\d{1,6}(?:(?:[–-]|, )\d{1,6}){0,5}(?: ?ff?)?\.?$")
# Shows that a reference has a title, and is not known by its page. Matches "Zeta,” in" and "(Oxford: Acme, 2020)"; does
# not match "Phys. Rev. 12 (2020)".
_TITLE_OR_IMPRINT = lazy(r"[,.?]?[”\"’»],? |\([^():]{2,40}: ")
# Matches "Jane Doe, “Zeta"; does not match "the paper, “Zeta".
_NAME_AND_QUOTE = lazy(r"[^\W\d_a-z][\w.'’-]*(?: [\w.'’-]+){1,4}, [“\"‘«„]")
_LONGEST_PAGE_NUMBER = 12  # characters
_MOST_PARTS = 40  # of one note


def find_footnotes(blocks: Sequence[Block]) -> dict[Block, list[Entry]]:
    """The blocks of footnotes, each with the notes that start in it. A note may go on at the foot of the next page."""
    found: dict[Block, list[Entry]] = {}
    last: Entry | None = None
    for block in _at_foot(blocks):
        end = last.lines[-1] if last else None
        is_open = end and not end.text.endswith(".") and block.lines[0].page <= end.page + 1
        if not (is_open or _NUMBER.match(block.lines[0].text)):
            continue
        found[block] = []
        for line in block.lines:
            hit = _NUMBER.match(line.text)
            is_first = line is block.lines[0] and not is_open
            if hit and (is_first or not last or hit[1] == "1" or 0 < int(hit[1]) - last.number <= LONGEST_SKIP):
                found[block].append(last := Entry([], Label("bare", hit[1], hit.end())))
            if last:
                last.lines.append(line)
    return found


def _at_foot(blocks: Sequence[Block]) -> Iterator[Block]:
    """The blocks of smaller type that close a column of text."""
    for _, on_page in groupby(blocks, key=lambda block: block.lines[0].page):
        small: list[Block] = []
        size = 0.0  # of the text above
        for above, block in pairwise(each for each in on_page if len(each.text) > _LONGEST_PAGE_NUMBER):
            if not above.lines[-1].is_above(block.lines[0]):
                yield from small
                small = []
                continue
            size = size if small else above.size
            is_smaller = block.size < size and not is_same_size(block.size, size)
            small = [*small, block] if is_smaller and block.role is above.role is Role.TEXT else []
        yield from small


def find_citations(note: TracedText) -> tuple[list[TracedText], list[TracedText]]:
    """The references in a note, less the words around them, and the parts that may be references and can't be read."""
    references: list[TracedText] = []
    unread: list[TracedText] = []
    for part in _parts(note):
        if _is_reference(part):
            page = _PAGE_CITED.search(part.text) if _TITLE_OR_IMPRINT.search(part.text) else None
            references.append(part[: page.start()] if page else part)
        elif signs.is_dated(part.text) and _SIGN_OF_A_WORK.search(part.text):
            unread.append(part)
    return references, unread


def _is_reference(part: TracedText) -> bool:
    """Whether some words are a whole reference. An affiliation looks like one whose author is an institution."""
    is_affiliation = is_institution(part.text.partition(".")[0]) and not _SIGN_OF_A_WORK.search(part.text)
    if is_affiliation or signs.EMAIL.search(part.text) or not signs.is_dated(part.text):
        return False
    return is_formatted_reference(part.with_identifiers())


def _parts(note: TracedText) -> Iterator[TracedText]:
    """The stretches of a note that may each be one citation. A semicolon also parts authors, and a year from pages."""
    start = 0
    gaps = sorted(hit.span() for pattern in (_BETWEEN_CITATIONS, _BEFORE_REMARK) for hit in pattern.finditer(note.text))
    for end, after in gaps[:_MOST_PARTS]:
        before, rest = note.text[start:end], note.text[after:]
        opens_work = signs.opens_with_authors(rest) or bool(_NAME_AND_QUOTE.match(rest))
        is_within_names = note.text[end:after] in ("; ", "; and ") and signs.opens_with_authors(before)
        is_closed = signs.is_dated(before) and (opens_work or before.endswith("."))
        if end >= start and (is_closed or (opens_work and not is_within_names)):
            yield note[start:end]
            start = after
    yield note[start:]
