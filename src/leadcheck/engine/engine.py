"""Getting inquiries answered: by the services, and by the catalogs where those fail."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date
from functools import partial

from leadcheck.catalog import catalog_paths
from leadcheck.catalog.answers import Catalogs
from leadcheck.catalog.index import Index
from leadcheck.engine.evidence import Evidence
from leadcheck.engine.resolver import Conclusion, Key, Progress, Resolver, T, conclude
from leadcheck.model import Basis, Claim, Judgement, Lead, Outcome, Result, Verdict
from leadcheck.model.question import AnyAnswer, AnyQuestion, Inquiry
from leadcheck.model.reply import ReplyStore
from leadcheck.rules.case import Context
from leadcheck.rules.judge import judge
from leadcheck.settings import Settings
from leadcheck.sources import routes
from leadcheck.sources.http.transfer import secret_of


class Engine:
    def __init__(
        self, settings: Settings, store: ReplyStore, today: date, *, offline: bool, progress: Progress | None
    ) -> None:
        self._settings, self._progress = settings, progress
        self.evidence = Evidence(settings, store, offline=offline)
        keys = frozenset(route.service.name for route in routes().values() if secret_of(route.service))
        self._context = Context(today, settings.sites, keys)

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *_: object) -> None:
        self.evidence.close()

    def run(self, inquiries: Mapping[Key, Inquiry[T]]) -> dict[Key, Conclusion[T]]:
        return Resolver[Key, T](self.evidence, self._progress).run(inquiries)

    def judge(self, leads: Iterable[Lead]) -> dict[Lead, Judgement]:
        conclusions = self.run({lead: judge(lead, self._context) for lead in leads})
        judged = {lead: self._stamped(conclusion) for lead, conclusion in conclusions.items()}
        wanting = [lead for lead, judgement in judged.items() if judgement.result.provisional]
        with ExitStack() as stack:
            paths = catalog_paths(self._settings) if wanting else []
            catalogs = Catalogs([stack.enter_context(closing(Index.open(path))) for path in paths])
            for lead in wanting if paths else ():
                second = self._stamped(
                    conclude(judge(lead, self._context), partial(self._either, catalogs, lead.claim))
                )
                if second.result.basis is Basis.CATALOG:
                    judged[lead] = second
        return judged

    def _either(self, catalogs: Catalogs, claim: Claim, question: AnyQuestion) -> AnyAnswer:
        live = self.evidence.known.get(question)
        return live if live and not live.problem else catalogs.answer(question, claim)

    def _stamped(self, conclusion: Conclusion[Result]) -> Judgement:
        result, answers = conclusion.value, conclusion.answers
        is_degraded = any(answer.problem for answer in answers)
        basis: Basis | None = (
            Basis.CATALOG if any(a.from_catalog and (a.records or not a.problem) for a in answers) else Basis.PRIMARY
        )
        day = min((answer.day for answer in answers if answer.day), default=self._context.today.isoformat())
        if result.verdict is Verdict.UNCHECKED:
            basis, day = None, ""
        is_whole = result.verdict is Verdict.VERIFIED and all(
            note.outcome is not Outcome.UNKNOWN for note in result.notes
        )
        provisional = result.verdict is Verdict.UNCHECKED or basis is Basis.CATALOG or (is_degraded and not is_whole)
        batches = sorted({answer.batch for answer in answers if answer.batch})
        return Judgement(replace(result, basis=basis, checked=day, provisional=provisional), batches, is_degraded)
