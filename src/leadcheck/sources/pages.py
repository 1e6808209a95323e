"""Any web page, and the pages that a site lists in its feed, its sitemap or its front page."""

from __future__ import annotations

import io
import re
from html import unescape
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

import feedparser

from leadcheck.model import Kind, Page, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.html import HTML, declared_paper, document_of, extract_text, page_body
from leadcheck.sources.pdf import is_pdf, pdf_body, pdf_text
from leadcheck.sources.protocol import BadReply, Fetcher, Forbidden, Request, Service, singly, xml_of
from leadcheck.text.normalise import collapse_spaces

WEB = Service("the web", spacing=0.5, is_anywhere=True)
FEEDS_A_SITE = 2
SITEMAPS_A_SITE = 5
# A PDF has no tags, so this many of its first characters stand for its title and for its abstract.
PDF_TITLE_CHARACTERS = 150
PDF_ABSTRACT_CHARACTERS = 1500

_ABSENT = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Matches "<urlset>"; does not match "<html>".
_SITEMAP_ROOT = re.compile(rb"<(?:urlset|sitemapindex)")
# Matches "<loc><![CDATA[https://example.org/a]]></loc>"; does not match "<loc></loc>".
_SITEMAP_ADDRESS = re.compile(r"<loc>\s*(?:<!\[CDATA\[)?([^<\s\]]+)")


class _FrontPage(NamedTuple):
    feed_urls: list[str]
    linked_pages: list[Page]


class _Sitemap(NamedTuple):
    urls: list[str]
    is_index: bool = False  # its URLs are those of further sitemaps


def page(fetcher: Fetcher, url: str) -> Answer[Page]:
    """Fetches a web page or a PDF. For an address that leadcheck will not fetch, the answer holds the refusal."""
    try:
        return fetcher.get(Request(WEB, url, accept=HTML), _read_page)
    except Forbidden as refusal:
        return Answer(refusal=str(refusal), complete=False)


def site_feed(fetcher: Fetcher, site: str) -> Answer[Page]:
    """Lists the entries of a site's feeds, then the links of its front page, each with its address and title."""
    front = fetcher.get(Request(WEB, site, accept=HTML), _read_front_page)
    entries: list[Page] = []
    for url in front.feed_urls[:FEEDS_A_SITE]:
        entries += fetcher.get(Request(WEB, url, accept="*/*"), _read_feed)
    return Answer((*entries, *front.linked_pages), complete=len(front.feed_urls) <= FEEDS_A_SITE)


def site_map(fetcher: Fetcher, site: str) -> Answer[Page]:
    """Lists the addresses in a site's sitemap, or in the first few sitemaps of its index."""

    def fetch(url: str) -> _Sitemap:
        return fetcher.get(Request(WEB, url, accept="*/*"), _read_sitemap)

    top = fetch(urljoin(site, "/sitemap.xml"))
    sitemaps = [fetch(url) for url in top.urls[:SITEMAPS_A_SITE]] if top.is_index else [top]
    pages = tuple(_listed_page(url) for sitemap in sitemaps for url in sitemap.urls)
    return Answer(pages, complete=not top.is_index or len(top.urls) <= SITEMAPS_A_SITE)


def _read_page(reply: Reply) -> Answer[Page]:
    if reply.status in _ABSENT:
        return found()
    host = urlsplit(reply.url).hostname or ""
    if is_pdf(reply):
        text = pdf_text(reply)
        declared = Paper(
            reply.url, text[:PDF_TITLE_CHARACTERS], host, Kind.PAGE, abstract=text[:PDF_ABSTRACT_CHARACTERS]
        )
        return found(Page(declared, text, is_pdf=True, body=pdf_body(reply)))
    document = document_of(reply)
    declared = declared_paper(document, reply.url, host)
    body = page_body(document, reply)
    text = extract_text(document)
    if not declared.title and not text:
        raise BadReply("an empty page")
    return found(Page(declared, text, body=body))


def _listed_page(url: str, title: str = "") -> Page:
    """A page that is known only from a list, and has not been fetched."""
    return Page(Paper(url, collapse_spaces(title), urlsplit(url).hostname or "", Kind.PAGE))


def _read_front_page(reply: Reply) -> _FrontPage:
    if reply.status in _ABSENT:
        return _FrontPage([], [])
    document = document_of(reply)
    feeds = document.xpath("//link[contains(@type, 'atom') or contains(@type, 'rss')]/@href")
    links = document.xpath("//a[@href]")
    return _FrontPage(
        feed_urls=[urljoin(reply.url, feed) for feed in feeds],
        linked_pages=[_listed_page(urljoin(reply.url, link.get("href")), link.text_content()) for link in links],
    )


def _read_feed(reply: Reply) -> list[Page]:
    if reply.status in _ABSENT:
        return []
    # feedparser is given a stream, since it would take bytes for a path or an address to open.
    feed = feedparser.parse(io.BytesIO(xml_of(reply)))
    if not feed.get("version"):
        raise BadReply("something other than a feed")
    linked = [entry for entry in feed.entries if "link" in entry]
    return [_listed_page(urljoin(reply.url, entry["link"]), entry.get("title", "")) for entry in linked]


def _read_sitemap(reply: Reply) -> _Sitemap:
    if reply.status in _ABSENT:
        return _Sitemap([])
    if not _SITEMAP_ROOT.search(reply.body):
        # Some sites answer every address with a page, which means that they have no sitemap. A bot challenge does not
        # mean that, and `document_of` raises on one.
        document_of(reply)
        return _Sitemap([])
    text = xml_of(reply).decode(errors="replace")
    return _Sitemap([unescape(url) for url in _SITEMAP_ADDRESS.findall(text)], is_index="<sitemapindex" in text)


ROUTES = (
    singly(asks.PAGE, WEB, page),
    singly(asks.SITE_FEED, WEB, site_feed),
    singly(asks.SITE_MAP, WEB, site_map),
)
