"""OpenReview's search, for what DBLP doesn't have yet. A submission is not an acceptance."""

from __future__ import annotations

import re
from typing import Any

from leadcheck.model import Kind, Paper, Person, Status, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import Fetcher, Request, Service, json_of, singly
from leadcheck.text.normalise import collapse_spaces

SEARCH = "https://api2.openreview.net/notes/search"
OPENREVIEW = Service("OpenReview", 1.0, f"{SEARCH}?term=electron&limit=1")


def _record(note: dict[str, Any]) -> Paper | None:
    content: dict[str, Any] = {
        name: v.get("value") if isinstance(v, dict) else v for name, v in note["content"].items()
    }
    venue_id, label = str(content.get("venueid") or ""), str(content.get("venue") or "")
    if not content.get("title") or not venue_id or venue_id.startswith(("dblp.org", "OpenReview.net")):
        return None  # imported from elsewhere, not reviewed here
    year = re.search(r"(?:19|20)\d\d", f"{venue_id} {label}")
    is_open = re.search(r"(?:Submission|Rejected|Pending|Under_Review)$", venue_id) or label.startswith("Submitted")
    parts = venue_id.split("/")
    series = parts[1] if parts[0].endswith(".org") and len(parts) > 1 else parts[0].partition(".")[0]
    people = (each.get("fullname", "") if isinstance(each, dict) else each for each in content.get("authors") or ())
    return Paper(
        url=f"https://openreview.net/forum?id={note.get('forum') or note['id']}",
        title=collapse_spaces(content["title"]),
        source="OpenReview",
        kind=Kind.CONFERENCE,
        venue=f"{series} Workshop" if "Workshop" in venue_id else series,
        year=int(year[0]) if year else 0,
        people=tuple(map(Person.from_whole, people)),
        status=Status.SUBMITTED if is_open else Status.NONE,
        abstract=collapse_spaces(content.get("abstract") or ""),
    )


def read_notes(reply: Reply) -> Answer[Paper]:
    return found(*map(_record, json_of(reply)["notes"]))


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    query: dict[str, str | int] = {"term": title, "type": "terms", "content": "all", "source": "forum", "limit": 25}
    return fetcher.get(Request(OPENREVIEW, SEARCH, query), read_notes)


ROUTES = (singly(asks.OPENREVIEW_TITLE, OPENREVIEW, by_title),)
