"""The engine on its own, with a store in memory and no ledger."""

import subprocess
import sys

import pytest
from world import down

from leadcheck.engine.engine import Engine
from leadcheck.engine.evidence import stored_answers
from leadcheck.engine.memory import MemoryStore
from leadcheck.model import Basis, Verdict, asks
from leadcheck.reading.lead_files import distinct_leads, read_lead_files
from leadcheck.settings import load_settings
from leadcheck.workspace import clock

LINES = ("KIVI — 2402.02750", "vLLM — 2305.05920", "Orca — OSDI 2022", "DeepEP — official repo")
VERDICTS = [Verdict.VERIFIED, Verdict.REJECTED, Verdict.VERIFIED, Verdict.VERIFIED]


@pytest.fixture
def judge(project):
    """Judges LINES with a new engine on the given store, and returns the judgements in order."""
    project.leads(*LINES)
    settings = load_settings(project.root)
    leads = list(distinct_leads(read_lead_files(settings)))

    def run(store, *, offline=False):
        with Engine(settings, store, clock.today(), offline=offline, progress=None) as engine:
            judged = engine.judge(leads)
        return [judged[lead] for lead in leads]

    return run


def test_leads_are_judged_and_nothing_is_written_in_the_project(project, judge):
    before = set(project.root.rglob("*"))
    results = [judgement.result for judgement in judge(MemoryStore())]
    assert [result.verdict for result in results] == VERDICTS
    assert {result.basis for result in results} == {Basis.PRIMARY}
    assert set(project.root.rglob("*")) == before


@pytest.mark.parametrize("offline", [False, True])
def test_a_second_engine_on_the_same_store_asks_nothing(world, judge, offline):
    store = MemoryStore()
    first = judge(store)
    assert world.requests
    world.requests.clear()
    assert judge(store, offline=offline) == first
    assert world.requests == []


def test_an_outage_is_not_stored(world, judge):
    store = MemoryStore()
    world.faults[""] = down
    assert {judgement.result.verdict for judgement in judge(store)} == {Verdict.UNCHECKED}
    world.faults.clear()
    assert [judgement.result.verdict for judgement in judge(store)] == VERDICTS


def test_a_judgement_names_the_batches_that_give_its_answers_again(judge):
    store = MemoryStore()
    (batch_id,) = judge(store)[0].batches
    answer = stored_answers(store, batch_id)[asks.ARXIV_ID.about("2402.02750")]
    assert (answer.record.title.partition(":")[0], answer.batch) == ("KIVI", batch_id)


def test_the_engine_loads_neither_the_ledger_nor_its_database():
    program = "import sys, leadcheck.engine.engine, leadcheck.engine.memory; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "leadcheck.engine.engine" in loaded
    assert not {"leadcheck.ledger", "sqlalchemy"} & set(loaded)
