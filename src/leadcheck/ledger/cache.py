"""What `verify` last printed for the lead files that it left with nothing to do.

The cache only saves time: it may be deleted at any moment, and a damaged one counts as empty. It knows nothing of a
lead's fields. Each file's share of the output is a text that it keeps under that text's own hash.
"""

from __future__ import annotations

import json
import re
import sys
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from leadcheck.errors import LeadcheckError
from leadcheck.ledger.committed import sha256_of
from leadcheck.ledger.location import LOCAL_FOLDER
from leadcheck.ledger.remarks import Links
from leadcheck.match.decide import RULES
from leadcheck.model import Tally, digest
from leadcheck.settings import Settings
from leadcheck.version import __version__
from leadcheck.workspace.files import write_atomically

CACHE_FOLDER = f"{LOCAL_FOLDER}/cache"
PACKAGE = Path(__file__).parents[1]
_INDEX = "index"
# Matches a SHA-256, which is 64 hexadecimal digits; does not match "index".
_PART_NAME = re.compile(r"[0-9a-f]{64}")


@dataclass(frozen=True)
class FileOutput:
    """One lead file's share of what a run prints."""

    label: str
    sha256: str  # of the lead file
    lead_count: int
    warnings: list[str]
    tally: Tally
    part: str  # as the output format wrote it
    topics: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Group:
    """Lead files that are linked to each other and to no other. They are reused together or not at all."""

    files: list[FileOutput]  # in the run's order
    links: Links
    ledger_hash: str  # of their ledger files and the database's record of them
    oldest_evidence: str  # the day

    @property
    def labels(self) -> list[str]:
        """The labels of the group's lead files."""
        return [file.label for file in self.files]


@dataclass(frozen=True)
class Cached:
    """The groups that a run left finished, and the rest of the ledger as it stood around them."""

    groups: list[Group]
    rest_hash: str  # of the ledger files that belong to none of the run's lead files
    other_labels: list[str]  # the lead files that those belong to
    topics_hash: str = ""  # of the topics that the groups' abstracts were read for


class Cache:
    """The cache of one output format. What other code or other settings wrote is never read."""

    def __init__(self, settings: Settings, output_format: str) -> None:
        self._folder = settings.root / CACHE_FOLDER / output_format
        self._key = digest([__version__, RULES, _code_hash(), repr(settings), output_format]).encode()

    def load(self) -> Cached:
        """What was last saved, less the groups whose output has since been damaged."""
        nothing = Cached([], "", [])
        try:
            checksum, _, index = (self._folder / _INDEX).read_bytes().partition(b"\n")
        except OSError:
            return nothing
        if checksum != self._checksum(index):
            return nothing
        data = json.loads(index)
        groups = [group for stored in data["groups"] if (group := self._read_group(stored))]
        return Cached(**data | {"groups": groups})

    def save(self, cached: Cached) -> None:
        """Replaces the cache. A failure to write it does not fail the run."""
        with suppress(OSError, LeadcheckError):
            groups = [self._write_group(group) for group in cached.groups]
            index = json.dumps(vars(cached) | {"groups": groups}).encode()
            write_atomically(self._folder / _INDEX, self._checksum(index) + b"\n" + index)
            in_use = {file["part"] for group in groups for file in group["files"]}
            for path in self._folder.iterdir():
                if _PART_NAME.fullmatch(path.name) and path.name not in in_use:
                    path.unlink()

    def _checksum(self, index: bytes) -> bytes:
        return sha256_of(self._key + index).encode()

    def _read_group(self, stored: dict[str, Any]) -> Group | None:
        files = []
        for file in stored["files"]:
            try:
                part = (self._folder / file["part"]).read_bytes()
            except OSError:
                return None
            if sha256_of(part) != file["part"]:
                return None
            tally = Tally(**file["tally"] | {"passed_over": tuple(map(tuple, file["tally"]["passed_over"]))})
            files.append(FileOutput(**file | {"tally": tally, "part": part.decode(errors="surrogatepass")}))
        links = Links(**{name: frozenset(values) for name, values in stored["links"].items()})
        return Group(files, links, stored["ledger_hash"], stored["oldest_evidence"])

    def _write_group(self, group: Group) -> dict[str, Any]:
        files = []
        for file in group.files:
            part = file.part.encode(errors="surrogatepass")
            name = sha256_of(part)
            write_atomically(self._folder / name, part)
            files.append(asdict(file) | {"part": name})
        links = {name: sorted(values) for name, values in vars(group.links).items()}
        return vars(group) | {"files": files, "links": links}


def _code_hash() -> str:
    """A hash of leadcheck's code and word lists, and of the versions of Python and of the installed libraries."""
    own = {
        path.relative_to(PACKAGE).as_posix(): sha256_of(path.read_bytes())
        for path in PACKAGE.rglob("*.*")
        if path.suffix != ".pyc" and path.is_file()
    }
    libraries = sorted(path.name for folder in sys.path for path in Path(folder).glob("*.dist-info"))
    return digest([own, sys.version, libraries])
