r"""The keys that `\cite` and its many relatives name."""

from __future__ import annotations

from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token, spelled
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

EVERY_KEY = "*"
# The name of a command that cites. Matches "citep", "Textcites" and "blockcquote"; does not match "DeclareCiteCommand".
_CITING = lazy(r"(?:[A-Z]?[a-z]*cite[A-Za-z]*|Cite[a-z]*|[a-z]+cquote|bibentry)\Z")
# A note of apacite before the keys. Matches "<see>"; does not match "see".
_ANGLED_NOTE = lazy(r"<[^<>]*>\s*\Z")


def is_citing(token: Token) -> bool:
    """Whether a token is a command that cites."""
    name = token.text
    is_setting = name in word_set("latex", "not_citing") or (name.startswith("mcite") and not name.islower())
    return token.kind is Kind.COMMAND and bool(_CITING.match(name)) and not is_setting


def take_keys(command: Token, stream: Stream) -> list[Token]:
    """Takes the arguments of a command that cites. Returns each key as a token, in the place where it stands."""
    name = command.text.lower()
    has_several = name.endswith("cites")
    stream.take_sign("*")
    if (note := stream.peek()) and note.kind is Kind.TEXT and _ANGLED_NOTE.match(note.text):
        stream.take()
    while has_several and stream.option("()") is not None:
        pass
    keys: list[Token] = []
    while True:
        stream.arguments("omo" if "volcite" in name else "oo")
        if name.startswith(("foreign", "hyphen")):
            stream.arguments("moo")
        if not stream.is_at(Kind.OPEN):
            return keys
        keys += _keys_in(stream.argument())
        if not has_several:
            return keys


def _keys_in(tokens: list[Token]) -> list[Token]:
    """The keys of a list. REVTeX lets a star and notes in brackets stand before each."""
    groups: list[list[Token]] = [[]]
    stream = Stream(tokens)
    for token in stream:
        if token.kind is Kind.TEXT:
            start = token.start
            for number, piece in enumerate(token.text.split(",")):
                groups += [[]] if number else []
                place = min(start + len(piece) - len(piece.lstrip()), token.end - 1)
                groups[-1] += [Token(Kind.TEXT, piece, place, place + 1)] if piece.strip() else []
                start += len(piece) + 1
        elif token.is_sign("[") and spelled(groups[-1]) in ("", EVERY_KEY):
            stream.push([token])
            if stream.option() is None:
                stream.take()
        elif token.kind is not Kind.COMMENT:
            groups[-1].append(token)
    written = ((spelled(group), group[0]) for group in groups if group)
    return [Token(Kind.TEXT, key.lstrip("* ") or key, first.start, first.end) for key, first in written if key]
