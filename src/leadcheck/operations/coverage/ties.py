"""The sections that a person has tied to topics, in the table `[coverage.ties]`."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Collection

from leadcheck.errors import LeadcheckError
from leadcheck.settings import Settings, place_of_setting
from leadcheck.text.display import shorten
from leadcheck.text.normalise import fold_case

_CHOICES_SHOWN = 15
_CHOICE_CHARACTERS = 40


class _Misfit(Exception):
    """One side of a tie that does not name exactly one thing."""

    def __init__(self, problem: str, *, fits_none: bool) -> None:
        super().__init__(problem)
        self.fits_none = fits_none


def tied_sections(
    settings: Settings, sections: Collection[str], topics: Collection[str], *, has_all_files: bool
) -> dict[str, set[str]]:
    """For each topic, the sections that are tied to it. Raises LeadcheckError for a tie that can't be placed.

    Without all the lead files, a tie that fits nothing may be about another file, and is passed over.
    """
    tied: dict[str, set[str]] = defaultdict(set)
    for section_words, topics_words in settings.coverage.ties.items():
        for topic_words in topics_words.split("|"):
            try:
                section = _the_one(section_words, sections, "section")
                tied[_the_one(topic_words, topics, "topic")].add(section)
            except _Misfit as misfit:
                if has_all_files or not misfit.fits_none:
                    place = place_of_setting(settings.root, section_words)
                    raise LeadcheckError(f"{place}: in [coverage.ties], {misfit}") from None
    return tied


def _the_one(words: str, choices: Collection[str], noun: str) -> str:
    """The choice that is these words, or else the only one that has them. "3.1" is not part of "3.10"."""
    wanted = fold_case(words)
    as_words = re.compile(rf"(?<![a-z\d])(?<!\d\.){re.escape(wanted)}(?![a-z\d]|\.\d)")
    fitting = [each for each in choices if fold_case(each) == wanted]
    fitting = fitting or [each for each in choices if wanted and as_words.search(fold_case(each))]
    if len(fitting) == 1:
        return fitting[0]
    if fitting:
        raise _Misfit(f"“{words.strip()}” fits {len(fitting)} {noun}s: {_listed(fitting)}", fits_none=False)
    there = f"they are: {_listed(choices)}" if choices else "the lead files have none"
    raise _Misfit(f"“{words.strip()}” fits no {noun}; {there}", fits_none=True)


def _listed(choices: Collection[str]) -> str:
    shown = [f"“{shorten(each, _CHOICE_CHARACTERS)}”" for each in list(choices)[:_CHOICES_SHOWN]]
    return ", ".join(shown) + (", …" if len(choices) > _CHOICES_SHOWN else "")
