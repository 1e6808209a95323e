"""Asking for many names in one search, where a common one can crowd the others out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from leadcheck.model.question import Answer, Payload, Subject
from leadcheck.sources.protocol import Unreachable


def search_together(
    subjects: Sequence[Subject],
    search: Callable[[Sequence[Subject]], tuple[list[Payload], bool]],  # the records, and whether they are all
    concerns: Callable[[Subject, Payload], bool],
    settles: Callable[[Subject, Payload], bool] = lambda subject, record: False,
) -> dict[Subject, Answer[Payload]]:
    """When a reply is cut short, its greediest subjects are asked for alone and the rest together again."""
    try:
        records, complete = search(subjects)
    except Unreachable as failure:
        return dict.fromkeys(subjects, failure.answer)
    hits = {subject: tuple(record for record in records if concerns(subject, record)) for subject in subjects}
    answers = {subject: Answer(hits[subject], complete=complete) for subject in subjects}
    if complete or len(subjects) == 1:
        return answers
    unsettled = [subject for subject in subjects if not any(settles(subject, record) for record in hits[subject])]
    greedy = [subject for subject in unsettled if len(hits[subject]) > len(records) / 4]
    groups = [[subject] for subject in greedy] + [[subject for subject in unsettled if subject not in greedy]]
    if len(groups[-1]) == len(subjects):
        groups = [unsettled[: len(unsettled) // 2], unsettled[len(unsettled) // 2 :]]
    for group in filter(None, groups):
        answers |= search_together(group, search, concerns, settles)
    return answers
