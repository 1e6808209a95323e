"""Which lead a citation is, and whether it is named and linked as the ledger has it."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import urlsplit

from leadcheck.biblio.cite_keys import citation_key
from leadcheck.biblio.identifiers.arxiv import ARXIV_MIRRORS
from leadcheck.biblio.identifiers.url import bare_address
from leadcheck.chapters.reader.author_year import ByAuthor
from leadcheck.chapters.reader.passage import AuthorYear, Citation, Passage
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.match import names, titles
from leadcheck.match.authors import check_authors
from leadcheck.match.uses import exact_uses
from leadcheck.model import Claim, Lead, Outcome, Paper, Reason, Verdict
from leadcheck.text.normalise import STOP_WORDS, is_coined, spelling_key, transliterate
from leadcheck.text.ordinary import is_ordinary

# A host that copies or lists papers. Matches "www.researchgate.net"; does not match "arxiv.org".
_MIRRORS = re.compile(
    rf"(?:^|\.)(?:{ARXIV_MIRRORS}|researchgate\.net|scholar\.google\.com|dblp\.org|openalex\.org|academia\.edu"
    r"|sci-hub\.\w+)$"
)
_NAME_START = r"(?<![A-Za-z\d_/-])"
# What may follow a whole name. Matches " is fast"; does not match "-2" or "Pro".
_NAME_END = re.compile(r"(?![A-Za-z\d_+]|[-.][A-Za-z]*\d|-[A-Z]| [vV]?\d\b)")
# The first word or sign of a name. Matches "Zeta"; does not match " ".
_OPENING = re.compile(rf"{_NAME_START}(?:[A-Za-z\d]+|\S)")


def _address(text: str) -> str:
    return bare_address(text.lower())


def names_of(item: LeadStatus) -> list[str]:
    """The name, the aliases and the title that a lead claims."""
    claim = item.lead.claim
    return [name for name in (claim.name, *claim.aliases, claim.title) if name]


def work_of(item: LeadStatus) -> str:
    """What the leads of one work have in common: its record's strongest address."""
    record = item.result.record
    return (record.arxiv or record.doi or record.url if record else "") or item.lead.key


def mentions_of(name: str, text: str) -> Iterator[re.Match[str]]:
    """Finds a name in a text, spelled exactly and not as part of a longer name."""
    if name in text:
        yield from re.finditer(f"{_NAME_START}{re.escape(name)}{_NAME_END.pattern}", text)


class Library:
    """The leads, indexed by address, citation key, name and author, for looking up what a chapter cites."""

    def __init__(self, status: LedgerStatus) -> None:
        self._status = status
        self._by_address: dict[str, list[LeadStatus]] = defaultdict(list)
        self._by_cite_key: dict[str, list[LeadStatus]] = defaultdict(list)
        self.by_name: dict[str, list[LeadStatus]] = defaultdict(list)
        self._named: dict[str, list[tuple[int, str]]] = {}
        self._stand_ins: dict[str, list[LeadStatus]] = {}
        self._items = _with_checked_copies(status)
        for item in self._items:
            claim, result = item.lead.claim, item.result
            records = filter(None, (result.record, result.published) if result.verdict is Verdict.VERIFIED else ())
            addresses = {each for record in records for each in (record.arxiv, record.doi, record.repo, record.url)}
            if result.reason != Reason.ACCEPTED:
                addresses |= {claim.url, *(locator.value for locator in claim.locators)}
            for address in {_address(each) for each in addresses if each}:
                self._by_address[address].append(item)
            for key in item.lead.cite_keys:
                self._by_cite_key[key].append(item)
            for name in names_of(item) if not claim.inferred and not claim.unreadable else ():
                self.by_name[name].append(item)

    def leads_for(self, citation: Citation) -> list[LeadStatus]:
        """The leads that a citation points at, whatever their verdicts.

        A citation of the chapter's own entry points at that entry alone: another lead of the work does not excuse it.
        """
        if own := self.entries_of(citation):
            return [each for item in own for each in self.stand_ins(item) or [item]]
        if citation.entries and not citation.locator and not citation.cite_key:
            return [item for lead in citation.entries for item in self._of_same_work(lead)]
        if citation.author_year:
            return self._by_author_and_year(citation.author_year, citation.name)
        if not citation.locator:
            return self._by_key(citation.cite_key)
        items = self._by_address.get(_address(citation.locator.value), [])
        # An aggregator's own address for a paper shows no identifier, so the link's words must tell.
        return items or (self.by_name.get(citation.name, []) if is_mirror(citation) else [])

    def entries_of(self, citation: Citation) -> list[LeadStatus]:
        """The chapter's own entries that a citation points at, as far as they are among the leads."""
        return [item for lead in citation.entries if (item := self._status_of(lead))]

    def _status_of(self, lead: Lead) -> LeadStatus | None:
        """An entry's status in its own file. Where that is a lead file too, it may have been read as another claim."""
        place = lead.occurrences[0]
        if item := self._in_files.get((place.file, lead.key)):
            return item
        there = self._at_lines.get((place.file, place.line), [])
        same = [item for item in there if item.lead.claim.locator == lead.claim.locator]
        return next(iter(same or there), None)

    @cached_property
    def _in_files(self) -> dict[tuple[str, str], LeadStatus]:
        return {(file, item.lead.key): item for file, own in self._status.by_file.items() for item in own}

    @cached_property
    def _at_lines(self) -> dict[tuple[str, int], list[LeadStatus]]:
        items = defaultdict(list)
        for item in self._in_files.values():
            for place in item.lead.occurrences:
                items[place.file, place.line].append(item)
        return items

    def stand_ins(self, item: LeadStatus) -> list[LeadStatus]:
        """For an entry that has not been checked yet, the verified leads of its work that bear out all that it says."""
        if not _awaits_check(item):
            return []
        if item.lead.key not in self._stand_ins:
            verified = (each for each in self._of_same_work(item.lead) if each.result.verdict is Verdict.VERIFIED)
            self._stand_ins[item.lead.key] = [each for each in verified if _bears_out(each, item.lead.claim)]
        return self._stand_ins[item.lead.key]

    def _of_same_work(self, lead: Lead) -> list[LeadStatus]:
        addressed = (self._by_address.get(_address(locator.value), []) for locator in lead.claim.locators)
        others = [*addressed, *map(self._by_key, lead.cite_keys), self.by_name.get(lead.claim.title, [])]
        return list({item.lead.key: item for own in others for item in own}.values())

    def _by_key(self, cite_key: str) -> list[LeadStatus]:
        return self._by_cite_key.get(cite_key) or self._by_export_key.get(cite_key, [])

    @cached_property
    def _by_export_key(self) -> dict[str, list[LeadStatus]]:
        """The leads by their ledger keys, and by the keys that `export` gives their works."""
        firsts: dict[str, list[LeadStatus]] = {}
        for item in (item for own in self.by_name.values() for item in own):
            firsts.setdefault(item.lead.key, [item])
            if item.result.record:
                firsts.setdefault(citation_key(item.result.record), [item])
        return firsts

    @cached_property
    def _by_author(self) -> ByAuthor[LeadStatus]:
        index: ByAuthor[LeadStatus] = ByAuthor()
        for item in self._items:
            claim, record, published = item.lead.claim, item.result.record, item.result.published
            if record and item.result.verdict is Verdict.VERIFIED:
                years = {record.year, *record.years, claim.year, published.year if published else 0}
                index.add(item, record.authors, years, claim)
            else:
                index.add(item, claim.authors, {claim.year}, claim)
        return index

    def _by_author_and_year(self, cited: AuthorYear, name: str) -> list[LeadStatus]:
        """The leads by those authors. If the text gives the work a coined name, a namesake's paper is not it."""
        items = self._by_author.find(cited, name)
        called = [item for item in items if name and not is_ordinary(name) and is_called(name, [item])]
        return called if called or (is_coined(name) and not is_ordinary(name)) else items

    def verified(self, citation: Citation) -> list[LeadStatus]:
        """The verified leads that a citation points at."""
        return [item for item in self.leads_for(citation) if item.result.verdict is Verdict.VERIFIED]

    def named_in(self, passage: Passage, stretch: range | None = None) -> Iterator[tuple[int, str, list[LeadStatus]]]:
        """Finds the leads' names in a passage or a stretch of it, and yields the offset, the name and its leads.

        An ordinary word that opens a sentence is not taken for a name.
        """
        if passage.text not in self._named:
            self._named[passage.text] = list(self._names_in(passage.text))
        named = self._named[passage.text]
        if stretch is not None:
            named = named[bisect_left(named, (stretch.start,)) : bisect_left(named, (stretch.stop,))]
        for start, name in named:
            if is_coined(name) or " " in name or passage.sentence_at(start).start != start:
                yield start, name, self.by_name[name]

    def _names_in(self, text: str) -> Iterator[tuple[int, str]]:
        for opening in _OPENING.finditer(text):
            start = opening.start()
            for length in self._name_lengths.get(opening[0], ()):
                name = text[start : start + length]
                if len(name) == length and self.by_name.get(name) and _NAME_END.match(text, start + length):
                    yield start, name

    @cached_property
    def _name_lengths(self) -> dict[str, list[int]]:
        """The lengths of the names that open with each word, so that a text is searched once for all names."""
        lengths = defaultdict(set)
        for name in self.by_name:
            if opening := _OPENING.match(name):
                lengths[opening[0]].add(len(name))
        return {word: sorted(own) for word, own in lengths.items()}


def _awaits_check(item: LeadStatus) -> bool:
    return not item.entry and item.result.reason in (Reason.NEW, Reason.CHANGED)


def _with_checked_copies(status: LedgerStatus) -> list[LeadStatus]:
    """Every lead once. An entry that awaits its check does not hide the verdict on the same claim elsewhere."""
    checked = {item.lead.key: item for own in status.by_file.values() for item in own if item.entry}
    return [checked.get(item.lead.key, item) if _awaits_check(item) else item for item in status.items]


def _bears_out(verified: LeadStatus, claim: Claim) -> bool:
    """Whether a verified lead and its record say all that a claim does."""
    known, record = verified.lead.claim, verified.result.record
    if claim == known:
        return True
    if not record or claim.unreadable or claim.also or claim.leftovers or claim.owner not in ("", known.owner):
        return False
    records = [record, *filter(None, [verified.result.published])]
    addresses = {_address(each.value) for own in (known.locators, *(each.locators for each in records)) for each in own}
    titles_known = {spelling_key(each) for each in ("", known.title, *(each.title for each in records))}
    people = claim.authors and check_authors(claim, [Paper.from_record(each) for each in records])
    return (
        all(_address(each.value) in addresses for each in claim.locators)
        and all(is_called(name, [verified]) for name in (claim.name, *claim.aliases) if name)
        and spelling_key(claim.title) in titles_known
        and claim.year in (0, known.year, *(year for each in records for year in (each.year, *each.years)))
        and claim.venue in ("", known.venue, *(each.venue for each in records))
        and (claim.volume, claim.pages) in (("", ""), (known.volume, known.pages))
        and (not people or people.outcome is Outcome.PASS)
    )


def names_a_work(citation: Citation) -> bool:
    """Whether a citation surely points at a source.

    A web page, or a file or folder inside a repo, may be linked only as a convenience.
    """
    if citation.locator and citation.locator.scheme == "repo":
        return not re.search(r"(?i)github\.com/[^/]+/[^/#?]+/[^/#?]", citation.written)
    return not citation.locator or citation.locator.scheme != "url" or is_mirror(citation)


def is_mirror(citation: Citation) -> bool:
    """Whether a citation links to a site that copies or lists papers, and not to the work's own address."""
    try:
        host = urlsplit(citation.written if "://" in citation.written else f"//{citation.written}").hostname or ""
    except ValueError:  # a marker such as "[1]" is no address
        return False
    is_model_page = host.endswith(".co") and "/papers/" not in citation.written
    return bool(_MIRRORS.search(host)) and not is_model_page


def canonical_link(citation: Citation, verified: list[LeadStatus]) -> str:
    """The URL that a citation should have instead of its own, or ""."""
    record = verified[0].result.record if verified else None
    if not record or not citation.locator or citation.is_pointer or "/" not in citation.written:
        return ""
    has_moved = (
        citation.locator.scheme == "repo" and record.repo and record.repo.lower() != citation.locator.value.lower()
    )
    return (
        record.url if (is_mirror(citation) or has_moved) and _address(record.url) != _address(citation.written) else ""
    )


def is_called(name: str, items: list[LeadStatus]) -> bool:
    """Whether the text's words for a work hold one of its verified names, or its title, or name its authors."""
    for item in items:
        if any(
            spelling_key(name) == spelling_key(own) or exact_uses(own, transliterate(name)) for own in names_of(item)
        ):
            return True
        if record := item.result.record:
            is_title = titles.fit(name, Paper.from_record(record), strict=False) >= titles.Fit.SHORTENED
            is_author = any(name.split()[0] == author.split()[-1] for author in record.authors[:1] if author)
            if (
                is_title
                or _opens_phrase(name, record.title)
                or is_author
                or names.match_name(name, Paper.from_record(record)).strength >= names.Strength.LIKELY
                or spelling_key(name) in spelling_key(record.repo)
            ):
                return True
    return False


def _opens_phrase(name: str, title: str) -> bool:
    """Whether a name opens a title as "Zeta" does "Zeta of Caches", and not as it does "Zeta 2" or "Zeta Pro"."""
    following = title.removeprefix(f"{name} ").partition(" ")[0]
    return title.startswith(f"{name} ") and following.lower() in STOP_WORDS and not is_ordinary(name)
