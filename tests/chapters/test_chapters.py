import shutil
from pathlib import Path

import pytest
from world import FAULTS, down

from leadcheck.chapters.rules.catalogue import RULES

EXAMPLES = Path(__file__).parents[2] / "examples"
VLLM = "[vLLM](https://arxiv.org/abs/2309.06180)"


@pytest.fixture
def example(project):
    shutil.copytree(
        EXAMPLES, project.root, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".leadcheck", "verified", "rejected")
    )
    project.verify()
    project.run("reject", "FasterMoE", "--why", "The ID is another paper's.")
    return project


def on_chapter(project, name, *flags):
    """The gate's findings, without its notes on the lead files."""
    return [each for each in project.findings("--doc", name, *flags) if each["rule"] not in ("published", "duplicate")]


def findings(project, name, *flags):
    return [(finding["line"], finding["rule"], finding["level"]) for finding in on_chapter(project, name, *flags)]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_faulty_chapter_breaks_every_rule(example, world, language):
    name = f"{language}/faulty.md"
    before = findings(example, name)
    assert (11, "figure-unchecked", "error") in before
    example.verify("--doc", name)
    shutil.rmtree(example.root / ".leadcheck")
    world.faults[""] = down
    found = findings(example, name)
    assert [(line, rule) for line, rule, level in found if level == "error"] == [
        (3, "non-canonical-link"),
        (5, "wrong-name"),
        (7, "source-not-verified"),
        (9, "rejected-source"),
        (11, "figure-not-in-source"),
        (13, "figure-only-in-readme"),
        (25, "waiver-without-reason"),
        (31, "quote-not-in-source"),
        (33, "wrong-attribution"),
    ]
    unbroken = {"figure-in-source", "quote-in-source", "references-not-cited"}  # the last needs a list of its own
    assert {rule for _, rule, _ in found + before} == RULES.keys() - unbroken
    assert {level for _, _, level in findings(example, name, "--strict")} == {"error", "note"}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_clean_chapter_passes_strictly_and_shows_its_evidence(example, language):
    assert example.run("verify", "--doc", f"{language}/clean.md", "--gate", "--strict").status == 0
    figure, waived = on_chapter(example, f"{language}/clean.md")
    assert "31.4x the throughput" in figure["message"]
    assert "Waived: " in waived["message"]
    before = example.ledger()
    example.verify("--doc", f"{language}/clean.md")
    example.verify("--refresh")
    assert example.ledger() == before


@pytest.fixture
def check(project):
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920")
    project.write("leads/b.bib", "@misc{kwon, eprint = {2309.06180}}")

    def run(text, name="chapter.md"):
        project.write(name, text)
        project.verify("--doc", name)
        return [(line, rule) for line, rule, _ in findings(project, name) if rule != "figure-without-bounds"]

    return run


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (f"{VLLM} is 4× faster.", ["figure-in-source"]),
        (f"{VLLM} saves 55% of the memory.", ["figure-in-source"]),
        (f"{VLLM} is 55× faster.", ["figure-not-in-source"]),
        (f"{VLLM} is 2–5x faster.", ["figure-in-source", "figure-not-in-source"]),
        (f"{VLLM} pages. It is 4 times faster.", ["figure-in-source"]),
        (f"[FastServe](https://arxiv.org/abs/2305.05920) preempts. {VLLM} is 31.4× faster.", ["figure-not-in-source"]),
        (f"{VLLM} ran on 8× A100 with 3×3 tiles of Mixtral 8x7B.", []),
        ("It is 4× faster.[^a]\n\n[^a]: https://arxiv.org/abs/2309.06180", ["figure-in-source"]),
        ("It is 9× faster [1].\n\n1. vLLM — 2309.06180", ["figure-not-in-source"]),
        ("It is 4× faster [@kwon], unlike [@nobody].", ["source-not-verified", "figure-in-source"]),
        (f"| system | speedup |\n|--|--|\n| {VLLM} | 4× |", ["figure-in-source"]),
        ("```\n[x](https://arxiv.org/abs/2301.00001) is 9× faster\n```", []),
        ("[The vLLM paper](https://arxiv.org/abs/2309.06180) [Kwon et al.](https://arxiv.org/abs/2309.06180)", []),
        (
            f"{VLLM} is 9× faster. <!-- leadcheck-waive figure-not-in-source: read off figure 12 -->",
            ["figure-not-in-source"],
        ),
    ],
)
def test_figures_and_citations(check, text, rules):
    assert [rule for _, rule in check(text)] == rules


def test_a_source_that_cannot_be_read_is_unchecked(check, world):
    world.faults["arxiv.org"] = lambda request: FAULTS["503"](request) if "/html/" in request.url.path else None
    assert check(f"{VLLM} saves 55% of the memory.") == [(1, "figure-unchecked")]


def test_latex(check):
    text = (
        "\\documentclass{book}\n\\begin{document}\n\\section{Speed}\n"
        "vLLM~\\citep[p.~2]{kwon} is $4\\times$ faster. % and 7x\n\n"
        "\\href{https://arxiv.org/abs/2305.05920}{FastServe} saves 12\\% of the memory.\n\nProse.\n\n"
        "\\begin{equation}\n a = b\n\\end{equation}\n\nProse.\n\\end{document}\n"
    )
    assert check(text, "chapter.tex") == [
        (4, "figure-in-source"),
        (6, "figure-not-in-source"),
        (10, "formula-without-source"),
    ]


def test_mdx(check):
    text = f"import Chart from './chart'\n\n{{/* 7x faster */}}\n\n<Note>\n  {VLLM} is 9× faster.\n</Note>\n"
    assert check(text, "chapter.mdx") == [(6, "figure-not-in-source")]


def test_fix_rewrites_mirror_links(project, check):
    check(
        "[vLLM][a] and [FastServe](https://huggingface.co/papers/2305.05920)\r\n\r\n[a]: https://alphaxiv.org/abs/2309.06180\r\n"
    )
    project.run("fix", "--write")
    expected = (
        b"[vLLM][a] and [FastServe](https://arxiv.org/abs/2305.05920)\r\n\r\n[a]: https://arxiv.org/abs/2309.06180\r\n"
    )
    assert (project.root / "chapter.md").read_bytes() == expected


def test_coverage_and_the_follow_up_prompt(project):
    project.write(
        "leads/a.md",
        "## Topics\n\nFrom 2024 to 2025:\n\n- quantization\n- energy\n\n"
        "## Leads\n\n- KIVI — 2402.02750\n- vLLM — 2309.06180\n- EAGLE — 2406.16858\n",
    )
    project.write("chapter.md", VLLM)
    project.verify()
    coverage = project.run("report", "--coverage", "--doc", "chapter.md", "--format", "json").json["coverage"]
    assert {each["topic"]: each["verified"] for each in coverage["topics"]} == {"quantization": ["KIVI"], "energy": []}
    assert (coverage["outside_span"], coverage["uncited"]) == (["vLLM"], ["KIVI"])
    prompt = project.run("prompt").out
    assert all(
        part in prompt
        for part in (
            "energy (0 verified)",
            "- KIVI — 2402.02750",
            "“EAGLE” is another version",
            "arXiv ID",
        )
    )


@pytest.mark.parametrize(
    ("path", "rule"),
    [("", "source-not-verified"), ("/#readme", "source-not-verified"), ("/tree/main/tests", "link-not-verified")],
)
def test_a_repo_is_a_source_and_a_path_inside_it_may_not_be(check, path, rule):
    assert check(f"Try [this](https://github.com/deepseek-ai/DeepEP{path}).") == [(1, rule)]
