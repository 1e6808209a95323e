"""Which lead a citation is, and whether it is named and linked as the ledger has it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import urlsplit

from leadcheck.biblio.cite_keys import citation_key
from leadcheck.biblio.identifiers.arxiv import ARXIV_MIRRORS
from leadcheck.biblio.identifiers.url import bare_address
from leadcheck.chapters.chapter import Citation, Passage
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.match import names, titles
from leadcheck.match.uses import exact_uses
from leadcheck.model import Paper, Reason, Verdict
from leadcheck.text.normalise import is_coined, spelling_key, transliterate

_MIRRORS = re.compile(
    rf"(?:^|\.)(?:{ARXIV_MIRRORS}|researchgate\.net|scholar\.google\.com|dblp\.org|openalex\.org|academia\.edu"
    r"|sci-hub\.\w+)$"
)


def _address(text: str) -> str:
    return bare_address(text.lower())


def names_of(item: LeadStatus) -> list[str]:
    """The name, the aliases and the title that a lead claims."""
    claim = item.lead.claim
    return [name for name in (claim.name, *claim.aliases, claim.title) if name]


def mentions_of(name: str, text: str) -> Iterator[re.Match[str]]:
    """Finds a name in a text, spelled exactly and not as part of a longer name."""
    if name in text:
        yield from re.finditer(
            rf"(?<![A-Za-z\d_/-]){re.escape(name)}(?![A-Za-z\d_+]|[-.][A-Za-z]*\d|-[A-Z]| [vV]?\d\b)", text
        )


class Library:
    """The leads, indexed by address, citation key and name, for looking up what a chapter cites."""

    def __init__(self, status: LedgerStatus) -> None:
        self._by_address: dict[str, list[LeadStatus]] = defaultdict(list)
        self._by_cite_key: dict[str, list[LeadStatus]] = defaultdict(list)
        self.by_name: dict[str, list[LeadStatus]] = defaultdict(list)
        for item in status.items:
            claim, result = item.lead.claim, item.result
            records = filter(None, (result.record, result.published) if result.verdict is Verdict.VERIFIED else ())
            addresses = {each for record in records for each in (record.arxiv, record.doi, record.repo, record.url)}
            if result.reason != Reason.ACCEPTED:
                addresses |= {claim.arxiv, claim.doi, claim.repo, claim.url}
            for address in addresses - {""}:
                self._by_address[_address(address)].append(item)
            for key in item.lead.cite_keys:
                self._by_cite_key[key].append(item)
            for name in names_of(item) if not claim.inferred and not claim.unreadable else ():
                self.by_name[name].append(item)

    def leads_for(self, citation: Citation) -> list[LeadStatus]:
        """The leads that a citation points at, whatever their verdicts."""
        if not citation.locator:
            return self._by_cite_key.get(citation.cite_key) or self._by_export_key.get(citation.cite_key, [])
        items = self._by_address.get(_address(citation.locator.value), [])
        # An aggregator's own address for a paper shows no identifier, so the link's words must tell.
        return items or (self.by_name.get(citation.name, []) if is_mirror(citation) else [])

    @cached_property
    def _by_export_key(self) -> dict[str, list[LeadStatus]]:
        """The leads by their ledger keys, and by the keys that `export` gives their works."""
        firsts: dict[str, list[LeadStatus]] = {}
        for item in (item for own in self.by_name.values() for item in own):
            firsts.setdefault(item.lead.key, [item])
            if item.result.record:
                firsts.setdefault(citation_key(item.result.record), [item])
        return firsts

    def verified(self, citation: Citation) -> list[LeadStatus]:
        """The verified leads that a citation points at."""
        return [item for item in self.leads_for(citation) if item.result.verdict is Verdict.VERIFIED]

    def named_in(self, passage: Passage) -> Iterator[tuple[int, str, list[LeadStatus]]]:
        """Finds the leads' names in a passage, and yields the offset, the name and the leads that have it.

        An ordinary word that opens a sentence is not taken for a name.
        """
        for name, items in self.by_name.items():
            for hit in mentions_of(name, passage.text):
                if is_coined(name) or " " in name or passage.sentence_at(hit.start()).start != hit.start():
                    yield hit.start(), name, items


def names_a_work(citation: Citation) -> bool:
    """Whether a citation surely points at a source.

    A web page, or a file or folder inside a repo, may be linked only as a convenience.
    """
    if citation.locator and citation.locator.scheme == "repo":
        return not re.search(r"(?i)github\.com/[^/]+/[^/#?]+/[^/#?]", citation.written)
    return not citation.locator or citation.locator.scheme != "url" or is_mirror(citation)


def is_mirror(citation: Citation) -> bool:
    """Whether a citation links to a site that copies or lists papers, and not to the work's own address."""
    host = urlsplit(citation.written if "://" in citation.written else f"//{citation.written}").hostname or ""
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
                or is_author
                or names.match_name(name, Paper.from_record(record)).strength >= names.Strength.LIKELY
                or spelling_key(name) in spelling_key(record.repo)
            ):
                return True
    return False
