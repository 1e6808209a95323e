"""What a correction changes in a claim."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.model.claim import Claim

# What a person calls each scheme. One that is not here is called by its name in capitals.
_SCHEME_NOUNS = {"arxiv": "arXiv ID", "repo": "repo"}


class Difference(NamedTuple):
    """A field with its value before and after a correction. Either may be empty."""

    noun: str
    old: str
    new: str


def differences(wrong: Claim, right: Claim) -> list[Difference]:
    """The fields that a correction changes."""
    old, new = _values(wrong), _values(right)
    changed = (Difference(noun, old.get(noun, ""), new.get(noun, "")) for noun in new | old)
    return [each for each in changed if each.old != each.new]


def describe_correction(wrong: Claim, right: Claim) -> str:
    """A correction in words, such as `change the year from “2021” to “2023”`."""
    return "; ".join(map(_instruction, differences(wrong, right)))


def _instruction(difference: Difference) -> str:
    noun, old, new = difference
    if old and new:
        return f"change the {noun} from “{old}” to “{new}”"
    return f"add the {noun} “{new}”" if new else f"remove the {noun} “{old}”"


def _values(claim: Claim) -> dict[str, str]:
    return {
        "title": claim.title,
        "authors": ", ".join(claim.authors) + (" et al." if claim.et_al else ""),
        "venue": claim.venue,
        "year": str(claim.year or ""),
    } | {_SCHEME_NOUNS.get(each.scheme, each.scheme.upper()): each.value for each in claim.locators}
