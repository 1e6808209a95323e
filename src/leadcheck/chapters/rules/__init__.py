"""Applying the rules to a chapter. Each module here holds one family of them."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.chapters.chapter import Chapter
from leadcheck.chapters.citations import Library
from leadcheck.chapters.rules.catalogue import RULES
from leadcheck.chapters.rules.cautions import check_cautions
from leadcheck.chapters.rules.citations import check_citations
from leadcheck.chapters.rules.figures import check_figures
from leadcheck.chapters.rules.hit import Hit
from leadcheck.chapters.rules.misconceptions import check_misconceptions
from leadcheck.chapters.rules.names import check_rejected_names
from leadcheck.chapters.rules.structure import check_formulas, check_structure
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LedgerStatus
from leadcheck.model import Finding, Level, Occurrence
from leadcheck.settings import DocPolicy


def check_chapters(
    chapters: Sequence[Chapter], status: LedgerStatus, policy: DocPolicy, *, strict: bool
) -> list[Finding]:
    """Applies every rule to the chapters, and returns the findings of each in the order of its lines."""
    if unknown := policy.levels.keys() - RULES.keys():
        raise LeadcheckError(
            f"leadcheck.toml: [doc.levels] has no rule `{min(unknown)}`; these are: {', '.join(RULES)}"
        )
    library = Library(status)
    cautions = [caution for file in status.files for caution in file.cautions]
    findings = []
    for chapter in chapters:
        hits = [*check_structure(chapter, policy), *check_formulas(chapter.passages)]
        hits += check_misconceptions(chapter.passages, cautions)
        hits += [
            Hit(
                "waiver-without-reason",
                Occurrence(chapter.label, w.line),
                "This waiver gives no reason, so it does not count.",
            )
            for w in chapter.waivers
            if not w.reason
        ]
        for passage in chapter.passages:
            hits += [*check_citations(passage, library), *check_figures(passage, library)]
            hits += [*check_rejected_names(passage, library), *check_cautions(passage, cautions)]
        ordered = sorted(
            dict.fromkeys(hits), key=lambda hit: (hit.place.file, hit.place.line) if hit.place else ("", 0)
        )
        findings += [_finding(hit, chapter, policy, strict) for hit in ordered if policy.levels.get(hit.rule) != "off"]
    return findings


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
    return Finding.at(place, hit.rule, level, message, (hit.remedy or remedy).replace("FILE", chapter.label))
