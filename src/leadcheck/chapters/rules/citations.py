"""The rules for what a chapter cites: it is verified, linked at its own address and called by its own name."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.chapters.chapter import Citation, Passage
from leadcheck.chapters.citations import Library, canonical_link, is_called, names_a_work
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Occurrence, Verdict
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined, is_title_case


def check_citations(passage: Passage, library: Library) -> Iterator[Hit]:
    """Checks each citation of a passage."""
    for citation in passage.citations:
        if not citation.is_pointer:
            yield from _citation(citation, passage, library)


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
        yield Hit(
            "link-not-verified" if is_plain_link else "source-not-verified", place, f"{what} is cited, but {state}."
        )
    else:
        if url := canonical_link(citation, verified):
            yield Hit(
                "non-canonical-link",
                Occurrence(passage.file, citation.defined_at) if citation.defined_at else place,
                f"{citation.written} is not the work's own address, {url}.",
            )
        is_page = bool(citation.locator and citation.locator.scheme in ("url", "repo"))
        if name and (is_title_case(name) or is_coined(name)) and not is_called(name, verified):
            is_firm = not citation.is_guess and not is_page and (name in library.by_name or is_coined(name))
            own = shorten(verified[0].lead.name, 80)
            message = f"The text calls {what} “{shorten(name, 80)}”; it is verified as “{own}”."
            yield Hit("wrong-name", place, message, is_guess=not is_firm)
