"""The few words of a work's abstract that the topics have too, which let the coverage report work offline."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from leadcheck.model import Record, digest

_DIGEST_LENGTH = 6  # hexadecimal digits


class Use(NamedTuple):
    """How a text has one term of a topic."""

    term: str  # in the topic's words
    words: str  # in the text's
    times: float  # a loose use counts for less than one


@dataclass(frozen=True)
class TopicWords:
    """What was looked for in a work's abstract, and what was found."""

    work: str  # as `work_digest` gives it
    sought: tuple[str, ...] = ()  # the marks of the topics
    found: tuple[Use, ...] = ()
    has_abstract: bool = True

    def to_json(self) -> dict[str, Any]:
        """The value as a ledger line has it, which is short."""
        found = {use.term: [use.words, int(use.times) if use.times % 1 == 0 else use.times] for use in self.found}
        what = {"found": found} if self.has_abstract else {}
        return {"work": self.work, "sought": " ".join(self.sought), **what}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Builds the value from what `to_json` gave."""
        found = (Use(term, str(words), float(times)) for term, (words, times) in data.get("found", {}).items())
        return cls(data["work"], tuple(data["sought"].split()), tuple(found), "found" in data)


def work_digest(record: Record) -> str:
    """What tells one work's abstract from another's, or from that of its next version."""
    return digest([record.url, record.title, record.version], _DIGEST_LENGTH)
