"""A work's citation key, from the work alone, so that it stays as other leads come and go."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers.arxiv import arxiv_month
from leadcheck.model import Person, Record, digest
from leadcheck.text.display import inert
from leadcheck.text.normalise import content_words, words

# Users' documents cite these keys, so none of the following can change.
_WHOLE_HEAD_WORDS = 3  # a title with up to this many content words before its colon gives them all
_CUT_HEAD_WORDS = 2  # a longer one gives this many
_DIGEST_LENGTH = 4

# What a key can't hold. Matches "/" and "论"; does not match "zeta2".
_NOT_IN_KEY = r"[^a-z0-9]+"
# What would end a key or upset LaTeX. Matches the space in "doe 2020"; matches nothing in "doe:2020(a)".
_UNUSABLE = r"[\s,{}%#\\\"~]"


def usable_key(key: str) -> str:
    """A bibliography's own key, with a hyphen for each character that BibTeX or LaTeX can't take."""
    return re.sub(_UNUSABLE, "-", inert(key))


def citation_key(record: Record) -> str:
    """The key under which to cite a work: `family2024name` for a paper, `owner-name` for a repo.

    The year is the preprint's, so the key does not change on publication. A paper that lacks an author or a title
    gets a digest of its address too.
    """
    if record.repo:
        return re.sub(_NOT_IN_KEY, "-", record.repo.lower()).strip("-")
    family = _family_word(record.people[0]) if record.authors else ""
    year = arxiv_month(record.arxiv)[0] if record.arxiv else record.year
    head = _title_words(record.title)
    key = re.sub(_NOT_IN_KEY, "", f"{family}{year or ''}{head}")
    if family and head and key:
        return key
    return f"{key or 'work'}-{digest(record.url, _DIGEST_LENGTH)}"


def _family_word(person: Person) -> str:
    """The last word of the family name, or of the given name where the family name has no letters."""
    # A name may have been parted at the space in a LaTeX accent such as "{\v S}", which leaves a lone brace.
    name = words(person.family.replace("}", "")) or words(person.given)
    return name[-1] if name else ""


def _title_words(title: str) -> str:
    head = content_words(title.partition(":")[0])
    return "".join(head if len(head) <= _WHOLE_HEAD_WORDS else head[:_CUT_HEAD_WORDS])
