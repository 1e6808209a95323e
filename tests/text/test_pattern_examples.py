"""The examples in the comment above a named pattern are true.

The comment ends: Matches "a" and "b"; does not match "c" or "d". The examples are Python strings.
Where it says "Matches all of", each example is tried as a whole.
"""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import leadcheck

ROOT = Path(leadcheck.__file__).parent
PACKAGES = ("text", "biblio", "match", "reading")
COMMENTED_CONSTANT = re.compile(r"^((?:#.*\n)*)([A-Z_]+) = (.*)", re.MULTILINE)
EXAMPLES = re.compile(r'Matches (?P<whole>all of )?(?P<matching>".*); does not match (?P<others>".*)')
STRING = re.compile(r'"(?:[^"\\]|\\.)*"')


def named_patterns():
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        module = ".".join(("leadcheck", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__")
        source = path.read_text(encoding="utf-8")
        for comment, name, value in COMMENTED_CONSTANT.findall(source):
            examples = EXAMPLES.search(" ".join(line.lstrip("# ") for line in comment.splitlines()))
            needs_examples = value.startswith("re.compile")
            if examples or needs_examples:
                yield pytest.param(module, name, examples, way_of_matching(name, source), id=f"{module}.{name}")


def way_of_matching(name, source):
    """The function of `re` with which the module applies the pattern."""
    for way in ("fullmatch", "match", "reading"):
        if f"{name}.{way}(" in source or f"re.{way}({name}," in source:
            return getattr(re, way)
    return re.search


@pytest.mark.parametrize(("module", "name", "examples", "matches"), list(named_patterns()))
def test_a_pattern_does_what_its_comment_says(module, name, examples, matches):
    assert examples, "the pattern's comment gives no examples"
    pattern = getattr(import_module(module), name)
    if examples["whole"]:
        matches = re.fullmatch
    sides = examples["matching"], examples["others"]
    matching, others = ([ast.literal_eval(text) for text in STRING.findall(side)] for side in sides)
    assert [text for text in matching if not matches(pattern, text)] == []
    assert [text for text in others if matches(pattern, text)] == []
