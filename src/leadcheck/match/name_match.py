"""What is found when a name is compared with a work."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Strength(IntEnum):
    """How strongly a work claims a name, from weakest to strongest."""

    NONE = 0
    SIBLING = 1  # the work is another version of the name
    MENTION = 2  # the work only speaks of the name
    RELATIVE = 3  # the work's name contains this one, or this one contains the work's
    LIKELY = 4  # it belongs, unless the name is older than the work
    INTRODUCED = 5  # the work presents the name as its own
    HEADS = 6  # the title starts with the name


class Appearance(Enum):
    """In what form a work shows a name."""

    WRITTEN = auto()  # any form but those below
    IN_TITLE = auto()
    SHARED = auto()  # the name of its repo, or the first word of its name: a relative's may be the same
    FIRST_VERSION = auto()  # the work's name, with a `1` added or left out
    BLENDED = auto()  # put together from the starts or the initials of some of the title's words

    @property
    def is_derived(self) -> bool:
        """Whether the name was worked out from the title, which does not write it."""
        return self in (Appearance.FIRST_VERSION, Appearance.BLENDED)


@dataclass(frozen=True)
class NameMatch:
    """How a name relates to a work, with the evidence."""

    strength: Strength
    how: str = "is not in the title or abstract"  # completes "The name …"
    quote: str = ""
    appearance: Appearance = Appearance.WRITTEN

    @property
    def belongs(self) -> bool:
        """Whether the name is the work's own, with no need to look at other works."""
        return self.strength >= Strength.INTRODUCED
