"""No pattern repeats a group possessively, which Python before 3.11.5 matches wrongly. See `text/patterns.py`."""

import re
from pathlib import Path

import pytest

import leadcheck

# A group, or a part that an f-string puts in, and then a possessive quantifier.
POSSESSIVE_GROUP = re.compile(r"(?:(?<!\\)\)|(?<![\\{])\{[A-Za-z_][\w.]*\})(?:[*+?]|\{\{?[\d,]+\}\}?)\+")


@pytest.mark.parametrize("source", ['r"(?:ab?c)*+"', 'r"(a|b){2,5}+"', 'rf"(?:{A}){{1,3}}+"', 'rf"{_WORD}++"'])
def test_a_possessive_group_is_found(source):
    assert POSSESSIVE_GROUP.search(source)


def test_the_source_has_no_possessive_group():
    found = [
        f"{path}:{number}"
        for path in Path(leadcheck.__file__).parent.rglob("*.py")
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1)
        if path.name != "patterns.py" and POSSESSIVE_GROUP.search(line)
    ]
    assert found == []
