import pytest

from leadcheck.match import authors
from leadcheck.model import Claim, Paper, Person

LISTED = ("Aäron van den Oord", "Yazhe Li", "Klaus-Robert Müller", "Íñigo Goiri")


@pytest.mark.parametrize(
    ("claimed", "et_al", "outcome"),
    [
        (("A. van den Oord", "Li Yazhe", "K.-R. Mueller", "Inigo Goiri"), False, "pass"),
        (("Oord A", "Li Y"), True, "pass"),
        (("DeepMind Team",), False, "doubt"),
        (LISTED[:2], False, "fail"),
        ((*LISTED, "Oriol Vinyals"), False, "fail"),
        ((LISTED[1], LISTED[0], *LISTED[2:]), False, "fail"),
        (("Yazhe Li",), True, "fail"),
        (("Oriol Vinyals",), True, "fail"),
        ((LISTED[0], "Zhuohan Li", *LISTED[2:]), False, "doubt"),
    ],
)
def test_authors(claimed, et_al, outcome):
    assert (
        authors.check_authors(
            Claim(authors=claimed, et_al=et_al, strict=True), [Paper(people=tuple(map(Person.from_whole, LISTED)))]
        ).outcome
        == outcome
    )


@pytest.mark.parametrize(
    ("claimed", "listed"),
    [
        (("DAI J", "BAI X"), ("Jun Dai", "Xin BAI")),
        (("Doe AI", "Roe B"), ("Ann I. Doe", "Bo Roe")),
        (("J. Doe", "B. Roe", "…", "Y. Li"), ("Jane Doe", "Bo Roe", "Yan Li", "Yu Li")),
        (("Roe", "Y. Li"), ("Yan Li", "Bo Roe", "Yu Li")),
        (("Z. Team", "J. Doe"), ("Zeta Team", "Jane Doe", "Bo Roe")),
    ],
)
def test_lists_as_citation_styles_write_them(claimed, listed):
    record = Paper(people=tuple(map(Person.from_whole, listed)))
    assert authors.check_authors(Claim(authors=claimed), [record]).outcome == "pass"
