"""Reading web pages: their text, and the paper that their citation tags describe."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

import lxml.etree
import lxml.html

from leadcheck.biblio.identifiers.doi import from_doi
from leadcheck.model import Kind, Paper, Person
from leadcheck.model.reply import Reply
from leadcheck.model.source_text import Body
from leadcheck.sources.protocol import BadReply, Wall, expect
from leadcheck.text.data import load_data
from leadcheck.text.normalise import collapse_spaces

Element = Any  # of lxml.html, which has no type stubs

HTML = "text/html,application/xhtml+xml,*/*;q=0.5"  # the Accept header for a page

# Matches "Just a moment..."; does not match "Logging in distributed systems".
_WALL_TITLE = re.compile("|".join(load_data("walls")["titles"]), re.IGNORECASE)
_LONGEST_WALL_TITLE = 49  # a longer title is more likely that of an article about such walls
# Matches "text/html; charset=utf-8"; does not match "text/html".
_CHARSET = re.compile(r"charset=[\"']?([\w-]+)")
_BYTES_SEARCHED_FOR_CHARSET = 2000
# lxml refuses decoded text that starts with this. Matches "<?xml version='1.0'?>"; does not match "<!doctype html>".
_XML_DECLARATION = re.compile(r"^\s*<\?xml[^>]*>")
# Matches "</body>" and "</HTML>"; does not match "</p>".
_PAGE_END = re.compile(rb"</(?:body|html|article|main)>", re.IGNORECASE)
# Matches "2024/05/01"; does not match "May 1".
_YEAR = re.compile(r"(?:19|20)\d\d")


def document_of(reply: Reply) -> Element:
    """Parses a page. Raises BadReply for an error, an empty page, a bot challenge or a login form."""
    expect(reply)
    stated = _CHARSET.search(reply.content_type + reply.body[:_BYTES_SEARCHED_FOR_CHARSET].decode("ascii", "ignore"))
    try:
        text = reply.body.decode(stated[1] if stated else "utf-8", "replace")
        document = lxml.html.document_fromstring(_XML_DECLARATION.sub("", text))
    except (lxml.etree.ParserError, LookupError):
        raise BadReply("an empty page") from None
    if _is_wall(document):
        raise Wall("a bot challenge")
    return document


def _is_wall(document: Element) -> bool:
    title = collapse_spaces(document.findtext(".//title") or "")
    if len(title) > _LONGEST_WALL_TITLE or not _WALL_TITLE.search(title):
        return False
    return not meta_values(document, "citation_title")


def meta_values(document: Element, name: str) -> list[str]:
    """The contents of the `<meta>` tags that have this name or property, without the empty ones."""
    values = document.xpath("//meta[@name=$name or @property=$name]/@content", name=name)
    return [collapse_spaces(value) for value in values if value.strip()]


def _first_meta_value(document: Element, *names: str) -> str:
    return next((value for name in names for value in meta_values(document, name)), "")


def extract_text(element: Element) -> str:
    """Returns the text that a reader sees, with formulas as TeX and without arXiv's reference list.

    It alters the element, so read anything else from the page first.
    """
    for formula in element.xpath(".//math[@alttext]"):
        written, tail = formula.get("alttext"), formula.tail
        formula.clear()
        formula.text, formula.tail = written, tail
    for unread in element.xpath(".//script | .//style | .//*[contains(@class, 'ltx_bibliography')]"):
        unread.drop_tree()
    for block in element.xpath(".//p | .//td | .//th | .//li | .//br | .//div | .//h1 | .//h2 | .//h3"):
        block.tail = f" {block.tail or ''}"  # or else its last word would run into the next block's first
    return collapse_spaces(element.text_content())


def page_body(document: Element, reply: Reply) -> Body:
    """The blocks of a parsed page. Read them before `extract_text` alters it."""
    from leadcheck.reading.source_texts.html import body_of_page

    body = body_of_page(document)
    is_cut = b"<html" in reply.body[:_BYTES_SEARCHED_FOR_CHARSET] and not _PAGE_END.search(reply.body)
    return replace(body, gap="its page was cut short") if is_cut and not body.gap else body


def without_braces(title: str) -> str:
    """A title without the braces that BibTeX uses to protect capitals, which some sites leave in."""
    return title.replace("{", "").replace("}", "")


def declared_paper(document: Element, url: str, source: str) -> Paper:
    """What a page says that it is, in its citation tags, its Open Graph tags and its headings."""
    titles = _titles(document)
    kind, venue = _kind_and_venue(document)
    date = _first_meta_value(document, "citation_publication_date", "citation_date", "article:published_time")
    year = _YEAR.search(date)
    doi = _first_meta_value(document, "citation_doi")
    return Paper(
        url=url,
        title=titles[0] if titles else "",
        other_titles=tuple(dict.fromkeys(titles[1:])),
        source=source,
        kind=kind,
        venue=venue,
        year=int(year[0]) if year else 0,
        people=tuple(map(Person.from_inverted, meta_values(document, "citation_author"))),
        doi=from_doi(doi).value if doi.startswith("10.") else "",
        abstract=_first_meta_value(document, "citation_abstract", "og:description", "description"),
        comment=_first_meta_value(document, "og:site_name"),
    )


def _titles(document: Element) -> list[str]:
    """Every title that a page gives itself, the most trustworthy first."""
    cited = without_braces(_first_meta_value(document, "citation_title"))
    shared = _first_meta_value(document, "og:title")
    headings = [collapse_spaces(element.text_content()) for element in document.xpath("//title | (//h1)[1]")]
    return [title for title in (cited, shared, *headings) if title]


def _kind_and_venue(document: Element) -> tuple[Kind, str]:
    if conference := _first_meta_value(document, "citation_conference_title"):
        return Kind.CONFERENCE, conference
    if journal := _first_meta_value(document, "citation_journal_title"):
        return Kind.JOURNAL, journal
    return Kind.PAGE, ""
