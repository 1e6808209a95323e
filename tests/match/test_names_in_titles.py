import pytest

from leadcheck.match import names
from leadcheck.match.names import Strength
from leadcheck.model import Paper


@pytest.mark.parametrize(
    ("name", "title", "strength"),
    [
        ("PagedAttention", "vAttention: Serving LLMs without PagedAttention", Strength.MENTION),
        ("DETR", "Deformable DETR: Deformable Transformers", Strength.RELATIVE),
        ("MegaScale", "MegaScale-Infer: Serving at Scale", Strength.RELATIVE),
        ("Attention", "Efficient Streaming Models with Attention Sinks", Strength.MENTION),
        ("Clockwork", "Serving DNNs like Clockwork: Predictability", Strength.LIKELY),
        ("FastServe", "Fast Distributed Inference Serving for Models", Strength.LIKELY),
        ("Optimus", "Optimus-1: Hybrid Memory", Strength.LIKELY),
    ],
)
def test_a_name_within_a_title(name, title, strength):
    assert names.match_name(name, Paper(title=title)).strength is strength
