"""Which sources an inquiry asked, so that a report can say where a work was looked for."""

from __future__ import annotations

from dataclasses import replace

from leadcheck.model import Result, Verdict
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry
from leadcheck.rules.sites import host_of
from leadcheck.sources import routes

_CATALOG = "a local catalog"


def with_sources_asked(inquiry: Inquiry[Result]) -> Inquiry[Result]:
    """The same inquiry. A result that rejects or doubts its lead also names the sources that did and did not answer."""
    answers: dict[AnyQuestion, AnyAnswer] = {}
    try:
        questions = next(inquiry)
        while True:
            given = yield questions
            answers.update(zip(questions, given, strict=True))
            questions = inquiry.send(given)
    except StopIteration as done:
        result: Result = done.value
    return _with_sources(result, answers) if result.verdict in (Verdict.REJECTED, Verdict.REVIEW) else result


def _with_sources(result: Result, answers: dict[AnyQuestion, AnyAnswer]) -> Result:
    answered, unanswered = set(), set()
    for question, answer in answers.items():
        if answer.problem or answer.from_catalog:
            unanswered.add(_source_of(question))
        if not (answer.problem or answer.refusal):
            answered.add(_CATALOG if answer.from_catalog else _source_of(question))
    return replace(
        result,
        asked=tuple(sorted(answered - unanswered, key=str.lower)),
        unanswered=tuple(sorted(unanswered, key=str.lower)),
    )


def _source_of(question: AnyQuestion) -> str:
    """The name of the service that takes a question; for a page of any site, that of its host."""
    service = routes()[question.ask].service
    return (host_of(str(question.subject)) if service.is_anywhere else "") or service.name
