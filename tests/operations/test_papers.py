"""Fetching the paper that `--paper` names."""

import httpx
import pytest
from world import BOT_WALL

from leadcheck.engine.memory import MemoryStore
from leadcheck.errors import LeadcheckError, NoSourceError
from leadcheck.operations.papers import fetch_papers
from leadcheck.settings import load_settings

PDF = b"%PDF-1.5\nits pages\n%%EOF\n"


def serving(body, status=200):
    return lambda _: httpx.Response(status, content=body)


@pytest.fixture
def fetch(project):
    settings, store = load_settings(project.root), MemoryStore()
    return lambda *papers, offline=False: {
        each.label: each.data for each in fetch_papers(settings, store, papers, offline=offline)
    }


@pytest.mark.parametrize(
    ("paper", "fetched"),
    [
        ("2309.06180", "2309.06180"),
        ("arXiv:2309.06180v2", "2309.06180v2"),
        ("https://arxiv.org/pdf/2309.06180v1.pdf", "2309.06180v1"),
        ("https://arxiv.org/abs/2309.06180?context=cs", "2309.06180"),
        ("10.48550/arXiv.2309.06180", "2309.06180"),
        ("hep-th/9711200", "hep-th/9711200"),
    ],
)
def test_an_arxiv_paper_is_fetched_once_in_the_version_asked_for(fetch, world, paper, fetched):
    world.pages[f"https://arxiv.org/pdf/{fetched}"] = serving(PDF)
    assert fetch(paper) == fetch(paper) == fetch(paper, offline=True) == {f"arXiv:{fetched}.pdf": PDF}
    assert len(world.requests) == 1


def test_a_doi_leads_to_the_pdf_that_its_page_names(fetch, world):
    world.pages["https://doi.org/10.1000/zeta"] = lambda _: httpx.Response(
        302, headers={"location": "https://journal.example/zeta/"}
    )
    world.pages["https://journal.example/zeta"] = '<html><meta name="citation_pdf_url" content="download"></html>'
    world.pages["https://journal.example/zeta/download"] = serving(PDF)
    assert fetch("10.1000/zeta") == {"journal.example:download.pdf": PDF}


def test_two_papers_at_like_addresses_are_both_read(fetch, world):
    world.pages["https://journal.example/pdf"] = serving(PDF)
    assert len(fetch("https://journal.example/pdf?id=1", "https://journal.example/pdf?id=2")) == 2


@pytest.mark.parametrize(
    "page",
    [BOT_WALL, "<html>The PDF is being made.</html>", serving(PDF[:-7]), serving(b""), serving(b"", 503)],
)
def test_what_is_not_the_whole_paper_is_an_outage_and_is_not_kept(fetch, world, page):
    world.pages["https://arxiv.org/pdf/2309.06180"] = page
    with pytest.raises(NoSourceError):
        fetch("2309.06180")
    world.pages["https://arxiv.org/pdf/2309.06180"] = serving(PDF)
    assert list(fetch("2309.06180").values()) == [PDF]


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        ("2309.99999", "arXiv has no PDF"),
        ("arXiv:2399.06180", "can't be an arXiv ID"),
        ("the vLLM paper", "not an arXiv ID, a DOI or a URL"),
        ("https://journal.example/gone.pdf", "journal.example has nothing"),
        ("https://journal.example/about", "names no PDF"),
    ],
)
def test_a_paper_that_is_not_there_is_bad_input(fetch, world, paper, cause):
    world.pages["https://arxiv.org/pdf/2309.99999"] = serving(b"", 404)
    world.pages["https://journal.example/about"] = "<html><title>About the journal</title></html>"
    with pytest.raises(LeadcheckError, match=cause) as error:
        fetch(paper)
    assert not isinstance(error.value, NoSourceError)
