"""Finding a topic's terms in a title, an abstract or a heading."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from leadcheck.chapters.topics.terms import Term
from leadcheck.chapters.topics.words import Word, WordKind, form_of, key_of, words_in
from leadcheck.ledger.topic_words import Use
from leadcheck.text.normalise import collapse_spaces

_LOOSE = 0.5  # what a use counts for that has the word in another form, or the phrase in another order
_INSIDE_NAME = 0.25
_MOST_USES = 4
_MOST_JOINED = 3  # pieces that may be written as one word
_OPENING_LETTERS = 3
_ACRONYM_LENGTHS = range(3, 7)  # two initials fit too many phrases
# Where a name parts into words. Matches "ZetaServe" and "KVStore"; does not match "MoE" or "GPUs".
_INNER_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
# Matches "RAG" and "MoE"; does not match "Zeta" or "A".
_ACRONYM = re.compile(r"[A-Z][A-Za-z]{0,4}[A-Z]")
_HYPHENS = ("-", "‐", "‑", "–")


class _Place(NamedTuple):
    """Where a word stands. `first` and `last` count words, without the fillers."""

    first: int
    last: int
    start: int
    end: int
    written: str
    is_inside_name: bool = False


class Text:
    """A text, indexed by the keys of its words.

    In a title or a heading every form of a word counts alike, and capitals set no term off.
    """

    def __init__(self, text: str, *, is_title: bool = False) -> None:
        self._text, self._is_title = text, is_title
        self._places: dict[str, list[_Place]] = defaultdict(list)
        self._joined: dict[str, list[_Place]] = defaultdict(list)  # stemming is slow, so it waits for a likely key
        self._initials: dict[str, list[_Place]] = defaultdict(list)
        self._uses: dict[str, Use | None] = {}
        run: list[_Place] = []
        number = 0
        for word in words_in(text):
            if word.kind is WordKind.WORD:
                pieces = list(_pieces_of(word, number))
                for piece in pieces:
                    for english in word.english if len(pieces) == 1 else (piece.written,):
                        self._places[key_of(english)].append(piece._replace(written=english))
                run += pieces
                number += len(pieces)
            elif word.kind is WordKind.BREAK:
                number += _MOST_JOINED  # so that no phrase reaches over it
        for length in range(2, _ACRONYM_LENGTHS.stop):
            for at in range(len(run) - length + 1):
                self._index_together(run[at : at + length])

    def use_of(self, term: Term) -> Use | None:
        """The first and best words in which the text has a term, and how often it has it."""
        if term.label not in self._uses:
            self._uses[term.label] = self._look_for(term) if self._text else None
        return self._uses[term.label]

    def _look_for(self, term: Term) -> Use | None:
        if term.is_untranslated:
            count = self._text.lower().count(term.label.lower())
            return Use(term.label, term.label, min(count, _MOST_USES)) if count else None
        found = self._uses_of_phrase(term.words) if len(term.words) > 1 else self._uses_of_word(term.words[0])
        uses = {place.first: (worth, place) for worth, place in sorted(found)}
        if not uses:
            return None
        _, best = max(uses.values(), key=lambda use: (use[0], -use[1].start))
        times = min(sum(worth for worth, _ in uses.values()), _MOST_USES)
        return Use(term.label, collapse_spaces(self._text[best.start : best.end]), times)

    def _index_together(self, pieces: Sequence[_Place]) -> None:
        """Indexes neighbours as the one word that others write for them, and by their initials."""
        first, last = pieces[0], pieces[-1]
        written = self._text[first.start : last.end]
        if last.last - first.first >= len(pieces) or not written.isascii():
            return
        place = _Place(first.first, last.last, first.start, last.end, "".join(each.written for each in pieces))
        is_capitalised = all(each.written[0].isupper() for each in pieces)
        if len(pieces) <= _MOST_JOINED and (" " not in written or is_capitalised):
            self._joined[place.written[:_OPENING_LETTERS].lower()].append(place)
        # Only a phrase that is set off as a term is taken for what an acronym stands for.
        is_hyphenated = self._text[first.end : first.end + 1] in _HYPHENS
        is_set_off = is_hyphenated or (is_capitalised and not self._is_title)
        if is_set_off and not any(each.is_inside_name for each in pieces):
            spelled = (word[0] for word in re.findall(r"\w+", written))
            for initials in {"".join(spelled), "".join(each.written[0] for each in pieces)}:
                self._initials[initials.lower()].append(place)

    def _at(self, key: str) -> list[_Place]:
        """The places of the words with a key, and of the neighbours that make such a word."""
        joined = (place for place in self._joined.get(key[:_OPENING_LETTERS], ()) if key_of(place.written) == key)
        return [*self._places.get(key, ()), *joined]

    def _places_of(self, word: Word) -> list[_Place]:
        places = [place for key in dict.fromkeys(map(key_of, word.english)) for place in self._at(key)]
        if not _ACRONYM.fullmatch(acronym := word.written.removesuffix("s")):
            return places
        spelled_out = self._initials.get(acronym.lower(), []) if len(acronym) in _ACRONYM_LENGTHS else []
        return [
            *(place for place in places if not place.written.islower()),
            *(place._replace(written=acronym) for place in spelled_out),
        ]

    def _uses_of_word(self, word: Word) -> Iterator[tuple[float, _Place]]:
        forms = {form_of(english).removesuffix("s") for english in word.english}
        # A translation has no form of its own, unless the glossary chose a noun: "activation" is not "activated".
        is_any_form = self._is_title or not (word.written in word.english or word.english[0].endswith("ion"))
        for place in self._places_of(word):
            is_same = is_any_form or form_of(place.written).removesuffix("s") in forms
            yield (_INSIDE_NAME if place.is_inside_name else 1 if is_same else _LOOSE), place

    def _uses_of_phrase(self, words: Sequence[Word]) -> Iterator[tuple[float, _Place]]:
        """The phrase as it stands, as one word, as its acronym, or with its words close together in any order."""
        english = [word.english[0] for word in words]
        yield from ((1, place) for place in self._at(key_of("".join(english))))
        if len(words) in _ACRONYM_LENGTHS:
            short = self._places.get(key_of("".join(each[0] for each in english)), ())
            yield from ((1, place) for place in short if _ACRONYM.fullmatch(place.written.removesuffix("s")))
        firsts, *others = map(self._places_of, words)
        for opening in firsts if all(others) else ():
            chain = [opening]
            for places in others:
                chain.append(min(places, key=lambda place: abs(place.first - chain[-1].last - 1)))
            first, last = min(each.first for each in chain), max(each.last for each in chain)
            between = last - first + 1 - sum(each.last - each.first + 1 for each in chain)
            if 0 <= between <= 1:
                is_exact = not between and chain == sorted(chain)
                start, end = min(each.start for each in chain), max(each.end for each in chain)
                yield (1 if is_exact else _LOOSE), _Place(first, last, start, end, "")


def _pieces_of(word: Word, number: int) -> Iterator[_Place]:
    """The words of which a name is made, or else the word itself."""
    pieces, start = _INNER_CAPITAL.split(word.written), word.start
    for at, piece in enumerate(pieces, number):
        yield _Place(at, at, start, start + len(piece), piece, len(pieces) > 1)
        start += len(piece)
