import pytest

from leadcheck.match.uses import Name, exact_uses, split_name


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Zeta-2 7B", Name("zeta", "2", "7b")),
        ("Zeta v2.0", Name("zeta", "2")),
        ("Zeta II", Name("zeta", "2")),
        ("Zeta++", Name("zeta", "++")),
        ("Zeta 2024", Name("zeta2024")),
    ],
)
def test_a_name_has_a_stem_a_version_and_a_size(written, name):
    assert split_name(written) == name


def test_other_versions_and_longer_names_are_no_exact_uses():
    text = "Zeta-2, Zeta Pro, Pre-Zeta, Zetaform and ZETA 7B"
    assert [text[use.start : use.end] for use in exact_uses("Zeta", text)] == ["ZETA 7B"]
