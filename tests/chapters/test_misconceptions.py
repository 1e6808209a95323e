"""Items under "Misconceptions" are cautions, and a sentence that states one gets a warning."""

import pytest

from leadcheck.reading import parse_bytes

LEADS = """\
## Sources

- vLLM — 2309.06180

## Misconceptions

- A longer prompt always improves accuracy.
- Pruning does not hurt accuracy.
- ZetaCache 降低了权重的带宽。
- 稀疏化一定比蒸馏更便宜。
- 训练时间只与参数有关，与数据无关。
"""


def beliefs(text):
    return [each.belief for each in parse_bytes(text.encode(), "a.md").cautions]


@pytest.mark.parametrize(
    "text",
    [
        "## Myths\n\n1. Caches make reads free.",
        "## Common mistakes\n\n- Assuming that Caches make reads free",
        "## Myths\n\n- **Caches make reads free.** They make them cheaper.",
        "## Myths\n\n- Myth: Caches make reads free. Reality: they don't.",
        "## Myths\n\n- Myth 1: Caches make reads free\n- Reality: they only make them cheaper",
        "## Myths\n\nMyth: Caches make reads free\n\n- They miss now and then.",
        "## Myths\n\n- “Caches make reads free”, people say",
        "## Myths\n\n- Caches make reads free (they don't)\n  - A miss costs a round trip",
        "# Notes\n\n## Myths\n\n### Storage\n\n- Caches make reads free — in fact they miss",
        "## 常见误区\n\n| # | 真相 | 误区 |\n|-|-|-|\n| 1 | A miss costs a round trip | Caches make reads free |",
        "# Notes\n\n## Myth 2: Caches make reads free\n\n- A miss costs a round trip",
    ],
)
def test_a_belief_is_read_without_its_label_and_its_correction(text):
    assert beliefs(text) == ["Caches make reads free"]


def test_mistakes_under_a_list_of_leads_are_no_leads():
    file = parse_bytes(b"# A\n\n## Leads\n\n- vLLM 2309.06180\n\n### Common mistakes\n\n- Bigger Is Better", "a.md")
    assert ([lead.claim.name for lead in file.leads], len(file.cautions)) == (["vLLM"], 1)


@pytest.mark.parametrize("heading", ["Papers on misconceptions", "Myths"])
def test_a_work_under_such_a_heading_stays_a_lead(heading):
    file = parse_bytes(f"## {heading}\n\n- Fast Distributed Inference Serving — 2305.05920".encode(), "a.md")
    assert (len(file.leads), file.cautions) == (1, ())


def test_among_mistakes_an_identifier_makes_a_lead_and_a_bare_name_gets_a_warning(project):
    mistakes = ["Caches make reads free.", "KIVI — 2402.02750", "FastServe", "A longer prompt is always better."]
    text = "## Sources\n\n- vLLM — 2309.06180\n\n## Common mistakes\n\n" + "".join(f"- {each}\n" for each in mistakes)
    assert [lead.claim.name for lead in parse_bytes(text.encode(), "a.md").leads] == ["vLLM", "KIVI"]
    project.write("a.md", text)
    told = " ".join(project.run("check", "a.md").err.split())
    assert ("a.md:9: “FastServe” stands under “Common mistakes”" in told, told.count("stands under")) == (True, 1)


@pytest.mark.parametrize(
    ("entry", "warnings"),
    [
        ("ZetaCache 减少了模型的显存。", 0),
        ("ZQA、ZLA 都只是同一种压缩。", 0),
        ("ZetaCache makes every read free", 0),
        ("ZetaCache — a fast server", 1),
        ("ZetaCache (2022)", 1),
    ],
)
def test_a_belief_that_opens_with_a_name_is_not_a_bare_name(entry, warnings):
    text = f"## Common mistakes\n\n- Caches make reads free.\n- {entry}\n- A longer prompt is always better.\n"
    assert sum("stands under" in str(each) for each in parse_bytes(text.encode(), "a.md").warnings) == warnings


@pytest.fixture
def warnings(project):
    project.write("leads/a.md", LEADS)

    def run(text):
        project.write("chapter.md", text)
        return [each for each in project.findings("--doc", "chapter.md") if each["rule"] == "misconception"]

    return run


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("Longer prompts always improve the accuracy.", 7),
        ("Pruning never harms accuracy.", 8),
        ("ZetaCache 通过合并不常用的页减少了权重的带宽[1]。", 9),
        ("ZetaCache, a new design, cuts the bandwidth of the weights.", 9),
        ("因此稀疏化总是比蒸馏便宜。", 10),
        ("训练时间只取决于参数。", 11),
    ],
)
def test_a_sentence_that_states_one_names_its_item(warnings, text, line):
    (finding,) = warnings(f"# Costs\n\nSome words.\n{text}\n")
    assert (finding["line"], finding["level"], f"leads/a.md:{line} " in finding["message"]) == (4, "warning", True)


@pytest.mark.parametrize(
    "text",
    [
        "A longer prompt does not always improve accuracy.",
        "A longer prompt often improves accuracy.",
        "Does a longer prompt always improve accuracy?",
        "People think that a longer prompt always improves accuracy.",
        "The slide read “a longer prompt always improves accuracy”.",
        "A longer prompt always improves accuracy. That is wrong.",
        "## A longer prompt always improves accuracy\n\nIt does not.",
        "## Three myths\n\nA longer prompt always improves accuracy.",
        "Beginners believe these:\n\n- Caches are free.\n- A longer prompt always improves accuracy.",
        "| Myth | Why |\n|-|-|\n| A longer prompt always improves accuracy | Distraction |",
        "Pruning hurts accuracy.",
        "Accuracy does not hurt pruning.",
        "Nobody has shown that a longer prompt always improves accuracy.",
        "ZetaCache aims to cut the bandwidth of the weights.",
        "ZetaCache cuts idle pages, stale blocks and spare copies of weights to spend bandwidth.",
        "Pruning does not hurt latency, only accuracy.",
        "ZetaCache 增加了权重的带宽。",
        "ZetaCache 降低了碎片，权重的带宽不变。",
        "ZetaCache cuts waste and OtherCache spends bandwidth on weights.",
        "蒸馏一定比稀疏化更便宜。",
        "稀疏化一定比蒸馏更便宜。事实并非如此。",
        "训练时间与参数、数据都有关。",
    ],
)
def test_a_sentence_that_does_not_state_one_is_left_alone(warnings, text):
    assert warnings(text) == []
