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
        ("Jan Mueller", "Jan Müller", True),
        ("Jan Mueller", "Jan Muller", True),
        ("J. Boehm", "Jan Böhm", True),
        ("Wei Lue", "Wei Lü", True),
        ("DOE JA", "Jane A. Doe", True),
        ("DOE J A", "Jane Doe", True),
        ("Jane DOE", "Jane Doe", True),
        ("Doe JA Jr", "John Doe", True),
        ("Rosas DDL", "Dora de las Rosas", True),
        ("D. D. L. Rosas", "Dora de las Rosas", True),
        ("DE LAS ROSAS D", "Dora de las Rosas", True),
        ("W. E. Amin", "Walid El Amin", True),
        ("EL AMIN W", "Walid El Amin", True),
        ("A. v. d. Berg", "Anna van den Berg", True),
        ("van den Berg", "Anna van den Berg", True),
        ("J. LeRoy", "Jane Le Roy", True),
        ("A. Doe", "J. Alex Doe", True),
        ("Doe", "Jane Doe", True),
        ("J. Li", "Jie LI", True),
        ("K. Li", "Jie LI", False),
        ("Wei Xue", "Wei Xu", False),
        ("W. Yue", "Wei Yu", False),
        ("Ka Yuen", "Ka Yun", False),
        ("Min Baek", "Min Bak", False),
        ("XUE W", "Wei Xu", False),
        ("DOE K", "Jane Doe", False),
        ("D. Rosas", "Ana de las Rosas", False),
        ("K. Doe", "Jane Doe", False),
        ("Jane Roe", "Jane Doe", False),
    ],
)
def test_spellings_of_a_person(one, other, is_same):
    assert same_person(one, other) is is_same
    assert same_person(other, one) is is_same
