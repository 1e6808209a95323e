"""The manual keeps up with the code."""

import re
from pathlib import Path

from leadcheck.chapters.rules.catalogue import RULES
from leadcheck.cli import app
from leadcheck.model import Reason
from leadcheck.operations.notes import NoteRule
from leadcheck.reading.formats import BINARY_FORMATS_BY_SUFFIX, FORMATS_BY_SUFFIX
from leadcheck.report.groups import Group
from leadcheck.settings import DocPolicy, GatePolicy, Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", path.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_the_docs_name_every_command_setting_reason_and_rule():
    docs = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "docs").glob("*.md"))
    reasons = [reason for reason in Reason if reason]
    settings = [
        name
        for kind in (Settings, GatePolicy, DocPolicy)
        for name in kind.__dataclass_fields__
        if name not in ("root", "doc")
    ]
    commands = [command.callback.__name__ for command in app.registered_commands]
    assert [name for name in (*commands, *settings, *reasons, *RULES) if not re.search(rf"[`.]{name}\b", docs)] == []


def test_the_docs_name_every_suffix_note_and_part_of_the_report():
    leads, documents = page("leads.md"), page("documents.md")
    assert [each for each in (*FORMATS_BY_SUFFIX, *BINARY_FORMATS_BY_SUFFIX) if f"`{each}`" not in leads] == []
    rows = [*(f"| `{rule}` |" for rule in NoteRule), *(f"| {group.heading} | `{group.slug}` |" for group in Group)]
    assert [row for row in rows if row not in documents] == []


def test_every_link_within_the_manual_leads_somewhere():
    broken = []
    for path in PAGES:
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", path.read_text(encoding="utf-8")):
            target = path.parent / name if name else path
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{path.name}: {name}#{anchor}")
    assert broken == []
