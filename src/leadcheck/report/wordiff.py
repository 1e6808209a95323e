"""Word-level differences, for every format to show in its own way."""

from __future__ import annotations

from difflib import SequenceMatcher
from enum import StrEnum

from leadcheck.model import Outcome, Result
from leadcheck.text.markdown import markdown_text
from leadcheck.text.normalise import spelling_key


class Side(StrEnum):
    """Which of two texts has a run of words."""

    SAME = "same"  # both
    OLD = "old"
    NEW = "new"


_HTML_MARKS = {Side.SAME: "{}", Side.OLD: "<del>{}</del>", Side.NEW: "<ins>{}</ins>"}


def word_diff(old: str, new: str) -> list[tuple[Side, str]]:
    """Splits two texts into runs of words, each with its side. Case and punctuation make no difference."""
    old_words, new_words = old.split(), new.split()
    matcher = SequenceMatcher(
        None, list(map(spelling_key, old_words)), list(map(spelling_key, new_words)), autojunk=False
    )
    runs = []
    for step, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        if step == "equal":
            runs.append((Side.SAME, new_words[new_start:new_end]))
        else:
            runs += [(Side.OLD, old_words[old_start:old_end]), (Side.NEW, new_words[new_start:new_end])]
    return [(side, " ".join(words)) for side, words in runs if words]


def markdown_diff(old: str, new: str) -> str:
    """The difference between two texts as Markdown, with the old words struck out and the new underlined."""
    return " ".join(_HTML_MARKS[side].format(markdown_text(words)) for side, words in word_diff(old, new))


def claimed_and_found(result: Result) -> tuple[str, str] | None:
    """The two texts of the first check that failed or is in doubt, for showing as a diff."""
    for check in result.checks:
        if check.outcome in (Outcome.FAIL, Outcome.DOUBT) and check.claimed and check.found:
            return check.claimed, check.found
    return None
