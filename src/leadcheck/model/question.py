"""What the rules ask and the sources answer: the seam between the pure side and the network."""

from __future__ import annotations

from collections.abc import Callable, Generator, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

from leadcheck.model.works import FullText

Subject = TypeVar("Subject", bound=Hashable)
Payload = TypeVar("Payload")
Payload_co = TypeVar("Payload_co", covariant=True)
T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Ask(Generic[Subject, Payload]):
    """A kind of question, with the type of its subject and of what its answer holds. `asks` lists them."""

    name: str  # as the database stores it
    parse_subject: Callable[[str], Subject]

    def about(self, subject: Subject) -> Question[Payload]:
        """The question of this kind about one subject."""
        return Question(self, subject)


class Question(NamedTuple, Generic[Payload]):
    """One kind of question about one subject."""

    ask: Ask[Any, Payload]
    subject: Any


@dataclass(frozen=True)
class Answer(Generic[Payload_co]):
    """Records, a definite absence (no records, `complete`), or a `problem`: the source did not answer."""

    records: tuple[Payload_co, ...] = ()
    complete: bool = True  # False where a search was cut short, so that what it lacks may still exist
    problem: str = ""
    rate_limited: bool = False
    is_walled: bool = False  # the `problem` is no outage: a bot challenge, or HTTP 401 or 403, turned the script away
    refusal: str = ""  # why leadcheck itself would not ask, as with a private address
    from_catalog: bool = False
    day: str = ""
    batch: int = 0  # the stored replies that it was read from

    @property
    def record(self) -> Payload_co | None:
        """The first record, if there is one."""
        return self.records[0] if self.records else None

    @property
    def is_outage(self) -> bool:
        """Whether the source did not answer, and may do so later. A wall would turn the script away again."""
        return bool(self.problem) and not self.is_walled

    @property
    def is_exhaustive(self) -> bool:
        """Whether the source answered, and gave all that it has."""
        return self.complete and not self.problem


AnyAsk = Ask[Any, Any]
AnyQuestion = Question[Any]
AnyAnswer = Answer[Any]
# A pure computation that yields questions, is sent their answers, and returns its conclusion.
Inquiry = Generator[Sequence[AnyQuestion], Sequence[AnyAnswer], T]


def found(*records: Payload | None) -> Answer[Payload]:
    """A whole answer with these records. With none, it says that there is no such thing."""
    return Answer(tuple(record for record in records if record))


def text_in(answer: Answer[FullText]) -> str:
    """The text that an answer holds, or ""."""
    return answer.record.text if answer.record else ""


def ask(kind: Ask[Subject, Payload], subject: Subject) -> Inquiry[Answer[Payload]]:
    """Asks one question, and returns its answer."""
    (answer,) = yield [kind.about(subject)]
    return answer


def ask_all(questions: Sequence[Question[Payload]]) -> Inquiry[list[Answer[Payload]]]:
    """Asks several questions at once, so that they can share a round of requests."""
    return list((yield questions))
