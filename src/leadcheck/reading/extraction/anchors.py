"""Adding a link or an identifier to a work's draft."""

from __future__ import annotations

from leadcheck.biblio.identifiers import names_paper
from leadcheck.model import Field
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import add_head, split_head
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import is_title_length
from leadcheck.reading.extraction.segments import split_segments
from leadcheck.reading.traced import Mark, TracedText


def add_anchor(draft: Draft, anchor: Mark, *, is_guess: bool = False) -> None:
    """Adds what a link or an identifier points at, and the title that a link's tooltip gives it."""
    draft.add_anchor(anchor, is_guess=is_guess)
    if not anchor.title or not anchor.locator:
        return
    tooltip = TracedText.standing_for(anchor.title, anchor.source[1], anchor.source[1]).with_identifiers()
    phrases = [each for each in split_segments(tooltip, opens_entry=True) if each.is_phrase]
    title = split_head(phrases[0].text)[0] if phrases else TracedText()
    if is_label(title.text):
        return
    # A tooltip is the title of the page as a browser saw it, which a site may have changed since.
    is_sure = len(phrases) == 1 or not names_paper(anchor.locator)
    if not draft.has(Field.NAME) and is_title_length(title.text):
        add_head(draft, title, is_guess=not is_sure)
    elif is_title_length(title.text) and names_paper(anchor.locator):
        draft.add_title(title, is_guess=not is_sure)
