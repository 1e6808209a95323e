"""The commands that a document defines for itself, and the text that it switches off. TeX is never run."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from leadcheck.reading.formats.latex.citations import is_citing
from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token, spelled, tokenize
from leadcheck.text.data import load_data, word_set
from leadcheck.text.patterns import lazy

_LATEX_DEFINERS = ("newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "newrobustcmd")
_XPARSE_DEFINERS = ("NewDocumentCommand", "RenewDocumentCommand", "ProvideDocumentCommand", "DeclareDocumentCommand")
_TEX_DEFINERS = ("def", "gdef", "edef", "xdef")
# An argument in the signature of \NewDocumentCommand. Matches "m" and "O"; does not match "s".
_XPARSE_ARGUMENT = lazy(r"[moO]")
_CITE_ALL = r"\nocite{*}"
_CHARACTERS_A_TOKEN = 20  # a long text counts as several tokens
_LONGEST_PARAMETERS = 20  # tokens between the name and the body of a \def
# Commands may stand for so many tokens for each of the file's own, and some more. One that calls itself never ends.
_GROWTH = 20
_SPARE_TOKENS = 20_000
_CALLS_AT_ONE_PLACE = 200


class Macro(NamedTuple):
    """What a command stands for."""

    signature: str
    body: Sequence[Token]
    default: Sequence[Token] = ()  # of a first argument that may be absent


@cache
def _built_in() -> dict[str, Macro]:
    return {name: Macro(signature, tokenize(body)) for name, (signature, body) in load_data("latex")["macros"].items()}


@cache
def _fixed_names() -> frozenset[str]:
    """The commands that keep their usual meaning, however a document or a bibliography style defines them."""
    data = load_data("latex")
    tables = ("addresses", "footnotes", "inputs", "imports", "bibliography_files", "headings", "unprinted", "macros")
    styles = (name for names in data["styles"].values() for name in names)
    others = ("bibitem", "item", "cite", "citep", "citet", "nocite", "newblock", "eprint", "urlprefix", "bysame")
    return frozenset((*(name for table in tables for name in data[table]), *styles, *others))


def is_conditional(name: str) -> bool:
    r"""Whether a command opens a stretch that `\fi` closes."""
    return name.startswith("if") and name not in word_set("latex", "not_conditionals")


class Macros:
    """The commands that have been defined so far, in one file or in several."""

    def __init__(self, definitions: str = "") -> None:
        self._defined = dict(_built_in())
        self.has_given_up = False  # some file's commands grew without end, so its later ones were not followed
        for _ in self.expand(tokenize(definitions)):
            pass

    def as_latex(self) -> str:
        """Definitions that make the same commands again."""
        own = {name: macro for name, macro in self._defined.items() if name not in _built_in()}
        return "".join(
            f"\\NewDocumentCommand{{\\{name}}}{{{macro.signature}}}{{{''.join(map(_as_latex, macro.body))}}}\n"
            for name, macro in own.items()
        )

    def expand(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """The tokens without definitions, and with what each defined command stands for in the place of its call."""
        stream = Stream(tokens)
        budget, place, calls = _GROWTH * len(tokens) + _SPARE_TOKENS, -1, 0
        for token in stream:
            if token.kind is not Kind.COMMAND:
                yield token
            elif token.text == "iffalse":
                yield _switched_off(token, stream)
            elif macro := self._defined.get(token.text):
                place, calls = (token.start, 0) if token.start > place else (place, calls + 1)
                if budget > 0 and calls < _CALLS_AT_ONE_PLACE:
                    budget -= _call(macro, token, stream)
                else:
                    self.has_given_up |= budget <= 0
                    yield token
            elif not self._take_definition(token.text, stream):
                yield token

    def _take_definition(self, command: str, stream: Stream) -> bool:
        """Takes what this command defines, and says whether it is one that does."""
        if command in _LATEX_DEFINERS:
            name, count = map(spelled, stream.arguments("mo"))
            default = stream.option()
            signature = "m" * (int(count) if len(count) == 1 and count.isdecimal() else 0)
            macro = Macro(signature if default is None else f"o{signature[1:]}", stream.argument(), default or ())
            earlier = self._defined.get(name[1:])
            # Two \newcommand for one name are the branches of a condition, and the one that prints more counts.
            is_fuller = command == "newcommand" and earlier and len(macro.body) >= len(earlier.body)
            if not earlier or is_fuller or command not in ("newcommand", "providecommand"):
                self._define(name, macro)
        elif command in _XPARSE_DEFINERS:
            name_tokens, letters, body = stream.arguments("mmm")
            self._define(spelled(name_tokens), _xparse_macro(letters, body))
        elif command in _TEX_DEFINERS:
            self._define(spelled(stream.argument()), _tex_macro(stream))
        elif command == "let":
            name, meaning = spelled(stream.argument()), stream.argument()
            meaning = stream.argument() if spelled(meaning) == "=" else meaning
            is_alias = spelled(meaning).startswith("\\") and not is_conditional(spelled(meaning)[1:])
            self._define(name, self._defined.get(spelled(meaning)[1:], Macro("", meaning)) if is_alias else None)
        elif command in ("newenvironment", "renewenvironment", "newif"):
            stream.arguments("m" if command == "newif" else "moomm")
        else:
            return False
        return True

    def _define(self, name: str, macro: Macro | None) -> None:
        """A command that is made of TeX's inner workings can't be followed, and stays as it is written.

        If such a command cites, any entry may be the one.
        """
        bare = name.removeprefix("\\")
        if bare in _fixed_names() or not bare.isalpha() or bare in ("csname", "expandafter"):
            return
        commands = [token.text for token in macro.body if token.kind is Kind.COMMAND] if macro else []
        if macro and not any(("@" in each and each != "@") or each in ("csname", bare) for each in commands):
            self._defined[bare] = macro
        elif macro and any(map(is_citing, macro.body)) and "cite" not in bare.lower():
            self._defined[bare] = Macro("", tokenize(_CITE_ALL))
        else:
            self._defined.pop(bare, None)


def _as_latex(token: Token) -> str:
    if token.kind in (Kind.BEGIN, Kind.END):
        return f"\\{token.kind.name.lower()}{{{token.text}}}"
    if token.kind is Kind.COMMAND:
        return f"\\{token.text}{' ' * token.text.isalpha()}"
    return "" if token.kind in (Kind.COMMENT, Kind.CODE) else token.text


def _xparse_macro(letters: Sequence[Token], body: Sequence[Token]) -> Macro | None:
    outside_braces, stream = "", Stream(letters)
    while token := stream.peek():
        argument = stream.argument()
        outside_braces += "" if token.kind is Kind.OPEN else spelled(argument)
        if not argument and token.kind is not Kind.OPEN:
            stream.take()
    is_plain = len(_XPARSE_ARGUMENT.findall(outside_braces)) == len(outside_braces)
    return Macro(outside_braces.lower(), body) if is_plain else None


def _tex_macro(stream: Stream) -> Macro | None:
    r"""Takes the parameters and the body of a `\def`. There is no macro if the parameters have delimiters."""
    parameters: list[Token] = []
    while not stream.is_at(Kind.OPEN) and len(parameters) < _LONGEST_PARAMETERS and (token := stream.take()):
        parameters.append(token)
    if not stream.is_at(Kind.OPEN):
        stream.push(parameters)
        return None
    body = stream.argument()
    return Macro("m" * len(parameters), body) if all(each.kind is Kind.PARAMETER for each in parameters) else None


def _call(macro: Macro, call: Token, stream: Stream) -> int:
    """Puts what a command stands for back on the stream, and returns the number of those tokens."""
    arguments = stream.arguments(macro.signature)
    if arguments and not arguments[0]:
        arguments[0] = [each._replace(start=call.start, end=call.end) for each in macro.default]
    by_number = {f"#{number}": argument for number, argument in enumerate(arguments, 1)}
    tokens: list[Token] = []
    for token in macro.body:
        if token.kind is Kind.PARAMETER and token.text in by_number:
            tokens += by_number[token.text]
        elif token.kind is not Kind.COMMENT:
            kind = Kind.TEXT if token.kind is Kind.ADDRESS and "#" in token.text else token.kind
            tokens += _filled(Token(kind, token.text, call.start, call.end), by_number)
    stream.push(tokens)
    return sum(1 + len(token.text) // _CHARACTERS_A_TOKEN for token in tokens) + 1


def _filled(token: Token, arguments: dict[str, list[Token]]) -> list[Token]:
    """An address is one token, so its parameter stands within it, as in "https://doi.org/#1"."""
    before, sign, after = token.text.partition("#")
    if token.kind is not Kind.TEXT or sign + after[:1] not in arguments:
        return [token]
    return [token._replace(text=before), *arguments[sign + after[:1]], token._replace(text=after[1:])]


def _switched_off(opening: Token, stream: Stream) -> Token:
    r"""Takes what stands between `\iffalse` and its `\else` or `\fi`, as one token."""
    depth, last = 1, opening
    for last in stream:
        if last.kind is Kind.COMMAND:
            depth += is_conditional(last.text) - (last.text == "fi")
            if not depth or (depth == 1 and last.text == "else"):
                break
    return Token(Kind.SWITCHED_OFF, "", opening.start, max(opening.end, last.end))
