"""The head of a title: the "Zeta" of "Zeta: Serving Requests Well"."""

from __future__ import annotations

import re

from leadcheck.model import Paper
from leadcheck.text.data import any_of
from leadcheck.text.normalise import STOP_WORDS, is_coined, transliterate

# A title of up to this many words is all head, even with no colon.
_SHORT_TITLE_WORDS = 3
# A head of more words than this is a phrase, not a name.
_LONGEST_NAME_WORDS = 4

# Matches "Zeta: Fast", "Zeta - Fast" and "Why? Because"; does not match "Zeta-Fast" or "2:4 Sparsity".
HEAD_END = re.compile(r"\s?:\s?(?!\d)|\s-{1,3}\s|\s?[—–]\s|—|[?!]\s")
# Matches "Zeta Technical Report"; does not match "Technical Report on Zeta".
_REPORT_KIND = re.compile(rf"(?i)\s{any_of('matching', 'report_kinds')}\b.*")
# Matches "Introducing Zeta" and "Meet Zeta"; does not match "Meeting Deadlines".
_ANNOUNCEMENT = re.compile(r"(?i)^(?:introducing|meet)\s")


def head_of(title: str) -> str:
    """The words that a title sets apart at its start, or all of a short title, or else ""."""
    title = transliterate(title)
    head = _REPORT_KIND.sub("", HEAD_END.split(title)[0])
    head = _ANNOUNCEMENT.sub("", head).strip(" \"'“”")
    return head if head != title or len(head.split()) <= _SHORT_TITLE_WORDS else ""


def own_name(record: Paper) -> str:
    """The head of a paper's title where that is a name and not a phrase, or else ""."""
    head = head_of(record.title)
    words = head.split()
    if len(words) == 1:
        return head
    is_name = len(words) <= _LONGEST_NAME_WORDS and is_coined(head) and STOP_WORDS.isdisjoint(words)
    return head if is_name else ""
