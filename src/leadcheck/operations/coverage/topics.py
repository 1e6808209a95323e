"""Which verified works stand under each topic, from the committed ledger alone."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from leadcheck.chapters.citations import names_of
from leadcheck.chapters.topics.search import Text
from leadcheck.chapters.topics.terms import Term, Topic, read_topic
from leadcheck.chapters.topics.weighing import ENOUGH, PERHAPS, Place, Sign, WorkWords, fit_of, telling_terms
from leadcheck.chapters.topics.words import is_broad
from leadcheck.ledger.topic_words import TopicWords
from leadcheck.operations.coverage.searches import commonest_title_word, searches_for
from leadcheck.operations.coverage.works import Work
from leadcheck.text.normalise import to_half_width, transliterate

THIN_BELOW = 3  # verified works


class State(StrEnum):
    """Whether a topic has enough verified works."""

    COVERED = "covered"
    THIN = "thin"
    UNKNOWN = "unknown"


class Doubt(StrEnum):
    """Why a topic may have more works than were found for it."""

    UNREAD = "unread"  # some abstracts have not been read for it
    NO_TERM = "no-term"  # none of its words can be looked for
    UNTRANSLATED = "untranslated"  # some of its words can't be looked for in English
    NO_ABSTRACT = "no-abstract"  # enough of the works under no topic have none


class Placed(NamedTuple):
    """A work under a topic, with the words that put it there."""

    work: Work
    signs: tuple[Sign, ...]


@dataclass
class TopicCoverage:
    """One topic with its works."""

    topic: str
    works: list[Placed] = field(default_factory=list)
    perhaps: list[Placed] = field(default_factory=list)  # these have too few of its words to count; the likeliest first
    doubt: Doubt | None = None
    untranslated: list[str] = field(default_factory=list)  # its words that no English text can have
    searches: list[str] = field(default_factory=list)  # queries for `find`, if it has too few works

    @property
    def state(self) -> State:
        """Whether it has enough works, too few, or an unknown number."""
        if len(self.works) >= THIN_BELOW:
            return State.COVERED
        return State.UNKNOWN if self.doubt else State.THIN


@dataclass
class Placement:
    """The topics with their works, and the works that are left over."""

    topics: list[TopicCoverage] = field(default_factory=list)
    unread: list[Work] = field(default_factory=list)  # `verify` has yet to read their abstracts for some topic
    without_abstract: list[Work] = field(default_factory=list)  # and under no topic
    off_topic: list[Work] = field(default_factory=list)  # read, and under no topic


def place_works(texts: Sequence[str], works: Sequence[Work], ties: Mapping[str, Collection[str]]) -> Placement:
    """Puts each work under the topics that it is about. `ties` has the sections that a person gave to a topic."""
    if not texts:
        return Placement()
    topics = [read_topic(text) for text in texts]
    words = {work: _words_of(work) for work in works}
    unread = {topic: {work for work in works if _is_unread(work, topic)} for topic in topics}
    has_english = any(transliterate(record.title).isascii() for work in works for record in work.records)
    field_word = commonest_title_word(works)
    placement = Placement(unread=[work for work in works if any(work in own for own in unread.values())])
    for topic, terms in telling_terms(topics, list(words.values())).items():
        covered = _with_works(topic, terms, words, ties.get(topic.text, ()), field_word)
        covered.untranslated = [term.label for term in topic.terms if term.is_untranslated and has_english]
        if all(term.label in covered.untranslated or _is_too_broad(term, covered) for term in terms):
            covered.doubt = None if topic.text in ties else Doubt.NO_TERM
        elif unread[topic]:
            covered.doubt = Doubt.UNREAD
        elif covered.untranslated and len(covered.works) < THIN_BELOW and not _has_english_too(topic):
            covered.doubt = Doubt.UNTRANSLATED
        placement.topics.append(covered)

    accounted = {*placement.unread, *(placed.work for covered in placement.topics for placed in covered.works)}
    for work in (work for work in works if work not in accounted):
        (placement.without_abstract if words[work].abstract is None else placement.off_topic).append(work)
    for covered in placement.topics:
        if len(covered.works) < THIN_BELOW <= len(covered.works) + len(placement.without_abstract):
            covered.doubt = covered.doubt or Doubt.NO_ABSTRACT
    return placement


def _is_too_broad(term: Term, covered: TopicCoverage) -> bool:
    """Whether a term has only broad words. "deep learning" shows that it means something by finding works."""
    if term.is_untranslated or not all(map(is_broad, term.words)):
        return False
    return term.is_broad or not covered.works


def _has_english_too(topic: Topic) -> bool:
    """Whether a topic ends in parentheses with English in them, which are taken for its translation."""
    _, opening, inside = to_half_width(topic.text).rpartition("(")
    return bool(opening) and inside.endswith(")") and inside.isascii()


def _stored_words(work: Work) -> list[TopicWords]:
    return [words for item in work.leads if item.entry and (words := item.entry.current_topic_words)]


def _is_unread(work: Work, topic: Topic) -> bool:
    """Whether `verify` has yet to look for a topic in a work. It does not in a chapter's own references."""
    can_be_read = any(item.result.record and not item.lead.chapters for item in work.leads)
    return can_be_read and not any(topic.mark in words.sought for words in _stored_words(work))


def _sections_of(work: Work) -> list[str]:
    return list(dict.fromkeys(place.section for item in work.leads for place in item.lead.occurrences))


@lru_cache(maxsize=256)
def _headings(text: str) -> Text:
    """Indexes some headings, once for all the works under them."""
    return Text(text, is_title=True)


def _words_of(work: Work) -> WorkWords:
    titles = [record.title.replace("/", ": ") if record.repo else record.title for record in work.records]
    names = [name for item in work.leads if not item.lead.claim.inferred for name in names_of(item)]
    stored = _stored_words(work)
    # An abstract that is still to be read is no reason to take the lead file's word.
    has_none = not any(words.has_abstract for words in stored) and (stored or not work.records)
    return WorkWords(
        Text("; ".join(dict.fromkeys([*titles, *names])), is_title=True),
        None if has_none else {use.term: use for words in stored for use in words.found},
        _headings("; ".join(_sections_of(work))),
        Text("; ".join(note for item in work.leads for note in item.lead.notes)),
        "; ".join(titles),
    )


def _with_works(
    topic: Topic, terms: Mapping[Term, float], works: Mapping[Work, WorkWords], tied: Collection[str], field_word: str
) -> TopicCoverage:
    covered = TopicCoverage(topic.text)
    subjects: set[int] = set()
    fits = {work: fit_of(words, terms) for work, words in works.items()}
    for work, fit in fits.items():
        ties = tuple(Sign(Place.TIE, section) for section in _sections_of(work) if section in tied)
        if ties or fit.points >= ENOUGH:
            covered.works.append(Placed(work, (*(fit.signs if fit.points >= ENOUGH else ()), *ties)))
            subjects |= fit.subjects
        elif fit.points >= PERHAPS:
            covered.perhaps.append(Placed(work, fit.signs))
    covered.perhaps.sort(key=lambda placed: -fits[placed.work].points)
    if len(covered.works) < THIN_BELOW:
        covered.searches = searches_for(topic, subjects, field_word)
    return covered
