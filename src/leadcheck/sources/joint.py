"""Letting one request answer several kinds of question, for a service that allows very few requests.

The kinds share a *joint* route, whose subjects are whole questions. The engine batches, stores and replays it as it
does any other route.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from leadcheck.model import asks
from leadcheck.model.question import Answer, AnyQuestion, Ask, Payload, Question, Subject
from leadcheck.sources.protocol import Fetcher, Route


@dataclass(frozen=True)
class Part:
    """A question, as one subject of a joint route."""

    question: AnyQuestion

    def __str__(self) -> str:
        return f"{self.question.ask.name} {self.question.subject}"

    @classmethod
    def parse(cls, stored: str) -> Part:
        """Reads `dblp-name Zeta`."""
        name, _, subject = stored.partition(" ")
        kind = asks.BY_NAME[name]
        return cls(kind.about(kind.parse_subject(subject)))


class JointAsk(Ask[Part, Payload]):
    """The kind of a joint route. No rule asks it; its name is the one under which its batches are stored."""

    def __init__(self, name: str) -> None:
        super().__init__(name, Part.parse)

    def about(self, subject: Part) -> Question[Payload]:
        """The question that a rule asked, and that this part stands for."""
        return subject.question


@dataclass(frozen=True)
class SharedRoute(Route[Subject, Payload]):
    """The route of a kind of question that the engine sends by a joint route."""

    joint: Route[Part, Payload]


def sharing(ask: Ask[Subject, Payload], joint: Route[Part, Payload]) -> SharedRoute[Subject, Payload]:
    """The route for a kind of question that shares its requests with the other kinds of a joint route."""

    def answer_alone(fetcher: Fetcher, subjects: Sequence[Subject]) -> dict[Subject, Answer[Payload]]:
        answers = joint.answer(fetcher, [Part(ask.about(subject)) for subject in subjects])
        return {part.question.subject: answer for part, answer in answers.items()}

    return SharedRoute(ask, joint.service, joint.size, answer_alone, joint)


def carrier_of(route: Route[Any, Any]) -> Route[Any, Any]:
    """The route by which another's questions are sent: its joint route if it has one, and else itself."""
    return route.joint if isinstance(route, SharedRoute) else route
