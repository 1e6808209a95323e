"""The form that leadcheck itself writes, `Name — ID`. Long lists are made of it, and it needs no closer look."""

from __future__ import annotations

from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.patterns import lazy

# One word that has no year and is not just small letters, and a dash. Matches "Zeta-2 — " and "zeta_kit — "; does not
# match "Zeta 2 — ", "ZETA20 — " or "zeta — ".
_NAME_AND_DASH = lazy(r"(?a)(?![a-z-]+ |[\w+-]*(?:(?:19|20)\d\d|\d\d ))([A-Za-z][\w+-]{1,59}) — ")


def read_plain_entry(line: TracedText) -> Draft | None:
    """The draft of a line that is one word, a dash and an identifier. The general reader would make the same of it."""
    opening = _NAME_AND_DASH.match(line.text)
    if not opening or len(line.marks) != 1 or is_label(opening[1].lower()):
        return None
    anchor = line.marks[0]
    if (anchor.start, anchor.end, anchor.style) != (opening.end(), len(line), Style.IDENTIFIER):
        return None
    draft = Draft()
    draft.add_name(TracedText(opening[1], line.places[: opening.end(1)]))
    draft.add_anchor(anchor)
    return draft
