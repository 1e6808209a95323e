"""OpenReview's search, and links to its forums."""

import pytest
from world import FAULTS

from leadcheck.sources import openreview
from leadcheck.sources.protocol import BadReply

ENTRY = """@article{{doe, title={{{title}}}, doi={{10.48550/arXiv.2402.02750}},
  url={{https://openreview.net/forum?id=abc}}}}"""


@pytest.mark.parametrize("page", [{"notes": [], "count": 7}, {"notes": [], "searchUnavailable": True}, {"notes": {}}])
def test_a_search_that_was_not_carried_out_is_no_answer(json_reply, page):
    with pytest.raises(BadReply):
        openreview.read_notes(json_reply(page))


def test_twenty_searches_take_a_minute(live_fetcher, gaps):
    openreview.by_title(live_fetcher, "Zeta")
    assert gaps == [3]


def judge_entry(project, world):
    project.write("leads/a.bib", ENTRY.format(title=world.papers["2402.02750"].title))
    (lead,) = project.verify()
    return lead


@pytest.mark.parametrize("fault", ["down", "403", "wall", "429", None])
def test_a_forum_link_that_cannot_be_checked_is_a_warning(project, world, fault):
    if fault:
        world.faults["openreview"] = FAULTS[fault]
    lead = judge_entry(project, world)
    assert lead["verdict"] == "verified"
    assert any("openreview.net was not checked" in check["detail"] for check in lead["checks"])


@pytest.mark.parametrize(
    ("forum", "title", "verdict"), [("abc", "", "verified"), ("abc", "Zeta Harbours", "review"), ("xyz", "", "review")]
)
def test_a_forum_link_is_compared_with_what_the_search_shows(project, world, forum, title, verdict):
    content = {"title": title or world.papers["2402.02750"].title, "venueid": "Conf.cc/2024/Conference"}
    world.reviews = [{"id": forum, "content": content}]
    assert judge_entry(project, world)["verdict"] == verdict
