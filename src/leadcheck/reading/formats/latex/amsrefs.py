r"""The entries of the amsrefs package, such as `\bib{key}{article}{author={Doe, Jane}, title={Zeta}}`."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.reading.formats.latex.inline import print_tokens
from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token, spelled
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST
from leadcheck.reading.traced import TracedText

# The fields that hold a name, or fields of their own, for the work that an entry is part of.
_CONTAINERS = ("book", "conference")


def take_bib(command: Token, stream: Stream) -> Item | None:
    r"""Takes an entry as a record. `\bib*` only holds fields for others. None if `\bib` is some other command."""
    is_shared = stream.take_sign("*")
    if not stream.is_at(Kind.OPEN):
        return None
    key, record_type, fields = stream.arguments("mmm")
    end = max(token.end for token in (command, *key, *record_type, *fields))
    if is_shared:
        return Item(ItemKind.SKIPPED, command.start, end, remark="shared fields")
    parts = tuple(_parts(list(_fields(fields))))
    kind = spelled(record_type).lower()
    if any(part.label == "booktitle" for part in parts) and kind == "article":  # amsrefs has no type for these
        kind = "incollection"
    return Item(
        ItemKind.RECORD, command.start, end, parts=parts, label=spelled(key), record_type=kind, is_declared=True
    )


def _fields(tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
    stream = Stream(tokens)
    for token in stream:
        if token.kind is Kind.TEXT and token.text.rstrip().endswith("=") and stream.is_at(Kind.OPEN):
            yield token.text.rpartition(",")[2].strip().rstrip("= ").lower(), stream.argument()


def _parts(fields: list[tuple[str, list[Token]]]) -> Iterator[Part]:
    """The fields by their names in BibTeX."""
    if people := [_person(value) for name, value in fields if name == "author" and value]:
        yield Part(AUTHOR_LIST, TracedText.joined(people))
    containers = (dict(_fields(value)).get("title", value) for name, value in fields if name in _CONTAINERS)
    if container := next(containers, None):
        yield Part("booktitle", print_tokens(container))
    texts = {name: print_tokens(value) for name, value in fields if name not in ("author", "review", *_CONTAINERS)}
    yield from (Part(name, text) for name, text in texts.items() if text)


def _person(tokens: list[Token]) -> TracedText:
    """A name written "Family, Given, Jr." as "Given Family"."""
    family, *others = print_tokens(tokens).text.split(",")
    return TracedText.standing_for(" ".join([*others[:1], family]).strip(), tokens[0].start, tokens[-1].end)
