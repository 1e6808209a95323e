"""From a line of a lead file to its verdict, through mocked services."""

import httpx
import pytest
from world import EAGLE_AUTHORS, FAULTS, VLLM_TITLE, Paper, down, publication, repo, sparql_of

from leadcheck.workspace import clock

CASES = [
    ("PagedAttention / vLLM — 2309.06180", "verified match", "arxiv.org/abs/2309.06180"),
    ("vLLM — 2305.05920", "rejected wrong-work", "2309.06180"),
    ("EAGLE — 2406.16858", "rejected wrong-work", "2401.15077"),
    ("PagedAttention / KIVI — 2309.06180", "rejected wrong-work", "2402.02750"),
    ("FasterMoE — 2202.09368", "rejected wrong-work", "10.1145/3503221.3508418"),
    ("FastServe — 2305.99999", "rejected no-such-id", "2305.05920"),
    ("vLLM — 2309.0618", "rejected no-such-id", "2309.06180"),
    ("Quokka — 2202.09368", "review weak-match", ""),
    ("https://arxiv.org/abs/2202.09368", "verified exists-only", "2202.09368"),
    (
        "Towards Efficient and Reliable LLM Serving: A Real-World Workload Study — 2401.17644",
        "verified match",
        "2401.17644",
    ),
    ("Fast Inference Serving for Language Models — 2305.05920", "verified match", "2305.05920"),
    ("Fast Distributed Training Serving for Large Language Models — 2305.05920", "rejected wrong-title", "2305.05920"),
    ("vLLM — 2309.06180, SOSP 2023", "verified match", "2309.06180"),
    ("vLLM — 2309.06180, OSDI 2022", "rejected wrong-venue", "3600006.3613165"),
    ("vLLM — 2309.06180, SOSP 2024", "rejected wrong-year", "3600006.3613165"),
    ("vLLM — 2309.06180, 2021", "rejected wrong-year", "2309.06180"),
    ("FastServe — 2305.05920, SOSP 2023", "rejected wrong-venue", "2305.05920"),
    ("FastServe — 2305.05920, NSDI 2026", "review unconfirmed-venue", "2305.05920"),
    ("vLLM (Dao et al., 2023) — 2309.06180", "rejected wrong-authors", "2309.06180"),
    ("vLLM — SOSP 2023", "verified match", "2309.06180"),
    ("Clockwork — USENIX OSDI 2020", "verified match", "presentation/gujarati"),
    ("Orca — USENIX OSDI 2020", "rejected wrong-year", "presentation/yu"),
    ("Quokka — OSDI 2020", "rejected not-located", ""),
    ("FasterMoE — doi:10.1145/3503221.3508418", "verified match", "3503221.3508418"),
    ("FasterMoE — doi:10.1145/1.2", "rejected no-such-id", "3503221.3508418"),
    (VLLM_TITLE, "verified match", "3600006.3613165"),
    ("Orca", "review no-locator", "presentation/yu"),
    ("Quokka", "review no-locator", ""),
    ("DeepSeek DeepEP — official repo", "verified match", "deepseek-ai/DeepEP"),
    ("Moonshot DeepEP — official repo", "rejected not-official", "deepseek-ai/DeepEP"),
    ("DeepEP — https://github.com/ROCm/DeepEP", "rejected not-official", "deepseek-ai/DeepEP"),
    ("DeepEP — https://github.com/nobody/DeepEP", "rejected not-located", "deepseek-ai/DeepEP"),
    ("TGI — official repo", "verified match", "text-generation-inference"),
    ("EAGLE — official repo", "review ambiguous", "NVlabs/EAGLE"),
    ("FlexGen — https://github.com/FMInference/FlexGen", "verified match", "FMInference/FlexLLMGen"),
    ("vLLM — 2309.06180, https://github.com/vllm-project/vllm", "verified match", "2309.06180"),
    ("vLLM — 2309.06180, https://github.com/deepseek-ai/DeepEP", "review weak-match", ""),
]


def verdict_of(lead):
    return f"{lead['verdict']} {lead['reason']}"


@pytest.mark.parametrize(("line", "verdict", "address"), CASES)
def test_verdicts(project, line, verdict, address):
    lead = project.judge(line)
    shown = lead["record"] if lead["verdict"] == "verified" else lead["suggestion"]
    assert verdict_of(lead) == verdict
    assert address in shown["url"] if address else shown is None
    assert lead["checks"] and all(check["detail"].endswith(".") for check in lead["checks"])


@pytest.mark.parametrize("fault", ["down", "wall", "junk", "429"])
@pytest.mark.parametrize("host", ["arxiv", "dblp", "crossref", "github", "usenix"])
def test_one_service_failing_changes_no_verdict_except_to_unchecked(project, world, host, fault):
    project.leads(*(line for line, _, _ in CASES))
    world.faults[host] = FAULTS[fault]
    expected = [verdict.split()[0] for _, verdict, _ in CASES]
    changed = [
        (lead["name"], verdict_of(lead))
        for lead, right in zip(project.verify(), expected, strict=True)
        if lead["verdict"] not in (right, "unchecked")
    ]
    assert changed == []
    world.faults.clear()
    assert [verdict_of(lead) for lead in project.verify()] == [verdict for _, verdict, _ in CASES]


@pytest.mark.parametrize("fault", FAULTS)
def test_with_every_service_failing_nothing_is_rejected_and_nothing_lost(project, world, fault):
    project.leads(*(line for line, _, _ in CASES if "0618 " not in f"{line} "))
    world.faults[""] = FAULTS[fault]
    done = project.run("verify", "--format", "json")
    assert (done.status, {lead["verdict"] for lead in done.json["leads"]}) == (3, {"unchecked"})
    world.faults.clear()
    project.verify()
    before = project.ledger()
    world.faults[""] = FAULTS[fault]
    project.verify("--refresh")
    assert project.ledger() == before


def test_second_routes(project, world):
    world.faults = {"arxiv": FAULTS["406"], "dblp": FAULTS["wall"]}
    project.leads("KIVI — 2402.02750", "Clockwork — OSDI 2020", "FasterMoE — PPoPP 2022", "KIVI — 2402.99999")
    kivi, clockwork, faster, unknown = project.verify()
    assert [(lead["verdict"], lead["record"]["source"]) for lead in (kivi, clockwork, faster)] == [
        ("verified", "DataCite"),
        ("verified", "USENIX"),
        ("verified", "Crossref"),
    ]
    assert verdict_of(unknown) == "unchecked rate-limited"


def test_an_impossible_id_needs_no_source(project, world):
    world.faults[""] = down
    assert verdict_of(project.judge("FastServe — 2313.05920")) == "rejected no-such-id"


def test_a_name_introduced_only_in_the_papers_text(project, world):
    world.papers["2202.09368"].body = "We call our router Quokka."
    lead = project.judge("Quokka — 2202.09368")
    assert (lead["verdict"], lead["checks"][-1]["quote"]) == (
        "verified",
        "We study a problem. We call our router Quokka.",
    )


@pytest.mark.parametrize(
    ("readme", "verdict"), [("arXiv:2202.09368", "verified"), ("arXiv:2202.09368, arXiv:2309.06180", "review")]
)
def test_a_name_introduced_by_its_repos_readme(project, world, readme, verdict):
    world.repos.append(repo("lab/quokka", 500, readme=readme))
    assert project.judge("Quokka — 2202.09368")["verdict"] == verdict


def test_a_computing_name_on_a_paper_of_another_field(project, world):
    world.papers["2202.09368"].category = "astro-ph.GA"
    assert verdict_of(project.judge("QuokkaServe — 2202.09368")) == "rejected wrong-work"


def test_a_later_namesake_does_not_reject_the_paper_that_had_the_name_first(project, world):
    world.papers["2202.09368"].abstract = "Results for the QuokkaNet router are good."
    world.papers["2501.00001"] = Paper("QuokkaNet: Another Thing Entirely")
    assert verdict_of(project.judge("QuokkaNet — 2202.09368")) == "review ambiguous"


def test_a_title_that_only_openreview_has_is_not_rejected(project, world):
    line = "Sparse Quokka Routing at Very Large Scale — https://openreview.net/forum?id=abc"
    world.faults["openreview"] = down
    assert project.judge(line)["verdict"] == "unchecked"
    world.faults.clear()
    world.reviews = [
        {"id": "abc", "content": {"title": line.partition(" — ")[0], "venueid": "ICLR.cc/2025/Conference/Submission"}}
    ]
    assert project.judge(line)["verdict"] == "verified"


@pytest.mark.parametrize(("elder_author", "verdict"), [("Coleman Hooper", "rejected"), ("Zirui Liu", "review")])
def test_a_name_that_is_only_the_papers_repo(project, world, elder_author, verdict):
    world.papers["2401.18079"].abstract = "We study a problem. Code: https://github.com/lab/QuokkaNet"
    world.papers["2301.00001"] = Paper("QuokkaNet: Towards Million Context Length Inference", authors=[elder_author])
    assert project.judge("QuokkaNet — 2401.18079")["verdict"] == verdict


def test_two_works_may_share_a_name(project, world):
    world.papers["2306.02707"] = Paper("Orca: Progressive Learning from Complex Explanation Traces of GPT-4")
    assert project.judge("Orca — 2306.02707")["verdict"] == "verified"


@pytest.mark.parametrize(("maker", "verdict"), [("SafeAILab", "verified"), ("Google", "review")])
def test_a_makers_prefix_must_be_borne_out(project, maker, verdict):
    assert project.judge(f"{maker} EAGLE-2 — 2406.16858")["verdict"] == verdict


def test_a_shortened_title_that_is_another_works_whole_title(project, world):
    world.papers["2109.07684"] = Paper(
        "Language Models are Few-shot Multilingual Learners", authors=["Genta Indra Winata"]
    )
    world.publications.append(
        publication("conf/nips/Brown20", "Language Models are Few-Shot Learners", "NeurIPS", 2020, ["Tom B. Brown"])
    )
    assert verdict_of(project.judge("Language Models are Few-Shot Learners — 2109.07684")) == "rejected wrong-work"


def test_a_withdrawn_paper(project, world):
    world.papers["2402.02750"].comment = "This paper has been withdrawn"
    assert verdict_of(project.judge("KIVI — 2402.02750")) == "rejected withdrawn"


@pytest.mark.parametrize(
    ("notice", "verdict"), [("retraction", "rejected retracted"), ("correction", "verified match")]
)
@pytest.mark.parametrize("line", ["PagedAttention — doi:10.1145/3600006.3613165", VLLM_TITLE])
def test_an_erratum_is_not_a_retraction(project, world, notice, verdict, line):
    world.publications[0]["notices"] = [{"type": notice}]
    assert verdict_of(project.judge(line)) == verdict


@pytest.mark.parametrize(
    ("venue_id", "verdict"), [("Conference", "verified"), ("Conference/Rejected_Submission", "review")]
)
def test_a_submission_is_not_an_acceptance(project, world, venue_id, verdict):
    year = clock.today().year
    content = {
        "title": world.papers["2406.16858"].title,
        "authors": EAGLE_AUTHORS,
        "venueid": f"ICLR.cc/{year}/{venue_id}",
    }
    world.reviews = [{"id": "abc", "content": {name: {"value": value} for name, value in content.items()}}]
    assert project.judge(f"EAGLE-2 — 2406.16858, ICLR {year}")["verdict"] == verdict


def test_bibliography_entries(project):
    people = "Kwon, W. and Li, Z. and Zhuang, S. and Sheng, Y."
    entries = [
        ("inproceedings", VLLM_TITLE, people),
        ("inproceedings", VLLM_TITLE.replace("Memory", "Cache"), people),
        ("inproceedings", VLLM_TITLE, "Kwon, W. and Li, Z."),
        ("inproceedings", "Sparse Quokka Routing at Scale", people),
        ("phdthesis", "Sparse Quokka Routing at Scale", people),
    ]
    places = {"inproceedings": "booktitle={SOSP}", "phdthesis": "school={UC Berkeley}"}
    text = "".join(
        f"@{k}{{k{n}, title={{{t}}}, author={{{a}}}, {places[k]}, year=2023}}\n" for n, (k, t, a) in enumerate(entries)
    )
    project.write("leads/a.bib", text)
    leads = project.verify()
    assert list(map(verdict_of, leads)) == [
        "verified match",
        "rejected wrong-title",
        "rejected wrong-authors",
        "rejected not-located",
        "review not-indexed",
    ]
    assert "“cache” where the source has “memory”" in leads[1]["checks"][-1]["detail"]


def test_a_renamed_and_archived_repo_says_so(project):
    lead = project.judge("FlexGen — https://github.com/FMInference/FlexGen")
    assert lead["suggestion"]["repo"] == "FMInference/FlexLLMGen"
    assert any("archived" in warning for warning in lead["warnings"])


def test_a_repo_whose_name_is_hyphenated(project, world):
    world.repos += [repo("Dao-AILab/flash-attention", 20000), repo("someone/FlashAttention", 3)]
    assert project.judge("FlashAttention — official repo")["record"]["repo"] == "Dao-AILab/flash-attention"
    assert (
        project.judge("FlashAttention — official repo https://github.com/someone/FlashAttention")["reason"]
        == "not-official"
    )


@pytest.mark.parametrize("look_alike", ["someone/DeepSeek-DeepEP", "deepseek-labs/DeepEP", "someone/DeepEP"])
def test_a_look_alike_is_never_official(project, world, look_alike):
    world.repos.append(repo(look_alike, 3))
    assert project.judge(f"DeepSeek DeepEP — official repo https://github.com/{look_alike}")["verdict"] in (
        "rejected",
        "review",
    )


PAGE = "https://crfm.stanford.edu/2023/10/12/flashdecoding.html"


@pytest.mark.parametrize("listing", ["feed", "sitemap", "index"])
def test_a_page_is_found_from_its_publishers_name(project, world, listing):
    fronts = {
        "feed": '<link type="application/atom+xml" href="/f.xml">',
        "index": f'<a href="{PAGE}">Flash-Decoding for long contexts</a>',
    }
    world.pages = {
        "https://crfm.stanford.edu": fronts.get(listing, "<title>CRFM</title>"),
        "https://crfm.stanford.edu/f.xml": '<feed xmlns="http://www.w3.org/2005/Atom">'
        f'<entry><title>Flash-Decoding</title><link href="{PAGE}"/></entry></feed>',
        "https://crfm.stanford.edu/sitemap.xml": f"<urlset><loc>{PAGE * (listing == 'sitemap')}</loc></urlset>",
        PAGE: "<title>Flash-Decoding for long-context inference | CRFM</title>",
    }
    lead = project.judge("FlashDecoding — Stanford CRFM official technical note")
    assert (lead["verdict"], lead["record"]["url"]) == ("verified", PAGE)


@pytest.mark.parametrize(
    ("page", "verdict"),
    [
        ("<title>Flash-Decoding for long-context inference</title>", "verified"),
        ("<title>Flash-Decoding++</title>", "review"),
        ("<title>Just a moment...</title>", "unchecked"),
        (lambda _: httpx.Response(403), "unchecked"),
        (lambda _: httpx.Response(410), "rejected"),
    ],
)
def test_a_page_by_its_url(project, world, page, verdict):
    world.pages[PAGE] = page
    assert project.judge(f"FlashDecoding — {PAGE}")["verdict"] == verdict


def test_a_listed_name_that_is_real_can_be_reinstated(project):
    project.leads("KIVI — 2402.02750", "## Rejected", '"FasterMoE": not found')
    assert "`leadcheck accept --reason listed --why TEXT` reinstates" in project.run("verify").flat
    assert project.run("gate").status == 0
    project.run("accept", "FasterMoE", "--why", "It is in the proceedings.")
    lead = project.verify()[1]
    assert (lead["verdict"], lead["basis"], lead["record"]["doi"]) == ("verified", "human", "10.1145/3503221.3508418")


def test_notes_and_features(project, world):
    project.leads("DeepSeek-V3 — 2412.19437：MTP、FP8、MXFP4、冗余专家", "DeepSeek-V3 MTP", "DeepSeek-V3 MXFP4")
    paper, covered, uncovered = project.verify()
    assert [check["outcome"] for check in paper["checks"] if check["field"] == "term"] == [
        "pass",
        "pass",
        "warn",
        "info",
    ]
    assert [lead["verdict"] for lead in (paper, covered, uncovered)] == ["verified", "verified", "review"]
    assert [request.url.path for request in world.requests if request.url.host == "arxiv.org"] == ["/html/2412.19437"]
    assert project.run("gate", "--format", "json").json["findings"][0]["level"] == "warning"


@pytest.mark.parametrize(
    ("title", "by_its_authors", "verdict"),
    [
        ("KVQuant: Very Long Prompts with Cache Quantization", True, "verified match"),
        ("Quantizing the Cache for Long Context Inference", True, "review unconfirmed-venue"),
        ("Quantizing the Cache for Long Context Inference", False, "rejected wrong-venue"),
        ("Speculative Pipelines for Decoding", True, "rejected wrong-venue"),
    ],
)
def test_a_paper_that_was_retitled_for_its_venue(project, world, title, by_its_authors, verdict):
    world.papers["2401.18079"].abstract = "A long prompt fills the cache, so we quantize it."
    authors = world.papers["2401.18079"].authors if by_its_authors else ["Tri Dao"]
    world.publications.append(publication("conf/nips/H24", title, "NeurIPS", 2024, authors, "10.52202/1"))
    lead = project.judge("KVQuant — 2401.18079, NeurIPS 2024")
    assert verdict_of(lead) == verdict
    assert (title in str(lead)) == (lead["verdict"] != "rejected")


def test_a_preprint_is_not_rejected_until_its_authors_papers_are_known(project, world):
    world.faults["dblp"] = lambda request: down(request) if "STRSTARTS(?w" in sparql_of(request) else None
    assert verdict_of(project.judge("FastServe — 2305.05920, SOSP 2023")) == "unchecked unreachable"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        ("PagedAttention — “{title}” — 2405.04437", "review ambiguous"),
        ("PagedAttention — 2405.04437", "rejected wrong-work"),
        ("KIVI — “{title}” — 2405.04437", "rejected wrong-work"),
    ],
)
def test_a_name_that_the_stated_title_has_is_left_to_a_person(project, world, line, verdict):
    title = "vAttention: Dynamic Memory Management for Serving LLMs without PagedAttention"
    world.papers["2405.04437"] = Paper(title, authors=["Ramya Prabhu"])
    assert verdict_of(project.judge(line.format(title=title))) == verdict


@pytest.mark.parametrize("line", ["FasterMoE — PPoPP 2022", "vLLM — SOSP 2023", "vLLM — 2309.06180, SOSP 2023"])
def test_a_retraction_is_found_from_a_name_and_a_venue(project, world, line):
    for each in world.publications:
        each["notices"] = [{"type": "retraction"}]
    assert verdict_of(project.judge(line)) == "rejected retracted"
