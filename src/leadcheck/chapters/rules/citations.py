"""The rules for what a chapter cites: it is verified, linked at its own address and called by its own name."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from leadcheck.chapters.citations import Library, canonical_link, is_called, names_a_work
from leadcheck.chapters.reader.chapter import Citation, Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.short_names import name_in, short_name
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined, is_title_case, spelling_key
from leadcheck.text.ordinary import is_ordinary
from leadcheck.text.patterns import lazy

_ENTRY_REMEDY = "Settle that entry, or cite another work; `{verify}` checks it."
_MISSING_REMEDY = "Correct the citation, or add the work to the references."
# Matches "Zeta-2"; does not match "2020".
_WORD = lazy(r"[A-Za-z][A-Za-z\d]*(?:-[A-Za-z\d]+)*")
_GROUP_REACH = 20  # characters within which a further marker is cited together with one


def check_citations(passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks each citation of a passage."""
    for citation in passage.citations:
        if passage.is_reference and library.entries_of(citation):
            yield from _address(citation, passage, library)  # all else about an entry is said of its lead
        elif citation.entries and not passage.is_reference:
            yield from _of_entry(citation, passage, library)
        elif citation.is_pointer:
            continue  # the note that it points at is checked itself
        elif citation.locator or citation.cite_key:
            yield from _citation(citation, passage, library)
        else:
            yield from _without_entry(citation, passage, library)


def _of_entry(citation: Citation, passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks that the chapter's own entry is verified, and is not cited under another work's name."""
    leads, verified = library.leads_for(citation), library.verified(citation)
    place, entry = passage.place_at(citation.start), citation.entries[0]
    if not verified:
        state = f"is {leads[0].result.verdict} ({leads[0].result.reason})" if leads else "has not been checked"
        work = short_name(leads[0]) if leads else f"“{shorten(entry.name, 80)}”"
        what = f"{citation.written} cites {work} at {entry.occurrences[0].place}"
        yield Hit("source-not-verified", place, f"{what}, which {state}.", remedy=_ENTRY_REMEDY)
        return
    # Only in "Name [3] …" is the marker surely the name's. Further on in a sentence it may cite the whole claim.
    name = passage.text[passage.sentence_at(citation.start).start : citation.start].strip()
    if named := [item for item in library.by_name.get(name, ()) if item.result.verdict is Verdict.VERIFIED]:
        group = passage.citations_in(range(citation.start, citation.end + _GROUP_REACH))
        cited = [item for each in group for item in library.leads_for(each)]
        if not _identities(named) & _identities(cited) and not is_called(name, cited):
            yield Hit("wrong-name", place, _misnamed(citation.written, name, verified[0]), is_guess=True)


def _identities(items: Sequence[LeadStatus]) -> set[str]:
    """The addresses and titles of some leads' works, in every version that is known."""
    records = [record for item in items for record in (item.result.record, item.result.published) if record]
    return {each for record in records for each in (record.arxiv, record.doi, spelling_key(record.title)) if each}


def _has_name(item: LeadStatus) -> bool:
    """Whether a verified lead, or the head of its work's title, says what the work is called."""
    record = item.result.record
    return bool(item.lead.claim.name or (record and name_in(record.title)))


def _misnamed(what: str, name: str, verified: LeadStatus) -> str:
    if not _has_name(verified):
        work = short_name(verified)
        return f"The text calls {what} “{shorten(name, 80)}”; neither the title nor a lead of {work} has that name."
    return f"The text calls {what} “{shorten(name, 80)}”; it is verified as {short_name(verified)}."


def _address(citation: Citation, passage: Passage, library: Library) -> Iterator[Hit]:
    if url := canonical_link(citation, library.verified(citation)):
        place = passage.place_at(citation.start)
        message = f"{citation.written} is not the work's own address, {url}."
        yield Hit("non-canonical-link", replace(place, line=citation.defined_at or place.line), message)


def _without_entry(citation: Citation, passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks a marker, or authors with a year, that none of the chapter's own references answers to."""
    place, leads = passage.place_at(citation.start), library.leads_for(citation)
    if not citation.author_year:
        message = f"{citation.written} is cited, but the chapter has no such entry or note."
        yield Hit("source-not-verified", place, message, citation.is_doubtful, _MISSING_REMEDY)
    elif not library.verified(citation):
        name = _unknown_name(citation, passage, library)
        what = f"{citation.written}, in a sentence about {name}," if name else citation.written
        state = "no reference or lead fits it"
        if leads:
            state = f"its lead is {leads[0].result.verdict} ({leads[0].result.reason})"
        message = f"{what} is cited, but {state}."
        yield Hit("source-not-verified", place, message, citation.is_doubtful or bool(leads), _MISSING_REMEDY)


def _unknown_name(citation: Citation, passage: Passage, library: Library) -> str:
    """The one coined name before a citation in its sentence that no lead has, or ""."""
    words = _WORD.findall(passage.text, passage.sentence_at(citation.start).start, citation.start)
    names = {word for word in words if is_coined(word) and not is_ordinary(word) and not library.by_name.get(word)}
    return names.pop() if len(names) == 1 else ""


def _citation(citation: Citation, passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks that a citation's work is verified, linked at its own address and called by its own name."""
    leads, verified = library.leads_for(citation), library.verified(citation)
    what = citation.locator.value if citation.locator else citation.cite_key
    place, name = passage.place_at(citation.start), citation.name
    rejected = [item for item in leads if item.result.verdict is Verdict.REJECTED]
    if rejected and (
        not verified or (name and not is_called(name, verified) and any(name == i.lead.claim.name for i in rejected))
    ):
        yield Hit(
            "rejected-source", place, f"{rejected[0].lead.claim.describe()} is rejected ({rejected[0].result.reason})."
        )
    elif not verified:
        is_plain_link = not leads and not names_a_work(citation)
        state = f"its lead is {leads[0].result.verdict} ({leads[0].result.reason})" if leads else "no lead has it"
        rule = "link-not-verified" if is_plain_link else "source-not-verified"
        yield Hit(rule, place, f"{what} is cited, but {state}.", citation.is_doubtful)
    else:
        yield from _address(citation, passage, library)
        is_page = bool(citation.locator and citation.locator.scheme in ("url", "repo"))
        if name and (is_title_case(name) or is_coined(name)) and not is_called(name, verified):
            is_firm = not citation.is_guess and not is_page and (name in library.by_name or is_coined(name))
            yield Hit("wrong-name", place, _misnamed(what, name, verified[0]), is_guess=not is_firm)
