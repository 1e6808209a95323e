"""PubMed and Europe PMC read the replies that were recorded from the real services."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from leadcheck.biblio.identifiers.pubmed import ids_of
from leadcheck.model import Kind, Status
from leadcheck.model.question import Answer
from leadcheck.model.reply import Reply
from leadcheck.sources import europepmc, pubmed
from leadcheck.sources.protocol import MISREADINGS

RECORDED = Path(os.environ.get("SHARED", Path(__file__).parents[3] / "shared")) / "recorded"


def reply(name):
    recording = json.loads((RECORDED / f"{name}.json").read_text(encoding="utf-8"))
    return Reply(recording["url"], recording["status"], recording["body"].encode())


def test_pubmed_gives_each_article():
    papers = pubmed.read_articles(reply("pubmed/efetch_two"))
    first, second = papers["12091962"], papers["9997"]
    assert (first.venue, first.year, first.doi, first.authors) == ("Social justice", 1990, "", ("J Michael Olivero",))
    assert (second.doi, second.volume, second.pages) == ("10.1016/0005-2795(76)90109-4", "446", "179-91")
    assert (second.kind, second.status, second.years) == (Kind.JOURNAL, Status.NONE, ())
    assert second.title.endswith("interaction")


@pytest.mark.parametrize("read", [pubmed.read_articles, pubmed.read_summaries])
@pytest.mark.parametrize("status", [429, 200])
def test_a_throttled_reply_is_refused_and_not_quoted(read, status):
    with pytest.raises(MISREADINGS) as refusal:
        read(replace(reply("pubmed/error_rate_limit"), status=status))
    assert "capture-host" not in str(refusal.value)


def test_europe_pmc_gives_a_hit():
    answer = europepmc.read_results(reply("europepmc/search_hit"))
    paper = answer.record
    assert [locator.value for locator in ids_of(paper.to_record())] == ["20516115", "PMC3040717"]
    assert (paper.venue, paper.year, paper.volume, answer.complete) == ("Cancer Res", 2010, "70", True)
    assert (paper.authors[0], paper.authors[-1]) == ("M S Lee", "J N Glover")


def test_europe_pmc_gives_a_miss():
    assert europepmc.read_results(reply("europepmc/search_miss")) == Answer()
