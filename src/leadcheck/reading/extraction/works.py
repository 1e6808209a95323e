"""Where an entry that lists several works passes from one to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.model import Field, Locator
from leadcheck.reading.extraction.phrases import is_short_name, turns_in
from leadcheck.reading.extraction.segments import Break, Segment


def split_works(segments: Sequence[Segment], known: Sequence[Locator], *, is_named: bool) -> Iterator[list[Segment]]:
    """The segments, work by work. The first group is of the work that already has the `known` locators.

    A second identifier starts another work only where it has words of its own, or where the first has no name. So in
    `Name — ID, ID` both are claimed of Name, and are checked against each other.
    """
    start, last = 0, -1  # where the work starts, and its latest anchor or venue
    locators, has_venue = {each.scheme: each.value for each in known}, False
    is_named_at_anchor = is_named
    for place, segment in enumerate(segments):
        locator = segment.anchor.locator if segment.anchor else None
        is_venue = bool(segment.detail and segment.detail.has(Field.VENUE))
        is_dated_name = has_venue and not locators and _is_dated_name(segments[max(last + 1, place - 1) : place + 1])
        if locators and is_named_at_anchor and _is_named_venue(segments[max(last + 1, place - 1) : place + 1]):
            yield list(segments[start : place - 1])
            start, last, locators, has_venue = place - 1, place, {}, True
            continue
        if not (locator or is_venue or is_dated_name):
            is_named = is_named or segment.is_phrase
            continue
        between = segments[last + 1 : place]
        cut = None
        if locator and locators:
            is_second = locators.get(locator.scheme, locator.value) != locator.value
            cut = _cut_before_anchor(between, is_second=is_second, is_named=is_named)
        elif not locator and has_venue and between and between[-1].is_phrase and _is_next_name(between[-1]):
            cut = len(between) - 1
        if cut is not None:
            yield list(segments[start : last + 1 + cut])
            start, locators, has_venue = last + 1 + cut, {}, False
            is_named = any(each.is_phrase for each in between[cut:])
        if locator:
            locators.setdefault(locator.scheme, locator.value)
            is_named_at_anchor = is_named
        if locator or not locators:
            last = place
        has_venue = has_venue or is_venue
    yield list(segments[start:])


def _cut_before_anchor(between: Sequence[Segment], *, is_second: bool, is_named: bool) -> int | None:
    """The index among the segments before an anchor at which its own work starts, or None if it has none."""
    turns = [place for place, each in enumerate(between) if not each.is_set_off and turns_in(each.text.text)]
    if turns and (is_second or turns[-1] == len(between) - 1) and between[-1].after is not Break.STOP:
        return turns[-1]
    if not is_second:
        return None
    free = [place for place, each in enumerate(between) if each.is_phrase and (each.styles or not each.is_bracketed)]
    if not free:
        has_name_after = any(each.is_phrase for each in between)  # "ID (Name), ID (Other)"
        return len(between) if has_name_after or not is_named else None
    semicolons = [place for place, each in enumerate(between) if each.before is Break.SEMICOLON]
    if between[-1].after is Break.SEMICOLON:
        return len(between)  # "ID — Name; ID — Other"
    return semicolons[-1] if semicolons else free[-1]


def _is_dated_name(segments: Sequence[Segment]) -> bool:
    """Whether the segments end as "Name (2020)" does."""
    if len(segments) < 2 or not segments[-1].is_bracketed or not segments[-2].is_phrase:
        return False
    return bool(segments[-1].detail and segments[-1].detail.has(Field.YEAR)) and _is_next_name(segments[-2])


def _is_named_venue(segments: Sequence[Segment]) -> bool:
    """Whether the segments are as in "; Name — XYZ 2020" or "; Name (XYZ 2020)"."""
    if len(segments) != 2 or segments[0].before is not Break.SEMICOLON:
        return False
    name, venue = segments
    return is_detail_of_name(venue, name) and bool(venue.detail and venue.detail.has(Field.VENUE))


def is_detail_of_name(detail: Segment, phrase: Segment) -> bool:
    """Whether a dash or a bracket joins a detail to the name before it."""
    return phrase.is_phrase and _is_next_name(phrase) and (detail.is_bracketed or phrase.after is Break.DASH)


def _is_next_name(phrase: Segment) -> bool:
    name = phrase.text.text.removeprefix("and ")
    return is_short_name(name) and not phrase.is_bracketed and not turns_in(name)
