"""A URL or ID that a person gives a lead, and what the lead then claims."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import quote

from leadcheck.biblio.identifiers import SCHEMES, from_url, names_paper, spot
from leadcheck.errors import LeadcheckError
from leadcheck.model import Claim, Locator, Reason, Result
from leadcheck.operations.decide import address_of

# The reasons which say that a lead's own identifier or address does not lead to its work.
_FAULTS_OF_LOCATOR = (Reason.WRONG_WORK, Reason.NO_SUCH_ID, Reason.NOT_LOCATED, Reason.NOT_OFFICIAL, Reason.NOT_FETCHED)
# What would end an address, or the markup around it, in some format. Matches "{" and " "; does not match "%".
_UNSAFE_IN_ADDRESS = re.compile(r"[\x00-\x20\x7f\"<>\\^`{|}\[\]]")
# How a repo's address for cloning opens. Matches "git@example.org:"; does not match "https://example.org/".
_SSH_ADDRESS = re.compile(r"\bgit@([\w.-]+):")


class Given(NamedTuple):
    """An identifier or address, as it is to be written."""

    locator: Locator
    address: str
    is_link: bool  # the person gave an address, and not a bare identifier

    @property
    def spellings(self) -> list[str]:
        """The ways to write it in running text, the nearest to the person's own first."""
        if self.is_link or not names_paper(self.locator):
            return [self.address]
        bare = [self.locator.value] if self.locator.scheme == "arxiv" else []
        return [*bare, SCHEMES[self.locator.scheme].prefix + self.locator.value, self.address]


def read_given(typed: str) -> Given:
    """Reads what a person typed or pasted, which must be one identifier or address."""
    typed = _SSH_ADDRESS.sub(r"https://\1/", typed)
    found = {each.locator: each.written for each in spot(typed)}
    if not found and (linked := from_url(typed)):
        found = {linked: typed.strip()}
    if len(found) != 1:
        fault = f"has {len(found)} identifiers" if found else "is no URL or ID"
        raise LeadcheckError(f"`{typed}` {fault}. Give one arXiv ID, DOI, PMID, ISBN or web address")
    ((locator, written),) = found.items()
    address = _UNSAFE_IN_ADDRESS.sub(lambda sign: quote(sign[0]), address_of(locator, written))
    return Given(from_url(address) or locator, address, is_link=from_url(written) is not None)


def displaced_by(given: Given, claim: Claim, result: Result) -> list[Locator]:
    """The claim's locators that the given one takes the place of: that of its scheme, and one that is at fault."""
    at_fault = []
    if result.reason in _FAULTS_OF_LOCATOR and (check := result.deciding):
        at_fault = [each for each in claim.locators if each.scheme == check.field] or claim.locators[:1]
    return [each for each in claim.locators if each in at_fault or each.scheme == given.locator.scheme]


def with_given(claim: Claim, given: Given, displaced: list[Locator]) -> Claim:
    """The claim with the given locator in place of the displaced ones."""
    for locator in (*(Locator(each.scheme, "") for each in displaced), given.locator):
        claim = claim.with_locator(locator)
        if locator.scheme == "repo":
            claim = replace(claim, folder=locator.folder)
    return claim
