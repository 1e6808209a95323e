"""Open Library's reader reads the reply that was recorded from the real service."""

import json
import os
from pathlib import Path

from leadcheck.model.reply import Reply
from leadcheck.sources import open_library

RECORDED = Path(os.environ.get("SHARED", Path(__file__).parents[3] / "shared")) / "recorded"


def test_an_edition_has_its_authors_from_its_title_page():
    recording = json.loads((RECORDED / "openlibrary/edition.json").read_text(encoding="utf-8"))
    book = open_library.read_edition(Reply(recording["url"], recording["status"], recording["body"].encode())).record
    assert (book.title, book.year, book.venue) == ("The Great Gatsby", 2004, "Scribner")
    assert (book.authors, book.url) == (("F. Scott Fitzgerald",), recording["url"])
