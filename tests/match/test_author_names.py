import pytest

from leadcheck.match.author_names import same_person


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Doe JA", "Jane A. Doe", True),
        ("JA Doe", "Jane Doe", True),
        ("Doe J.", "Jane Doe", True),
        ("Ana Ruiz", "Ana Ruiz Soto", True),
        ("Alex Doe", "Alexandra Doe", True),
        ("John Doe Jr.", "John Doe", True),
        ("K. Doe", "Jane Doe", False),
        ("Jane Roe", "Jane Doe", False),
    ],
)
def test_spellings_of_a_person(one, other, is_same):
    assert same_person(one, other) is is_same
    assert same_person(other, one) is is_same
