"""Parting a list of people into names."""

import pytest

from leadcheck.biblio.people import read_authors


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Jane Doe", ["Jane Doe"]),
        ("Doe, Jane", ["Jane Doe"]),
        ("Doe and Roe", ["Doe", "Roe"]),
        ("Doe, Li, Roe", ["Doe", "Li", "Roe"]),
        ("Doe, Li, and Roe", ["Doe", "Li", "Roe"]),
        ("Doe, Li, Roe, Poe", ["Doe", "Li", "Roe", "Poe"]),
        ("Jane Doe, John Roe", ["Jane Doe", "John Roe"]),
        ("Jane Doe, Yi LI", ["Jane Doe", "Yi LI"]),
        ("Jane Doe, Arun, and John Roe", ["Jane Doe", "Arun", "John Roe"]),
        ("Di Liang, Jane Doe, and John Roe", ["Di Liang", "Jane Doe", "John Roe"]),
        ("De Silva, Jane, and John Roe", ["Jane De Silva", "John Roe"]),
        ("Acme-AI, Jane Doe, John Roe", ["Acme-AI", "Jane Doe", "John Roe"]),
        ("J. A. Doe, K. van Dam, and L. Roe, Jr.", ["J. A. Doe", "K. van Dam", "L. Roe"]),
        ("Doe, J. A., van Dam, K.-L., & LI, Y.", ["J. A. Doe", "K.-L. van Dam", "Y. LI"]),
        ("Doe, J.; Roe, K.", ["J. Doe", "K. Roe"]),
        ("Doe JA", ["J. A. Doe"]),
        ("Doe JA, van Dam K, Öz É", ["J. A. Doe", "K. van Dam", "É. Öz"]),
        ("DOE J A, LI Y", ["J. A. DOE", "Y. LI"]),
        ("Doe, Jane A.", ["Jane A. Doe"]),
        ("Doe, Jane, and John Roe", ["Jane Doe", "John Roe"]),
        ("Doe, Jane, John Roe, and Ann B. Poe", ["Jane Doe", "John Roe", "Ann B. Poe"]),
        ("Doe, Jane and Roe, John and Poe, Ann", ["Jane Doe", "John Roe", "Ann Poe"]),
        ("DOE, Jane, XU, Li and ROE, John", ["Jane DOE", "Li XU", "John ROE"]),
        ("张三，李四、王五", ["张三", "李四", "王五"]),
        ("", []),
    ],
)
def test_a_whole_list_is_parted_into_its_people(text, names):
    assert read_authors(text) == (tuple(names), False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Doe et al.", ["Doe"]),
        ("Doe, Jane, et. al", ["Jane Doe"]),
        ("Doe J, Roe K, et al", ["J. Doe", "K. Roe"]),
        ("Doe, J., Roe, K., . . . Poe, A.", ["J. Doe", "K. Roe", "A. Poe"]),
        ("Doe, J., ... & Poe, A.", ["J. Doe", "A. Poe"]),
        ("Jane Doe and 12 others", ["Jane Doe"]),
        ("张三, 李四, 等", ["张三", "李四"]),
    ],
)
def test_a_list_that_is_cut_short_says_so(text, names):
    assert read_authors(text) == (tuple(names), True)
