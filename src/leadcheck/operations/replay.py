"""Deriving every verdict again from the stored replies alone."""

from __future__ import annotations

from collections import ChainMap
from dataclasses import dataclass, field
from datetime import date
from functools import lru_cache, partial

from leadcheck.engine.evidence import stored_answers
from leadcheck.engine.resolver import conclude
from leadcheck.ledger.archive import Archive
from leadcheck.ledger.store import open_ledger
from leadcheck.match.decide import RULES
from leadcheck.model import Basis, Lead, Verdict
from leadcheck.model.question import Answer, AnyAnswer, AnyQuestion
from leadcheck.rules.case import Context
from leadcheck.rules.judge import judge
from leadcheck.settings import Settings
from leadcheck.sources import routes

_NO_REPLY: AnyAnswer = Answer(problem="no reply is stored", complete=False)


@dataclass
class Replay:
    """How the stored verdicts compare with those that the stored replies give."""

    agreed: int = 0
    skipped: int = 0  # unchecked, from a catalog, or checked on another machine
    outdated: int = 0  # judged under other rules, which today's need not agree with
    disagreements: list[str] = field(default_factory=list)


def replay(settings: Settings) -> Replay:
    """Judges each stored lead again from its stored replies, with no network, and compares the verdicts."""
    outcome = Replay()
    # An optional service's answers count wherever they were stored, whether or not there is a key now.
    keys = frozenset(route.service.name for route in routes().values())
    with open_ledger(settings.root, write=False) as ledger:
        answers_of = lru_cache(maxsize=256)(partial(stored_answers, Archive(ledger.engine)))
        for entry, batches, day in sorted(ledger.judged(), key=lambda row: row[1] or []):
            stored = entry.result
            if batches is None or stored.basis is not Basis.PRIMARY or stored.verdict is Verdict.UNCHECKED:
                outcome.skipped += 1
                continue
            if entry.rules != RULES:
                outcome.outdated += 1
                continue
            answers: ChainMap[AnyQuestion, AnyAnswer] = ChainMap(*map(answers_of, reversed(batches)))
            inquiry = judge(Lead(entry.claim), Context(date.fromisoformat(day), settings.sites, keys))
            again = conclude(inquiry, partial(_answer, answers)).value
            if (again.verdict, again.reason, again.record) == (stored.verdict, stored.reason, stored.record):
                outcome.agreed += 1
            else:
                outcome.disagreements.append(
                    f"{entry.key}: the ledger says {entry.machine_verdict}, "
                    f"the replies give {again.verdict}/{again.reason}"
                    + ("" if again.record == stored.record else " and another record")
                )
    return outcome


def _answer(answers: ChainMap[AnyQuestion, AnyAnswer], question: AnyQuestion) -> AnyAnswer:
    return answers.get(question, _NO_REPLY)
