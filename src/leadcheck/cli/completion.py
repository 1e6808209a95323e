"""Answers a shell that asks how the last word of a command line may go on.

The scripts in data/completion/ run `leadcheck __complete LINE`. The reply's first line says which paths the shell
should offer itself: "files", "folders" or "none". Each further line is a word, a tab and a description.

Typer's own completion is not used, since its zsh script evaluates the reply, and a lead's name is somebody else's text.
"""

from __future__ import annotations

import re
import shlex
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from typing import Any

from leadcheck.cli.common import settings_at
from leadcheck.cli.shells import Shell
from leadcheck.cli.usage import choices_of, is_argument, placeholder_of, subcommands_of, summary_of, takes_value
from leadcheck.text.display import inert, shorten

Offers = Iterator[tuple[str, str]]  # words with their descriptions

_DESCRIPTION_LENGTH = 70
_CURSOR = "\0"  # which no command line can hold
# A word that means nothing to any shell. Matches "kivi-1f0c2a9e"; does not match "$(date)".
_PLAIN_WORD = re.compile(r"\A[A-Za-z0-9_-]+\Z")
# A variable that is set for one command. Matches "NO_COLOR=1"; does not match "--format=json".
_ASSIGNMENT = re.compile(r"\A\w+=")


@dataclass
class _Typed:
    """What the finished words of a command line come to."""

    command: Any
    arguments: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)  # of the options, by name
    waiting: Any = None  # the option whose value comes next
    has_options_ended: bool = False  # by "--"

    def add(self, word: str) -> None:
        """Takes one more word. Raises KeyError for a command or an option that does not exist."""
        if self.waiting:
            self.values[self.waiting.name], self.waiting = word, None
        elif word == "--":
            self.has_options_ended = True
        elif self.is_option(word) and word != "-":
            flag, equals, value = word.partition("=")
            option = self.options()[flag]
            self.waiting = option if takes_value(option) else None
            if equals and self.waiting:
                self.add(value)
        elif subcommands := subcommands_of(self.command):
            self.command = subcommands[word]
        else:
            self.arguments.append(word)

    def is_option(self, word: str) -> bool:
        """Whether this word, if it came next, would be an option. A pasted bullet is none."""
        return word.startswith("-") and not (word.startswith("- ") or self.waiting or self.has_options_ended)

    def options(self) -> dict[str, Any]:
        """The command's options, under each of their flags."""
        options = (each for each in self.command.params if not is_argument(each) and not each.hidden)
        return {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}

    def next_parameter(self) -> Any:
        """The option or argument that the next word is a value of, or None."""
        if self.waiting:
            return self.waiting
        for place, argument in enumerate(filter(is_argument, self.command.params)):
            if place == len(self.arguments) or argument.nargs == -1:
                return argument
        return None


def _keys(typed: _Typed) -> Offers:
    """The keys in the committed ledger, but for those that the line has already."""
    from leadcheck.ledger.listing import listed_leads

    root = typed.values.get("root")
    for lead in listed_leads(settings_at(Path(root).expanduser() if root else None).root):
        if lead.key not in typed.arguments:
            yield lead.key, f"{lead.verdict}: {lead.name}"


def _reasons(_: _Typed) -> Offers:
    from leadcheck.model import Reason

    return ((reason.value, "") for reason in Reason)


def _services(_: _Typed) -> Offers:
    """Each route by its name, and each service whose name is one word."""
    from leadcheck.sources import routes

    for route in routes().values():
        yield route.service.name.lower(), "All of its routes"
        yield route.ask.name, route.service.name


def _shells(_: _Typed) -> Offers:
    return ((shell.value, "") for shell in Shell)


# A parameter's placeholder in `--help` says what it is completed with.
_WORDS_BY_PLACEHOLDER: dict[str, Callable[[_Typed], Offers]] = {
    "KEY": _keys, "SOURCE": _keys, "REASON": _reasons, "SERVICE": _services, "SHELL": _shells,
}  # fmt: skip
_PATHS_BY_PLACEHOLDER = {
    "FILE": "files", "PATH": "files", "PDF": "files", "THING": "files", "SOURCE": "files", "DIR": "folders",
}  # fmt: skip


def reply_to(program: Any, line: str) -> str:
    """The reply for a command line up to the cursor. It never fails: an error would be printed into the user's line."""
    paths = "files"
    found: dict[str, str] = {}
    with suppress(Exception):
        typed, begun = _read(program, line)
        paths, offers = _offers(typed, begun)
        for word, description in offers:
            if word.startswith(begun) and _PLAIN_WORD.match(word):
                found.setdefault(word, shorten(inert(description), _DESCRIPTION_LENGTH))
    return "".join([f"{paths}\n", *(f"{word}\t{description}\n" for word, description in found.items())])


def _read(program: Any, line: str) -> tuple[_Typed, str]:
    """What a line's finished words come to, and the word that is begun. Of "--format=j", that is "j"."""
    _, *words, begun = dropwhile(_ASSIGNMENT.match, _split(line))
    typed = _Typed(program)
    for word in words:
        typed.add(word)
    if typed.is_option(begun) and "=" in begun:
        flag, _, begun = begun.partition("=")
        typed.add(flag)
    return typed, begun


def _split(line: str) -> list[str]:
    """The words of a line that may end inside quotes. After a space, the last word is empty."""
    for closing in ("", '"', "'"):
        with suppress(ValueError):
            return [word.removesuffix(_CURSOR) for word in shlex.split(line + _CURSOR + closing)]
    return []


def _offers(typed: _Typed, begun: str) -> tuple[str, Offers]:
    """Which paths may stand in the place of the begun word, and which words."""
    if typed.is_option(begun):
        return "none", _flags(typed)
    if parameter := typed.next_parameter():
        if choices := choices_of(parameter):
            return "none", ((choice, "") for choice in choices)
        placeholder = placeholder_of(parameter)
        words = _WORDS_BY_PLACEHOLDER.get(placeholder)
        return _PATHS_BY_PLACEHOLDER.get(placeholder, "none"), words(typed) if words else iter(())
    if subcommands := subcommands_of(typed.command):
        return "none", ((name, summary_of(command)) for name, command in subcommands.items())
    return "none", _flags(typed)


def _flags(typed: _Typed) -> Offers:
    for flag, option in typed.options().items():
        yield flag, (option.help or "").partition(". ")[0]
    yield "--help", "Show the help."
