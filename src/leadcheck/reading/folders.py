"""Going through a folder of leads, so that each file in it is either read or counted."""

from __future__ import annotations

from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from leadcheck.text.data import load_data


def kind_by_name(name: str) -> str:
    """What a file is, such as "picture", if its name shows that it holds no leads. Else ""."""
    kinds = load_data("file_types").items()
    return next((kind for kind, patterns in kinds if any(fnmatchcase(name.lower(), each) for each in patterns)), "")


def kind_of_file(path: Path) -> str:
    """What a file is, if it is to be passed over. Else "". Opening a pipe or a device might never end."""
    return kind_by_name(path.name) or ("system file" if path.exists() and not path.is_file() else "")


def kind_of_folder(name: str) -> str:
    """What a folder is, if its name shows that it is to be passed over with all that it holds. Else ""."""
    if name.startswith("."):
        return "hidden folder"
    return "system folder" if kind_by_name(name) == "system file" else ""


def walk(folder: Path, excluded: frozenset[Path]) -> Iterator[tuple[Path, str]]:
    """Each file under a folder in order, with what it is if it is to be passed over, and else with "".

    Linked folders are followed, each once. `excluded` holds the resolved paths of what to leave out altogether.
    A folder that can't be listed is given like a file to read, so that the attempt reports the cause.
    """
    above, visited = folder.resolve().parents, set(excluded)
    waiting = [folder]
    while waiting:
        path = waiting.pop()
        try:
            is_folder, real = path.is_dir(), path.resolve()
            if real in visited or not excluded.isdisjoint(real.parents):
                continue
            if not is_folder:
                yield path, kind_of_file(path)
            elif path != folder and (kind := "circular link" if real in above else kind_of_folder(path.name)):
                yield path, kind
            else:
                visited.add(real)
                waiting += sorted(path.iterdir(), reverse=True)
        except (OSError, RuntimeError):  # the second is for a link that leads to itself
            yield path, kind_by_name(path.name)
