"""Comparing two titles."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from enum import IntEnum

from rapidfuzz import fuzz

from leadcheck.match import thresholds
from leadcheck.match.names import own_name
from leadcheck.model import Paper
from leadcheck.text.normalise import content_words, spelling_key, words

_NEGATIONS = {"not", "no", "without", "non", "cannot", "never", "t"}


class Fit(IntEnum):
    OTHER = 0
    NEAR = 1  # the same title with a word or two changed
    SHORTENED = 2
    SAME = 3


def key(title: str) -> str:
    return spelling_key(title.replace("&", " and "))


def similarity(claimed: str, found: str) -> float:
    return fuzz.ratio(" ".join(words(claimed)), " ".join(words(found)))


def fit(claimed: str, record: Paper, *, strict: bool) -> Fit:
    return max(_fit(claimed, title, strict) for title in (record.title, *record.other_titles))


def _fit(claimed: str, found: str, strict: bool) -> Fit:
    if key(claimed) == key(found):
        return Fit.SAME if key(found) or claimed == found else Fit.OTHER
    if _is_shortened(claimed, found):
        return Fit.NEAR if strict else Fit.SHORTENED
    changed = sum(max(len(old.split()), len(new.split())) for old, new in differences(claimed, found))
    is_one_off = changed == 1 and len(words(found)) > 3
    return Fit.NEAR if is_one_off or similarity(claimed, found) >= thresholds.NEAR_TITLE else Fit.OTHER


def _is_shortened(claimed: str, found: str) -> bool:
    kept, whole = len(content_words(claimed)), len(content_words(found))
    is_one_side = key(claimed) in map(key, found.split(": ", 1))
    is_cut = claimed.rstrip().endswith(("...", "…")) and key(found).startswith(key(claimed))
    if kept < thresholds.SHORTENED_WORDS or not (is_one_side or is_cut or kept >= thresholds.SHORTENED_SHARE * whole):
        return False
    if is_one_side or is_cut:
        return True
    # Dropping the "2" of "Name-2: …" would make it the title of the sibling.
    name = own_name(Paper(title=found))
    if name and words(claimed)[0] == words(name)[0] and not key(claimed).startswith(key(name)):
        return False
    rest = "".join(words(claimed.replace("&", " and ")))
    dropped = set()
    for word in words(found.replace("&", " and ")):
        if rest.startswith(word):
            rest = rest[len(word) :]
        else:
            dropped.add(word)
    return not rest and not dropped & _NEGATIONS


def differences(claimed: str, found: str) -> list[tuple[str, str]]:
    """The runs of words that differ, as (claimed, found)."""
    mine, theirs = words(claimed), words(found)
    steps = SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes()
    runs = [(" ".join(mine[a:b]), " ".join(theirs[c:d])) for step, a, b, c, d in steps if step != "equal"]
    return [(old, new) for old, new in runs if spelling_key(old) != spelling_key(new)]


def describe_differences(claimed: str, found: str) -> str:
    def one(old: str, new: str) -> str:
        return f"“{old}” where the source has “{new}”" if old and new else f"an extra “{old}”" if old else f"no “{new}”"

    return ", and ".join(one(old, new) for old, new in differences(claimed, found)[:3]) or "another version mark"


def shared_share(claimed: str, record: Paper) -> float:
    """How much of a title's vocabulary the record's title and abstract have."""
    have = {word[:5] for word in content_words(f"{record.title} {record.abstract}")}
    mine = content_words(claimed)
    return sum(word[:5] in have for word in mine) / max(1, len(mine))


def page_parts(title: str) -> list[str]:
    """A page's title, and its parts without the site's name."""
    return [title, *re.split(r"\s[|·•\\–—-]\s|\s::\s", title)]
