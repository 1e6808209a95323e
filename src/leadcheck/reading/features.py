"""Leads such as `Name FEATURE`, which credit a feature to a work that another lead of the file identifies."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import replace

from leadcheck.model import Claim, Lead
from leadcheck.text.normalise import spelling_key
from leadcheck.text.patterns import lazy

# What makes another version of a name, and no feature. Matches "v2", "7B" and "Pro"; does not match "MTP".
_VERSION = lazy(r"v?\d[\d.]*[bmk]?|\++|i{2,3}|pro|max|mini|plus|turbo|lite", re.IGNORECASE)
# People shorten "Maker X2" to "X2". Matches " X2" at the end; does not match " Two".
_SHORT_FORM = lazy(r" ([A-Z]+\d\S*)$")
_LONGEST_PARENT = 4  # words

_Parents = dict[str, set[tuple[str, str]]]  # the name and arXiv ID of the works that go by a spelling


def with_parents(leads: list[Lead]) -> tuple[Lead, ...]:
    """The leads, where each with no locator that starts with another lead's name has that one as its parent."""
    if not any(_may_be_feature(lead.claim) for lead in leads):
        return tuple(leads)
    parents: _Parents = defaultdict(set)
    for claim in (lead.claim for lead in leads if lead.claim.arxiv and not lead.claim.listed):
        for spelling in (claim.name, *_SHORT_FORM.findall(claim.name)):
            parents[spelling_key(spelling)].add((claim.name, claim.arxiv))
    return tuple(
        replace(lead, claim=_with_parent(lead.claim, parents)) if _may_be_feature(lead.claim) else lead
        for lead in leads
    )


def _may_be_feature(claim: Claim) -> bool:
    return " " in claim.name and not (claim.is_located or claim.listed or claim.unreadable or claim.strict)


def _with_parent(claim: Claim, parents: _Parents) -> Claim:
    words = claim.name.split()
    for length in range(min(len(words) - 1, _LONGEST_PARENT), 0, -1):
        options = parents.get(spelling_key(" ".join(words[:length])), set())
        is_feature = not words[length - 1].endswith(":") and not _VERSION.fullmatch(words[length])
        if is_feature and len({paper for _, paper in options}) == 1:
            name, paper = min(options)
            return replace(claim, parent_name=name, parent_arxiv=paper)
    return claim
