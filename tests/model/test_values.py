import pytest

from leadcheck.model import Account, Claim, ClaimKind, Kind, Page, Paper, Person, Record, Repo, Role
from leadcheck.model.works import from_record


@pytest.mark.parametrize(
    ("name", "person"),
    [
        ("Ada Lovelace", Person("Ada", "Lovelace")),
        ("Donald E. Knuth", Person("Donald E.", "Knuth")),
        ("Guido van Rossum", Person("Guido", "van Rossum")),
        ("Gabriel García Márquez", Person("Gabriel García", "Márquez", is_split_in_doubt=True)),
        ("ATLAS Collaboration", Person("", "ATLAS Collaboration")),
        ("Mausam", Person("", "Mausam")),
    ],
)
def test_a_whole_name_is_parted_and_written_back_as_it_was(name, person):
    assert Person.from_whole(name) == person
    assert str(person) == name


def test_the_split_that_a_source_gave_is_stored_only_where_it_is_unusual():
    usual, double = Person("Ada", "Lovelace"), Person.from_inverted("García Márquez, Gabriel")
    assert Paper(people=(usual,)).to_record().to_json() == {"authors": ["Ada Lovelace"]}
    stored = Paper(people=(usual, double)).to_record().facts().to_json()
    assert Record.from_json(stored).people == (usual, Person("Gabriel", "García Márquez"))


@pytest.mark.parametrize(
    "thing",
    [
        Paper(
            "https://example.org/p", "A Paper", "DBLP", Kind.JOURNAL, Role.INDEX, people=(Person("Ada", "Lovelace"),)
        ),
        Repo("acme/tool", "A tool", "https://example.org", 2020, 5, True, True, "other/tool", True),
        Account("acme", "Acme", "https://example.org", True),
        Page(Paper("https://example.org/post", "A Post", "example.org", Kind.PAGE)),
    ],
)
def test_each_type_survives_the_stored_form(thing):
    assert from_record(Record.from_json(thing.to_record().to_json())) == thing


def test_stored_words_come_back_as_enums_and_unknown_ones_as_text():
    assert Claim.from_json({"kind": "repo", "from_a_later_release": 1}).kind is ClaimKind.REPO
    assert Record.from_json({"kind": "pamphlet"}).to_json() == {"kind": "pamphlet"}


def test_a_record_that_was_stored_without_family_names_is_the_same_record():
    fresh = Paper(people=(Person("Gabriel", "García Márquez"),)).to_record()
    assert fresh.family_names
    assert Record.from_json({"authors": ["Gabriel García Márquez"]}) == fresh
