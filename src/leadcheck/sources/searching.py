"""Asking for many names in one search, where a common one can crowd the others out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from leadcheck.model.question import Answer, Payload, Subject
from leadcheck.sources.protocol import TooHeavy, Unreachable
from leadcheck.text.spelling import shares_words

# A subject with more than this share of a cut-off reply's records is taken to have crowded the others out.
CROWDING_SHARE = 1 / 4


def search_together(
    subjects: Sequence[Subject],
    search: Callable[[Sequence[Subject]], Answer[Payload]],
    concerns: Callable[[Subject, Payload], bool],
    settles: Callable[[Subject, Payload], bool] = lambda subject, record: False,
) -> dict[Subject, Answer[Payload]]:
    """Searches for several subjects at once, and gives each the records that `concerns` says are about it.

    If the reply was cut short, the subjects are searched for again in smaller groups. A group is left out of that if
    `settles` says that each in it has the record that it was looking for. A search that is too heavy is halved.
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

    settled = {subject for subject in subjects if any(settles(subject, record) for record in hits[subject])}
    crowding = [subject for subject in subjects if len(hits[subject]) > len(together.records) * CROWDING_SHARE]
    for group in _smaller_groups(subjects, crowding, settled):
        if not settled.issuperset(group):
            again = search_together(group, search, concerns, settles)
            answers |= {each: answer for each, answer in again.items() if each not in settled or answer.is_exhaustive}
    return answers


def is_ranking_cut_off(text: str, titles: Sequence[str], total: int) -> bool:
    """Whether a search that ranks loose matches, best first, may have left out a close match for a text.

    Such a search counts thousands of hits for any text. It is cut off if the last of the `titles` given is still close.
    """
    return total > len(titles) and (not titles or shares_words(text, titles[-1]))


def _smaller_groups(
    subjects: Sequence[Subject], crowding: Sequence[Subject], settled: set[Subject]
) -> list[Sequence[Subject]]:
    """The groups in which to ask again after a search was cut short. Each is smaller than the search was."""
    if crowding:
        return [*([subject] for subject in crowding), [subject for subject in subjects if subject not in crowding]]
    if settled:
        return [[subject for subject in subjects if subject not in settled]]
    return _halves(subjects)


def _halves(subjects: Sequence[Subject]) -> list[Sequence[Subject]]:
    middle = len(subjects) // 2
    return [subjects[:middle], subjects[middle:]]
