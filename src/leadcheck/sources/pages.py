"""Any web page, and the pages that a site lists in its feed, its sitemap or its front page."""

from __future__ import annotations

import io
import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import feedparser

from leadcheck.model import Kind, Page, Paper, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.html import HTML, document_of, page_record, pdf_text, text_of
from leadcheck.sources.protocol import BadReply, Fetcher, Forbidden, Request, Service, singly, xml_of
from leadcheck.text.normalise import collapse_spaces

WEB = Service("the web", 0.5, is_anywhere=True)
SITEMAPS_A_SITE = 5
GONE = (404, 410)


def _read_page(reply: Reply) -> Answer[Page]:
    host = urlsplit(reply.url).hostname or ""
    if reply.status in GONE:
        return Answer()
    if reply.body.startswith(b"%PDF-"):
        text = pdf_text(reply)
        return found(Page(Paper(reply.url, text[:150], host, Kind.PAGE, abstract=text[:1500]), text, is_pdf=True))
    document = document_of(reply)
    record, text = page_record(document, reply.url, host), text_of(document)
    if not record.title and not text:
        raise BadReply("an empty page")
    return found(Page(record, text))


def page(fetcher: Fetcher, url: str) -> Answer[Page]:
    try:
        return fetcher.get(Request(WEB, url, accept=HTML), _read_page)
    except Forbidden as refusal:
        return Answer(refusal=str(refusal), complete=False)


def _read_front(reply: Reply) -> tuple[list[str], list[Page]]:
    if reply.status in GONE:
        return [], []
    document = document_of(reply)
    feeds = document.xpath("//link[contains(@type, 'atom') or contains(@type, 'rss')]/@href")
    links = [_listed(urljoin(reply.url, a.get("href")), a.text_content()) for a in document.xpath("//a[@href]")]
    return [urljoin(reply.url, feed) for feed in feeds], links


def _listed(url: str, title: str = "") -> Page:
    return Page(Paper(url, collapse_spaces(title), urlsplit(url).hostname or "", Kind.PAGE))


def _read_feed(reply: Reply) -> list[Page]:
    if reply.status in GONE:
        return []
    # A stream, since feedparser would take bytes for a path or an address to open.
    feed = feedparser.parse(io.BytesIO(xml_of(reply)))
    if not feed.get("version"):
        raise BadReply("something other than a feed")
    return [
        _listed(urljoin(reply.url, entry["link"]), entry.get("title", "")) for entry in feed.entries if "link" in entry
    ]


def site_feed(fetcher: Fetcher, site: str) -> Answer[Page]:
    feeds, links = fetcher.get(Request(WEB, site, accept=HTML), _read_front)
    entries = [entry for feed in feeds[:2] for entry in fetcher.get(Request(WEB, feed, accept="*/*"), _read_feed)]
    return found(*entries, *links)


def _read_sitemap(reply: Reply) -> tuple[bool, list[str]]:
    if reply.status in GONE:
        return False, []
    if not re.search(rb"<(?:urlset|sitemapindex)", reply.body):
        document_of(reply)  # raises on a wall; otherwise the site answers any address with a page
        return False, []
    text = xml_of(reply).decode(errors="replace")
    return "<sitemapindex" in text, [unescape(url) for url in re.findall(r"<loc>\s*(?:<!\[CDATA\[)?([^<\s\]]+)", text)]


def site_map(fetcher: Fetcher, site: str) -> Answer[Page]:
    is_index, urls = fetcher.get(Request(WEB, urljoin(site, "/sitemap.xml"), accept="*/*"), _read_sitemap)
    if is_index:
        parts = (fetcher.get(Request(WEB, url, accept="*/*"), _read_sitemap) for url in urls[:SITEMAPS_A_SITE])
        urls = [url for _, listed in parts for url in listed]
    return found(*map(_listed, urls))


ROUTES = (singly(asks.PAGE, WEB, page), singly(asks.SITE_FEED, WEB, site_feed), singly(asks.SITE_MAP, WEB, site_map))
