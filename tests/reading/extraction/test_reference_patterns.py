"""The examples in the comment above each pattern of the reader of references are true."""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

from leadcheck.reading.extraction import references

COMMENTED_CONSTANT = re.compile(r"^((?:#.*\n)+)([A-Z_]+) = ", re.MULTILINE)
EXAMPLES = re.compile(r'Matches (?P<whole>all of )?(?P<matching>".*); does not match (?P<others>".*)')
STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def named_patterns():
    for path in sorted(Path(references.__file__).parent.glob("[a-z]*.py")):
        for comment, name in COMMENTED_CONSTANT.findall(path.read_text(encoding="utf-8")):
            if examples := EXAMPLES.search(" ".join(line.lstrip("# ") for line in comment.splitlines())):
                yield pytest.param(path.stem, name, examples, id=f"{path.stem}.{name}")


@pytest.mark.parametrize(("module", "name", "examples"), list(named_patterns()))
def test_a_pattern_does_what_its_comment_says(module, name, examples):
    pattern = getattr(import_module(f"{references.__name__}.{module}"), name)
    pattern = re.compile(getattr(pattern, "pattern", pattern))
    matching, others = (map(ast.literal_eval, STRING.findall(examples[side])) for side in ("matching", "others"))
    assert [text for text in matching if not (pattern.fullmatch if examples["whole"] else pattern.search)(text)] == []
    assert [text for text in others if (pattern.fullmatch if examples["whole"] else pattern.match)(text)] == []
