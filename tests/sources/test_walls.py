"""A page that turns a script away is told from one that is down."""

from contextlib import closing

import pytest
from world import BOT_WALL, FAULTS, answering

from leadcheck.engine.evidence import Evidence
from leadcheck.engine.memory import MemoryStore
from leadcheck.model import asks
from leadcheck.settings import load_settings


@pytest.mark.parametrize(
    ("fault", "is_walled"),
    [
        (FAULTS["wall"], True),
        (answering(200, "<title>Sign in</title>"), True),
        (answering(401), True),
        (answering(503, BOT_WALL), True),
        (FAULTS["403"], True),
        (FAULTS["429"], False),
        (FAULTS["503"], False),
        (FAULTS["down"], False),
    ],
)
def test_a_wall_is_no_outage(project, world, fault, is_walled):
    world.faults["example.org"] = fault
    pages = [f"https://example.org/{number}" for number in range(8)]  # enough for the site to be given up
    with closing(Evidence(load_settings(project.root), MemoryStore(), offline=False)) as evidence:
        answers = evidence.answer(asks.PAGE, pages).values()
    assert {(bool(answer.problem), answer.is_walled) for answer in answers} == {(True, is_walled)}
