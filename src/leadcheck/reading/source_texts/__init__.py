"""A source's own words, as headings, paragraphs, captions and rows.

The readers of lead files look for references, and may pass over the rest. These do the opposite: they leave out the
reference lists and lose nothing else, since what a source's text lacks is reported as an error.
"""

from __future__ import annotations

from pathlib import PurePosixPath

from leadcheck.errors import LeadcheckError
from leadcheck.model.source_text import Body
from leadcheck.reading import text_of
from leadcheck.reading.formats import FORMATS_BY_SUFFIX, binary_format_of, convert, sniff_format
from leadcheck.reading.source_texts.text import body_of_html, body_of_items, body_of_markdown, body_of_plain_text
from leadcheck.workspace.files import refuse_large_document

_MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdx")


def body_of_file(data: bytes, label: str) -> Body:
    """The blocks of a PDF, a Word file, a page, Markdown or plain text. Raises LeadcheckError if it has none."""
    suffix = PurePosixPath(label).suffix.lower()
    binary_format = binary_format_of(data, suffix)
    refuse_large_document(data, label)
    if binary_format == "pdf":
        from leadcheck.reading.source_texts.pdf import body_of_pdf  # pdfium loads only for a PDF

        body = body_of_pdf(data, label)
    elif binary_format:
        body = body_of_items(convert(binary_format, data, label).items)
    else:
        body = _body_of_text(text_of(data, label), suffix)
    if not body.blocks:
        raise LeadcheckError(f"{label}: {body.gap or 'the file has no text'}")
    return body


def is_latex(data: bytes, label: str) -> bool:
    """Whether a file is LaTeX, which is read with the files that it draws in, and so not by `body_of_file`."""
    suffix = PurePosixPath(label).suffix.lower()
    return not binary_format_of(data, suffix) and _format_of(text_of(data, label), suffix) == "latex"


def _format_of(text: str, suffix: str) -> str:
    return FORMATS_BY_SUFFIX.get(suffix) or sniff_format(text)


def _body_of_text(text: str, suffix: str) -> Body:
    if _format_of(text, suffix) == "html":
        return body_of_html(text)
    return body_of_markdown(text) if suffix in _MARKDOWN_SUFFIXES else body_of_plain_text(text)
