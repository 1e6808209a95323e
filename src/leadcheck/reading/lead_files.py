"""Which lead files a command works on."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Sequence
from fnmatch import fnmatch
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


def lead_paths(settings: Settings, given: Sequence[Path] = ()) -> list[Path]:
    root = settings.root
    paths = [in_cwd_or_root(path, root) for path in given] or expand(settings.paths, root)
    excluded = [root / name for name in (*_OWN_FOLDERS, *settings.catalogs)]
    found = []
    for path in paths:
        inside = _text_files(path) if path.is_dir() else [path]
        named = bool(given) and inside == [path]
        found += [each for each in inside if named or not any(each.resolve().is_relative_to(own) for own in excluded)]
    return list({label_of(path, root): path for path in found}.values())


def _text_files(folder: Path) -> list[Path]:
    visible = (p for p in sorted(folder.rglob("*")) if not any(s.startswith(".") for s in p.relative_to(folder).parts))
    return [path for path in visible if path.suffix.lower() in FORMATS_BY_SUFFIX and not path.is_dir()]


def read_lead_files(settings: Settings, given: Sequence[Path] = ()) -> list[LeadFile]:
    paths = lead_paths(settings, given)
    if not paths:
        where = ", ".join(map(str, given or settings.paths))
        raise LeadcheckError(f"no lead file in {where} (root: {settings.root}); name one, or run `leadcheck init`")
    files, total = [], 0
    for path in paths:
        if str(path) == "-":
            files.append(parse_bytes(sys.stdin.buffer.read(limits.FILE_BYTES + 1), STDIN))
        else:
            label = label_of(path, settings.root)
            files.append(parse_bytes(read_bytes(path, str(path) if label.startswith("..") else label), label))
        total += len(files[-1].leads)
        if total > limits.LEADS_A_RUN:
            raise LeadcheckError(f"{files[-1].label}: over the limit of {limits.LEADS_A_RUN:,} leads a run")
    return files


def require_leads(files: Sequence[LeadFile]) -> None:
    if not any(file.leads for file in files):
        causes = "; ".join(file.warnings[-1] for file in files[:3])
        raise LeadcheckError(f"{causes}. A lead looks like `- Name — arXiv ID, DOI or URL`")


def distinct_leads(files: Iterable[LeadFile]) -> list[Lead]:
    """The same claim in two files is one lead."""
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
