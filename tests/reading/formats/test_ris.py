"""RIS as reference managers and publishers export it."""

import pytest

from leadcheck.reading import parse_bytes

ARTICLE = """TY  - JOUR
ID  - lecun
AU  - LeCun, Yann
AU  - Bengio Y
T1  - Deep
  learning
JO  - Nature
PY  - 2015/05/28/
VL  - 521
SP  - 436
EP  - 444
SN  - 1476-4687
DO  - 10.1038/nature14539
AB  - As in arXiv:2401.00001.
ER  -
"""
BIBTEX = """@article{lecun, author={LeCun, Yann and Bengio, Y.}, title={Deep learning}, journal={Nature}, year=2015,
volume=521, pages={436--444}, doi={10.1038/nature14539}}"""


def read(text, label="a.ris"):
    return parse_bytes(text.encode(), label)


@pytest.mark.parametrize(
    ("text", "label"),
    [(f"Provider: A\n{ARTICLE}".replace("\n", "\r\n"), "a.ris"), (ARTICLE, "-"), (f"```ris\n{ARTICLE}```\n", "a.md")],
)
def test_a_record_claims_what_its_bibtex_does(text, label):
    (lead,) = read(text, label).leads
    assert (lead.claim, lead.cite_keys) == (read(BIBTEX, "a.bib").leads[0].claim, ("lecun",))


def test_values_keep_their_places():
    spelled = {span.role: ARTICLE[span.start : span.end] for span in read(ARTICLE).leads[0].occurrences[0].spans}
    assert (spelled["title"], spelled["year"]) == ("Deep\n  learning", "2015")


def test_a_book_has_no_venue_and_no_first_page():
    claim = read("TY  - BOOK\nBT  - Learning with Kernels\nT2  - A Series\nSP  - 626\nER  - \n").leads[0].claim
    assert (claim.title, claim.venue, claim.pages) == ("Learning with Kernels", "", "")


def test_a_missing_end_loses_no_record():
    file = read("TY  - JOUR\nTI  - Mistral 7B\n" + ARTICLE + "vLLM — 2309.06180\nTY  - JOUR\nTI  - Deep Resi")
    assert [lead.claim.label for lead in file.leads[:3]] == ["Mistral 7B", "Deep learning", "vLLM"]
    assert "no ER line" in file.warnings[0]
    assert file.leads[3].claim.unreadable == "the record is cut short"
