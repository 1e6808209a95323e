"""The LaTeX documents among some files: which files each is made of, and which entries it cites."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Protocol

from leadcheck.errors import LeadcheckError
from leadcheck.reading import text_of
from leadcheck.reading.formats import FORMATS_BY_SUFFIX
from leadcheck.reading.formats.bibtex_cited import Bibliographies
from leadcheck.reading.formats.latex.outline import (
    OUTSIDE,
    Mention,
    Outline,
    Unreachable,
    beside,
    first_readable,
    follow,
)
from leadcheck.reading.role import Fault, Role
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

# What makes a file the main one of a document. Matches "\\documentclass{a}"; does not match "% \\documentclass{a}".
_DOCUMENT_START = lazy(r"(?m)^[^%\n]{0,200}?\\(?:document(?:class|style)\b|begin\{document\})")


class Tree(Protocol):
    """Where a document's files are: a folder or an archive."""

    def read(self, label: str, main: str) -> bytes:
        """The bytes of a file for the document with this main file. Raises Unreachable."""


@dataclass
class Plan:
    """What to do with the files of the documents. Any other file is read by itself."""

    roles: dict[str, Role | None] = field(default_factory=dict)  # in the order of reading; None to read it by itself
    passed_over: dict[str, str] = field(default_factory=dict)  # what each such file is
    documents: Sequence[Outline] = ()


def plan(
    tree: Tree,
    found: Sequence[str],
    named: Collection[str],
    is_listed: Callable[[str], bool],
    *,
    as_latex: Collection[str] = (),
) -> Plan:
    """Follows each document among the `found` files, of which the user gave the `named` ones one by one.

    A bibliography is held to the cited entries, unless it is named or `is_listed` in the settings. The files
    `as_latex` are documents whatever their suffix.
    """
    planner = _Planner(tree, found, lambda label: label in named or is_listed(label))
    sources = [label for label in found if _format_of(label) == "latex" and _suffix_of(label) != ".bbl"]
    sources += [label for label in as_latex if label not in sources]
    outlines = [planner.outline_of(label) for label in sources if planner.is_main(label)]
    drawn_in = {label for outline in outlines for label in outline.texts}
    outlines += [planner.outline_of(label) for label in sources if label in named and label not in drawn_in]
    drawn_in = {label for outline in outlines for label in outline.texts[1:]}
    documents = [outline for outline in outlines if outline.main not in drawn_in] or outlines
    for outline in documents:
        planner.add(outline)
    roles = planner.roles()
    others = (label for label in found if label not in roles and label not in named)
    kinds = {label: _kind_beside(label, documents, is_listed(label)) for label in others}
    unread = (label for label in sources if kinds.get(label) == "" and not is_listed(label))
    kinds |= {label: "linked file" for label in unread if planner.leads_out(label, documents)}
    return Plan(roles, {label: kind for label, kind in kinds.items() if kind}, documents)


def role_of_lone(tree: Tree, label: str) -> Role | None:
    """The role of a document that comes with no other file, and whose name need not show that it is LaTeX."""
    planner = _Planner(tree, [label], lambda _: False)
    planner.add(planner.outline_of(label))
    return planner.roles()[label]


def _suffix_of(label: str) -> str:
    return PurePosixPath(label).suffix.lower()


def _format_of(label: str) -> str:
    return FORMATS_BY_SUFFIX.get(_suffix_of(label), "")


def _kind_beside(label: str, documents: Sequence[Outline], is_listed: bool) -> str:
    """What a file is that no document draws in, if it is to be passed over for lying in the folder of one."""
    path, suffix = PurePosixPath(label), _suffix_of(label)
    around = [each for each in documents if PurePosixPath(each.main).parent in path.parents]
    is_built = suffix in word_set("latex", "built_suffixes")
    if is_built and any(path.stem == PurePosixPath(each.main).stem for each in around):
        return "built file"
    if suffix == ".pdf" and any(path.stem.removesuffix("-eps-converted-to") in each.pictures for each in around):
        return "picture"
    is_beside_references = any(each.bibliographies or each.listed_keys for each in around)
    if is_listed or not is_beside_references or suffix in word_set("latex", "suffixes_read_beside"):
        return ""
    return "unused file"


class _Planner:
    """Gathers what the documents ask of each file. Several may share one bibliography."""

    def __init__(self, tree: Tree, found: Sequence[str], is_whole: Callable[[str], bool]) -> None:
        self._tree, self._found, self._is_whole = tree, found, is_whole
        self._formats: dict[str, str] = {}
        self._faults: dict[str, list[Fault]] = defaultdict(list)
        self._cited: dict[str, frozenset[str]] = defaultdict(frozenset)
        self._shared: dict[str, str] = {}
        self._fully_cited: set[str] = set()

    def _text(self, label: str, main: str) -> str:
        try:
            return text_of(self._tree.read(label, main), label)
        except LeadcheckError as error:
            raise Unreachable(f"can't be read ({error})") from None

    def is_main(self, label: str) -> bool:
        try:
            return bool(_DOCUMENT_START.search(self._text(label, label)))
        except Unreachable:
            return False

    def leads_out(self, label: str, documents: Sequence[Outline]) -> bool:
        """Whether a file in the folder of a document is a link to one that the document may not reach."""
        for main in (
            each.main for each in documents if PurePosixPath(each.main).parent in PurePosixPath(label).parents
        ):
            try:
                self._text(label, main)
            except Unreachable as error:
                return str(error) == OUTSIDE
        return False

    def outline_of(self, main: str) -> Outline:
        try:
            return follow(main, lambda label: self._text(label, main))
        except Unreachable:  # reading it by itself gives the error
            return Outline(main, [main])

    def add(self, outline: Outline) -> None:
        """Takes a document's files, and what it lacks."""
        self._formats |= dict.fromkeys(outline.texts, "latex")
        self._shared |= dict.fromkeys(outline.lists - {outline.main}, outline.definitions)
        for mention, cause, is_needed in outline.gaps:
            self._add_fault(mention, "input", f"“{mention.name}” {cause}, so what it cites is not checked", is_needed)
        texts, missing = self._bibliographies_of(outline)
        bibliographies = Bibliographies(texts)
        lacking = _without_entry(outline, {*bibliographies.keys, *outline.listed_keys})
        is_short = bool(lacking) or outline.cites_all
        if is_short and (missing or not texts) and (built := self._built_list(outline)):
            self._formats[built.main], self._shared[built.main] = "latex", outline.definitions
            lacking, missing = _without_entry(outline, built.listed_keys | outline.listed_keys), []
        else:
            self._hold_to_cited(outline, texts, bibliographies)
        for mention, cause in missing:
            advice = "; give that file too" if cause == OUTSIDE else ""
            remark = f"“{mention.name}” {cause}, so it is not checked{advice}"
            self._add_fault(mention, "bibliography", remark, is_short)
        if not missing:
            self._add_lacking(outline, lacking, has_list=bool(texts or outline.listed_keys))

    def _add_lacking(self, outline: Outline, lacking: Sequence[Mention], *, has_list: bool) -> None:
        if lacking and not has_list and not self.is_main(outline.main):
            cause = "this file cites works and names no bibliography; give its main file, or its .bib too"
            self._add_fault(lacking[0], "cite", cause)
            return
        for mention in lacking:
            self._add_fault(mention, "cite", f"“{mention.name}” is cited, and the bibliography has no entry for it")

    def _add_fault(self, mention: Mention, command: str, cause: str, is_fatal: bool = True) -> None:
        self._faults[mention.label].append(Fault(mention.offset, f"\\{command}{{{mention.name}}}", cause, is_fatal))

    def _bibliographies_of(self, outline: Outline) -> tuple[dict[str, str], list[tuple[Mention, str]]]:
        """The text of each bibliography by its label, and the ones that can't be read, each with the cause.

        A document that cites and names no bibliography takes those that were found with it.
        """
        texts: dict[str, str] = {}
        missing = []
        for mention in outline.bibliographies:
            name = mention.name if _suffix_of(mention.name) == ".bib" else f"{mention.name}.bib"
            if name not in outline.written_bibliographies:
                try:
                    texts |= self._first_of([beside(outline.main, name), beside(mention.label, name)], outline.main)
                except Unreachable as error:
                    missing.append((mention._replace(name=name), str(error)))
        if outline.citations and not outline.bibliographies and not outline.listed_keys:
            for label in (label for label in self._found if _format_of(label) == "bibtex"):
                with suppress(Unreachable):
                    texts |= self._first_of([label], outline.main)
        return texts, missing

    def _first_of(self, labels: Sequence[str], main: str) -> dict[str, str]:
        label, text = first_readable(labels, lambda label: self._text(label, main))
        return {label: text}

    def _built_list(self, outline: Outline) -> Outline | None:
        """The .bbl that BibTeX wrote for a document, which stands in for a bibliography that is not there."""
        label = beside(outline.main, f"{PurePosixPath(outline.main).stem}.bbl")
        try:
            built = follow(label, lambda each: self._text(each, outline.main))
        except Unreachable:
            return None
        return built if built.listed_keys else None

    def _hold_to_cited(self, outline: Outline, texts: dict[str, str], bibliographies: Bibliographies) -> None:
        needed = bibliographies.needed_for(mention.name.lower() for mention in outline.citations)
        for label in texts:
            self._formats[label] = "bibtex"
            self._cited[label] |= needed
            self._shared.setdefault(label, bibliographies.shared_with(label))
        self._fully_cited.update(texts if outline.cites_all else ())

    def roles(self) -> dict[str, Role | None]:
        """The role of each file of the documents."""
        return {label: self._role_of(label, name) for label, name in self._formats.items()}

    def _role_of(self, label: str, name: str) -> Role | None:
        if name == "latex":
            return Role(name, None, self._shared.get(label, ""), tuple(dict.fromkeys(self._faults[label])))
        if self._is_whole(label):
            return None
        return Role(name, None if label in self._fully_cited else self._cited[label], self._shared[label])


def _without_entry(outline: Outline, keys: set[str]) -> list[Mention]:
    return [mention for mention in outline.citations if mention.name.lower() not in keys]
