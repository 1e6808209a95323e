"""The versions of a work that a finished case cites, as those who issued their identifiers have them.

An index or a web page may not know of a retraction or give the pages. The issuer does.
"""

from __future__ import annotations

from leadcheck.biblio.identifiers.doi import look_up_doi
from leadcheck.model import Kind, Page, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask, found
from leadcheck.rules import lookups
from leadcheck.rules.case import Case, Missing


def cited_versions(case: Case) -> Inquiry[tuple[list[Paper], Missing]]:
    """The cited versions, and the answers that did not come. Nothing is asked for a lead that is already rejected."""
    at_hand = _versions_at_hand(case)
    if case.has_failed:
        return at_hand, []
    versions: list[Paper] = []
    missing: Missing = []
    for version in at_hand:
        answer = yield from _from_issuer(version)
        versions.append(answer.record or version)
        if answer.problem:
            missing.append(answer)
    return versions, missing


def _versions_at_hand(case: Case) -> list[Paper]:
    """The case's papers. A preprint that only led to the cited publication is not itself cited."""
    record = case.record.declared if isinstance(case.record, Page) else case.record
    if not isinstance(record, Paper):
        return []
    if not case.published:
        return [record]
    only_led_there = record.kind == Kind.PREPRINT and not case.claim.locator
    return [case.published] if only_led_there else [record, case.published]


def _from_issuer(version: Paper) -> Inquiry[Answer[Paper]]:
    """Looks a version up, unless it comes from its issuer already or has no identifier."""
    if version.kind == Kind.PREPRINT and version.arxiv:
        return (yield from lookups.indexed_preprint(version.arxiv)) if version.is_from_index else found(version)
    if not version.doi or version.is_from_doi_agency:
        return found(version)
    # Of the agencies only Crossref records retractions, so the other routes serve only where it is down.
    answer = yield from ask(asks.CROSSREF_DOI, version.doi)
    return (yield from look_up_doi(version.doi)) if answer.problem else answer
