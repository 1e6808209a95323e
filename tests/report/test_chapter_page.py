"""`report --doc --format html` shows each citing sentence beside its findings and its sources' passages."""

import shutil

import pytest
from lxml import html
from world import down

VLLM = "[vLLM](https://arxiv.org/abs/2309.06180)"
FASTSERVE = "[FastServe](https://arxiv.org/abs/2305.05920)"
CHAPTER = f"""\
# Serving

Memory is scarce. {VLLM} saves 55% of the memory in beam search. {FASTSERVE} has 41.3× the throughput.

- One
  - [KIVI](https://arxiv.org/abs/2402.02750) shrinks the cache.

| system | remark | idea |
|--|--|--|
| {FASTSERVE} | | a scheduler that preempts |
"""


@pytest.fixture
def written(project):
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920", "EAGLE — 2406.16858")
    project.write("chapter.md", CHAPTER)
    return project


def page_of(project, command="report"):
    return html.fromstring(project.run(command, "--doc", "chapter.md", "--format", "html").out)


def texts(node, path):
    return [" ".join(each.text_content().replace("\u2060", "").split()) for each in node.xpath(path)]


def test_each_sentence_has_its_own_passages_and_findings(written, world):
    written.verify("--doc", "chapter.md")
    world.faults[""] = down
    page = page_of(written)
    first, second, unknown, _ = page.find_class("card")
    assert texts(first, ".//blockquote")[0] == "Copy-on-write saves 55% of the memory in beam search."
    assert texts(first, ".//*[contains(@class, 'read')]") == ["Read: its text."]
    assert "beam search" in texts(first, "p/mark") and "beam search" in texts(first, ".//blockquote/mark")
    assert not first.find_class("error")
    assert "41.3×" in texts(second, "*[@class='finding error']")[0]
    assert "no lead has this work" in unknown.text_content()
    assert "does not judge support" in page.text_content() and "supported" not in page.text_content().lower()


def test_the_chapter_keeps_its_shape(written):
    written.verify("--doc", "chapter.md")
    page = page_of(written)
    assert texts(page, "//main//h2") == ["Serving"]
    assert page.xpath("//main//ul/li//@style") == ["--depth: 0", "--depth: 1"]
    assert texts(page, "//th") == ["system", "remark", "idea"]
    assert texts(page, "//tbody//td")[1:] == ["FastServe", "", "a scheduler that preempts"]
    assert "preempts" in " ".join(texts(page, "//td/mark"))


def test_the_summary_leads_to_every_finding(written):
    written.verify("--doc", "chapter.md")
    page = page_of(written)
    assert {link[1:] for link in page.xpath("//a/@href") if link.startswith("#")} <= set(page.xpath("//@id"))
    errors = texts(page, "//*[@id='findings']//li[@class='error']/a")
    assert (errors, texts(page, "//*[@class='counts']//b")[0]) == (["chapter.md:3", "chapter.md:6"], "2")
    assert "EAGLE" in page.get_element_by_id("elsewhere").text_content()
    assert page.find_class("extent")[0].text_content().startswith("Checked ")


def test_with_no_stored_text_it_names_the_command_and_writes_nothing(written, world):
    written.verify("--doc", "chapter.md")
    shutil.rmtree(written.root / ".leadcheck")
    world.faults[""] = down
    card = page_of(written).find_class("card")[0]
    assert (texts(card, ".//blockquote"), texts(card, ".//code")) == ([], ["leadcheck verify --doc chapter.md"])
    assert not (written.root / ".leadcheck").exists()


def test_check_gives_the_page_with_no_project(project):
    project.write("chapter.md", "Sharing helps beam search [1].\n\n## References\n\n[1] vLLM — 2309.06180\n")
    page = page_of(project, "check")
    assert "beam search" in texts(page, "//blockquote/mark")
    assert "gate" not in page.find("body/header").text_content()


def test_without_a_chapter_it_is_the_page_of_leads(written):
    written.verify()
    assert "Leads by section" in written.run("report", "--format", "html").out


def test_a_finding_finds_its_sentence_where_one_line_has_several_passages(written):
    written.write("chapter.html", "<h1>A heading that is long</h1><p>Fine. It is 8× faster.</p>")
    page = html.fromstring(written.run("report", "--doc", "chapter.html", "--format", "html").out)
    (card,) = page.find_class("card")
    assert (texts(card, "p")[0], "figure-without-source" in card.text_content()) == ("It is 8× faster.", True)


def test_a_latex_table_has_its_header_once(written):
    written.write("chapter.tex", r"\begin{tabular}{ll} Name & Idea \\ Zeta & paging \end{tabular}")
    page = html.fromstring(written.run("report", "--doc", "chapter.tex", "--format", "html").out)
    assert page.find("body/main").text_content().count("Idea") == 1
