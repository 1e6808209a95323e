"""The coverage report and the follow-up request, for a lead file that lists its topics and years."""

import shlex
import shutil

import pytest
from world import Paper, down


@pytest.fixture
def surveyed(project):
    topics = "## Topics\nWorks from 2023 to 2025.\n\n1. Memory management\n2. Expert routing\n"
    leads = "## Serving\n- vLLM — 2309.06180\n- Clockwork — OSDI 2020\n- KVQuant — 2402.02750\n"
    project.write("leads/a.md", f"# Leads\n\n{topics}\n{leads}")
    project.write("chapter.md", "See [vLLM](https://arxiv.org/abs/2309.06180).\n")
    project.verify()
    return project


@pytest.mark.parametrize(
    ("output_format", "section"), [("table", "2 of 3 Serving"), ("markdown", "| Serving | 2 | 3 |")]
)
def test_the_report_names_each_gap(surveyed, output_format, section):
    text = surveyed.run("report", "--coverage", "--doc", "chapter.md", "--format", output_format).flat
    assert section in text
    for gap in ("their words) Expert routing", "2023–2025 Clockwork (2020)", "work 2024; 2025", "cites Clockwork"):
        assert gap in text.replace(":**", "")


def test_the_request_asks_for_the_thin_topics_and_lists_the_mistakes(surveyed):
    wanted, verified, rejected, *_ = surveyed.run("prompt").out.split("\n\n")
    assert "from 2023 to 2025" in wanted and "- Expert routing (0 verified)" in wanted
    assert "- vLLM — 2309.06180" in verified
    assert "- KVQuant — 2402.02750: " in rejected


def test_a_chapters_own_references_are_no_section(project):
    project.leads("vLLM — 2309.06180", "KIVI — 2402.02750")
    project.write("chapter.md", "Paging [1, 2].\n\n## References\n\n[1] arXiv:2309.06180\n[2] arXiv:2305.05920\n")
    project.verify("--doc", "chapter.md")
    coverage = project.run("report", "--coverage", "--doc", "chapter.md", "--format", "json").json["coverage"]
    assert ([each["verified"] for each in coverage["sections"]], coverage["uncited"]) == ([2], ["KIVI"])


ABSTRACT = "Idle servers burn watts. We put them to sleep by clock gating, and tune clock gating at run time."
LEADS = "## Leads\n- Dozer — 2301.00011\n- Heaper — 2301.00012\n"


@pytest.fixture
def gated(project, world):
    """A project in which only an abstract says what the first work is about."""
    world.papers["2301.00011"] = Paper("Dozer: Quiet Servers", ABSTRACT)
    world.papers["2301.00012"] = Paper("Heaper: Faster Garbage Collection", "We scan less of the heap.")
    project.write("leads/a.md", f"## Topics\n- power / clock gating\n- garbage collection\n\n{LEADS}")
    return project


def coverage_of(project, *arguments):
    return project.run("report", "--coverage", "--format", "json", *arguments).json["coverage"]


def works_by_topic(project):
    return {each["topic"]: each["verified"] for each in coverage_of(project)["topics"]}


def test_the_words_of_an_abstract_are_shown_from_the_committed_files_alone(gated, world):
    gated.verify()
    shutil.rmtree(gated.root / ".leadcheck")
    world.faults["arxiv"] = down
    assert "- Dozer (abstract: clock gating)" in gated.run("report", "--coverage").flat
    assert "| Dozer | abstract: clock gating |" in gated.run("report", "--coverage", "--format", "markdown").out
    assert b"watts" not in b"".join(gated.ledger().values())


@pytest.mark.parametrize("output_format", ["table", "json"])
def test_an_edited_topic_cannot_be_told_until_verify_reads_the_stored_replies(gated, world, output_format):
    gated.run("verify", "--format", output_format)
    gated.write("leads/a.md", f"## Topics\n- idle servers\n- garbage collection\n\n{LEADS}")
    edited, same = coverage_of(gated)["topics"]
    assert (edited["state"], edited["doubt"], same["state"]) == ("unknown", "unread", "thin")
    assert "`leadcheck verify`" in gated.run("report", "--coverage").flat
    assert "Can't tell" in gated.run("prompt").err

    asked = len(world.asked("arxiv"))
    gated.run("verify", "--format", output_format)
    settled = gated.ledger()
    assert (coverage_of(gated)["unread"], len(world.asked("arxiv"))) == ([], asked)
    assert b"Idle servers" in b"".join(settled.values()) and b"clock gating" not in b"".join(settled.values())
    gated.run("verify", "--format", output_format)
    assert gated.ledger() == settled


def test_topics_added_in_one_file_reach_the_unchanged_works_of_another(gated):
    gated.write("leads/a.md", LEADS)
    gated.run("verify")
    without_topics = gated.ledger()
    gated.write("leads/b.md", "## Topics\n- clock gating\n\n## Leads\n- KIVI — 2402.02750\n")
    gated.run("verify")
    assert works_by_topic(gated) == {"clock gating": ["Dozer"]}

    settled = gated.ledger()
    gated.run("verify", gated.root / "leads/a.md")
    assert gated.ledger() == settled
    gated.write("leads/b.md", "## Leads\n- KIVI — 2402.02750\n")
    gated.run("verify")
    assert without_topics.items() <= gated.ledger().items()


def test_an_outage_leaves_the_topics_open_and_the_next_run_settles_them(gated, world):
    with_topics = gated.read("leads/a.md")
    gated.write("leads/a.md", LEADS)
    gated.run("verify")
    shutil.rmtree(gated.root / ".leadcheck")
    gated.write("leads/a.md", with_topics)
    before, world.faults["arxiv"] = gated.ledger(), down
    world.faults["datacite"] = down
    assert gated.run("verify").status == 0
    assert (gated.ledger(), coverage_of(gated)["unread"]) == (before, ["Dozer", "Heaper"])
    world.faults.clear()
    gated.run("verify")
    assert works_by_topic(gated) == {"power / clock gating": ["Dozer"], "garbage collection": ["Heaper"]}


@pytest.mark.parametrize(
    ("topic", "doubt"),
    [
        ("future directions", "no-term"),
        ("甲骨文", "no-term"),
        ("Сборка мусора", "no-term"),
        ("甲骨文的压缩", "untranslated"),
        ("甲骨文 (oracle bones)", None),
    ],
)
def test_a_topic_whose_words_cannot_be_looked_for_is_not_called_empty(gated, topic, doubt):
    gated.write("leads/a.md", f"## Topics\n- {topic}\n\n{LEADS}")
    gated.verify()
    assert coverage_of(gated)["topics"][0]["doubt"] == doubt
    assert ("Topics with no verified source" in gated.run("report", "--coverage").flat) == (doubt is None)


def test_a_work_with_no_abstract_is_not_called_off_topic(surveyed):
    assert coverage_of(surveyed)["without_abstract"] == ["Clockwork"]


def test_a_tie_puts_a_sections_works_under_topics(gated):
    gated.write("leadcheck.toml", '[coverage.ties]\n"3.1" = "gating | garbage"\n')
    sections = "## 3.1 Heaps\n- Heaper — 2301.00012\n\n## 3.10 Rest\n- KIVI — 2402.02750\n"
    gated.write("leads/a.md", f"## Topics\n- clock gating\n- garbage collection\n\n{sections}")
    gated.verify()
    assert works_by_topic(gated) == {"clock gating": ["Heaper"], "garbage collection": ["Heaper"]}
    assert "- Heaper (tied by hand: 3.1 Heaps)" in gated.run("report", "--coverage").flat


@pytest.mark.parametrize(
    ("tie", "error"),
    [
        ('"Leeds" = "gating"', "“Leeds” fits no section; they are: “Leads”"),
        ('"Leads" = "sorting"', "“sorting” fits no topic; they are: “power / clock gating”, “garbage collection”"),
        ('"Leads" = ""', "“” fits no topic"),
    ],
)
def test_a_tie_that_fits_nothing_is_an_error(gated, tie, error):
    gated.write("leadcheck.toml", f'[coverage.ties]\n"leads " = "gating"\n{tie}\n')
    gated.verify()
    done = gated.run("report", "--coverage")
    assert done.status == 2 and f"leadcheck.toml:3: in [coverage.ties], {error}" in " ".join(done.err.split())


def test_the_find_command_keeps_both_halves_of_a_hyphenated_word(gated):
    gated.write("leads/a.md", f"## Topics\n\n- self-supervised pre-training methods\n\n{LEADS}")
    gated.verify()
    assert coverage_of(gated)["topics"][0]["find"] == ['leadcheck find "self supervised pre training"']


def test_the_find_command_is_safe_in_a_shell(gated):
    gated.write("leads/a.md", f'## Topics\nFrom 2020 to 2024.\n\n- "wear" $leveling `of` flash\n\n{LEADS}')
    gated.verify()
    (command,) = coverage_of(gated)["topics"][0]["find"]
    assert shlex.split(command) == ["leadcheck", "find", "wear leveling flash", "--years", "2020-2024"]


@pytest.mark.parametrize(
    "chapter",
    [
        "Servers sleep [1].\n\n## References\n\n[1] T. Dao. Dozer: Quiet servers. In SOSP, 2019.\n"
        "[2] T. Dao. Heaper: Faster garbage collection. arXiv:2301.00012, 2023.\n",
        "Servers sleep (Dao, 2023a).\n\n## References\n\nDao, T. (2023a). Dozer: Quiet servers. Preprint.\n\n"
        "Dao, T. (2023b). Heaper: Faster garbage collection. Preprint.\n",
        "Servers sleep [@dao2023dozer].\n",
    ],
    ids=["number", "author-year", "key"],
)
def test_a_work_is_cited_by_any_marker_and_not_by_the_list_alone(gated, chapter):
    gated.verify()
    gated.write("chapter.md", chapter)
    assert coverage_of(gated, "--doc", "chapter.md")["uncited"] == ["Heaper"]


def test_the_request_lists_each_work_once_under_its_own_name_and_id(project):
    project.leads(
        "DeepSeek-V3 MTP", "DeepSeek-V3 — 2412.19437", "vLLM — 2309.06180", "doi:10.1145/3600006.3613165",
        "arXiv:2402.02750",
    )  # fmt: skip
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    verified = project.run("prompt").out.split("\n\n")[1].splitlines()[1:]
    assert verified == [
        "- DeepSeek-V3 — 2412.19437",
        "- vLLM — 2309.06180",
        "- KIVI: A Tuning-Free Asymmetric 2bit Quantization for KV Cache — 2402.02750",
    ]
