"""Each source reads the replies that were recorded from the real service."""

import json
import os
from pathlib import Path

import pytest

from leadcheck.match.publication import place_of
from leadcheck.model.reply import Reply
from leadcheck.sources import (
    arxiv_api,
    crossref,
    datacite,
    dblp_rows,
    doi_org,
    github,
    html,
    openalex,
    openreview,
    semantic_scholar,
)
from leadcheck.sources.protocol import MISREADINGS

RECORDED = Path(os.environ.get("SHARED", Path(__file__).parents[3] / "shared")) / "recorded"


def reply(name):
    recording = json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    return Reply(recording["url"], recording["status"], recording["body"].encode())


def test_arxiv():
    (record,) = arxiv_api.read_feed(reply("arxiv/batch_unknown_id_dropped")).papers
    assert (record.arxiv, record.year, record.version, record.categories) == ("1707.08567", 2017, 1, ("cs.IT",))
    assert arxiv_api.read_feed(reply("arxiv/hit_title_zero")).papers[0].title == "0"
    assert arxiv_api.read_feed(reply("arxiv/miss_unknown_id")) == arxiv_api.Feed([], 0)
    assert arxiv_api.read_feed(reply("arxiv/error_malformed_id")).error.endswith("id format for abc")


def test_a_page_with_citation_tags():
    record = html.declared_paper(html.document_of(reply("arxiv/abs_page")), "", "")
    assert (record.title.split()[0], record.year, record.authors[0]) == ("Crowdsourcing", 2019, "Ivan Heibi")


def test_crossref():
    record = crossref.read_work(reply("crossref/hit_subtitle"))
    assert record.title.startswith("Vector Quotient Filters: Overcoming")
    assert (record.other_titles, record.year, record.kind) == (("Vector Quotient Filters",), 2021, "conference")
    assert crossref.read_work(reply("crossref/hit_updated_by")).status == ""
    assert crossref.read_work(reply("crossref/miss_arxiv_doi")) is None
    assert crossref.read_list(reply("crossref/search_wrong_paper"))[0].doi == "10.18653/v1/n18-2074"


def test_the_venues_of_real_records_are_known():
    records = [
        crossref.read_work(reply("crossref/hit_subtitle")),
        *crossref.read_list(reply("crossref/search_wrong_paper")),
    ]
    assert list(map(place_of, records)) == ["SIGMOD", "NAACL"]


def test_datacite():
    record = datacite.read_one(reply("datacite/hit_arxiv_doi"))
    assert (record.arxiv, record.year, record.version, record.authors[0]) == ("1902.02534", 2019, 2, "Ivan Heibi")
    assert datacite.read_one(reply("datacite/hit_arxiv_doi_2")).abstract
    assert datacite.read_one(reply("datacite/miss")) is None


def test_dblp():
    records = dblp_rows.read_table(reply("dblp/sparql_hit")).papers_of(0)
    assert [(record.venue, record.year) for record in records[:3]] == [
        ("ACL (Findings)", 2026),
        ("ASPLOS (1)", 2025),
        ("SOSP", 2023),
    ]
    assert records[2].url == "https://doi.org/10.1145/3600006.3613165"
    assert "2309.06180" in [record.arxiv for record in records if record.kind == "preprint"]


def test_doi_org():
    assert doi_org.read_handle(reply("doi/standin_handle_miss")) is False
    assert doi_org.read_csl(reply("doi/negotiation_csl")).venue == "Science"
    assert doi_org.read_csl(reply("doi/miss_html")) is None


def test_github():
    assert github.read_repo(reply("github/renamed_target")).record.full_name == "betamaxpy/betamax"
    assert github.read_repo(reply("github/miss")).record is None
    assert github.read_repo_search(reply("github/search")).record.full_name == "irqed/octokit.py"
    assert "github3" in github.read_readme(reply("github/readme")).record.text


def test_the_optional_indexes():
    assert openalex.read_list(reply("openalex/search_title"))[0].arxiv == "2312.07559"
    assert openalex.paper_of(json.loads(reply("openalex/hit_doi").body)).doi == "10.1145/3448016.3452841"
    assert [record.arxiv for record in semantic_scholar.read_match(reply("semanticscholar/match_hit"))] == [
        "2312.07559"
    ]
    assert semantic_scholar.read_match(reply("semanticscholar/match_miss")) == []


def test_openreview_keeps_only_its_own_and_knows_a_submission():
    (record,) = openreview.read_notes(reply("openreview/search_hit")).records
    assert (record.venue, record.year, record.is_published) == ("ICLR", 2027, False)


@pytest.mark.parametrize(
    "read",
    [
        arxiv_api.read_feed,
        crossref.read_work,
        datacite.read_one,
        dblp_rows.read_table,
        doi_org.read_handle,
        github.read_repo,
        html.document_of,
        openreview.read_notes,
    ],
)
@pytest.mark.parametrize(
    "name", ["dblp/standin_anubis_challenge", "crossref/error_bad_parameter", "semanticscholar/error_bad_key"]
)
def test_a_wall_or_an_error_is_no_answer_to_any_source(read, name):
    recorded = reply(name)
    status = 200 if "anubis" in name else recorded.status
    with pytest.raises(MISREADINGS):
        read(Reply(recorded.url, status, recorded.body))
