"""The body of a LaTeX file as items: headings, paragraphs, entries, rows, footnotes and references."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from leadcheck.reading.formats.latex.amsrefs import take_bib
from leadcheck.reading.formats.latex.biblatex import take_entry
from leadcheck.reading.formats.latex.inline import print_tokens
from leadcheck.reading.formats.latex.macros import Macros
from leadcheck.reading.formats.latex.tokens import UNPRINTED, Kind, Stream, Token, spelled, tokenize
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import BIBITEM, FORMULA_MARK
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data, word_set

_REMARKS = {Kind.COMMENT: "comment", Kind.SWITCHED_OFF: "switched off", Kind.CODE: "code"}
_FORMULA_ENDS = {"$$": "$$", r"\[": r"\]"}
# The arguments of each command that starts a reference. The last is its key.
_KEY_SIGNATURES = {"bibitem": "om", "harvarditem": "ommm", "hypertarget": "m"}
_PANDOC_LIST = "cslreferences"  # before pandoc 3, an entry of this environment starts at a \hypertarget
_MATH_REACH = 200  # tokens that are searched for a formula that is still open
_LIST_LEVEL = 6  # of the heading that a bibliography is given, so that no section lies within it


@dataclass
class _Table:
    header: list[str] = field(default_factory=list)
    cells: list[TracedText] = field(default_factory=list)  # of the row that is being read


def read_blocks(text: str, macros: Macros | None = None) -> list[Item]:
    """Every item of a file in order. `macros` holds the commands that other files have defined. Raises TooDeep."""
    tokens = list((macros or Macros()).expand(tokenize(text)))
    return _Reader(tokens, text).read()


class _Reader:
    """Gathers tokens until something ends their item."""

    def __init__(self, tokens: Sequence[Token], text: str) -> None:
        self._stream, self._text = Stream(tokens), text
        self._items: list[Item] = []
        self._gathered: list[Token] = []
        self._entry: Item | None = None  # the \item or \bibitem that the gathered tokens belong to
        self._tables: list[_Table] = []
        self._notes: list[Item] = []
        self._note_count = 0
        self._is_in_pandoc_list = False
        self._depth = 0  # of braces within the gathered tokens

    def read(self) -> list[Item]:
        for token in self._stream:
            if token.kind in _REMARKS:
                self._skip(token)
            elif token.kind is Kind.BEGIN:
                self._begin(token)
            elif token.kind is Kind.END:
                self._end(token)
            elif not self._take_structure(token):
                self._depth = max(0, self._depth + (token.kind is Kind.OPEN) - (token.kind is Kind.CLOSE))
                self._gathered.append(token)
        self._end_item()
        return sorted(self._items, key=lambda item: item.start)

    @property
    def _is_in_reference(self) -> bool:
        return bool(self._entry and self._entry.record_type)

    def _skip(self, token: Token) -> None:
        """Notes what is not read. Comments that follow each other are one, and one within a line is not counted."""
        start, end = token.start, token.start + len(self._text[token.start : token.end].rstrip())
        if token.kind is Kind.COMMENT and start and self._text[start - 1] not in "\n \t":
            return
        last = self._items[-1] if self._items else None
        if (
            last
            and token.kind is Kind.COMMENT
            and last.remark == "comment"
            and not self._text[last.end : start].strip()
        ):
            last.end = end
        else:
            self._items.append(Item(ItemKind.SKIPPED, start, end, remark=_REMARKS[token.kind]))

    def _take_structure(self, token: Token) -> bool:
        """Takes a token that starts or ends an item, and says whether it is one."""
        name = token.text if token.kind is Kind.COMMAND else ""
        is_in_row = bool(self._tables) and not self._depth
        if token.kind is Kind.BLANK_LINE or name == "par":
            if self._is_in_reference or self._tables:
                return False
            self._end_item()
        elif token.kind is Kind.SIGN and token.text in _FORMULA_ENDS:
            self._take_formula(token, Kind.SIGN, _FORMULA_ENDS[token.text])
        elif is_in_row and token.is_sign("&"):
            self._tables[-1].cells.append(self._print())
        elif is_in_row and name in ("\\", "tabularnewline"):
            self._stream.arguments("o")
            self._end_item()
        elif name in word_set("latex", "footnotes"):
            self._gather_footnote(token)
        elif name in load_data("latex")["headings"]:
            self._take_heading(token)
        elif name in ("item", "bibitem", "harvarditem"):
            self._start_entry(token)
        elif name == "hypertarget" and self._is_in_pandoc_list:
            self._drop_anchor_opening()
            self._start_entry(token)
        elif name == "entry" and (record := take_entry(token, self._stream)):
            self._gathered.clear()
            self._items.append(record)
        elif name == "bib" and (record := take_bib(token, self._stream)):
            self._end_item()
            self._items.append(record)
        elif name == "endinput":
            self._skip_rest(token)
        else:
            return False
        return True

    def _gather_footnote(self, command: Token) -> None:
        """Gathers a footnote whole, since its paragraphs don't end the one that it stands in."""
        inside = self._stream.arguments("om")[1]
        opening, closing = (command._replace(kind=kind, text="") for kind in (Kind.OPEN, Kind.CLOSE))
        self._gathered += [command, opening, *inside, closing]

    def _take_heading(self, command: Token) -> None:
        self._end_item()
        text = print_tokens(self._stream.arguments("om")[1], self._take_note)
        level = load_data("latex")["headings"][command.text]
        self._add(Item(ItemKind.HEADING, command.start, max(command.end, text.source[1]), text, level=level))

    def _start_entry(self, command: Token) -> None:
        is_listed = self._is_in_reference
        self._end_item()
        if command.text == "item":
            self._entry = Item(ItemKind.ENTRY, command.start, command.end)
            label = self._stream.option()
            self._gathered = [*label, command._replace(kind=Kind.BLANK_LINE)] if label else []
            return
        if not is_listed:
            self._add_heading("References", command.start)
        key = spelled(self._stream.arguments(_KEY_SIGNATURES[command.text])[-1])
        self._entry = Item(ItemKind.ENTRY, command.start, command.end, label=key, record_type=BIBITEM, is_declared=True)

    def _drop_anchor_opening(self) -> None:
        r"""Drops the `\leavevmode\vadjust pre{` that stands before an entry's anchor."""
        places = (place for place, token in enumerate(self._gathered) if token[:2] == (Kind.COMMAND, "leavevmode"))
        del self._gathered[max(places, default=len(self._gathered)) :]

    def _add_heading(self, words: str, offset: int) -> None:
        text = TracedText(words, [offset] * len(words))
        self._items.append(Item(ItemKind.HEADING, offset, offset, text, level=_LIST_LEVEL))

    def _begin(self, token: Token) -> None:
        name = token.text.rstrip("*")
        if name in word_set("latex", "formulas"):
            self._take_formula(token, Kind.END, token.text)
            return
        if name in word_set("latex", "drawings"):
            self._items.append(Item(ItemKind.SKIPPED, token.start, self._skip_to(Kind.END, token), remark="drawing"))
            return
        self._is_in_pandoc_list |= name.lower() == _PANDOC_LIST
        is_inline = self._is_in_reference or name in word_set("latex", "inline_environments")
        self._stream.arguments(load_data("latex")["environments"].get(token.text, "" if is_inline else "o"))
        if name == "document":
            self._gathered.clear()
            kept = [item for item in self._items if item.remark == "code" or item.is_declared]
            self._items = [*kept, Item(ItemKind.SKIPPED, 0, token.end, remark="preamble")]
        elif not is_inline:
            self._end_item()
            self._tables += [_Table()] if name in word_set("latex", "tables") else []

    def _end(self, token: Token) -> None:
        name = token.text.rstrip("*")
        self._is_in_pandoc_list &= name.lower() != _PANDOC_LIST
        is_list_ended = self._is_in_reference and name in (*word_set("latex", "bibliographies"), "document")
        if name in word_set("latex", "inline_environments") or (self._is_in_reference and not is_list_ended):
            return
        self._end_item()
        if is_list_ended:
            self._add_heading("", token.start)
        if name in word_set("latex", "tables") and self._tables:
            self._tables.pop()
        elif name == "document":
            self._skip_rest(token)

    def _skip_rest(self, last: Token) -> None:
        if rest := [token for token in self._stream if token.kind not in UNPRINTED and token.text.strip()]:
            self._skip(Token(Kind.SWITCHED_OFF, "", max(last.end, rest[0].start), len(self._text)))

    def _skip_to(self, kind: Kind, opening: Token, closing: str = "") -> int:
        """Takes tokens up to the one that closes a formula or a drawing, and returns where they end.

        If that is missing, a heading or a reference stops the search, so that the rest of the file is still read.
        """
        end = opening.end
        for token in self._stream:
            is_beyond = token.kind is Kind.COMMAND and token.text in ("bibitem", "section", "chapter")
            if is_beyond or (kind is Kind.SIGN and token.kind is Kind.BLANK_LINE):
                self._stream.push([token])
                break
            end = max(end, token.end)
            if token.kind is kind and token.text == (closing or opening.text):
                break
        return end

    def _take_formula(self, opening: Token, kind: Kind, closing: str) -> None:
        if opening.text == "$$" and sum(token.is_sign("$") for token in self._gathered[-_MATH_REACH:]) % 2:
            return  # one formula within the line ends, and the next begins
        end = self._skip_to(kind, opening, closing)
        self._gathered.append(Token(Kind.TEXT, FORMULA_MARK, opening.start, end))

    def _take_note(self, command: Token, tokens: list[Token]) -> str:
        self._note_count += 1
        text, label = print_tokens(tokens, self._take_inner_note), f"^{self._note_count}"
        self._notes.append(Item(ItemKind.NOTE, command.start, max(command.end, text.source[1]), text, label=label))
        return label

    def _take_inner_note(self, command: Token, tokens: list[Token]) -> str:
        """A note within a note is printed there, and is not followed any deeper."""
        return print_tokens(tokens).text

    def _print(self) -> TracedText:
        tokens, self._gathered, self._depth = self._gathered, [], 0
        return print_tokens(tokens, None if self._is_in_reference else self._take_note)

    def _end_item(self) -> None:
        last = next((token for token in reversed(self._gathered) if token.text.strip()), None)
        text = self._print()
        entry, self._entry = self._entry, None
        if self._tables and self._tables[-1].cells:
            self._end_row(self._tables[-1], text)
        elif entry and (text or entry.record_type):
            entry.text, entry.end = text, max(entry.end, text.source[1], last.start if last else 0)
            self._add(entry)
        elif text.text:
            self._add(Item(ItemKind.PARAGRAPH, *text.source, text))

    def _end_row(self, table: _Table, last_cell: TracedText) -> None:
        cells, table.cells = [*table.cells, last_cell], []
        whole = TracedText.joined(cells, " | ")
        labels = [*table.header, *[""] * len(cells)]
        if whole.text and table.header:
            parts = tuple(map(Part, labels, cells))
            self._add(Item(ItemKind.ROW, *whole.source, parts=parts))
        elif whole.text:
            table.header = [cell.text for cell in cells]
            self._add(Item(ItemKind.PARAGRAPH, *whole.source, whole))

    def _add(self, item: Item) -> None:
        self._items += [item, *self._notes]
        self._notes = []
