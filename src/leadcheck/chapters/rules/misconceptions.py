"""The rule for a sentence that states one of the lead files' misconceptions."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leadcheck.chapters.beliefs import Belief, terms_of
from leadcheck.chapters.reader.chapter import Passage
from leadcheck.chapters.rules.hit import Hit
from leadcheck.model import Caution
from leadcheck.reading.item import ItemKind
from leadcheck.text.display import shorten
from leadcheck.text.misconception_cues import belief_cue

_LONGEST_SHOWN = 160  # characters of a belief
# Words in quotation marks. Matches "“a b”" and "'a b'"; does not match "the model's and the user's".
_QUOTED = re.compile(r"“[^”]*(?:”|$)|^[^“]*”|「[^」]*」|『[^』]*』|‘[^’]*’|\"[^\"]*(?:\"|$)|(?<!\w)'[^']*'(?!\w)")
# The end of a question. Matches "Is it?" and "对吗。"; does not match "It is."
_QUESTION = re.compile(r"(?:[?？]|[吗呢])\W*$")
# A sentence that announces what follows. Matches "Many believe this:" and "the following."; does not match "It is."
_ANNOUNCING = re.compile(r"(?i)[:：]\s*$|\b(?:following|these|this one|here)\b|如下|以下|下面|下列")


@dataclass(frozen=True)
class _Sentence:
    passage: Passage
    start: int
    text: str
    lead_in: str  # the sentence before it; for an entry or a row, also the one before its list or table


def check_misconceptions(passages: Sequence[Passage], cautions: Sequence[Caution]) -> Iterator[Hit]:
    """Finds the sentences that state a misconception, and neither deny, question, quote nor report it."""
    beliefs = [(caution, Belief(caution.belief)) for caution in cautions if caution.belief]
    sentences = list(_sentences(passages)) if beliefs else []
    for place, sentence in enumerate(sentences):
        terms = terms_of(sentence.text)
        for caution, belief in beliefs:
            following = sentences[place + 1].text if place + 1 < len(sentences) else ""
            if belief.is_said_by(terms) and _is_meant(sentence, caution, belief) and not _takes_back(following):
                words = shorten(caution.belief, _LONGEST_SHOWN)
                message = f"This seems to state what {caution.file}:{caution.line} lists as a misconception: “{words}”."
                yield Hit("misconception", sentence.passage.place_at(sentence.start), message)


def _sentences(passages: Sequence[Passage]) -> Iterator[_Sentence]:
    last = before_list = ""
    for passage in passages:
        is_listed = passage.kind in (ItemKind.ENTRY, ItemKind.ROW)
        for span in passage.sentences if not passage.is_reference else ():
            if text := passage.text[span.start : span.stop].strip():
                start = passage.text.index(text, span.start)
                yield _Sentence(passage, start, text, before_list if is_listed and not span.start else last)
                last = text
        before_list = before_list if is_listed else last


def _is_meant(sentence: _Sentence, caution: Caution, belief: Belief) -> bool:
    """Whether the writer says it in their own voice, and of every case."""
    text, context = sentence.text, sentence.passage.context
    if _QUESTION.search(text) or belief_cue("misconception").search(f"{context} {sentence.lead_in}"):
        return False
    if _distancing(text) - _distancing(caution.belief) or belief_cue("refuting").search(context):
        return False
    if _ANNOUNCING.search(sentence.lead_in) and _distancing(sentence.lead_in):
        return False
    if belief_cue("limiting").search(text) and not belief.is_limited:
        return False
    # A belief may itself have a term in quotation marks, so only a longer quotation is taken out.
    unquoted = _QUOTED.sub(lambda quoted: quoted[0] if _is_term(quoted[0], caution) else " ", text)
    return belief.is_said_by(terms_of(unquoted))


def _is_term(quoted: str, caution: Caution) -> bool:
    return 2 * len(terms_of(quoted)) <= len(terms_of(caution.belief))


def _distancing(text: str) -> set[str]:
    """The words with which a text calls something a myth, reports it as what others think, or calls it wrong."""
    cues = map(belief_cue, ("misconception", "reporting", "refuting"))
    return {hit[0].lower() for cue in cues for hit in cue.finditer(text)}


def _takes_back(following: str) -> bool:
    """Whether the next sentence says that the last is not so."""
    is_refuting = any(belief_cue(name).search(following) for name in ("refuting", "misconception"))
    return is_refuting or bool(belief_cue("turning").match(following))
