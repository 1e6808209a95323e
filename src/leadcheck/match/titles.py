"""Comparing two titles."""

from __future__ import annotations

import re
from difflib import SequenceMatcher
from enum import IntEnum

from rapidfuzz import fuzz

from leadcheck.match import thresholds
from leadcheck.match.title_heads import own_name
from leadcheck.model import Paper
from leadcheck.text.data import word_set
from leadcheck.text.normalise import content_words, spelling_key, words

# In a title of fewer words than this, one changed word makes another title.
_SHORTEST_WITH_CHANGED_WORD = 4
# A sentence of evidence names this many differences.
_MOST_DIFFERENCES = 3
# Words that start with the same letters, to this many, count as forms of one word.
_STEM_LETTERS = 5

# What parts a page's title from its site's name. Matches "Zeta | Acme" and "Zeta - Acme"; does not match "Zeta-Acme".
_BEFORE_SITE_NAME = re.compile(r"\s[|·•\\–—-]\s|\s::\s")


class Fit(IntEnum):
    """How well a claimed title fits a record's, from worst to best."""

    OTHER = 0
    NEAR = 1  # the same title with a word or two changed
    SHORTENED = 2  # the same title with words left out
    SAME = 3


def key(title: str) -> str:
    """A key that is the same for all spellings of a title, with "&" or "and"."""
    return spelling_key(title.replace("&", " and "))


def similarity(claimed: str, found: str) -> float:
    """How alike two titles are letter by letter, from 0 to 100."""
    return fuzz.ratio(" ".join(words(claimed)), " ".join(words(found)))


def fit(claimed: str, record: Paper, *, strict: bool) -> Fit:
    """How well a claimed title fits the best of a record's titles. If `strict`, a shortened title is only near."""
    return max(_fit(claimed, title, strict) for title in (record.title, *record.other_titles))


def _fit(claimed: str, found: str, strict: bool) -> Fit:
    if key(claimed) == key(found):
        # Titles that are all symbols have the same empty key.
        return Fit.SAME if key(found) or claimed == found else Fit.OTHER
    if _is_shortened(claimed, found):
        return Fit.NEAR if strict else Fit.SHORTENED
    if _differs_by_one_word(claimed, found) or similarity(claimed, found) >= thresholds.NEAR_TITLE:
        return Fit.NEAR
    return Fit.OTHER


def _differs_by_one_word(claimed: str, found: str) -> bool:
    changed = sum(max(len(old.split()), len(new.split())) for old, new in differences(claimed, found))
    return changed == 1 and len(words(found)) >= _SHORTEST_WITH_CHANGED_WORD


def _is_shortened(claimed: str, found: str) -> bool:
    """Whether the claimed title is the found one with words left out, and still says which work is meant."""
    kept = len(content_words(claimed))
    adds_version_mark = claimed.count("+") > found.count("+")
    if kept < thresholds.SHORTENED_WORDS or adds_version_mark:
        return False
    is_one_side_of_colon = key(claimed) in map(key, found.split(": ", 1))
    is_cut_with_ellipsis = claimed.rstrip().endswith(("...", "…")) and key(found).startswith(key(claimed))
    if is_one_side_of_colon or is_cut_with_ellipsis:
        return True
    if kept < thresholds.SHORTENED_SHARE * len(content_words(found)) or _cuts_own_name(claimed, found):
        return False
    dropped = _dropped_words(claimed, found)
    return dropped is not None and dropped.isdisjoint(word_set("matching", "negations"))


def _cuts_own_name(claimed: str, found: str) -> bool:
    """Whether the claimed title keeps only part of the work's name. Without its "2", "Zeta-2: …" is another work."""
    name = own_name(Paper(title=found))
    starts_alike = bool(words(name)) and words(claimed)[:1] == words(name)[:1]
    return starts_alike and not key(claimed).startswith(key(name))


def _dropped_words(claimed: str, found: str) -> set[str] | None:
    """The words to drop from the found title to get the claimed one, or None if dropping words does not give it."""
    unmatched = "".join(words(claimed.replace("&", " and ")))
    dropped = set()
    for word in words(found.replace("&", " and ")):
        if unmatched.startswith(word):
            unmatched = unmatched.removeprefix(word)
        else:
            dropped.add(word)
    return None if unmatched else dropped


def differences(claimed: str, found: str) -> list[tuple[str, str]]:
    """The runs of words that differ, as (claimed, found)."""
    mine, theirs = words(claimed), words(found)
    steps = SequenceMatcher(None, mine, theirs, autojunk=False).get_opcodes()
    runs = [(" ".join(mine[a:b]), " ".join(theirs[c:d])) for step, a, b, c, d in steps if step != "equal"]
    return [(old, new) for old, new in runs if spelling_key(old) != spelling_key(new)]


def describe_differences(claimed: str, found: str) -> str:
    """How a claimed title differs from the found one, in words for a sentence of evidence."""
    described = [_describe_difference(old, new) for old, new in differences(claimed, found)[:_MOST_DIFFERENCES]]
    return ", and ".join(described) or "another version mark"


def _describe_difference(claimed: str, found: str) -> str:
    if not claimed:
        return f"no “{found}”"
    if not found:
        return f"an extra “{claimed}”"
    return f"“{claimed}” where the source has “{found}”"


def shared_share(claimed: str, record: Paper) -> float:
    """The share of a title's content words that the record's title and abstract have in some form."""
    stems = {word[:_STEM_LETTERS] for word in content_words(f"{record.title} {record.abstract}")}
    mine = content_words(claimed)
    return sum(word[:_STEM_LETTERS] in stems for word in mine) / max(1, len(mine))


def page_parts(title: str) -> list[str]:
    """A page's title, and its parts without the site's name."""
    return [title, *_BEFORE_SITE_NAME.split(title)]
