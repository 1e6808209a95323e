"""Which terms of a topic tell it from the others, and whether a work has enough of them."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from leadcheck.chapters.topics.search import Text
from leadcheck.chapters.topics.terms import Role, Term, Topic
from leadcheck.ledger.topic_words import Use

ENOUGH = 3.0  # points, for a work to stand under a topic
PERHAPS = 2.0
# The points for each use in an abstract. No single use is enough, since it may be in passing; one in a title is.
_POINTS = {Role.PHRASE: 2.5, Role.WORD: 1.5, Role.NAME: 1.5, Role.PAIR: 1.5, Role.MAIN_WORD: 1.0, Role.PIECE: 1.0}
_PIECES_AT_MOST = 2.0  # "recognition" alone does not show "speech recognition"
_WEAK_TITLE_POINTS = 1.5  # for a broad word, or one inside a name
_LEAD_FILE_POINTS = 2.0  # a heading or a note is only what the lead file says, so it can't be enough by itself
_TOPICS_THAT_MAY_ASK_ALIKE = 2  # for one word as a whole subject
_FEWEST_WORKS_TO_COUNT = 8  # among fewer, a term's share says nothing
_FREQUENT_SHARE = 0.2  # a term that more of the works have counts for half
_COMMON_SHARE = 0.5  # and one that more than this have, for nothing


class Place(StrEnum):
    """Where the words that put a work under a topic stand."""

    TITLE = "title"
    NAME = "name"
    ABSTRACT = "abstract"
    SECTION = "section"
    NOTE = "note"
    TIE = "tie"


class Sign(NamedTuple):
    """Some words that put a work under a topic."""

    place: Place
    words: str


@dataclass(frozen=True)
class WorkWords:
    """All that is known of what a work is about."""

    title: Text  # with the names that it was verified under
    abstract: Mapping[str, Use] | None  # by the term's label; None where it has none, or it has not been read
    sections: Text
    notes: Text
    printed_title: str = ""  # without those names


class Fit(NamedTuple):
    """How well a work fits a topic."""

    points: float
    signs: tuple[Sign, ...]
    subjects: frozenset[int] = frozenset()  # those of the topic's that it has


def telling_terms(topics: Sequence[Topic], works: Sequence[WorkWords]) -> dict[Topic, dict[Term, float]]:
    """Each topic's terms that tell it from the other topics and from most works, each with a weight up to 1."""
    holders: dict[tuple[str, ...], list[tuple[Topic, Term]]] = defaultdict(list)
    for topic in topics:
        for term in topic.terms:
            holders[term.keys].append((topic, term))
    telling = {}
    for topic in topics:
        own = [term for term in topic.terms if _is_own(term, topic, holders[term.keys])]
        weights = {term: weight for term in own if (weight := _weight(term, works))}
        # A topic that is all about what most works have, or another topic too, still asks for just that.
        whole = (term for term in topic.terms if term.is_whole_subject and not term.is_broad)
        telling[topic] = weights or dict.fromkeys(whole, 0.5)
    return telling


def _is_own(term: Term, topic: Topic, holders: Sequence[tuple[Topic, Term]]) -> bool:
    """Whether a term is the topic's, and not one that it shares with others that have as good a claim to it."""
    is_asked_twice = term.role is Role.WORD and len(holders) <= _TOPICS_THAT_MAY_ASK_ALIKE
    if term.role is Role.PHRASE or len(topic.terms) == 1 or is_asked_twice:
        return True
    return all(
        _strength_of_asking(term, topic) > _strength_of_asking(rival, other)
        for other, rival in holders
        if other is not topic
    )


def _strength_of_asking(term: Term, topic: Topic) -> int:
    """How strongly a topic asks for a term: as a subject by itself, as the words that it opens with, or in passing."""
    if term.is_whole_subject:
        return 2
    return int(term.role is Role.PAIR and term.words[0].start == topic.opening)


def _weight(term: Term, works: Sequence[WorkWords]) -> float:
    if term.role is Role.PHRASE or len(works) < _FEWEST_WORKS_TO_COUNT:
        return 1
    share = sum(term.label in (work.abstract or ()) or bool(work.title.use_of(term)) for work in works) / len(works)
    return 0 if share > _COMMON_SHARE else 0.5 if share > _FREQUENT_SHARE else 1


def fit_of(work: WorkWords, terms: Mapping[Term, float]) -> Fit:
    """Adds up what a work has of a topic's telling terms: its best subject in full, and the others by half."""
    by_subject: dict[int, dict[Term, float]] = defaultdict(dict)
    signs: list[Sign] = []
    for term, weight in terms.items():
        points, own = _points_for(work, term, weight)
        if own:
            by_subject[term.subject][term] = points
            signs += own
    scores = {subject: _points_for_subject(work, own) for subject, own in by_subject.items()}
    strongest, *others = sorted(scores.values(), reverse=True) or [0.0]
    points = strongest + sum(others) / 2
    texts = {Place.SECTION: work.sections, Place.NOTE: work.notes}
    said = [(term, Sign(at, use.words)) for at, text in texts.items() for term in terms if (use := text.use_of(term))]
    if said:
        # With no abstract to go by, the lead file's word has to do, if it is more than a piece of a phrase.
        has_to_do = work.abstract is None and any(term.role is not Role.PIECE for term, _ in said)
        points += ENOUGH if has_to_do else _LEAD_FILE_POINTS
    subjects = frozenset(subject for subject, own in scores.items() if own >= PERHAPS)
    return Fit(points, _without_repeats([*signs, *(sign for _, sign in said)]), subjects)


def _points_for(work: WorkWords, term: Term, weight: float) -> tuple[float, list[Sign]]:
    """What one term earns in a work's title and abstract, and the words that earn it."""
    points, signs = 0.0, []
    if in_title := work.title.use_of(term):
        is_plain = len(term.words) > 1 or (in_title.times >= 1 and not term.is_broad)
        points += ENOUGH if is_plain else _WEAK_TITLE_POINTS
        is_in_name = work.printed_title and in_title.words.lower() not in work.printed_title.lower()
        signs.append(Sign(Place.NAME if is_in_name else Place.TITLE, in_title.words))
    if in_abstract := (work.abstract or {}).get(term.label):
        points += in_abstract.times * _POINTS[term.role] * weight
        signs.append(Sign(Place.ABSTRACT, in_abstract.words))
    return points, signs


def _points_for_subject(work: WorkWords, found: Mapping[Term, float]) -> float:
    """The points of a subject's best term. The words of a phrase bear it and each other out, wherever they stand."""
    pieces = sorted((points for term, points in found.items() if term.role is Role.PIECE), reverse=True)
    best = max(min(points, _PIECES_AT_MOST) if term.role is Role.PIECE else points for term, points in found.items())
    has_phrase = any(term.role is Role.PHRASE for term in found)
    is_in_title = any(term.role is Role.PIECE and work.title.use_of(term) for term in found)
    if has_phrase and best > PERHAPS and pieces and pieces[-1] >= _PIECES_AT_MOST:
        return max(best, ENOUGH)
    if len(pieces) > 1 and pieces[0] >= ENOUGH and (is_in_title or pieces[1] >= _PIECES_AT_MOST):
        return max(best, ENOUGH)
    return best


def _without_repeats(signs: Sequence[Sign]) -> tuple[Sign, ...]:
    """The signs by place, less those whose words are part of a longer or earlier one's in the same place."""
    kept: list[Sign] = []
    for sign in sorted(signs, key=lambda sign: (list(Place).index(sign.place), -len(sign.words))):
        if not any(each.place is sign.place and sign.words.lower() in each.words.lower() for each in kept):
            kept.append(sign)
    return tuple(kept)
