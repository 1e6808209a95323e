"""What a heading, or the entry above a list, says of the works below it. All of that is a guess."""

from __future__ import annotations

import re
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
from leadcheck.text.ordinary import is_proper_name

# Matches "3.1 ", "2) " and "Paper 2: "; does not match "3D ".
_NUMBERING = re.compile(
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
    if len(heading) > 300:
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
    has_name = is_proper_name(text.text.partition(":")[0]) and ":" in text.text
    if is_short_name(text.text) or (has_name and is_capitalised_title(text.text)):
        add_head(context, text, is_guess=True)
    elif (is_title_case(text.text) and " " in text.text) or may_be_title(text.text):
        context.add_leftover(text)  # a title, a name of ordinary words, or just a subject


def add_context(context: Draft, drafts: Sequence[tuple[Draft, bool]]) -> None:
    """Adds a heading's claims to the works below it. Each comes with whether it is a footnote, which stands apart.

    A name is given only to a work that is alone under it and has none. A venue or a year is given to every work.
    """
    works = [draft for draft, is_footnote in drafts if not is_footnote and (draft.locators or draft.has(Field.TITLE))]
    if context.has(Field.NAME) or context.leftovers:
        papers = [draft for draft in works if draft.has_paper_id] or works
        is_alone = len({tuple(draft.locators[:1]) for draft in papers}) == 1
        for draft in papers[:1] if is_alone else ():
            has_own_title = draft.has(Field.TITLE) and draft.values(Field.NAME) in ([], draft.values(Field.TITLE))
            is_unnamed = not draft.has(Field.NAME, Field.TITLE) and not draft.cited_as
            if is_unnamed or (has_own_title and context.has(Field.NAME)):
                draft.absorb(context)
        return
    for draft, is_footnote in drafts:
        is_paper = draft.has_paper_id or not (draft.locators or draft.kind)
        if (
            is_paper
            and not is_footnote
            and not draft.has(Field.VENUE, *([] if context.has(Field.VENUE) else [Field.YEAR]))
        ):
            draft.absorb(context)
