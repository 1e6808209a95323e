"""Asking for many names in one search, where a common one can crowd the others out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from leadcheck.model.question import Answer, Payload, Subject
from leadcheck.sources.protocol import TooHeavy, Unreachable

# A subject with more than this share of a cut-off reply's records is taken to have crowded the others out.
CROWDING_SHARE = 1 / 4


def search_together(
    subjects: Sequence[Subject],
    search: Callable[[Sequence[Subject]], Answer[Payload]],
    concerns: Callable[[Subject, Payload], bool],
    settles: Callable[[Subject, Payload], bool] = lambda subject, record: False,
) -> dict[Subject, Answer[Payload]]:
    """Searches for several subjects at once, and gives each the records that `concerns` says are about it.

    If the reply was cut short, the subjects are searched for again in smaller groups. One is left out of that if
    `settles` says that it already has the record that it was looking for. A search that is too heavy is halved.
    """
    try:
        together = search(subjects)
    except Unreachable as failure:
        if not isinstance(failure, TooHeavy) or len(subjects) == 1:
            return dict.fromkeys(subjects, failure.answer)
        first, second = (search_together(half, search, concerns, settles) for half in _halves(subjects))
        return first | second
    hits = {subject: tuple(record for record in together.records if concerns(subject, record)) for subject in subjects}
    answers = {subject: Answer(hits[subject], complete=together.complete) for subject in subjects}
    if together.complete or len(subjects) == 1:
        return answers

    unsettled = [subject for subject in subjects if not any(settles(subject, record) for record in hits[subject])]
    crowding = [subject for subject in unsettled if len(hits[subject]) > len(together.records) * CROWDING_SHARE]
    others = [subject for subject in unsettled if subject not in crowding]
    if len(others) == len(subjects):
        # The same search would be cut short again, so it is halved.
        groups = _halves(others)
    else:
        groups = [*([subject] for subject in crowding), others]
    for group in filter(None, groups):
        answers |= search_together(group, search, concerns, settles)
    return answers


def _halves(subjects: Sequence[Subject]) -> list[Sequence[Subject]]:
    middle = len(subjects) // 2
    return [subjects[:middle], subjects[middle:]]
