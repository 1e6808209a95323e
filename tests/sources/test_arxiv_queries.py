"""How searches are written for arXiv, and what is asked when one is cut off."""

from urllib.parse import parse_qs

import httpx
import pytest
from world import Paper, feed

from leadcheck.model.subjects import NameInYears
from leadcheck.sources import arxiv_api
from leadcheck.sources.arxiv_queries import Search, SearchField, name_phrases, title_phrases


@pytest.mark.parametrize(
    ("name", "phrases"),
    [
        ("Zeta2.5-7B", {"zeta2.5 7b", "zeta2 5 7b"}),
        ("Zeta 3.1", {"zeta 3.1", "zeta3.1"}),
        ("Zeta2.5", {"zeta2.5", "zeta 2.5"}),
        ("Don’t-Zeta", {"don't zeta"}),
        ("zeta_serve", {"zeta_serve", "zeta serve"}),
        ("Zeta.js", {"zeta.js", "zeta js"}),
    ],
)
def test_a_name_is_sent_with_its_inner_marks_too(name, phrases):
    assert phrases <= set(name_phrases([name]))


def test_a_title_is_not_halved_inside_a_word():
    assert title_phrases(["Zeta2.5 Technical Report"]) == ["zeta2 5 technical report", "zeta2.5 technical report"]
    assert "don't stop zeta" in title_phrases(["Don’t Stop Zeta: Adapting Small Models"])


def test_an_or_beside_an_and_is_in_parentheses():
    search = Search(tuple(SearchField), ["zeta"], years=(2020, 2021), is_computing_only=True)
    assert search.query()["search_query"] == (
        '(ti:"zeta" OR abs:"zeta") AND (cat:cs.* OR cat:stat.ML) AND submittedDate:[202001010000 TO 202112312359]'
    )


def test_a_query_too_long_for_an_address_is_posted(live_fetcher, world):
    world.faults["arxiv"] = lambda _: httpx.Response(200, text=feed("", 0))
    arxiv_api.by_name(SearchField.TITLE, live_fetcher, [f"Zeta{n} " + "long " * 40 for n in range(25)])
    (sent,) = world.requests
    assert (sent.method, str(sent.url)) == ("POST", arxiv_api.API)
    assert "zeta24" in parse_qs(sent.content.decode())["search_query"][0]


def test_names_share_a_dated_search_and_each_keeps_to_its_years(live_fetcher, world):
    world.papers |= {"1901.00001": Paper("Zeta: Old"), "2101.00001": Paper("New", abstract="We call it Zeta.")}
    old, new = NameInYears("Zeta", 2018, 2019), NameInYears("Zeta", 2020, 2021)
    answers = arxiv_api.by_name_in_years(live_fetcher, [old, new])
    assert [[paper.arxiv for paper in answers[each].records] for each in (old, new)] == [["1901.00001"], ["2101.00001"]]
    (sent,) = world.requests
    assert sent.url.params["search_query"].endswith("[201801010000 TO 202112312359]")


@pytest.mark.parametrize(("total", "is_complete"), [(2, True), (3, False), (5000, False)])
def test_a_cut_off_search_is_read_on_or_narrowed(live_fetcher, world, total, is_complete):
    world.papers |= {"2001.00001": Paper("Zeta Functions"), "2101.00001": Paper("Seeing with Zeta")}

    def serve(request):
        is_first = "start" not in request.url.params and "cat:" not in request.url.params["search_query"]
        return httpx.Response(200, text=feed(world.entry("2001.00001" if is_first else "2101.00001", ""), total))

    world.faults["arxiv"] = serve
    answer = arxiv_api.by_name(SearchField.TITLE, live_fetcher, ["Zeta"])["Zeta"]
    assert ([paper.arxiv for paper in answer.records], answer.complete) == (["2001.00001", "2101.00001"], is_complete)
