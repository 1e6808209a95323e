"""Which entries of a bibliography a document needs. They are found by their keys, and the others are never parsed."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from leadcheck.reading.item import Item, ItemKind
from leadcheck.text.patterns import lazy

# The start of a block, or a line that is a comment. Matches "@book{key," and "% @book{key,"; does not match "a@b.org".
_BLOCK = lazy(r"(?m)^[ \t]*+%.*|@[ \t]*+(?P<type>[A-Za-z]{1,40}+)\s*+[{(]\s*+(?P<key>[^\s,{}]*+)(?P<comma>\s*+[,}])?")
# A field that names other entries. Matches "crossref = {a}" and 'ids="a, b"'; does not match "title = {a}".
_LINK = lazy(r'(?i)\b(crossref|xref|xdata|entryset|related|ids)\s*+=\s*+[{"]?([^{}"=]{1,2000})(?![^,{}"])')
_NOT_ENTRIES = ("string", "preamble", "comment")


class _Block(NamedTuple):
    type: str
    keys: tuple[str, ...]  # in lower case: its own, and any others that it answers to
    needs: tuple[str, ...]  # the entries that it takes fields from, or is printed with
    start: int
    end: int


def _blocks(text: str) -> Iterator[_Block]:
    starts = [hit for hit in _BLOCK.finditer(text) if hit["type"] and (hit["comma"] or _is_first(text, hit.start()))]
    for hit, end in zip(starts, [*(each.start() for each in starts[1:]), len(text)], strict=False):
        keys = [hit["key"].lower()]
        needs: list[str] = []
        for name, value in _LINK.findall(text, hit.start(), end):
            (keys if name.lower() == "ids" else needs).extend(key.strip() for key in value.lower().split(","))
        block_type = hit["type"].lower()
        yield _Block(block_type, () if block_type in _NOT_ENTRIES else tuple(keys), tuple(needs), hit.start(), end)


def _is_first(text: str, offset: int) -> bool:
    return not text[max(0, offset - 1) : offset].strip()


def keys_in(text: str) -> set[str]:
    """The keys that a bibliography has entries for, in lower case, since BibTeX takes either."""
    return {key for block in _blocks(text) for key in block.keys}


class Bibliographies:
    """The bibliographies of one document, which share their strings and may refer to each other's entries."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._blocks = {label: list(_blocks(text)) for label, text in texts.items()}
        self._by_key = {key: block for own in self._blocks.values() for block in own for key in block.keys}

    @property
    def keys(self) -> Collection[str]:
        """Every key that has an entry."""
        return self._by_key.keys()

    def needed_for(self, cited: Iterable[str]) -> frozenset[str]:
        """The cited keys, and those that their entries need in turn."""
        needed, waiting = set(), list(cited)
        while waiting:
            key = waiting.pop()
            if key not in needed and key in self._by_key:
                needed.add(key)
                waiting += self._by_key[key].needs
        return frozenset(needed)

    def shared_with(self, label: str) -> str:
        """The BibTeX in the other files that this one may draw on: their strings, and the entries linked to its own."""
        keys = {key for block in self._blocks[label] for key in block.keys}
        named = {key for block in self._blocks[label] for key in block.needs}
        return "\n".join(
            self._texts[other][block.start : block.end]
            for other, own in self._blocks.items()
            for block in own
            if other != label
            and (block.type == "string" or named.intersection(block.keys) or keys.intersection(block.needs))
        )


def without_uncited(text: str, cited: Collection[str]) -> tuple[str, list[Item]]:
    """The text with spaces for each entry that has none of these keys, and an item for each of those entries."""
    pieces, skipped, done = [], [], 0
    for block in _blocks(text):
        if block.keys and not any(key in cited for key in block.keys):
            written = text[block.start : block.end].rstrip()
            skipped.append(Item(ItemKind.SKIPPED, block.start, block.start + len(written), remark="uncited reference"))
            pieces += [text[done : block.start], " " * len(written)]
            done = block.start + len(written)
    return "".join([*pieces, text[done:]]), skipped
