"""Which text stands for a lead: its attached PDF, the version that it pins, or else the work's own."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path

from leadcheck.chapters.texts import texts_of
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.attachments import Attachment
from leadcheck.ledger.entry import Entry
from leadcheck.match import titles
from leadcheck.model import Kind, Lead, LeadFile, Record
from leadcheck.model.question import Inquiry
from leadcheck.model.source_text import SourceText, WorkTexts
from leadcheck.reading.source_texts import body_of_file

ATTACHED = "the attached PDF"
_VERSION_REACH = len("v100")


@dataclass(frozen=True)
class LeadSource:
    """Where the words of a lead's work are to be read."""

    record: Record
    version: int = 0  # that the lead pins
    is_cited_as_published: bool = False
    attachment: Attachment | None = None

    @property
    def identity(self) -> str:
        """What tells this text from another. Evidence that was read from another no longer counts."""
        if self.attachment:
            return f"sha256:{self.attachment.sha256}"
        return f"{self.record.locator}v{self.version}" if self.version else self.record.locator

    def texts(self, root: Path) -> Inquiry[WorkTexts]:
        """Reads the work. With a PDF attached, no source is asked."""
        if self.attachment:
            return _attached_text(self.attachment, root)
        return (
            yield from texts_of(self.record, version=self.version, is_cited_as_published=self.is_cited_as_published)
        )


def source_of(entry: Entry, lead: Lead, file: LeadFile | None) -> LeadSource | None:
    """The source of a lead that has a record. `file` is the lead's, which alone shows a pinned version."""
    result, claim, attachment = entry.effective, entry.claim, entry.attachment
    if not (record := result.record):
        return None
    names_publication = bool(claim.venue or claim.doi or claim.url) and not claim.arxiv
    is_published = names_publication and (record.kind != Kind.PREPRINT or result.published is not None)
    # A PDF that was attached before the lead came to mean another work is not that work's.
    if attachment and titles.key(attachment.title) not in map(titles.key, titles_of(entry)):
        attachment = None
    version = _pinned_version(record.arxiv, lead, file) if file and record.arxiv else 0
    return LeadSource(record, version, is_published, attachment)


def titles_of(entry: Entry) -> list[str]:
    """The titles under which a lead's work has appeared."""
    result = entry.effective
    is_machines = result.record == entry.result.record
    return [record.title for record in (result.record, result.published if is_machines else None) if record]


def _pinned_version(paper: str, lead: Lead, file: LeadFile) -> int:
    """The version after the arXiv ID in the lead's own words, unless they name several. A claim does not keep it."""
    spans = (span for place in lead.occurrences if place.file == file.label for span in place.spans)
    written = " ".join(file.text[span.start : span.end + _VERSION_REACH] for span in spans)
    versions = set(re.findall(rf"{re.escape(paper)}(?:v([1-9]\d?)\b)?", written))
    return int(versions.pop() or 0) if len(versions) == 1 else 0


def _attached_text(attachment: Attachment, root: Path) -> WorkTexts:
    try:
        if (data := attachment.read(root)) is None:
            cause = "its attached PDF is not on this machine; give the file again with `leadcheck attach KEY FILE.pdf`"
            return WorkTexts(cause=cause, is_outage=True)
        body = body_of_file(data, ATTACHED)
    except LeadcheckError as error:
        return WorkTexts(cause=str(error), is_outage=True)
    return WorkTexts((SourceText(body.blocks, ATTACHED, not body.gap),), body.gap and f"in {ATTACHED}, {body.gap}")
