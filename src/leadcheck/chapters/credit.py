"""Which works a chapter credits with what it says at some place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from leadcheck.chapters.citations import Library, work_of
from leadcheck.chapters.reader.passage import NEARBY, Citation, Passage, starting_in
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict
from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

# How a sentence opens that still speaks of the work before. Matches "It is", "On one GPU, the method is" and
# "实验中，该方法"; does not match "Zeta is, as it says".
_SAME_WORK = lazy(
    rf"(?i)(?:[^,，]{{1,60}}[,，]\s?)?(?:{any_of('citing', 'same_work')}\b|{any_of('citing', 'same_work_in_chinese')})"
)
# Matches "one, two" and "one while two"; does not match "1,000".
_CLAUSE_BREAK = lazy(any_of("citing", "clause_breaks"))
_MOST_SENTENCES_BACK = 5
_GAP = 2  # characters between the markers of "[1], [2]"


@dataclass(frozen=True)
class Credit:
    """The works that a figure, a quotation or an attribution is credited to."""

    cited: tuple[Citation, ...]
    sources: tuple[LeadStatus, ...]  # those of the works that have a record
    is_in_sentence: bool  # the citations stand in the same sentence or row, and not just in its paragraph
    is_by_name: bool  # the works are only named there, by their own names or their authors', and not surely cited
    nearest: tuple[Citation, ...] = ()  # of `cited`, the one that most likely goes with the place, and any beside it
    nearest_sources: tuple[LeadStatus, ...] = ()
    named: tuple[LeadStatus, ...] = ()  # the verified works that the sentence names
    is_inherited: bool = False  # the sentence goes on with "It" or the like, and `cited` are those of the one before


def credit_at(passage: Passage, offset: int, library: Library) -> Credit:
    """The works that the sentence at this offset cites; else those of its paragraph; else those that it names.

    A sentence that opens with "It" has those of the sentence before. A list, a table or a block quotation that cites
    and names nothing has those of the sentence that introduces it.
    """
    sentence = passage.sentence_at(offset)
    named = _named_in(passage, sentence, library)
    if own := _cited_in(passage, sentence, library):
        return replace(
            _credit(own, _nearest(own, passage.text, offset, sentence), library), is_in_sentence=True, named=named
        )
    cited, named_before = _inherited(passage, sentence, library)
    if cited:
        return replace(_credit(cited, cited, library, named), is_inherited=True)
    around = range(offset - NEARBY, offset + NEARBY)
    if cited := _cited_in(passage, around, library):
        return _credit(cited, _nearest(cited, passage.text, offset, sentence), library, named or named_before)
    if passage.lead_in and not (named or named_before):
        return replace(_credit(passage.lead_in, passage.lead_in, library), is_by_name=True)
    sources = _unique([*named_before, *named])
    return Credit((), sources, False, True, (), sources, named, bool(named_before))


def _credit(
    cited: tuple[Citation, ...], nearest: tuple[Citation, ...], library: Library, named: tuple[LeadStatus, ...] = ()
) -> Credit:
    """The credit to some citations, and to the works that are named where nothing is cited."""
    sources = _sources(cited, library)
    is_inferred = all(each.author_year and not each.entries for each in cited)
    return Credit(cited, _unique([*sources, *named]), False, is_inferred, nearest, _sources(nearest, library), named)


def _sources(cited: Iterable[Citation], library: Library) -> tuple[LeadStatus, ...]:
    return _unique(item for citation in cited for item in library.leads_for(citation) if item.result.record)


def _unique(items: Iterable[LeadStatus]) -> tuple[LeadStatus, ...]:
    """One lead for each work: the first, and a verified one before any other."""
    works: dict[str, LeadStatus] = {}
    for item in sorted(items, key=lambda item: item.result.verdict is not Verdict.VERIFIED):
        works.setdefault(work_of(item), item)
    return tuple(works.values())


def _cited_in(passage: Passage, stretch: range, library: Library) -> tuple[Citation, ...]:
    fitting = [each for each in starting_in(passage.possible_citations, stretch) if library.verified(each)]
    return tuple(sorted([*passage.citations_in(stretch), *fitting], key=lambda each: each.start))


def _named_in(passage: Passage, sentence: range, library: Library) -> tuple[LeadStatus, ...]:
    named = (item for _, _, items in library.named_in(passage, sentence) for item in items)
    return _unique(item for item in named if item.result.verdict is Verdict.VERIFIED)


def _inherited(
    passage: Passage, sentence: range, library: Library
) -> tuple[tuple[Citation, ...], tuple[LeadStatus, ...]]:
    """What the sentence that this one goes on from cites, or else the works that it names."""
    for _ in range(_MOST_SENTENCES_BACK):
        if not sentence.start or not _SAME_WORK.match(passage.text, sentence.start, sentence.stop):
            break
        sentence = passage.sentence_at(sentence.start - 1)
        cited, named = _cited_in(passage, sentence, library), _named_in(passage, sentence, library)
        if cited or named:
            return cited, () if cited else named
    return (), ()


def _nearest(cited: Sequence[Citation], text: str, offset: int, sentence: range) -> tuple[Citation, ...]:
    """The last citation before an offset in its clause, or the first after it there; or else the same of all."""
    if len(cited) == 1:
        return tuple(cited)
    within = {place for each in cited for place in range(each.start, each.end)}
    breaks = [
        hit.start() for hit in _CLAUSE_BREAK.finditer(text, sentence.start, sentence.stop) if hit.start() not in within
    ]
    start = max((each for each in breaks if each < offset), default=sentence.start)
    end = min((each for each in breaks if each > offset), default=sentence.stop)
    places = [place for place, each in enumerate(cited) if start <= each.start < end] or range(len(cited))
    first = last = max((place for place in places if cited[place].start <= offset), default=places[0])
    while first and cited[first].start - cited[first - 1].end <= _GAP:
        first -= 1
    while last + 1 < len(cited) and cited[last + 1].start - cited[last].end <= _GAP:
        last += 1
    return tuple(cited[first : last + 1])
