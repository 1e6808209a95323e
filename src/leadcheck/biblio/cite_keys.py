"""A work's citation key, from the work alone, so that it stays as other leads come and go."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.model import Record, digest
from leadcheck.text.normalise import content_words, words


def citation_key(record: Record) -> str:
    """First author, first year and the title's name: `family2024name`. It does not change on publication."""
    if record.repo:
        return re.sub(r"[^a-z0-9]+", "-", record.repo.lower()).strip("-")
    family = words(record.authors[0])[-1:] if record.authors else []
    head = content_words(record.title.partition(":")[0])
    year = arxiv_month(record.arxiv)[0] if record.arxiv else record.year
    key = re.sub(r"[^a-z0-9]", "", "".join([*family, str(year or ""), *(head if len(head) <= 3 else head[:2])]))
    return key if family and head and key else f"{key or 'work'}-{digest(record.url, 4)}"
