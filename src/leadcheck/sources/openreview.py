"""OpenReview's search, for what DBLP doesn't have yet. A submission is not an acceptance."""

from __future__ import annotations

import re
from functools import partial
from typing import Any

from leadcheck.model import Kind, Paper, Person, Status, asks
from leadcheck.model.question import Answer
from leadcheck.model.reply import Reply
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Service, json_of, singly
from leadcheck.sources.searching import is_ranking_cut_off
from leadcheck.text.normalise import collapse_spaces

SEARCH = "https://api2.openreview.net/notes/search"
SEARCHES_A_MINUTE = 20  # what a caller who has not logged in is allowed
OPENREVIEW = Service("OpenReview", spacing=60 / SEARCHES_A_MINUTE)
RESULTS_A_SEARCH = 25

# The venue ids of notes that were imported from elsewhere, and not reviewed on OpenReview.
_IMPORTED = ("dblp.org", "OpenReview.net")
# Matches "Conf.cc/2024/Conference"; does not match "Journal".
_YEAR = re.compile(r"(?:19|20)\d\d")
# Matches "Conf.cc/2024/Conference/Rejected_Submission"; does not match "Conf.cc/2024/Conference".
_NOT_ACCEPTED = re.compile(r"(?:Submission|Rejected|Pending|Under_Review)$")


def _paper_of(note: dict[str, Any]) -> Paper | None:
    """The paper that a note describes, or None if it is no paper that was submitted on OpenReview."""
    content = {name: _unwrapped(field, "value") for name, field in note["content"].items()}
    venue_id = str(content.get("venueid") or "")
    venue_label = str(content.get("venue") or "")
    if not content.get("title") or not venue_id or venue_id.startswith(_IMPORTED):
        return None
    year = _YEAR.search(f"{venue_id} {venue_label}")
    is_only_submitted = _NOT_ACCEPTED.search(venue_id) or venue_label.startswith("Submitted")
    return Paper(
        url=f"https://openreview.net/forum?id={note.get('forum') or note['id']}",
        title=collapse_spaces(content["title"]),
        source=OPENREVIEW.name,
        kind=Kind.CONFERENCE,
        venue=_venue_of(venue_id),
        year=int(year[0]) if year else 0,
        people=tuple(Person.from_whole(_unwrapped(author, "fullname")) for author in content.get("authors") or ()),
        status=Status.SUBMITTED if is_only_submitted else Status.NONE,
        abstract=collapse_spaces(content.get("abstract") or ""),
    )


def _unwrapped(field: Any, key: str) -> Any:
    """A value that the API gives either bare, or under `key` in an object."""
    return field.get(key, "") if isinstance(field, dict) else field


def _venue_of(venue_id: str) -> str:
    """The venue's name: "Conf" for `Conf.cc/2024/Conference`, and also for `society.org/Conf/2024/Conference`."""
    domain, *path = venue_id.split("/")
    series = path[0] if path and domain.endswith(".org") else domain.partition(".")[0]
    return f"{series} Workshop" if "Workshop" in venue_id else series


def read_notes(reply: Reply, title: str = "") -> Answer[Paper]:
    """Reads the papers among the notes that a search for a title gave."""
    page = json_of(reply)
    notes, total = page["notes"], page.get("count", 0)
    if page.get("searchUnavailable") or not isinstance(notes, list) or (total and not notes):
        raise BadReply("a search that it did not carry out")
    titles = [str(_unwrapped(note["content"].get("title", ""), "value")) for note in notes]
    papers = tuple(paper for paper in map(_paper_of, notes) if paper)
    return Answer(papers, complete=not is_ranking_cut_off(title, titles, total))


def by_title(fetcher: Fetcher, title: str) -> Answer[Paper]:
    """Searches the submissions for a title's words."""
    query: Query = {"term": title, "type": "terms", "content": "all", "source": "forum", "limit": RESULTS_A_SEARCH}
    return fetcher.get(Request(OPENREVIEW, SEARCH, query), partial(read_notes, title=title))


ROUTES = (singly(asks.OPENREVIEW_TITLE, OPENREVIEW, by_title),)
