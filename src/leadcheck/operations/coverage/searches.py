"""The queries with which `find` can fill a thin topic."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from itertools import pairwise

from leadcheck.chapters.topics.terms import Term, Topic
from leadcheck.chapters.topics.words import Word, WordKind, is_broad, key_of, words_in
from leadcheck.operations.coverage.works import Work

_MOST_SEARCHES = 3  # for one topic
_WORDS_OF_FULL_QUERY = 2  # that are not broad
_MOST_QUERY_WORDS = 3
_FIELD_SHARE = 0.25  # of the titles, that a word must be in to name the field
_FEWEST_TITLES = 3


def commonest_title_word(works: Sequence[Work]) -> str:
    """The word that says best which field the works are in, such as "robot", or "" if none is common enough."""
    titles = [work.records[0].title for work in works if work.records and not work.records[0].repo]
    spellings: dict[str, str] = {}
    uses: Counter[str] = Counter()
    for title in titles:
        words = (word for word in words_in(title) if word.kind is WordKind.WORD and not is_broad(word))
        own = {key_of(word.english[0]): word.english[0] for word in words}
        uses.update(own.keys())
        spellings = own | spellings
    common = [key for key, number in uses.most_common() if number >= max(_FEWEST_TITLES, _FIELD_SHARE * len(titles))]
    # An acronym is the field's own, where a plain word may be any field's.
    return min((spellings[key] for key in common), key=str.istitle, default="")


def searches_for(topic: Topic, covered: Collection[int], field_word: str) -> list[str]:
    """An English query for each of a topic's subjects, first for those that have no work.

    A short query would find works of any field, so it gets the word for this one.
    """
    whole = (term for term in topic.terms if term.is_whole_subject and not term.is_untranslated)
    terms = [term for term in whole if not all(map(is_broad, term.words))]
    # An acronym finds works of every field, and needs no search if the topic spells it out.
    initials = {"".join(key[0] for key in term.keys) for term in terms if len(term.words) > 1}
    queries = []
    for term in sorted(terms, key=lambda term: term.subject in covered):
        if any(other is not term and other.words[: len(term.words)] == term.words for other in terms):
            continue
        words = [word.english[0] for word in _key_words(term, topic.text)]
        if term.label.lower() in initials:
            continue
        is_short = sum(not is_broad(word) for word in term.words) < _WORDS_OF_FULL_QUERY
        is_short |= field_word.isupper() and len(words) < _MOST_QUERY_WORDS  # an acronym narrows any phrase safely
        if field_word and is_short and key_of(field_word) not in term.keys:
            words.append(field_word.lower() if field_word.istitle() else field_word)
        queries.append(" ".join(words))
    return list(dict.fromkeys(queries))[:_MOST_SEARCHES]


def _key_words(term: Term, text: str) -> Sequence[Word]:
    """The words of a term of this text to search for.

    Every word must be found, so a long term loses its broad words, but for the half of a word such as "pre-training".
    """
    if len(term.words) <= _MOST_QUERY_WORDS:
        return term.words
    hyphenated = (pair for pair in pairwise(term.words) if text[pair[0].end : pair[1].start] == "-")
    bound = {word for pair in hyphenated if not all(map(is_broad, pair)) for word in pair}
    return [word for word in term.words if word in bound or not is_broad(word)]
