"""The entries of a .bbl that Biber or BibTeX wrote for BibLaTeX. They are fields, and not yet a printed reference."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.reading.formats.latex.inline import print_tokens
from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token, spelled
from leadcheck.reading.item import Item, ItemKind, Part
from leadcheck.reading.records import AUTHOR_LIST, OTHERS
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# A line of a verbatim field. Matches "\\verb 10.1/a"; does not match "\\endverb".
_VERBATIM_LINE = lazy(r"\\verb ([^\n]*)")
_NAME_PARTS = ("given", "prefix", "family")
# Before BibLaTeX 3.3 a name was a row of groups, in which each part was followed by its initials.
_OLD_NAME_PARTS = ("family", "", "given", "", "prefix")


def take_entry(command: Token, stream: Stream) -> Item | None:
    r"""Takes an entry up to its `\endentry`. Takes nothing if `\entry` is some other command, as in a CV."""
    taken: list[Token] = []
    for token in stream:
        taken.append(token)
        if token.kind is Kind.COMMAND and token.text in ("entry", "endentry"):
            break
    if not taken or taken[-1].text != "endentry":
        if not any(token.kind is Kind.COMMAND and token.text in ("field", "strng") for token in taken):
            stream.push(taken)
            return None
        stream.push(taken[-1:] if taken[-1].text == "entry" else [])
        text = print_tokens(Stream(taken).argument())
        return Item(
            ItemKind.BROKEN, command.start, taken[-1].start, text, remark="the entry is cut off", is_declared=True
        )
    inside = Stream(taken)
    key, record_type, _ = map(spelled, inside.arguments("mmm"))
    end = taken[-1].start + len(r"\endentry")
    if record_type == "set":
        return Item(ItemKind.SKIPPED, command.start, end, remark="shared fields")
    parts = tuple(_parts(inside, has_more=any(token.text == "moreauthor" for token in taken)))
    return Item(ItemKind.RECORD, command.start, end, parts=parts, label=key, record_type=record_type, is_declared=True)


def _parts(stream: Stream, *, has_more: bool) -> Iterator[Part]:
    """The fields that a .bib could have too. The rest serve sorting and labels."""
    known = {name for names in load_data("records")["fields"].values() for name in names}
    for token in stream:
        if token.kind is Kind.FIELD:
            name = token.text[1 : token.text.index("}")]
            lines = [
                TracedText.verbatim(hit[1], token.start + hit.start(1)) for hit in _VERBATIM_LINE.finditer(token.text)
            ]
            yield from [Part(name, TracedText.joined(lines, "").strip().with_identifiers())] if name in known else []
        elif token.kind is Kind.COMMAND and token.text in ("field", "list", "name"):
            name, value = spelled(stream.argument()), [[], *_groups(stream)][-1]
            if name == "author":
                more = [TracedText.standing_for(OTHERS, token.start, token.end)] if has_more else []
                yield Part(AUTHOR_LIST, TracedText.joined([*map(_person, _groups(Stream(value))), *more]))
            elif name in known and token.text != "name":
                yield Part(name, print_tokens(value))


def _groups(stream: Stream) -> list[list[Token]]:
    groups = []
    while stream.is_at(Kind.OPEN):
        groups.append(stream.argument())
    return groups


def _person(tokens: list[Token]) -> TracedText:
    """One name as "Given Family"."""
    groups = _groups(Stream(tokens))[1:]
    named = _named_parts(groups[0]) if len(groups) == 1 else dict(zip(_OLD_NAME_PARTS, groups, strict=False))
    printed = " ".join(filter(None, (print_tokens(named.get(part, [])).text for part in _NAME_PARTS)))
    return TracedText.standing_for(printed, tokens[0].start, tokens[-1].end) if tokens else TracedText()


def _named_parts(tokens: list[Token]) -> dict[str, list[Token]]:
    stream, parts = Stream(tokens), {}
    for token in stream:
        if token.kind is Kind.TEXT and stream.is_at(Kind.OPEN):
            parts[token.text.rpartition(",")[2].strip().rstrip("=")] = stream.argument()
    return parts
