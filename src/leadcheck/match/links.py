"""The links that authors put in an abstract or a comment."""

from __future__ import annotations

import re

from leadcheck.model import Paper
from leadcheck.text.data import word_set
from leadcheck.text.normalise import spelling_key, transliterate

# Matches "https://example.org/a" and "github.com/acme/zeta"; does not match "example.org/a".
_LINK = re.compile(r"(?:https?://|www\.|\b(?=github\.com/))[^\s<>\"{}]+", re.IGNORECASE)
# The backslash that LaTeX needs before some characters. Matches "zeta\\_serve"; does not match "\\url".
_LATEX_ESCAPE = re.compile(r"\\(?=[_#%&])")
# Matches "https://" and "?tab=readme"; does not match "example.org/a".
_PROTOCOL_OR_QUERY = re.compile(r"^\w+://|[#?].*")
# What may follow a work's name at the end of a link. Matches "zeta.git" and "zeta.github.io"; does not match "zeta.js".
_ENDING = re.compile(r"\.(?:git|html|github\.io)$")


def links_in(text: str) -> list[str]:
    """The links in a text, without LaTeX's escapes or the sentence's punctuation."""
    return [link.rstrip(".,;:)]'/\\") for link in _LINK.findall(_LATEX_ESCAPE.sub("", text))]


def without_links(text: str) -> str:
    """A text transliterated and with its links taken out, so that a name within a link is no use of the name."""
    return _LINK.sub("", transliterate(text))


def code_links(record: Paper) -> list[str]:
    """The links that a paper's authors give. An index's links are the index's own, and are left out."""
    written = links_in(f"{record.abstract} {record.comment}")
    return written if record.is_from_index else [*written, *record.links]


def link_ending_in(name: str, links: list[str]) -> str:
    """The first link to a repo or project page that is named after the work, or ""."""
    for link in links:
        host, *path = _PROTOCOL_OR_QUERY.sub("", link).split("/")
        last = _ENDING.sub("", path[-1] if path else host)
        is_account = host.endswith(tuple(word_set("matching", "code_hosts"))) and len(path) < 2
        if spelling_key(last) == spelling_key(name) and not is_account:
            return link
    return ""
