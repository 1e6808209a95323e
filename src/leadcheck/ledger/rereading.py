"""Finding the lead that today's reader gives for the item from which an earlier reader took another claim."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property

from leadcheck.biblio.identifiers import paper_ids, spot
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.item_words import ItemWords
from leadcheck.model import Claim, Lead, LeadFile, Locator
from leadcheck.text.normalise import fold_case
from leadcheck.text.ordinary import opens_with_variant

# A run of letters, a run of digits, or one character of another script. Matches "zeta" and "2" in "zeta2"; does not
# match "-".
_TOKEN = re.compile(r"[a-z]+|\d+|[^\W_]")
# What an address may gain when it is made canonical.
_ADDRESS_TOKENS = frozenset(("http", "https", "www"))
# What opens a note, another sentence or another cell. Matches ": " and " | "; does not match ", ".
_END_OF_DETAILS = re.compile(r"[:.] |[：。|\"]| [—–-] ")
# A JSON value whose key does not name a scheme, which the first reader passed over. Matches '"id": "2401.00001"';
# does not match '"arxiv": "2401.00001"'.
_UNDER_PLAIN_KEY = re.compile(r'"(?!arxiv|eprint|doi|url|link)\w{1,40}": ?"[^"]{0,200}"', re.IGNORECASE)
# What parts the details of a lead. Matches "," and "("; does not match ".".
_DETAIL_SEPARATOR = re.compile(r"[,;()，；（）]")


def _tokens(*texts: str) -> set[str]:
    return {token for text in texts for token in _TOKEN.findall(fold_case(text))}


def _locators(claim: Claim) -> set[Locator]:
    return {locator for each in (claim, *claim.also) for locator in each.locators}


def _values(claim: Claim) -> set[str]:
    """The tokens of all that a claim took from its item. A name that was inferred may have stood outside the item."""
    # An unreadable item's name is cut short, maybe within a word.
    name = claim.name.rpartition(" ")[0] if claim.name.endswith("…") else claim.name
    names = () if claim.inferred and claim.locators else (name, *claim.aliases, claim.title)
    details = (claim.venue, str(claim.year or ""), claim.owner, claim.volume, claim.pages, *claim.authors)
    addresses = _tokens(*(locator.value for locator in claim.locators)) - _ADDRESS_TOKENS
    return _tokens(*names, *details, *claim.leftovers).union(addresses, *map(_values, claim.also))


def likeness(old: Claim, new: Claim) -> tuple[int, int, int]:
    """How much two claims share: identifiers first, then the words of their names and titles, then any value."""
    names = _tokens(old.name, old.title) & _tokens(new.name, new.title)
    return len(_locators(old) & _locators(new)), len(names), len(_values(old) & _values(new))


def shares_identifier(old: Claim, new: Claim) -> bool:
    """Whether two claims give the same identifier or address."""
    return bool(_locators(old) & _locators(new))


class Rereading:
    """A lead file as it is read today, in which the items of earlier ledger lines can be looked up."""

    def __init__(self, file: LeadFile) -> None:
        self.file, self.words = file, ItemWords(file)

    @cached_property
    def keys(self) -> frozenset[str]:
        """The keys of the file's leads."""
        return frozenset(lead.key for lead in self.file.leads)

    @cached_property
    def _leads_on(self) -> dict[int, list[Lead]]:
        leads = defaultdict(list)
        for lead in self.file.leads:
            for number in self.words.numbers_of(lead):
                leads[number].append(lead)
        return leads

    @cached_property
    def _lines_with_token(self) -> dict[str, set[int]]:
        lines = defaultdict(set)
        for number in self._leads_on:
            line = self.words.lines[number]
            # An earlier reader may have taken the name of a LaTeX command for a word.
            for token in _tokens(line, line.replace("\\", " ")):
                lines[token].add(number)
        return lines

    @cached_property
    def _lines_with_text(self) -> dict[str, list[int]]:
        lines = defaultdict(list)
        for number, line in self.words.kept_lines.items():
            lines[line].append(number)
        return lines

    @cached_property
    def _identifiers_on(self) -> dict[int, set[Locator]]:
        """The identifiers on each line that any reader would have found."""
        lines = ((number, _UNDER_PLAIN_KEY.sub("", self.words.lines[number])) for number in self._leads_on)
        return {number: {hit.locator for hit in spot(line)} for number, line in lines}

    def _leads_among(self, numbers: Iterable[int]) -> list[Lead]:
        return list({lead.key: lead for number in numbers for lead in self._leads_on.get(number, ())}.values())

    def holds_values(self, lead: Lead, old: Claim) -> bool:
        """Whether every value of an earlier claim stands in the words of the lead's item."""
        numbers = set(self.words.numbers_of(lead))
        # A value that today's reader gives too stands there, in whatever spelling.
        missing = _values(old) - _values(lead.claim)
        return all(not numbers.isdisjoint(self._lines_with_token.get(token, ())) for token in missing)

    def by_values(self, entry: Entry, taken: Container[str]) -> Lead | None:
        """The lead whose item holds every value of the entry's claim. Those with a `taken` key have their own line."""
        lines = [self._lines_with_token[token] for token in _values(entry.claim) if token in self._lines_with_token]
        rarest = min(lines, key=len) if lines else set()
        leads = [lead for lead in self._leads_among(rarest) if lead.key not in taken]
        return self._likest(entry, [lead for lead in leads if self.holds_values(lead, entry.claim)])

    def by_words(self, entry: Entry, item: str, taken: Container[str], *, is_exact: bool) -> Lead | None:
        """The lead that is read from an item's words, as a decision kept them, and from no others.

        Unless `is_exact`, the lead may be read from only some of the lines, as long as all are still in the file.
        """
        lines = set(item.split("\n"))
        if not lines <= self._lines_with_text.keys():
            return None

        def fits(words: str) -> bool:
            return words == item if is_exact else lines.issuperset(words.split("\n"))

        leads = self._leads_among(number for line in lines for number in self._lines_with_text[line])
        return self._likest(
            entry, [lead for lead in leads if lead.key not in taken and any(map(fits, self.words.of(lead)))]
        )

    def _likest(self, entry: Entry, leads: Sequence[Lead]) -> Lead | None:
        """The one lead that is most like the entry's claim. Where two are as like it, nobody knows which was seen."""
        ranked = defaultdict(list)
        for lead in leads:
            if self._may_be_same_work(entry, lead):
                ranked[likeness(entry.claim, lead.claim), _is_in_section(lead, entry.section)].append(lead)
        best = ranked[max(ranked)] if ranked else []
        return best[0] if len(best) == 1 else None

    def _may_be_same_work(self, entry: Entry, lead: Lead) -> bool:
        """Whether the lead is not ruled out. One that shares no name or identifier must be its item's only lead."""
        if lead.claim.listed != entry.claim.listed and not _is_in_section(lead, entry.section):
            return False  # a person moved it into or out of a list of rejections
        if entry.claim.name in lead.unchecked and opens_with_variant(entry.claim.name):
            return False  # it was taken for a second work, so a decision on it says nothing of this one
        identifiers, names, _ = likeness(entry.claim, lead.claim)
        return bool(identifiers or names) or all(len(self._leads_on[each.line]) == 1 for each in lead.occurrences)

    def shows_edit(self, entry: Entry, lead: Lead, known_identifiers: Container[Locator]) -> bool:
        """Whether the lead's item says something that would be in the entry if the item had said it then.

        `known_identifiers` are all that the earlier reader found in the file.
        """
        old, new = entry.claim, lead.claim
        if not self.holds_values(lead, old) or self._has_longer_name(lead, old) or _is_now_a_note(entry, lead):
            return True
        added = [locator for locator in paper_ids(_locators(new)) if locator not in known_identifiers]
        return any(
            not self._identifiers_on[number].isdisjoint(added) or _has_added_venue(entry, new, self.words.lines[number])
            for number in self.words.numbers_of(lead)
        )

    def _has_longer_name(self, lead: Lead, old: Claim) -> bool:
        """Whether the item spells the earlier name with more to it, as `Zeta-2` for `Zeta`."""
        new = lead.claim
        if old.inferred or old.title or new.title or not set() < _tokens(old.name) < _tokens(new.name):
            return False
        return any(new.name in self.words.lines[number] for number in self.words.numbers_of(lead))


def identifiers_in(entries: Iterable[Entry]) -> set[Locator]:
    """Every identifier that these ledger lines have, in a claim or in its notes."""
    found: set[Locator] = set()
    for entry in entries:
        found |= _locators(entry.claim)
        found.update(hit.locator for note in entry.notes for hit in spot(note))
    return found


def _is_in_section(lead: Lead, section: str) -> bool:
    return any(place.section == section for place in lead.occurrences)


def _is_now_a_note(entry: Entry, lead: Lead) -> bool:
    """Whether the earlier name is now only mentioned in another work's note."""
    old, new = entry.claim, lead.claim
    if old.inferred or not old.name:
        return False
    name = _tokens(old.name)
    return name.isdisjoint(_values(new)) and name <= _tokens(*lead.notes, *lead.unchecked) - _tokens(*entry.notes)


def _has_added_venue(entry: Entry, new: Claim, line: str) -> bool:
    """Whether a venue or year that the entry lacks ends the details that follow its identifier, or its name and a dash.

    Every reader has read that place. Of several venues there, the first reader kept the last.
    """
    leads_in = [*(locator.value for locator in entry.claim.locators), f"{entry.claim.name} —"]
    rest = next((line.partition(each)[2] for each in leads_in if each in line), "")
    details = [_tokens(detail) for detail in _DETAIL_SEPARATOR.split(_END_OF_DETAILS.split(rest, maxsplit=1)[0])]
    claimed = [_tokens(claim.venue_and_year) for claim in (new, *new.also)]
    venues = [detail for detail in details if detail and detail in claimed]
    return bool(venues) and not venues[-1] <= _values(entry.claim) | _tokens(*entry.notes)
