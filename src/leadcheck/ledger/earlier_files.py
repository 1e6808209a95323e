"""Lead files as git has them from the time when their ledger lines were written."""

from __future__ import annotations

from pathlib import Path

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.rereading import Rereading
from leadcheck.reading import parse_bytes
from leadcheck.workspace import git

_COMMITS_SEARCHED = 20  # the latest of a lead file, for the version that has a hash


class EarlierFiles:
    """Reads earlier versions of lead files with today's reader. Without git, or without that history, there is none."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._by_commit: dict[tuple[str, str], Rereading | None] = {}
        self._by_content: dict[tuple[str, str], Rereading | None] = {}
        self._commits_of_lines: dict[str, dict[str, str]] = {}  # by lead file, then ledger line

    def with_hash(self, label: str, sha256: str) -> Rereading | None:
        """The version of a lead file that has this hash."""
        if (label, sha256) not in self._by_content:
            commits = git.commits_that_changed(self._root, [label], _COMMITS_SEARCHED)
            contents = (git.read_at(self._root, commit, label) for commit in commits)
            data = next((data for data in contents if committed.sha256_of(data) == sha256), None)
            self._by_content[label, sha256] = _reread(data, label)
        return self._by_content[label, sha256]

    def behind_line(self, label: str, line: str) -> Rereading | None:
        """A lead file at the commit that last wrote one line of its ledger."""
        if label not in self._commits_of_lines:
            blamed = (git.commits_of_lines(self._root, name) for name in _lists_of(label))
            self._commits_of_lines[label] = {text: commit for each in blamed for text, commit in each.items()}
        commit = self._commits_of_lines[label].get(line)
        return self._at(commit, label) if commit else None

    def behind_decision(self, entry: Entry) -> Rereading | None:
        """The entry's lead file at the commit that first had its last decision."""
        commit = git.first_commit_with(self._root, entry.decisions[-1].when, committed.FOLDERS)
        return self._at(commit, entry.file) if commit else None

    def keys_behind_ledger(self, label: str, *, has_ledger: bool) -> frozenset[str] | None:
        """The keys of a lead file's leads at the commit that last wrote its ledger, or else any ledger.

        The result is None if git can't say, as when the ledger has changes that are not committed.
        """
        paths = _lists_of(label) if has_ledger else list(committed.FOLDERS)
        commits = git.commits_that_changed(self._root, paths, 1)
        if not commits or git.has_uncommitted_changes(self._root, paths):
            return None
        earlier = self._at(commits[0], label)
        return earlier.keys if earlier else None if has_ledger else frozenset()

    def _at(self, commit: str, label: str) -> Rereading | None:
        if (commit, label) not in self._by_commit:
            data = git.read_at(self._root, commit, label)
            content = (label, committed.sha256_of(data))
            self._by_content[content] = self._by_content.get(content) or _reread(data, label)
            self._by_commit[commit, label] = self._by_content[content]
        return self._by_commit[commit, label]


def _lists_of(label: str) -> list[str]:
    return [name for name in committed.paths_of(label) if name.endswith(".jsonl")]


def _reread(data: bytes | None, label: str) -> Rereading | None:
    try:
        return None if data is None else Rereading(parse_bytes(data, label))
    except LeadcheckError:
        return None
