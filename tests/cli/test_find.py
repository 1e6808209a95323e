"""`leadcheck find`, against the mock services."""

import json

import pytest
from world import FAULTS, VLLM_AUTHORS, VLLM_TITLE, Paper, down, publication, repo, sparql_of

import leadcheck
from leadcheck.ledger.lock import locked

VLLM_LINE = f"- vLLM — “{VLLM_TITLE}” — 2309.06180"
KIVI_TITLE = "KIVI: A Tuning-Free Asymmetric 2bit Quantization for KV Cache"


def locators(project, *arguments):
    works = project.run("find", *arguments, "--format", "json").json["works"]
    return [work["record"]["arxiv"] or work["record"]["repo"] or work["record"]["url"] for work in works]


def verdicts_on(project, lines):
    """The verdicts on some output, pasted into a lead file and checked with no stored reply."""
    path = project.write("pasted.md", f"# Leads\n\n{lines}")
    return [lead["verdict"] for lead in project.run("check", path, "--refresh", "--format", "json").json["leads"]]


def test_a_name_gives_its_paper_then_its_repo_then_its_users(project):
    done = project.run("find", "vLLM")
    assert done.status == 0
    assert done.out.splitlines() == [
        f"{VLLM_LINE}, 2023",
        "- vLLM — https://github.com/vllm-project/vllm",
        "- “Fast Distributed Inference Serving for Large Language Models” — 2305.05920, 2023 "
        "<!-- only uses the name -->",
    ]
    assert verdicts_on(project, done.out) == ["verified"] * 3
    assert [path.name for path in project.root.iterdir()] == ["pasted.md"]


@pytest.mark.parametrize(("name", "first"), [("EAGLE", "2401.15077"), ("EAGLE-2", "2406.16858")])
def test_the_paper_that_introduces_a_name_comes_before_its_siblings(project, name, first):
    assert locators(project, name)[0] == first


def test_an_abstract_that_introduces_a_name_is_found_beside_a_namesake_in_another_spelling(project, world):
    world.papers["2501.00001"] = Paper("FASTSERVE: Quick Meals", "We study kitchens.")
    assert locators(project, "FastServe") == ["2305.05920", "2501.00001"]


def test_a_late_paper_that_words_an_old_name_as_its_own_only_uses_it(project, world):
    world.papers["2412.00001"] = Paper("A Study of Number Formats", "We present vLLM, a server, with three formats.")
    works = project.run("find", "vLLM", "--format", "json").json["works"]
    caveats = {work["record"]["arxiv"]: work["caveat"] for work in works}
    assert (caveats["2309.06180"], caveats["2412.00001"]) == (None, "only uses the name")


def test_of_two_namesakes_the_one_that_later_papers_speak_of_is_first(project, world):
    world.papers["2001.00001"] = Paper("Quokka: Pruning Sparse Attention Heads")
    world.papers["2101.00001"] = Paper("Quokka: Counting Island Marsupials", authors=VLLM_AUTHORS)
    assert locators(project, "Quokka") == ["2101.00001", "2001.00001"]
    world.papers["2201.00001"] = Paper("Fewer Heads", "Pruning attention heads does better than Quokka does.")
    assert locators(project, "Quokka", "--refresh")[0] == "2001.00001"


def test_a_preprint_and_its_publication_are_one_work(project, world):
    done = project.run("find", "EAGLE", "--format", "json")
    (work,) = [each for each in done.json["works"] if each["record"]["title"].startswith("EAGLE:")]
    assert work["line"].endswith("” — 2401.15077, ICML 2024")
    assert work["published"]["venue"] == "ICML"
    assert len(world.asked("dblp")) == 1
    assert not [request for request in world.asked("arxiv") if "id_list" in request.url.params]


def test_a_paper_with_no_identifier_is_given_by_its_venue(project):
    done = project.run("find", "Orca", "--limit", "1")
    assert done.out == "- “Orca: A Distributed Serving System for Transformer-Based Generative Models” — OSDI 2022\n"
    assert verdicts_on(project, done.out) == ["verified"]


def test_a_tool_with_no_paper_gives_its_repo_and_not_its_copies(project, world):
    world.repos.append(repo("acme/DeepEP", 3))
    assert project.run("find", "DeepEP").out == "- DeepEP — https://github.com/deepseek-ai/DeepEP\n"


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("memory management for serving LLMs with paged attention", "2309.06180"),
        ("paged attention", "2309.06180"),
        ("cache KV quantisation asymmetric", "2402.02750"),
        ("that paper about expert choice routing", "2202.09368"),
        ("rethinking feature doubt in speculative sampling", "2401.15077"),
        ("distrbuted inference serving", "2305.05920"),
        (
            "predictable performance from the bottom up",
            "https://www.usenix.org/conference/osdi20/presentation/gujarati",
        ),
        ("https://arxiv.org/abs/2402.02750", "2402.02750"),
    ],
)
def test_a_half_remembered_title_finds_its_work(project, query, first):
    assert locators(project, *query.split())[0] == first


def test_a_line_says_which_words_its_work_lacks(project):
    assert project.run("find", "asymmetric lossless quantization cache").out == (
        f"- “{KIVI_TITLE}” — 2402.02750, 2024 <!-- lacks “lossless” -->\n"
    )


def test_crossref_is_asked_only_where_the_others_give_little(project, world):
    project.run("find", KIVI_TITLE)
    assert not world.asked("crossref")
    project.run("find", "tidal sediment transport", "--years", "2020-")
    assert world.asked("crossref")[0].url.params["filter"] == "from-pub-date:2020,until-pub-date:2100"


@pytest.mark.parametrize(
    "title",
    [
        'Quokka "Heads" and “Tails”: Why Not?',
        "Quokka — A Study – of Dashes - in Titles",
        r"Quokka$_2$: $\mathcal{O}(n^2)$ Bounds for $x_i$ and $y_j$",
        "Quokka*: A* Search with *Stars*, _Bars_ and `Ticks`",
        "Quokka [sic] <b>Bold</b> <!-- leadcheck: off",
        "Quokka tends to forget; it is unclear why",
        "Quokka at OSDI 2019 (Doe et al., 2018) | R&D #1",
        "Quokka \x9b31m Red \u202e Reversed",
    ],
)
def test_a_hard_title_gives_an_inert_line_that_verifies_among_others(project, world, title):
    world.papers["2501.00001"] = Paper(title)
    line = project.run("find", "2501.00001").out
    assert "Quokka" in line
    assert line.rstrip("\n").isprintable()
    assert "<" not in line
    assert verdicts_on(project, f"{line}- KIVI — 2402.02750 <!-- a remark -->\n") == ["verified"] * 2


def test_a_title_that_can_not_be_read_back_gives_way_to_the_address(project, world):
    world.papers["2501.00001"] = Paper("Quokka, as Told at https://example.org/quokka Today")
    assert project.run("find", "Quokka").out.startswith("- https://arxiv.org/abs/2501.00001")


def test_a_withdrawn_paper_is_named_and_the_next_takes_its_place(project, world):
    world.papers["2401.15077"].comment = "This paper has been withdrawn by the authors"
    world.repos.clear()
    done = project.run("find", "EAGLE", "--limit", "1", "--format", "json")
    assert [work["record"]["arxiv"] for work in done.json["works"]] == ["2406.16858"]
    assert [(each["record"]["arxiv"], each["reason"]) for each in done.json["left_out"]] == [
        ("2401.15077", "withdrawn")
    ]
    assert "Left out “EAGLE: Speculative" in done.err


def test_a_retracted_paper_is_not_offered(project, world):
    notices = [{"type": "retraction"}]
    world.publications.append(
        publication("conf/sosp/Q20", "Quokka: A Store", "SOSP", 2020, VLLM_AUTHORS, "10.1145/1.2", notices=notices)
    )
    done = project.run("find", "Quokka")
    assert (done.status, done.out) == (1, "")
    assert "retracted" in done.err


def test_a_paper_whose_retraction_can_not_be_checked_is_not_offered(project, world):
    world.faults = dict.fromkeys(("crossref", "doi.org", "datacite", "openalex"), down)
    done = project.run("find", "FasterMoE")
    assert (done.status, done.out) == (3, "")
    assert "Left out “FasterMoE" in done.err


@pytest.mark.parametrize(
    ("years", "found"),
    [
        ("2024", {"2401.15077", "2406.16858"}),
        ("-2023", {"2101.00001"}),
        ("2022-", {"2401.15077", "2406.16858"}),
        ("2020..2021", {"2101.00001"}),
        ("2025-2026", set()),
    ],
)
def test_only_works_of_the_years_are_offered(project, world, years, found):
    world.papers["2101.00001"] = Paper("EAGLE: Birds from Above")
    assert set(locators(project, "EAGLE", "--years", years)) == found


def test_the_sources_are_asked_for_the_years_and_for_the_best_first(project, world):
    project.run("find", "quiet cache quantisation", "--years", "2023-2024")
    asked = world.asked("arxiv")[0].url.params
    assert asked["sortBy"] == "relevance"
    assert asked["search_query"] == (
        '((ti:"quiet" AND ti:"cache") OR (ti:"quiet" AND (ti:"quantisation" OR ti:"quantization")) OR '
        '(ti:"cache" AND (ti:"quantisation" OR ti:"quantization")) OR '
        '(ti:"quietcachequantisation" OR ti:"quietcachequantization")) '
        "AND submittedDate:[202301010000 TO 202412312359]"
    )
    (request,) = world.asked("dblp")
    assert 'FILTER(?y >= "2023"^^xsd:gYear && ?y <= "2024"^^xsd:gYear)' in sparql_of(request)
    assert 'ORDER BY DESC(IF(CONTAINS(LCASE(?title),"quiet"),1,0)+' in sparql_of(request)


def test_the_ledgers_leads_are_marked_and_the_lines_stay_leads(project):
    project.leads("vLLM — 2309.06180", "Orca — 2305.05920")
    right, wrong = project.verify()
    ledger = project.ledger()
    with locked(project.root, pytest.fail):
        done = project.run("find", "vLLM")
    paper, _, user = done.out.splitlines()
    assert paper.endswith(f"<!-- already in the ledger as {right['key']} -->")
    assert user.endswith(f"<!-- only uses the name; the ledger rejected {wrong['key']} ({wrong['reason']}) -->")
    assert verdicts_on(project, done.out) == ["verified"] * 3
    assert project.ledger() == ledger


def test_a_persons_rejection_is_marked_after_its_lead_has_left_the_file(project):
    project.leads("KIVI — 2402.02750", "vLLM — 2309.06180")
    key = project.verify()[0]["key"]
    project.run("reject", key, "--why", "It is beside the point.")
    project.leads("vLLM — 2309.06180")
    project.verify()
    (work,) = project.run("find", "KIVI", "--format", "json").json["works"]
    assert [(mark["key"], mark["verdict"]) for mark in work["ledger"]] == [(key, "rejected")]


def test_a_damaged_ledger_does_not_stop_a_search(project):
    project.write("verified/a.jsonl", '{"format": 2, "seal": \n')
    done = project.run("find", "KIVI")
    assert (done.status, done.out) == (0, f"- “{KIVI_TITLE}” — 2402.02750, 2024\n")
    assert "What the ledger has is not shown: verified/a.jsonl:1" in done.err


def test_nothing_found_exits_1(project):
    done = project.run("find", "Quokka")
    assert (done.status, done.out) == (1, "")
    assert "No work to offer for “Quokka”" in done.err


@pytest.mark.parametrize("fault", FAULTS)
def test_nothing_found_while_a_source_is_down_exits_3(project, world, fault):
    world.faults["arxiv"] = FAULTS[fault]
    done = project.run("find", "FastServe", "--format", "json")
    assert (done.status, done.json["complete"], done.json["works"]) == (3, False, [])
    assert "arXiv" in done.err


def test_what_the_other_sources_found_is_offered_with_a_warning(project, world):
    world.faults["dblp"] = down
    done = project.run("find", "KIVI")
    assert (done.status, done.out) == (0, f"- “{KIVI_TITLE}” — 2402.02750, 2024\n")
    assert "DBLP" in done.err
    assert "a better match may be missing" in done.err


def test_offline_repeats_a_search_from_the_stored_replies(project, world):
    online = project.run("find", "EAGLE")
    world.requests.clear()
    assert project.run("find", "EAGLE", "--offline") == online
    assert project.run("find", "KIVI", "--offline").status == 3
    assert not world.requests


@pytest.mark.parametrize("query", [["KIVI"], ["asymmetric cache quantisation", "--years", "2024"], ["2402.02750"]])
def test_offline_searches_the_catalogs(project, world, query):
    record = {"title": KIVI_TITLE, "source": "arXiv", "kind": "preprint", "arxiv": "2402.02750", "year": 2024}
    project.write("catalog.jsonl", f"{json.dumps({'catalog': {'date': '2025-01-01'}})}\n{json.dumps(record)}\n")
    project.write("leadcheck.toml", 'catalogs = ["catalog.jsonl"]\n')
    done = project.run("find", *query, "--offline", "--format", "json")
    assert [(work["line"], work["basis"]) for work in done.json["works"]] == [
        (f"- “{KIVI_TITLE}” — 2402.02750, 2024", "catalog")
    ]
    assert "only stored replies and the catalogs were searched" in done.err
    assert (done.status, world.requests) == (0, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["???"], "no word to search for"),
        (["of the"], "no word to search for"),
        (["word " * 100], "more than 400 characters"),
        (["KIVI", "--years", "23-25"], "is no span of years"),
        (["KIVI", "--years", "-"], "is no span of years"),
        (["KIVI", "--years", "2025-2023"], "end before they start"),
        (["KIVI", "--limit", "0"], "from 1 to 100"),
    ],
)
def test_bad_input_is_named_before_anything_is_asked(project, world, arguments, cause):
    done = project.run("find", *arguments)
    assert (done.status, world.requests) == (2, [])
    assert cause in done.err


def test_the_python_function_gives_lines_and_tells_an_outage_from_nothing(project, world):
    ((line, record),) = leadcheck.find("vLLM", years="2023-", limit=1)
    assert (line, record.arxiv) == (f"{VLLM_LINE}, 2023", "2309.06180")
    assert leadcheck.find("Quokka") == []
    world.faults["dblp"] = down
    with pytest.warns(leadcheck.LeadcheckWarning, match="DBLP"):
        assert leadcheck.find("KIVI")
    with pytest.raises(leadcheck.LeadcheckError, match="not every source answered"):
        leadcheck.find("Wombat")


@pytest.mark.parametrize(("query", "advice"), [("量化", "try “quantization”"), ("敦煌壁画", "translate the query")])
def test_a_chinese_query_that_finds_nothing_is_told_to_try_english(project, query, advice):
    done = project.run("find", query)
    assert (done.status, advice in " ".join(done.err.split())) == (1, True)
