"""Reading the feeds of arXiv's API. No other module uses the `arxiv` package, whose parser has a private name."""

from __future__ import annotations

import re
from dataclasses import dataclass
from http import HTTPStatus

import arxiv
from arxiv import _feed

from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.preprints import preprint_record
from leadcheck.model import Paper, Person
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import BadReply, xml_of

API = arxiv.Client.query_url_format.removesuffix("?{}")
SOURCE = "arXiv"

# Matches "<summary>incorrect id format</summary>"; does not match "<title>Error</title>".
_ERROR_MESSAGE = re.compile(rb"<summary>(.*?)</summary>", re.DOTALL)
# Matches "<entry>"; does not match "</entry>".
_ENTRY_START = re.compile(rb"<entry[\s>]")
# Matches "abs/2401.00001v2"; does not match "abs/2401.00001".
_VERSION_SUFFIX = re.compile(r"v(\d+)$")


@dataclass(frozen=True)
class Feed:
    """One reply of the API: papers, or the reason why arXiv refused the query."""

    papers: list[Paper]
    total: int  # how many papers match, which may be more than the feed holds
    error: str = ""


def read_feed(reply: Reply) -> Feed:
    """Reads a feed. The `arxiv` package takes junk for an empty feed, so the shape is checked here."""
    if reply.status == HTTPStatus.BAD_REQUEST and b"/api/errors" in reply.body:
        message = _ERROR_MESSAGE.search(reply.body)
        return Feed([], 0, message[1].decode() if message else "error")
    body = xml_of(reply)
    if b"totalResults" not in body or not body.rstrip().endswith(b"</feed>"):
        raise BadReply("something other than a whole feed")
    feed = _feed.parse(body)
    if feed.malformed or len(feed.results) < len(_ENTRY_START.findall(body)):
        raise BadReply("a damaged feed")
    if feed.header.total_results and not feed.results:
        raise BadReply("an empty page")
    return Feed([_paper_of(result) for result in feed.results], feed.header.total_results)


def _paper_of(result: arxiv.Result) -> Paper:
    version = _VERSION_SUFFIX.search(result.entry_id)
    return preprint_record(
        arxiv_id(result.entry_id),
        result.title,
        source=SOURCE,
        people=[Person.from_whole(author.name) for author in result.authors],
        years=[result.published.year, result.updated.year],
        version=int(version[1]) if version else 0,
        abstract=result.summary,
        comment=result.comment or "",
        journal_ref=result.journal_ref or "",
        doi=result.doi or "",
        categories=result.categories,
    )
