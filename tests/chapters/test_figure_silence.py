"""No figure passes in silence, no outage settles one, and a finding says which text was read."""

import json
from dataclasses import replace

import pytest
from drawn_pdfs import column, pdf, text
from world import answering

from leadcheck.chapters.figures.search import SourceFigures
from leadcheck.chapters.figures.stated import figures_in
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.model.source_text import Block, SourceText

VLLM = "[vLLM](https://arxiv.org/abs/2309.06180)"
MOE = "[FasterMoE](https://doi.org/10.1145/3503221.3508418)"
FOUND, ABSENT, DOUBTED = (
    ("figure-in-source", "note"),
    ("figure-not-in-source", "error"),
    ("figure-not-in-source", "warning"),
)
README = "https://api.github.com/repos/vllm-project/vllm/readme"
DEFINED = "It serves mobile devices (MDs) from edge nodes (ENs). "


def findings(project, words, *flags, lead="vLLM — 2309.06180", name="ch.md"):
    project.leads(lead)
    project.write(name, words)
    project.verify("--doc", name, *flags)
    found = project.findings("--doc", name)
    return [each for each in found if each["rule"].startswith("figure-") and "bounds" not in each["rule"]]


def levels(found):
    return [(each["rule"], each["level"]) for each in found]


@pytest.mark.parametrize(
    ("value", "source", "outcome"),
    [
        ("70 devices", f"{DEFINED}We add 70 MDs.", "found"),
        ("70 mds", f"{DEFINED}We add 70 mobile devices.", "found"),
        ("70 mds", f"{DEFINED}We add 70 MDs.", "found"),
        ("70 nodes", f"{DEFINED}We add 70 MDs.", "unsure"),
        ("70 devices", "Some devices (MDs) idle. We add 70 MDs.", "unsure"),
        ("380000 visits", "It logged 380,000 consultations.", "found"),
        ("380000 checkups", "It logged 380,000 visits.", "found"),
        ("5183 users", "It asked 5,183 people.", "found"),
        ("5183 hospitals", "It asked 5,183 people.", "unsure"),
        ("500 checkups", "It logged 500 visits.", "unsure"),
        ("4096 slots", "It has 4096 buckets.", "unsure"),
        ("14.8T words", "It saw 14.8T tokens.", "unsure"),
        (">6×", "It is up to 6.4x faster.", "found"),
        ("517 visits", "All visits, N = 23, 517", "unsure"),
        ("517 visits", "All visits, N = 23 517", "unsure"),
        ("517 visits", "It logged 23, 517 visits.", "unsure"),
        ("23 visits", "All visits, N = 23, 517", "unsure"),
        ("23517 visits", "It logged 23, 517 visits.", "found"),
        ("517 visits", "In 2019, 517 visits were logged.", "found"),
        ("517 visits", "As in Table 2, 517 visits were logged.", "found"),
        ("256 tokens", "Blocks hold 128, 256 and 512 tokens.", "found"),
        ("512 tokens", "Blocks hold 128, 256, 512 tokens.", "found"),
    ],
)
def test_a_count_in_a_source(value, source, outcome):
    assert SourceFigures(SourceText((Block(source),), "its text")).look_up(value).outcome == outcome


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("系统服务了 38 万人次。", ["380000 visits"]),
        ("Masking slows a join down sevenfold.", ["7×"]),
        ("The log swells tenfold with masking.", ["10×"]),
        ("The log grows seven times.", ["7×"]),
        ("It differs by seven times with masking.", ["7×"]),
        ("The aims are threefold, under 5-fold cross-validation.", []),
        ("Latency is measured three times per day.", []),
        ("DeepSeek 67B is dense. Mistral 7B is too, 相对 DeepSeek 67B 也是。", []),
        ("About 7B are active.", ["≈7B"]),
        ("Es ist 2,6-mal schneller, also um das 2,6-fache.", ["2.6×", "2.6×"]),
        ("Es ist 9-mal schneller und spart 37,5 Prozent.", ["9×", "37.5%"]),
        ("Il est 7 fois plus rapide, y 7,5 veces más rápido.", ["7×", "7.5×"]),
        ("Der Lauf wurde 3-mal wiederholt.", []),
        ("Es erreicht 83,4 auf dem Test.", ["83.4"]),
        ("It skips layers 1,2 and the cell (3,5).", []),
    ],
)
def test_what_is_a_figure(words, values):
    passage = read_chapter(words.encode(), "a.md").passages[-1]
    assert [each.quantity.spelling for members in figures_in(passage) for each in members] == values


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (f"We build on {VLLM}, whose throughput is 9× higher.", [DOUBTED]),
        (f"We chose {VLLM} for its 9× speedup.", [DOUBTED]),
        (f"We chose {VLLM} because it is 9× faster.", [DOUBTED]),
        (f"We rely on the 9× speedup of {VLLM}.", [DOUBTED]),
        (f"Our baseline, {VLLM}, saves 91% of the memory.", [DOUBTED]),
        (f"我们采用 {VLLM}，吞吐提升 9 倍。", [DOUBTED]),
        (f"We note that {VLLM} is 9× faster.", [ABSENT]),
        (f"In our survey, {VLLM} serves 930 tokens/s.", [DOUBTED]),
        (f"We picked {VLLM} as it answers in 31 ms.", [DOUBTED]),
        (f"{VLLM} ist 2,6-mal schneller.", [ABSENT]),
        (f"Paging helps.[^a]\n\n[^a]: But {VLLM} is 9× faster.", [ABSENT]),
        (f"We run {VLLM} at 900 tokens/s.", []),
        (f"We beat {VLLM} by 9×.", []),
        (f"Our system is 9× faster than {VLLM}.", []),
        (f"We extend {VLLM} and cut latency by 41%.", []),
        (f"In our tests, {VLLM} is 9× faster.", []),
        (f"Following {VLLM}, we use 80% of the data.", []),
        (f"我们的系统比 {VLLM} 快 9 倍。", []),
        (f"## {VLLM} is 9× faster", [ABSENT]),
    ],
)
def test_a_multiple_in_a_citing_sentence_is_checked_unless_it_is_plainly_the_writers(project, words, expected):
    assert levels(findings(project, words)) == expected


@pytest.mark.parametrize(
    "words",
    [r"Paging helps.\footnote{But \citet{kwon23} get $12\times$.}", r"\section{A $12\times$ gain~\cite{kwon23}}"],
)
def test_a_figure_in_a_latex_footnote_or_heading_is_checked(project, words):
    project.write("refs.bib", "@misc{kwon23, title={vLLM}, eprint={2309.06180}, archivePrefix={arXiv}}")
    (found,) = findings(project, words + "\n\\bibliography{refs}\n", name="ch.tex")
    assert (found["rule"], found["message"][:3]) == ("figure-not-in-source", "12×")


def test_figures_that_are_set_aside_are_counted(project):
    assert not findings(project, f"We beat {VLLM} by 9×.\n\nSuppose that a 7B model takes 80 GB.")
    assert "Set aside 3 figures as the writer's own or supposed." in project.run("gate", "--doc", "ch.md").flat
    assert project.run("gate", "--doc", "ch.md", "--format", "json").json["counts"]["figures_set_aside"] == 3


@pytest.mark.parametrize("status", [503, 403])
def test_a_readme_that_is_down_settles_nothing(project, world, status):
    lead, words = "vLLM — 2309.06180 — github.com/vllm-project/vllm", f"{VLLM} is 24× faster."
    project.judge(lead)
    world.pages[README] = answering(status)
    (found,) = findings(project, words, lead=lead)
    assert found["rule"] == "figure-unchecked"
    assert "the README of vllm-project/vllm could not be read" in found["message"]
    del world.pages[README]
    assert [each["rule"] for each in findings(project, words, lead=lead)] == ["figure-only-in-readme"]


def test_an_absent_figure_is_looked_for_in_a_repo_that_the_lead_gains(project, world):
    words, paper = f"{VLLM} is 24× faster.", world.papers["2309.06180"]
    world.papers["2309.06180"] = replace(paper, abstract=paper.abstract.partition(" Code:")[0])
    assert levels(findings(project, words)) == [ABSENT]
    (found,) = findings(project, words, lead="vLLM — 2309.06180 — github.com/vllm-project/vllm")
    assert found["rule"] == "figure-only-in-readme"


def test_a_figure_that_the_readme_lacks_too_is_not_looked_for_again(project, world):
    lead, words = "vLLM — 2309.06180 — github.com/vllm-project/vllm", f"{VLLM} is 9.9× faster."
    assert levels(findings(project, words, lead=lead)) == [ABSENT]
    asked = []
    world.pages[README] = lambda request: asked.append(request) or answering(503)(request)
    assert levels(findings(project, words, lead=lead)) == [ABSENT]
    assert not asked


def test_what_an_earlier_release_missed_is_looked_for_once_more(project):
    words = f"{VLLM} saves 55% of the memory, and is 9.9× faster."
    before = levels(findings(project, words))
    settled = project.ledger()
    (path,) = (each for each in project.root.rglob("*.jsonl") if '"figures"' in each.read_text("utf-8"))
    lines = [json.loads(line) for line in path.read_text("utf-8").splitlines()]
    for line in (each for each in lines if "figures" in each):
        line["figures"] = [{"figure": each["figure"], "outcome": "absent"} for each in line["figures"]]
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines), "utf-8")
    assert levels(findings(project, words)) == before == [FOUND, ABSENT]
    assert project.ledger() == settled


def test_a_finding_names_the_preprint_that_was_read(project):
    link = "[vLLM](https://doi.org/10.1145/3600006.3613165)"
    found, absent = findings(project, f"{link} saves 55% of the memory, and is 9.9× faster.", lead=link)
    assert levels([found, absent]) == [FOUND, DOUBTED]
    assert "in its preprint, arXiv 2309.06180" in found["message"]
    assert "(read from its preprint, arXiv 2309.06180); the published version may differ" in absent["message"]


def test_figures_are_held_to_an_attached_pdf(project):
    title = ["FasterMoE: Modeling and Optimizing Training of", "Large-Scale Dynamic Pre-Trained Models"]
    body = ["Shadow experts make a step 3.5x faster in all,", "over 23, 517 steps in which no worker waits."] * 3
    words = f"{MOE} is 3.5× faster.\n\n{MOE} is 9.9× faster.\n\n{MOE} ran 23,517 steps.\n\n{MOE} ran 517 steps."
    assert {each["rule"] for each in findings(project, words, lead=MOE)} == {"figure-unchecked"}
    data = pdf(column(100, title, size=17) + text(72, 170, "Jiaao He and Jidong Zhai") + column(220, body))
    assert project.run("attach", "FasterMoE", project.write("own.pdf", data), "--by", "Ada").status == 0
    found = findings(project, words, "--offline", lead=MOE)
    assert levels(found) == [FOUND, ABSENT, FOUND, DOUBTED]
    assert all("the attached PDF" in each["message"] for each in found)
