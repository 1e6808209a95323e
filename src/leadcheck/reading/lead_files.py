"""Which lead files a command works on."""

from __future__ import annotations

import os
import sys
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatch
from pathlib import Path, PurePosixPath

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import Lead, LeadFile
from leadcheck.reading.folders import kind_by_name, kind_of_file, kind_of_folder, walk
from leadcheck.reading.formats import FORMATS_BY_SUFFIX
from leadcheck.reading.inputs import STDIN as STDIN
from leadcheck.reading.inputs import Input as Input
from leadcheck.reading.inputs import is_of_known_type, unpacked
from leadcheck.reading.role import Role
from leadcheck.settings import Settings, has_settings
from leadcheck.workspace.commands import command
from leadcheck.workspace.files import decode, read_bytes, read_stream
from leadcheck.workspace.paths import expand, in_cwd_or_root, label_of

_OWN_FOLDERS = ("verified", "rejected", ".leadcheck")
_SETTINGS_FILES = ("leadcheck.toml", "pyproject.toml")
_CAUSES_SHOWN = 3  # files, when none has a lead


@dataclass(frozen=True)
class FoundFiles:
    """The files at some paths, with those that the LaTeX documents among them draw in."""

    to_read: list[Path]
    passed_over: dict[str, str]  # what each other file is, such as "picture", by its label
    named: Collection[str] = ()  # the labels of the files that were given one by one
    roles: Mapping[str, Role | None] = field(default_factory=dict)  # of the documents' files, by their labels


def find_files(settings: Settings, given: Sequence[Path] = (), *, with_paths: bool = False) -> FoundFiles:
    """The files at the given paths, each once. With none, or `with_paths`, those of the `paths` setting come first.

    leadcheck's own files and the catalogs are left out, and pictures and the like are passed over, unless such a file
    is given by name.
    """
    root = settings.root
    excluded = frozenset((root / name).resolve() for name in (*_OWN_FOLDERS, *_SETTINGS_FILES, *settings.catalogs))
    asked = [in_cwd_or_root(path, root) for path in given]
    found: list[tuple[Path, str]] = []
    for path in expand(settings.paths, root) if with_paths or not given else ():
        is_named = is_of_known_type(path.name) and excluded.isdisjoint((path, *path.parents))
        found += [(path, "")] if is_named and not path.is_dir() else walk(path, excluded)
    for path in asked:
        found += walk(path, excluded) if path.is_dir() else [(path, "")]
    to_read = {label_of(path, root): path for path, kind in found if not kind}
    passed_over = {label: kind for path, kind in found if kind and (label := label_of(path, root)) not in to_read}
    named = {label_of(path, root) for path in asked if not path.is_dir()}
    if not any(_format_of(label) == "latex" for label in to_read):
        return FoundFiles(list(to_read.values()), passed_over, named)

    from leadcheck.reading.manuscripts import plan
    from leadcheck.reading.trees import Folder

    def is_listed(label: str) -> bool:
        return _is_in_paths(settings, label)

    folders = [path.resolve() for path in asked if path.is_dir()]
    planned = plan(
        Folder(root, folders, lambda label: label in named or is_listed(label)), [*to_read], named, is_listed
    )
    to_read = {label: root / label for label in planned.roles} | to_read
    passed_over = {
        label: kind for label, kind in (passed_over | planned.passed_over).items() if label not in planned.roles
    }
    return FoundFiles(
        [path for label, path in to_read.items() if label not in passed_over], passed_over, named, planned.roles
    )


def _format_of(label: str) -> str:
    return FORMATS_BY_SUFFIX.get(PurePosixPath(label).suffix.lower(), "")


def lead_paths(settings: Settings, given: Sequence[Path] = ()) -> list[Path]:
    """The files that `find_files` finds to read."""
    return find_files(settings, given).to_read


def read_inputs(settings: Settings, given: Sequence[Path] = (), *, with_paths: bool = False) -> Iterator[Input]:
    """Reads the bytes of each file that `find_files` finds, and opens each archive. The path "-" is standard input."""
    found = find_files(settings, given, with_paths=with_paths)
    if not found.to_read:
        if given:
            raise LeadcheckError(f"no lead file in {', '.join(map(str, given))}: there is no document or text to read")
        where = ", ".join(settings.paths)
        to_start = f"name one, or run `{command('init')}`"
        advice = "put one there, or name one" if has_settings(settings.root) else to_start
        raise LeadcheckError(f"no lead file in {where} (root: {settings.root}); {advice}")
    for path in found.to_read:
        if str(path) == "-":
            yield from unpacked(Input(STDIN, read_stream(sys.stdin.buffer), is_named=True))
        else:
            label = label_of(path, settings.root)
            whole = replace(_read_input(path, label), is_named=label in found.named, role=found.roles.get(label))
            yield from unpacked(whole)


def _read_input(path: Path, label: str) -> Input:
    try:
        return Input(label, read_bytes(path, str(path) if label.startswith("..") else label))
    except LeadcheckError as error:
        if is_of_known_type(label) or not os.path.lexists(path):
            raise
        return Input(label, b"", str(error))


def read_lead_files(settings: Settings, given: Sequence[Path] = ()) -> list[LeadFile]:
    """Reads and parses each file that `read_inputs` gives."""
    return parse_inputs(read_inputs(settings, given))


def files_of(whole: Input) -> list[LeadFile]:
    """Parses bytes that are in hand. An archive gives a file for each of its own that is read."""
    return parse_inputs(unpacked(whole))


def parse_inputs(inputs: Iterable[Input]) -> list[LeadFile]:
    """Parses each input, and stops at the limit on a run's leads."""
    files, total = [], 0
    for each in inputs:
        files.append(each.parsed)
        total += len(each.parsed.leads)
        refuse_too_many(total, each.label)
    return files


def refuse_too_many(total: int, label: str) -> None:
    """Raises LeadcheckError if the file `label` has brought a run's leads to a total that is over the limit."""
    if total > limits.LEADS_A_RUN:
        raise LeadcheckError(f"{label}: over the limit of {limits.LEADS_A_RUN:,} leads a run")


def require_leads(files: Sequence[LeadFile]) -> None:
    """Raises LeadcheckError if none of the files has a lead."""
    if not any(file.leads for file in files):
        causes = "; ".join((f"{file.label}: no lead found", *file.warnings)[-1] for file in files[:_CAUSES_SHOWN])
        was_read = not all(file.tally.unreadable for file in files)
        advice = ". A lead looks like `- Name — arXiv ID, DOI or URL`" if was_read or not files else ""
        raise LeadcheckError(f"{causes}{advice}")


def distinct_leads(files: Iterable[LeadFile]) -> list[Lead]:
    """The leads of these files, where the same claim in two files is one lead."""
    leads: dict[str, Lead] = {}
    for lead in (lead for file in files for lead in file.leads):
        known = leads.get(lead.claim.fingerprint)
        leads[lead.claim.fingerprint] = known.merged(lead) if known else lead
    return list(leads.values())


def is_named_by(settings: Settings, label: str) -> bool:
    """Whether `paths` would take in a file as text. One of a known type need not exist any more."""
    return _is_in_paths(settings, label) and (is_of_known_type(label) or _is_text(settings.root / label))


def _is_in_paths(settings: Settings, label: str) -> bool:
    path = PurePosixPath(label)
    if not path.parts or path.parts[0] in _OWN_FOLDERS or label in (*_SETTINGS_FILES, *settings.catalogs):
        return False
    patterns = [pattern.removeprefix("./").rstrip("/").replace("**/", "*") for pattern in settings.paths]
    if path.parts[0] in ("..", "/"):  # a wildcard stands for no way out of the root
        patterns = [pattern for pattern in patterns if pattern.startswith(path.parts[0])]
    named = next((each for each in (path, *path.parents) if any(fnmatch(str(each), p) for p in patterns)), None)
    if named is None:
        return False
    below = path.relative_to(named).parts
    return not (below and (kind_by_name(path.name) or any(map(kind_of_folder, below[:-1]))))


def _is_text(path: Path) -> bool:
    if kind_of_file(path):
        return False
    try:
        decode(read_bytes(path, path.name), path.name)
    except LeadcheckError:
        return False
    return True
