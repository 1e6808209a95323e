"""What an identifier scheme must provide."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from leadcheck.model import Locator, Paper
from leadcheck.model.question import Answer, Inquiry


class Link(NamedTuple):
    """An http(s) address, taken apart for the schemes to look at."""

    host: str  # without "www."
    path: str  # with its percent escapes undone


class Spelling(NamedTuple):
    """One way in which running text writes an identifier."""

    pattern: str  # matched without regard to case
    read: Callable[[re.Match[str]], Locator | None]


@dataclass(frozen=True)
class Issuer:
    """Whoever hands out a scheme's identifiers, and so has the last word on whether one exists."""

    look_up: Callable[[str], Inquiry[Answer[Paper]]]
    denial: str  # the evidence that an identifier does not exist, with {} in its place
    why_impossible: Callable[[str, date], str] = lambda value, today: ""  # a sentence, or "" if it could exist


@dataclass(frozen=True)
class Scheme:
    """A kind of identifier: how it is written, where it leads, and who can vouch for it."""

    name: str
    address: Callable[[str], str]  # an identifier's canonical URL
    from_link: Callable[[Link], Locator | None] = lambda link: None
    spellings: tuple[Spelling, ...] = ()
    hosts: tuple[str, ...] = ()  # patterns of the hosts whose links count even without "https://"
    prefix: str = ""  # what a reference writes before the identifier
    issuer: Issuer | None = None  # set where an identifier names exactly one paper


def without_trailing_punctuation(text: str) -> str:
    """Drops the sentence's punctuation from the end of an identifier, and any bracket that it did not open."""
    unopened = {close: text.count(close) - text.count(open_) for open_, close in ("()", "[]", "{}", "<>")}
    end = len(text)
    while end and (text[end - 1] in ".,;:!?*'_\\" or unopened.get(text[end - 1], 0) > 0):
        unopened[text[end - 1]] = unopened.get(text[end - 1], 0) - 1
        end -= 1
    return text[:end]
