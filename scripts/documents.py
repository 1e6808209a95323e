"""PDF, Word and archive files of any size, for the benchmarks and the drills."""

from __future__ import annotations

import io
import textwrap
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from xml.sax.saxutils import escape

LINES_A_PAGE = 55
_LINE_CHARACTERS = 95
_WORD_NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def wrapped(paragraphs: Iterable[str], hanging: str = "") -> list[str]:
    """The lines of these paragraphs on a page. `hanging` indents each line but a paragraph's first."""
    return [line for each in paragraphs for line in textwrap.wrap(each, _LINE_CHARACTERS, subsequent_indent=hanging)]


def pdf_of(lines: Sequence[str]) -> bytes:
    """An uncompressed PDF that shows these lines, with a number at the foot of each page."""
    pages = [lines[start : start + LINES_A_PAGE] for start in range(0, len(lines), LINES_A_PAGE)]
    kids = " ".join(f"{4 + 2 * place} 0 R" for place in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} /MediaBox [0 0 612 792] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding /WinAnsiEncoding >>",
    ]
    for number, page in enumerate(pages, 1):
        shown = [_shown(line, 72, 730 - 12 * row) for row, line in enumerate(page)]
        content = "\n".join([*shown, _shown(str(number), 300, 36)])
        resources = "/Resources << /Font << /F 3 0 R >> >>"
        objects.append(f"<< /Type /Page /Parent 2 0 R {resources} /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(content)} >>\nstream\n{content}\nendstream")
    return _assembled(objects).encode("cp1252", errors="replace")


def _shown(line: str, left: int, height: int) -> str:
    """The operators that show a line. Each space at its start moves it to the right."""
    text = line.lstrip()
    quoted = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /F 10 Tf {left + 4 * (len(line) - len(text))} {height} Td ({quoted}) Tj ET"


def _assembled(objects: Sequence[str]) -> str:
    pieces, table, offset = ["%PDF-1.4\n"], ["0000000000 65535 f \n"], len("%PDF-1.4\n")
    for number, body in enumerate(objects, 1):
        table.append(f"{offset:010} 00000 n \n")
        pieces.append(f"{number} 0 obj\n{body}\nendobj\n")
        offset += len(pieces[-1])
    trailer = f"trailer\n<< /Size {len(table)} /Root 1 0 R >>\nstartxref\n{offset}\n%%EOF\n"
    return "".join([*pieces, f"xref\n0 {len(table)}\n", *table, trailer])


def zip_of(members: Mapping[str, str]) -> bytes:
    """A zip archive of these texts, by name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text.encode(errors="replace"))
    return packed.getvalue()


def word_paragraph(text: str) -> str:
    """The XML of a plain paragraph in a Word file."""
    return f"<w:p><w:r><w:t>{escape(text)}</w:t></w:r></w:p>"


def word_of(body: str) -> bytes:
    """A Word file with this XML as its body."""
    document = f'<w:document xmlns:w="{_WORD_NAMESPACE}"><w:body>{body}</w:body></w:document>'
    return zip_of({"[Content_Types].xml": "<Types/>", "word/document.xml": document})
