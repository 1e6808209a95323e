"""Looking for a figure in a source, which may give it in another unit, to more places, or in a table."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby

from leadcheck.chapters.figures.counted import abbreviations_in, is_akin, is_distinctive
from leadcheck.chapters.figures.mentions import Mention, mentions_in
from leadcheck.chapters.figures.quantities import Hedge, Quantity, Unit, is_share, kind_of
from leadcheck.chapters.figures.table_labels import Labels, is_tabular, row_head, table_words
from leadcheck.ledger.sightings import FigureOutcome
from leadcheck.model.source_text import Block, BlockKind, SourceText
from leadcheck.text.patterns import lazy

LOOKUP = 1  # raise it when the look-up finds what it used to miss: `verify` then looks again for what was missed
_NEAR = Decimal("0.05")  # "about" allows this share, even where the figure does not round so
_SENTENCE_REACH = 250  # characters
# Matches ". T"; does not match ". 5".
_SENTENCE_END = lazy(r"(?<=[.!?]) (?=[A-Z])|。")
# Digits that may be one number or two. Matches "10 000" and "2,4"; does not match "10, 000".
_AMBIGUOUS_GAP = lazy(r"(?<=\d) (?=\d{3}(?!\d))|(?<=\d),(?=\d\d?(?!\d))")
# A space that typesetting may have put in a number. Matches "12, 342"; does not match "12, 34".
_SPACED_THOUSANDS = lazy(r"(?<=\d,) (?=\d{3}(?!\d))")
# What shows that "128, 256" are members of a list. Matches " and 512" and ", 64"; does not match " visits".
_LIST_GOES_ON = lazy(r"(?:,? (?:and|or)|,) \d")
# Matches "128, 256, 512"; does not match "12, 342" or "1, 200, 000".
_LIST = lazy(r"\d+(?:, [1-9]\d\d){2}")


@dataclass(frozen=True)
class Place:
    """One use of a figure in a source."""

    block: Block
    start: int  # in the block's text
    end: int
    column: str = ""  # the header of its cell, in a table
    row_heads: tuple[str, ...] = field(default=(), compare=False)  # of all the rows of that table


@dataclass(frozen=True)
class Sighting:
    """What a source has of a figure, and where."""

    outcome: FigureOutcome
    places: tuple[Place, ...] = ()


@dataclass(frozen=True)
class _Use:
    """A number in a source, with the words that may say what it is."""

    mention: Mention
    place: Place
    table: str | None  # the words of its table, if it stands in one
    is_piece: bool = False  # it may be only some digits of a longer number

    @cached_property
    def labels(self) -> tuple[Labels, ...]:
        """The words that bear on the number, the nearest first."""
        block, start, end = self.place.block, self.place.start, self.place.end
        if self.table is None:
            before = _SENTENCE_END.split(block.text[max(0, start - _SENTENCE_REACH) : start])[-1]
            return (Labels.of(f"{before} {_SENTENCE_END.split(block.text[end : end + _SENTENCE_REACH])[0]}"),)
        if self.place.column:
            return Labels.of(self.place.column), Labels.of(block.text.partition(" | ")[0]), Labels.of(block.caption)
        return Labels.of(row_head(block.text, start)), Labels.of(self.table)

    @cached_property
    def units(self) -> frozenset[Unit]:
        """The units that the nearest words to name any give. With more than one, the number's can't be told."""
        return next((labels.units for labels in self.labels if labels.units), frozenset())

    @property
    def has_own_label(self) -> bool:
        """Whether its own column, or the head of its line, gives the number a unit, though maybe an unknown one."""
        nearest = self.labels[0]
        return self.table is not None and (bool(nearest.units) or (nearest.has_brackets and not self.place.column))

    @property
    def scores(self) -> frozenset[str]:
        """The scores that the number may be."""
        if self.table is not None and self.place.column:
            return next((labels.scores for labels in self.labels if labels.scores), frozenset())
        return frozenset({self.mention.quantity.score} - {""}).union(*(labels.scores for labels in self.labels))


class SourceFigures:
    """The numbers of a source, read once."""

    def __init__(self, source: SourceText) -> None:
        self._abbreviations = abbreviations_in(block.text for block in source.blocks)
        self._uses = list(_uses(source.blocks, self._abbreviations))

    def look_up(self, value: str) -> Sighting:
        """The best that the source has for a figure in its standard spelling, with every place where it has that."""
        wanted = Quantity.from_spelling(value)
        wanted = replace(wanted, thing=self._abbreviations.get(kind_of(wanted.thing), wanted.thing))
        low, high = _span(wanted)
        exact: list[Place] = []
        near: list[tuple[Decimal, Place]] = []
        unsure: list[Place] = []
        for use in self._uses:
            for number, is_sure in _readings(wanted, use, low, high):
                if is_sure and number == wanted.number:
                    exact.append(use.place)
                elif is_sure:
                    near.append((abs(number - wanted.number), use.place))
                elif number == wanted.number or wanted.hedge or (use.table is not None and wanted.number % 1):
                    unsure.append(use.place)
        nearest = [place for _, place in sorted(near, key=lambda each: each[0])]
        for outcome, places in (
            (FigureOutcome.FOUND, exact),
            (FigureOutcome.FOUND if wanted.hedge else FigureOutcome.ROUNDED, nearest),
            (FigureOutcome.UNSURE, unsure),
        ):
            if places:
                return Sighting(outcome, tuple(dict.fromkeys(places)))
        return Sighting(FigureOutcome.ABSENT)


def _uses(blocks: Sequence[Block], abbreviations: Mapping[str, str]) -> Iterator[_Use]:
    row_heads = list(_row_heads(blocks))
    for index, block in enumerate(blocks):
        mentions = mentions_in(block.text)
        table = table_words(blocks, index) if is_tabular(block) else None
        pieces: set[Mention] = set()
        if _AMBIGUOUS_GAP.search(block.text):
            apart = [each for each in mentions_in(_AMBIGUOUS_GAP.sub(";", block.text)) if each.is_bare or table]
            # In a table of plain lines, a space parts the cells.
            pieces |= _pieces(apart, [each for each in mentions if each.is_sample_size or table is None])
            mentions += apart
        if _SPACED_THOUSANDS.search(block.text):
            joined = mentions_in(_SPACED_THOUSANDS.sub("\u200b", block.text))
            pieces |= _pieces(mentions, [each for each in joined if not _may_be_list(each, block.text)])
            mentions += joined
        columns = block.header.split(" | ") if block.kind is BlockKind.ROW and " | " in block.text else []
        for mention in dict.fromkeys(mentions):
            cell = block.text.count(" | ", 0, mention.start) if columns else 0
            column = columns[cell] if cell < len(columns) else ""
            place = Place(block, mention.start, mention.end, column, row_heads[index])
            yield _Use(_spelled_out(mention, abbreviations), place, table, mention in pieces)


def _pieces(apart: Sequence[Mention], joined: Sequence[Mention]) -> set[Mention]:
    """The numbers of one reading of a text that are only a part of a number in another."""
    whole = {offset: each for each in joined if not each.is_in_name for offset in range(each.start, each.end)}
    return {
        each
        for each in set(apart) - set(joined)
        if (around := whole.get(each.start)) and around.quantity.number != each.quantity.number
    }


def _may_be_list(joined: Mention, text: str) -> bool:
    """Whether what reads as one number with spaces after its commas is as likely to be several."""
    is_led = text.endswith(", ", 0, joined.start) and text[: joined.start - len(", ")][-1:].isdigit()
    return not joined.is_sample_size and bool(
        is_led or _LIST.match(text, joined.start) or _LIST_GOES_ON.match(text, joined.end)
    )


def _spelled_out(mention: Mention, abbreviations: Mapping[str, str]) -> Mention:
    """The mention with the noun that the source's own abbreviation after it stands for."""
    meant = [abbreviations[kind] for kind in map(kind_of, mention.nouns) if kind in abbreviations]
    return replace(mention, nouns=(*mention.nouns, *meant)) if meant else mention


def _row_heads(blocks: Sequence[Block]) -> Iterator[tuple[str, ...]]:
    """For each block, the first cells of the rows of its table."""
    for (kind, *_), group in groupby(blocks, lambda block: (block.kind, block.header, block.caption)):
        run = list(group)
        heads = (block.text.partition(" | ")[0].strip() for block in run if kind is BlockKind.ROW)
        yield from [tuple(dict.fromkeys(heads))] * len(run)


def _span(wanted: Quantity) -> tuple[Decimal, Decimal]:
    """The least and the greatest number that the figure could stand for."""
    number = wanted.number
    step = Decimal(1).scaleb(int(number.normalize().as_tuple().exponent))  # of its last digit that is not 0
    if wanted.hedge is Hedge.OVER:
        return number, number + step * Decimal("0.999")
    if wanted.hedge is Hedge.UNDER:
        return max(number - step, number / 2), number
    # A round number such as 100 may be exact, so 60 is not taken to round to it.
    slack = step / 2 if step <= 1 else min(step / 2, number * _NEAR)
    slack = max(slack, number * _NEAR) if wanted.hedge else slack
    return number - slack, number + slack


def _readings(wanted: Quantity, use: _Use, low: Decimal, high: Decimal) -> Iterator[tuple[Decimal, bool]]:
    """Each number between two bounds that a use may be in the figure's terms, and whether it surely is."""
    given = use.mention.quantity
    if use.mention.is_vague and given.unit and (given.number, given.unit) != (wanted.number, wanted.unit):
        return iter(())  # "half" is no evidence for 48%
    if wanted.unit:
        readings = _as_measure(wanted, use)
    elif wanted.thing or (wanted.number % 1 == 0 and not wanted.score):
        readings = _as_count(wanted, use)
    else:
        readings = _as_score(wanted, use)
    return ((number, is_sure and not use.is_piece) for number, is_sure in readings if low <= number <= high)


def _as_measure(wanted: Quantity, use: _Use) -> Iterator[tuple[Decimal, bool]]:
    """The readings of a use as a figure with a unit."""
    assert wanted.unit
    given, is_in_table = use.mention.quantity, use.table is not None
    if given.unit:
        if given.measures == wanted.measures:
            yield given.number * given.unit.size / wanted.unit.size, True
        elif {given.measures, wanted.measures} == {"share", "points"}:
            yield given.number, False
        elif (given.measures, wanted.measures) == ("multiple", "share") and given.number > 1:
            # 1.25× is 25% more, or 20% less.
            yield from (((given.number - 1) * 100, False), (round(100 - 100 / given.number, 0), False))
        elif (given.measures, wanted.measures) == ("share", "multiple"):
            yield 1 + given.number / 100, False
        return
    if use.mention.is_in_name:
        if wanted.measures == "bits":  # "INT4"
            yield given.number, False
        return
    if given.thing and not is_in_table:
        # "1,200 tokens in a second"
        if wanted.measures.endswith(" rate") and kind_of(given.thing) == kind_of(wanted.measures.split()[0]):
            yield given.number, False
        return
    yield from _as_bare_measure(wanted.unit, use)


def _as_bare_measure(wanted: Unit, use: _Use) -> Iterator[tuple[Decimal, bool]]:
    """The readings of a number whose unit only the words further off can tell."""
    given, is_in_table, told = use.mention.quantity, use.table is not None, use.units
    has_other_unit = is_in_table and bool(use.labels[0].units)
    is_told = is_in_table and len(told) == 1 and (bool(use.labels[0].units) or not use.has_own_label)
    for unit in told if is_in_table else ():
        if unit.measures == wanted.measures:
            yield given.number * unit.size / wanted.size, is_told
    if wanted.measures in ("share", "points"):
        is_score = any(map(is_share, use.scores)) and (is_in_table or bool(given.score) or given.number % 1 > 0)
        if given.number <= 1:
            yield given.number * 100, is_score and wanted.measures == "share"
        if is_score and given.number > 1 and not has_other_unit:
            yield given.number, wanted.measures == "share"
    is_hinted = any(unit.measures == wanted.measures for unit in told) and not use.mention.is_words
    if not has_other_unit and (is_in_table or given.number % 1 or is_hinted or given.number > 10):
        yield given.number, False


def _as_score(wanted: Quantity, use: _Use) -> Iterator[tuple[Decimal, bool]]:
    """The readings of a use as a score, or as a decimal that the chapter gives no name."""
    given = use.mention.quantity
    if use.mention.is_in_name or (wanted.score and given.measures not in ("", "share", "points")):
        return
    is_sure = wanted.score in use.scores or not wanted.score
    yield given.number, is_sure
    if is_share(wanted.score) or not wanted.score:
        is_sure = is_sure and bool(wanted.score or given.measures == "share")
        yield (given.number * 100 if given.number <= 1 else given.number / 100), is_sure


def _as_count(wanted: Quantity, use: _Use) -> Iterator[tuple[Decimal, bool]]:
    """The readings of a use as a count or a size."""
    mention, given, kind = use.mention, use.mention.quantity, kind_of(wanted.thing)
    if given.unit:
        return
    is_named = any(kind in labels.kinds for labels in use.labels)
    if not wanted.thing:
        is_like = given.number >= 1000 or mention.is_sample_size or bool(given.thing)
    elif given.thing and use.table is None:
        is_like = kind in map(kind_of, mention.nouns) or (
            is_distinctive(given.number) and not mention.is_in_name and is_akin(wanted.thing, mention.nouns)
        )
    else:
        is_model_size = kind == "parameters" and mention.scale >= 10**6
        is_sample = mention.is_sample_size and kind in ("participants", "examples", "students", "users")
        is_plain = not mention.is_in_name and not given.score
        is_like = is_model_size or is_sample or (is_named and (is_plain or mention.scale > 1))
    yield given.number, is_like
    # 128K is 128,000 or 131,072.
    if mention.scale == 1000:
        yield given.number * Decimal("1.024"), is_like and given.number * Decimal("1.024") == wanted.number
    elif given.number % 1024 == 0 and given.number / Decimal("1.024") == wanted.number:
        yield wanted.number, is_like
    if use.table is not None and mention.scale == 1:
        for scale in next((labels.scales for labels in use.labels if labels.scales), frozenset()):
            yield given.number * scale, is_named or not wanted.thing
