"""The edits that might give one occurrence of a lead its URL or ID, the neatest first. `writing` tries them out."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from leadcheck.biblio.identifiers import from_url
from leadcheck.model import Lead, LeadFile, Locator, Occurrence, SpanRole
from leadcheck.operations import notations
from leadcheck.operations.bibtex.entries import Entries
from leadcheck.operations.edits import pattern_of
from leadcheck.operations.sourcing import cells, records
from leadcheck.operations.sourcing.cells import Stretch, line_around
from leadcheck.operations.sourcing.given import Given
from leadcheck.operations.text_edits import Edit

# What parts the names of several leads on a line. Matches "、" and ", and "; does not match " beats ".
_BETWEEN_NAMES = re.compile(r"[\s*_`“”\"]*+(?:[、,，;；/&+]\s*+)?(?:(?:and|or|和|与|及)\s*+)?[\s*_`“”\"]*+")
# All that may stand before the first name of a list entry. Matches "- **" and "2. “"; does not match "We use ".
_BEFORE_NAMES = re.compile(r"[\W\d_]*")
# A scheme's name as a label. Matches "**arXiv ID:** "; does not match "Zeta: ".
_SCHEME_LABEL = re.compile(r"(?i)\b(?P<label>(?P<scheme>arxiv|doi|pmid|isbn)(?: ?id)?)[*:： ]++")
# A line that gives one field of an item. Matches "  - **Venue:** OSDI"; does not match "In OSDI, 2022.".
_LABELLED_LINE = re.compile(r"[ \t*+•-]*+\w[\w ]{0,20}\**[:：]")
# The marks that close around a name. Matches "**" and "”"; does not match " —".
_CLOSING_MARKS = re.compile(r"[*_`”’\"」』》)）\]}]*+")


def ways_to_give(file: LeadFile, lead: Lead, given: Given, displaced: Sequence[Locator]) -> Iterator[list[Edit]]:
    """The ways to have the lead's first occurrence give this locator, and no longer the displaced ones."""
    text, place, notation = file.text, lead.occurrences[0], notations.notation_of(file)
    if not place.spans:
        return
    old = [each for each in _stretches(place, SpanRole.LOCATOR) if _is_one_of(text[slice(*each)], displaced)]
    name = next(iter(_stretches(place, SpanRole.NAME, SpanRole.TITLE)), place.spans[0][1:])
    is_markdown = notation is notations.MARKDOWN
    must_move = is_markdown and any(cells.is_in_column_of_other_scheme(text, start, given) for start, _ in old)
    if old and not must_move and all(from_url(text[slice(*each)]) for each in old):
        yield [Edit(*each, given.address) for each in old]
    removals = [Edit(*each, "") for each in old]
    if entry := Entries(text).at(place, lead.cite_keys):
        yield from records.in_bibtex(text, entry, given, old)
        return
    if notation is notations.RIS:
        yield from records.in_ris(text, name[0], given, old)
    elif notation is notations.CSV:
        yield from (removals + edits for edits in cells.in_csv(text, name[0], given))
    elif notation is notations.JSON:
        yield from records.in_json(text, name[0], given, old)
    elif notation is notations.YAML:
        yield from (removals + edits for edits in records.in_yaml(text, name, given))
    elif is_markdown:
        yield from (removals + edits for edits in cells.in_table(text, name[0], given))
    if old and not must_move:
        for spelling in _spellings(given, notation):
            yield [edit for each in old for edit in _replacing(text, each, spelling, given)]
    else:
        yield from ([*removals, edit] for edit in _in_running_text(text, place, name, given, notation))


def _replacing(text: str, old: Stretch, spelling: str, given: Given) -> list[Edit]:
    """Replaces a locator. A field's label that names another scheme becomes "Link", and keeps its markup."""
    start, end = old
    labels = _SCHEME_LABEL.finditer(text, line_around(text, start)[0], end)
    label = next((each for each in labels if each.end() == start or (each.start() == start and "*" in each[0])), None)
    if not label:
        return [Edit(start, end, spelling)]
    if label["scheme"].lower() == given.locator.scheme:
        return [Edit(label.end(), end, given.locator.value)]
    return [Edit(*label.span("label"), "Link"), Edit(label.end(), end, given.address)]


def _stretches(place: Occurrence, *roles: SpanRole) -> list[Stretch]:
    return sorted({(span.start, span.end) for span in place.spans if span.role in roles and span.end > span.start})


def _is_one_of(written: str, locators: Sequence[Locator]) -> bool:
    return from_url(written) in locators or any(pattern_of(locator).search(written) for locator in locators)


def _spellings(given: Given, notation: notations.Notation) -> list[str]:
    if notation is notations.LATEX:
        return [f"\\url{{{each}}}" if each == given.address else notation.write(each) for each in given.spellings]
    return list(map(notation.write, given.spellings)) if notation is not notations.MARKDOWN else given.spellings


def _in_running_text(
    text: str, place: Occurrence, name: Stretch, given: Given, notation: notations.Notation
) -> Iterator[Edit]:
    """Adds it after all that the item claims, as a link on the name, or after the name."""
    claimed = _stretches(place, *(role for role in SpanRole if role is not SpanRole.NOTE))
    last = max((end for _, end in claimed), default=name[1])
    line_start, line_end = line_around(text, last)
    is_markdown = notation is notations.MARKDOWN
    link = [Edit(*name, f"[{text[slice(*name)]}]({given.address})")] if is_markdown and text[name[0] - 1] != "[" else []
    if is_markdown and "|" in text[line_start:line_end]:
        yield from link  # an ID after the last claim would stand in another column's cell
        last = name[1]
    elif is_markdown and line_start > name[1] and _LABELLED_LINE.match(text, line_start):
        last = name[1]  # and here under another field's label
        line_start, line_end = line_around(text, last)
    after_claims, after_name = (_after_marks(text, end) if is_markdown else end for end in (last, name[1]))
    is_text = is_markdown or notation is notations.LATEX
    ends_item = is_text and not text[after_claims:line_end].strip(".。;； ")
    if ends_item and text[after_claims:line_end].startswith("."):  # a reference, which names an identifier's scheme
        named = (each for each in _spellings(given, notation) if each != given.locator.value or each == given.address)
        yield from (Edit(line_end, line_end, f" {spelling}") for spelling in named)
    for spelling in _spellings(given, notation):
        if ends_item and is_markdown:
            yield Edit(after_claims, after_claims, f"{', ' if last != name[1] else ' — '}{spelling}")
        yield Edit(after_claims, after_claims, f" ({spelling})")
        yield Edit(after_name, after_name, f" ({spelling})")
        if is_text:
            yield Edit(line_end, line_end, f" — {spelling}" if is_markdown else f" {spelling}")
    yield from link


def _after_marks(text: str, offset: int) -> int:
    marks = _CLOSING_MARKS.match(text, offset)
    return marks.end() if marks else offset


def line_for_each(file: LeadFile, place: Occurrence) -> Edit | None:
    """The edit that gives a line of its own to each name of a list entry such as "- A, B — official repos".

    An identifier on the shared line would be read as that of all its names. Each new line repeats the shared words.
    """
    text = file.text
    sharing = (each for lead in file.leads for each in lead.occurrences if each.line == place.line)
    names = sorted({name for each in sharing for name in _stretches(each, SpanRole.NAME)[:1]})
    if len(names) < 2 or notations.notation_of(file) is not notations.MARKDOWN:
        return None
    start, end = line_around(text, names[0][0])
    before, after = text[start : names[0][0]], text[names[-1][1] : end]
    is_list = all(_BETWEEN_NAMES.fullmatch(text, first[1], second[0]) for first, second in pairwise(names))
    if not (is_list and _BEFORE_NAMES.fullmatch(before)) or names[-1][1] > end:
        return None
    return Edit(start, end, "\n".join(before + text[slice(*name)] + after for name in names))
