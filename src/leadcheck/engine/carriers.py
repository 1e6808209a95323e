"""The routes by which questions are really sent: each kind's own, or the joint route that it shares with others."""

from __future__ import annotations

from collections.abc import Hashable
from functools import cache
from typing import Any

from leadcheck.model import asks
from leadcheck.model.question import AnyAsk, AnyQuestion
from leadcheck.sources import routes
from leadcheck.sources.joint import Part, SharedRoute, carrier_of
from leadcheck.sources.protocol import Route


@cache
def carriers() -> dict[str, Route[Any, Any]]:
    """Each such route, by the name under which its batches are stored, in the order in which `asks` lists the kinds."""
    in_order = (carrier_of(routes()[kind]) for kind in asks.BY_NAME.values() if kind in routes())
    return {route.ask.name: route for route in in_order}


def as_carried(question: AnyQuestion) -> tuple[AnyAsk, Hashable]:
    """The kind and the subject as which a question is sent. That kind's `about` gives the question back."""
    route = routes()[question.ask]
    if isinstance(route, SharedRoute):
        return route.joint.ask, Part(question)
    return question.ask, question.subject
