"""The tokens of one paragraph, cell or entry as the text that they print."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter

from leadcheck import limits
from leadcheck.biblio.identifiers import from_url
from leadcheck.reading.formats.bibtex_latex import read_address, read_latex
from leadcheck.reading.formats.decoding import substitute
from leadcheck.reading.formats.latex.citations import is_citing, take_keys
from leadcheck.reading.formats.latex.siunitx import is_quantity, take_quantity
from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token
from leadcheck.reading.item import TooDeep
from leadcheck.reading.traced import Mark, Style, TracedText
from leadcheck.text.data import load_data, word_set
from leadcheck.text.patterns import lazy

_LIGATURES = {"---": "—", "--": "–", "``": "“", "''": "”", "`": "‘"}
# What TeX prints otherwise than it is written. Matches "--", "~" and "  "; does not match " ".
_TYPESET = lazy(r"---?|``?|''|[\s~]{2,}+|[^\S ]|~")
# An address that is written without \url. Matches "https://example.org/a--b"; does not match "a--b".
_BARE_ADDRESS = lazy(r"(?:https?://|\b10\.\d{4,9}/)\S++")
# What follows \hskip or \penalty. Matches "1em plus 0.5em minus 0.4em" and "0 "; does not match "Springer".
_AMOUNT = lazy(r"(?:\s*+(?:plus|minus)?\s*+-?[\d.]++ ?(?:pt|em|ex|mm|cm|in|mu|fil+)?){1,3}\s?")
_TAKE_AN_AMOUNT = {"hskip": " ", "vskip": " ", "kern": "", "penalty": ""}
# The prefix that makes a command's argument an identifier, where it has none of its own.
_PREFIXES = {"doi": "doi:", "doiurl": "doi:", "showDOI": "doi:", "showeprint": "arXiv:", "eprint": "arXiv:"}
# Matches "10.1145/1" and "2309.06180"; does not match "https://doi.org/10.1145/1".
_BARE_IDENTIFIER = lazy(r"10\.\d{4,9}/|\d{4}\.\d{4,5}|[a-z.-]{2,20}/\d{7}")
# BibTeX breaks a long address with these. Matches "% " and " "; does not match "%20".
_NO_PART_OF_ADDRESS = lazy(r"%? ")
# Matches "‘A title',"; does not match "‘It's".
_SINGLE_QUOTATION = lazy(r"(‘[^‘]{1,600}?)'(?!\w)")
_LONGEST_WORD = 200  # characters that are searched for the start of an address
_SYMBOLS_REMEMBERED = 2048

TakeNote = Callable[[Token, list[Token]], str]  # is given a footnote's command and its tokens, and returns its label


@dataclass
class _Group:
    """A pair of braces that has been opened."""

    opening: Token | None
    start: int  # in the printed text
    style: Style | None = None
    address: TracedText | None = None


def print_tokens(tokens: Sequence[Token], take_note: TakeNote | None = None) -> TracedText:
    """The text on one line, with marks for emphasis, links, identifiers, citations and footnotes.

    A citation is printed as "[@key; @other]". Without `take_note` the tokens are a reference or a field of one, which
    prints no citation, and prints a footnote where it stands.
    """
    return _Printer(tokens, take_note).print().strip().with_identifiers()


@lru_cache(_SYMBOLS_REMEMBERED)
def _symbol(latex: str) -> str:
    printed = read_latex(TracedText.verbatim(latex)).text
    return "" if "\\" in printed or "%s" in printed else unicodedata.normalize("NFC", printed)


@lru_cache(1)
def _styles() -> dict[str, tuple[Style, bool]]:
    """The style of each command, and whether it holds for the rest of its group."""
    lists = load_data("latex")["styles"].items()
    return {name: (Style[key.split("_")[0].upper()], "_" in key) for key, names in lists for name in names}


def _traced(token: Token) -> TracedText:
    if len(token.text) == token.end - token.start:
        return TracedText.verbatim(token.text, token.start)
    return TracedText.standing_for(token.text, token.start, token.end)


def _typeset(text: TracedText, word_so_far: str) -> TracedText:
    """The text with TeX's dashes, quotation marks and spaces. `word_so_far` was printed just before it."""
    hits = _BARE_ADDRESS.finditer(word_so_far + text.text)
    addresses = {place - len(word_so_far) for hit in hits for place in range(*hit.span())}
    return substitute(text, _TYPESET, lambda hit: hit[0] if hit.start() in addresses else _LIGATURES.get(hit[0], " "))


def _part_of_address(token: Token) -> TracedText:
    r"""What a token adds to an address. `\_` is its character, and `\doibase` the start of a DOI's address."""
    if token.kind is Kind.COMMAND:
        printed = token.text if len(token.text) == 1 else load_data("latex")["prints"].get(token.text, "")
        return TracedText.standing_for(printed, token.start, token.end)
    return _traced(token) if token.kind in (Kind.TEXT, Kind.ADDRESS, Kind.SIGN) else TracedText()


class _Printer:
    """Goes through the tokens once, and keeps the place of each character that it prints."""

    def __init__(self, tokens: Sequence[Token], take_note: TakeNote | None) -> None:
        self._stream, self._take_note = Stream(tokens), take_note
        self._characters: list[str] = []
        self._places: list[int] = []
        self._marks: list[Mark] = []
        self._groups = [_Group(None, 0)]

    def print(self) -> TracedText:
        for token in self._stream:
            self._take(token)
        while self._groups:
            self._mark(self._groups.pop())
        text = _SINGLE_QUOTATION.sub(r"\1’", "".join(self._characters))
        return TracedText(text, self._places, tuple(sorted(self._marks, key=attrgetter("start"))))

    def _take(self, token: Token) -> None:
        match token.kind:
            case Kind.TEXT | Kind.ADDRESS:
                word_so_far = "".join(self._characters[-_LONGEST_WORD:]).rpartition(" ")[2]
                self._write(_typeset(_traced(token), word_so_far))
            case Kind.SIGN if token.text not in ("$", r"\(", r"\)"):
                self._write(_traced(token))
            case Kind.OPEN:
                self._open(_Group(token, len(self._places)))
            case Kind.CLOSE if len(self._groups) > 1:
                self._close(token)
            case Kind.COMMAND:
                self._take_command(token)
            case Kind.BLANK_LINE | Kind.CODE | Kind.BEGIN | Kind.END:
                self._write_for(" ", token)

    def _write(self, text: TracedText) -> None:
        skipped = int(text.text.startswith(" ") and self._starts_word(len(self._places)))
        self._characters += text.text[skipped:]
        self._places += text.places[skipped:]

    def _write_for(self, text: str, token: Token) -> None:
        """Writes what a token stands for. One character takes the token's end that lies at the edge of its word."""
        is_first = len(text) == 1 and self._starts_word(len(self._places))
        self._write(TracedText(text, [token.start]) if is_first else TracedText.standing_for(text, *token[2:]))

    def _starts_word(self, position: int) -> bool:
        return not position or self._characters[position - 1] == " "

    def _open(self, group: _Group) -> None:
        self._groups.append(group)
        if len(self._groups) > limits.NESTING + 1 and group.opening:
            raise TooDeep(group.opening.start)

    def _close(self, closing: Token) -> None:
        """Ends a group. Braces within one word count as part of it, so that its span holds them both."""
        group = self._groups.pop()
        self._mark(group)
        length = len(self._places) - group.start
        if group.opening and length and not group.style and " " not in self._characters[group.start :]:
            is_first = self._starts_word(group.start)
            if length > 1 or not is_first:
                self._places[-1] = max(closing.start, self._places[-1])
            if is_first:
                self._places[group.start] = min(group.opening.start, self._places[group.start])

    def _mark(self, group: _Group) -> None:
        start, end = group.start, len(self._places)
        end -= start < end and self._characters[-1] == " "
        if address := group.address:
            self._marks.append(Mark(start, end, Style.LINK, from_url(address.text), address.text, address.source))
        elif group.style and start < end:
            self._marks.append(Mark(start, end, group.style))

    def _open_argument(self, style: Style, address: TracedText | None = None) -> None:
        if self._stream.is_at(Kind.OPEN):
            self._open(_Group(self._stream.take(), len(self._places), style, address))

    def _take_command(self, token: Token) -> None:
        name, data = token.text, load_data("latex")
        if name in _styles():
            style, is_switch = _styles()[name]
            if is_switch:
                self._groups[-1].start, self._groups[-1].style = len(self._places), style
            else:
                self._open_argument(style)
        elif name in word_set("latex", "addresses") or name in _PREFIXES or name.startswith("href@"):
            self._take_address(token)
        elif name in word_set("latex", "accents"):
            self._take_accent(token)
        elif name in data["unprinted"]:
            self._stream.arguments(data["unprinted"][name])
            if name in word_set("latex", "labelling") and self._stream.is_at(Kind.OPEN):
                self._stream.push([*filter(None, [self._stream.take()])])  # less the space before it
        elif is_citing(token):
            self._take_citation(token)
        elif name in word_set("latex", "footnotes"):
            self._take_footnote(token)
        elif is_quantity(token, self._stream):
            self._write_for(take_quantity(token, self._stream), token)
        elif name in _TAKE_AN_AMOUNT:
            self._take_amount(token)
        elif name == "\\":
            self._stream.arguments("o")
            self._write_for(" ", token)
        else:
            self._write_for(data["prints"][name] if name in data["prints"] else _symbol(f"\\{name}"), token)

    def _take_address(self, command: Token) -> None:
        pieces = [_part_of_address(token) for token in self._stream.arguments("om")[1]]
        address = substitute(read_address(TracedText.joined(pieces, "")), _NO_PART_OF_ADDRESS, lambda _: "")
        if command.text in ("href", "Eprint") or command.text.startswith("href@"):
            self._open_argument(Style.LINK, address)
            return
        prefix = _PREFIXES.get(command.text, "")
        is_said = prefix.lower() in "".join(self._characters[-len(prefix) - 1 :]).lower()
        is_fitting = address.text.startswith("10.") == (prefix == "doi:")
        if _BARE_IDENTIFIER.match(address.text) and is_fitting and not is_said:
            self._write(TracedText(f" {prefix}", [address.places[0]] * (len(prefix) + 1)))
        self._write(address)

    def _take_accent(self, accent: Token) -> None:
        is_braced = self._stream.is_at(Kind.OPEN)
        argument = [each for each in self._stream.argument() if each.kind in (Kind.TEXT, Kind.COMMAND)]
        letter = "".join(each.text for each in argument).strip()
        end = argument[-1].end + is_braced if argument else accent.end
        printed = _symbol(f"\\{accent.text}{{{letter}}}") if letter else accent.text * (accent.text in "~^")
        self._write_for(printed, accent._replace(end=max(end, accent.end)))

    def _take_citation(self, command: Token) -> None:
        keys = take_keys(command, self._stream)
        if keys and self._take_note and not command.text.startswith("nocite"):
            printed = f"[{'; '.join(f'@{key.text}' for key in keys)}]"
            self._write_marker(printed, tuple(key.text for key in keys), command)

    def _take_footnote(self, command: Token) -> None:
        if self._take_note:
            label = self._take_note(command, self._stream.arguments("om")[1])
            self._write_marker(f"[{label}]", (label,), command)
        else:
            self._stream.option()
            self._write_for(" ", command)

    def _write_marker(self, printed: str, labels: tuple[str, ...], command: Token) -> None:
        start = len(self._places)
        self._write(TracedText(printed, [command.start] * len(printed)))
        self._marks.append(Mark(start, len(self._places), Style.MARKER, labels=labels))

    def _take_amount(self, command: Token) -> None:
        following = self._stream.peek()
        if following and following.kind is Kind.TEXT and (amount := _AMOUNT.match(following.text)):
            self._stream.take()
            self._stream.push([following.split(amount.end())[1]])
        self._write_for(_TAKE_AN_AMOUNT[command.text], command)
