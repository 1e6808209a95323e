"""Whether a journal's paper belongs to a meeting that publishes in that journal.

Each function takes the claimed venue as `meeting`, which is None where that is not a known one.
"""

from __future__ import annotations

import re

from leadcheck.biblio import journals, venues
from leadcheck.biblio.venues import Printing, Venue
from leadcheck.model import Paper

# An issue that is named for a meeting, perhaps with its number. Matches "OOPSLA2"; does not match "4".
_NAMED_ISSUE = re.compile(r"(?P<meeting>[A-Za-z][A-Za-z ]+?) ?\d?$")


def meeting_of_issue(record: Paper) -> Venue | None:
    """The known meeting that a record's issue is named for."""
    name = _name_of_issue(record)
    return venues.exactly(name) if name else None


def _name_of_issue(record: Paper) -> str:
    named = _NAMED_ISSUE.match(journals.issue_among(record.other_venues))
    return named["meeting"] if named else ""


def _printing(meeting: Venue | None, record: Paper) -> Printing | None:
    """How the meeting is printed, if the record is in its journal, of those years, and not in another's issue."""
    if not (meeting and meeting.printing):
        return None
    printing = meeting.printing
    if journals.identify(record.venue) != journals.named(printing.journal):
        return None
    if _name_of_issue(record):
        return printing if meeting_of_issue(record) == meeting else None
    first_year = printing.since - 1 if printing.is_rolling else printing.since
    return printing if max((record.year, *record.years)) >= first_year else None


def may_be_printed_for(meeting: Venue | None, record: Paper) -> bool:
    """Whether a record is in the meeting's journal, and nothing shows it to be another meeting's."""
    return _printing(meeting, record) is not None


def is_printed_for(meeting: Venue | None, record: Paper) -> bool:
    """Whether a record is in the meeting's journal and, as far as its issue is known, in an issue of that meeting."""
    printing, issue = _printing(meeting, record), journals.issue_among(record.other_venues)
    if not printing:
        return False
    return not (issue and printing.issues) or issue in printing.issues


def is_printed_early(meeting: Venue | None, year: int, record: Paper) -> bool:
    """Whether a record is dated the year before a meeting whose journal prints papers as they are accepted."""
    printing = _printing(meeting, record)
    return bool(printing and printing.is_rolling) and year - 1 in (record.year, *record.years)


def may_be_dated_apart(meeting: Venue | None, year: int, record: Paper) -> bool:
    """Whether a record is dated a year off a meeting, and could be of that meeting all the same.

    It can't where it is known to be in the one issue that the journal prints for each meeting.
    """
    printing = _printing(meeting, record)
    if not printing or abs(record.year - year) != 1:
        return False
    has_issue = bool(journals.issue_among(record.other_venues))
    return printing.is_rolling or not (has_issue and is_printed_for(meeting, record))
