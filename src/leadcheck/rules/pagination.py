"""Whether a lead's volume and pages are those of the work. Editions differ in them, so they decide no verdict."""

from __future__ import annotations

from collections.abc import Callable

from leadcheck.match.pagination import is_same_pages, is_same_volume
from leadcheck.model import Field
from leadcheck.model.question import Inquiry
from leadcheck.rules.case import Case
from leadcheck.rules.cited_versions import cited_versions


def check_pages(case: Case) -> Inquiry[None]:
    """Compares a finished case's volume and pages with the publisher's, and warns where they differ.

    It asks only what `check_retraction` asks, and so costs no request.
    """
    claim = case.claim
    if case.has_failed or not (claim.volume or claim.pages):
        return
    versions, _ = yield from cited_versions(case)
    volumes = {version.volume: version.source for version in versions if version.volume}
    pages = {version.pages: version.source for version in versions if version.pages}
    if claim.volume:
        _check_value(case, "volume", claim.volume, volumes, is_same_volume)
    if claim.pages:
        _check_value(case, "pages", claim.pages, pages, is_same_pages)


def _check_value(
    case: Case, noun: str, claimed: str, sources: dict[str, str], is_same: Callable[[str, str], bool]
) -> None:
    """Adds how a claimed value compares with the known ones. `sources` says who gives each of those."""
    if not case.record:
        case.add_remark(Field.PAGES, f"Not checked: {noun} {claimed}.")
    elif not sources:
        case.add_remark(Field.PAGES, f"Not checked: {noun} {claimed}. The record gives no {noun}.")
    elif same := next((value for value in sources if is_same(claimed, value)), ""):
        case.add_pass(Field.PAGES, f"{sources[same]} has {noun} {same}, as claimed.")
    else:
        value, source = next(iter(sources.items()))
        case.add_warning(Field.PAGES, f"The lead says {noun} {claimed}; {source} has {noun} {value}.")
