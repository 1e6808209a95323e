"""A right reference is not rejected because the sources show only another version of its work."""

import httpx
import pytest
from world import Paper, publication

from leadcheck import model
from leadcheck.match.authors import check_authors
from leadcheck.model.person import Person

TITLE = "Quiet gradient methods for noisy widget servers"
AUTHORS = ["B. Writer", "A. Roe", "C. Doe"]
BYLINE = "B. Writer and A. Roe and C. Doe"
DOUBTED_VENUE, DOUBTED = ("review", "unconfirmed-venue"), ("review", "weak-match")


@pytest.fixture
def judge(project):
    def judge(**fields):
        fields = {"title": TITLE, "author": BYLINE} | fields
        body = ", ".join(f"{name} = {{{value}}}" for name, value in fields.items())
        project.write("leads/refs.bib", f"@article{{key, {body}}}\n")
        (lead,) = project.verify("leads/refs.bib")
        return lead["verdict"], lead["reason"]

    return judge


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"journal": "JMLR", "year": 2009}, DOUBTED_VENUE),
        ({"journal": "JMLR", "year": 2007, "volume": 8}, DOUBTED_VENUE),
        ({"journal": "Widget Systems Review", "year": 2007, "volume": 41}, DOUBTED_VENUE),
        ({"journal": "JMLR", "year": 2009, "author": f"{BYLINE} and D. Poe"}, DOUBTED_VENUE),
        ({"journal": "JMLR", "year": 2009, "title": "Quiet gradient methods for noisy widget clients"}, DOUBTED_VENUE),
        ({"journal": "JMLR", "year": 2009, "author": "D. Poe and E. Moe"}, ("rejected", "wrong-authors")),
        ({"journal": "JMLR", "year": 2007}, ("rejected", "wrong-venue")),
        ({"journal": "JMLR", "year": 2005, "volume": 6}, ("rejected", "wrong-venue")),
        ({"journal": "Widget Systems Review", "year": 2009}, ("rejected", "wrong-venue")),
        ({"journal": "ICML", "year": 2009, "volume": 8}, ("rejected", "wrong-venue")),
        ({"journal": "NIPS", "year": 2008}, DOUBTED),
        ({"journal": "NIPS", "year": 2009}, ("rejected", "wrong-year")),
        ({"journal": "arXiv preprint", "year": 2006}, DOUBTED),
        ({"journal": "arXiv preprint", "year": 2003}, ("rejected", "wrong-year")),
    ],
)
def test_a_conference_paper_rejects_only_what_no_other_version_would_explain(world, judge, fields, outcome):
    world.publications.append(publication("conf/nips/W07", TITLE, "NIPS", 2007, AUTHORS))
    assert judge(**fields) == outcome


def test_recent_proceedings_bear_the_year_of_their_meeting(world, judge):
    world.publications.append(publication("conf/nips/W19", TITLE, "NeurIPS", 2019, AUTHORS))
    assert judge(journal="NeurIPS", year=2020) == ("rejected", "wrong-year")


def test_an_article_in_one_journal_rejects_another_journal(world, judge):
    world.publications.append(publication("journals/ijcv/W07", TITLE, "Int. J. Comput. Vis.", 2007, AUTHORS))
    assert judge(journal="JMLR", year=2009, volume=10) == ("rejected", "wrong-venue")


@pytest.mark.parametrize(
    ("fields", "outcome"),
    [
        ({"journal": "OpenAI", "year": 2018}, ("review", "not-indexed")),
        ({"journal": "Acme Blog", "year": 2018, "volume": 1, "pages": 9}, ("review", "not-indexed")),
        ({"year": 1984}, ("review", "not-indexed")),
        ({"journal": "Journal of Online Widget Research", "year": 2018}, ("rejected", "not-located")),
    ],
)
def test_what_the_indexes_would_not_hold_is_not_rejected_for_its_absence(judge, fields, outcome):
    assert judge(**fields) == outcome


@pytest.fixture
def revised(world, monkeypatch):
    """A preprint whose second version has gained an author."""
    world.papers["2402.01234"] = Paper(TITLE, authors=[*AUTHORS, "D. Poe"], former_titles=[TITLE])
    entry = world.entry

    def entry_without_later_author(identifier, version):
        text = entry(identifier, version)
        return text.replace("<author><name>D. Poe</name></author>", "") if str(version) == "1" else text

    monkeypatch.setattr(world, "entry", entry_without_later_author)
    return {"journal": "arXiv preprint arXiv:2402.01234", "year": 2024}


@pytest.mark.parametrize(
    ("author", "outcome"), [(BYLINE, ("verified", "match")), ("B. Writer and C. Doe", ("rejected", "wrong-authors"))]
)
def test_the_authors_may_be_those_of_a_preprints_earlier_version(judge, revised, author, outcome):
    assert judge(**revised, author=author) == outcome


def test_the_authors_are_unchecked_while_an_earlier_version_does_not_answer(world, judge, revised):
    def answer(request):
        return httpx.Response(503) if "01234v1" in str(request.url) else world.arxiv(request)

    world.faults["export.arxiv.org"] = answer
    assert judge(**revised)[0] == "unchecked"


@pytest.mark.parametrize(
    ("claimed", "et_al", "outcome"),
    [
        (("C. Doe", "B. Writer", "A. Roe"), True, model.Outcome.DOUBT),
        (("B. Writer", "D. Poe", "A. Roe", "C. Doe"), True, model.Outcome.DOUBT),
        (("Z. Writer", "Y. Roe"), True, model.Outcome.FAIL),
        (tuple(AUTHORS), False, model.Outcome.FAIL),
    ],
)
def test_the_first_authors_of_a_large_team_may_change(claimed, et_al, outcome):
    team = [*AUTHORS, *(f"M. Member{first}{second}" for first in "abcdefgh" for second in "abcdefgh")]
    record = model.Paper(title=TITLE, people=tuple(map(Person.from_whole, team)))
    assert check_authors(model.Claim(authors=claimed, et_al=et_al, strict=True), [record]).outcome is outcome


@pytest.mark.parametrize(
    ("listed", "outcome"),
    [(["C. Doe", "A. Roe", "B. Writer"], DOUBTED), (["A. Roe", "C. Doe", "B. Writer"], ("rejected", "wrong-authors"))],
)
def test_an_index_may_have_sorted_the_authors(world, judge, listed, outcome):
    world.publications.append(publication("conf/nips/W19", TITLE, "NeurIPS", 2019, listed))
    assert judge(journal="NeurIPS", year=2019) == outcome
