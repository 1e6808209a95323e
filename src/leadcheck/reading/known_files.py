"""Reading again the files that were verified by name, as they were read then."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from leadcheck.errors import LeadcheckError
from leadcheck.model import LeadFile
from leadcheck.reading.formats import FORMATS_BY_SUFFIX
from leadcheck.reading.inputs import Input, unpacked
from leadcheck.reading.lead_files import find_files, is_named_by, parse_inputs, read_inputs
from leadcheck.settings import Settings
from leadcheck.workspace.commands import path_of
from leadcheck.workspace.paths import label_of


def file_of(root: Path, label: str) -> Path | None:
    """The file on the disk that has this label, or the archive that the label leads into. None if it is gone."""
    path = PurePosixPath(label)
    return next((root / each for each in (path, *path.parents) if (root / each).is_file()), None)


def read_known_files(settings: Settings, known: Mapping[str, Collection[str]]) -> list[LeadFile]:
    """Reads the files of the `paths` setting, and those for which `known` has the keys of a ledger's entries."""
    given, only_drawn_in = _to_name(settings, known)
    inputs = read_inputs(settings, given, with_paths=True)
    return parse_inputs(
        _as_verified(each, known.get(each.label, ()))
        for each in inputs
        if each.label not in only_drawn_in or (each.role and each.role.faults)
    )


def paths_to_name(settings: Settings, labels: Collection[str]) -> list[Path]:
    """What a command must be given to read the files with these labels, beyond those of the `paths` setting."""
    return [path_of(label_of(path, settings.root)) for path in _to_name(settings, labels)[0]]


def _to_name(settings: Settings, labels: Collection[str]) -> tuple[list[Path], set[str]]:
    """The paths that lead to some files, and the labels of the other files that those draw in.

    The ledger does not say which main file drew a file in, so that is looked for in the folders above it.
    """
    root = settings.root
    listed = {label_of(path, root) for path in find_files(settings).to_read}
    paths = {label_of(path, root): path for label in labels if (path := file_of(root, label))}
    paths = {label: path for label, path in paths.items() if label not in listed}
    mains = dict(_documents_around(settings, paths))
    drawn_in = {label for own in mains.values() for label in own}
    given = [*mains, *(path for label, path in paths.items() if label not in drawn_in)]
    return given, drawn_in - listed - set(labels)


def read_files_at(
    settings: Settings, names: Sequence[str], read: Callable[[str], bytes | None], known: Mapping[str, Collection[str]]
) -> list[LeadFile]:
    """As `read_known_files`, for the files that a commit has under these names."""
    from leadcheck.reading.manuscripts import plan
    from leadcheck.reading.trees import Commit

    wanted = {str(each) for label in known for each in (PurePosixPath(label), *PurePosixPath(label).parents)}
    labels = [name for name in names if name in wanted or is_named_by(settings, name)]
    sources = [name for name in names if name.endswith(".tex")] if _parts_of_documents(labels) else []
    found = [*dict.fromkeys([*labels, *sources])]
    roles = plan(Commit(frozenset(names), read), found, (), lambda label: is_named_by(settings, label)).roles
    inputs = (each for label in labels for each in unpacked(Input(label, read(label) or b"", role=roles.get(label))))
    return [_as_verified(each, known.get(each.label, ())).parsed for each in inputs]


def _parts_of_documents(labels: Collection[str]) -> list[PurePosixPath]:
    """Those of the files that a LaTeX document may have drawn in."""
    paths = map(PurePosixPath, labels)
    return [path for path in paths if FORMATS_BY_SUFFIX.get(path.suffix.lower()) in ("latex", "bibtex")]


def _documents_around(settings: Settings, labels: Collection[str]) -> Iterator[tuple[Path, Collection[str]]]:
    """Each main file in or above the folder of one of these files that draws it in, with all that it draws in."""
    parts = _parts_of_documents(labels)
    folders = {folder for each in parts for folder in each.parents if folder.name != ".." or folder == each.parent}
    for path in sorted(path for folder in folders for path in (settings.root / folder).glob("*.tex")):
        try:
            drawn_in = find_files(settings, [path]).roles
        except LeadcheckError:  # a broken document that nobody has asked about
            continue
        if any(label in labels for label in list(drawn_in)[1:]):
            yield path, drawn_in


def _as_verified(each: Input, keys: Collection[str]) -> Input:
    """A bibliography is read whole if the ledger has one of its uncited entries, since it was then verified whole."""
    if not each.role or each.role.format != "bibtex" or each.is_member:
        return each
    others = set(keys) - {lead.key for lead in each.parsed.leads}
    whole = replace(each, role=None)
    return whole if others and any(lead.key in others for lead in whole.parsed.leads) else each
