import pytest

from leadcheck.match import ownership
from leadcheck.model import Account


@pytest.mark.parametrize(
    ("owner", "account", "is_theirs"),
    [
        ("Acme", Account("acme"), True),
        ("Acme", Account("acme-ai", is_organisation=True), True),
        ("Acme", Account("acme-ai"), False),
        ("Acme", Account("arl", "Acme Research Labs", is_organisation=True), True),
        ("Acme CFS", Account("arl", "Acme Center for Systems", is_organisation=True), True),
        ("Acme", Account("arl", "Acme Fans", is_organisation=True), False),
    ],
)
def test_whose_account_it_is(owner, account, is_theirs):
    assert ownership.is_profile_of(owner, account) is is_theirs


def test_a_readme_owns_the_paper_in_its_citation_section():
    readme = "Built on arxiv.org/abs/2301.00001.\n## Citation\neprint={2401.00002}\n"
    assert ownership.cited_as_own(readme, "2401.00002")
    assert not ownership.cited_as_own(readme, "2301.00001")
