import pytest

from leadcheck.biblio import venues
from leadcheck.biblio.venues import Track
from leadcheck.text.data import load_data


def test_no_two_venues_share_a_spelling():
    spellings = {
        (name, spelling)
        for name, facts in load_data("venues").items()
        for spelling in (name, *facts.get("spellings", ()))
    }
    assert [(name, each) for name, each in spellings if venues.identify(each).name != name] == []


@pytest.mark.parametrize(
    ("venue", "track"),
    [
        ("ACL", Track.MAIN),
        ("Findings of ACL", Track.FINDINGS),
        ("CVPRW", Track.WORKSHOP),
        ("ACL System Demonstrations", Track.DEMO),
        ("EMNLP Industry Track", Track.INDUSTRY),
        ("ICLR Tiny Papers", Track.COMPANION),
        ("HotOS Workshop", Track.MAIN),
    ],
)
def test_tracks(venue, track):
    assert venues.track(venue) is track


@pytest.mark.parametrize(
    ("text", "is_series"),
    [
        ("PMLR 139", True),
        ("Lect. Notes Comput. Sci.", True),
        ("CEUR Workshop Proceedings, vol. 12", True),
        ("Curran Associates, Inc.", True),
        ("ICML, PMLR", False),
        ("IEEE, Conference on Foobar", False),
        ("J. Mach. Learn. Res.", False),
        ("", False),
    ],
)
def test_a_series_or_a_publisher(text, is_series):
    assert venues.is_series(text) is is_series


def test_a_series_publishes_only_known_venues():
    published = {name for facts in load_data("series")["series"].values() for name in facts.get("venues", ())}
    assert published <= load_data("venues").keys()


def test_corr_in_full_is_a_preprint_server():
    assert venues.is_preprint_server("Computing Research Repository (CoRR)")
