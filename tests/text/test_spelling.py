import pytest

from leadcheck.text import spelling


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("ZetaServe", ["zetaserve", "zeta serve"]),
        ("Zetav2", ["zetav2", "zeta v2"]),
        ("Zeta-α", ["zeta alpha", "zetaalpha", "zeta α"]),
    ],
)
def test_a_name_is_searched_for_however_its_words_break(name, spellings):
    assert set(spellings) <= set(spelling.search_spellings(name))


def test_some_set_of_words_survives_any_changed_word():
    title = "fast exact serving large models"
    sets = spelling.near_word_sets(title)
    assert all(any(word not in each for each in sets) for word in title.split())
