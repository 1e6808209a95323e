"""A file's sections, and what their headings say that they hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from leadcheck.reading.item import Item, ItemKind
from leadcheck.text.cues import cue
from leadcheck.text.misconception_cues import belief_cue
from leadcheck.text.normalise import collapse_spaces

_LONGEST_LIST_NAME = 40  # characters; a longer heading is a subject that happens to have such a word


@dataclass(eq=False)
class Section:
    """The items between one heading and the next."""

    heading: Item | None = None
    above: tuple[Item, ...] = ()  # the enclosing headings, less the document's title
    is_title: bool = True
    items: list[Item] = field(default_factory=list)

    @cached_property
    def name(self) -> str:
        """The words of its heading."""
        return collapse_spaces(self.heading.text.text) if self.heading else ""

    def says(self, cue_name: str) -> bool:
        """Whether its heading, or one above it, has a word of this list."""
        return any(cue(cue_name).search(words) for words in (self.name, *(each.text.text for each in self.above)))

    @cached_property
    def is_reference_list(self) -> bool:
        """Whether it is headed "References" or the like, so that each of its paragraphs is an entry."""
        headings = (each.text.text for each in (self.heading, *self.above[-1:]) if each)
        bare = (words.strip("0123456789.、:：[]【】 ") for words in headings if len(words) < _LONGEST_LIST_NAME)
        return any(cue("reference_heading").fullmatch(words) for words in bare)

    @cached_property
    def is_about_other_things(self) -> bool:
        """Whether it lists questions, topics or the like, so that only an identifier makes a lead in it."""
        is_other = self.says("other_heading") or (self.says("topic_heading") and not self.is_title)
        return is_other and not self.is_reference_list

    @cached_property
    def lists_misconceptions(self) -> bool:
        """Whether its heading, or the one above it, is "Misconceptions" or the like."""
        # The sources on them may stand under such a heading too.
        if self.is_reference_list or (cue("lead_heading").search(self.name) and not names_misconceptions(self.name)):
            return False
        return any(names_misconceptions(each.text.text) for each in (self.heading, *self.above[-1:]) if each)


def names_misconceptions(heading: str) -> bool:
    """Whether a heading announces false beliefs, and not works about them."""
    return bool(belief_cue("misconception").search(heading)) and not belief_cue("about_works").search(heading)


def split_sections(items: Sequence[Item]) -> list[Section]:
    """The sections of a file, in order. The first holds what stands before any heading."""
    levels = [item.level for item in items if item.kind is ItemKind.HEADING]
    title_level = levels[0] if levels and all(level > levels[0] for level in levels[1:]) and levels[0] < 7 else 0
    sections = [Section()]
    enclosing: list[Item] = []
    for item in items:
        if item.kind is ItemKind.HEADING:
            enclosing = [each for each in enclosing if each.level < item.level]
            above = tuple(each for each in enclosing if each.level != title_level)
            sections.append(Section(item, above, item.level == title_level))
            enclosing.append(item)
        else:
            sections[-1].items.append(item)
    return sections
