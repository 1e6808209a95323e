"""What `check` is given: files, folders, leads as text and papers to fetch. Tells them apart, and reads them."""

from __future__ import annotations

import difflib
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from leadcheck.errors import LeadcheckError
from leadcheck.model import LeadFile, Tally
from leadcheck.reading.formats import BINARY_FORMATS_BY_SUFFIX, FORMATS_BY_SUFFIX, sniff_format
from leadcheck.reading.lead_files import Input, files_of, read_lead_files, refuse_too_many
from leadcheck.settings import Settings
from leadcheck.text.display import shorten
from leadcheck.text.patterns import lazy
from leadcheck.workspace.commands import command, is_read_once
from leadcheck.workspace.paths import in_cwd_or_root, label_of, names_something

TEXT = "<text>"  # the label of a lead that is given as text
_LONGEST_QUOTED = 80  # characters of an argument, in a message
_LIKENESS_OF_A_TYPO = 0.85  # difflib's ratio between a mistyped name and the real one
_WORDS_OF_A_LEAD = 4  # fewer, with no identifier, may be the name of a folder; a year counts as two
# Besides those that are read: what people take for a document, and the ends of an archive's name.
_OTHER_SUFFIXES = (".doc", ".odt", ".rtf", ".xls", ".xlsx", ".xml", ".nbib", ".enw", ".zip", ".tar", ".gz", ".tgz")
_DOCUMENT_SUFFIXES = (*FORMATS_BY_SUFFIX, *BINARY_FORMATS_BY_SUFFIX, *_OTHER_SUFFIXES)
# How only a path starts. Matches "./a", "~/a", "/a" and "C:\a"; does not match "a/b".
_PATH_START = lazy(r"\A(?:(?:\.{1,2}|~)?[/\\]|[A-Za-z]:[/\\])")
# The start of a list's entry. Matches "- a", "[1] a" and "2. a"; does not match "2309.06180".
_LIST_MARKER = lazy(r"\A(?:[-*+•]|\d{1,4}[.)]|\[\d{1,4}\])\s")
# Matches "Zeta — OSDI" and "Zeta - OSDI"; does not match "Zeta-2".
_DASH_BETWEEN_PARTS = lazy(r"\s(?:[—–]|--?)\s")
# Matches "OSDI 2022"; does not match "draft 12".
_YEAR = lazy(r"\b(?:19|20)\d\d\b")
# The end of a file's name, even a mistyped one. Matches "final draft.pfd"; does not match "In Proc. OSDI."
_SUFFIX = lazy(r"\S\.[a-z]{2,5}\Z")
# A slash as a path has it. Matches "old/paper" and "drafts/"; does not match "TCP/IP" or "Zeta / Eta".
_PATH_SLASH = lazy(r"[^\sA-Z][/\\](?!\s)|\S[/\\](?![\sA-Z])")
# What parts a reference. Matches "Doe, J" and "Title. In"; does not match "v1.2 draft".
_REFERENCE_PUNCTUATION = lazy(r"[,.:;]\s")
# What opens the Markdown report, and what the head of the HTML report has.
# Matches "<title>leadcheck report</title>"; does not match "## leadcheck and its peers".
_REPORT_START = lazy(r"\A## leadcheck\n\n\*\*(?:Gate|[\d,]+ reference)|<title>leadcheck report</title>")
_REPORT_START_CHARACTERS = 1000
_OWN_REPORT = Tally(1, (("earlier report", 1),))


@dataclass(frozen=True)
class Things:
    """What a run is to read."""

    paths: tuple[Path, ...] = ()  # files, folders, and "-" for standard input
    texts: tuple[str, ...] = ()
    papers: tuple[str, ...] = ()  # the arXiv ID, DOI or address of each paper whose references are wanted

    @classmethod
    def of(
        cls, arguments: Iterable[str | Path], root: Path, *, texts: Sequence[str] = (), papers: Sequence[str] = ()
    ) -> Things:
        """Sorts arguments into paths and texts. Raises LeadcheckError for one that looks like a missing file."""
        paths, found_texts = [], []
        for argument in arguments:
            if isinstance(argument, Path) or names_something(argument, root):
                paths.append(Path(argument))
            elif is_lead(argument):
                found_texts.append(argument)
            else:
                raise LeadcheckError(_no_such_file(argument))
        if local := next((paper for paper in papers if names_something(paper, root)), None):
            raise LeadcheckError(f"--paper {local}: this is a file; to check it, leave out `--paper`")
        return cls(tuple(paths), (*found_texts, *texts), tuple(dict.fromkeys(papers)))

    @property
    def has_files(self) -> bool:
        """Whether files are read: those that are named or, where nothing at all is, the project's."""
        return bool(self.paths) or not (self.texts or self.papers)

    @property
    def is_on_disk(self) -> bool:
        """Whether all of them are files and folders, which any other command can read too."""
        return not (self.texts or self.papers or self.has_pipe)

    @property
    def has_pipe(self) -> bool:
        """Whether standard input, or another pipe, is among them."""
        return any(map(is_read_once, self.paths))


def is_lead(argument: str) -> bool:
    """Whether an argument that names no file is plainly a lead, and so is not a mistyped name."""
    from leadcheck.biblio.identifiers import spot

    text = argument.strip()
    if "\n" in text:
        return True
    if not text or _PATH_START.search(text):
        return False
    identifiers, words = list(spot(text)), text.split()
    if len(words) == 1:  # an address or a DOI may end like a file's name
        return any(each.start == 0 and not any(map(str.isalnum, text[each.end :])) for each in identifiers)
    if _has_folder(text[: min((each.start for each in identifiers), default=len(text))]):
        return False
    if any(each.end == len(text) for each in identifiers):
        return True
    if text.lower().endswith(_DOCUMENT_SUFFIXES) or _similar_name(text) or _starts_in_folder(text):
        return False
    if identifiers or _DASH_BETWEEN_PARTS.search(text):
        return True
    is_long_enough = len(words) + bool(_YEAR.search(text)) >= _WORDS_OF_A_LEAD
    return is_long_enough and not _SUFFIX.search(text)


def _has_folder(words: str) -> bool:
    """Whether the words before any identifier have a path's slash, and nothing that only a lead would have."""
    is_lead_like = _DASH_BETWEEN_PARTS.search(words) or _REFERENCE_PUNCTUATION.search(words) or "{" in words
    return bool(_PATH_SLASH.search(words)) and not is_lead_like


def is_only_words(text: str) -> bool:
    """Whether a lead has nothing to tell it from the name of a folder, as a title alone has not."""
    from leadcheck.biblio.identifiers import spot

    signs = (_DASH_BETWEEN_PARTS, _REFERENCE_PUNCTUATION, _LIST_MARKER)
    return not ("\n" in text or any(sign.search(text.strip()) for sign in signs) or any(spot(text)))


def _starts_in_folder(argument: str) -> bool:
    folder, slash, _ = argument.partition("/")
    return bool(slash) and os.path.isdir(folder)  # noqa: PTH112 - Path.is_dir raises for a name that is too long


def advice_for_text(argument: str) -> str:
    """What to tell someone who gave a lead to a command that takes only files; or "" if the argument is no lead."""
    text = re.sub(r"\b(https?:/)(?!/)", r"\1/", argument)  # as a path, an address has lost one of its slashes
    if not is_lead(text):
        return ""
    shown = shorten(text, _LONGEST_QUOTED)
    word = text if shown == text else "TEXT"
    advice = f"{shown}: no such file. `{command('check', word)}` checks it as a lead"
    is_identifier = len(text.split()) == 1
    references = command("check", "--paper", word)
    return f"{advice}, and `{references}` checks that paper's references" if is_identifier else advice


def _similar_name(argument: str) -> str:
    """The path of a file or folder that the argument may be a mistyping of, or ""."""
    path = Path(argument)
    try:
        names = {each.name.lower(): each for each in path.parent.iterdir()}
    except (OSError, ValueError):
        return ""
    wanted = path.name.lower()
    close = difflib.get_close_matches(wanted, names, 1, _LIKENESS_OF_A_TYPO)
    close = close or sorted(name for name in names if " " not in wanted and name.rpartition(".")[0] == wanted)
    return str(names[close[0]]) if close else ""


def refuse_missing_file(argument: str) -> None:
    """Raises LeadcheckError if an argument that names no file is spelled as only a file's name is."""
    if _PATH_START.search(argument) or argument.lower().endswith(_DOCUMENT_SUFFIXES):
        raise LeadcheckError(_no_such_file(argument))


def _no_such_file(argument: str) -> str:
    """The message for an argument that is neither a file nor plainly a lead."""
    if not argument.strip():
        return "an argument is empty; give a file, a folder, or a lead in quotes"
    problem = f"{shorten(argument, _LONGEST_QUOTED)}: no such file or folder"
    if similar := _similar_name(argument):
        return f"{problem}; did you mean {similar}?"
    if _PATH_START.search(argument) or argument.lower().endswith(_DOCUMENT_SUFFIXES):
        return problem
    return f"{problem}. If it is a lead, put the whole of it in quotes, after `--lead`"


def read_things(settings: Settings, things: Things, fetched: Sequence[Input] = ()) -> list[LeadFile]:
    """Reads the files and the texts, and then the papers, which the caller has fetched."""
    files = read_lead_files(settings, things.paths) if things.has_files else []
    named = {label_of(in_cwd_or_root(path, settings.root), settings.root) for path in things.paths}
    files = [file if file.label in named else _unless_own_report(file) for file in files]
    for number, text in enumerate(things.texts, 1):
        files.append(_read_text(text, TEXT if len(things.texts) == 1 else f"<text {number}>"))
    for paper in fetched:
        files += files_of(paper)
    refuse_too_many(sum(len(file.leads) for file in files), files[-1].label)
    return files


def is_own_report(file: LeadFile) -> bool:
    """Whether a file was passed over as a report that leadcheck wrote."""
    return file.tally == _OWN_REPORT


def _unless_own_report(file: LeadFile) -> LeadFile:
    """Passes over an earlier report, which quotes the wrong references even after they have been corrected."""
    if not _REPORT_START.search(file.text[:_REPORT_START_CHARACTERS]):
        return file
    return LeadFile(
        file.label,
        file.sha256,
        warnings=(f"{file.label}: passed over, as a report that leadcheck wrote",),
        tally=_OWN_REPORT,
    )


def _read_text(text: str, label: str) -> LeadFile:
    """Reads a text as standard input would be. A single line is an entry in a list of references, whatever it says."""
    text = text.strip()
    readings = [text]
    if text and "\n" not in text and sniff_format(text) == "markdown":
        entry = text if _LIST_MARKER.search(text) else f"- {text}"
        readings = [entry, f"# References\n{entry}"]
    for reading in readings:
        file = Input(label, reading.encode(errors="replace")).parsed
        if file.leads:
            return file
    raise LeadcheckError(
        f"“{shorten(text, _LONGEST_QUOTED)}”: {file.tally.unreadable or 'no lead found in it'}. "
        "A lead looks like `Name — arXiv ID, DOI or URL`, or like an entry of a reference list"
    )
