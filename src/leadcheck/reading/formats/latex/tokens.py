"""LaTeX as tokens, each with its place in the file.

pylatexenc's walker reads the commands. Its tree of nodes is not used, since real documents don't nest as it expects,
and since it reads words a letter at a time.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

from leadcheck import limits
from leadcheck.reading.item import TooDeep
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

# What stands at a place, if it is no command. Matches "some words" and "% a comment"; does not match "\\emph".
_PLAIN = lazy(
    r"(?P<COMMENT>%[^\n]*+(?:\n[ \t]*+(?!\n))?)|(?P<BLANK_LINE>\n(?>(?:[ \t]*+\n)+))|(?P<OPEN>\{)|(?P<CLOSE>\})"
    r"|(?P<PARAMETER>#++\d)|(?P<SIGN>\$\$?|[\[\]()&*#])|(?P<TEXT>(?>(?:[^\\%{}$\[\]()&*#\n]++|\n(?![ \t]*+\n))+))"
)
# Matches "{table*}"; does not match "[t]".
_ENVIRONMENT_NAME = lazy(r"\s{0,20}\{([\w*@ .-]{1,60})\}")
# The argument of \url. Matches "{a%20b}" and "[arxiv]{1}"; does not match "{\\doibase 10.1/a}".
_ADDRESS = lazy(r"\s{0,20}(?:\[[\w-]{0,20}\]\s{0,20})?\{((?:[^{}\\#]|\\[^a-zA-Z]|#(?!\d\}))[^{}]{0,2000}+)\}")
# What follows \verb and its like. Matches "|a|" and "[language=C]{a}"; does not match " a".
_INLINE_CODE = lazy(r"\*?(?:\[[^\]\n]{0,200}\])?(?:\{[^}\n]{0,500}\}|([^\w\s{])[^\n]{0,500}?\1)")
# A verbatim field in a .bbl of BibLaTeX. Matches "{doi}\n \\verb 10.1/a\n \\endverb"; does not match "{doi}".
_VERBATIM_FIELD = lazy(r"\{\w{1,40}\}(?>(?:\s++\\verb [^\n]*+){1,100})\s++\\endverb")
# The rest of a package's own command. Matches "@tempa"; does not match " a".
_INTERNAL_NAME = lazy(r"@[A-Za-z@]*+")
_LONGEST_OPTION = 400  # tokens; a bracket that is not closed by then is text


class Kind(Enum):
    """What a token is."""

    TEXT = auto()
    SIGN = auto()  # a character that may have a meaning, such as "[", "&" or "$"
    COMMAND = auto()
    BEGIN = auto()
    END = auto()
    OPEN = auto()
    CLOSE = auto()
    PARAMETER = auto()  # "#1"
    BLANK_LINE = auto()
    ADDRESS = auto()  # the argument of \url and its like
    FIELD = auto()  # a verbatim field of BibLaTeX
    CODE = auto()
    COMMENT = auto()
    SWITCHED_OFF = auto()


UNPRINTED = (Kind.COMMENT, Kind.SWITCHED_OFF)


class Token(NamedTuple):
    """A piece of LaTeX. `text` is the name of a command or an environment, and else the piece itself."""

    kind: Kind
    text: str
    start: int
    end: int

    def is_sign(self, sign: str) -> bool:
        """Whether it is this character."""
        return self.kind is Kind.SIGN and self.text == sign

    @property
    def is_blank(self) -> bool:
        """Whether TeX passes over it when it looks for an argument."""
        return self.kind is Kind.COMMENT or (self.kind is Kind.TEXT and self.text.isspace())

    def split(self, length: int) -> tuple[Token, Token]:
        """Its first characters, and the rest."""
        middle = min(self.start + length, self.end - 1) if length < len(self.text) else self.end
        return self._replace(text=self.text[:length], end=middle), self._replace(text=self.text[length:], start=middle)


def tokenize(text: str) -> list[Token]:
    """The tokens of a file, less any brace that has no partner. Raises TooDeep."""
    tokens = list(_scan(text))
    opened: list[Token] = []
    unpaired = set()
    for token in tokens:
        if token.kind is Kind.OPEN:
            opened.append(token)
            if len(opened) > limits.NESTING:
                raise TooDeep(token.start)
        elif token.kind is Kind.CLOSE and not (opened and opened.pop()):
            unpaired.add(token)
    unpaired.update(opened)
    return [token for token in tokens if token not in unpaired] if unpaired else tokens


def _scan(text: str) -> Iterator[Token]:
    walker = LatexWalker(text)
    state, position = walker.make_parsing_state(), 0
    while position < len(text):
        if plain := _PLAIN.match(text, position):
            tokens = [Token(Kind[plain.lastgroup or ""], plain[0], *plain.span())]
        else:
            try:
                read = walker.get_token(position, environments=False, parsing_state=state)
            except LatexWalkerEndOfStream:
                return
            kind = Kind.COMMAND if read.tok == "macro" else Kind.SIGN
            tokens = _with_raw_text(Token(kind, read.arg, position, position + read.len), text)
        yield from tokens
        position = tokens[-1].end


def _with_raw_text(command: Token, text: str) -> list[Token]:
    """A command together with what follows it and is not read as LaTeX."""
    name, start, end = command[1:]
    if name in ("begin", "end") and (named := _ENVIRONMENT_NAME.match(text, end)):
        if name == "begin" and named[1].rstrip("*") in word_set("latex", "verbatim"):
            return [_verbatim_environment(named[1], start, text)]
        return [Token(Kind[name.upper()], named[1], start, named.end())]
    if name == "verb" and (field := _VERBATIM_FIELD.match(text, end)):
        return [Token(Kind.FIELD, field[0], *field.span())]
    if name in ("verb", "lstinline") and (code := _INLINE_CODE.match(text, end)):
        return [Token(Kind.CODE, code[0], start, code.end())]
    if name in word_set("latex", "addresses") and (hit := _ADDRESS.match(text, end)):
        opening, closing = hit.start(1) - 1, hit.end(1)
        address = Token(Kind.ADDRESS, hit[1], *hit.span(1))
        return [
            command,
            Token(Kind.OPEN, "{", opening, opening + 1),
            address,
            Token(Kind.CLOSE, "}", closing, hit.end()),
        ]
    if name == "endinput" and text[max(0, start - 1) : start] not in ("", "\n"):  # it hangs on some condition
        return [command._replace(text="relax")]
    name_end = start + 1 + len(name)
    if internal := _INTERNAL_NAME.match(text, start + 1 if name == "@" else name_end):
        return [Token(Kind.COMMAND, text[start + 1 : internal.end()], start, internal.end())]
    return [command]


def _verbatim_environment(name: str, start: int, text: str) -> Token:
    closing = re.compile(rf"\\end\s?\{{{re.escape(name)}\}}").search(text, start)
    end = closing.end() if closing else len(text)
    return Token(Kind.SWITCHED_OFF if name == "comment" else Kind.CODE, text[start:end], start, end)


def spelled(tokens: Iterable[Token]) -> str:
    """A name, a key or a path as its tokens spell it. A command among them keeps its backslash."""
    kept = (token for token in tokens if token.kind not in (*UNPRINTED, Kind.OPEN, Kind.CLOSE))
    return "".join(f"\\{each.text}" if each.kind is Kind.COMMAND else each.text for each in kept).strip()


class Stream:
    """Tokens that are taken one by one, or an argument at a time. None is asked of their source before it is needed."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._rest = iter(tokens)
        self._waiting: list[Token] = []  # those that were put back, with the next one last

    def __iter__(self) -> Iterator[Token]:
        return self

    def __next__(self) -> Token:
        return self._waiting.pop() if self._waiting else next(self._rest)

    def push(self, tokens: Sequence[Token]) -> None:
        """Puts tokens in front of the rest."""
        self._waiting += reversed(tokens)

    def peek(self) -> Token | None:
        """The next token that is not blank."""
        seen = []
        for token in self:
            seen.append(token)
            if not token.is_blank:
                break
        self.push(seen)
        return seen[-1] if seen and not seen[-1].is_blank else None

    def is_at(self, kind: Kind) -> bool:
        """Whether the next token that is not blank is of this kind."""
        token = self.peek()
        return token is not None and token.kind is kind

    def take(self) -> Token | None:
        """Takes the next token that is not blank."""
        return next((token for token in self if not token.is_blank), None)

    def take_sign(self, sign: str) -> bool:
        """Takes this sign if it comes next, and says whether it did."""
        token = self.peek()
        return bool(token and token.is_sign(sign) and self.take())

    def argument(self) -> list[Token]:
        """Takes a group without its braces, or else one command or character."""
        first = self.peek()
        if not first or first.kind in (Kind.CLOSE, Kind.BLANK_LINE, Kind.BEGIN, Kind.END):
            return []
        self.take()
        if first.kind is Kind.TEXT:
            character, rest = first.split(len(first.text) - len(first.text.lstrip()) + 1)
            self.push([rest] if rest.text else [])
            return [character._replace(text=character.text[-1])]
        if first.kind is not Kind.OPEN:
            return [first]
        inside, depth = [], 1
        for token in self:
            depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
            if not depth:
                break
            inside.append(token)
        return inside

    def option(self, brackets: str = "[]") -> list[Token] | None:
        """Takes an argument in brackets, if one comes next."""
        first = self.peek()
        if not (first and first.is_sign(brackets[0])):
            return None
        taken, depth = [], 0
        for token in self:
            taken.append(token)
            depth += (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE)
            if not depth and token.is_sign(brackets[1]):
                return taken[taken.index(first) + 1 : -1]
            if depth < 0 or (not depth and len(taken) > _LONGEST_OPTION):
                break
        self.push(taken)
        return None

    def arguments(self, signature: str) -> list[list[Token]]:
        """Takes a star if there is one, and an argument for each letter: "o" in brackets, and "m" in braces."""
        if signature:
            self.take_sign("*")
        return [(self.option() or []) if letter == "o" else self.argument() for letter in signature]
