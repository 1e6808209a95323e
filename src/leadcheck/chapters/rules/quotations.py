"""The rule that quoted words stand in the source that they are credited to."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.chapters.citations import Library
from leadcheck.chapters.quotations.search import is_translation
from leadcheck.chapters.quotations.stated import Quoted, quoted_in
from leadcheck.chapters.reader.passage import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.short_names import short_name
from leadcheck.ledger.sightings import Quotation, QuotationOutcome
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Occurrence
from leadcheck.text.display import shorten

_MOST_SHOWN = 80  # characters of a quotation


def check_quotations(passage: Passage, library: Library) -> Iterator[Hit]:
    """Says of each quotation in a passage whether its source has it, from the ledger's evidence."""
    for quoted in quoted_in(passage, library):
        yield _in_source(quoted, passage.place_at(quoted.offset))


def _in_source(quoted: Quoted, place: Occurrence) -> Hit:
    shown = f"“{shorten(quoted.words, _MOST_SHOWN)}”"
    if not quoted.sources:
        return Hit("quote-unchecked", place, f"{shown} could not be checked: its source has no verified lead.")
    evidence = [(short_name(item), _evidence(quoted.words, item)) for item in quoted.sources]
    for name, each in evidence:
        if each.outcome == QuotationOutcome.FOUND and not each.passage:
            return Hit("quote-in-source", place, f"{shown} is in {name}, in {each.where}{_position(each)}.")
    for name, each in evidence:
        if each.outcome == QuotationOutcome.FOUND:
            message = f"{shown} leaves out a negation. {name}{_position(each)} has: “{each.passage}”"
            return Hit("quote-not-in-source", place, message, is_guess=True)
    for name, each in evidence:
        if each.outcome != QuotationOutcome.ABSENT:
            is_translated = each.outcome == QuotationOutcome.TRANSLATED
            cause = "it is in another language than the source" if is_translated else each.where
            return Hit("quote-unchecked", place, f"{shown} could not be checked in {name}: {cause}.")
    message = f"{shown} is not in {' or '.join(dict(evidence))}."
    if nearest := next((each for _, each in evidence if each.passage), None):
        message += f" The nearest words{_position(nearest)} are: “{nearest.passage}”"
    else:
        message += " No passage there comes near it."
    if preprint := next((each for _, each in evidence if each.is_preprint), None):
        message += f" What was read is {preprint.where}, and the published wording may differ."
    return Hit("quote-not-in-source", place, message, quoted.is_guess or bool(preprint))


def _evidence(words: str, item: LeadStatus) -> Quotation:
    """What the ledger has on a quotation. Where the work was not read, its title still shows its language."""
    stored = next((each for each in (item.entry.quotations if item.entry else ()) if each.words == words), None)
    if stored and stored.outcome != QuotationOutcome.UNREAD:
        return stored
    if item.result.record and is_translation(words, item.result.record.title):
        return Quotation(words, QuotationOutcome.TRANSLATED)
    return stored or Quotation(words, QuotationOutcome.UNREAD, "`verify --doc` has not looked for it yet")


def _position(quotation: Quotation) -> str:
    """The section and the page in brackets, or "" if the source has neither."""
    section = "" if quotation.section.lower() in quotation.where else shorten(quotation.section, 60)
    position = ", ".join(filter(None, (section, f"page {quotation.page}" if quotation.page else "")))
    return f" ({position})" if position else ""
