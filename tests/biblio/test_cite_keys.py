import pytest

from leadcheck.biblio.cite_keys import citation_key
from leadcheck.model import Paper, Person, Record


@pytest.mark.parametrize(
    ("author", "key"),
    [
        (Person("Jane", "Doe"), "doe2024zeta"),
        (Person("Ana", "Ruiz Soto"), "soto2024zeta"),
        (Person("Jan", "van Dam"), "dam2024zeta"),
        (Person("", "Acme Team"), "team2024zeta"),
        (Person("Ravi", "."), "ravi2024zeta"),
        (Person.from_whole(r"Ivan {\v S}imek"), "simek2024zeta"),
    ],
)
def test_a_key_takes_the_last_word_of_the_family_name(author, key):
    assert citation_key(Paper(title="Zeta: Fast Serving", year=2024, people=(author,)).to_record()) == key


def test_a_key_keeps_the_year_of_the_preprint():
    record = Record(title="Fast and Exact Serving of Models", arxiv="2312.00001", year=2024, authors=("Jane Doe",))
    assert citation_key(record) == "doe2023fastexact"


def test_works_without_authors_get_different_keys():
    one, other = (citation_key(Record(url=f"https://example.org/{page}", title="Zeta")) for page in "ab")
    assert one.startswith("zeta-")
    assert one != other
