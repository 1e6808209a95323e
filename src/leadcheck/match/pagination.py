"""Comparing volumes and ranges of pages."""

from __future__ import annotations

import re

# A longer run of digits is cut into several numbers, so that none is too long to convert.
# Matches all of "770"; does not match "e770".
_NUMBER = re.compile(r"\d{1,12}")
# The number of an article, before a page within it. Matches "12:1-12:25"; does not match "1-25".
_ARTICLE_NUMBER = re.compile(r"\b\d{1,12}:(?=\d)")


def is_same_volume(claimed: str, found: str) -> bool:
    """Whether two volumes are one. Only the first number counts, as an issue's may follow it: "42(2)"."""
    mine, theirs = _numbers(claimed), _numbers(found)
    return mine[0] == theirs[0] if mine and theirs else claimed.casefold() == found.casefold()


def is_same_pages(claimed: str, found: str) -> bool:
    """Whether two ranges of pages are one. Either may be shortened, as "770-8", or give its first page alone."""
    mine, theirs = _range(claimed), _range(found)
    if not mine or not theirs:
        return claimed.casefold() == found.casefold()
    return all(one == other for one, other in zip(mine, theirs, strict=False))


def _numbers(text: str) -> list[int]:
    return [int(number) for number in _NUMBER.findall(text)]


def _range(pages: str) -> list[int]:
    """The first page and, if there is one, the last in full."""
    numbers = _numbers(_ARTICLE_NUMBER.sub("", pages))
    if len(numbers) <= 1:
        return numbers
    first, last = str(numbers[0]), _NUMBER.findall(pages)[-1]
    return [numbers[0], int(first[: -len(last)] + last)]
