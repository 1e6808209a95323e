"""The findings for figures, from a chapter to the gate."""

import pytest

VLLM = "[vLLM](https://arxiv.org/abs/2309.06180)"
FASTSERVE = "[FastServe](https://arxiv.org/abs/2305.05920)"
FOUND, ABSENT, DOUBTED = (
    ("figure-in-source", "note"),
    ("figure-not-in-source", "error"),
    ("figure-not-in-source", "warning"),
)


@pytest.fixture
def findings(project):
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920")

    def run(text):
        project.write("chapter.md", text)
        project.verify("--doc", "chapter.md")
        return [each for each in project.findings("--doc", "chapter.md") if each["rule"].startswith("figure-")]

    return run


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{FASTSERVE} has 671B parameters.", [ABSENT]),
        (f"{FASTSERVE} 的吞吐提升九倍。", [ABSENT]),
        (f"{FASTSERVE} raises throughput about 31×.", [FOUND]),
        (f"{FASTSERVE} raises throughput over 30×.", [FOUND]),
        (f"{FASTSERVE} raises throughput over 32×.", [DOUBTED]),
        (f"{FASTSERVE} raises throughput 31×.", [DOUBTED]),
        (f"{FASTSERVE} 的吞吐提高了 30.4 倍。", [DOUBTED]),
        (f"{FASTSERVE} starts 16 threads.", [DOUBTED]),
        (f"{FASTSERVE} needs half the memory.", [DOUBTED]),
        (f"{FASTSERVE} preempts. Throughput rises 9×.", [DOUBTED]),
        (f"Compared with {FASTSERVE}, our system lowers latency by 41%.", []),
        (f"We note that {FASTSERVE} reports 41% lower latency.", [ABSENT]),
        (f"{FASTSERVE} preempts. Suppose a 7B model is 9× faster.", []),
        (f"{VLLM} gains 31.4×; {FASTSERVE} preempts.", [DOUBTED]),
        (f"{VLLM} and {FASTSERVE} gain up to 31.4×.", [FOUND]),
        ("A server holds 80 GB and 4096 tokens.", []),
        (
            "It [1] achieves a 9.9x speedup.\n\n## References\n\n[1] W. Kwon et al., “Efficient Memory Management for "
            "Large Language Model Serving with PagedAttention,” arXiv:2309.06180, 2023, 16 GB.",
            [ABSENT],
        ),
    ],
)
def test_what_a_figure_is_held_to(findings, text, expected):
    assert [(each["rule"], each["level"]) for each in findings(text) if "bounds" not in each["rule"]] == expected


def test_a_rounding_shows_the_figure_that_the_source_has(findings):
    assert "31.4x" in findings(f"{FASTSERVE} raises throughput 31×.")[-1]["message"]


def test_missing_conditions_are_one_finding_a_passage_or_table(findings):
    table = f"| system | speedup |\n|-|-|\n| {VLLM} | 4× |\n| {FASTSERVE} | 31.4× |"
    found = findings(f"{VLLM} is 2× faster, or 4× faster.\n\n{table}\n\n{VLLM} has 13B parameters.")
    assert [each["line"] for each in found if each["rule"] == "figure-without-bounds"] == [1, 5]
