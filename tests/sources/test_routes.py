"""What stored replies depend on: each question's route, its subject's text, and its request's key."""

import pytest

from leadcheck.model import asks
from leadcheck.model.subjects import (
    AuthorsAtVenue,
    HubSubject,
    NameInYears,
    PaperVersion,
    Shelf,
    TitleByAuthor,
    UsenixMeeting,
    VenueYear,
    WordSearch,
    Years,
)
from leadcheck.sources import routes
from leadcheck.sources.fetchers import answers_of
from leadcheck.sources.protocol import Unreachable

VENUE = VenueYear("conf/zeta", 2024)
TYPED_SUBJECTS = [
    (asks.ARXIV_VERSION, PaperVersion("2401.00001", 12), "2401.00001v12"),
    (asks.ARXIV_VERSION, PaperVersion("solv-int/9901001", 2), "solv-int/9901001v2"),
    (asks.ARXIV_DATED, NameInYears("Zeta 2", 2020, 2021), "Zeta 2 2020 2021"),
    (asks.ARXIV_WORDS, WordSearch((("a", "b"), ("a", "2.5")), Years(2020, 2021)), "a b|a 2.5|2020-2021"),
    (asks.ARXIV_TOPIC, WordSearch((("a", "b"),), Years()), "a b|-"),
    (asks.DBLP_WORDS, WordSearch((("a",),), Years(first=2020)), "a|2020-"),
    (asks.CROSSREF_WORDS, WordSearch((("a",),), Years(last=2020)), "a|-2020"),
    (asks.DBLP_HOLDS, VENUE, "conf/zeta 2024"),
    (asks.DBLP_PROGRAMME, VENUE, "conf/zeta 2024"),
    (asks.DBLP_SIGNED, AuthorsAtVenue(VENUE, ("Inés Ortega", "A. Quill")), "conf/zeta 2024|Inés Ortega|A. Quill"),
    (asks.DBLP_SIGNED, AuthorsAtVenue(VENUE, ()), "conf/zeta 2024"),
    (asks.HUB_REPO, HubSubject(Shelf("models"), "acme/zeta"), "models/acme/zeta"),
    (asks.HUB_NAME, HubSubject(Shelf("datasets"), "zeta"), "datasets/zeta"),
    (asks.BOOK_TITLE, TitleByAuthor("Zeta|Eta", "doe"), "Zeta|Eta|doe"),
    (asks.USENIX_PROGRAMME, UsenixMeeting("zeta", 8), "zeta08"),
]


def test_every_kind_of_question_has_a_route():
    assert set(routes()) == set(asks.BY_NAME.values())


@pytest.mark.parametrize(("kind", "subject", "stored"), TYPED_SUBJECTS)
def test_a_subject_comes_back_from_its_stored_text(kind, subject, stored):
    assert str(subject) == stored
    assert kind.parse_subject(stored) == subject


def test_every_typed_subject_is_tried_above():
    typed = {kind for kind in asks.BY_NAME.values() if kind.parse_subject is not str}
    assert typed == {kind for kind, _, _ in TYPED_SUBJECTS}


TITLE = "Sparse Quokka Routing at Very Large Scale"
# The start of the key of each question's first request, as the first release stored it. DBLP is now asked otherwise.
RELEASED_KEYS = [
    ("arxiv-id", ["2401.00001", "2401.00002"], "4bef89cbc495"),
    ("arxiv-version", ["2401.00001v2"], "6644a48b33a0"),
    ("arxiv-title", [TITLE], "134c5e0cd17e"),
    ("arxiv-name", ["ZetaKit", "Quokka 2"], "8eb91afce447"),
    ("arxiv-mention", ["ZetaKit", "Quokka 2"], "8655e7c7494d"),
    ("arxiv-text", ["2401.00001"], "91f45dec9f3e"),
    ("crossref-doi", ["10.1000/a", "10.1000/b"], "ec192194aa47"),
    ("crossref-search", [TITLE], "30aa141c7ffd"),
    ("datacite-doi", ["10.1000/a", "10.1000/b"], "520efa749137"),
    ("datacite-name", ["ZetaKit", "Quokka 2"], "89ec2370317d"),
    ("doi-handle", ["10.1000/a"], "f392ef2b3063"),
    ("openalex-doi", ["10.1000/a", "10.1000/b"], "f75bc1c36d05"),
    ("openalex-title", [TITLE], "754149e8ca0c"),
    ("semanticscholar-title", [TITLE], "47e7b7a78fef"),
    ("openreview-title", [TITLE], "e9bca773194c"),
    ("usenix-programme", ["zeta24"], "b3a8fe0ad422"),
    ("usenix-paper", ["zeta24/presentation/quill"], "1a8802542996"),
    ("repo", ["lab/a", "lab/b", "lab/c"], "8ba9f6dcf565"),
    ("repo-name", ["ZetaKit", "Quokka 2"], "119c14a51f71"),
    ("repo-acronym", ["ZK", "OR"], "1b10508dc920"),
    ("owner-name", ["Zeta Lab"], "d2fddba517fa"),
    ("owner", ["lab"], "32dadf83b2b3"),
    ("readme", ["lab/a"], "8268ec278f94"),
    ("page", ["https://lab.example/"], "29fb56bb5ebf"),
    ("site-feed", ["https://lab.example/"], "29fb56bb5ebf"),
    ("site-map", ["https://lab.example/"], "d210bbad8253"),
]


@pytest.mark.parametrize(("name", "subjects", "key"), RELEASED_KEYS)
def test_a_request_keeps_the_key_under_which_its_reply_is_stored(name, subjects, key):
    requests = []

    class Recorder:
        def get(self, request, read):
            requests.append(request)
            raise Unreachable("recorded")

    kind = asks.BY_NAME[name]
    answers_of(routes()[kind], Recorder(), [kind.parse_subject(subject) for subject in subjects])
    assert requests[0].key.startswith(key), requests[0].url
