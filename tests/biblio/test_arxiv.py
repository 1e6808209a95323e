"""The spellings of an arXiv ID that citation styles make."""

import pytest

from leadcheck.biblio.identifiers import spot


@pytest.mark.parametrize(
    ("text", "papers"),
    [
        ("arXiv preprint arXiv:240100001. 2024.", ["2401.00001"]),
        ("arXiv:14010001v2", ["1401.0001"]),
        ("ArXiv240100001 Cs", ["2401.00001"]),
        ("the arXiv 20240101 dump", []),
    ],
)
def test_an_id_that_lost_its_dot_gets_it_back(text, papers):
    assert [hit.locator.value for hit in spot(text)] == papers
