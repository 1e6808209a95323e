"""The links and written-out identifiers of a passage, as citations."""

from __future__ import annotations

from leadcheck.chapters.reader.documents import ChapterFile
from leadcheck.chapters.reader.passage import Citation
from leadcheck.model import Claim, SpanRole
from leadcheck.reading.extraction.fields import read_entry
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.traced import Mark, Style, TracedText


def line_at(file: ChapterFile, text: TracedText, offset: int) -> int:
    """The line of the file on which a character of one of its texts stands."""
    return file.line_at(text.places[min(offset, len(text) - 1)] if text.text else text.marks[0].source[0])


def links_in(file: ChapterFile, text: TracedText, *, is_entry: bool) -> list[Citation]:
    """A citation for each link and identifier, with what the words around it call the work."""
    if not text.anchors:
        return []
    drafts = read_entry(text) if is_entry else read_prose(text)
    claims = {span.start: draft.claim() for draft in drafts for span in draft.spans if span.role is SpanRole.LOCATOR}
    citations: list[Citation] = []
    link: Mark | None = None
    for anchor in text.anchors:
        is_within_link = link and anchor.start < link.end and anchor.style is Style.IDENTIFIER
        assert anchor.locator
        if link and is_within_link and (anchor.locator == link.locator or anchor.locator.scheme == "url"):
            continue
        link = anchor if anchor.style is Style.LINK else link
        # A badge that links to a page cites nothing.
        if anchor.end > anchor.start or anchor.locator.scheme != "url":
            claim = claims.get(anchor.source[0], Claim())
            citation = Citation(
                anchor.start,
                line_at(file, text, anchor.start),
                anchor.locator,
                written=anchor.written,
                name=claim.name or claim.title,
                is_guess=claim.inferred or not claim.label,
                defined_at=file.line_at(anchor.source[0]),
                end=anchor.end,
                is_worded=not text.text[anchor.start : anchor.end].strip("[]").isdecimal(),
            )
            citations.append(citation)
    return citations
