"""What a heading, or the entry above a list, says of the works below it. All of that is a guess."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.model import Field
from leadcheck.reading.extraction.credits import find_credits
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import add_head, split_head
from leadcheck.reading.extraction.phrases import is_capitalised_title, is_short_name, may_be_title
from leadcheck.reading.extraction.segments import split_segments
from leadcheck.reading.traced import TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import is_title_case
from leadcheck.text.patterns import lazy

# Matches "3.1 ", "2) " and "Paper 2: "; does not match "3D ".
_NUMBERING = lazy(
    r"(?:\d{1,3}(?:\.\d{1,3})*[.、)]?\s+|(?i:paper|lead|no\.?) ?#?\d{1,3}[.:]\s+|[一二三四五六七八九十]+、)"
)


def is_work_heading(heading: TracedText) -> bool:
    """Whether a heading is itself an entry: it has an identifier, or a name with its venue."""
    if heading.anchors:
        return True
    context = context_of(heading)
    return bool(context and context.has(Field.NAME) and context.has(Field.VENUE))


def context_of(heading: TracedText) -> Draft | None:
    """The name, title, venue or year that a heading gives, if it gives any."""
    number = _NUMBERING.match(heading.text)
    heading = heading[number.end() if number else 0 :].strip(" :：")
    if len(heading) > 300 or cue("lead_heading").fullmatch(heading.text):
        return None
    context = Draft()
    segments = split_segments(heading, opens_entry=True)
    phrases = [each for each in segments if each.is_phrase]
    details = [each.detail for each in segments if each.detail] or [each.draft for each in find_credits(heading)]
    is_of_a_list = cue("lead_heading").search(heading.text) and not is_capitalised_title(heading.text)
    if phrases and not is_of_a_list and not (details and not any(each.detail for each in segments)):
        _add_name(context, split_head(phrases[0].text)[0])
    for detail in details:
        if detail.has(Field.VENUE) or context.has(Field.NAME) or (detail.has(Field.YEAR) and not phrases):
            context.absorb(detail)
    context.doubt_all()
    return context if context.spans else None


def _add_name(context: Draft, text: TracedText) -> None:
    if is_short_name(text.text) or is_capitalised_title(text.text):
        add_head(context, text, is_guess=True)
    elif (is_title_case(text.text) and " " in text.text) or may_be_title(text.text):
        context.add_leftover(text)  # a title, a name of ordinary words, or just a subject


def is_about_one_work(context: Draft) -> bool:
    """Whether a heading may name or title a work, and does not just give a venue or a year."""
    return context.has(Field.NAME) or bool(context.leftovers)


def add_context(context: Draft, drafts: Sequence[Draft]) -> None:
    """Adds a heading's claims to the works below it.

    A name is given to a work that is alone under it, or to the first of several if that has none of its own. A venue
    or a year is given to every paper that has none.
    """
    if not is_about_one_work(context):
        own_fields = [Field.VENUE] if context.has(Field.VENUE) else [Field.VENUE, Field.YEAR]
        for draft in drafts:
            if (draft.has_paper_id or not (draft.locators or draft.kind)) and not draft.has(*own_fields):
                draft.absorb(context)
        return
    works = [draft for draft in drafts if draft.locators or draft.has(Field.TITLE, Field.VENUE, Field.AUTHORS)]
    papers = [draft for draft in works if draft.has_paper_id] or works
    is_alone = len({tuple(draft.locators[:1]) or draft for draft in papers}) == 1
    is_first_unnamed = papers and not papers[0].has(Field.NAME, Field.TITLE) and _is_proper(context)
    if (is_alone or (is_first_unnamed and not papers[0].is_from_prose)) and _takes_name(papers[0], context):
        papers[0].absorb(context)


def _is_proper(context: Draft) -> bool:
    return any(is_short_name(name.partition(":")[0]) for name in context.values(Field.NAME))


def _takes_name(draft: Draft, context: Draft) -> bool:
    """A proper name goes to a work that has at most a title. Other words may be a subject, and fill only a blank."""
    is_proper = _is_proper(context)
    if not draft.has(Field.NAME, Field.TITLE):
        return not draft.cited_as and (is_proper or not draft.is_from_prose)
    return is_proper and draft.values(Field.NAME) in ([], draft.values(Field.TITLE))
