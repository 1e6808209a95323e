"""The folder that the server may read."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.mcp.calls import Scope
from leadcheck.settings import find_root, load_settings
from leadcheck.workspace.confinement import refuse_outside

# An address of a file, or of a share, which Windows would connect to as soon as the path is looked at.
# Matches "file:///a.md" and "//host/share"; does not match "files/a.md".
_FILE_ADDRESS = re.compile(r"(?i)\A(?:file:|[/\\]{2})")


@contextmanager
def scope_at(root: Path | None, *, offline: bool) -> Iterator[Scope]:
    """The scope of a server with this `--root`, which is the working folder within the block.

    Some clients start every server in the home folder or in `/`. Nobody has chosen those, so no file is read there.
    """
    if root := root or _root_around(Path.cwd()):
        settings = load_settings(root)
        with chdir(settings.root):
            yield Scope(settings, offline)
    else:
        with TemporaryDirectory(prefix="leadcheck-") as empty:
            settings = load_settings(Path(empty))
            with chdir(empty):
                yield Scope(settings, offline, has_files=False)


def _root_around(start: Path) -> Path | None:
    """The project around a folder, or else the folder; but neither if it would take in the whole home folder."""
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 - Path.home raises where there is none
    folders = (each.resolve() for each in (find_root(start), start))
    return next((each for each in folders if each.parent != each and not home.is_relative_to(each)), None)


def path_in_root(argument: str, root: Path) -> Path:
    """The path that an argument names, counted from the root. Raises an error if it leads out of the root."""
    if _FILE_ADDRESS.match(argument):
        raise ToolError("A file is given by its path from the root, and not by a `file:` URL or a network path.")
    path = root / argument
    refuse_outside(path, argument)
    return path
