"""What `fix` would write, given a fault and the right record."""

import pytest

from leadcheck.model import Claim, Kind, Reason, Record
from leadcheck.rules.corrections import corrected

PREPRINT = Record(arxiv="2401.00002")
ARTICLE = Record(doi="10.1000/right")
BOTH = Record(arxiv="2401.00002", doi="10.1000/right")


@pytest.mark.parametrize("fault", [Reason.WRONG_WORK, Reason.NO_SUCH_ID])
@pytest.mark.parametrize(
    ("claim", "right", "expected"),
    [
        (Claim(arxiv="2401.00001"), BOTH, Claim(arxiv="2401.00002")),
        (Claim(doi="10.1000/wrong"), BOTH, Claim(doi="10.1000/right")),
        (Claim(arxiv="2401.00001"), ARTICLE, Claim(doi="10.1000/right")),
        (Claim(doi="10.1000/wrong"), PREPRINT, Claim(arxiv="2401.00002")),
        (Claim(arxiv="2401.00001", doi="10.1000/kept"), BOTH, Claim(arxiv="2401.00002", doi="10.1000/kept")),
        (Claim(arxiv="2401.00001", doi="10.1000/wrong"), ARTICLE, Claim(arxiv="2401.00001", doi="10.1000/right")),
        (Claim(name="Quokka"), BOTH, Claim(name="Quokka", doi="10.1000/right")),
    ],
)
def test_a_wrong_identifier_is_replaced_in_its_own_scheme_where_the_work_has_one(claim, right, expected, fault):
    assert corrected(claim, fault, right) == expected


def test_a_corrected_venue_gets_a_year_only_if_the_lead_gave_one():
    right = Record(kind=Kind.CONFERENCE, venue="SOSP", year=2023)
    assert corrected(Claim(venue="OSDI", year=2022), Reason.WRONG_VENUE, right) == Claim(venue="SOSP", year=2023)
    assert corrected(Claim(venue="OSDI"), Reason.WRONG_VENUE, right) == Claim(venue="SOSP")


@pytest.mark.parametrize("fault", [Reason.WRONG_WORK, Reason.WRONG_VENUE, Reason.WRONG_AUTHORS])
def test_a_record_that_cannot_mend_the_fault_changes_nothing(fault):
    claim = Claim(name="Quokka", arxiv="2401.00001", venue="OSDI")
    assert corrected(claim, fault, Record(url="https://example.org/quokka", kind=Kind.PREPRINT)) == claim
