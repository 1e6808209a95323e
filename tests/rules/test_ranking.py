"""Which of a name's owners is suggested first."""

import pytest

from leadcheck.model import Paper, Person
from leadcheck.model.question import found
from leadcheck.rules.owners import Owners
from leadcheck.rules.ranking import is_ambiguous, is_id_typo, rank_owners

GROUP = (Person.from_whole("Ann Lee"), Person.from_whole("Bo Chen"))
OLDER = Paper(url="older", title="QuokkaNet: Counting Marsupials", arxiv="2101.11111")
BY_GROUP = Paper(url="by-group", title="QuokkaNet: Sparse Routing", arxiv="2305.22222", people=GROUP)
NEWER = Paper(url="newer", title="QuokkaNet: Radio Galaxies", arxiv="2409.33333")
CITED = Paper(url="cited", title="Something Else", arxiv="2207.44444", people=GROUP)


@pytest.mark.parametrize(
    ("clues", "first", "is_open"),
    [
        ({"claimed_id": ""}, OLDER, True),
        ({"claimed_id": "2409.33334"}, NEWER, False),
        ({"claimed_id": CITED.arxiv, "cited": CITED}, BY_GROUP, False),
        ({"claimed_id": "2409.33334", "cited": CITED}, NEWER, True),
    ],
)
def test_a_typo_outranks_the_same_group_which_outranks_the_first_use(clues, first, is_open):
    owners = Owners("QuokkaNet")
    owners.add(found(NEWER, BY_GROUP, OLDER))
    ranked = rank_owners(owners, owners.claimants(), **clues)
    assert (ranked[0], is_ambiguous(ranked, **clues)) == (first, is_open)


@pytest.mark.parametrize(
    ("claimed_id", "is_typo"),
    [("2401.12999", True), ("2410.12345", True), ("2402.12345", True), ("2402.13345", False), ("", False)],
)
def test_an_id_typo_starts_the_same_or_is_one_edit_away(claimed_id, is_typo):
    assert is_id_typo(claimed_id, Paper(arxiv="2401.12345")) is is_typo
