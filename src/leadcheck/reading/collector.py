"""Where a layout writes down what it reads."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from leadcheck import limits
from leadcheck.errors import LeadcheckError
from leadcheck.model import Caution, Claim, Lead, LeadFile, Occurrence
from leadcheck.text.display import shorten
from leadcheck.text.normalise import collapse_spaces, spelling_key

_VERSION = re.compile(r"v?\d[\d.]*[bmk]?|\++|i{2,3}|pro|max|mini|plus|turbo|lite", re.IGNORECASE)


@dataclass(frozen=True)
class Reading:
    """A claim as read from a piece of text, before it has a place."""

    claim: Claim
    note: str = ""
    offset: int = 0  # where in the text its identifier stands
    defined_at: tuple[int, ...] = ()  # the lines of link definitions that it draws on


def unreadable(text: str, cause: str) -> Reading:
    return Reading(Claim(name=shorten(collapse_spaces(text), 80) or "(empty)", unreadable=cause))


class LeadCollector:
    def __init__(self, label: str, text: str) -> None:
        self.label = label
        self.topics: list[str] = []
        self.years: tuple[int, int] | None = None
        self.cautions: list[Caution] = []
        self._lines = text.split("\n")
        self._leads: dict[str, Lead] = {}
        self._occurrences: dict[str, dict[Occurrence, None]] = {}
        self._fates: dict[int, str] = {}
        self._warnings: list[str] = []

    def add(self, reading: Reading, line: int, lines: Iterable[int], section: str = "", cite_key: str = "") -> None:
        claim = reading.claim
        if max(len(claim.name), len(claim.title)) > limits.NAME_CHARACTERS:
            claim = unreadable(claim.label, f"the name is over {limits.NAME_CHARACTERS} characters long").claim
        if claim.unreadable:
            self.warn(line, claim.unreadable)
        spanned = tuple(sorted({line, *lines, *reading.defined_at}))
        lead = Lead(claim, (), (reading.note,) if reading.note else (), (cite_key,) if cite_key else ())
        self._leads[lead.key] = self._leads[lead.key].merged(lead) if lead.key in self._leads else lead
        self._occurrences.setdefault(lead.key, {})[Occurrence(self.label, line, section, spanned)] = None
        self._fates |= dict.fromkeys(spanned, "lead")
        if len(self._leads) > limits.LEADS_A_RUN:
            raise LeadcheckError(f"{self.label}:{line}: over the limit of {limits.LEADS_A_RUN:,} leads a run")

    def mark(self, lines: Iterable[int], fate: str) -> None:
        for line in lines:
            self._fates.setdefault(line, fate)

    def warn(self, line: int, message: str) -> None:
        self._warnings.append(f"{self.label}{f':{line}' if line else ''}: {message}")

    def finish(self, sha256: str) -> LeadFile:
        leads = [replace(lead, occurrences=tuple(self._occurrences[key])) for key, lead in self._leads.items()]
        leads.sort(key=lambda lead: lead.occurrences[0].line)
        fates = {n: self._fates.get(n, "no lead") for n, line in enumerate(self._lines, 1) if line.strip()}
        if not leads:
            self.warn(0, "no lead found" if fates else "the file is empty")
        return LeadFile(
            self.label, sha256, _with_parents(leads), fates, tuple(self.topics), self.years,
            tuple(self.cautions), tuple(self._warnings),
        )  # fmt: skip


def _with_parents(leads: list[Lead]) -> tuple[Lead, ...]:
    """A lead with no locator that starts with another lead's name is a feature of that one."""
    bare = [place for place, lead in enumerate(leads) if not lead.claim.is_located and " " in lead.claim.name]
    parents: dict[str, set[tuple[str, str]]] = {}
    for claim in (lead.claim for lead in leads if bare and lead.claim.arxiv and not lead.claim.listed):
        # People shorten "Maker X2" to "X2".
        short = claim.name.split()[-1:] if re.search(r" [A-Z]+\d\S*$", claim.name) else []
        for spelling in (claim.name, *short):
            parents.setdefault(spelling_key(spelling), set()).add((claim.name, claim.arxiv))
    for place in bare:
        claim = leads[place].claim
        parts = claim.name.split()
        for cut in range(min(len(parts) - 1, 4), 0, -1):
            options = parents.get(spelling_key(" ".join(parts[:cut])), set())
            is_plain = not (claim.listed or claim.unreadable or claim.strict or parts[cut - 1].endswith(":"))
            if is_plain and len({paper for _, paper in options}) == 1 and not _VERSION.fullmatch(parts[cut]):
                name, paper = min(options)
                leads[place] = replace(leads[place], claim=replace(claim, parent_name=name, parent_arxiv=paper))
                break
    return tuple(leads)
