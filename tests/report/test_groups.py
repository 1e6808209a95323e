"""What a report may say of a reference: no doubt, outage or resemblance counts against it."""

from dataclasses import replace

import pytest

from leadcheck.engine.asked import with_sources_asked
from leadcheck.engine.resolver import conclude
from leadcheck.match.decide import decide
from leadcheck.model import Check, Field, Outcome, Reason, Record, Result, asks
from leadcheck.model.question import Answer
from leadcheck.report.groups import Group, group_of

WORK = Record("https://example.org/work", "A Work")
TITLE_FITS = Check(Field.TITLE, Outcome.PASS, "It fits.")


def result(field, outcome, reason, *others, **more):
    checks = (*others, Check(field, outcome, "A sentence.", reason))
    return Result(*decide(checks), checks=checks, **more)


def rejection(field, reason, *others, **more):
    return result(field, Outcome.FAIL, reason, *others, **more)


ABSENT = rejection(Field.TITLE, Reason.NOT_LOCATED, asked=("DBLP",))
NO_SUCH_DOI = rejection(Field.DOI, Reason.NO_SUCH_ID)
ANOTHER_TITLE = rejection(Field.TITLE, Reason.WRONG_WORK, record=WORK)


@pytest.mark.parametrize(
    ("judged", "group"),
    [
        (rejection(Field.YEAR, Reason.WRONG_YEAR, record=WORK), Group.MISCITED),
        (rejection(Field.YEAR, Reason.WRONG_YEAR, provisional=True, unanswered=("DBLP",)), Group.MISCITED),
        (rejection(Field.DOI, Reason.WRONG_WORK, record=WORK), Group.MISCITED),
        (rejection(Field.NAME, Reason.WRONG_WORK, TITLE_FITS, record=WORK), Group.MISCITED),
        (rejection(Field.REPO, Reason.NOT_LOCATED, record=WORK), Group.MISCITED),
        (replace(NO_SUCH_DOI, suggestion=WORK), Group.MISCITED),
        (replace(ANOTHER_TITLE, suggestion=WORK), Group.MISCITED),
        (ANOTHER_TITLE, Group.NOT_FOUND),
        (NO_SUCH_DOI, Group.NOT_FOUND),
        (ABSENT, Group.NOT_FOUND),
        (replace(ABSENT, suggestion=WORK), Group.NOT_FOUND),
        (replace(ABSENT, provisional=True, unanswered=("Semantic Scholar",)), Group.NOT_FOUND),
        (replace(ANOTHER_TITLE, provisional=True, unanswered=("DBLP",)), Group.UNDECIDED),
        (replace(NO_SUCH_DOI, provisional=True), Group.UNDECIDED),
        (result(Field.TITLE, Outcome.DOUBT, Reason.NOT_INDEXED), Group.UNDECIDED),
        (result(Field.YEAR, Outcome.DOUBT, Reason.WEAK_MATCH, record=WORK), Group.UNDECIDED),
        (result(Field.TITLE, Outcome.UNKNOWN, Reason.UNREACHABLE), Group.UNDECIDED),
        (rejection(Field.STATUS, Reason.RETRACTED, record=WORK), Group.TAKEN_BACK),
        (rejection(Field.LEAD, Reason.LISTED), Group.DECIDED),
        (rejection(Field.DECISION, Reason.DECIDED), Group.DECIDED),
        (result(Field.TITLE, Outcome.PASS, Reason.NONE), Group.VERIFIED),
    ],
)
def test_the_group_of_a_result(judged, group):
    assert group_of(judged) is group


def sources_of(judged, answers):
    def inquiry():
        yield list(answers)
        return judged

    done = conclude(with_sources_asked(inquiry()), answers.get).value
    return done.asked, done.unanswered


def test_a_source_counts_as_asked_only_if_it_gave_every_answer():
    answers = {
        asks.DBLP_TITLE.about("a"): Answer(),
        asks.ARXIV_ID.about("2301.00001"): Answer(),
        asks.ARXIV_TITLE.about("a"): Answer(problem="It is down"),
        asks.CROSSREF_SEARCH.about("a"): Answer(from_catalog=True),
        asks.PAGE.about("https://www.example.org/a"): Answer(),
        asks.PAGE.about("https://example.net/a"): Answer(refusal="It is private"),
    }
    assert sources_of(ABSENT, answers) == (("a local catalog", "DBLP", "example.org"), ("arXiv", "Crossref"))
    assert sources_of(result(Field.TITLE, Outcome.PASS, Reason.NONE), answers) == ((), ())


def test_the_sources_are_stored_and_do_not_make_another_result():
    assert Result.from_json(ABSENT.to_json()).asked == ("DBLP",)
    assert replace(ABSENT, asked=()) == ABSENT
