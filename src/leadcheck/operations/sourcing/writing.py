"""The text of a lead file in which one lead has a given URL or ID, and everything else reads as it did."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from leadcheck.errors import LeadcheckError
from leadcheck.model import Claim, ClaimKind, Lead, LeadFile, Locator
from leadcheck.operations.edits import Editor
from leadcheck.operations.fix import reader_of
from leadcheck.operations.sourcing.given import Given, with_given
from leadcheck.operations.sourcing.ways import line_for_each, ways_to_give
from leadcheck.operations.text_edits import applied
from leadcheck.reading import text_of
from leadcheck.text.normalise import spelling_key
from leadcheck.workspace.files import Decoded


class Rewritten(NamedTuple):
    """A file's new text, and what the lead's occurrences are then read as."""

    text: str
    claims: list[Claim]


class _Version(NamedTuple):
    """A text as it would be saved, and as it is read."""

    saved: str
    file: LeadFile


def rewrite(file: LeadFile, original: Decoded, lead: Lead, given: Given, displaced: list[Locator]) -> Rewritten | None:
    """Gives every occurrence of a lead the locator. None if no edit has the file read as it is meant to."""
    read_leads = reader_of(file)

    def version_of(saved: str) -> _Version | None:
        try:
            data = original.encode(saved)
            return _Version(saved, replace(file, text=text_of(data, file.label), leads=tuple(read_leads(data))))
        except (UnicodeError, LeadcheckError):
            return None

    def attempts(version: _Version, own: Lead) -> Iterator[_Version | None]:
        editor = Editor(version.file, version.saved)
        parting = line_for_each(version.file, own.occurrences[0])
        parted = version_of(applied(version.saved, editor.as_saved([parting]))) if parting else None
        if parted and _occurrences_by_key(parted.file.leads) == _occurrences_by_key(version.file.leads):
            yield from attempts(parted, next(each for each in parted.file.leads if each.key == own.key))
        first = replace(own, occurrences=own.occurrences[:1])
        if displaced and not own.claim.is_reading_in_doubt:
            yield version_of(applied(version.saved, editor.edits(first, with_given(own.claim, given, displaced))))
        for edits in ways_to_give(version.file, own, given, displaced):
            yield version_of(applied(version.saved, editor.as_saved(edits)))

    version = version_of(original.text)
    alone = version and _as_read_alone(lead, version.file.leads)
    if not (version and alone):
        return None
    meant, claims = with_given(alone.claim, given, displaced), []
    while own := next((each for each in version.file.leads if each.key == alone.key), None):
        for attempt in filter(None, attempts(version, own)):
            if claim := _moved_to(version.file.leads, attempt.file.leads, own, meant):
                break
        else:
            return None
        version = attempt
        # An entry that leans on another file's strings is only partly read from its own.
        claims.append(claim if alone.key == lead.key else with_given(lead.claim, given, displaced))
    return Rewritten(version.saved, claims)


def _as_read_alone(lead: Lead, leads: Sequence[Lead]) -> Lead | None:
    by_key = (each for each in leads if each.key == lead.key)
    by_citation = (each for each in leads if set(each.cite_keys) & set(lead.cite_keys))
    return next(by_key, None) or next(by_citation, None)


def _occurrences_by_key(leads: Sequence[Lead]) -> Counter[str]:
    """How often each lead occurs, by its key."""
    return Counter({lead.key: len(lead.occurrences) for lead in leads})


def _moved_to(before: Sequence[Lead], after: Sequence[Lead], own: Lead, meant: Claim) -> Claim | None:
    """The claim that an edit made of one of the lead's occurrences, if it is the meant one and the only change."""
    lost, gained = (
        _occurrences_by_key(before) - _occurrences_by_key(after),
        _occurrences_by_key(after) - _occurrences_by_key(before),
    )
    if lost != Counter([own.key]) or gained.total() != 1:
        return None
    claim = next(lead.claim for lead in after if lead.key in gained)
    return claim if _substance(claim) == _substance(meant) else None


def _substance(claim: Claim) -> tuple[str, Claim]:
    """A claim without what an identifier changes in its reading: a name may turn title, and a guess may turn sure."""
    has_both = claim.name and claim.title and claim.name != claim.title
    called = spelling_key(f"{claim.name} {claim.title}" if has_both else claim.name or claim.title)
    rest = replace(claim, name="", title="", inferred=False, guessed=(), wording="", parent_name="", parent_arxiv="")
    # What sort of work a bibliography entry is follows from its fields.
    return called, replace(rest, kind=ClaimKind.NONE) if claim.strict else rest
