"""Holds true and false sentences to whole papers, which are attached to their leads as an author would attach them."""

from __future__ import annotations

import json
import sys
import tomllib
from pathlib import Path
from typing import Any

from harness import LEADCHECK, SHARED, measure, project, verify

PAPERS: dict[str, Any] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
# The rules that say a sentence is not what its source says.
RULES = {"figure-not-in-source", "figure-misread", "quote-not-in-source", "wrong-attribution"}
LEAST_TRUE_PASSED, LEAST_FALSE_REPORTED = 38, 36


def address(name: str) -> str:
    """The address under which a paper is accepted and cited. Nothing answers there."""
    return f"https://papers.example/{name}"


def attach_papers(root: Path) -> None:
    """Accepts each paper's lead, since no service lists most of them, and attaches its PDF."""
    for name, lead in zip(PAPERS, verify(root, "--offline").leads, strict=True):
        accept = ["accept", lead["key"], "--url", address(name), "--why", "The PDF is at hand."]
        for command in (accept, ["attach", lead["key"], str(SHARED / "papers" / f"{name}.pdf")]):
            if measure(root, [LEADCHECK, *command, "--by", "script"]).status:
                sys.exit(f"`leadcheck {command[0]}` failed for {name}.")


def main() -> int:
    """Prints each sentence that was judged wrongly and both rates, and fails if either is too low."""
    sentences = [
        (is_true, sentence.replace("[]", f"([source]({address(name)}))"))
        for name, paper in PAPERS.items()
        for pair in paper["pairs"]
        for is_true, sentence in zip((True, False), pair, strict=True)
    ]
    with project("# Leads\n\n" + "".join(f"- “{paper['title']}”\n" for paper in PAPERS.values())) as root:
        attach_papers(root)
        (root / "chapter.md").write_text("".join(f"{text}\n\n" for _, text in sentences), encoding="utf-8")
        verify(root, "--doc", "chapter.md")
        gate = measure(root, [LEADCHECK, "gate", "--doc", "chapter.md", "--format", "json"])
    reported = {found["line"]: found for found in json.loads(gate.output)["findings"] if found["rule"] in RULES}
    right = {True: 0, False: 0}
    for place, (is_true, text) in enumerate(sentences):
        finding = reported.get(2 * place + 1)
        if is_true == (finding is None):
            right[is_true] += 1
        else:
            print(f"{'false alarm' if finding else 'missed'}: {text} {finding['message'] if finding else ''}")
    each = len(sentences) // 2
    print(f"{right[True]} of {each} true sentences passed; {right[False]} of {each} false ones were reported")
    return int(right[True] < LEAST_TRUE_PASSED or right[False] < LEAST_FALSE_REPORTED)


if __name__ == "__main__":
    sys.exit(main())
