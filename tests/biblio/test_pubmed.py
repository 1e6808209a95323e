"""How PMIDs and PMCIDs are written."""

import pytest

from leadcheck.biblio.identifiers import canonical_url, from_url, spot
from leadcheck.biblio.identifiers.pubmed import from_field, ids_of
from leadcheck.model import Locator, Record

PMID, PMCID = Locator("pmid", "1234567"), Locator("pmcid", "PMC7654321")


@pytest.mark.parametrize(
    ("text", "locators"),
    [
        ("PMID: 1234567.", [PMID]),
        ("[PubMed: 1234567]", [PMID]),
        ("PMIDs: 1234567, 1234567 and 1234567; pages 1, 7654321", [PMID, PMID, PMID]),
        ("doi: 10.1000/zeta.PMID: 1234567", [Locator("doi", "10.1000/zeta"), PMID]),
        ("https://doi.org/10.1000/zeta;PMID 1234567", [Locator("doi", "10.1000/zeta"), PMID]),
        ("(pmid 01234567)", [PMID]),
        ("PubMed PMID:1234567; PubMed Central PMCID:PMC7654321.", [PMID, PMCID]),
        ("PMID：1234567，PMC7654321", [PMID, PMCID]),
        ("https://pubmed.ncbi.nlm.nih.gov/1234567/?from=search", [PMID]),
        ("www.ncbi.nlm.nih.gov/pubmed/1234567", [PMID]),
        ("https://europepmc.org/abstract/med/1234567", [PMID]),
        ("https://www.ncbi.nlm.nih.gov/pmc/articles/PMC7654321/pdf/zeta.pdf", [PMCID]),
        ("https://europepmc.org/article/PMC/7654321", [PMCID]),
        ("PMC-VQA, PMC12, the plasmid pMC1403, PubMed 2020 and PMID: none", []),
    ],
)
def test_an_identifier_is_spotted_in_each_spelling(text, locators):
    assert [each.locator for each in spot(text)] == locators


@pytest.mark.parametrize("path", ["pubmed.ncbi.nlm.nih.gov/?term=1234567", "www.ncbi.nlm.nih.gov/gene/1234567"])
def test_another_page_of_the_site_is_only_an_address(path):
    assert from_url(f"https://{path}").scheme == "url"


@pytest.mark.parametrize(
    ("scheme", "text", "locator"),
    [("pmid", " 1234567 ", PMID), ("pmcid", "7654321", PMCID), ("pmid", "PMC7654321", None), ("pmcid", "n/a", None)],
)
def test_a_field_holds_the_bare_value(scheme, text, locator):
    assert from_field(scheme, text) == locator


def test_a_record_shows_its_identifiers_in_its_addresses():
    record = Record(canonical_url(PMID), links=(canonical_url(PMCID), "https://[broken", "https://example.org/1"))
    assert ids_of(record) == [PMID, PMCID]
