"""Telling a lead that lacks a ledger line because of an upgrade from one that a person added or edited."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from leadcheck.ledger.committed import Committed
from leadcheck.ledger.earlier_files import EarlierFiles
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.rereading import Rereading, identifiers_in
from leadcheck.model import Claim, Lead, LeadFile, Locator
from leadcheck.reading import READER
from leadcheck.workspace.commands import on_same_files


def _remedy() -> str:
    return f"upgrade wants one `{on_same_files('verify')}`"


def awaits_upgrade(file: LeadFile, ledger: Committed) -> bool:
    """Whether an earlier reader wrote all of the file's ledger or, if it has none, all of the project's."""
    own = ledger.entries.get(file.label)
    ledgers = [own] if own else [each for each in ledger.entries.values() if each]
    return bool(ledgers) and all(entry.reader < READER for each in ledgers for entry in each.values())


class Upgrade:
    """Explains the leads without a line in a file that `awaits_upgrade`."""

    def __init__(self, file: LeadFile, ledger: Committed) -> None:
        self._reading, self._root = Rereading(file), ledger.root
        self._own: Mapping[str, Entry] = ledger.entries.get(file.label, {})

    @cached_property
    def _earlier_keys(self) -> frozenset[str] | None:
        if not self._root:
            return None
        return EarlierFiles(self._root).keys_behind_ledger(self._reading.file.label, has_ledger=bool(self._own))

    @cached_property
    def _identifiers(self) -> set[Locator]:
        return identifiers_in(self._own.values())

    def explain(self, lead: Lead, former: Claim | None) -> str:
        """Why the lead has no line, or "" if a person seems to have written it since. It replaces `former`."""
        if self._earlier_keys is not None and lead.key not in self._earlier_keys:
            return ""
        if former and self._reading.shows_edit(self._own[former.key], lead, self._identifiers):
            return ""
        if former:
            return f"An earlier leadcheck read this item as “{former.describe()}”, so the {_remedy()}."
        if self._earlier_keys is None:
            return (
                f"It has not been checked yet. If an earlier leadcheck misread it or passed it over, the {_remedy()}."
            )
        return f"An earlier leadcheck misread this item or passed it over, so the {_remedy()}."
