"""Finding, on either side of a figure, the words for what it measures and for which way that goes."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from leadcheck.chapters.misreading.figure_lists import Slot, members_of, slots_in
from leadcheck.chapters.misreading.quantities import goodness
from leadcheck.chapters.misreading.terms import Role, Sentence, Term, name_words
from leadcheck.text.patterns import lazy

_REACH = 30  # terms before a figure

# The shapes of a clause are written in the letters of `Role`, with "_" for the terms of a comparison.
_NOUN = r"[wXnQ]{1,5}"
_NOUNS = rf"{_NOUN}(?:(?:,{_NOUN})*,?&{_NOUN}(?:&{_NOUN})*)?"
_ASIDES = rf"(?:_|,[XQ],|[op]{_NOUN}|f[Fn]){{0,16}}"
# "cuts the latency of A by". Matches "DQoXb"; does not match "DQ;b".
_VERB_FIRST = lazy(rf"(?P<way>D)o?(?P<what>{_NOUNS}){_ASIDES}i?(?P<link>[bt])$")
# "latency falls by", "a latency gain of", "延迟降低". Matches "QDb"; does not match "DQb".
_NOUN_FIRST = lazy(rf"(?:(?P<what>{_NOUNS}){_ASIDES}i*_*)?(?P<way>D){_ASIDES}(?P<link>[btoi]?)$")
# "a drop in latency of", "降低延迟". Matches "DoQo"; does not match "DQ,".
_UNLINKED = lazy(rf"(?P<way>D)o?(?P<what>{_NOUNS}){_ASIDES}(?P<link>[oi]?)$")
# "the accuracy of A is". Matches "wQoXi"; does not match "Q;".
_LEVEL_BEFORE = lazy(rf"(?P<what>{_NOUNS})(?:{_ASIDES}(?:i+|o)_*)?$")
# "a recall of". Matches "wQo"; does not match "QoXi".
_LEVEL_OF = lazy(rf"(?P<what>{_NOUN})o$")
# "less peak memory", "rise in throughput", "accuracy gain", "的吞吐提升". Matches "DwQ"; does not match "pQ".
_CHANGE_AFTER = lazy(rf"[od]?(?P<first>[wXnQ]{{0,4}})(?P<way>D)(?:[od]?(?P<what>{_NOUNS}))?")
# "top-1 accuracy", "of the costs". Matches "wQ"; does not match "pQ".
_LEVEL_AFTER = lazy(rf"(?P<of>[od]?)(?P<what>{_NOUNS})")
# "and tail latency by", with the verb of the figure before. Matches "F&wQb"; does not match "F;Qb".
_SHARED_VERB = lazy(r"F(?:_|[op][wXn]+)*[,&]+(?P<what>w{0,2}Q+|w)b$")
# "by 5% on A and", before "7% on B". Matches "FpX&"; does not match "FQ&".
_SHARED_CLAUSE = lazy(r"F(?:[op][wXn]+)+[,&]+$")
# Matches "pw" and "oX,"; does not match "owQ".
_SETTING = lazy(r"p|o[Xn]+(?![wQ])")
# "in recall" and "(F1)", after a margin. Matches "owQ" and ",Q,"; does not match ",QD".
_MEASURED_IN = lazy(r"(?:o|,(?=Q,))(?P<what>[wXn]{0,3}Q+)(?![wXD])")
# "outperforms A by". Matches "__b" and "__"; does not match "__Qb".
_COMPARED_BY = lazy(r"_+(?P<link>b?)$")
# "80% on A versus", before a second level. Matches "FpX_"; does not match "F,X_".
_BESIDE = lazy(r"F[wXnQop]*_$")
# "recall (", before its level. Matches "Qi"; does not match "QoXi".
_BRACKETED = lazy(r"(?P<what>Q)i$")
# Matches "was"; does not match "achieves".
_COPULA = lazy(r"(?i)is|are|was|were|been")

Phrases = tuple[range, ...]  # noun phrases, each as the numbers of its terms


@dataclass(frozen=True)
class Clause:
    """The terms that say what a figure is."""

    what: Phrases = ()
    way: Term | None = None
    is_level: bool | None = None  # "to 40%", or else "by 40%"


def heads_of(sentence: Sentence, phrases: Iterable[range]) -> list[Term]:
    """The quantity that ends each noun phrase. In "memory bandwidth" it is the last; "error detection" has none."""
    heads = []
    for phrase in phrases:
        terms = [term for term in sentence.terms[phrase.start : phrase.stop] if term.role is not Role.NUMBER]
        while terms and terms[-1].role is Role.WORD and terms[-1].is_verb:
            terms.pop()
        if terms and terms[-1].role is Role.QUANTITY:
            heads.append(terms[-1])
    return heads


def quantities_in(terms: Iterable[Term]) -> frozenset[str]:
    """The quantities that some terms name or imply."""
    return frozenset(name for term in terms for name in term.quantities)


def clause_of(sentence: Sentence, shape: str, slot: Slot) -> Clause:
    """The clause of a figure. `shape` is the sentence's, with its comparisons blanked."""
    return _Finder(sentence, shape, slot).clause()


@dataclass(frozen=True)
class _Finder:
    sentence: Sentence
    shape: str
    slot: Slot

    def clause(self) -> Clause:
        before = self._before(_VERB_FIRST) or self._before(_NOUN_FIRST) or self._before(_UNLINKED)
        after = _CHANGE_AFTER.match(self.shape, self.slot.end)
        if after and after["first"] and (self._way(after).is_verb or (before and before["link"] in ("b", "t"))):
            after = None  # that direction is the next clause's
        if after:
            return self._change_after(after, before)
        if before:
            return self._change_before(before)
        if shared := self._before(_SHARED_VERB):
            return self._with_shared_verb(shared)
        if (shared := self._before(_SHARED_CLAUSE)) and _SETTING.match(self.shape, self.slot.end):
            return self._earlier(shared)
        if margin := self._margin():
            return margin
        return Clause(self._level())

    def _level(self) -> Phrases:
        """Reads "90% recall", "a recall of 90%", "recall (90% versus 80%)" and "the recall is 90%"."""
        after = _LEVEL_AFTER.match(self.shape, self.slot.end)
        # "90% of the accuracy" is a share of it.
        if after and after["of"] != Role.OF and (what := self._listed(after)):
            return what
        last = self.sentence.words(max(0, self.slot.start - 1), self.slot.start)
        if (beside := self._before(_BESIDE)) and name_words("versus").fullmatch(last):
            return self._earlier(beside).what
        nearest = self._before(_BRACKETED if last == "(" else _LEVEL_OF) if self.slot.count == 1 else None
        return self._listed(nearest) or self._listed(self._before(_LEVEL_BEFORE))

    def _margin(self) -> Clause | None:
        """Reads "outperforms A by 5% in recall", "recall is 5% below that of A" and "召回率低于 A 5%"."""
        terms, start, end = self.sentence.terms, self.slot.start, self.slot.end
        if self.shape[end:].startswith("_") and terms[end].outcome and not terms[end].is_verb:
            place, subject_end = end, start
        elif (hit := self._before(_COMPARED_BY)) and (hit["link"] or not terms[hit.start()].text.isascii()):
            place = subject_end = hit.start()
        else:
            return None
        if not terms[place].outcome:
            return None
        subject = _LEVEL_BEFORE.search(self.shape, max(0, subject_end - _REACH), subject_end)
        after = _MEASURED_IN.match(self.shape, end) or _LEVEL_AFTER.match(self.shape, end)
        way = replace(terms[place], direction=terms[place].outcome)
        return Clause(self._listed(after) or self._listed(subject), way, is_level=False)

    def _change_after(self, after: re.Match[str], before: re.Match[str] | None) -> Clause:
        """Reads "2× less memory" and "memory is 2× lower"."""
        has_copula = self.slot.start and _COPULA.fullmatch(self.sentence.terms[self.slot.start - 1].text)
        is_of_subject = has_copula or self.shape[: self.slot.start].endswith(Role.QUANTITY)  # "costs 40% more"
        subject = self._before(_LEVEL_BEFORE) if is_of_subject else None
        candidates = [(after, "first"), (after, "what"), (before, "what"), (subject, "what")]
        found = [self._listed(*each) for each in candidates] + [self._phrases(*each) for each in candidates]
        return Clause(next(filter(None, found), ()), self._way(after), is_level=False)

    def _change_before(self, before: re.Match[str]) -> Clause:
        """Reads "cuts memory by 40%", "a gain of 40%" and "saves 40% of the memory"."""
        link, way = before["link"], before.start("way")
        is_subject = link == Role.OF and self.shape[:way].endswith(Role.IS)  # "A shows a gain of"
        what = () if is_subject and before.start("what") < way else self._phrases(before)
        level = _LEVEL_AFTER.match(self.shape, self.slot.end)
        if not (what and link):
            what = self._listed(level) or what
        if link == Role.BY and not heads_of(self.sentence, what):
            what = self._listed(_MEASURED_IN.match(self.shape, self.slot.end)) or what
        if link == Role.OF and level and level["of"] and not heads_of(self.sentence, what):
            what = self._phrases(level)  # "a large gain of 40% in recall"
        # "A higher accuracy of 90%" may be either.
        is_plain = link in ("b", "t") or (link != Role.IS and way == before.start("link") - 1)
        return Clause(what, self._way(before), link == Role.TO if is_plain else None)

    def _with_shared_verb(self, shared: re.Match[str]) -> Clause:
        """Reads "cuts latency by 2× and memory by 3×". Writers also let "cuts" run on to throughput, so not that."""
        first = self._earlier(shared)
        what = self._phrases(shared)
        theirs, own = (goodness(quantities_in(heads_of(self.sentence, each))) for each in (first.what, what))
        is_shared = self.shape[: shared.start()].endswith(Role.BY) and theirs == own
        return Clause(what, first.way if is_shared else None, is_level=False)

    def _earlier(self, hit: re.Match[str]) -> Clause:
        """The clause of the figure that a match starts with."""
        return clause_of(self.sentence, self.shape, slots_in(self.sentence)[hit.start()])

    def _before(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.search(self.shape, max(0, self.slot.start - _REACH), self.slot.start)

    def _way(self, hit: re.Match[str]) -> Term:
        return self.sentence.terms[hit.start("way")]

    def _phrases(self, hit: re.Match[str] | None, group: str = "what") -> Phrases:
        """The noun phrases of a group. After a lone figure, an "and" starts another clause."""
        if not hit or not hit[group]:
            return ()
        phrases = members_of(self.sentence, *hit.span(group))
        is_opening = len(phrases) > 2 and self.shape[phrases[0].stop] == Role.COMMA
        if is_opening and heads_of(self.sentence, phrases[1:]) and not heads_of(self.sentence, phrases[:1]):
            phrases = phrases[1:]  # "On this set, the precision and recall are"
        return tuple(phrases if self.slot.count > 1 or hit.start() < self.slot.start else phrases[:1])

    def _listed(self, hit: re.Match[str] | None, group: str = "what") -> Phrases:
        """The same, if one of them is a listed quantity."""
        phrases = self._phrases(hit, group)
        return phrases if heads_of(self.sentence, phrases) else ()
