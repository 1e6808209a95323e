"""`verify` for the files that changed: the others are known by their hashes, and their output comes from the cache."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.ledger import committed, plain_sql
from leadcheck.ledger.cache import Cache, Cached, FileOutput, Group
from leadcheck.ledger.lock import locked
from leadcheck.ledger.promotion import Promoter
from leadcheck.ledger.remarks import Links, linked_groups
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import LeadFile, digest
from leadcheck.operations import verification
from leadcheck.operations.coverage.words import TopicSearch
from leadcheck.reading.lead_files import STDIN, Input, read_inputs, refuse_too_many, require_leads
from leadcheck.settings import Settings
from leadcheck.workspace import clock

if TYPE_CHECKING:
    from leadcheck.engine.engine import OnSettled
    from leadcheck.engine.resolver import Progress
    from leadcheck.ledger.history import Change
    from leadcheck.ledger.store import Ledger


@dataclass(frozen=True)
class PartFormat:
    """An output format that can be written a lead file at a time."""

    name: str
    # Takes a file, the leads that first appear in it, and all its leads. The text must depend on nothing else.
    write: Callable[[LeadFile, Sequence[LeadStatus], Sequence[LeadStatus]], str]


@dataclass(frozen=True)
class RunInParts:
    """What a run has to print: each lead file's share in order, and what `verification.Run` says of the run."""

    files: list[FileOutput]
    changes: list[Change] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    is_unanswered: bool = False


def verify(
    settings: Settings,
    paths: Sequence[Path],
    part_format: PartFormat,
    *,
    offline: bool = False,
    progress: Progress | None = None,
    on_settled: OnSettled | None = None,
    on_wait: Callable[[str], None] = lambda _: None,
) -> RunInParts:
    """Does what `verification.verify` does, without parsing the files on which it would have no effect."""
    root, fresh_since = settings.root, clock.days_ago(settings.max_age_days)
    inputs = {each.label: each for each in read_inputs(settings, paths)}
    cache = Cache(settings, part_format.name)
    cached = cache.load()
    reusable = _with_same_lead_files(cached.groups, inputs)
    _refuse_bad_input(root, inputs, reusable)
    # A work counts for the topics of every lead file, so a change to them reaches every file.
    topics = _topics_of(inputs, reusable)
    topics_hash = digest([topics, bool(paths)]) if topics else ""
    if cached.topics_hash != topics_hash:
        reusable = []

    with locked(root, on_wait):
        contents = committed.read_contents(root)
        hashes = {name: committed.sha256_of(data) for name, data in contents.items()}
        if cached.rest_hash != _rest_hash(hashes, inputs):
            reusable = []
        if not paths and verification.departed(root, cached.other_labels):
            reusable = []
        states = plain_sql.file_states(root)
        reusable = [
            group
            for group in reusable
            if group.ledger_hash == _ledger_hash(group.labels, hashes, states) and group.oldest_evidence >= fresh_since
        ]
        if len(_outputs_of(reusable)) == len(inputs) and plain_sql.record_idle_run(root):
            return RunInParts(_in_order(_outputs_of(reusable), inputs))

        from leadcheck.ledger.database import connect  # SQLAlchemy loads only when there is something to store
        from leadcheck.ledger.store import Ledger

        with connect(root) as engine:
            # A changed file may have gained a link to a cached group, which then has to be read after all.
            while True:
                files = _parse_all_but(reusable, inputs)
                ledger = Ledger(root, engine, committed.parse(_contents_without(reusable, contents)))
                out_of_reach = _out_of_reach(reusable, ledger, files, fresh_since)
                if len(out_of_reach) == len(reusable):
                    break
                reusable = out_of_reach
            run = verification.check_and_promote(
                settings,
                ledger,
                files,
                retire_departed=not paths,
                topics=topics,
                offline=offline,
                progress=progress,
                on_settled=on_settled,
            )
        outputs = _write_parts(run, inputs, part_format)
        if STDIN not in inputs and not ledger.committed.has_misplaced_lines:
            search = TopicSearch(topics, is_whole_run=not paths)
            groups = [*reusable, *_finished_groups(ledger, files, outputs, fresh_since, search)]
            others = [label for label, own in ledger.committed.entries.items() if own and label not in inputs]
            others += ledger.committed.chapters()  # a LaTeX chapter may be deleted while its bibliography stays
            cache.save(Cached(groups, _rest_hash(ledger.committed.hashes, inputs), others, topics_hash))

    is_unanswered = run.is_unanswered and not any(file.lead_count for file in _outputs_of(reusable).values())
    return RunInParts(_in_order(outputs | _outputs_of(reusable), inputs), run.changes, run.notices, is_unanswered)


def _outputs_of(groups: Iterable[Group]) -> dict[str, FileOutput]:
    return {file.label: file for group in groups for file in group.files}


def _in_order(outputs: Mapping[str, FileOutput], labels: Iterable[str]) -> list[FileOutput]:
    return [outputs[label] for label in labels]


def _with_same_lead_files(groups: Iterable[Group], inputs: Mapping[str, Input]) -> list[Group]:
    """The groups whose lead files are all in this run, unchanged and in the same order."""
    position = {label: number for number, label in enumerate(inputs)}

    def is_same(group: Group) -> bool:
        if not all(file.label in inputs and inputs[file.label].fingerprint == file.sha256 for file in group.files):
            return False
        return group.labels == sorted(group.labels, key=lambda label: position[label])

    return [] if STDIN in inputs else list(filter(is_same, groups))


def _refuse_bad_input(root: Path, inputs: Mapping[str, Input], unchanged: Iterable[Group]) -> None:
    """Parses the changed files, so that bad input stops the run before it locks or creates anything."""
    known, total = _outputs_of(unchanged), 0
    for label, each in inputs.items():
        total += known[label].lead_count if label in known else len(each.parsed.leads)
        refuse_too_many(total, label)
    if not total:
        require_leads([each.parsed for each in inputs.values()])
    committed.refuse_foreign_files(root, [label for label in inputs if label not in known])


def _topics_of(inputs: Mapping[str, Input], unchanged: Iterable[Group]) -> list[str]:
    """The topics of all the run's lead files."""
    known = _outputs_of(unchanged)
    files = (known[label].topics if label in known else each.parsed.topics for label, each in inputs.items())
    return sorted({topic for topics in files for topic in topics})


def _ledger_hash(labels: Iterable[str], hashes: Mapping[str, str], states: Mapping[str, str]) -> str:
    """A hash of these lead files' ledger files, and of the database's record of them."""
    return digest([[states.get(label), *map(hashes.get, committed.paths_of(label))] for label in labels])


def _rest_hash(hashes: Mapping[str, str], labels: Iterable[str]) -> str:
    """A hash of all other ledger files: the retired leads, and those of lead files outside the run."""
    own = {name for label in labels for name in committed.paths_of(label)}
    return digest({name: sha256 for name, sha256 in hashes.items() if name not in own})


def _parse_all_but(groups: Iterable[Group], inputs: Mapping[str, Input]) -> list[LeadFile]:
    skipped = _outputs_of(groups)
    return [each.parsed for label, each in inputs.items() if label not in skipped]


def _contents_without(groups: Iterable[Group], contents: Mapping[str, bytes]) -> dict[str, bytes]:
    skipped = {name for label in _outputs_of(groups) for name in committed.paths_of(label)}
    return {name: data for name, data in contents.items() if name not in skipped}


def _out_of_reach(groups: list[Group], ledger: Ledger, files: Sequence[LeadFile], fresh_since: str) -> list[Group]:
    """The groups that neither affect these files nor are affected by what the run will do to them."""
    if not groups or ledger.committed.has_misplaced_lines:
        return []
    promoter = Promoter(ledger, files, fresh_since)
    leads = [lead for file in files for lead in file.leads]
    entries = [entry for file in files for entry in ledger.committed.entries.get(file.label, {}).values()]
    entries += [entry for lead in leads for entry in promoter.relatives(lead)]
    links = Links.of(leads, entries)
    return [group for group in groups if not group.links.reach(links)]


def _write_parts(run: verification.Run, inputs: Mapping[str, Input], part_format: PartFormat) -> dict[str, FileOutput]:
    first_seen_in: dict[str, list[LeadStatus]] = defaultdict(list)
    for item in run.status.items:
        first_seen_in[item.lead.occurrences[0].file].append(item)
    outputs = {}
    for file in run.status.files:
        part = part_format.write(file, first_seen_in[file.label], run.status.by_file[file.label])
        outputs[file.label] = FileOutput(
            file.label,
            inputs[file.label].fingerprint,
            len(file.leads),
            list(file.warnings),
            file.tally,
            part,
            list(file.topics),
        )
    return outputs


def _finished_groups(
    ledger: Ledger, files: Sequence[LeadFile], outputs: Mapping[str, FileOutput], fresh_since: str, search: TopicSearch
) -> list[Group]:
    """The groups of files on which another run would have no effect, until their evidence expires."""
    promoter, states = Promoter(ledger, files, fresh_since), plain_sql.file_states(ledger.root)
    entries = {file.label: ledger.committed.entries[file.label].values() for file in files}
    links = {file.label: Links.of(file.leads, entries[file.label]) for file in files}
    finished = {file.label for file in files if file.label in states and promoter.is_finished(file)}
    finished -= {label for label, own in entries.items() if search.is_due(own)}
    today = clock.today().isoformat()
    return [
        Group(
            _in_order(outputs, labels),
            Links.union([links[label] for label in labels]),
            _ledger_hash(labels, ledger.committed.hashes, states),
            min((entry.result.checked for label in labels for entry in entries[label]), default=today),
        )
        for labels in linked_groups(links)
        if finished.issuperset(labels)
    ]
