"""A chapter's own references, as leads beside those of the lead files.

A reference's ledger line names the chapters that list it. Only a run on one of those, or its deletion, takes the line
away, so a run without `--doc` leaves it alone. Where a lead file has the same item, the line is the lead file's.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.errors import LeadcheckError
from leadcheck.ledger import committed
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import LedgerStatus, lead_files_known_to, status_of
from leadcheck.model import Lead, LeadFile
from leadcheck.reading.known_files import file_of, paths_to_name
from leadcheck.reading.lead_files import is_named_by, lead_paths, read_lead_files, refuse_too_many, require_leads
from leadcheck.settings import Settings
from leadcheck.workspace.commands import command, invocation, on_same_files, path_of

if TYPE_CHECKING:
    from leadcheck.chapters.reader.chapter import Chapter


def chapters_at(settings: Settings, docs: Sequence[Path]) -> list[Chapter]:
    """Reads the chapters at these paths. Their reader loads only if there is one."""
    if not docs:
        return []
    from leadcheck.chapters.reader.chapter import read_chapters

    return read_chapters(settings, docs)


def verify_command(lead: Lead) -> str:
    """The command that gives a lead its ledger line."""
    return command_on(lead, "verify")


def command_on(lead: Lead, name: str, *words: str) -> str:
    """A command that reads the file or the chapter in which a lead stands."""
    if lead.chapters:
        return command(name, *words, docs=[path_of(lead.chapters[0])])
    return command_on_file(lead.occurrences[0].file, name, *words)


def command_on_file(label: str, name: str, *words: str) -> str:
    """A command that reads a lead file: by the paths that this run was given, or else by what leads to the file."""
    settings = invocation().settings
    if invocation().paths or not settings or is_named_by(settings, label):
        return on_same_files(name, *words, with_docs=False)
    return command(name, *words, paths=paths_to_name(settings, [label]))


def verify_after_edits(labels: Collection[str]) -> str:
    """The commands that check some edited files again, where a plain `verify` may not read them all."""
    how = invocation()
    if how.paths or how.docs or not how.settings:
        return on_same_files("verify")
    stored = committed.read(how.settings.root).entries
    entries = (entry for label in labels for entry in stored.get(label, {}).values())
    commands = (
        command("verify", docs=[path_of(chapters[0])]) if chapters else command_on_file(label, "verify")
        for label, chapters in dict.fromkeys((entry.file, entry.chapters) for entry in entries)
    )
    return " && ".join(dict.fromkeys(commands)) or command("verify")


def load(
    settings: Settings, paths: Sequence[Path] = (), chapters: Sequence[Chapter] = (), *, widely: bool = False
) -> LedgerStatus:
    """Sets the lead files and the chapters' references against the committed ledger.

    Without `paths`, whatever was verified by name counts too, if `widely` is set or the `paths` setting names no file.
    """
    ledger = committed.read(settings.root)
    if not paths and (widely or not (chapters or lead_paths(settings))):
        files = known_files(settings, ledger, chapters)
    else:
        files = files_of_run(settings, ledger, paths, chapters)
    require_leads(files)
    return status_of(files, ledger)


def load_with_all_references(settings: Settings, paths: Sequence[Path] = ()) -> LedgerStatus:
    """As `load`, with the references of every chapter that has been verified, unless files are named."""
    return load(settings, paths, () if paths else known_chapters(settings, committed.read(settings.root)))


def files_of_run(
    settings: Settings, ledger: Committed, paths: Sequence[Path], chapters: Sequence[Chapter]
) -> list[LeadFile]:
    """The lead files at these paths, or the project's, and then the chapters' references. Either may be lacking."""
    if paths or not chapters or lead_paths(settings):
        files = read_lead_files(settings, paths)
    else:
        files = _verified_by_name(settings, ledger)
    # A file has one ledger, so one that is a lead file in other runs must be read as one in this run too.
    labels = {file.label for chapter in chapters for file in chapter.lead_files} - {file.label for file in files}
    by_name = ledger.of_lead_files()
    if shared := {label for label in labels if label in by_name or is_named_by(settings, label)}:
        files += [file for file in lead_files_known_to(ledger, settings) if file.label in shared]
    files = with_references(files, chapters)
    if chapters and not files:
        raise LeadcheckError(
            f"{chapters[0].label} has no reference list, and there is no lead file in {', '.join(settings.paths)}; "
            f"`{command('check', docs=[path_of(chapters[0].label)])}` takes its links for leads"
        )
    return files


def known_files(settings: Settings, ledger: Committed, chapters: Sequence[Chapter] = ()) -> list[LeadFile]:
    """Every file that has leads: the project's, those verified by name, and the references of the known chapters."""
    chapters = [*chapters, *known_chapters(settings, ledger, but={chapter.label for chapter in chapters})]
    is_optional = chapters and not lead_paths(settings)
    files = _verified_by_name(settings, ledger) if is_optional else lead_files_known_to(ledger, settings)
    return with_references(files, chapters)


def known_chapters(settings: Settings, ledger: Committed, but: Collection[str] = ()) -> list[Chapter]:
    """Reads the chapters that are still there, of those whose references the ledger has."""
    paths = (settings.root / label for label in ledger.chapters() if label not in but)
    return chapters_at(settings, [path for path in paths if path.is_file()])


def chapters_in_place_of_leads(settings: Settings) -> list[Path]:
    """What a plain `verify` works on where the `paths` setting names no file: the chapters that it knows."""
    labels = () if lead_paths(settings) else committed.read(settings.root).chapters()
    return [path_of(label) for label in labels if (settings.root / label).is_file()]


def named_in_place_of_leads(settings: Settings) -> list[Path]:
    """What a plain `verify` works on where there is no chapter either: the files that were verified by name."""
    return [] if lead_paths(settings) else paths_to_name(settings, committed.read(settings.root).of_lead_files())


def _verified_by_name(settings: Settings, ledger: Committed) -> list[LeadFile]:
    """The lead files of a project whose `paths` setting names none."""
    has_any = any(file_of(settings.root, label) for label in ledger.of_lead_files())
    return lead_files_known_to(ledger, settings) if has_any else []


def with_references(files: Iterable[LeadFile], chapters: Sequence[Chapter]) -> list[LeadFile]:
    """The files with the chapters' references. Each file stands once, and so does each item of it."""
    joined = {file.label: file for file in files}
    for chapter in chapters:
        for file in chapter.lead_files:
            leads = [replace(lead, chapters=(chapter.label,)) for lead in file.leads]
            joined[file.label] = with_leads(joined.get(file.label) or replace(file, leads=()), leads)
        refuse_too_many(sum(len(file.leads) for file in joined.values()), chapter.label)
    return list(joined.values())


def with_leads(file: LeadFile, references: Iterable[Lead]) -> LeadFile:
    """A file with further references, but for those whose item it already reads as a lead of its own."""
    leads = {lead.key: lead for lead in file.leads}
    own_lines = {place.line for lead in file.leads if not lead.chapters for place in lead.occurrences}
    for reference in references:
        known = leads.get(reference.key)
        if known and known.chapters:
            leads[known.key] = replace(known, chapters=tuple(sorted({*known.chapters, *reference.chapters})))
        elif not known and reference.occurrences[0].line not in own_lines:
            leads[reference.key] = reference
    return replace(file, leads=tuple(leads.values()))


def with_other_chapters(
    entries: Mapping[str, list[Entry]], ledger: Committed, replaced: Collection[str]
) -> dict[str, list[Entry]]:
    """A run's entries, with the stored references that chapters outside the run still list.

    `replaced` are the chapters that the run has read, or found deleted. What only they listed before is left out.
    """
    result = dict(entries)
    for label, stored in ledger.entries.items():
        listing = {chapter for entry in stored.values() for chapter in entry.chapters}
        if not listing or (label not in entries and listing.isdisjoint(replaced)):
            continue
        unread = (entry for entry in stored.values() if not entry.chapters and not entry.flaw)
        own = {entry.key: entry for entry in entries.get(label, unread)}
        for entry in stored.values():
            others = {chapter for chapter in entry.chapters if chapter not in replaced}
            fresh = own.get(entry.key)
            if fresh and fresh.chapters:
                own[entry.key] = replace(fresh, chapters=tuple(sorted(others.union(fresh.chapters))))
            elif others and not fresh and not entry.flaw:
                own[entry.key] = replace(entry, chapters=tuple(sorted(others)))
        result[label] = list(own.values())
    return result
