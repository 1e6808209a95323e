"""References that repeat an earlier one: "Ibid.", "Doe, op. cit.", and the rule that stands for the same authors."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.model import Field
from leadcheck.reading.extraction.draft import Draft, Repeat
from leadcheck.reading.extraction.references.shapes import listed
from leadcheck.reading.traced import TracedText
from leadcheck.text.normalise import words
from leadcheck.text.patterns import lazy

# A place within the work. Matches all of ", pp. 12–14." and " at 23"; does not match " 78, 1396 (1997)".
_PLACE = r"(?:[,:]? (?:at |pp?\. ?|S\. |ch(?:ap)?\. |§ ?)?[\divx]{1,5}(?:[–-]\d{1,5})?(?: ?ff?)?\.?){0,4}\.?"
# Matches all of "Ibid." and "ibid., p. 23."; does not match "Ibid. 78, 1396 (1997)" or "Ibis".
_SAME_WORK = lazy(rf"(?i:(?:see |cf\. )?{listed('same_work')}\.?){_PLACE}")
# Matches all of "Doe, op. cit., p. 12."; does not match "Doe, Opticks, p. 12.".
_WORK_CITED = lazy(rf"(?P<author>[^\W\d][\w.' -]{{1,60}}?),? \(?(?i:{listed('work_cited')})\)?{_PLACE}")
_NOTHING_ABOVE = "it points to an earlier reference, and none fits"


def read_repeat(text: TracedText) -> Draft | None:
    """The draft of an entry that cites an earlier one again. It is unreadable until `fill_in_repeats` finds that."""
    cited = _WORK_CITED.fullmatch(text.text.strip())
    if not (cited or _SAME_WORK.fullmatch(text.text.strip())):
        return None
    draft = Draft.of_unreadable(text.text, _NOTHING_ABOVE)
    draft.repeat = Repeat(is_whole=True, author=_family_name(cited["author"]) if cited else "")
    return draft


def fill_in_repeats(drafts: Iterable[Draft]) -> None:
    """Gives each of a list's drafts what it repeats of an earlier one."""
    previous: Draft | None = None
    latest_by_author: dict[str, Draft] = {}
    for draft in drafts:
        repeat = draft.repeat
        earlier = latest_by_author.get(repeat.author) if repeat and repeat.author else previous
        if repeat and earlier and repeat.is_whole:
            draft.repeat_work_of(earlier)
        elif repeat and earlier:
            draft.repeat_authors_of(earlier)
        previous = draft
        for names in draft.values(Field.AUTHORS)[:1]:
            latest_by_author[_family_name(names[0])] = draft


def _family_name(name: str) -> str:
    """The last word of the first of some names."""
    return "".join(words(name.partition(" et al")[0].partition(" and ")[0])[-1:]) or name
