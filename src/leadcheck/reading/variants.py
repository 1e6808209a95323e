"""Entries such as `Zeta Base / Large`, where what follows the slash is a variant of the work, and no second one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from leadcheck.model import Claim, Lead, Span, SpanRole
from leadcheck.reading.features import with_parents
from leadcheck.text.ordinary import is_variant, opens_with_variant
from leadcheck.text.patterns import lazy

# All that stands between two names, with any emphasis. Matches " / " and "** / **"; does not match ", ".
_ONLY_A_SLASH = lazy(r"[*_`]*\s+[/／]\s+[*_`]*")


def without_variants(leads: list[Lead], text: str) -> list[Lead]:
    """The leads of a file, where each variant has become words that the lead before its slash shows as not checked.

    That lead keeps its claim, and so its key and its decisions. It must be a bare name, which only a person can
    verify: beside a name that a source could verify, a false variant would pass unseen, so it stays a lead.
    Each of the `leads` stands in one place.
    """
    if not any(_is_only_a_variant(lead.claim) for lead in leads):
        return leads
    kept: list[Lead] = []
    for lead in with_parents(leads):
        if kept and _is_only_a_variant(lead.claim) and _is_variant_of(kept[-1], lead, text):
            kept[-1] = _with_variant(kept[-1], lead)
        else:
            kept.append(lead)
    return kept


def _is_bare_name(claim: Claim) -> bool:
    return replace(claim, name="", year=0, listed=False, inferred=False, guessed=(), leftovers=()) == Claim()


def _is_only_a_variant(claim: Claim) -> bool:
    return not claim.is_located and opens_with_variant(claim.name) and _is_bare_name(claim)


def _is_variant_of(work: Lead, variant: Lead, text: str) -> bool:
    """Whether the first lead is a work's bare name, from which only a slash parts the second."""
    if not _is_bare_name(work.claim) or is_variant(work.claim.name):
        return False
    ends = [span.end for span in work.occurrences[0].spans]
    return any(_ONLY_A_SLASH.fullmatch(text, end, name.start) for end in ends for name in _names_of(variant))


def _names_of(lead: Lead) -> Iterable[Span]:
    return (span for span in lead.occurrences[0].spans if span.role is SpanRole.NAME)


def _with_variant(work: Lead, variant: Lead) -> Lead:
    (place,) = work.occurrences
    spans = {*place.spans, *(Span(SpanRole.NOTE, name.start, name.end) for name in _names_of(variant))}
    place = replace(place, spans=tuple(sorted(spans)))
    return replace(work, occurrences=(place,), unchecked=(*work.unchecked, variant.claim.name))
