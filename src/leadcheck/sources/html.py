"""Reading web pages and PDFs."""

from __future__ import annotations

import io
import logging
import re
from typing import Any

import lxml.etree
import lxml.html

from leadcheck import limits
from leadcheck.biblio.identifiers.doi import from_doi
from leadcheck.model import Kind, Paper, Person
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import BadReply, expect
from leadcheck.text.normalise import collapse_spaces

HTML = "text/html,application/xhtml+xml,*/*;q=0.5"
_WALL = re.compile(
    r"not a bot|just a moment|verifying your browser|attention required|access denied|captcha|are you a (?:robot|human)"
    r"|checking your browser|security check|^(?:sign|log) ?in\b|client challenge",
    re.IGNORECASE,
)


def document_of(reply: Reply) -> Any:
    expect(reply)
    stated = re.search(r"charset=[\"']?([\w-]+)", reply.content_type + reply.body[:2000].decode("ascii", "ignore"))
    try:
        text = reply.body.decode(stated[1] if stated else "utf-8", "replace")
        document = lxml.html.document_fromstring(re.sub(r"^\s*<\?xml[^>]*>", "", text))
    except (lxml.etree.ParserError, LookupError):
        raise BadReply("an empty page") from None
    title = collapse_spaces(document.findtext(".//title") or "")
    if _WALL.search(title) and len(title) < 50 and not meta(document, "citation_title"):
        raise BadReply("a bot challenge")
    return document


def meta(document: Any, name: str) -> list[str]:
    values = document.xpath("//meta[@name=$name or @property=$name]/@content", name=name)
    return [collapse_spaces(value) for value in values if value.strip()]


def text_of(element: Any) -> str:
    for formula in element.xpath(".//math[@alttext]"):
        written, tail = formula.get("alttext"), formula.tail
        formula.clear()
        formula.text, formula.tail = written, tail
    for unread in element.xpath(".//script | .//style | .//*[contains(@class, 'ltx_bibliography')]"):
        unread.drop_tree()
    for block in element.xpath(".//p | .//td | .//th | .//li | .//br | .//div | .//h1 | .//h2 | .//h3"):
        block.tail = f" {block.tail or ''}"
    return collapse_spaces(element.text_content())


def page_record(document: Any, url: str, source: str) -> Paper:
    def first(*names: str) -> str:
        return next((value for name in names for value in meta(document, name)), "")

    headings = [collapse_spaces(element.text_content()) for element in document.xpath("//title | (//h1)[1]")]
    titles = [title for title in (re.sub(r"[{}]", "", first("citation_title")), first("og:title"), *headings) if title]
    year = re.search(r"(?:19|20)\d\d", first("citation_publication_date", "citation_date", "article:published_time"))
    conference, journal = first("citation_conference_title"), first("citation_journal_title")
    return Paper(
        url=url,
        title=titles[0] if titles else "",
        other_titles=tuple(dict.fromkeys(titles[1:])),
        source=source,
        kind=Kind.CONFERENCE if conference else Kind.JOURNAL if journal else Kind.PAGE,
        venue=conference or journal,
        year=int(year[0]) if year else 0,
        people=tuple(map(Person.from_inverted, meta(document, "citation_author"))),
        doi=from_doi(first("citation_doi")).value if first("citation_doi").startswith("10.") else "",
        abstract=first("citation_abstract", "og:description", "description"),
        comment=first("og:site_name"),
    )


def pdf_text(reply: Reply) -> str:
    import pypdf

    expect(reply)
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    try:
        pages = pypdf.PdfReader(io.BytesIO(reply.body)).pages[: limits.PDF_PAGES]
        text = "\n".join(page.extract_text() for page in pages)
    except Exception:  # a damaged PDF fails in ways that pypdf does not list
        raise BadReply("a PDF that can't be read") from None
    return collapse_spaces(re.sub(r"(?<=[a-z])-\n(?=[a-z])", "", text)).encode(errors="replace").decode()
