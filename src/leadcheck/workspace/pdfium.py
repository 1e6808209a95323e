"""Opening a PDF with pdfium, which only one thread may use at a time."""

from __future__ import annotations

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

_LOCK = threading.Lock()
_END_REACH = 2048  # bytes from a file's end within which its end mark stands


class UnreadablePdf(Exception):
    """A PDF can't be read. The message says why, and what to do."""


def is_cut_short(data: bytes) -> bool:
    """Whether a PDF lacks its end mark. pdfium may open such a file, and show only some of its text."""
    return b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_END_REACH:]


@contextmanager
def open_pdf(data: bytes) -> Iterator[Any]:
    """pypdfium2's document for these bytes. Nothing of it may be used, or left open, after the block."""
    import pypdfium2  # most runs read no PDF

    causes = {
        pypdfium2.raw.FPDF_ERR_PASSWORD: "the PDF is encrypted; save a copy that needs no password",
        pypdfium2.raw.FPDF_ERR_SECURITY: "the PDF is encrypted in a way that can't be opened; save a plain copy",
    }
    with _LOCK:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            damaged = "the PDF is damaged; download or export it again"
            raise UnreadablePdf(causes.get(error.err_code, damaged)) from None
