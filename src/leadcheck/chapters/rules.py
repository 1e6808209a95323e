"""The rules that a chapter is held to."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from leadcheck.chapters.chapter import FORMULA_MARK, Chapter, Citation, Passage
from leadcheck.chapters.citations import Library, canonical_link, is_called, mentions_of, names_a_work
from leadcheck.chapters.figures import Stated, stated_in
from leadcheck.errors import LeadcheckError
from leadcheck.ledger.status import LedgerStatus
from leadcheck.model import Caution, Finding, Level, Verdict
from leadcheck.reading.item import ItemKind
from leadcheck.settings import DocPolicy
from leadcheck.text.cues import cue
from leadcheck.text.display import shorten
from leadcheck.text.normalise import is_coined, is_title_case

# Each rule's level and remedy. A rule that warns is a heuristic.
RULES = {
    "source-not-verified": (Level.ERROR, "Add it to a lead file and run `leadcheck verify`."),
    "link-not-verified": (Level.WARNING, "If the page is a source, add it to a lead file."),
    "wrong-name": (Level.ERROR, "Use the verified name, correct the link, or add the name as a lead."),
    "non-canonical-link": (Level.ERROR, "`leadcheck fix --doc FILE --write` rewrites it."),
    "rejected-source": (Level.ERROR, "Drop it, or correct or accept its lead."),
    "figure-not-in-source": (Level.ERROR, "Correct the figure, or cite the source that has it."),
    "figure-only-in-readme": (Level.ERROR, "Credit the figure to the repo, not the paper."),
    "figure-unchecked": (Level.ERROR, "Run `leadcheck verify --doc FILE` with a network, or waive it."),
    "figure-in-source": (Level.NOTE, ""),
    "figure-without-source": (Level.WARNING, "Cite its source, or label it as modelled or assumed."),
    "unsourced-measurement": (Level.WARNING, "Cite the measurement, or don't call it one."),
    "figure-without-bounds": (Level.WARNING, "State them in the same paragraph or table."),
    "formula-without-source": (Level.WARNING, "Cite its source beside it, or say that it is derived."),
    "missing-aspect": (Level.WARNING, "Cover it, or change [doc] in leadcheck.toml."),
    "mixed-topics": (Level.WARNING, "Move one of them to another chapter."),
    "caution": (Level.WARNING, "Check that the text does not do this."),
    "waiver-without-reason": (Level.ERROR, "Write the reason after the rule's name and a colon."),
}
BOUNDS = ("model", "hardware", "workload", "baseline")


@dataclass(frozen=True)
class _Hit:
    """A rule that applies to a line, before the settings and waivers give it a level."""

    rule: str
    line: int | None  # None: it is about the whole chapter
    message: str
    is_guess: bool = False  # a firm rule, applied here on an inference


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
        hits = [*_structure(chapter, policy), *_formulas(chapter.passages)]
        hits += [
            _Hit("waiver-without-reason", w.line, "This waiver gives no reason, so it does not count.")
            for w in chapter.waivers
            if not w.reason
        ]
        for passage in chapter.passages:
            hits += [hit for each in passage.citations if not each.is_pointer for hit in _citation(each, library)]
            hits += [hit for stated in stated_in(passage, library) for hit in _figure(stated, passage)]
            hits += [*_rejected_names(passage, library), *_cautions(passage, cautions)]
        ordered = sorted(dict.fromkeys(hits), key=lambda hit: hit.line or 0)
        findings += [_finding(hit, chapter, policy, strict) for hit in ordered if policy.levels.get(hit.rule) != "off"]
    return findings


def _finding(hit: _Hit, chapter: Chapter, policy: DocPolicy, strict: bool) -> Finding:
    """Turns a hit into a finding, with its level after the settings, the waivers and --strict."""
    default, remedy = RULES[hit.rule]
    is_heuristic = default == Level.WARNING or (hit.is_guess and default == Level.ERROR)
    level = Level.WARNING if is_heuristic and default == Level.ERROR else Level(policy.levels.get(hit.rule, default))
    message = f"{hit.message} (heuristic)" if is_heuristic else hit.message
    if waiver := chapter.is_waived(hit.rule, hit.line):
        return Finding(chapter.label, hit.line or 1, hit.rule, Level.NOTE, f"{message} Waived: {waiver.reason}")
    level = Level.ERROR if strict and level == Level.WARNING else level
    return Finding(chapter.label, hit.line or 1, hit.rule, level, message, remedy.replace("FILE", chapter.label))


def _citation(citation: Citation, library: Library) -> Iterator[_Hit]:
    """Checks that a citation's work is verified, linked at its own address and called by its own name."""
    leads, verified = library.leads_for(citation), library.verified(citation)
    what, line, name = citation.locator.value if citation.locator else citation.cite_key, citation.line, citation.name
    rejected = [item for item in leads if item.result.verdict is Verdict.REJECTED]
    if rejected and (
        not verified or (name and not is_called(name, verified) and any(name == i.lead.claim.name for i in rejected))
    ):
        yield _Hit(
            "rejected-source", line, f"{rejected[0].lead.claim.describe()} is rejected ({rejected[0].result.reason})."
        )
    elif not verified:
        is_plain_link = not leads and not names_a_work(citation)
        state = f"its lead is {leads[0].result.verdict} ({leads[0].result.reason})" if leads else "no lead has it"
        yield _Hit(
            "link-not-verified" if is_plain_link else "source-not-verified", line, f"{what} is cited, but {state}."
        )
    else:
        if url := canonical_link(citation, verified):
            yield _Hit(
                "non-canonical-link",
                citation.defined_at or line,
                f"{citation.written} is not the work's own address, {url}.",
            )
        is_page = bool(citation.locator and citation.locator.scheme in ("url", "repo"))
        if name and (is_title_case(name) or is_coined(name)) and not is_called(name, verified):
            is_firm = not citation.is_guess and not is_page and (name in library.by_name or is_coined(name))
            own = shorten(verified[0].lead.name, 80)
            message = f"The text calls {what} “{shorten(name, 80)}”; it is verified as “{own}”."
            yield _Hit("wrong-name", line, message, is_guess=not is_firm)


def _rejected_names(passage: Passage, library: Library) -> Iterator[_Hit]:
    """Finds the rejected leads that a passage names without citing them."""
    for offset, name, items in library.named_in(passage):
        is_rejected = all(item.result.verdict is Verdict.REJECTED for item in items)
        cited_here = (lead for each in passage.citations for lead in library.leads_for(each))
        if is_rejected and not any(lead is item for lead in cited_here for item in items):
            message = f"“{shorten(name, 80)}” is named, and its lead is rejected ({items[0].result.reason})."
            yield _Hit("rejected-source", passage.line_at(offset), message, is_guess=not is_coined(name))


def _figure(stated: Stated, passage: Passage) -> Iterator[_Hit]:
    """Checks that a figure has a source, is in that source, and is given with its conditions."""
    line, sentence = passage.line_at(stated.offset), passage.sentence_at(stated.offset)
    own_words, nearby = passage.text[sentence.start : sentence.stop], passage.near(stated.offset)
    is_cited_here = any(citation.start in sentence for citation in stated.cited)
    is_modelled = not is_cited_here and cue("modelled").search(own_words if stated.cited else nearby)
    if is_modelled or not (stated.cited or stated.sources):
        if cue("measured").search(
            re.sub(r"(?i)(?:not|never|rather than) (?:\w+ )?measured|[非不]是?实测", "", own_words)
        ):
            yield _Hit("unsourced-measurement", line, f"{stated.written} is called measured, and has no source.")
        elif not is_modelled:
            yield _Hit(
                "figure-without-source", line, f"{stated.written} has no source in its sentence, paragraph or row."
            )
        return
    if stated.sources:
        # Where a paragraph cites a page that the ledger lacks, the figure may well be that page's.
        is_guess = stated.is_by_name or len(stated.sources) < len({c.locator or c.cite_key for c in stated.cited})
        yield from (_in_source(value, stated, line, is_guess) for value in stated.values)
    needed = BOUNDS if stated.values[0].endswith(("×", "%")) else BOUNDS[:3]
    if missing := [bound for bound in needed if not cue(f"bound_{bound}").search(nearby)]:
        yield _Hit("figure-without-bounds", line, f"{stated.written} is given without its {', '.join(missing)}.")


def _in_source(value: str, stated: Stated, line: int, is_guess: bool) -> _Hit:
    """Says whether one figure is in any work that it is credited to, from the ledger's evidence."""
    evidence = [
        (
            shorten(item.lead.name, 60),
            next((f for f in item.entry.figures if f.figure == value), None) if item.entry else None,
        )
        for item in stated.sources
    ]
    for name, figure in evidence:
        if figure and figure.outcome == "found":
            return _Hit("figure-in-source", line, f"{value} is in {name}, in {figure.where}: “{figure.passage}”")
    for name, figure in evidence:
        if not figure or figure.outcome == "unread":
            cause = figure.where if figure else "it has not been looked for yet"
            return _Hit("figure-unchecked", line, f"{value} could not be checked in {name}: {cause}.", is_guess)
    for name, figure in evidence:
        if figure and figure.outcome == "readme":
            message = f"{value} is not in the paper of {name}, only in the README of {figure.where}: “{figure.passage}”"
            return _Hit("figure-only-in-readme", line, message, is_guess)
    return _Hit("figure-not-in-source", line, f"{value} is not in {' or '.join(dict(evidence))}.", is_guess)


def _formulas(passages: Sequence[Passage]) -> Iterator[_Hit]:
    """Finds the formulas that have no citation and no word of a derivation, in their passage or one beside it."""
    for place, passage in enumerate(passages):
        if FORMULA_MARK in passage.text:
            around = passages[max(0, place - 1) : place + 2]
            if not any(each.citations or cue("derived").search(each.text) for each in around):
                line = passage.line_at(passage.text.index(FORMULA_MARK))
                yield _Hit("formula-without-source", line, "This formula cites no source and is not marked as derived.")


def _speaks_of(topic: str, text: str) -> bool:
    """Whether a text has any spelling of a topic, which the settings write as "one|other"."""
    spellings = (re.escape(each.strip()) for each in topic.split("|"))
    return bool(re.search(rf"(?<![A-Za-z])(?:{'|'.join(spellings)})", text, re.IGNORECASE))


def _structure(chapter: Chapter, policy: DocPolicy) -> Iterator[_Hit]:
    """Checks that a chapter covers each subject in each aspect, and mixes no topics that must stay apart."""
    texts = [
        f"{passage.context} {passage.text}" for passage in chapter.passages if passage.kind is not ItemKind.HEADING
    ]
    for subject in policy.subjects:
        about = [text for text in texts if _speaks_of(subject, text)]
        if missing := [
            aspect.split("|")[0] for aspect in policy.aspects if not any(_speaks_of(aspect, t) for t in about)
        ]:
            yield _Hit("missing-aspect", None, f"{subject.split('|')[0]} is not covered at: {', '.join(missing)}.")
    for pair in policy.separate.items():
        lines = [next((p.lines[0] for p in chapter.passages if _speaks_of(topic, p.text)), 0) for topic in pair]
        if all(lines):
            first, second = (topic.split("|")[0] for topic in pair)
            yield _Hit(
                "mixed-topics",
                max(lines),
                f"“{first}” (line {lines[0]}) and “{second}” (line {lines[1]}) share this chapter.",
            )


def _cautions(passage: Passage, cautions: Sequence[Caution]) -> Iterator[_Hit]:
    """Finds the lead files' cautions whose subjects a passage mentions."""
    for caution in cautions:
        if hit := next((hit for subject in caution.subjects for hit in mentions_of(subject, passage.text)), None):
            yield _Hit(
                "caution", passage.line_at(hit.start()), f"{caution.file}:{caution.line} warns against: {caution.text}."
            )
