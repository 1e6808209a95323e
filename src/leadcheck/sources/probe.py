"""Testing each route on the real service, with one question that has a known answer and one that has none."""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

from leadcheck.errors import LeadcheckError
from leadcheck.model.question import AnyAnswer, AnyQuestion
from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources import routes, services
from leadcheck.sources.canaries import Canaries, canaries_for, invent_word
from leadcheck.sources.fetchers import LiveFetcher, answers_of
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.joint import Part, carrier_of
from leadcheck.sources.protocol import Route, Service
from leadcheck.sources.secrets import read_secret

AnyRoute = Route[Any, Any]
Answers = dict[AnyQuestion, AnyAnswer]
# Takes how many questions are answered, how many there are, and the services that are still being asked.
Progress = Callable[[int, int, Sequence[str]], None]

_SUBJECTS_A_QUIZ = 3  # the known one, the invented one and a companion


@dataclass(frozen=True)
class Trial:
    """One question that was put to a route, and how it went."""

    subject: str
    exists: bool  # whether the subject is a known one, and not an invented one
    is_answered: bool
    fault: str  # "" if the reply was right


@dataclass(frozen=True)
class RouteHealth:
    """How one route did."""

    name: str
    needed_for: str
    is_used: bool  # False if leadcheck asks it only with a key, and there is none
    trials: tuple[Trial, ...]

    @property
    def is_right(self) -> bool:
        """Whether every question got the right reply."""
        return not any(trial.fault for trial in self.trials)


@dataclass(frozen=True)
class ServiceHealth:
    """How the routes of one service did."""

    name: str
    key: str  # says whether its key is set, and never holds the key
    routes: tuple[RouteHealth, ...]

    @property
    def is_reachable(self) -> bool:
        """Whether the service answered any question, rightly or not."""
        return any(trial.is_answered for route in self.routes for trial in route.trials)

    @property
    def problem(self) -> str:
        """Why the service answered nothing, or "" if it is reachable."""
        return "" if self.is_reachable else self.routes[0].trials[0].fault


def probe_services(
    settings: Settings, skipped: Collection[str] = (), progress: Progress | None = None
) -> list[ServiceHealth]:
    """Tests every route but those that are skipped, by their own name or their service's.

    The services are asked side by side, each at its own pace.
    """
    quizzes = [_Quiz.draw(route) for route in _routes_without(skipped)]
    answers = _ask_side_by_side(settings, [question for quiz in quizzes for question in quiz.questions], progress)
    by_service: dict[Service, list[RouteHealth]] = {service: [] for service in services()}
    for quiz in quizzes:
        by_service[quiz.route.service].append(quiz.mark(answers))
    return [ServiceHealth(each.name, _describe_key(each), tuple(its)) for each, its in by_service.items() if its]


@dataclass(frozen=True)
class _Quiz:
    """What one route is asked in this run."""

    route: AnyRoute
    canaries: Canaries
    known: str
    word: str
    invented: str  # made of `word`; "" for a route about which nothing can be invented
    companion: str  # a further known subject, which only varies a batch; "" where it would cost a request

    @classmethod
    def draw(cls, route: AnyRoute) -> _Quiz:
        """Picks the subjects at random, so that no cache is likely to hold the reply."""
        canaries, word = canaries_for(route.ask), invent_word()
        known, *others = random.sample(list(canaries.known), len(canaries.known))
        companion = others[0] if others and route.size >= _SUBJECTS_A_QUIZ else ""
        return cls(route, canaries, known, word, canaries.invent(word), companion)

    @property
    def questions(self) -> list[AnyQuestion]:
        """The questions to send."""
        return [self._about(subject) for subject in (self.known, self.invented, self.companion) if subject]

    def mark(self, answers: Answers) -> RouteHealth:
        """Judges the route by the answers to its questions."""
        answer = answers[self._about(self.known)]
        trials = [_trial(self.known, answer, self.canaries.fault_in_known(self.known, answer), exists=True)]
        if self.invented:
            answer = answers[self._about(self.invented)]
            fault = self.canaries.fault_in_invented(self.word, answer)
            trials.append(_trial(self.invented, answer, fault, exists=False))
        is_used = not self.canaries.needs_key or bool(read_secret(self.route.service.secret))
        return RouteHealth(self.route.ask.name, self.canaries.needed_for, is_used, tuple(trials))

    def _about(self, subject: str) -> AnyQuestion:
        return self.route.ask.about(self.route.ask.parse_subject(subject))


def _routes_without(skipped: Collection[str]) -> list[AnyRoute]:
    """The routes that are not skipped. Raises LeadcheckError for a name that is no route's and no service's."""

    def names_of(route: AnyRoute) -> set[str]:
        return {route.ask.name, route.service.name.lower()}

    unwanted = {name.lower() for name in skipped}
    if unknown := unwanted.difference(*map(names_of, routes().values())):
        choices = ", ".join(service.name for service in services())
        raise LeadcheckError(f"there is no service or route named {min(unknown)!r}; the services are {choices}")
    return [route for route in routes().values() if unwanted.isdisjoint(names_of(route))]


def _ask_side_by_side(settings: Settings, questions: Sequence[AnyQuestion], progress: Progress | None) -> Answers:
    """Asks all the services at once, and each one batch at a time."""
    answers: Answers = {}
    with ExitStack() as stack:
        workers = {service: stack.enter_context(ThreadPoolExecutor(1)) for service in services()}
        # The gateway is closed first, so that an interrupted run does not sit out the waits.
        gateway = stack.enter_context(closing(Gateway(settings)))
        jobs = {
            workers[carrier.service].submit(_ask, gateway, carrier, subjects): carrier.service.name
            for carrier, subjects in _batches(questions)
        }
        for finished in as_completed(jobs):
            answers |= finished.result()
            if progress:
                progress(len(answers), len(questions), sorted({name for job, name in jobs.items() if not job.done()}))
    return answers


def _batches(questions: Sequence[AnyQuestion]) -> Iterator[tuple[AnyRoute, list[Any]]]:
    """The fewest batches that hold the questions, each with the route that carries it in a real run."""
    by_carrier: dict[AnyRoute, list[Any]] = {}
    for question in questions:
        route = routes()[question.ask]
        carrier = carrier_of(route)
        by_carrier.setdefault(carrier, []).append(question.subject if carrier is route else Part(question))
    for carrier, subjects in by_carrier.items():
        for start in range(0, len(subjects), carrier.size):
            yield carrier, subjects[start : start + carrier.size]


def _ask(gateway: Gateway, carrier: AnyRoute, subjects: Sequence[Any]) -> Answers:
    answers = answers_of(carrier, LiveFetcher(gateway, _NoCache()), subjects)
    return {carrier.ask.about(subject): answer for subject, answer in answers.items()}


def _trial(subject: str, answer: AnyAnswer, fault_if_answered: str, *, exists: bool) -> Trial:
    """How a question went. One that got no answer has failed, whatever was expected."""
    problem = answer.problem or answer.refusal
    return Trial(subject, exists, is_answered=not problem, fault=problem or fault_if_answered)


def _describe_key(service: Service) -> str:
    if service.secret is None:
        return ""
    state = "set" if read_secret(service.secret) else "not set"
    return f"{service.secret.variable} is {state}"


class _NoCache:
    """A cache that keeps nothing, so that a probe always reaches the service."""

    def find(self, request_key: str) -> Reply | None:
        return None

    def keep(self, request_key: str, reply: Reply) -> Reply:
        return reply
