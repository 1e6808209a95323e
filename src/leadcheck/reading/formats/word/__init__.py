"""Word (.docx), as it reads with all tracked changes accepted. Comments, headers and footers are not its text."""

from __future__ import annotations

from leadcheck.reading.converted import Converted
from leadcheck.reading.formats.outline import items_of_blocks
from leadcheck.reading.formats.word.body import BodyReader
from leadcheck.reading.formats.word.citations import with_records
from leadcheck.reading.formats.word.package import Package
from leadcheck.reading.formats.word.transcript import Transcript


def convert(data: bytes, label: str) -> Converted:
    """A document as text with a line for each paragraph and row, then its notes; and the items in that text."""
    transcript = Transcript(label)
    reader = BodyReader(Package(data, label), transcript)
    items = items_of_blocks(reader.read())
    items = with_records(items, reader.citations, transcript)
    return Converted(transcript.text, items)
