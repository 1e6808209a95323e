"""Applying the rules to a chapter. Each module here holds one family of them."""

from __future__ import annotations

from collections.abc import Container, Sequence
from dataclasses import replace

from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import Chapter, Citation, Passage
from leadcheck.chapters.rules.attribution import check_attributions
from leadcheck.chapters.rules.bounds import check_bounds
from leadcheck.chapters.rules.catalogue import RULES
from leadcheck.chapters.rules.cautions import check_cautions
from leadcheck.chapters.rules.citations import check_citations
from leadcheck.chapters.rules.counts import counts_of
from leadcheck.chapters.rules.figures import check_figures
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.rules.misconceptions import check_misconceptions
from leadcheck.chapters.rules.names import check_rejected_names
from leadcheck.chapters.rules.quotations import check_quotations
from leadcheck.chapters.rules.structure import check_formulas, check_structure
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Finding, Level, Occurrence
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.settings import DocPolicy
from leadcheck.workspace.commands import after_verify, command, invocation, is_on_disk, is_read_once, path_of


def check_chapters(
    chapters: Sequence[Chapter],
    status: LedgerStatus,
    policy: DocPolicy,
    *,
    strict: bool,
    failing: Container[str] = (),
) -> tuple[list[Finding], ChapterCounts]:
    """Applies every rule to the chapters. Gives the findings of each in the order of its lines, and the counts.

    `failing` are the keys of the leads that have an error of their own.
    """
    if unknown := policy.levels.keys() - RULES.keys():
        raise LeadcheckError(
            f"leadcheck.toml: [doc.levels] has no rule `{min(unknown)}`; these are: {', '.join(RULES)}"
        )
    library = Library(status)
    cautions = [caution for file in status.files for caution in file.cautions]
    findings, all_hits = [], []
    for chapter in chapters:
        hits = [*check_structure(chapter, policy), *check_formulas(chapter.passages)]
        hits += check_misconceptions(chapter.passages, cautions)
        hits += [
            Hit(
                "waiver-without-reason",
                Occurrence(w.file or chapter.label, w.line),
                "This waiver gives no reason, so it does not count.",
            )
            for w in chapter.waivers
            if not w.reason
        ]
        hits += check_bounds(chapter.passages, library)
        for passage in chapter.passages:
            hits += check_citations(_without_repeats(failing, passage, library), library)
            if passage.is_reference:
                continue
            hits += check_figures(passage, library)
            hits += [*check_quotations(passage, library), *check_attributions(passage, library)]
            hits += [*check_rejected_names(passage, library), *check_cautions(passage, cautions)]
        ordered = sorted(
            dict.fromkeys(hits), key=lambda hit: (hit.place.file, hit.place.line) if hit.place else ("", 0)
        )
        all_hits += ordered
        findings += [_finding(hit, chapter, policy, strict) for hit in ordered if policy.levels.get(hit.rule) != "off"]
    passages = [passage for chapter in chapters for passage in chapter.passages if not passage.is_reference]
    return findings, counts_of(passages, all_hits, library)


def _without_repeats(failing: Container[str], passage: Passage, library: Library) -> Passage:
    """The passage without the citations whose error would only repeat their lead's.

    That is where the lead stands on the same line, and where it is a reference that only awaits `verify`.
    """

    def is_repeat(citation: Citation, item: LeadStatus) -> bool:
        is_here = ((place.file, place.line) == (passage.file, citation.line) for place in item.lead.occurrences)
        return item.lead.key in failing and (bool(item.lead.chapters and not item.entry) or any(is_here))

    kept = tuple(
        each for each in passage.citations if not any(is_repeat(each, item) for item in library.leads_for(each))
    )
    return passage if len(kept) == len(passage.citations) else replace(passage, citations=kept)


def _finding(hit: Hit, chapter: Chapter, policy: DocPolicy, strict: bool) -> Finding:
    """Turns a hit into a finding, with its level after the settings, the waivers and --strict."""
    default, remedy = RULES[hit.rule]
    is_heuristic = default == Level.WARNING or (hit.is_guess and default == Level.ERROR)
    level = Level.WARNING if is_heuristic and default == Level.ERROR else Level(policy.levels.get(hit.rule, default))
    message = f"{hit.message} (heuristic)" if is_heuristic else hit.message
    place = hit.place or Occurrence(chapter.label, 1)
    if waiver := chapter.is_waived(hit.rule, hit.place):
        return Finding.at(place, hit.rule, Level.NOTE, f"{message} Waived: {waiver.reason}")
    level = Level.ERROR if strict and level == Level.WARNING else level
    return Finding.at(place, hit.rule, level, message, _spelled(hit.remedy or remedy, chapter, place))


def _spelled(remedy: str, chapter: Chapter, place: Occurrence) -> str:
    """A remedy with its commands written out for the chapter, or with other advice where they would not work."""
    if "`{" not in remedy:
        return remedy
    if not is_on_disk(chapter.label):
        return "Save the chapter as a file, since the ledger keeps nothing from standard input."
    if "{fix}" in remedy and any(file.is_converted for file in chapter.files if file.label == place.file):
        return "Link to that address in the document's source."
    paths, docs = [path for path in invocation().paths if not is_read_once(path)], [path_of(chapter.label)]
    verify = command("verify", paths=paths, docs=docs)
    fix = after_verify(command("fix", "--write", paths=paths, docs=docs), verify)
    return remedy.format(verify=verify, fix=fix, attach=command("attach", "KEY", "FILE.pdf"))
