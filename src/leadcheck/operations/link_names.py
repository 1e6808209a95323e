"""The names by which a chapter calls the papers that it links to, for a check that has no lead file to give them.

A chapter's rules see a paper's title and not its abstract, which is where many papers give their name. So such a name
is judged as a lead's would be. One that is not verified changes nothing, and is left to the rule `wrong-name`.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.chapters.reader.chapter import Chapter
from leadcheck.match.names import Strength, match_name
from leadcheck.model import Claim, Judgement, Lead, LeadFile, Paper, Reason, Result, Verdict
from leadcheck.text.normalise import is_coined, is_title_case

_LONGEST_NAME = 4  # words; more are a title


def with_link_names(
    files: Sequence[LeadFile],
    chapters: Sequence[Chapter],
    judged: Mapping[Lead, Judgement],
    judge: Callable[[Sequence[Lead]], Mapping[Lead, Judgement]],
) -> tuple[list[LeadFile], dict[Lead, Judgement]]:
    """The files and their judgements, where the lead of a bare link has each name that proves to be its paper's."""
    names = _names_by_link(chapters)
    named = {
        lead: [
            replace(lead, claim=replace(lead.claim, name=name))
            for name in names.get(lead.claim, ())
            if _is_beyond_title(name, judgement.result)
        ]
        for lead, judgement in judged.items()
        if lead.chapters
    }
    tried = [each for own in named.values() for each in own]
    proved = {lead: each for lead, each in (judge(tried) if tried else {}).items() if _is_match(each.result)}

    def in_place_of(lead: Lead) -> list[Lead]:
        return [each for each in named.get(lead, ()) if each in proved] or [lead]

    renamed = [replace(file, leads=tuple(each for lead in file.leads for each in in_place_of(lead))) for file in files]
    return renamed, {**judged, **proved}


def _names_by_link(chapters: Sequence[Chapter]) -> dict[Claim, dict[str, None]]:
    """The names that stand by each link to a paper, once each and in order, by the claim of that bare link."""
    names: dict[Claim, dict[str, None]] = defaultdict(dict)
    for each in (each for chapter in chapters for passage in chapter.passages for each in passage.citations):
        is_name = 0 < len(each.name.split()) <= _LONGEST_NAME and (is_coined(each.name) or is_title_case(each.name))
        if is_name and each.locator and paper_ids([each.locator]):
            names[Claim().with_locator(each.locator)][each.name] = None
    return names


def _is_beyond_title(name: str, result: Result) -> bool:
    """Whether a paper was found, and its title does not show the name to be its own."""
    record = result.record if result.verdict is Verdict.VERIFIED else None
    return bool(record and match_name(name, Paper.from_record(record.facts())).strength < Strength.LIKELY)


def _is_match(result: Result) -> bool:
    return result.verdict is Verdict.VERIFIED and result.reason == Reason.MATCH
