"""Which lead files a command works on."""

from __future__ import annotations

import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path, PurePosixPath

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import Lead, LeadFile
from leadcheck.reading import parse_bytes
from leadcheck.reading.formats import FORMATS_BY_SUFFIX
from leadcheck.settings import Settings
from leadcheck.workspace.files import read_bytes
from leadcheck.workspace.paths import expand, in_cwd_or_root, label_of

STDIN = "<stdin>"
_OWN_FOLDERS = ("verified", "rejected", ".leadcheck")
_CAUSES_SHOWN = 3  # files, when none has a lead


@dataclass(frozen=True)
class Input:
    """A lead file's bytes, which are parsed only when its leads are needed."""

    label: str
    data: bytes

    @property
    def sha256(self) -> str:
        """The hash of the bytes, as `LeadFile.sha256` has it."""
        return hashlib.sha256(self.data).hexdigest()

    @cached_property
    def parsed(self) -> LeadFile:
        """The file's leads. Raises LeadcheckError if it can't be read as text."""
        return parse_bytes(self.data, self.label)


def lead_paths(settings: Settings, given: Sequence[Path] = ()) -> list[Path]:
    """The lead files at the given paths, or else at those of the `paths` setting, each once.

    leadcheck's own folders and the catalogs are left out, unless a file in them is given by name.
    """
    root = settings.root
    paths = [in_cwd_or_root(path, root) for path in given] or expand(settings.paths, root)
    excluded = [root / name for name in (*_OWN_FOLDERS, *settings.catalogs)]
    found = []
    for path in paths:
        if given and not path.is_dir():
            found.append(path)
            continue
        inside = _text_files(path) if path.is_dir() else [path]
        found += [each for each in inside if not any(each.resolve().is_relative_to(own) for own in excluded)]
    return list({label_of(path, root): path for path in found}.values())


def _text_files(folder: Path) -> list[Path]:
    visible = (p for p in sorted(folder.rglob("*")) if not any(s.startswith(".") for s in p.relative_to(folder).parts))
    return [path for path in visible if path.suffix.lower() in FORMATS_BY_SUFFIX and not path.is_dir()]


def read_inputs(settings: Settings, given: Sequence[Path] = ()) -> Iterator[Input]:
    """Reads the bytes of each file that `lead_paths` names. The path "-" is standard input."""
    paths = lead_paths(settings, given)
    if not paths:
        where = ", ".join(map(str, given or settings.paths))
        raise LeadcheckError(f"no lead file in {where} (root: {settings.root}); name one, or run `leadcheck init`")
    for path in paths:
        if str(path) == "-":
            yield Input(STDIN, sys.stdin.buffer.read(limits.FILE_BYTES + 1))
        else:
            label = label_of(path, settings.root)
            yield Input(label, read_bytes(path, str(path) if label.startswith("..") else label))


def read_lead_files(settings: Settings, given: Sequence[Path] = ()) -> list[LeadFile]:
    """Reads and parses each file that `lead_paths` names."""
    files, total = [], 0
    for each in read_inputs(settings, given):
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
        causes = "; ".join(file.warnings[-1] for file in files[:_CAUSES_SHOWN])
        raise LeadcheckError(f"{causes}. A lead looks like `- Name — arXiv ID, DOI or URL`")


def distinct_leads(files: Iterable[LeadFile]) -> list[Lead]:
    """The leads of these files, where the same claim in two files is one lead."""
    leads: dict[str, Lead] = {}
    for lead in (lead for file in files for lead in file.leads):
        known = leads.get(lead.claim.fingerprint)
        leads[lead.claim.fingerprint] = known.merged(lead) if known else lead
    return list(leads.values())


def is_named_by(settings: Settings, label: str) -> bool:
    """Whether `paths` would take in a file, which need not exist any more."""
    path = PurePosixPath(label)
    if path.suffix.lower() not in FORMATS_BY_SUFFIX or path.parts[0] in _OWN_FOLDERS or label in settings.catalogs:
        return False
    patterns = [pattern.removeprefix("./").rstrip("/").replace("**/", "*") for pattern in settings.paths]
    return any(fnmatch(str(each), pattern) for each in (path, *path.parents) for pattern in patterns)
