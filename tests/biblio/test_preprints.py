import pytest

from leadcheck.biblio.preprints import says_withdrawn


@pytest.mark.parametrize(
    ("comment", "is_withdrawn"),
    [
        ("This paper has been withdrawn by the author", True),
        ("We wish to withdraw this manuscript", True),
        ("Withdrawn: see v2", True),
        ("revised from a withdrawn note", False),
        ("Replaces three papers, which have been withdrawn", False),
        ("This paper was withdrawn from ICLR and is under review", False),
    ],
)
def test_withdrawals(comment, is_withdrawn):
    assert bool(says_withdrawn(comment)) is is_withdrawn
