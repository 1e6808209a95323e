"""How much a run read and how much it passed over, as one line and as JSON."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from leadcheck.model import Tally
from leadcheck.model.chapter_counts import ChapterCounts
from leadcheck.reading.known_files import paths_to_name
from leadcheck.reading.lead_files import find_files
from leadcheck.settings import Settings
from leadcheck.text.display import count
from leadcheck.workspace.commands import command, is_read_once

# What to call one item, and several, by what they were read as.
_ITEM_WORDS = {
    "no lead": ("item with no lead", "items with no lead"),
    "link not checked": ("item with an unchecked link", "items with unchecked links"),
    "cites a source": ("passage that cites a listed source", "passages that cite listed sources"),
    "group of leads": ("group heading", "group headings"),
    "remark on the item above": ("remark", "remarks"),
    "contents": ("line of contents", "lines of contents"),
    "body text": ("passage of body text", "passages of body text"),
    "document with no references": ("document with no references", "documents with no references"),
    "code": ("code block", "code blocks"),
    "switched off": ("switched-off part", "switched-off parts"),
}


def items_in_words(read_as: str, number: int) -> str:
    """A number of items that were passed over, as in "2 code blocks"."""
    one, several = _ITEM_WORDS.get(read_as, (read_as, f"{read_as}s"))
    return f"{number:,} {one if number == 1 else several}"


def counts_in_words(counts: ChapterCounts) -> str:
    """How much of the chapters was checked, as in "Checked 9 citations, 4 figures and 0 quotations; could not…"."""
    kinds = {"citation": counts.citations, "figure": counts.figures, "quotation": counts.quotations}
    checked = [count(each.checked, noun) for noun, each in kinds.items()]
    left = [count(each.not_checked, noun) for noun, each in kinds.items() if each.not_checked]
    rest = f"could not check {_listed(left)}" if left else "left none unchecked"
    aside = f" Set aside {count(counts.figures_set_aside, 'figure')} as the writer's own or supposed."
    return f"Checked {_listed(checked)}; {rest}.{aside if counts.figures_set_aside else ''}"


def _listed(phrases: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))


@dataclass(frozen=True)
class Account:
    """What became of the files of a run, and of the items in them."""

    tallies: Mapping[str, Tally]  # by file
    passed_files: Mapping[str, str] = field(default_factory=dict)  # what each file that was not opened is
    paths: Sequence[Path] = ()  # what `parse` must be given to read the same files
    can_be_listed: bool = True  # False where `parse` could not read them again, as with a fetched paper

    @classmethod
    def of(cls, tallies: Mapping[str, Tally], settings: Settings, given: Sequence[Path]) -> Account:
        """The account of a run that was given these paths, and read the files that have these tallies."""
        found = find_files(settings, given)
        # Where the `paths` setting names no file, the run read those that had been verified by name.
        paths = given if given or found.to_read else paths_to_name(settings, tallies)
        return cls(tallies, found.passed_over, paths, can_be_listed=not any(map(is_read_once, given)))

    @property
    def unreadable(self) -> dict[str, str]:
        """Why each file that could not be read could not."""
        return {label: tally.unreadable for label, tally in self.tallies.items() if tally.unreadable}

    @property
    def files(self) -> int:
        """How many files were read."""
        return len(self.tallies) - len(self.unreadable)

    @property
    def items(self) -> int:
        """How many items were read."""
        return sum(tally.items for tally in self.tallies.values())

    @property
    def passed_items(self) -> Counter[str]:
        """How many items gave no lead, by what they were read as."""
        return sum((Counter(dict(tally.passed_over)) for tally in self.tallies.values()), Counter())

    @property
    def lead_items(self) -> int:
        """How many items gave a lead. One item may give several leads, and several items the same one."""
        return self.items - self.passed_items.total()

    @property
    def command(self) -> str:
        """The command that lists what was passed over."""
        return command("parse --passed-over", paths=self.paths)

    def sentence(self) -> str:
        """The account on one line. The command comes last, in backticks, if there is anything for it to list."""
        passed = [items_in_words(read_as, number) for read_as, number in self.passed_items.most_common()]
        passed += [count(number, kind) for kind, number in Counter(self.passed_files.values()).most_common()]
        became = f"{self.lead_items:,} became {'a lead' if self.lead_items == 1 else 'leads'}"
        clauses = [f"Read {count(self.files, 'file')}, {count(self.items, 'item')}: {became}"]
        if self.unreadable:
            clauses.append(f"could not read {count(len(self.unreadable), 'file')}")
        if passed or not self.unreadable:
            clauses.append(f"passed over {', '.join(passed) or 'nothing'}")
        has_list = self.can_be_listed and (passed or self.unreadable)
        return "; ".join(clauses) + (f" (`{self.command}`)." if has_list else ".")

    def to_json(self) -> dict[str, Any]:
        """The account as the field `read` of the JSON outputs."""
        return {
            "files": self.files,
            "items": self.items,
            "lead_items": self.lead_items,
            "passed_over": [{"read_as": name, "items": number} for name, number in self.passed_items.most_common()],
            "passed_over_files": [{"file": label, "kind": kind} for label, kind in self.passed_files.items()],
            "unreadable_files": [{"file": label, "cause": cause} for label, cause in self.unreadable.items()],
            "command": self.command if self.can_be_listed else "",
        }
