"""Which of a section's drafts are leads. An identifier is one anywhere; a bare name only in a list of leads."""

from __future__ import annotations

import re
from collections.abc import Sequence

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.biblio.identifiers.hub import HUB_ID
from leadcheck.model import Claim, ClaimKind
from leadcheck.model.vocabulary import HUB_KINDS
from leadcheck.reading.extraction.labels import NAMING_MEANINGS, Meaning, meaning_of
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.gathering import Unit
from leadcheck.reading.item import Item, ItemKind
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, is_title_case
from leadcheck.text.ordinary import is_proper_name

# A list is one of leads when this share of its entries plainly are; the rest are then leads with no locator.
LEAD_SHARE = 1 / 3
_LOCATING_COLUMNS = {Meaning.ARXIV, Meaning.DOI, Meaning.PMID, Meaning.PMCID, Meaning.VENUE, Meaning.AUTHORS}


def is_lead_anywhere(claim: Claim, item: Item, *, is_about_other_things: bool) -> bool:
    """Whether a claim is a lead even outside a list of leads."""
    is_scholarly = bool(claim.url and cue("scholarly_host").search(claim.url))
    if paper_ids(claim.locators) or claim.repo or claim.other_ids or is_scholarly:
        return True
    if claim.url and item.kind is ItemKind.NOTE:
        return True
    if item.is_declared or item.kind is ItemKind.RECORD:
        return True
    if is_about_other_things:
        return False
    if item.kind is ItemKind.ROW and (_lists_works(item) or claim.url) and (claim.name or claim.title):
        return True
    is_named = bool(claim.title) or (is_name(claim) and not _is_header_word(claim.name))
    is_dated = bool(claim.year) and (claim.strict or (bool(claim.venue) and is_named))
    is_official = _is_repo_or_page_by_name(claim) or (claim.kind in HUB_KINDS and _is_name_of_model(claim))
    is_named_link = bool(claim.url) and not claim.inferred and (bool(claim.title) or _is_linked_name(claim, item))
    return is_dated or is_official or is_named_link or bool(claim.title and claim.authors and not claim.inferred)


def _is_repo_or_page_by_name(claim: Claim) -> bool:
    return claim.kind in (ClaimKind.REPO, ClaimKind.PAGE) and is_name(claim) and not claim.inferred


def _is_name_of_model(claim: Claim) -> bool:
    return not claim.inferred and (bool(HUB_ID.match(claim.name)) or is_named_properly(claim))


def _is_header_word(name: str) -> bool:
    """Whether a name is a word such as "Conference", which in a legend stands beside an example."""
    return " " not in name and meaning_of(name) in _LOCATING_COLUMNS and not is_proper_name(name)


def _is_linked_name(claim: Claim, item: Item) -> bool:
    return item.kind is ItemKind.ENTRY and is_named_properly(claim)


def _lists_works(row: Item) -> bool:
    """Whether a table's header promises works even in rows that have no identifier."""
    columns = {meaning_of(part.label) for part in row.parts}
    return bool(columns & NAMING_MEANINGS and columns & _LOCATING_COLUMNS)


def has_naming_column(row: Item) -> bool:
    """Whether a table has a column of names or titles."""
    return any(meaning_of(part.label) in NAMING_MEANINGS for part in row.parts)


def is_list_of_leads(entries: Sequence[Sequence[Claim]], *, is_declared: bool) -> bool:
    """Whether a list is one of leads. Its heading is not enough: "Context sources" may list anything."""
    plain = sum(any(map(_is_plain_lead, claims)) for claims in entries)
    likely = sum(any(map(_may_be_lead, claims)) for claims in entries)
    return bool(entries) and (likely if is_declared else plain) >= LEAD_SHARE * len(entries)


def _is_plain_lead(claim: Claim) -> bool:
    if _is_repo_or_page_by_name(claim) and not claim.url:
        return True
    is_named = bool(claim.name or claim.title) and not claim.inferred
    return is_named and (claim.strict or (claim.is_located and claim.locator != claim.url) or bool(claim.venue))


def _may_be_lead(claim: Claim) -> bool:
    is_titled = is_title_case(claim.name) or bool(claim.title and claim.title[0].isupper())
    return claim.is_located or claim.strict or is_titled


def is_name(claim: Claim) -> bool:
    """Whether a claim's name is a few capitalised words."""
    name = claim.name
    return bool(name) and len(name.split()) <= 3 and not CJK.search(name) and ":" not in name and is_title_case(name)


def is_named_properly(claim: Claim) -> bool:
    """Whether a claim has a proper name, and not a word such as "Total" or "Ours"."""
    return is_name(claim) and is_proper_name(claim.name)


def is_title(claim: Claim) -> bool:
    """Whether a claim has a title whose words are capitalised."""
    return bool(claim.title) and is_title_case(claim.title) and not CJK.search(claim.title)


def is_remark_on_the_list(unit: Unit) -> bool:
    """Whether a paragraph among references only introduces or closes the list, as "Here are the sources:" does."""
    text = unit.item.text.text
    has_year = bool(re.search(r"\d{4}", text))
    is_chat = is_sentence(text) or text.endswith((":", "：", "?", "？", "!")) or bool(cue("sign_off").match(text))
    return unit.item.kind is ItemKind.PARAGRAPH and is_chat and not has_year
