"""Labelled parts: a table's cells, a JSON object's values, and lines such as "Authors: …".

A label says what a value should hold, and the value is still read for what it does hold. So a venue under a header
that is on no list is a venue all the same.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import names_paper, pubmed
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.identifiers.hub import HUB, HUB_ID
from leadcheck.biblio.identifiers.isbn import isbns_in
from leadcheck.model import Field, Locator
from leadcheck.reading.extraction.bylines import read_byline
from leadcheck.reading.extraction.details import YEAR, read_detail, split_year
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.entries import EntryReader, is_lead_in
from leadcheck.reading.extraction.heads import REPO_NAME
from leadcheck.reading.extraction.kinds import KindPhrase, read_kind_phrase
from leadcheck.reading.extraction.labelled import split_labelled
from leadcheck.reading.extraction.labels import Meaning, meaning_of
from leadcheck.reading.extraction.phrases import is_capitalised_title, is_sentence, is_short_name, is_title_length
from leadcheck.reading.extraction.plain import read_plain_entry
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.extraction.references import read_reference, read_references, without_label
from leadcheck.reading.extraction.segments import Break, Segment, split_segments
from leadcheck.reading.item import Part
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, collapse_spaces, is_coined, is_title_case, to_half_width
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

# What a spreadsheet makes of an ID. Matches "2401,0001"; does not match "24.1".
_NUMBER_AS_ID = lazy(r"\d{3,4}[.,]\d{1,6}(?:v\d+)?")
# The separator that a spreadsheet puts in a number. Matches "2,023" and "2 023"; does not match "20, 23".
_THOUSANDS = lazy(r"(?<=\d)[,\s'](?=\d{3})")
# The labels whose value is a note that has its terms looked for. Matches "Notes"; does not match "Summary".
_NOTE_LABEL = lazy(r"(?i)notes?|comments?|备注|说明")
# Matches "Doe (2020)"; does not match "Doe (ed.) and Roe".
_LAST_BRACKET = lazy(r"\s?[(（][^()（）]{0,200}[)）]\.?$")
# Matches "2020 (XYZ)" and "2020, Doe et al."; does not match "March 2020" or "2020-03-01T10:00Z".
_MORE_THAN_A_DATE = lazy(r"[A-Z]{2}|[A-Za-z]{2,}\W+[A-Za-z]{2}|[a-z][A-Z]")
_ORDER = {meaning: place for place, meaning in enumerate(Meaning)}
_LATEST_YEAR = 2040  # 2048 is a size
# A sign of details beside a name. Matches "Zeta (XYZ)" and "Zeta 2020"; does not match "Zeta-2 Pro".
_MORE_THAN_A_NAME = lazy(r"[(（,，—]|\d{4}")
_LONGEST_PLAIN_NUMBER = 7  # characters: a longer one is taken for an arXiv ID under any identifier's label
_LONGEST_QUOTE = 80  # characters of a value that a message repeats
_MOST_WORDS_OF_PERSON = 3
_MOST_WORDS_OF_CATEGORY = 4


def read_entry(line: TracedText, below: Sequence[Part] = (), *, is_reference: bool = False) -> list[Draft]:
    """The drafts of a list's entry, from its own line and the parts below it. Its own work comes first.

    `is_reference` says that the entry stands in a reference list, so that it is tried as one even with no authors.
    """
    if not below and (plain := read_plain_entry(line)):
        return [plain]
    line = without_label(line) if is_reference else line
    reader = EntryReader()
    first, *rest = split_labelled(line)
    may_be_reference = not first.label and not _opens_with_title_line(line)
    if may_be_reference and (references := read_references(line, is_expected=is_reference)):
        reader.work.absorb(references[0])
        reader.others += references[1:]
        rest = []
    elif first.label:
        rest.insert(0, first)
    elif first.text:
        reader.read_line(first.text)
    read_parts(reader, [*rest, *below], are_cells=False)
    return reader.drafts()


def _opens_with_title_line(text: TracedText) -> bool:
    """Whether an entry's first line is all in bold or a link, as the title above its authors is."""
    first_line = text.text.partition("\n")[0].rstrip()
    is_set_off = any(
        mark.style in (Style.BOLD, Style.LINK) and not mark.start and mark.end == len(first_line) for mark in text.marks
    )
    return is_set_off and len(first_line) < len(text)


def read_row(cells: Sequence[Part]) -> list[Draft]:
    """The drafts of a table's row or of an object with named values. Its own work comes first."""
    drafts = []
    for group in _column_groups(cells):
        reader = EntryReader()
        read_parts(reader, group, are_cells=any(part.label for part in group))
        drafts += reader.drafts()
    return drafts


def read_parts(reader: EntryReader, parts: Sequence[Part], *, are_cells: bool) -> None:
    """Adds labelled parts to an entry: first what names the work, then what locates it, then the rest."""
    for part in sorted(parts, key=lambda part: _ORDER[meaning_of(part.label)]):
        text, meaning = part.text.strip(), meaning_of(part.label)
        if not text.anchors and (not text.text.strip(" -–—_?/.") or cue("no_value").fullmatch(text.text)):
            continue
        notes = len(reader.work.notes)
        if meaning is Meaning.IGNORED:
            _read_ignored(reader, text, is_cell=are_cells)
        elif meaning is Meaning.UNKNOWN and (part.label or are_cells):
            _read_unknown(reader, text)
        else:
            _READERS.get(meaning, _read_line)(reader, text, meaning)
        if meaning in (Meaning.NAME, Meaning.HUB) and HUB_ID.match(text.text):
            reader.work.kind_phrase = reader.work.kind_phrase.joined(read_kind_phrase(part.label) or KindPhrase())
        if not _NOTE_LABEL.fullmatch(part.label):
            reader.work.demote_notes(keep=notes)


def _read_line(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    reference = read_reference(text)
    if not reference:
        reader.read_line(text)
    elif reader.work.has_paper_id and reference.has_paper_id and not {*reference.locators} & {*reader.work.locators}:
        reader.others.append(reference)
    else:
        reader.work.absorb(reference)


def _read_name(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    if not text.marks and not reader.is_named and not _MORE_THAN_A_NAME.search(text.text):
        reader.name_as(text)
    elif reader.is_named and not text.anchors and is_short_name(text.text):
        reader.work.add_name(text, is_guess=True)
    else:
        reader.read_line(text, may_be_prose=False)


def _read_title(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    segments = split_segments(text, opens_entry=True)
    phrases = [each for each in segments if each.is_phrase]
    papers = {each.locator for each in text.anchors if each.locator and names_paper(each.locator)}
    is_described_link = len(phrases) > 1 and is_lead_in(phrases[0], phrases[1])
    if is_described_link or (
        meaning is Meaning.PAPER and (len(papers) > 1 or len(phrases) != 1 or read_reference(text))
    ):
        _read_line(reader, text, meaning)
        return
    if phrases:
        first = phrases[0]
        last = next(
            (each for each in reversed(phrases) if not each.is_bracketed and each.styles == first.styles), first
        )
        # Words that look like a label are the title's own where only a comma parts them from it.
        start = segments[0].start if segments[0].is_label and first.before is Break.COMMA else first.start
        is_whole = last is first and start == first.start
        _add_title(reader, first.text if is_whole else text[start : last.end], meaning, last.is_set_off)
        segments = [each for each in segments if each.anchor or not start <= each.start < last.end]
    reader.read_segments(segments, text)


def _add_title(reader: EntryReader, title: TracedText, meaning: Meaning, is_set_off: bool) -> None:
    if not reader.is_named:
        reader.name_as(title)
    elif is_title_length(title.text) or meaning is Meaning.TITLE:
        # Under "Paper", a phrase may describe the work as well as title it.
        is_guess = meaning is Meaning.PAPER and not (is_title_case(title.text) or is_set_off)
        reader.work.add_title(title, is_guess=is_guess)
    elif is_short_name(title.text):
        reader.work.add_leftover(title)


def _read_identifier(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    """A label vouches for an identifier that running text would not show to be one."""
    written = to_half_width(text.text).lstrip("'")
    is_number = _NUMBER_AS_ID.fullmatch(written) and (meaning is Meaning.ARXIV or len(written) > _LONGEST_PLAIN_NUMBER)
    if text.anchors:
        reader.read_line(text)
    elif is_number:
        reader.work.add_locator(Locator("arxiv", arxiv_id(written.replace(",", "."))), text.source)
    elif meaning is Meaning.REPO and REPO_NAME.fullmatch(written):
        reader.work.add_locator(Locator("repo", written), text.source)
    elif meaning in (Meaning.ARXIV, Meaning.DOI) and re.search(r"\d", written) and not YEAR.fullmatch(written):
        reader.work.unreadable = f"“{collapse_spaces(written)[:_LONGEST_QUOTE]}” is no valid {meaning}"
        reader.work.pass_over(text)
    else:
        _read_unknown(reader, text)


def _read_pubmed_id(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    if locator := pubmed.from_field(meaning, to_half_width(text.text)):
        reader.work.add_locator(locator, text.source)
    else:
        _read_identifier(reader, text, meaning)


def _read_hub_id(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    if HUB_ID.match(text.text) and not text.anchors:
        reader.work.add_locator(Locator(HUB.name, text.text), text.source)
    else:
        _read_unknown(reader, text)


def _read_isbn(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    isbns = isbns_in(to_half_width(text.text))
    for isbn in isbns:
        reader.work.add_locator(isbn, text.source)
    if not isbns:
        reader.work.pass_over(text)


def _read_authors(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    """The value may go on with a year, a venue or a link after the people."""
    bracket = _LAST_BRACKET.search(text.text)
    end = min([bracket.start() if bracket else len(text), *(anchor.start for anchor in text.anchors)])
    segments = split_segments(text[:end], opens_entry=False)
    end = next((each.start for each in segments if each.detail and each.detail.has(Field.VENUE)), end)
    if byline := read_byline(text[:end].strip(" ,;("), is_labelled=True):
        reader.work.absorb(byline)
    _read_unknown(reader, text[end if byline else 0 :])


def _read_venue(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    """A label vouches for a venue that the table of venues lacks."""
    for phrase in _read_details(reader, text):
        year, year_text, words, venue = split_year(phrase.text)
        if reader.work.has(Field.VENUE) or venues.is_preprint_server(venue) or CJK.search(venue) or is_sentence(venue):
            reader.read_note(phrase.text)
        elif phrase.is_bracketed:
            reader.work.pass_over(phrase.text)
        else:
            reader.work.add_venue(
                words, venue=venue, year=year, year_text=year_text, is_guess=not venues.identify(venue)
            )


def _read_date(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    digits = YEAR.search(_THOUSANDS.sub("", to_half_width(text.text)))
    if text.anchors or _MORE_THAN_A_DATE.search(text.text):
        _read_unknown(reader, text)
    if digits and int(digits[0]) not in reader.work.values(Field.YEAR) and not text.anchors:
        shown = text[digits.start() : digits.end()] if digits[0] in text.text else text
        # A date may be that of a release or a talk, and not the paper's.
        reader.work.add_year(shown, int(digits[0]), is_guess=meaning is Meaning.DATE)


def _read_numbers(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    numbers = text.text.partition(",")[0]
    setattr(reader.work, meaning, collapse_spaces(numbers))
    _read_unknown(reader, text[len(numbers) :])


def _read_owner(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    if text.anchors:
        _read_unknown(reader, text)
    else:
        reader.work.add_owner(text, collapse_spaces(text.text), is_guess=True)


def _read_note(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    segments = split_segments(text, opens_entry=False)
    if any(each.is_phrase for each in segments):
        cited = [draft for draft in read_prose(text) if draft.has_paper_id] if text.anchors else []
        if cited and not reader.work.locators and len(cited) == 1 and not cited[0].has(Field.NAME):
            reader.work.absorb(cited.pop())
        reader.others += cited
        reader.read_note(text)
    elif reader.work.has_paper_id and text.anchors:
        _read_unknown(reader, text)
    else:
        reader.read_segments(segments, text)


def _read_ignored(reader: EntryReader, text: TracedText, *, is_cell: bool) -> None:
    """A label such as "Publisher" promises no claim, but its value may be the work's identifier or venue after all."""
    has_paper = any(each.locator and names_paper(each.locator) for each in text.anchors)
    if (has_paper and not reader.work.has_paper_id) or (text.anchors and not is_cell):
        _read_unknown(reader, text)
    elif (detail := read_detail(text)) and any(map(venues.identify, detail.values(Field.VENUE))):
        reader.work.absorb(detail, as_guess=True)


def _read_details(reader: EntryReader, text: TracedText) -> list[Segment]:
    """Adds the details and anchors of a text, and returns its phrases."""
    segments = split_segments(text, opens_entry=False)
    reader.read_segments([each for each in segments if not each.is_phrase], text)
    return [each for each in segments if each.is_phrase]


def _read_unknown(reader: EntryReader, text: TracedText) -> None:
    """Tells a value by its own form. What has none of a claim's is shown as not checked."""
    papers = [each.locator for each in text.anchors if each.locator and names_paper(each.locator)]
    if not papers:
        _read_by_form(reader, text)
    elif not reader.work.has_paper_id:
        reader.read_line(text)
    elif any(each not in reader.work.locators for each in papers):
        reader.others += [draft for draft in read_prose(text) if draft.has_paper_id]


def _read_by_form(reader: EntryReader, text: TracedText) -> None:
    for segment in split_segments(text, opens_entry=False):
        written = segment.text.text
        if not segment.anchor and reader.take_kind(segment):
            continue
        if segment.detail and not any(year > _LATEST_YEAR for year in segment.detail.values(Field.YEAR)):
            reader.work.absorb(segment.detail, as_guess=not segment.detail.has(Field.VENUE, Field.AUTHORS))
        elif segment.anchor and not reader.work.locators and not segment.is_label:
            reader.read_segments([segment], text)
        elif segment.is_phrase and not reader.is_named and (is_short_name(written) or is_capitalised_title(written)):
            reader.name_as(segment.text, is_guess=True)
        elif segment.is_phrase and Style.LINK not in segment.styles and _may_be_claim(written):
            reader.work.add_leftover(segment.text)
        elif not segment.is_label:
            reader.work.pass_over(segment.text, segment.anchor.written if segment.anchor else "")


def _may_be_claim(text: str) -> bool:
    """Whether a value under an unknown label looks like a title or a person, and not like a category."""
    words = text.split()
    is_person = 1 < len(words) <= _MOST_WORDS_OF_PERSON and all(
        word.istitle() and is_proper_name(word) and not is_coined(word) for word in words
    )
    return is_person or (is_capitalised_title(text) and len(words) > _MOST_WORDS_OF_CATEGORY and "," not in text)


def _column_groups(parts: Sequence[Part]) -> Iterator[Sequence[Part]]:
    """A row's cells, work by work, where its header repeats: `Name | ID | Name | ID`."""
    start = 0
    for place, part in enumerate(parts):
        if place and part.label and part.label == parts[0].label:
            yield parts[start:place]
            start = place
    yield parts[start:]


_READERS = {
    Meaning.NAME: _read_name,
    Meaning.TITLE: _read_title,
    Meaning.PAPER: _read_title,
    Meaning.ARXIV: _read_identifier,
    Meaning.DOI: _read_identifier,
    Meaning.LINK: _read_identifier,
    Meaning.REPO: _read_identifier,
    Meaning.PMID: _read_pubmed_id,
    Meaning.PMCID: _read_pubmed_id,
    Meaning.HUB: _read_hub_id,
    Meaning.ISBN: _read_isbn,
    Meaning.AUTHORS: _read_authors,
    Meaning.VENUE: _read_venue,
    Meaning.PUBLICATION: _read_venue,
    Meaning.YEAR: _read_date,
    Meaning.DATE: _read_date,
    Meaning.PAGES: _read_numbers,
    Meaning.VOLUME: _read_numbers,
    Meaning.OWNER: _read_owner,
    Meaning.NOTE: _read_note,
}
