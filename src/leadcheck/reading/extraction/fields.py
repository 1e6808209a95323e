"""Labelled parts: a table's cells, a JSON object's values, and lines such as "Authors: …".

A label says what a value should hold, and the value is still read for what it does hold. So a venue under a header
that is on no list is a venue all the same.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import names_paper
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.model import Field, Locator
from leadcheck.reading.extraction.bylines import read_byline
from leadcheck.reading.extraction.details import YEAR, split_year
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.entries import REPO_NAME, EntryReader
from leadcheck.reading.extraction.labels import Meaning, is_label, meaning_of
from leadcheck.reading.extraction.phrases import is_capitalised_title, is_short_name, is_title_length
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.extraction.references import read_reference
from leadcheck.reading.extraction.segments import Break, Segment, split_segments
from leadcheck.reading.item import Part
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, collapse_spaces, is_coined, is_title_case, to_half_width
from leadcheck.text.ordinary import is_proper_name

# Matches "Authors: " at a line's start or after a separator; does not match "https:" or the colon of a title's fifth word.
_LABEL = re.compile(
    r"(?:^|(?<=\n)|(?<=[,;.|—–] )|(?<=[，；。(（]))([^\W\d_][^:：,;.|—–()（）\n]{0,28}(?:\(s\))?)(?:：|:(?=\s|$))\s*"
)
# The words that may go with a field's name in a label. Matches "first" in "First author"; does not match "deep".
_QUALIFIER = re.compile(
    r"(?i)(?:first|lead|main|key|full|paper|original|official|publication|pub|release|arxiv|github)\b|第一|论文|发表"
)
# What a spreadsheet makes of an ID. Matches "2401,0001"; does not match "24.1".
_NUMBER_AS_ID = re.compile(r"\d{3,4}[.,]\d{1,6}(?:v\d+)?")
# Matches the separator in "2,023" and "2 023"; does not match that of "20, 23".
_THOUSANDS = re.compile(r"(?<=\d)[,\s'](?=\d{3})")
# Most entries open so, and need no closer look. Matches "Name — "; does not match "Paper: ".
_OPENS_WITH_NAME = re.compile(r"(?!(?i:paper|pdf|code|link|arxiv) )[\w.+-]+ — ")
# The labels whose value is a note that has its terms looked for. Matches "Notes"; does not match "Summary".
_NOTE_LABEL = re.compile(r"(?i)notes?|comments?|备注|说明")
_ORDER = {meaning: place for place, meaning in enumerate(Meaning)}
_LATEST_YEAR = 2040  # 2048 is a size


def read_entry(line: TracedText, below: Sequence[Part] = (), *, is_reference: bool = False) -> list[Draft]:
    """The drafts of a list's entry, from its own line and the parts below it. Its own work comes first.

    `is_reference` says that the entry stands in a reference list, so that it is tried as one even with no authors.
    """
    reader = EntryReader()
    first, *rest = split_labelled(line)
    if reference := read_reference(line, is_expected=is_reference) if not first.label else None:
        reader.work.absorb(reference)
        rest = []
    elif first.label:
        rest.insert(0, first)
    elif first.text:
        reader.read_line(first.text)
    read_parts(reader, [*rest, *below], are_cells=False)
    return reader.drafts()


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
        is_empty = not text.anchors and (not text.text.strip(" -–—_?/.") or cue("no_value").fullmatch(text.text))
        if is_empty or meaning is Meaning.IGNORED:
            continue
        notes = len(reader.work.notes)
        if meaning is Meaning.UNKNOWN and (part.label or are_cells):
            _read_unknown(reader, text)
        else:
            _READERS.get(meaning, _read_line)(reader, text, meaning)
        if not _NOTE_LABEL.fullmatch(part.label):
            reader.work.demote_notes(keep=notes)


def field_parts(text: TracedText) -> list[Part] | None:
    """The parts of a text that only gives fields of a work, as "Authors: …" and "[pdf](…)" do; else None."""
    parts = split_labelled(text)
    if parts[0].label:
        return parts if meaning_of(parts[0].label) is not Meaning.IGNORED or len(parts) > 1 else None
    if len(text) > 2000 or _OPENS_WITH_NAME.match(text.text):
        return None
    segments = split_segments(text, opens_entry=False)
    is_bare = not any(each.is_phrase for each in segments) and any(each.anchor or each.detail for each in segments)
    return parts if is_bare and not (segments[0].detail and segments[0].after is Break.DASH and text.anchors) else None


def split_labelled(text: TracedText) -> list[Part]:
    """A text as its labelled parts. Words before the first label, and a new line with none, are a part with no label."""
    labels = (
        [hit for hit in _LABEL.finditer(text.text) if _is_field_label(hit, text)]
        if ":" in text.text or "：" in text.text
        else []
    )
    parts = [Part("", text[: labels[0].start()].strip())] if labels and labels[0].start() else []
    for label, end in zip(labels, [*(each.start() for each in labels[1:]), len(text)], strict=False):
        line_end = re.compile(r"(?<![,，])\n(?![a-z])").search(text.text, label.end(), end)
        parts.append(Part(label[1], text[label.end() : line_end.start() if line_end else end].strip(" \n,;|—–，；")))
        parts += [Part("", text[line_end.end() : end].strip())] if line_end else []
    return parts or [Part("", text)]


def _is_field_label(hit: re.Match[str], text: TracedText) -> bool:
    label, meaning = hit[1].strip(), meaning_of(hit[1])
    if (
        meaning is Meaning.UNKNOWN
        or is_proper_name(label.replace("arXiv", "").replace("GitHub", ""))
        and not is_label(label)
    ):
        return False
    if any(mark.locator and mark.start < hit.end(1) + 1 and hit.start() < mark.end for mark in text.marks[:50]):
        return False
    opens_line = not hit.start() or text.text[hit.start() - 1] == "\n"
    if meaning in (Meaning.NOTE, Meaning.IGNORED):
        return bool(hit.start()) or meaning is Meaning.NOTE or " " not in label
    if meaning in (Meaning.ARXIV, Meaning.DOI, Meaning.LINK, Meaning.PAPER, Meaning.REPO) and not opens_line:
        return False
    if meaning is Meaning.NAME:
        return label.lower() in ("name", "名称")
    return len(
        re.findall(r"[\w()]+", _QUALIFIER.sub("", label).replace("/", " ").replace(" in", "").replace(" at", ""))
    ) <= 1 + ("/" in label or "&" in label)


def _read_line(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    reference = read_reference(text)
    if not reference:
        reader.read_line(text)
    elif reader.work.has_paper_id and reference.has_paper_id and not {*reference.locators} & {*reader.work.locators}:
        reader.others.append(reference)
    else:
        reader.work.absorb(reference)


def _read_name(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    if not text.marks and not reader.is_named and not re.search(r"[(（,，—]|\d{4}", text.text):
        reader.name_as(text)
    elif reader.is_named and not text.anchors and is_short_name(text.text):
        reader.work.add_name(text, is_guess=True)
    else:
        reader.read_line(text, may_be_prose=False)


def _read_title(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    segments = split_segments(text, opens_entry=True)
    phrases = [each for each in segments if each.is_phrase]
    papers = {each.locator for each in text.anchors if each.locator and names_paper(each.locator)}
    if meaning is Meaning.PAPER and (len(papers) > 1 or len(phrases) != 1 or read_reference(text)):
        return _read_line(reader, text, meaning)
    if not phrases:
        return reader.read_segments(segments, text)
    last = next(
        (each for each in reversed(phrases) if not each.is_bracketed and each.styles == phrases[0].styles), phrases[0]
    )
    title = phrases[0].text if last is phrases[0] else text[phrases[0].start : last.end]
    if not reader.is_named:
        reader.name_as(title)
    elif is_title_length(title.text) or meaning is Meaning.TITLE:
        # Under "Paper", a phrase may describe the work as well as title it.
        reader.work.add_title(
            title, is_guess=meaning is Meaning.PAPER and not (is_title_case(title.text) or last.is_set_off)
        )
    elif is_short_name(title.text):
        reader.work.add_leftover(title)
    return reader.read_segments(
        [each for each in segments if each.anchor or not phrases[0].start <= each.start < last.end], text
    )


def _read_identifier(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    """A label vouches for an identifier that running text would not show to be one."""
    written = to_half_width(text.text).lstrip("'")
    is_number = _NUMBER_AS_ID.fullmatch(written) and (meaning is Meaning.ARXIV or len(written) > 7)
    if text.anchors:
        reader.read_line(text)
    elif is_number:
        reader.work.add_locator(Locator("arxiv", arxiv_id(written.replace(",", "."))), text.source)
    elif meaning is Meaning.REPO and REPO_NAME.fullmatch(written):
        reader.work.add_locator(Locator("repo", written), text.source)
    elif meaning in (Meaning.ARXIV, Meaning.DOI) and re.search(r"\d", written) and not YEAR.fullmatch(written):
        reader.work.unreadable = f"“{collapse_spaces(written)[:80]}” is no valid {meaning}"
        reader.work.pass_over(text)
    else:
        _read_unknown(reader, text)


def _read_authors(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    bracket = re.search(r"\s?[(（][^()（）]*[)）]\.?$", text.text)
    people = text[: bracket.start()] if bracket else text
    if not text.anchors and (byline := read_byline(people, is_labelled=True)):
        reader.work.absorb(byline)
        _read_details(reader, text[len(people) :])
    else:
        reader.read_line(text)


def _read_venue(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    unread = [each for each in _read_details(reader, text) if not venues.is_preprint_server(each.text.text)]
    if not unread:
        return
    year, year_text, words, venue = split_year(unread[0].text)
    if reader.work.has(Field.VENUE) or CJK.search(venue) or venue.islower():
        return reader.work.pass_over(text)
    return reader.work.add_venue(
        words, venue=venue, year=year, year_text=year_text, is_guess=not venues.identify(venue)
    )


def _read_date(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    digits = YEAR.search(_THOUSANDS.sub("", to_half_width(text.text)))
    if re.search(r"[A-Z]{2}", text.text) and not re.search(r"\dT\d", text.text):
        _read_details(reader, text)
    elif digits:
        shown = text[digits.start() : digits.end()] if digits[0] in text.text else text
        # A date may be that of a release or a talk, and not the paper's.
        reader.work.add_year(shown, int(digits[0]), is_guess=meaning is Meaning.DATE)


def _read_numbers(reader: EntryReader, text: TracedText, meaning: Meaning) -> None:
    setattr(reader.work, meaning, collapse_spaces(text.text))


def _read_owner(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    reader.work.add_owner(text, collapse_spaces(text.text), is_guess=True)


def _read_note(reader: EntryReader, text: TracedText, _: Meaning) -> None:
    segments = split_segments(text, opens_entry=False)
    if not any(each.is_phrase for each in segments):
        return (
            reader.read_segments(segments, text)
            if not reader.work.has_paper_id or not text.anchors
            else _read_unknown(reader, text)
        )
    cited = [draft for draft in read_prose(text) if draft.has_paper_id] if text.anchors else []
    if cited and not reader.work.locators and len(cited) == 1 and not cited[0].has(Field.NAME):
        reader.work.absorb(cited.pop())
    reader.others += cited
    return reader.read_note(text)


def _read_details(reader: EntryReader, text: TracedText) -> list[Segment]:
    """Adds the details and anchors of a text, and returns its phrases."""
    segments = split_segments(text, opens_entry=False)
    reader.read_segments([each for each in segments if not each.is_phrase], text)
    return [each for each in segments if each.is_phrase]


def _read_unknown(reader: EntryReader, text: TracedText) -> None:
    """Tells a value by its own form. What has none of a claim's is shown as not checked."""
    papers = [each.locator for each in text.anchors if each.locator and names_paper(each.locator)]
    if papers and (not reader.work.has_paper_id or all(each in reader.work.locators for each in papers)):
        return reader.read_line(text) if not reader.work.has_paper_id else None
    if papers:
        return reader.others.extend(draft for draft in read_prose(text) if draft.has_paper_id)
    for segment in split_segments(text, opens_entry=False):
        written = segment.text.text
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
    return None


def _may_be_claim(text: str) -> bool:
    """Whether a value under an unknown label looks like a title or a person, and not like a category."""
    words = text.split()
    is_person = 1 < len(words) <= 3 and all(
        word.istitle() and is_proper_name(word) and not is_coined(word) for word in words
    )
    return is_person or (is_capitalised_title(text) and len(words) > 4 and "," not in text)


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
