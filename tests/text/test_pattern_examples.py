"""The examples in the comment above a named pattern are true.

The comment ends: Matches "a" and "b"; does not match "c" or "d". The examples are Python strings.
Where it says "Matches all of", each example is tried as a whole.
A pattern may be a string, a compiled one, or one that is compiled when it is first used.
"""

import ast
import re
from importlib import import_module
from pathlib import Path

import pytest

import leadcheck

ROOT = Path(leadcheck.__file__).parent
PACKAGES = ("text", "biblio", "match", "reading", "chapters")
COMMENTED_CONSTANT = re.compile(r"^((?:#.*\n)*)([A-Z_]+) = (.*)", re.MULTILINE)
EXAMPLES = re.compile(r"""Matches (?P<whole>all of )?(?P<matching>["'].*); does not match (?P<others>["'].*)""")
STRING = re.compile(r""" "(?:[^"\\]|\\.)*" | (?<!\w)'(?:[^'\\]|\\.)*' """, re.VERBOSE)


def named_patterns():
    for path in sorted(path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        module = ".".join(("leadcheck", *path.relative_to(ROOT).with_suffix("").parts)).removesuffix(".__init__")
        source = path.read_text(encoding="utf-8")
        for comment, name, value in COMMENTED_CONSTANT.findall(source):
            examples = EXAMPLES.search(" ".join(line.lstrip("# ") for line in comment.splitlines()))
            needs_examples = value.startswith(("re.compile", "lazy("))
            if examples or needs_examples:
                yield pytest.param(module, name, examples, way_of_matching(name, source), id=f"{module}.{name}")


def way_of_matching(name, source):
    """The method with which the module applies the pattern."""
    for way in ("fullmatch", "match"):
        if re.search(rf"\b{name}\.{way}\(|re\.{way}\({name},", source):
            return way
    return "search"


@pytest.mark.parametrize(("module", "name", "examples", "way"), list(named_patterns()))
def test_a_pattern_does_what_its_comment_says(module, name, examples, way):
    assert examples, "the pattern's comment gives no examples"
    pattern = getattr(import_module(module), name)
    if isinstance(pattern, str):
        pattern = re.compile(pattern)
    matches = getattr(pattern, "fullmatch" if examples["whole"] else way)
    sides = examples["matching"], examples["others"]
    matching, others = ([ast.literal_eval(text) for text in STRING.findall(side)] for side in sides)
    assert [text for text in matching if not matches(text)] == []
    assert [text for text in others if matches(text)] == []
