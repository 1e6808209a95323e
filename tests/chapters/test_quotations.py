"""Which quoted words are held to a source, and what the gate says of them."""

import json
import shutil
from dataclasses import replace

import pytest
from world import FAULTS, down

VLLM = "[vLLM](https://arxiv.org/abs/2309.06180)"
TRUE, FALSE = "saves 55% of the memory in beam search", "saves most of the memory in beam search"
REFERENCES = "\n\n## References\n\n1. vLLM — 2309.06180\n"
FOUND, ERROR, WARNING = (
    ("quote-in-source", "note"),
    ("quote-not-in-source", "error"),
    ("quote-not-in-source", "warning"),
)
UNCHECKED = ("quote-unchecked", "note")


def on_quotations(project, name="chapter.md"):
    return [each for each in project.findings("--doc", name) if each["rule"].startswith("quote-")]


def check(project, text, name="chapter.md"):
    project.leads("vLLM — 2309.06180")
    project.write(name, text)
    project.verify("--doc", name)
    return [(each["rule"], each["level"]) for each in on_quotations(project, name)]


@pytest.mark.parametrize("marks", ['""', "“”", "‘’", "«»", "„“", "「」", "''"])
def test_every_kind_of_mark(project, marks):
    text = "\n\n".join(f"The authors of {VLLM} write that it {marks[0]}{words}{marks[1]}." for words in (TRUE, FALSE))
    assert check(project, text) == [FOUND, ERROR]


def test_latex(project):
    link = r"\href{https://arxiv.org/abs/2309.06180}{vLLM}"
    text = f"{link} says it ``{FALSE}''.\n\n{link} says it \\enquote{{{FALSE}}}.\n\n"
    text += f"{link} says:\n\\begin{{quote}}\nCopy-on-write {FALSE}.\n\\end{{quote}}\n"
    assert check(project, text, "chapter.tex") == [ERROR] * 3


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"Sharing “{FALSE}” [1].", ERROR),
        (f"vLLM[1] 的作者写道：“{FALSE}。”", ERROR),
        (f"“Sharing {FALSE},” the authors of vLLM [1] conclude.", ERROR),
        ("They write: “Caches waste memory. We propose PagedAttention, which pages them.” [1]", FOUND),
        (f"vLLM [1] pages. The authors write that it “{FALSE}”.", WARNING),
        (f"The authors of vLLM write that it “{FALSE}”.", WARNING),
        (f"> Copy-on-write {FALSE}. [1]", ERROR),
        (f"> Copy-on-write {TRUE}.\n> — Kwon et al. [1]", FOUND),
        (f"Kwon et al. [1] write:\n\n> Copy-on-write {FALSE}. It is free.", ERROR),
        ("vLLM[1] 的作者写道：“写时复制节省了一半以上的显存。”", UNCHECKED),
        (f"The authors of vLLM (Kwon et al., 2023) write that it “{FALSE}”.", WARNING),
        ("We gave vLLM [1] this prompt:\n\n> Write me a long poem about the sea.", None),
        ("vLLM [1] climbs the “memory wall”.", None),
        ("vLLM [1] avoids the “one size fits all requests” trap.", None),
        ("Given the prompt “write me a poem about the sea”, vLLM [1] takes two blocks.", None),
        ("As Knuth said, “premature optimization is the root of all evil”, but vLLM [1] goes on.", None),
        ("It came out as “Efficient memory management for large language model serving” [1].", None),
        (f"The authors [1] say it “{FALSE}” (my translation).", None),
        (f"The authors [1] never say that it “{FALSE}”.", None),
        (f"In other words, the authors [1] say that it “{FALSE}”.", None),
        (f"The authors [1] say, in effect, “{FALSE}”.", None),
        (f"The authors [1] never say that it “{FALSE}” or “{FALSE} too”.", None),
        (f"The authors [1] write that it “{FALSE}”, which in effect doubles the batch.", WARNING),
        (f"Paging is in effect free of any cost, and the authors [1] write that it “{FALSE}”.", WARNING),
        (
            f"The authors [1] say “memory is no longer a problem” (my translation), and they add that it “{TRUE}”.",
            FOUND,
        ),
        (f"The authors [1] write that it “{TRUE}”, so they say in effect “memory is no longer a problem”.", FOUND),
        (f"This translated edition is long, and the authors [1] write that it “{FALSE}”.", ERROR),
        ("> **Note:** paging helps most when outputs are long [1].", None),
        ("The authors' and the users' views of vLLM [1] don't differ on a 13\" screen or on a 15\" one.", None),
    ],
)
def test_what_is_credited(project, text, expected):
    assert check(project, text + REFERENCES) == ([expected] if expected else [])


def test_the_evidence_is_committed_and_shown(project, world):
    check(project, f"{VLLM} says it “{FALSE}”.")
    project.verify("--refresh")
    shutil.rmtree(project.root / ".leadcheck")
    world.faults[""] = down
    (finding,) = on_quotations(project)
    assert TRUE in finding["message"]
    (lead,) = json.loads(project.run("report", "--format", "json").out)["leads"]
    assert [(each["words"], each["outcome"]) for each in lead["quotations"]] == [(FALSE, "absent")]


def test_an_ellipsis_that_hides_a_negation_is_a_warning_with_the_sources_words(project, world):
    body = "Paging does not, in any of our trials, slow the decoding of long outputs."
    world.papers["2309.06180"] = replace(world.papers["2309.06180"], body=body)
    assert check(project, f"{VLLM} says: “Paging does … slow the decoding of long outputs”.") == [WARNING]
    assert "does not, in any of our trials" in on_quotations(project)[0]["message"]


def test_a_source_that_is_down_fails_no_gate(project, world):
    world.faults["arxiv.org"] = lambda request: FAULTS["503"](request) if "/html/" in request.url.path else None
    assert check(project, f"{VLLM} says it “{FALSE}”.") == [UNCHECKED]
