"""Testing each route on the real service, with one question that has a known answer and one that has none."""

from __future__ import annotations

import random
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing
from dataclasses import dataclass
from typing import Any

from leadcheck.errors import LeadcheckError
from leadcheck.model.question import AnyAnswer
from leadcheck.model.reply import Reply
from leadcheck.settings import Settings
from leadcheck.sources import routes, services
from leadcheck.sources.canaries import canaries_for, invent_word
from leadcheck.sources.fetchers import LiveFetcher, answers_of
from leadcheck.sources.http.gateway import Gateway
from leadcheck.sources.protocol import Route, Service
from leadcheck.sources.secrets import read_secret

AnyRoute = Route[Any, Any]
# Takes how many routes are done, how many there are, and the services that are still being asked.
Progress = Callable[[int, int, Sequence[str]], None]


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
    chosen = _routes_without(skipped)
    with ExitStack() as stack:
        workers = {service.name: stack.enter_context(ThreadPoolExecutor(1)) for service in services()}
        # The gateway is closed first, so that an interrupted run does not sit out the waits.
        gateway = stack.enter_context(closing(Gateway(settings)))
        jobs = {workers[route.service.name].submit(probe_route, gateway, route): route for route in chosen}
        for done, _ in enumerate(as_completed(jobs), 1):
            if progress:
                awaited = {route.service.name for job, route in jobs.items() if not job.done()}
                progress(done, len(jobs), sorted(awaited))
    by_service: dict[Service, list[RouteHealth]] = {service: [] for service in services()}
    for job, route in jobs.items():
        by_service[route.service].append(job.result())
    return [ServiceHealth(each.name, _describe_key(each), tuple(its)) for each, its in by_service.items() if its]


def probe_route(gateway: Gateway, route: AnyRoute) -> RouteHealth:
    """Asks a route about a known subject and an invented one, both picked afresh so that no cache holds the reply."""
    canaries, word = canaries_for(route.ask), invent_word()
    known, *others = random.sample(list(canaries.known), len(canaries.known))
    invented = canaries.invent(word)
    subjects = [known, invented] if invented else [known]
    if route.size > len(subjects):
        subjects += others[:1]  # a companion costs no request, and varies the one that is sent
    answers = _ask(gateway, route, subjects)

    trials = [_trial(known, answers[known], canaries.fault_in_known(known, answers[known]), exists=True)]
    if invented:
        fault = canaries.fault_in_invented(word, answers[invented])
        trials.append(_trial(invented, answers[invented], fault, exists=False))
    is_used = not canaries.needs_key or bool(read_secret(route.service.secret))
    return RouteHealth(route.ask.name, canaries.needed_for, is_used, tuple(trials))


def _routes_without(skipped: Collection[str]) -> list[AnyRoute]:
    """The routes that are not skipped. Raises LeadcheckError for a name that is no route's and no service's."""

    def names_of(route: AnyRoute) -> set[str]:
        return {route.ask.name, route.service.name.lower()}

    unwanted = {name.lower() for name in skipped}
    if unknown := unwanted.difference(*map(names_of, routes().values())):
        choices = ", ".join(service.name for service in services())
        raise LeadcheckError(f"there is no service or route named {min(unknown)!r}; the services are {choices}")
    return [route for route in routes().values() if unwanted.isdisjoint(names_of(route))]


def _ask(gateway: Gateway, route: AnyRoute, subjects: Sequence[str]) -> dict[str, AnyAnswer]:
    """A route's answers about some subjects, which are asked in as few batches as it allows."""
    parsed = [route.ask.parse_subject(subject) for subject in subjects]
    answers: dict[Any, AnyAnswer] = {}
    for start in range(0, len(parsed), route.size):
        answers |= answers_of(route, LiveFetcher(gateway, _NoCache()), parsed[start : start + route.size])
    return {subject: answers[each] for subject, each in zip(subjects, parsed, strict=True)}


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
