"""Carrying a decision over to the claim that the same item is now read as. docs/ledger.md gives the rules."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from leadcheck.ledger.committed import RETIRED
from leadcheck.ledger.earlier_files import EarlierFiles
from leadcheck.ledger.entry import Decision, Entry, Past
from leadcheck.ledger.rereading import Rereading, identifiers_in, likeness, shares_identifier
from leadcheck.model import Action, Claim, Lead, LeadFile, Locator
from leadcheck.reading.known_files import file_of
from leadcheck.text.ordinary import opens_with_variant

if TYPE_CHECKING:
    from leadcheck.ledger.store import Ledger


@dataclass(frozen=True)
class Inheritance:
    """What a lead takes over from the decided claims that its item was read as before."""

    sources: tuple[Entry, ...] = ()
    decisions: tuple[Decision, ...] = ()  # on the lead's own claim
    history: tuple[Past, ...] = ()


def carry_over(ledger: Ledger, files: Sequence[LeadFile]) -> dict[Claim, Inheritance]:
    """What each claim of these files inherits. Most inherit nothing, and are left out."""
    finder = _Finder(ledger, files)
    sources: dict[Claim, list[Entry]] = defaultdict(list)
    for entry, lead in finder.pairs():
        sources[lead.claim].append(entry)
    return {claim: _inheritance(claim, entries) for claim, entries in sources.items()}


def _inheritance(claim: Claim, sources: list[Entry]) -> Inheritance:
    """Settles what a claim inherits from one entry, or from several that were parts of one item.

    The part that is most like the claim leads. A rejection of an identifier that the claim still gives goes before it.
    """
    decided = [(entry, entry.decision) for entry in sources if entry.decision]

    def weight(pair: tuple[Entry, Decision]) -> tuple[bool, tuple[int, int, int], bool]:
        entry, decision = pair
        is_rejection = decision.action == Action.REJECT
        return is_rejection and shares_identifier(entry.claim, claim), likeness(entry.claim, claim), is_rejection

    _, leading = max(decided, key=weight)
    decisions, history = [], []
    for entry, decision in decided:
        past = entry.as_past()
        if decision.action == leading.action:
            origin = entry.claim.fingerprint
            overruled = decision.overruled if decision.carried_from else entry.objections
            decisions.append(
                replace(
                    decision, claim=claim.fingerprint, record=leading.record, carried_from=origin, overruled=overruled
                )
            )
            news = f"The decision was carried over, since the same words are now read as “{claim.describe()}”."
            past = replace(past, detail=f"{past.detail} {news}")
        history += [*entry.history, past]
    return Inheritance(tuple(sources), tuple(decisions), tuple(history))


class _Finder:
    """Finds the leads that decided entries have become, by the best evidence that their items are unchanged."""

    def __init__(self, ledger: Ledger, files: Sequence[LeadFile]) -> None:
        self._ledger, self._entries = ledger, ledger.committed.entries
        self._readings = {file.label: Rereading(file) for file in files}
        self._earlier = EarlierFiles(ledger.root)
        self._leads: dict[str, list[Lead]] = defaultdict(list)  # by key, one for each file that has it
        for lead in (lead for file in files for lead in file.leads):
            self._leads[lead.key].append(lead)
        self._taken_keys: dict[tuple[str, int], set[str]] = {}
        self._identifiers: dict[str, set[Locator]] = {}

    def pairs(self) -> Iterator[tuple[Entry, Lead]]:
        """Each decided entry, with each lead that its item is now read as."""
        for label, own in self._entries.items():
            reading = self._readings.get(label)
            if reading or not file_of(self._ledger.root, label):
                for entry in _decided(own.values()):
                    is_gone = not reading or entry.key not in reading.keys
                    yield from ((entry, lead) for lead in self._heirs_of(entry, is_gone=is_gone))
        retired = _decided(self._ledger.committed.retired)
        unknown = [each for label, each in self._readings.items() if each.keys - self._entries.get(label, {}).keys()]
        for entry in retired if unknown else ():
            yield from ((entry, lead) for lead in self._heirs_of_retired(entry, unknown))

    def _heirs_of(self, entry: Entry, *, is_gone: bool) -> list[Lead]:
        """The leads that an entry in a file's ledger has become. If it is not gone, one of its items may have."""
        assert entry.decision
        is_of_earlier_reader = entry.decision.is_of_earlier_reader
        heirs = self._by_words(entry, self._readings.values()) if is_gone or is_of_earlier_reader else []
        if heirs or not (is_gone and is_of_earlier_reader):
            return heirs
        if as_last_read := self._file_as_last_read(entry):
            return self._still_there(entry, as_last_read.by_values(entry, self._taken(entry.file, entry)))
        _, line = self._ledger.committed.lines[entry.file, entry.key]
        if at_commit := self._earlier.behind_line(entry.file, line):
            # The file may have been edited between the run and the commit, so its words are weighed as well.
            return self._still_there(entry, self._by_values(entry, at_commit))
        if entry.decision.words:
            return []
        new_files = [reading for label, reading in self._readings.items() if not self._entries.get(label)]
        places = [self._readings[entry.file]] if entry.file in self._readings else new_files
        found = [lead for reading in places if (lead := self._by_values(entry, reading))]
        return found if len({lead.key for lead in found}) == 1 else []

    def _heirs_of_retired(self, entry: Entry, readings: Sequence[Rereading]) -> list[Lead]:
        """The leads that are a retired entry's item come back. Its values alone are also those of an edit to it."""
        assert entry.decision
        if entry.decision.words:
            heirs = self._by_words(entry, readings)
        else:
            heirs = [lead for reading in readings if (lead := self._by_values(entry, reading))]
            earlier = self._earlier.behind_decision(entry) if heirs else None
            seen = earlier.by_values(entry, ()) if earlier else None
            heirs = [lead for lead in heirs if seen and lead.claim == seen.claim]
        return [lead for lead in heirs if lead.key not in self._entries.get(lead.occurrences[0].file, {})]

    def _by_words(self, entry: Entry, readings: Iterable[Rereading]) -> list[Lead]:
        """The leads that are read from the words to which the entry's decision is bound."""
        assert entry.decision
        is_exact, heirs = not entry.decision.is_of_earlier_reader, []
        for reading in readings if entry.decision.words else ():
            taken = self._taken(reading.file.label, entry)
            for item in entry.decision.words:
                lead = reading.by_words(entry, item, taken, is_exact=is_exact)
                if lead and lead.key != entry.key:
                    heirs.append(lead)
        return heirs

    def _by_values(self, entry: Entry, reading: Rereading) -> Lead | None:
        """The lead whose item holds the entry's values, and shows no sign of an edit."""
        lead = reading.by_values(entry, self._taken(reading.file.label, entry))
        if not lead or lead.key == entry.key:
            return None
        if entry.file not in self._identifiers:
            self._identifiers[entry.file] = identifiers_in(self._entries.get(entry.file, {}).values())
        known = self._identifiers[entry.file]
        known |= identifiers_in([entry])
        return None if reading.shows_edit(entry, lead, known) else lead

    def _file_as_last_read(self, entry: Entry) -> Rereading | None:
        """The version of the entry's lead file whose hash the database has, if it is at hand or in git."""
        sha256 = self._ledger.hash_behind(entry)
        if not sha256:
            return None
        at_hand = next((each for each in self._readings.values() if each.file.sha256 == sha256), None)
        return at_hand or self._earlier.with_hash(entry.file, sha256)

    def _still_there(self, entry: Entry, lead: Lead | None) -> list[Lead]:
        """The lead of an earlier version of a file, if one of today's files has its claim."""
        if not lead or lead.key == entry.key:
            return []
        same = (each for each in self._leads.get(lead.key, ()) if each.claim == lead.claim)
        # The claim of an unreadable item is only its first words, and stays the same when the rest is edited.
        return [each for each in same if self._readings[each.occurrences[0].file].holds_values(each, entry.claim)]

    def _taken(self, label: str, entry: Entry) -> _AllBut:
        """The keys in a file's ledger that stood beside the entry as leads of their own, and so can't be its heirs."""
        if (label, entry.reader) not in self._taken_keys:
            own = self._entries.get(label, {})
            self._taken_keys[label, entry.reader] = {key for key, each in own.items() if each.reader <= entry.reader}
        return _AllBut(self._taken_keys[label, entry.reader], entry.key)


@dataclass(frozen=True)
class _AllBut:
    """A set of keys with one left out, which costs no copy."""

    keys: set[str]
    left_out: str

    def __contains__(self, key: object) -> bool:
        return key != self.left_out and key in self.keys


def _decided(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.decision and not entry.flaw]


def notices_of_unplaced(before: Iterable[Entry], after: Sequence[Entry], files: Iterable[LeadFile]) -> list[str]:
    """Tells of each decision that a run leaves in force on no lead, where a new reading may be the cause."""
    held = {entry.claim.fingerprint for entry in after}
    held |= {decision.carried_from for entry in after for decision in entry.decisions}
    unplaced = [(each, each.decision) for each in _decided(before) if each.claim.fingerprint not in held]
    leads = (lead for file in files for lead in file.leads) if unplaced else ()
    owners = {words: lead for lead in leads for words in lead.unchecked if opens_with_variant(words)}
    notices = []
    for entry, decision in ((entry, decision) for entry, decision in unplaced if decision):
        opening = f"{entry.file}: the decision on {entry.key} was not carried over ({decision.describe().rstrip('.')})."
        if owner := owners.get(entry.claim.name):
            notices.append(
                f"{opening} “{entry.claim.name}” is now read as a variant of {owner.name}, and not as a work of its "
                f"own. The decision is kept in {RETIRED}"
            )
        elif decision.is_of_earlier_reader:
            notices.append(
                f"{opening} Its item was edited or removed, can't be told from another, or has an opposite decision "
                f"too. It is kept in {RETIRED}; to renew it, `{decision.action}` the lead as it is now read"
            )
    return notices
