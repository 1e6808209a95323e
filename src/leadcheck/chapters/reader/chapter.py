"""A chapter as passages, each with its lines and what it cites.

bytes ─documents→ items ─references→ the chapter's own leads ─links, markers, author_year→ passages
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from leadcheck.chapters.reader.author_year import AuthorYears
from leadcheck.chapters.reader.block_quotes import BlockQuotes, with_credit_lines
from leadcheck.chapters.reader.documents import ChapterFile, Document, Gap, open_document
from leadcheck.chapters.reader.links import line_at, links_in
from leadcheck.chapters.reader.markers import Target, Targets
from leadcheck.chapters.reader.passage import CELL_BREAK
from leadcheck.chapters.reader.passage import NEARBY as NEARBY
from leadcheck.chapters.reader.passage import Citation as Citation
from leadcheck.chapters.reader.passage import Passage as Passage
from leadcheck.chapters.reader.references import References, is_footnote, read_references
from leadcheck.chapters.reader.waivers import Waiver as Waiver
from leadcheck.chapters.reader.waivers import waivers_in
from leadcheck.model import Lead, LeadFile, Occurrence, digest
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.manuscripts import Tree
from leadcheck.reading.records import BIBITEM
from leadcheck.reading.records import FORMULA_MARK as FORMULA_MARK
from leadcheck.reading.traced import TracedText
from leadcheck.reading.trees import Archive, Folder
from leadcheck.settings import Settings, has_settings
from leadcheck.workspace.files import read_bytes
from leadcheck.workspace.paths import in_cwd_or_root, label_of

_INTRODUCING = (":", "：")
_MOST_OF_A_NOTE = 20  # citations that a footnote lends to each sentence that points at it


@dataclass
class Chapter:
    """A finished text, as passages and waivers, with its own references."""

    label: str
    sha256: str  # of all its files
    passages: list[Passage] = field(default_factory=list)
    waivers: list[Waiver] = field(default_factory=list)
    files: list[LeadFile] = field(default_factory=list)  # each file of its text and each bibliography, with its entries
    gaps: list[Gap] = field(default_factory=list)  # the files that it draws in and that can't be read
    notices: list[str] = field(default_factory=list)  # as "file:line: what"

    @property
    def lead_files(self) -> list[LeadFile]:
        """Its files that hold references: entries of a list or a bibliography, and notes that give a source."""
        return [file for file in self.files if file.leads]

    def is_waived(self, rule: str, place: Occurrence | None) -> Waiver | None:
        """The waiver that excuses a place from a rule, or None. A waiver without a reason does not count.

        With no place, the finding is about the whole chapter, and a waiver anywhere covers it.
        """
        return self._waivers_by_place.get((rule, place.file, place.line) if place else (rule, "", 0))

    @cached_property
    def _waivers_by_place(self) -> dict[tuple[str, str, int], Waiver]:
        return {
            (rule, file, line): waiver
            for waiver in reversed(self.waivers)
            for rule in (waiver.rules if waiver.reason else ())
            for file, line in (("", 0), *((waiver.file or self.label, line) for line in waiver.lines))
        }


def read_chapters(settings: Settings, paths: Sequence[Path]) -> list[Chapter]:
    """Reads the chapters at these paths, each once, in the order of their names. One may be part of another."""
    root = settings.root
    labels = sorted({label_of(in_cwd_or_root(path, root), root) for path in paths})
    # A chapter may draw on any file of its project. With no project, it is kept to its own folder.
    tree = Folder(root, [root.resolve()] if has_settings(root) else [], lambda label: label in labels)
    chapters = [read_chapter(read_bytes(root / label, label), label, tree) for label in labels]
    drawn_in = {file.label for chapter in chapters for file in chapter.files[1:]}
    return [chapter for chapter in chapters if chapter.label not in drawn_in] or chapters[:1]


def read_chapter(data: bytes, label: str, tree: Tree | None = None) -> Chapter:
    """Reads a document into passages. Without a `tree`, it can draw in no other file."""
    document = open_document(data, label, tree or Archive({label: data}))
    references = {file: read_references(file) for file in document.files}
    files = [*(each.lead_file for each in references.values()), *document.bibliographies]
    passages = _PassageReader(document, references).passages()
    by_file = defaultdict(list)
    for passage in passages:
        by_file[passage.file].append(passage)
    waivers = [waiver for file in document.files for waiver in waivers_in(file, by_file[file.label])]
    sha256 = files[0].sha256 if len(files) == 1 else digest([(file.label, file.sha256) for file in files])
    # The warnings of a file that has references are shown with its leads.
    notices = [*document.notices, *(each for file in files if not file.leads for each in file.warnings)]
    return Chapter(label, sha256, passages, waivers, files, document.gaps, notices)


@dataclass(eq=False)
class _Block:
    """An item that the chapter's reader sees."""

    file: ChapterFile
    item: Item
    text: TracedText
    depth: int
    leads: Sequence[Lead]  # if it is a reference

    @cached_property
    def links(self) -> list[Citation]:
        links = links_in(self.file, self.text, is_entry=self.item.kind is ItemKind.NOTE or bool(self.leads))
        return [replace(link, entries=self._leads_with(link)) for link in links] if self.leads else links

    def _leads_with(self, link: Citation) -> tuple[Lead, ...]:
        return tuple([lead for lead in self.leads if link.locator in lead.claim.locators] or self.leads[:1])


class _LeadIn(NamedTuple):
    """The sentence that introduces a list, a table or a quotation."""

    citations: tuple[Citation, ...] = ()
    text: str = ""


class _PassageReader:
    """Goes through a document in the order in which it is printed, and joins each citation to its reference."""

    def __init__(self, document: Document, references: dict[ChapterFile, References]) -> None:
        self._references = references
        self._block_quotes = {file: BlockQuotes(file) for file in document.files}
        self._blocks = list(self._blocks_of(document.files[0]))
        files = [*(each.lead_file for each in references.values()), *document.bibliographies]
        self._targets = Targets([lead for file in files for lead in file.leads])
        printed = [(lead, block.text.text) for block in self._blocks for lead in block.leads]
        recorded = [(lead, "") for file in document.bibliographies for lead in file.leads]
        has_list = any(block.leads and not block.item.label for block in self._blocks)
        self._author_years = AuthorYears([*printed, *recorded], has_list=has_list)
        self._add_targets()

    def _blocks_of(self, main: ChapterFile) -> Iterator[_Block]:
        """The blocks of a file, with those of each file that it draws in at their place."""
        waiting = [(main, self._pieces_of(main))]
        while waiting:
            file, pieces = waiting[-1]
            piece = next(pieces, None)
            if piece is None:
                waiting.pop()
            elif isinstance(piece, ChapterFile):
                waiting.append((piece, self._pieces_of(piece)))
            else:
                yield from self._with_children(file, piece, 0)

    def _pieces_of(self, file: ChapterFile) -> Iterator[Item | ChapterFile]:
        preamble_end = next((item.end for item in file.items if item.remark == "preamble"), 0)
        pieces: list[tuple[int, Item | ChapterFile]] = [(item.start, item) for item in self._references[file].items]
        pieces += [(offset, inner) for offset, inner in file.inputs if offset >= preamble_end]
        return (piece for _, piece in sorted(pieces, key=lambda each: each[0]))

    def _with_children(self, file: ChapterFile, item: Item, depth: int) -> Iterator[_Block]:
        text = TracedText.joined([part.text for part in item.parts], CELL_BREAK) if item.parts else item.text
        if text and item.kind is not ItemKind.DEFINITION:
            yield _Block(file, item, text, depth, self._references[file].leads.get(item, ()))
        for child in item.children:
            yield from self._with_children(file, child, depth + 1)

    def _add_targets(self) -> None:
        """Notes what each marker can point at: a reference, a note, or else an entry with a link in a numbered list."""
        labelled = [block for block in self._blocks if block.item.label and block.item.record_type != BIBITEM]
        listed = {block.item.label for block in labelled if block.leads and not is_footnote(block.item, block.file)}
        remarks = []
        for block in labelled:
            item, is_note = block.item, is_footnote(block.item, block.file)
            is_stand_in = item.label not in listed and (item.kind is ItemKind.NOTE or bool(block.links and not listed))
            if block.leads or is_note or is_stand_in:
                target = Target(block.file, item.start, is_note, self._works_of(block) or block.links)
                self._targets.add(item.label, target)
                remarks += [] if block.leads else [(target, block)]
        self._targets.choose_markers((block.file, block.text) for block in self._blocks if not block.leads)
        # A remark may itself cite by a marker or a key.
        for target, citations in [(target, self._citations_of(block)[0]) for target, block in remarks]:
            target.citations = citations[:_MOST_OF_A_NOTE]

    def _works_of(self, block: _Block) -> list[Citation]:
        label = f"[{'^' * is_footnote(block.item, block.file)}{block.item.label.lstrip('^')}]"
        works = ((lead, next(iter(lead.claim.locators), None)) for lead in block.leads)
        return [Citation(0, 0, locator, written=label, entries=(lead,)) for lead, locator in works]

    def _citations_of(self, block: _Block) -> tuple[list[Citation], list[Citation]]:
        """A block's citations, and its possible ones, each in order."""
        if block.leads:
            return block.links, []
        marked, possible = self._targets.citations_in(block.file, block.text)
        sure = sorted([*block.links, *marked], key=attrgetter("start"))
        starts = [each.start for each in sure]
        dated: list[Citation] = []
        for found, counts in self._author_years.citations_in(block.text.text):
            place = bisect_right(starts, found.end + 1)
            # In "[Doe et al., 2020](address)" and "Doe et al. (2020) [3]", the link or the marker says which work.
            if not place or sure[place - 1].end <= found.start:
                citation = replace(found, line=line_at(block.file, block.text, found.start))
                (dated if counts else possible).append(citation)
        return sorted([*sure, *dated], key=attrgetter("start")), sorted(possible, key=attrgetter("start"))

    def passages(self) -> list[Passage]:
        """Each block as a passage."""
        are_credit_lines = [self._block_quotes[block.file].is_credit_line(block.item) for block in self._blocks]
        return with_credit_lines(list(self._in_order()), are_credit_lines)

    def _in_order(self) -> Iterator[Passage]:
        headings: dict[int, str] = {}
        lead_in = _LeadIn()
        last: Passage | None = None
        for block in self._blocks:
            item = block.item
            if item.kind is ItemKind.HEADING:
                headings = {level: words for level, words in headings.items() if level < item.level}
                headings[item.level] = block.text.text
            if last and last.text.endswith(_INTRODUCING) and not last.is_reference:
                sentence = last.sentence_at(len(last.text) - 1)
                lead_in = _LeadIn(last.citations_in(sentence), last.text[sentence.start :])
            elif not (last and self._goes_on(last, block)):
                lead_in = _LeadIn()
            last = self._passage(
                block, list(headings.values()), _LeadIn() if item.kind is ItemKind.HEADING else lead_in
            )
            yield last

    def _goes_on(self, last: Passage, block: _Block) -> bool:
        """Whether a block is of the same list, table or quotation as the passage before it."""
        if last.is_block_quote:
            return self._block_quotes[block.file].holds(block.item.start)
        return last.kind is block.item.kind and last.kind in (ItemKind.ENTRY, ItemKind.ROW)

    def _passage(self, block: _Block, headings: Sequence[str], lead_in: _LeadIn) -> Passage:
        file, item, text = block.file, block.item, block.text
        lines, header = file.lines_of(item), tuple(part.label for part in item.parts)
        citations, possible = self._citations_of(block)
        page, last_page = (bisect_right(file.page_starts, offset) for offset in (item.start, item.end - 1))
        return Passage(
            file.label,
            item.kind,
            lines,
            text.text,
            tuple(citations),
            " ".join([*headings, *header]),
            tuple(bisect_left(text.places, file.line_starts[line - 1]) for line in lines[1:]),
            is_reference=bool(block.leads),
            level=item.level or block.depth,
            label=item.label,
            header=header,
            cells=tuple(part.text.text for part in item.parts),
            page=page,
            page_offsets=tuple(bisect_left(text.places, start) for start in file.page_starts[page:last_page]),
            possible_citations=tuple(possible),
            lead_in=lead_in.citations,
            introduction=lead_in.text if lead_in.citations else "",
            is_block_quote=self._block_quotes[file].holds(item.start),
        )
