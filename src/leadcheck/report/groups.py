"""What may fairly be said of a reference to its author: the groups of the Markdown and HTML reports."""

from __future__ import annotations

from enum import Enum

from leadcheck.model import Field, Outcome, Reason, Result, Verdict

# While one of these is silent, the search for a work is not finished.
_MAIN_INDEXES = frozenset({"arXiv", "Crossref", "DBLP"})
_ABSENCES = (Reason.NOT_LOCATED, Reason.NO_SUCH_ID, Reason.WRONG_WORK)
_NAMING_FIELDS = (Field.TITLE, Field.NAME)


class Group(Enum):
    """The parts of a report in their order, each with its heading and with what it does and does not mean."""

    MISCITED = (
        "A real work, miscited",
        "Each of these works exists, and some detail of the reference differs from its record. "
        "Records have errors too, so follow the link before you ask for a change.",
    )
    NOT_FOUND = (
        "Found in no source asked",
        "The sources named with each reference answered, and none has a work that fits it. "
        "That does not prove that the work does not exist, or that anyone made it up: no index is complete, "
        "and a work may be new, unpublished, translated or retitled. Ask the author for a copy or a link.",
    )
    TAKEN_BACK = (
        "Retracted or withdrawn",
        "Each of these works exists, and its publisher or authors have taken it back. A text may cite it knowingly.",
    )
    DECIDED = (
        "Set aside by a person",
        "A person or the list itself rejects these. That is their judgement, and no finding of a source.",
    )
    UNDECIDED = (
        "Could not be checked",
        "Nothing here counts against the author. A source did not answer, the sources hold few works of the kind, "
        "the evidence was unclear, or leadcheck may have misread the reference.",
    )
    VERIFIED = (
        "Verified",
        "Each of these agrees with its record in the details named, or was accepted by a person. "
        "That does not show that the work says what it is cited for.",
    )

    def __init__(self, heading: str, meaning: str) -> None:
        self.heading = heading
        self.meaning = meaning

    @property
    def slug(self) -> str:
        """The group's name in JSON and in a page's markup, such as "not-found"."""
        return self.name.lower().replace("_", "-")


# These are counted even where they are empty, since that is news.
ALWAYS_COUNTED = (Group.MISCITED, Group.NOT_FOUND, Group.UNDECIDED, Group.VERIFIED)


def group_of(result: Result) -> Group:
    """The group of a result. Only a rejection counts against a reference, and an absence only after a whole search."""
    if result.verdict is Verdict.VERIFIED:
        return Group.VERIFIED
    if result.verdict is not Verdict.REJECTED:
        return Group.UNDECIDED
    if result.reason in (Reason.LISTED, Reason.DECIDED):
        return Group.DECIDED
    if result.reason in (Reason.RETRACTED, Reason.WITHDRAWN):
        return Group.TAKEN_BACK
    if _is_work_known(result):
        return Group.MISCITED
    return Group.UNDECIDED if _is_search_unfinished(result) else Group.NOT_FOUND


def _is_search_unfinished(result: Result) -> bool:
    """Whether a main index did not answer. An older ledger only says that some source did not, so it may be one."""
    return bool(_MAIN_INDEXES.intersection(result.unanswered)) if result.unanswered else result.provisional


def _is_work_known(result: Result) -> bool:
    """Whether a rejection shows which real work was meant. A real identifier beside an unknown title does not."""
    if result.reason not in _ABSENCES or result.correction:
        return True
    failed = {check.field for check in result.checks if check.outcome is Outcome.FAIL}
    if result.reason == Reason.NOT_LOCATED:
        # What is suggested here only resembles the reference. A record is that of a repo that lacks the cited folder.
        return result.record is not None and failed == {Field.REPO}
    is_named = any(check.field in _NAMING_FIELDS and check.outcome is Outcome.PASS for check in result.checks)
    is_only_a_second_id = result.reason == Reason.WRONG_WORK and failed.isdisjoint(_NAMING_FIELDS)
    return bool(result.suggestion) or is_named or is_only_a_second_id
