import pytest

from leadcheck.match import groups
from leadcheck.model import Paper, Person


@pytest.mark.parametrize("name", ["OpenAI", "Zeta Team", "Acme-AI", "Google", "University of Utopia", "AI@Acme"])
def test_a_group(name):
    assert groups.is_group(name)


@pytest.mark.parametrize("name", ["Jane Doe", "Jun DAI", "AI Q", "Meta Doe"])
def test_a_person(name):
    assert not groups.is_group(name)


@pytest.mark.parametrize(
    ("name", "paper", "is_shown"),
    [
        ("Acme", Paper(people=(Person("", "Acme-AI"),)), True),
        ("Zeta Team", Paper(people=(Person("", "Eta Team"),)), False),
        ("Zeta Team", Paper(title="Zeta 2.5: Open Models"), True),
        ("The Zeta Team", Paper(title="The Zeta 3 Family of Models"), True),
        ("Zeta-AI", Paper(title="Zeta-V3 Technical Report"), True),
        ("Meta AI", Paper(title="Meta-Learning: A Survey"), False),
        ("OpenAI", Paper(title="OpenAI Models Fail at Counting Things"), False),
        ("Meta AI", Paper(abstract="Code: https://github.com/facebookresearch/zeta"), True),
        ("OpenAI", Paper(abstract="We beat OpenAI. Code: https://github.com/acme/zeta"), False),
    ],
)
def test_what_a_record_shows(name, paper, is_shown):
    assert bool(groups.shown_by_record(name, paper)) is is_shown


@pytest.mark.parametrize(
    ("name", "is_named"),
    [("UC Berkeley", True), ("Acme Research", True), ("Utopia University", True), ("Google", False), ("OpenAI", False)],
)
def test_only_affiliations_count_on_the_first_page(name, is_named):
    paper = Paper(title="Beating Google", abstract="We beat OpenAI.")
    text = (
        "Beating Google Jane Doe1 1University of California, Berkeley 2Acme Abstract We beat OpenAI. "
        "1 Introduction OpenAI sells models. 3Utopia University"
    )
    assert groups.is_on_first_page(name, paper, text) is is_named
