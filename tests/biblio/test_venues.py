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
