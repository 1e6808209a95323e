"""Getting inquiries answered: by the services, and by the catalogs where those fail."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from functools import partial

from leadcheck.catalog import catalog_paths
from leadcheck.catalog.answers import Catalogs
from leadcheck.catalog.index import Index
from leadcheck.engine.asked import with_sources_asked
from leadcheck.engine.evidence import Evidence
from leadcheck.engine.resolver import Conclusion, Key, Progress, Resolver, T, conclude
from leadcheck.model import Basis, Claim, Judgement, Lead, Outcome, Result, Verdict
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry
from leadcheck.model.reply import ReplyStore
from leadcheck.rules.case import Context
from leadcheck.rules.judge import judge
from leadcheck.settings import Settings
from leadcheck.sources import services
from leadcheck.sources.secrets import read_secret

OnSettled = Callable[[Mapping[Lead, Result]], None]


class Engine:
    """Judges leads and runs other inquiries, keeping the replies in the store that it is given.

    Use it in a `with` block, which closes its connections. It asks each question once in its lifetime.
    """

    def __init__(
        self, settings: Settings, store: ReplyStore, today: date, *, offline: bool, progress: Progress | None
    ) -> None:
        self.evidence = Evidence(settings, store, offline=offline)
        self.root = settings.root
        self._settings = settings
        self._progress = progress
        services_with_keys = frozenset(service.name for service in services() if read_secret(service.secret))
        self._context = Context(today, settings.sites, services_with_keys)

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.evidence.close()

    def run(self, inquiries: Mapping[Key, Inquiry[T]]) -> dict[Key, Conclusion[T]]:
        """Runs inquiries to their conclusions, with answers from the store and the services but not the catalogs."""
        return Resolver[Key, T](self.evidence, self._progress, pace=self._settings.pace).run(inquiries)

    def judge(self, leads: Iterable[Lead], on_settled: OnSettled | None = None) -> dict[Lead, Judgement]:
        """Judges each lead. One that a failing service left unsettled is judged again with the catalogs.

        While other leads wait for a service, `on_settled` is given the results that nothing can change any more.
        """
        tell = partial(self._tell_settled, on_settled) if on_settled else None
        resolver = Resolver[Lead, Result](self.evidence, self._progress, tell, pace=self._settings.pace)
        conclusions = resolver.run({lead: self._inquiry(lead) for lead in leads})
        judged = {lead: _judgement_of(conclusion, self._context.today) for lead, conclusion in conclusions.items()}
        unsettled = [lead for lead, judgement in judged.items() if judgement.result.provisional]
        return judged | self._judge_with_catalogs(unsettled)

    def _inquiry(self, lead: Lead) -> Inquiry[Result]:
        return with_sources_asked(judge(lead, self._context))

    def _tell_settled(self, on_settled: OnSettled, conclusions: Mapping[Lead, Conclusion[Result]]) -> None:
        results = {lead: _judgement_of(each, self._context.today).result for lead, each in conclusions.items()}
        on_settled({lead: result for lead, result in results.items() if not result.provisional})

    def _judge_with_catalogs(self, leads: Sequence[Lead]) -> dict[Lead, Judgement]:
        """Judges leads again, and returns the judgements that a catalog had a part in."""
        paths = catalog_paths(self._settings) if leads else []
        if not paths:
            return {}
        judged = {}
        with ExitStack() as stack:
            catalogs = Catalogs([stack.enter_context(closing(Index.open(path))) for path in paths])
            for lead in leads:
                answer = partial(self._known_or_catalog_answer, catalogs, lead.claim)
                judgement = _judgement_of(conclude(self._inquiry(lead), answer), self._context.today)
                if judgement.result.basis is Basis.CATALOG:
                    judged[lead] = judgement
        return judged

    def _known_or_catalog_answer(self, catalogs: Catalogs, claim: Claim, question: AnyQuestion) -> AnyAnswer:
        known = self.evidence.known.get(question)
        if known and not known.problem:
            return known
        return catalogs.answer(question, claim)


def _judgement_of(conclusion: Conclusion[Result], today: date) -> Judgement:
    """A rule's result, with what it rests on, the day of its oldest evidence, and whether it is provisional."""
    result, answers = conclusion.value, conclusion.answers
    is_degraded = any(answer.problem for answer in answers)
    batches = sorted({answer.batch for answer in answers if answer.batch})
    if result.verdict is Verdict.UNCHECKED:
        return Judgement(replace(result, basis=None, checked="", provisional=True), batches, is_degraded)

    basis = Basis.CATALOG if any(map(_is_catalog_evidence, answers)) else Basis.PRIMARY
    day = min((answer.day for answer in answers if answer.day), default=today.isoformat())
    could_change = is_degraded and not _is_fully_verified(result)
    provisional = basis is Basis.CATALOG or could_change
    return Judgement(replace(result, basis=basis, checked=day, provisional=provisional), batches, is_degraded)


def _is_catalog_evidence(answer: AnyAnswer) -> bool:
    """Whether a catalog said something in this answer: it gave records, or a definite absence."""
    return answer.from_catalog and (bool(answer.records) or not answer.problem)


def _is_fully_verified(result: Result) -> bool:
    """Whether a lead is verified with no note left unknown, so that a missing answer could add nothing."""
    return result.verdict is Verdict.VERIFIED and all(note.outcome is not Outcome.UNKNOWN for note in result.notes)
