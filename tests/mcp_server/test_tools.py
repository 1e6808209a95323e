"""What each tool gives."""

from pathlib import Path

import anyio
import httpx
import pytest
from world import Paper

from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Scope
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.server import build_server
from leadcheck.settings import load_settings

VLLM, KIVI, WRONG = "vLLM — 2309.06180", "KIVI — 2402.02750", "EAGLE-2 — 2401.15077"
CHAPTER = "# Caches\n\nvLLM saves {} of the memory in beam search [1].\n\n## References\n\n- [1] arXiv:2309.06180\n"


def down(_):
    return httpx.Response(503)


def test_leads_come_worst_first_with_evidence_and_the_lines_of_the_text_as_given(agent):
    reply = agent.call("check_leads", text=f"\n\n# Leads\n\n- {KIVI}\n- **EAGLE-2** — arXiv:2401.15077 (trees)\n")
    wrong, right = reply["leads"]
    assert (wrong["place"], wrong["verdict"], right["place"], right["verdict"]) == (
        "line 6", "rejected", "line 5", "verified",
    )  # fmt: skip
    assert "Rethinking Feature Uncertainty" in wrong["evidence"][0]["finding"]
    assert [(each["line"], unmarked(each["new"])) for each in wrong["corrected"]] == [
        (6, "- **EAGLE-2** — arXiv:2406.16858 (trees)")
    ]
    assert not reply["passed"] and "outage" not in reply and "corrected" not in right


def test_a_corrected_bibtex_entry_verifies(agent):
    entry = (
        "@inproceedings{orca,\n"
        "  title = {Orca: A Distributed Serving System for Transformer-Based Generative Models},\n"
        "  author = {Gyeong-In Yu and Joo Seong Jeong},\n  booktitle = {OSDI},\n  year = {2020},\n}\n"
    )
    for each in agent.call("check_leads", text=entry)["leads"][0]["corrected"]:
        entry = entry.replace(unmarked(each["old"]), unmarked(each["new"]))
    assert "2022" in entry and agent.call("check_leads", text=entry)["passed"]


def test_what_gave_no_lead_is_named(agent):
    reply = agent.call("check_leads", text=f"- {KIVI}\n\nSee also that other one about paging.\n")
    assert reply["passed_over"] == [{"line": 3, "text": "⟦data: See also that other one about paging.⟧"}]
    assert "Not checked: 1" in reply["summary"]


def test_a_long_result_comes_in_pages_that_hold_every_lead_once(agent, world):
    world.papers |= {f"2403.1{number:04}": Paper(f"Study {number} of Caches") for number in range(90)}
    text, places, pages = "\n".join(f"- arXiv:2403.1{number:04}" for number in range(90)), [], 0
    while len(places) < 90:
        result = agent.result("check_leads", text=text, offset=len(places))
        places += [lead["place"] for lead in result.structured_content["leads"]]
        pages += 1
        assert len(result.content[0].text) < bounds.PAGE_CHARACTERS + 1000
        assert (f"offset={len(places)}" in result.content[0].text) == (len(places) < 90)
    assert pages > 1 and places == [f"line {number}" for number in range(1, 91)]
    assert "past the end" in agent.call("check_leads", text=text, offset=90)["left_out"]


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("check_leads", {}, "text"),
        ("check_leads", {"text": " \n"}, "`text` is empty"),
        ("check_leads", {"text": "Good morning.\n\nHow are you?"}, "no lead found"),
        ("check_leads", {"text": "x" * (bounds.TEXT_CHARACTERS + 1)}, "at most 200000 characters"),
        ("check_leads", {"text": "\n".join(f"- arXiv:2403.1{n:04}" for n in range(201))}, "201 leads"),
        ("check_leads", {"text": KIVI, "offset": -1}, "offset"),
        ("find_works", {"query": " "}, "no word to search for"),
        ("find_works", {"query": "KIVI", "years": "lately"}, "no span of years"),
        ("find_passages", {"source": "2309.06180", "sentences": []}, "at least 1 item"),
        ("find_passages", {"source": "2309.06180", "sentences": ["One.", " "]}, "may be empty"),
        ("find_passages", {"source": "-", "sentences": ["One."]}, "the source must be"),
        ("find_passages", {"source": "a\0b", "sentences": ["One."]}, "no file can have this path"),
        ("check_chapter", {}, "either `path`"),
        ("check_chapter", {"path": "a.md", "text": "One."}, "either `path`"),
        ("check_chapter", {"path": "a.md"}, "no such file"),
        ("check_chapter", {"path": "."}, "not an ordinary file"),
        ("check_chapter", {"path": "x" * 1000}, "too long"),
        ("ledger_status", {"status": "review"}, "no argument `status`; these are: lead, verdict, offset"),
        ("ledger_status", {}, "no lead files and no ledger"),
        ("export_bibtex", {"text": KIVI, "leads": ["KIVI"]}, "either `text` or `leads`"),
    ],
)
def test_bad_input_is_a_tool_error_that_names_the_cause(agent, world, tool, arguments, cause):
    assert cause in agent.error(tool, **arguments)
    assert world.requests == []


def test_found_works_verify_and_show_what_the_ledger_has(agent, project):
    project.leads("EAGLE-2 — 2406.16858")
    (lead,) = project.verify()
    first = agent.call("find_works", query="EAGLE-2", years="2024-")["works"][0]
    assert first["ledger"] == [{"key": lead["key"], "verdict": "verified", "reason": "match"}]
    assert agent.call("check_leads", text=first["line"])["passed"]


def test_passages_are_the_sources_own_words(agent):
    reply = agent.call("find_passages", source="2309.06180", sentences=["Beam search saves memory.", "Zebras graze."])
    near, far = reply["results"]
    assert "55% of the memory" in near["passages"][0]["text"] and far == {"sentence": 2, "passages": []}
    assert reply["whole"]


@pytest.mark.parametrize("given_as", ["path", "text"])
def test_a_chapter_fails_on_a_figure_that_its_source_lacks(agent, project, given_as):
    def check(figure):
        project.write("book/one.md", CHAPTER.format(figure))
        given = {"path": "book/one.md", "text": CHAPTER.format(figure)}[given_as]
        return agent.call("check_chapter", **{given_as: given})

    right, wrong = check("55%"), check("85%")
    assert right["passed"] and "1 figure" in right["summary"] and "outage" not in right
    assert not wrong["passed"] and wrong["findings"][0]["place"].endswith(":3")
    assert "85%" in wrong["findings"][0]["message"]


def test_a_chapter_is_held_only_to_the_leads_that_it_cites_and_as_the_ledger_has_them(agent, project, world):
    world.pages["https://example.org/notes"] = "<title>Notes on paging</title><p>Pages are small.</p>"
    project.leads(WRONG, "Zeta — https://example.org/notes", KIVI)
    unsure = project.verify()[1]
    chapter = "Pages are small ([notes](https://example.org/notes))."
    assert unsure["verdict"] != "verified" and not agent.call("check_chapter", text=chapter)["passed"]
    project.run("accept", unsure["key"], "--why", "I have read it.")
    world.requests.clear()
    reply = agent.call("check_chapter", text=chapter)
    assert (reply["passed"], reply["findings"], sum(reply["counts"].values())) == (True, [], 1)
    assert world.asked("arxiv") == []
    citing = agent.call("check_chapter", text="Trees help ([EAGLE-2](https://arxiv.org/abs/2401.15077)).")
    assert not citing["passed"] and "rejected-source" in [each["rule"] for each in citing["findings"]]


def test_a_year_may_be_a_number_and_a_single_sentence_needs_no_list(agent):
    assert "2406.16858" in agent.call("find_works", query="EAGLE-2", years=2024)["works"][0]["line"]
    assert len(agent.call("find_passages", source="2309.06180", sentences="Beam search saves memory.")["results"]) == 1


def test_an_outage_is_no_verdict_in_any_tool(agent, world):
    world.faults[""] = down
    for tool, arguments in {
        "find_works": {"query": "KIVI"},
        "check_chapter": {"text": CHAPTER.format("55%")},
        "export_bibtex": {"text": KIVI},
    }.items():
        reply = agent.call(tool, **arguments)
        assert reply["outage"] and "again later" in reply["summary"], tool
        assert not (reply.get("works") or reply.get("bibtex") or reply.get("passed"))
    assert agent.error("find_passages", source="2309.06180", sentences=["One."]).startswith("No verdict")


def test_a_chapter_tells_of_an_outage_that_only_its_figures_met(agent, world):
    world.faults["arxiv.org"] = lambda request: down(request) if request.url.host == "arxiv.org" else None
    reply = agent.call("check_chapter", text=CHAPTER.format("55%"))
    assert reply["outage"] and reply["counts"]["verified"] == 1 and "neither right nor wrong" in reply["summary"]


def test_an_outage_that_only_an_uncited_lead_met_is_none_for_the_chapter(agent, project, world):
    project.leads("DeepEP — https://github.com/deepseek-ai/DeepEP")
    world.faults["github"] = down
    reply = agent.call("check_chapter", text=CHAPTER.format("55%"))
    assert reply["passed"] and "outage" not in reply and world.asked("github")


def test_the_ledger_is_shown_with_decisions_applied_and_no_source_asked(agent, project, world):
    project.leads(VLLM, WRONG)
    key = project.verify()[1]["key"]
    asked = len(world.requests)
    before = agent.call("ledger_status")
    assert not before["gate_passes"] and [lead["key"] for lead in before["leads"]] == [key]
    assert "1 settled lead" in before["left_out"] and len(world.requests) == asked
    project.run("reject", key, "--why", "It is the wrong paper.")
    after = agent.call("ledger_status")
    assert after["gate_passes"] and after["leads"] == []
    assert agent.call("ledger_status", verdict="rejected")["leads"][0]["basis"] == "human"
    assert "PagedAttention" in agent.call("ledger_status", lead="vllm")["leads"][0]["work"]["title"]


def test_bibtex_needs_no_project_and_leaves_out_what_is_not_verified(agent, project):
    reply = agent.call("export_bibtex", text=f"- {VLLM}\n- {WRONG}")
    assert unmarked(reply["bibtex"]).startswith("@inproceedings{") and len(reply["keys"]) == 1
    assert "10.1145/3600006.3613165" in reply["bibtex"] and "EAGLE" not in reply["bibtex"]
    assert "EAGLE-2: rejected" in reply["notices"][0]
    assert list(project.root.iterdir()) == []


def test_the_projects_bibtex_is_that_of_export(agent, project):
    project.leads(VLLM, KIVI, WRONG)
    project.verify()
    assert unmarked(agent.call("export_bibtex")["bibtex"]) == project.run("export").out
    some = agent.call("export_bibtex", leads=["KIVI", "EAGLE-2"])
    assert len(some["keys"]) == 1 and "No entry for 1 lead" in some["summary"]


def test_no_tool_changes_the_project(agent, project):
    def contents():
        files = (path for path in project.root.rglob("*") if path.is_file())
        return {path: path.read_bytes() for path in files if not path.name.endswith(("-shm", "-wal"))}

    project.leads(VLLM, WRONG)
    project.write("one.md", CHAPTER.format("85%"))
    project.verify()
    before = contents()
    agent.call("check_leads", text=WRONG)
    agent.call("find_works", query="EAGLE-2")
    agent.call("find_passages", source="vLLM", sentences=["Beam search saves memory."])
    agent.call("check_chapter", path="one.md")
    agent.call("ledger_status")
    agent.call("export_bibtex")
    assert contents() == before


def test_the_manual_names_every_tool_and_argument(project):
    rows = (Path(__file__).parents[2] / "docs/agents.md").read_text(encoding="utf-8").split("\n")
    for tool in anyio.run(build_server(Scope(load_settings(project.root))).list_tools):
        row = next(row for row in rows if row.startswith(f"| `{tool.name}` |"))
        assert [name for name in tool.input_schema["properties"] if f"`{name}`" not in row] in ([], ["offset"])
