"""Looking for quoted words in a source, whatever its typesetting did to them.

Both texts are cut into tokens, and the quotation's letters must be spelled by a run of the source's tokens. Spaces,
hyphens and punctuation thus make no difference, while every letter and every number does.
"""

from __future__ import annotations

import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from leadcheck.ledger.sightings import Quotation, QuotationOutcome
from leadcheck.model.source_text import BlockKind, SourceText
from leadcheck.reading.records import FORMULA_MARK
from leadcheck.text.data import load_data, word_set
from leadcheck.text.display import shorten
from leadcheck.text.normalise import CJK, STOP_WORDS, collapse_spaces, fold_case, to_half_width, words

_MOST_NEAREST = 200  # characters of a source that are committed as its nearest words
_LEAST_SHARED = 0.3  # the share of a quotation's telling words that makes a passage near
_MOST_REPLACED = 8  # tokens of the source that one pair of brackets may stand for
_MOST_OMITTED = 120  # tokens that an ellipsis may stand for, before words so few that they could be anywhere
_TELLING_LETTERS = 25  # with so many, words are not found by chance
_SHORT_OMISSION = 3  # tokens; if so few hold a "not", leaving them out turns the sense
_AROUND = 8  # tokens that are shown on each side of a "not" that is left out
_MOST_INTERPOSED = 80  # blocks, such as a table's rows, that a page's end may put in the middle of a sentence
_NUMBER_END = "#"  # keeps "2–4" from spelling "24"

# A number, a LaTeX command, a character of a script without spaces, a word, or a sign that is read aloud.
# Matches "1,024.5", "\\alpha", "缓" and "isn't"; does not match "-".
_TOKEN = re.compile(
    rf"(?P<number>\d+(?:,\d{{3}}(?!\d))*(?:\.\d+)?)|\\[A-Za-z]+|{CJK.pattern}|[%×&]"
    rf"|(?:(?!{CJK.pattern})[^\W\d_]|[\u0300-\u036f\u00ad]|(?<=n)['’](?=t\b))+"
)
# What a writer may leave out of a quotation unmarked: citations, pointers to figures, and formulas.
# Matches "[3, 5]", "(Doe et al., 2020)", "(see Fig. 2)" and "$x_i$"; does not match "(not always)".
_APPARATUS = re.compile(
    r"\[[^\[\]]{0,200}\d[a-z]?\s?\]|【[\d\s,–-]+】|\([^()]{0,300}\b(?:19|20)\d\d[a-z]?\b[^()]{0,40}\)|\([\d\s,–-]{1,20}\)"
    r"|\((?:see |cf\. )?(?:§|Fig|Tab|Sec|Eq|App|Alg|Suppl)[^()]{1,40}\)|\$[^$]{1,300}\$|\\\(.{1,300}?\\\)"
)
# A raised citation or footnote number, which plain text sets against the word before it.
# Matches "shown12,13" and "shown.4"; does not match "GPT4" or "shown 12".
_RAISED_NUMBER = re.compile(
    r"(?:(?<=[^\W\d_][a-z])|(?<=[A-Z]{2})(?=\d+[,–])|(?<=[^\d\s][.,;:)”]))"
    r"\d{1,3}(?:[,–-] ?\d{1,3})*(?!\d)"
)
# Where a quotation departs from its source, and shows it. Matches "…", ". . ." and "[the cache]"; does not match ".".
_DEPARTURE = re.compile(
    rf"(?P<omission>[\[(]?(?:…+|⋯+|\.(?: ?\.){{2,}})[\])]?)|\[[^\[\]]*\]|【[^【】]*】|\$[^$]+\$"
    rf"|{re.escape(FORMULA_MARK)}|\((?:sic!?|emphasis \w+|\w+ emphasis)\)"
)
# The source's own marker, which stands for no words. Matches "[4]" and "[9]–[20]"; does not match "[in 2020]".
_NUMBERED_CITATION = re.compile(r"\[\d{1,3}(?:[,–-] ?\d{1,3})*\]")
# Matches ". " and "。"; does not match ", ".
_SENTENCE_END = re.compile(r"[.!?;]\W*\s|[。！？；]")
_SIGNS = {"×": "x", "&": "and"}


class _Token(NamedTuple):
    key: str
    block: int
    start: int
    end: int
    is_optional: bool


class _Piece(NamedTuple):
    """A stretch of a quotation that claims to be the source's very words."""

    letters: str
    departure: str  # the ellipsis or the brackets before it
    is_after_omission: bool
    opens_in_word: bool  # as after "[T]" in "[T]he"
    ends_in_word: bool


class _Match(NamedTuple):
    """Where a quotation's pieces stand in a source."""

    negation: int | None  # the token of a "not" that it leaves out of a sentence which it quotes from
    start: int

    def rank(self) -> tuple[bool, int]:
        """Puts the faithful matches first, and among them the earliest."""
        return self.negation is not None, self.start


def look_in(source: SourceText, words: str, *, is_preprint: bool = False) -> Quotation:
    """Says whether quoted words stand in a source, and where; or else which of its words come nearest.

    Only a whole source can lack them: in any other, words that are not found are `unread`.
    """
    tokens = _tokens_of(source)
    if match := _find(_pieces(words), tokens, source):
        block = source.blocks[tokens[match.start].block]
        hidden = "" if match.negation is None else _words_around(match.negation, tokens, source)
        return Quotation(words, QuotationOutcome.FOUND, source.where, hidden, block.section, block.page, is_preprint)
    if is_translation(words, " ".join(block.text for block in source.blocks)):
        return Quotation(words, QuotationOutcome.TRANSLATED, source.where)
    if not source.is_whole or not tokens:
        return Quotation(words, QuotationOutcome.UNREAD, f"only {source.where} could be read")
    if not (near := _nearest(words, tokens)):
        return Quotation(words, QuotationOutcome.ABSENT, source.where, is_preprint=is_preprint)
    block = source.blocks[near[0].block]
    passage = shorten(collapse_spaces(block.text[near[0].start : near[-1].end]), _MOST_NEAREST)
    return Quotation(words, QuotationOutcome.ABSENT, source.where, passage, block.section, block.page, is_preprint)


def _key(token: re.Match[str]) -> str:
    if token["number"]:
        return token[0].replace(",", "") + _NUMBER_END
    # Only a Latin letter's accent is set aside; in kana or Hangul, what decomposition parts off makes another sound.
    key = token[0] if CJK.match(token[0]) else fold_case(token[0]).replace("'", "")
    return _SIGNS.get(key) or (key + _NUMBER_END if key.isdecimal() else key)


def _keys(text: str) -> list[str]:
    return [key for token in _TOKEN.finditer(to_half_width(text)) if (key := _key(token))]


@lru_cache(maxsize=4)
def _tokens_of(source: SourceText) -> list[_Token]:
    tokens = []
    for number, block in enumerate(source.blocks):
        text = to_half_width(block.text)
        optional = {
            at
            for pattern in (_APPARATUS, _RAISED_NUMBER)
            for hit in pattern.finditer(text)
            for at in range(*hit.span())
        }
        for token in _TOKEN.finditer(text):
            if key := _key(token):
                is_optional = token.start() in optional or not token[0].strip("⁰¹²³⁴⁵⁶⁷⁸⁹")
                tokens.append(_Token(key, number, token.start(), token.end(), is_optional))
    return tokens


def _pieces(quoted: str) -> list[_Piece]:
    """Cuts a quotation at its ellipses and brackets."""
    text = _NUMBERED_CITATION.sub(" ", to_half_width(quoted))
    pieces = []
    start, departure, is_omission = 0, "", False
    for gap in (*_DEPARTURE.finditer(text), None):
        stretch = text[start : gap.start() if gap else None]
        if letters := "".join(_keys(stretch)):
            opens_in_word = bool(departure) and not is_omission and stretch[0].isalpha()
            ends_in_word = bool(gap and not gap["omission"]) and stretch[-1].isalpha()
            pieces.append(_Piece(letters, departure, is_omission, opens_in_word, ends_in_word))
            departure, is_omission = "", False
        if gap:
            start, departure, is_omission = gap.end(), departure + gap[0], is_omission or bool(gap["omission"])
    return pieces


def _find(pieces: Sequence[_Piece], tokens: Sequence[_Token], source: SourceText) -> _Match | None:
    """Where the pieces stand in the source, in their order, or None."""
    reached: dict[int, _Match] = {}  # by the token after the pieces so far
    for number, piece in enumerate(pieces):
        before, reached = reached, {}
        for start in range(len(tokens)):
            if not (tokens[start].key[0] == piece.letters[0] or piece.opens_in_word):
                continue
            for end in _ends(piece, start, tokens, source):
                if number:
                    matches = _continued(before, start, piece, tokens, source)
                else:
                    opening = max(0, start - _SHORT_OMISSION) if piece.is_after_omission else start
                    matches = [_Match(_negation_before(range(opening, start), piece, tokens, source), start)]
                if matches := [*matches, *([reached[end]] if end in reached else [])]:
                    reached[end] = min(matches, key=_Match.rank)
        if not reached:
            return None
    return min(reached.values(), key=_Match.rank, default=None)


def _continued(
    before: dict[int, _Match], start: int, piece: _Piece, tokens: Sequence[_Token], source: SourceText
) -> list[_Match]:
    """The matches so far that a piece at the token `start` can go on from, up to the first faithful one."""
    matches = []
    for last, match in before.items():
        if not _may_leave_out(tokens, last, start, piece):
            continue
        negations = (
            match.negation,
            _negation_before(range(max(last, start - _MOST_OMITTED), start), piece, tokens, source),
            _negation_after(range(last, min(start, last + _SHORT_OMISSION)), piece, tokens, source),
        )
        matches.append(match._replace(negation=next((at for at in negations if at is not None), None)))
        if matches[-1].negation is None:
            break
    return matches


def _negation_before(left_out: range, piece: _Piece, tokens: Sequence[_Token], source: SourceText) -> int | None:
    """A negation that is left out of the sentence in which the quotation goes on."""
    own = itertools.takewhile(lambda at: not _ends_sentence(at, tokens, source), reversed(left_out))
    return _first_negation(own, piece, tokens)


def _negation_after(left_out: range, piece: _Piece, tokens: Sequence[_Token], source: SourceText) -> int | None:
    """A negation that is left out of the sentence in which the quotation breaks off."""
    own = itertools.takewhile(lambda at: not _ends_sentence(at - 1, tokens, source), left_out)
    return _first_negation(own, piece, tokens)


def _first_negation(places: Iterable[int], piece: _Piece, tokens: Sequence[_Token]) -> int | None:
    if _negates(_keys(piece.departure)):  # the brackets put it back
        return None
    # "Not only" denies nothing.
    return next((at for at in places if _negates([tokens[at].key]) and tokens[at + 1].key not in ("only", "仅")), None)


def _ends_sentence(at: int, tokens: Sequence[_Token], source: SourceText) -> bool:
    token, following = tokens[at], tokens[at + 1]
    return token.block != following.block or bool(
        _SENTENCE_END.search(source.blocks[token.block].text, token.end, following.start)
    )


def _words_around(at: int, tokens: Sequence[_Token], source: SourceText) -> str:
    near = [each for each in tokens[max(0, at - _AROUND) : at + _AROUND] if each.block == tokens[at].block]
    return shorten(collapse_spaces(source.blocks[tokens[at].block].text[near[0].start : near[-1].end]), _MOST_NEAREST)


def _may_leave_out(tokens: Sequence[_Token], start: int, end: int, piece: _Piece) -> bool:
    """Whether the ellipsis or the brackets before a piece can stand for the source's tokens from `start` to `end`."""
    if end < start:
        return False
    if end - start > _MOST_OMITTED:
        return piece.is_after_omission and len(piece.letters) >= _TELLING_LETTERS
    left_out = [token.key for token in tokens[start:end] if not token.is_optional]
    if len(left_out) <= _SHORT_OMISSION and _negates(left_out):
        return _negates(_keys(piece.departure))
    return piece.is_after_omission or len(left_out) <= _MOST_REPLACED


def _negates(keys: Iterable[str]) -> bool:
    return not word_set("quotations", "negations").isdisjoint(keys)


def _ends(piece: _Piece, start: int, tokens: Sequence[_Token], source: SourceText) -> Iterator[int]:
    """Yields the token after each run of tokens from `start` that spells a piece."""
    letters, first = piece.letters, tokens[start].key
    tails = (first[cut:] for cut in range(len(first) if piece.opens_in_word else 1))
    # Each state is the next token, and the number of letters that are spelled so far.
    states = [(start + 1, len(tail)) for tail in tails if letters.startswith(tail)]
    if piece.ends_in_word and first.startswith(letters):
        yield start + 1
    seen = set(states)
    while states:
        at, spelled = states.pop()
        if spelled == len(letters):
            yield at
            continue
        following = set()
        for place in _next_places(at, tokens, source):
            token = tokens[place]
            if letters.startswith(token.key, spelled):
                following.add((place + 1, spelled + len(token.key)))
            elif piece.ends_in_word and token.key.startswith(letters[spelled:]):
                following.add((place + 1, len(letters)))
            if token.is_optional and place == at:
                following.add((place + 1, spelled))
        states += following - seen
        seen |= following


def _next_places(at: int, tokens: Sequence[_Token], source: SourceText) -> Iterator[int]:
    """The tokens with which the text may go on: the next, and at a block's end those that open the blocks after it.

    A sentence that a page cuts may go on after any footnote, table or running head. A finished paragraph goes on
    with the next one.
    """
    if at == len(tokens):
        return
    yield at
    last = tokens[at - 1].block
    if tokens[at].block == last:
        return
    is_finished = source.blocks[last].text.rstrip().endswith((".", "。", "?", "!"))
    for place in range(at + 1, len(tokens)):
        passed, block = tokens[place - 1].block, tokens[place].block
        if block != passed:
            # In a PDF, a footnote at the foot of the page looks like a paragraph.
            is_next_passed = source.blocks[passed].kind is BlockKind.PARAGRAPH and not source.blocks[passed].page
            if block - last > _MOST_INTERPOSED or (is_finished and is_next_passed):
                return
            yield place


def _nearest(quoted: str, tokens: Sequence[_Token]) -> Sequence[_Token]:
    """The run of tokens within one block that shares most with a quotation, or none if no run shares much."""
    keys = _keys(_DEPARTURE.sub(" ", quoted))
    telling, pairs = set(keys) - STOP_WORDS, set(itertools.pairwise(keys))
    best: Sequence[_Token] = ()
    best_score = 0
    for start, token in enumerate(tokens):
        if token.key not in telling:
            continue
        # The run is laid so that this word stands where it does in the quotation.
        first = start - keys.index(token.key)
        run = [each for each in tokens[max(0, first - 1) : first + len(keys) + 2] if each.block == token.block]
        found = [each.key for each in run]
        shared = len(telling.intersection(found))
        score = shared + len(pairs.intersection(itertools.pairwise(found)))
        if score > best_score and shared >= max(2, _LEAST_SHARED * len(telling)):
            best, best_score = run, score
    return _from_first_difference(best, keys)


def _from_first_difference(run: Sequence[_Token], keys: Sequence[str]) -> Sequence[_Token]:
    """A run that is too long to be kept whole, from a few words before it first departs from the quotation."""
    if not run or run[-1].end - run[0].start <= _MOST_NEAREST:
        return run
    pairs = set(itertools.pairwise(keys))
    differing = (at for at in range(3, len(run)) if (run[at - 1].key, run[at].key) not in pairs)
    return run[max(0, next(differing, 0) - _MOST_REPLACED) :]


def is_translation(quoted: str, original: str) -> bool:
    """Whether quoted words are in a script that a text hardly uses, or plainly in another language than it."""
    mine, theirs = _scripts(quoted), _scripts(original)
    if not mine or not theirs:
        return False
    # A Chinese sentence about computers may have more Latin letters than Chinese characters.
    script = "CJK" if mine["CJK"] else mine.most_common(1)[0][0]
    if script == "LATIN" and theirs["CJK"] * 4 > theirs["LATIN"]:
        return True
    if theirs[script] * 10 < theirs.total():
        return True
    own, other = _languages(quoted), _languages(original)
    return bool(own and other) and own.isdisjoint(other)


@lru_cache(maxsize=8)
def _scripts(text: str) -> Counter[str]:
    """The number of a text's letters in each script."""
    scripts: Counter[str] = Counter()
    for letter, times in Counter(unicodedata.normalize("NFKC", text)).items():
        if letter.isalpha():
            scripts["CJK" if CJK.match(letter) else unicodedata.name(letter, "").partition(" ")[0]] += times
    return scripts


@lru_cache(maxsize=8)
def _languages(text: str) -> set[str]:
    """The languages of which a text has the most function words; none if it has none."""
    used = Counter(words(text))
    counts = {name: sum(used[word] for word in own) for name, own in load_data("quotations")["languages"].items()}
    return {name for name, times in counts.items() if times and times == max(counts.values())}
