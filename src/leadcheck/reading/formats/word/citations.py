"""The CSL records that Zotero and Mendeley embed in a document's citations, set against its printed bibliography.

A record needs no guessing, but readers see the printed entry, which may have been edited since. So a record stands in
for its entry only if it bears out every word of it. Otherwise the entry is read as it is printed.
"""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from leadcheck.reading.formats import json_records
from leadcheck.reading.formats.typed_structure import names_a_list
from leadcheck.reading.formats.word.transcript import Transcript
from leadcheck.reading.item import Item, ItemKind, Part, TooDeep
from leadcheck.reading.records import AUTHOR_LIST, CSL_PREFIX, borrowed
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import load_data
from leadcheck.text.normalise import spelling_key

_SHOWN_PARTS = (AUTHOR_LIST, "title", "container-title", "issued", "doi", "url")
_LONGEST_INITIALS = 3  # letters, as in "Doe JRR"
_TELLING_TITLE = 5  # words; a shorter title may be part of another's
_MOST_CANDIDATES = 50  # printed entries that one record is compared with


class Citation(NamedTuple):
    """What a citation field holds."""

    start: int
    records: list[dict[str, Any]]  # none if they are missing or damaged
    generated: str = ""  # the words that the manager last made of them


def read_citation(code: str, start: int) -> Citation:
    """The citation in a field's JSON."""
    try:
        citation, _ = json.JSONDecoder(strict=False).raw_decode(code)
        records = [dict(item["itemData"]) for item in citation["citationItems"]]
        settings = {**citation.get("properties", {}), **citation.get("mendeley", {})}
    except (ValueError, LookupError, TypeError, RecursionError):
        return Citation(start, [])
    return Citation(
        start, records, str(settings.get("plainCitation") or settings.get("plainTextFormattedCitation") or "")
    )


def is_as_generated(shown: str, citation: Citation) -> bool:
    """Whether a citation shows just what the manager made of its records."""
    return bool(citation.records) and spelling_key(shown) == spelling_key(citation.generated)


def with_records(items: Sequence[Item], citations: Sequence[Citation], transcript: Transcript) -> list[Item]:
    """The items with each cited work once. A record that no entry prints is added to the transcript's end."""
    printed = _PrintedEntries(items if citations else ())
    replacements: dict[Item, Item] = {}
    added: list[Item] = []
    for record, words in _distinct_records(citations):
        entry, is_borne_out = printed.find(record, words)
        if entry and is_borne_out and not entry.children:
            replacements.setdefault(entry, _placed(record, entry.start, entry.end, entry.label))
        elif not entry:
            shown = {label: text.text.replace("\n", ", ") for label, text in record.parts}
            line = transcript.write(". ".join(shown[label] for label in _SHOWN_PARTS if shown.get(label)) + ".\n")
            added.append(_placed(record, line.source[0], line.source[1] - 1, ""))
    for citation in citations:
        if not citation.records and not printed:
            remark = "this citation has no record that can be read, and the document has no bibliography"
            added.append(Item(ItemKind.WARNING, citation.start, citation.start, remark=remark))
    return [*(replacements.get(item, item) for item in items), *added]


def _distinct_records(citations: Sequence[Citation]) -> Iterator[tuple[Item, set[str]]]:
    """Each record as an item, with all the words that a style could print of it."""
    own = (
        {key: value for key, value in each.items() if key not in ("abstract", "id")}
        for citation in citations
        for each in citation.records
    )
    for text in dict.fromkeys(json.dumps(record, ensure_ascii=False, sort_keys=True) for record in own):
        try:
            item = json_records.read_csl_item(TracedText.verbatim(text.encode(errors="replace").decode()))
        except TooDeep:
            item = Item(ItemKind.RECORD, 0, 0, record_type=CSL_PREFIX, is_declared=True)
        yield item, {*_words(text), *(word for part in item.parts for word in _words(part.text.text))}


def _placed(record: Item, start: int, end: int, label: str) -> Item:
    parts = tuple(Part(name, borrowed(text.text, start).with_identifiers()) for name, text in record.parts)
    return replace(record, start=start, end=end, parts=parts, label=label)


def _words(text: str) -> list[str]:
    return [key for word in re.findall(r"[^\W\d_]+|\d+", text) if (key := spelling_key(word))]


class _PrintedEntries:
    """The entries of a document's reference lists, indexed by their words."""

    def __init__(self, items: Sequence[Item]) -> None:
        self._by_word: dict[str, list[Item]] = defaultdict(list)
        is_in_list = False
        for item in items:
            if item.kind is ItemKind.HEADING:
                is_in_list = names_a_list(item.text.text)
            elif is_in_list:
                for word in set(_words(item.text.text)):
                    self._by_word[word].append(item)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def find(self, record: Item, words: set[str]) -> tuple[Item | None, bool]:
        """The entry that prints a record, and whether the record bears it out. Some styles print no title."""
        texts = {label: text.text for label, text in record.parts}
        title = _words(texts.get("title", ""))
        surname = _words(texts.get(AUTHOR_LIST, "").partition("\n")[0])[-1:]
        year = _words(texts.get("issued", ""))[:1]
        titled = [each for each in self._with_all(title) if " ".join(title) in " ".join(_words(each.text.text))]
        credited = self._with_all([*surname, *year]) if surname else []
        if entry := next((each for each in [*titled, *credited] if _is_borne_out(each, record, words)), None):
            return entry, True
        is_telling = len(title) >= _TELLING_TITLE
        return next((each for each in titled if each in credited or is_telling), None), False

    def _with_all(self, words: Sequence[str]) -> list[Item]:
        rarest = min((self._by_word.get(word, []) for word in words), key=len, default=[])
        return [each for each in rarest[:_MOST_CANDIDATES] if set(words) <= set(_words(each.text.text))]


def _is_borne_out(entry: Item, record: Item, words: set[str]) -> bool:
    """Whether each word and link of an entry is the record's, is short for one of its words, or is a style's own."""
    own = {mark.locator for part in record.parts for mark in part.text.anchors}
    stated = next((part.text.text[:4] for part in record.parts if part.label == "issued"), "")
    if stated.isdecimal() and stated not in entry.text.text:  # the record has other years too, such as that of access
        return False
    if any(mark.locator not in own for mark in entry.text.anchors):
        return False
    known = words.union(load_data("documents")["word"]["style_words"])
    last_page = next((part.text.text for part in record.parts if part.label == "page"), "")
    dashed = entry.text.text.replace("–", "-")
    initials = {word[0] for word in words}
    printed = [word for word in re.findall(r"[^\W\d_]+|\d+", entry.text.text) if spelling_key(word) not in known]
    for word in printed:
        key = spelling_key(word)
        if word.isdecimal():  # a last page may be cut to its last digits, and a day may have a zero
            is_short = key.lstrip("0") in words or (last_page.endswith(key) and f"-{key}" in dashed)
        else:
            are_initials = word.isupper() and len(word) <= _LONGEST_INITIALS and set(key) <= initials
            is_short = are_initials or any(each.startswith(key) for each in words)
        if not is_short:
            return False
    return True
