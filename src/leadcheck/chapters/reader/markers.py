"""The markers and citation keys of a passage, each joined to the entry or the note that it points at."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from leadcheck.chapters.reader import lightweight_markup
from leadcheck.chapters.reader.documents import ChapterFile
from leadcheck.chapters.reader.links import line_at
from leadcheck.chapters.reader.markdown import CITE_KEY
from leadcheck.chapters.reader.passage import Citation
from leadcheck.chapters.reader.weak_markers import weak_markers_in
from leadcheck.model import Lead
from leadcheck.reading.formats.inline import numbers_in
from leadcheck.reading.formats.openings import WIDE_OPENING
from leadcheck.reading.item import ItemKind
from leadcheck.reading.traced import TracedText
from leadcheck.text.data import any_of, word_set
from leadcheck.text.patterns import lazy

# Code or a formula within a line of Markdown. Matches "`a[1]`" and "$x[1]$"; does not match "$5 [1] or $6".
_VERBATIM = lazy(r"`[^`\n]{1,500}`|(?<![\\\d$])\$(?![\s$\d])[^$\n]{1,300}(?<!\s)\$(?!\d)")
# A marker that also says where in the work. Matches "[3, p. 7]" and "[12, Table 2]"; does not match "[3, 7]".
_WITH_PLACE = lazy(r"\[(\d{1,3}), ?(?:pp?\.|§|(?i:sec|ch|tab|fig|thm|theorem|eq|app)[a-z]*\.?)\s?[\w.–-]{1,12}\]")
# Matches "[R3]", "[R1, R3]" and "[R1-R3]"; does not match "[3]".
_LETTERED = lazy(r"\[([A-Z])(\d{1,3}(?: ?[,;–-] ?\1?\d{1,3}){0,30})\]")
# A bracket that may hold the labels of entries. Matches "[Doe2020]" and "[a, b]"; does not match "[3]".
_LABELS = lazy(r"\[([A-Za-z][\w ,;:-]{0,200})\]")
# More raised numbers after the first. Matches "⁻³" and "˒⁴"; does not match ", ".
_MORE_RAISED = lazy(r"([,˒⁻–-])([⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})")
_RAISED_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
# Raised numbers that a PDF gives as plain ones. Matches "is fast3,5." and "fast.3 It"; does not match "Zeta3" or "2.5".
_FLATTENED = lazy(r"(?:(?<=[a-z]{4})|(?<=[a-z]{2}[.,)]))[1-9]\d{0,2}(?:[,–-]\d{1,3}){0,9}(?![\w%×]|\.\d)")
# A word in lower case, or a bracket's end. Matches "is fast" and "al."; does not match "Llama".
_BEFORE_FLATTENED = lazy(r"(?:(?<![\w/.-])[a-z-]+|[a-z][.,)])\Z")
# A bracket that may hold citation keys. Matches "[see @doe2020, p. 3]"; does not match "[1]".
_KEY_GROUP = lazy(r"\[[^\[\]@]{0,200}@[^\[\]]{1,2000}\]")
# Matches "in the range " and "x ∈ "; does not match "as shown in ".
_BEFORE_INTERVAL = lazy(rf"(?i){any_of('citing', 'before_intervals')}\s?\Z")
# A variable that the bracket indexes. Matches "x" and "my_list"; does not match "vLLM" or "is fast".
_INDEXED = lazy(r"(?:(?<![\w.%-])[A-Za-z]|[A-Za-z]_\w+)\Z")
# Matches "batch sizes " and "lies in "; does not match "vLLM ".
_BEFORE_VALUES = lazy(rf"(?i){any_of('citing', 'before_values')}\s?\Z")
# A word that may be a variable. Matches "items"; does not match "vLLM" or "items ".
_LOWER_CASE_WORD = lazy(r"(?<![\w-])[a-z]+\Z")
_CUE_REACH = 30  # characters
_LONGEST_RANGE = 50
_DASHES = ("-", "–", "—", "~", "～", "--")


@dataclass(eq=False)
class Target:
    """An entry or a note that markers can point at."""

    file: ChapterFile
    start: int
    is_footnote: bool
    citations: Sequence[Citation]  # one for each of an entry's works; or those that a remark makes


class _Marker(NamedTuple):
    start: int
    end: int
    labels: tuple[str, ...]
    is_entry: bool = False  # it points at an entry, though it has no brackets that say so


class Targets:
    """The entries and notes of a chapter, by what markers and keys call them."""

    def __init__(self, leads: Sequence[Lead]) -> None:
        self._by_key = {key.lower(): lead for lead in reversed(leads) for key in lead.cite_keys}
        self._by_label: dict[tuple[str, bool], list[Target]] = defaultdict(list)
        self._in_file: dict[tuple[str, bool, ChapterFile], list[Target]] = defaultdict(list)
        self._kinds: set[str] = set()
        self._verbatim: dict[ChapterFile, list[int]] = {}
        self._uses_brackets: dict[ChapterFile, bool] = {}
        self._letters: set[str] = set()  # of the labels such as "R3"
        self._reads_weak_markers = False

    def add(self, label: str, target: Target) -> None:
        """Adds the next entry or note."""
        self._by_label[label, target.is_footnote].append(target)
        self._in_file[label, target.is_footnote, target.file].append(target)
        self._kinds.add(_kind_of(label, is_footnote=target.is_footnote))
        if lettered := _LETTERED.fullmatch(f"[{label}]"):
            self._letters.add(lettered[1])

    def choose_markers(self, texts: Iterable[tuple[ChapterFile, TracedText]]) -> None:
        """Lets "(3)" and its like count, if the chapter has numbered entries and these texts cite none more surely."""
        self._reads_weak_markers = "number" in self._kinds and not any(
            citation.is_pointer and citation.written[1:-1].isdecimal()
            for file, text in texts
            for citation in self.citations_in(file, text)[0]
        )

    def _find(self, label: str, file: ChapterFile, offset: int, *, is_footnote: bool) -> Target | None:
        """The file's next target with this label, or else its last. Each section may have a list of its own."""
        # Every marker of reST and AsciiDoc is written as a footnote's, also one that points at an entry.
        is_markdown = file.format == "markdown" and not file.label.lower().endswith(lightweight_markup.SUFFIXES)
        for kind in (is_footnote,) if is_markdown and is_footnote else (is_footnote, not is_footnote):
            if own := self._in_file.get((label, kind, file)):
                return own[min(bisect_left(own, offset, key=lambda target: target.start), len(own) - 1)]
            if others := self._by_label.get((label, kind)):
                return others[-1]
        return None

    @cached_property
    def has_keys(self) -> bool:
        """Whether the chapter has entries that go by citation keys."""
        return bool(self._by_key)

    def citations_in(self, file: ChapterFile, text: TracedText) -> tuple[list[Citation], list[Citation]]:
        """The citations that a text's markers and keys make; and those that are citations only if a lead fits them."""
        sure: list[Citation] = []
        possible: list[Citation] = []
        for marker in self._markers_in(file, text):
            if not self._is_verbatim(file, text, marker.start):
                sure += self._of_marker(file, text, marker)
        if file.format != "latex" and "@" in text.text:
            for citation, is_sure in self._of_keys(file, text):
                (sure if is_sure else possible).append(citation)
        return sure, possible

    def _markers_in(self, file: ChapterFile, text: TracedText) -> list[_Marker]:
        if file.format == "latex":
            return _as_printed(text)
        further = list(self._markers_of_entries(text))
        if file.format != "pdf":
            return _markers(text, further)
        # A PDF's text does not show what is raised. Where entries are cited in brackets, a bare number is a footnote's.
        if file not in self._uses_brackets:
            cited = (
                each
                for item in file.items
                if item.kind is ItemKind.PARAGRAPH
                for each in _as_printed(item.text)
                if item.text.text.startswith("[", each.start)
            )
            self._uses_brackets[file] = any(cited)
        if self._uses_brackets[file]:
            return [marker for marker in _markers(text, further) if not text.text[marker.start].isdigit()]
        bare = (
            _Marker(*hit.span(), numbers_in(hit[0]))
            for hit in _FLATTENED.finditer(text.text)
            if _BEFORE_FLATTENED.search(text.text, max(0, hit.start() - _CUE_REACH), hit.start())
        )
        return _markers(text, [*further, *(marker for marker in bare if marker.labels)])

    def _markers_of_entries(self, text: TracedText) -> Iterator[_Marker]:
        """The markers that only the chapter's own list shows to be such."""
        for hit in _LETTERED.finditer(text.text):
            if hit[1] in self._letters and (numbers := numbers_in(hit[2].replace(hit[1], ""))):
                yield _Marker(*hit.span(), tuple(hit[1] + number for number in numbers))
        for hit in _LABELS.finditer(text.text):
            keys = tuple(key.strip() for key in hit[1].replace(";", ",").split(","))
            if all((key, False) in self._by_label for key in keys):
                yield _Marker(*hit.span(), keys)
        for start, end, labels in weak_markers_in(text) if self._reads_weak_markers else ():
            if labels and all((label, False) in self._by_label for label in labels):
                yield _Marker(start, end, labels, is_entry=True)

    def _is_verbatim(self, file: ChapterFile, text: TracedText, offset: int) -> bool:
        if file.format != "markdown" or offset >= len(text):
            return False
        if file not in self._verbatim:
            self._verbatim[file] = [edge for hit in _VERBATIM.finditer(file.text) for edge in hit.span()]
        return bool(bisect_right(self._verbatim[file], text.places[offset]) % 2)

    def _of_marker(self, file: ChapterFile, text: TracedText, marker: _Marker) -> Iterator[Citation]:
        written = text.text[marker.start : marker.end]
        here = Citation(marker.start, line_at(file, text, marker.start), end=marker.end)
        if file.format == "latex" and written.startswith("[@"):
            yield from (self._of_key(here, key) for key in marker.labels if key != "*" and "\\" not in key)
            return
        before = text.text[max(0, marker.start - _CUE_REACH) : marker.start]
        is_bracketed, is_footnote = written.startswith(("[", *WIDE_OPENING)), written.startswith("[^")
        if is_bracketed and not is_footnote and _is_interval_or_index(before, written, marker.labels):
            return
        offset = text.places[min(marker.start, len(text) - 1)] if text.text else 0
        is_footnote |= file.format != "markdown" and not (is_bracketed or marker.is_entry)
        targets = {label: self._find(label, file, offset, is_footnote=is_footnote) for label in marker.labels}
        if not all(targets.values()) and not written.startswith("[^"):
            is_list = "," in written
            may_be_index = written[0] == "[" and bool(_LOWER_CASE_WORD.search(before))
            is_other = _BEFORE_VALUES.search(before) if is_list else may_be_index and "number" not in self._kinds
            if is_other or not is_bracketed:
                return
            here = replace(here, is_doubtful=is_list or may_be_index)
        for label, target in targets.items():
            if target:
                yield from (_pointer(each, here) for each in target.citations)
                continue
            kind = _kind_of(label, is_footnote=is_footnote)
            if kind != "key" or kind in self._kinds:
                is_doubtful = here.is_doubtful or kind not in self._kinds or kind == "key"
                yield replace(here, written=f"[{'^' * is_footnote}{label}]", is_doubtful=is_doubtful)

    def _of_keys(self, file: ChapterFile, text: TracedText) -> Iterator[tuple[Citation, bool]]:
        groups = [edge for group in _KEY_GROUP.finditer(text.text) for edge in group.span()]
        for hit in CITE_KEY.finditer(text.text):
            key = hit["key"] or hit["braced"]
            kind, *rest = key.replace(":", "-").split("-")
            is_cross_reference = rest and kind.lower() in word_set("citing", "cross_references")
            if (is_cross_reference and key.lower() not in self._by_key) or self._is_verbatim(file, text, hit.start()):
                continue
            place = bisect_right(groups, hit.start())
            is_bracketed = bool(place % 2)
            start, end = groups[place - 1 : place + 1] if is_bracketed else hit.span()
            here = Citation(start, line_at(file, text, hit.start()), end=end, is_worded=not is_bracketed)
            citation = self._of_key(here, key)
            if is_bracketed or citation.entries:
                yield citation, True
            else:  # it may as well be somebody's handle
                yield replace(citation, is_doubtful=True), self.has_keys

    def _of_key(self, here: Citation, key: str) -> Citation:
        lead = self._by_key.get(key.lower())
        return replace(here, cite_key=key, written=key, entries=(lead,) if lead else ())


def _pointer(citation: Citation, marker: Citation) -> Citation:
    """A citation of a note or an entry, in the place of the marker that points there."""
    return replace(
        citation, start=marker.start, end=marker.end, line=marker.line, name="", is_pointer=True, is_worded=False
    )


def _kind_of(label: str, *, is_footnote: bool) -> str:
    return "footnote" if is_footnote else "number" if label.isdecimal() else "key"


def _is_interval_or_index(before: str, written: str, labels: Sequence[str]) -> bool:
    if "0" in labels:
        return True
    return written[0] == "[" and bool(_INDEXED.search(before) or ("," in written and _BEFORE_INTERVAL.search(before)))


def _as_printed(text: TracedText) -> list[_Marker]:
    return [_Marker(mark.start, mark.end, mark.labels) for mark in text.marks if mark.labels]


def _markers(text: TracedText, further: Sequence[_Marker] = ()) -> list[_Marker]:
    """The markers of a text, where "[1]–[3]" and "¹⁻³" are one each."""
    placed = (_Marker(*hit.span(), (hit[1],)) for hit in _WITH_PLACE.finditer(text.text))
    markers: list[_Marker] = []
    for marker in sorted([*_as_printed(text), *placed, *further], key=lambda each: (each.start, -each.end)):
        last = markers[-1] if markers else None
        if last and marker.start < last.end:
            continue
        if last and marker.start - last.end < 5 and text.text[last.end : marker.start].strip() in _DASHES:
            between = _between(last.labels[-1], marker.labels[0])
            labels = (*last.labels[-_LONGEST_RANGE:], *between, *marker.labels)
            markers[-1] = last._replace(end=marker.end, labels=labels)
            continue
        while more := _MORE_RAISED.match(text.text, marker.end):
            number = more[2].translate(_RAISED_DIGITS)
            between = () if more[1] in ",˒" else _between(marker.labels[-1], number)
            marker = _Marker(marker.start, more.end(), (*marker.labels[-_LONGEST_RANGE:], *between, number))
        markers.append(marker)
    return markers


def _between(first: str, last: str) -> tuple[str, ...]:
    is_range = first.isdecimal() and last.isdecimal() and len(first + last) < 9
    numbers = range(int(first) + 1, int(last)) if is_range else range(0)
    return tuple(map(str, numbers)) if len(numbers) <= _LONGEST_RANGE else ()
