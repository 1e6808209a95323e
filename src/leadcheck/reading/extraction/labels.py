"""Words that say what stands next to them, and name no work themselves: headers, keys, and "[pdf]"."""

from __future__ import annotations

import re
from enum import StrEnum
from functools import cache, lru_cache

from leadcheck.text.cues import alternatives
from leadcheck.text.data import load_data
from leadcheck.text.normalise import words
from leadcheck.text.patterns import lazy


class Meaning(StrEnum):
    """What a header, key or label says that its value holds. data/labels.toml has the words for each."""

    NAME = "name"
    TITLE = "title"
    PAPER = "paper"  # a name, a title or a whole reference
    ARXIV = "arxiv"
    DOI = "doi"
    PMID = "pmid"
    PMCID = "pmcid"
    LINK = "link"
    REPO = "repo"
    HUB = "hub"  # a model or a data set on the Hugging Face Hub
    ISBN = "isbn"
    AUTHORS = "authors"
    VENUE = "venue"
    PUBLICATION = "publication"  # a venue or a date
    YEAR = "year"
    DATE = "date"  # of the paper, or perhaps of something else
    PAGES = "pages"
    VOLUME = "volume"
    OWNER = "owner"
    UNKNOWN = "unknown"
    NOTE = "note"
    IGNORED = "ignored"  # about the list or the copy, not about the work


NAMING_MEANINGS = {Meaning.NAME, Meaning.TITLE, Meaning.PAPER}  # a value under one of these names the work
_LONGEST_LABEL = 60
# The joint between two words in camel case. Matches "paperTitle"; does not match "Title".
_CAMEL_JOINT = lazy(r"(?<=[a-z])(?=[A-Z])")
# Matches "example.org/a", "[12]" and "3.4k"; does not match "Example 2".
_SITE_OR_NUMBER = lazy(r"[\w.-]+\.(?:com|org|net|io|edu|co)(?:/\S*)?|\W*+\d+(?:\.\d+)?[KkMm]?\W*+")
_CAPITALISED_LABELS = ("PDF", "DOI", "URL", "ID", "HTML", "HF", "ARXIV", "PAPER", "CODE")


@cache
def _patterns() -> dict[Meaning, re.Pattern[str]]:
    def any_of(cues: list[str]) -> re.Pattern[str]:
        return re.compile("|".join(rf"\b(?:{cue})\b" if cue.isascii() else cue for cue in cues))

    return {Meaning(name): any_of(cues) for name, cues in load_data("labels").items()}


@lru_cache(maxsize=32_768)  # more labels than the longest line can hold, since each is asked for many times
def meaning_of(label: str) -> Meaning:
    """What a header, key or label says that its value holds."""
    if not 0 < len(label) <= _LONGEST_LABEL:
        return Meaning.UNKNOWN
    said = " ".join(words(_CAMEL_JOINT.sub(" ", label)))
    return next((meaning for meaning, pattern in _patterns().items() if pattern.search(said)), Meaning.UNKNOWN)


def count_known_columns(line: str, delimiter: str) -> int:
    """How many cells of a line read as the header of a column of works."""
    cells = (cell.strip(" \"'") for cell in line[:5000].split(delimiter))
    headers = (cell for cell in cells if len(cell.split()) <= 3 and not re.search(r"\d{3}|://", cell))
    return sum(meaning_of(cell) not in (Meaning.UNKNOWN, Meaning.IGNORED) for cell in headers)


def has_header(line: str) -> bool:
    """Whether a line is the header of a table of works, with commas, semicolons or tabs between its cells."""
    return any(count_known_columns(line, delimiter) > 1 for delimiter in "\t;,")


@cache
def _link_words() -> re.Pattern[str]:
    return re.compile(f"{alternatives('paper_label')}|{alternatives('other_label')}", re.IGNORECASE)


def is_label(text: str) -> bool:
    """Whether a text is only words like "paper", "[1]" or a site's name, which name no work."""
    text = text.strip()
    if len(text) > 2 * _LONGEST_LABEL:
        return False
    if not text or _SITE_OR_NUMBER.fullmatch(text):
        return True
    # A label in capitals, such as DEMO, may well be a name.
    rest = _link_words().sub(lambda word: word[0] * (word[0].isupper() and word[0] not in _CAPITALISED_LABELS), text)
    return not re.search(r"[^\W\d_]|[=%{}<>]", rest)
