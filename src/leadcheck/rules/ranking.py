"""Which of a name's owners a lead most likely meant.

An LLM's wrong ID is mostly a typo of the right one, or that of a paper on the same subject. So the owners are compared
with `claimed_id`, the arXiv ID that the lead gave, and with `cited`, the paper that its identifier really names.
"""

from __future__ import annotations

from rapidfuzz.distance import DamerauLevenshtein

from leadcheck.match import thresholds
from leadcheck.match.names import Strength
from leadcheck.model import Paper
from leadcheck.rules.kinship import first_published, is_same_group, shared_subject
from leadcheck.rules.owners import Owners
from leadcheck.text.normalise import is_coined


def rank_owners(
    owners: Owners, records: list[Paper], *, claimed_id: str = "", cited: Paper | None = None
) -> list[Paper]:
    """Sorts some of a name's owners, the likeliest meant first. Of two with equal points, the older is first."""
    matches = owners.matches_by_url()
    earliest = min(map(first_published, records), default=None)

    def points(record: Paper) -> float:
        has_coined_it = first_published(record) == earliest and is_coined(owners.name)
        return sum(
            (
                thresholds.POINTS_FOR_ID_TYPO * is_id_typo(claimed_id, record),
                thresholds.POINTS_FOR_SAME_GROUP * is_same_group(cited, record) if cited else 0,
                thresholds.POINTS_FOR_PREPRINT * bool(record.arxiv),
                thresholds.POINTS_FOR_EXACT_SPELLING * owners.is_written_in(record),
                thresholds.POINTS_FOR_COINING * has_coined_it,
                thresholds.POINTS_PER_STRENGTH * (matches[record.url].strength - Strength.INTRODUCED),
                thresholds.POINTS_FOR_WHOLE_SUBJECT * shared_subject(cited, record) if cited else 0,
            )
        )

    return sorted(records, key=lambda record: (-points(record), first_published(record)))


def is_ambiguous(ranked: list[Paper], *, claimed_id: str, cited: Paper | None = None) -> bool:
    """Whether several owners could be meant.

    The first is plainly meant if it alone has an ID that the claimed one is a typo of, or is by the cited group.
    """
    if len(ranked) <= 1:
        return False
    pointed_at = [
        record for record in ranked if is_id_typo(claimed_id, record) or (cited and is_same_group(cited, record))
    ]
    return pointed_at != [ranked[0]]


def is_id_typo(claimed_id: str, record: Paper) -> bool:
    """Whether an arXiv ID could be a paper's own, miswritten: it starts the same, or differs by one edit."""
    if not (claimed_id and record.arxiv):
        return False
    start = thresholds.ID_TYPO_SAME_START
    if claimed_id[:start] == record.arxiv[:start]:
        return True
    return DamerauLevenshtein.distance(claimed_id, record.arxiv) <= thresholds.ID_TYPO_EDITS
