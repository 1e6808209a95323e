"""Which works a chapter credits with what it says at some place."""

from __future__ import annotations

from dataclasses import dataclass

from leadcheck.chapters.chapter import Citation, Passage
from leadcheck.chapters.citations import Library
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict


@dataclass(frozen=True)
class Credit:
    """The works that a figure, a quotation or an attribution is credited to."""

    cited: tuple[Citation, ...]
    sources: tuple[LeadStatus, ...]  # those of the works that have a record
    is_in_sentence: bool  # the citations stand in the same sentence or row, and not just in its paragraph
    is_by_name: bool  # the works are only named there, and not cited


def credit_at(passage: Passage, offset: int, library: Library) -> Credit:
    """The works that the sentence at this offset cites; else those of its paragraph; else those that it names."""
    sentence = passage.sentence_at(offset)
    own = tuple(each for each in passage.citations if each.start in sentence)
    cited = own or passage.citations
    sources = [item for citation in cited for item in library.leads_for(citation) if item.result.record]
    if not cited:
        named = (items for start, _, items in library.named_in(passage) if start in sentence)
        sources = [item for items in named for item in items if item.result.verdict is Verdict.VERIFIED]
    unique = {item.lead.key: item for item in sources}
    return Credit(cited, tuple(unique.values()), bool(own), not cited)
