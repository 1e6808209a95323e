"""Which leads wait for a person. `review` walks through these, and whatever counts them uses the same words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from enum import StrEnum

from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Basis, Reason, Verdict
from leadcheck.text.display import count


class OpenKind(StrEnum):
    """Why a lead is open. Each value is what follows its number on the screen."""

    REVIEW = "review"
    REJECTED = "rejected"  # by the machine, and nobody has acknowledged it
    LISTED = "listed as rejected but real"  # by its own file, although a source for it was found


def open_kind(item: LeadStatus) -> OpenKind | None:
    """Why a lead waits for a person, or None if it does not."""
    result = item.result
    if result.basis is Basis.HUMAN:
        return None
    if result.reason == Reason.LISTED:
        return OpenKind.LISTED if result.suggestion else None
    return {Verdict.REVIEW: OpenKind.REVIEW, Verdict.REJECTED: OpenKind.REJECTED}.get(result.verdict)


def open_leads(items: Iterable[LeadStatus]) -> list[LeadStatus]:
    """The open leads in the files' order, but with the listed ones last, since they don't fail the gate."""
    return sorted(filter(open_kind, items), key=lambda item: open_kind(item) is OpenKind.LISTED)


def count_open(items: Iterable[LeadStatus]) -> Counter[str]:
    """How many leads are open, by their `OpenKind`."""
    return Counter(kind for item in items if (kind := open_kind(item)))


def open_in_words(counts: Mapping[str, int]) -> str:
    """The counts as "3 open leads: 2 review, 1 rejected", or as "2 open leads" if all are in review."""
    total = sum(counts.values())
    if counts.get(OpenKind.REVIEW, 0) == total:
        return count(total, "open lead")
    kinds = ", ".join(f"{counts[kind]:,} {kind}" for kind in OpenKind if counts.get(kind))
    return f"{count(total, 'open lead')}: {kinds}"
