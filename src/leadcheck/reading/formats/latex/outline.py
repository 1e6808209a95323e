"""Following a document from its main file: the files that it draws in, and the keys that it cites."""

from __future__ import annotations

import posixpath
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.reading.formats.bibtex_cited import keys_in
from leadcheck.reading.formats.latex.citations import EVERY_KEY, is_citing, take_keys
from leadcheck.reading.formats.latex.macros import Macros, is_conditional
from leadcheck.reading.formats.latex.tokens import Kind, Stream, Token, spelled, tokenize
from leadcheck.reading.item import TooDeep
from leadcheck.text.data import word_set
from leadcheck.text.patterns import lazy

# A bibliography that the document writes itself, with its name as the group.
# Matches "\\begin{filecontents*}[overwrite]{a.bib}"; does not match "\\begin{verbatim}".
WRITTEN_BIBLIOGRAPHY = lazy(r"\\begin\{filecontents\*?\}(?:\[[^\]\n]{0,80}\])?\{([^{}\n]{1,200}\.bib)\}")
MISSING = "does not exist"
OUTSIDE = "lies outside the document's folder"
_PACKAGE_SUFFIXES = (".sty", ".cls")


class Unreachable(Exception):
    """A file is not read. The message says why, and completes "it …"."""


class Mention(NamedTuple):
    """A key or the name of a file, at its place in one of the document's files."""

    name: str
    label: str
    offset: int


class Gap(NamedTuple):
    """A file that the document asks for and that is not read."""

    mention: Mention
    cause: str
    is_needed: bool  # it is surely part of the text, and is not one that comes with TeX


@dataclass
class Outline:
    """What a document is made of. Files go by their labels."""

    main: str
    texts: list[str] = field(default_factory=list)  # in the order in which TeX opens them
    inputs: list[Mention] = field(default_factory=list)  # where each of those but the main one is drawn in
    bibliographies: list[Mention] = field(default_factory=list)
    written_bibliographies: set[str] = field(default_factory=set)
    citations: list[Mention] = field(default_factory=list)
    listed_keys: set[str] = field(default_factory=set)  # of the entries that stand in its own text
    lists: set[str] = field(default_factory=set)  # the files that hold those entries
    definitions: str = ""  # of its own commands, as LaTeX
    pictures: set[str] = field(default_factory=set)  # their names, without folder or suffix
    gaps: list[Gap] = field(default_factory=list)
    cites_all: bool = False  # by \nocite{*}, or by a key that only TeX could work out


def follow(main: str, read: Callable[[str], str]) -> Outline:
    """The outline of the document that has this main file. `read` gives a file's text, or raises Unreachable.

    Raises LeadcheckError if files include one another in a circle, or too deeply.
    """
    follower = _Follower(main, read)
    follower.follow(main, read(main), posixpath.dirname(main))
    follower.outline.definitions = follower.macros.as_latex()
    follower.outline.cites_all |= follower.macros.has_given_up
    return follower.outline


@dataclass
class _File:
    """A file that is being read."""

    label: str
    folder: str  # where its paths start, if not at the main file
    stream: Stream
    conditions: int = 0  # how many \if are open


class _Follower:
    """Reads files in the order in which TeX would, since one may define the commands that the next uses."""

    def __init__(self, main: str, read: Callable[[str], str]) -> None:
        self.outline, self._read = Outline(main), read
        self.macros = Macros()
        self._open: list[str] = []
        self._seen: set[str] = set()
        self._optional: set[str] = set()  # files whose existence the document tests
        self._is_in_preamble = False

    def follow(self, label: str, text: str, folder: str) -> None:
        self._open.append(label)
        self._seen.add(label)
        self.outline.texts += [] if self._is_in_package else [label]
        try:
            file = _File(label, folder, Stream(self.macros.expand(tokenize(text))))
        except TooDeep as error:
            raise error.in_file(label, text) from None
        for token in file.stream:
            if token[:2] in ((Kind.END, "document"), (Kind.COMMAND, "endinput")) and not file.conditions:
                break
            if token.kind is Kind.COMMAND:
                self._take_command(token, file, text)
            elif token[:2] == (Kind.BEGIN, "document"):
                self._is_in_preamble, file.conditions = False, 0
            elif token.kind is Kind.CODE and (written := WRITTEN_BIBLIOGRAPHY.match(token.text)):
                self.outline.written_bibliographies.add(self._with_job_name(written[1]))
                self.outline.listed_keys.update(keys_in(token.text))
        self._open.pop()

    @property
    def _is_in_package(self) -> bool:
        return any(label.endswith(_PACKAGE_SUFFIXES) for label in self._open)

    def _take_command(self, token: Token, file: _File, text: str) -> None:
        name, stream, outline = token.text, file.stream, self.outline
        if is_citing(token):
            self._cite(take_keys(token, stream), file)
        elif name in ("bibitem", "harvarditem", "entry"):
            outline.listed_keys.add(spelled(stream.arguments("ommm" if name == "harvarditem" else "om")[-1]).lower())
            outline.lists.add(file.label)
        elif name == "bib" and stream.is_at(Kind.OPEN):
            outline.listed_keys.add(spelled(stream.argument()).lower())
            outline.lists.add(file.label)
        elif name in word_set("latex", "inputs") or name in word_set("latex", "imports"):
            self._take_input(token, file, text)
        elif name in word_set("latex", "packages") or name == "documentclass":
            self._is_in_preamble |= name == "documentclass"
            self._take_packages(".cls" if name == "documentclass" else ".sty", file)
        elif name in word_set("latex", "bibliography_files") or _is_further_bibliography(name, stream):
            names = stream.arguments("o" if name == "putbib" else "om")[-1]
            paths = (self._with_job_name(each.strip()) for each in spelled(names).split(",") if each.strip())
            outline.bibliographies += [Mention(path, file.label, token.start) for path in paths]
        elif name in ("includegraphics", "includepdf"):
            outline.pictures.add(posixpath.basename(spelled(stream.arguments("om")[1])).removesuffix(".pdf"))
        elif name == "IfFileExists":
            self._optional.add(spelled(stream.argument()).removesuffix(".tex"))
        elif is_conditional(name) or name == "fi":
            file.conditions = max(0, file.conditions + (-1 if name == "fi" else 1))

    def _cite(self, keys: Sequence[Token], file: _File) -> None:
        for key in () if self._is_in_package else keys:
            if key.text == EVERY_KEY or "\\" in key.text:
                self.outline.cites_all = True
            elif "#" not in key.text:
                self.outline.citations.append(Mention(key.text, file.label, key.start))

    def _with_job_name(self, path: str) -> str:
        job = posixpath.splitext(posixpath.basename(self.outline.main))[0]
        return path.replace(r"\jobname", job).replace(r"\_", "_").strip('"')

    def _take_packages(self, suffix: str, file: _File) -> None:
        """Reads the document's own packages, which may define its commands and name its bibliography."""
        for name in spelled(file.stream.arguments("om")[1]).split(","):
            label = beside(self.outline.main, name.strip() + suffix)
            if label not in self._seen and len(self._open) < limits.INPUT_DEPTH:
                depth = len(self._open)
                try:
                    self.follow(label, self._read(label), file.folder)
                except (Unreachable, LeadcheckError):  # it comes with TeX, or only TeX can read it
                    del self._open[depth:]

    def _take_input(self, command: Token, file: _File, text: str) -> None:
        folder, top = file.folder, posixpath.dirname(self.outline.main)
        if command.text in word_set("latex", "imports"):
            start = folder if command.text.startswith("sub") else top
            folder = posixpath.join(start, spelled(file.stream.arguments("m")[0]))
        name = self._with_job_name(_take_path(file.stream))
        if not name or "#" in name:
            return
        folders = (folder, top, posixpath.dirname(file.label))
        paths = [posixpath.normpath(posixpath.join(each, name + suffix)) for each in folders for suffix in (".tex", "")]
        try:
            label, inner = first_readable(paths, self._read)
        except Unreachable as error:
            is_optional = command.text == "InputIfFileExists" or name.removesuffix(".tex") in self._optional
            if not is_optional and not self._is_in_package:
                is_needed = not self._is_in_preamble and not file.conditions
                self.outline.gaps.append(Gap(Mention(name, file.label, command.start), str(error), is_needed))
            return
        if label in self._open and file.conditions:
            return
        if label in self._open or len(self._open) > limits.INPUT_DEPTH:
            line = text.count("\n", 0, command.start) + 1
            circle = f"files include one another in a circle: {' → '.join([*self._open, label])}"
            depth = f"files include one another deeper than the limit of {limits.INPUT_DEPTH} levels"
            raise LeadcheckError(f"{file.label}:{line}: {circle if label in self._open else depth}")
        if label not in self._seen:
            self.outline.inputs += [] if self._is_in_package else [Mention(label, file.label, command.start)]
            self.follow(label, inner, posixpath.dirname(label) if command.text.startswith("subfile") else folder)


def first_readable(labels: Sequence[str], read: Callable[[str], str]) -> tuple[str, str]:
    """The label and the text of the first of these files that can be read. Raises Unreachable."""
    errors = []
    for label in dict.fromkeys(labels):
        try:
            return label, read(label)
        except Unreachable as error:
            errors.append(error)
    raise next((error for error in errors if str(error) != MISSING), errors[0])


def beside(label: str, path: str) -> str:
    """The label of a path that starts at the folder of a file."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(label), path))


def _is_further_bibliography(name: str, stream: Stream) -> bool:
    r"""Whether a command is one that multibib makes, such as `\bibliographyweb`."""
    return name.startswith("bibliography") and not name.startswith("bibliographystyle") and stream.is_at(Kind.OPEN)


def _take_path(stream: Stream) -> str:
    r"""Takes a path in braces, or one that ends at a space, as that of `\input intro` does."""
    stream.option()
    if not stream.is_at(Kind.TEXT):
        return spelled(stream.argument())
    token = stream.take()
    return token.text.split()[0] if token else ""
