"""Comparing what a chapter says of a figure with what its source says. Where either is unclear, they don't conflict."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from leadcheck.chapters.misreading.baselines import may_be_same
from leadcheck.chapters.misreading.quantities import are_akin, is_size, is_vague
from leadcheck.chapters.misreading.reading import Reading
from leadcheck.chapters.misreading.terms import name_words
from leadcheck.text.normalise import is_coined, spelling_key, words

_STEM = 5  # letters that two forms of a word share
_SIGNS = {1: "more", -1: "less"}
_MERITS = {1: "better", -1: "worse"}


def conflict(said: Reading, source: Reading, work: str) -> str:
    """How a sentence differs from one use of its figure, as the end of "… gives it", or "" if it may agree.

    `work` holds the names that the source goes by.
    """
    is_turned = _may_be_turned(said, source, work)
    return (
        _quantity(said, source)
        or _margin(said, source)
        or _contrast(said, source)
        or (_swapped(said, source) if is_turned else _direction(said, source) or _baseline(said, source))
        or _level(said, source)
        or _row(said, source)
    )


def conflicts(said: Reading, uses: Sequence[Reading], work: str) -> list[str]:
    """The conflict with each use of a figure in one work. A use that leaves a point open is read by the others."""
    found = [conflict(said, use, work) for use in uses]
    settled = [
        (use, differs)
        for use, differs in zip(uses, found, strict=True)
        if differs and _any_same(said.baseline.names, use.baseline.names)
    ]
    return [
        own or next((differs for other, differs in settled if _only_repeats(use, other, said)), "")
        for use, own in zip(uses, found, strict=True)
    ]


def _only_repeats(use: Reading, other: Reading, said: Reading) -> bool:
    """Whether a use adds nothing in a sentence's favour to another, which has its baseline and conflicts with it."""
    if not use.merit or use.merit != other.merit:
        return False
    if use.merit == -said.merit and not use.baseline.names:
        return True
    is_unnamed = is_vague(use.quantities) and not use.nouns
    return is_unnamed and _any_same(use.baseline.names, other.baseline.names)


def agreement(said: Reading, source: Reading) -> int:
    """On how many points a use of the figure says what the sentence says."""
    return (
        2 * bool(_shared(said, source))
        + are_akin(said.nearby, source.nearby)
        + bool(said.merit and said.merit == source.merit)
        + _any_same(said.baseline.names, source.baseline.names)
        + _any_same(said.names, source.names)
    )


def _listed(names: Iterable[str]) -> str:
    return " and ".join(sorted(names))


def _any_same(names: Sequence[str], others: Sequence[str]) -> bool:
    return any(may_be_same(name, other) for name in names for other in others)


def _quantity(said: Reading, source: Reading) -> str:
    own, theirs = said.quantities or said.nouns, source.quantities or source.nouns
    if not own or not theirs or own & (theirs | source.nearby):
        return ""
    # Kindred quantities and unlisted words may be synonyms, unless the source gives each its own figure.
    is_anothers = any(
        own == (other.quantities or other.nouns) and (other.way or other.quantities) for other in source.others
    )
    if said.quantities and source.quantities:
        is_other = not are_akin(own, theirs) and not theirs & said.nearby
        differs = is_other or (is_anothers and not is_vague(own) and not is_vague(theirs))
    else:
        differs = is_anothers and bool(said.way and source.way) and not (source.quantities and is_vague(theirs))
    return f"for {_listed(theirs)}, not for {_listed(own)}" if differs else ""


def _margin(said: Reading, source: Reading) -> str:
    """Reports "5× less memory" for a bare "outperforms A by 5×"."""
    if source.is_bare_margin and is_size(said.quantities) and said.nearby == said.quantities:
        return f"as a margin in performance, with no word of {_listed(said.quantities)}"
    return ""


def _contrast(said: Reading, source: Reading) -> str:
    for name, side in sorted(said.contrasts - source.contrasts):
        if theirs := [each for contrast, each in source.contrasts - said.contrasts if contrast == name]:
            return f"for {theirs[0]}, not for {side}"
    return ""


def _shared(said: Reading, source: Reading) -> frozenset[str]:
    return said.quantities & source.quantities or said.nouns & source.nouns


def _direction(said: Reading, source: Reading) -> str:
    if {said.is_level, source.is_level} == {True, False} and source.merit < 0:
        return ""  # "adds 7% overhead" is also "cuts the overhead to 7%"
    shared = _shared(said, source)
    if shared and said.sign * source.sign < 0:
        return f"in the opposite direction: {_SIGNS[source.sign]} {_listed(shared)}, not {_SIGNS[said.sign]}"
    is_unnamed = not (said.quantities or said.nouns) or not (source.quantities or source.nouns)
    is_one_scale = shared or is_unnamed or are_akin(said.quantities, source.quantities)
    # What the lists take for a loss may be the source's aim, as fewer requests are for a cache.
    may_be_aim = source.merit < 0 and source.way != "worse" and is_vague(said.quantities)
    if is_one_scale and said.merit * source.merit < 0 and not may_be_aim:
        return f"in the opposite direction: {_MERITS[source.merit]}, not {_MERITS[said.merit]}"
    return ""


def _may_be_turned(said: Reading, source: Reading, work: str) -> bool:
    """Whether one side may speak of the other's baseline, as "B is slower than A" does of "A is faster than B"."""
    return _may_turn(said, source, work) or _may_turn(source, said, work) or _has_other_actor(said, source, work)


def _has_other_actor(said: Reading, source: Reading, work: str) -> bool:
    """Whether the sentence may tell of the other group, as "non-smokers" or "quitting" does for "smokers"."""
    if not (said.actor and said.actor.isascii()) or name_words("same").fullmatch(said.actor):
        return False
    stem = said.actor.lower()[:_STEM]
    is_known = any(word.startswith(stem) for word in f"{source.subject} {work}".lower().split())
    is_opposite = said.sign * source.sign < 0 or said.merit * source.merit < 0
    return is_opposite and not is_known and (said.is_comparative or source.merit < 0)


def _may_turn(one: Reading, other: Reading, work: str) -> bool:
    """Whether one side's baseline is the other's subject, or it tells of another system's loss."""
    baselines = [name for name in one.baseline.names if name not in other.baseline.names]
    is_own = name_words("pronoun").fullmatch(one.baseline.words) and not one.baseline.names
    if is_own or name_words("own").search(one.baseline.words):
        return True
    if any(_is_subject(name, other, one) for name in baselines):
        return True
    if other.holder != one.holder and any(_is_held_by(other, name) for name in baselines):
        return True
    if any(_is_named(name, work) and not _any_same([name], other.baseline.names) for name in baselines):
        return True
    if any(_is_subject(name, one, other) for each in other.others for name in each.baseline.names):
        return True
    actors = [name for name in one.names if is_coined(name) and _is_named(name, one.subject)]
    actors = [name for name in actors if not _is_named(f"on {name}", one.subject)]  # that is a data set
    is_stranger = actors and not any(_is_named(name, f"{work} {other.subject}") for name in actors)
    return one.merit <= 0 < other.merit and bool(is_stranger or name_words("other").search(one.subject))


def _is_held_by(reading: Reading, name: str) -> bool:
    """Whether a name, or the first words of it, is the subject of a figure's clause."""
    return bool(reading.holder) and f"{name} ".lower().startswith(f"{reading.holder} ".lower())


def _is_subject(name: str, reading: Reading, but_not: Reading) -> bool:
    return _is_named(name, reading.subject) and not _is_named(name, but_not.subject)


def _is_named(name: str, text: str) -> bool:
    """Whether a name stands in a text as whole words."""
    return f" {' '.join(words(name))} " in f" {' '.join(words(text))} " or spelling_key(name) in words(text)


def _swapped(said: Reading, source: Reading) -> str:
    """Reports "B is faster than A" for "A is faster than B"."""
    is_swapped = all(
        one.baseline.names
        and all(_is_subject(name, other, one) or _is_held_by(other, name) for name in one.baseline.names)
        for one, other in ((said, source), (source, said))
    )
    if is_swapped and not _any_same(said.baseline.names, source.baseline.names) and said.merit * source.merit > 0:
        return f"the other way round: {_listed(source.baseline.names)} is the baseline"
    return ""


def _baseline(said: Reading, source: Reading) -> str:
    own, theirs = said.baseline.names, source.baseline.names
    if not own and not theirs:
        written, given = (spelling_key(each.baseline.words) for each in (said, source))
        is_anothers = any(written == spelling_key(other.baseline.words) for other in source.others)
        is_particular = written and given and not name_words("other").search(said.baseline.words)
        differs = is_anothers and bool(is_particular) and written not in given and given not in written
        return f"against {source.baseline.words}, not against {said.baseline.words}" if differs else ""
    if not own or not source.baseline.words or _any_same(own, theirs):
        return ""
    is_anothers = any(_any_same(own, other.baseline.names) for other in source.others)
    if theirs:
        differs = is_anothers or not _any_same(own, source.names)
    else:  # "existing systems" may be any, except one that the source gives another figure
        differs = is_anothers and not _any_same(own, [source.baseline.words])
    if differs:
        return f"against {_listed(theirs) or source.baseline.words}, not against {_listed(own)}"
    return ""


def _row(said: Reading, source: Reading) -> str:
    """Reports a cell that is given to the subject of another row."""
    holder = spelling_key(said.holder)
    is_another_row = said.is_held and any(holder == spelling_key(each.partition("(")[0]) for each in source.other_rows)
    # The row's head, the column's header or the caption may name it too, and the sentence may go on to the right row.
    is_labelled = any(holder in spelling_key(each) for each in (source.holder, "".join(source.names)))
    is_row_named = _is_named(source.holder.partition("(")[0], " ".join((said.subject, *said.names)))
    if is_another_row and not is_labelled and not is_row_named:
        return f"for {source.holder}, not for {said.holder}"
    return ""


def _level(said: Reading, source: Reading) -> str:
    """Reports "to 40%" for "by 40%", and the reverse."""
    if None in (said.is_level, source.is_level) or said.is_level == source.is_level:
        return ""
    if not _shared(said, source) or said.sign * source.sign < 0:
        return ""
    return "as the level reached, not as a change" if source.is_level else "as a change, not as the level reached"
