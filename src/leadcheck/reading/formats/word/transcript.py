"""The text that stands in for a Word file, written as the file is read."""

from __future__ import annotations

import unicodedata

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.reading.traced import TracedText


class Transcript:
    """A text that grows at its end, up to the size of a lead file."""

    def __init__(self, label: str) -> None:
        self._label = label
        self._pieces: list[str] = []
        self.length = 0

    def write(self, words: str) -> TracedText:
        """Adds words, and gives them with their places."""
        text = TracedText.verbatim(unicodedata.normalize("NFC", words), self.length)
        self._pieces.append(text.text)
        self.length += len(text)
        if self.length > limits.FILE_BYTES:
            megabytes = limits.FILE_BYTES // limits.MEGABYTE
            raise LeadcheckError(f"{self._label}: its text is larger than the limit of {megabytes} MB; split it")
        return text

    @property
    def text(self) -> str:
        """All that has been written."""
        return "".join(self._pieces)
