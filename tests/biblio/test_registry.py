"""A new identifier scheme needs its own definition and a line in the registry, and nothing else."""

from datetime import date

import pytest

from leadcheck.biblio import identifiers
from leadcheck.biblio.identifiers.scheme import Issuer, Scheme, Spelling
from leadcheck.engine.resolver import conclude
from leadcheck.model import Claim, Lead, Locator, Paper
from leadcheck.model.question import Ask, ask, found
from leadcheck.rules.case import Context
from leadcheck.rules.judge import judge

SHELF_MARK = Ask("shelf-mark", str)
SHELF = Scheme(
    "shelf",
    address="https://shelf.example/{}".format,
    from_link=lambda link: Locator("shelf", link.path[1:]) if link.host == "shelf.example" else None,
    spellings=(Spelling(r"shelf:\d+", lambda hit: Locator("shelf", hit[0][6:])),),
    issuer=Issuer(lambda mark: ask(SHELF_MARK, mark), "The library has no shelf mark {}."),
)
BOOK = Paper("https://shelf.example/7", "Zeta: A Field Guide to Schedulers", "The library", year=2020)


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(identifiers.SCHEMES, SHELF.name, SHELF)


@pytest.mark.parametrize("text", ["see shelf:7.", "see https://shelf.example/7"])
def test_it_is_found_in_text_and_in_links(text):
    (hit,) = identifiers.spot(text)
    assert hit.locator == Locator("shelf", "7")
    assert identifiers.canonical_url(hit.locator) == BOOK.url


def test_a_claim_stores_it():
    claim = Claim(name="Zeta").with_locator(Locator("shelf", "7"))
    assert Claim.from_json(claim.to_json()).locators == [Locator("shelf", "7")]
    assert claim.describe() == "Zeta — shelf:7"
    assert claim.with_locator(Locator("shelf", "")) == Claim(name="Zeta")


@pytest.mark.parametrize(
    ("mark", "year", "verdict", "reason"),
    [("7", 2020, "verified", "match"), ("7", 2011, "rejected", "wrong-year"), ("8", 2020, "rejected", "no-such-id")],
)
def test_its_issuer_judges_the_lead(mark, year, verdict, reason):
    lead = Lead(Claim(name="Zeta", year=year).with_locator(Locator("shelf", mark)))
    inquiry = judge(lead, Context(date(2026, 1, 1)))
    result = conclude(inquiry, lambda question: found(BOOK if question == SHELF_MARK.about("7") else None)).value
    assert (result.verdict, result.reason) == (verdict, reason)
