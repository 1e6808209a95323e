"""The manual keeps up with the code."""

import re
from pathlib import Path

from leadcheck.chapters.rules.catalogue import RULES
from leadcheck.cli import app
from leadcheck.model import Reason
from leadcheck.settings import DocPolicy, GatePolicy, Settings

ROOT = Path(__file__).parents[1]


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
