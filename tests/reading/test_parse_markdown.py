import pytest

from leadcheck.reading import parse_bytes

ID = "2305.05920"


def parsed(text, label="a.md"):
    return parse_bytes(text.encode(), label)


def claims(text):
    return [lead.claim.to_json() for lead in parsed(text).leads]


@pytest.mark.parametrize(
    "line",
    [
        f"- FastServe — {ID}",
        f"• FastServe——{ID}",
        f"1. **FastServe** – `{ID}`",
        f"* `FastServe` - arXiv:{ID}",
        f"FastServe — {ID}",
        f"- [FastServe](https://arxiv.org/abs/{ID})",
        f"- FastServe ([paper](https://arxiv.org/abs/{ID}))",
        f"- FastServe: {ID}",
        f"- FastServe — [{ID}](https://arxiv.org/abs/{ID})",
        f"- {ID} — FastServe",
        f"- [x] FastServe — {ID}：抢占式调度",
        f"- FastServe: a preemptive scheduler — {ID}",
        f'- <a href="https://arxiv.org/abs/{ID}">FastServe</a>',
        f"- **FastServe**\n  - arXiv: {ID}",
        f"- FastServe [pdf][1]\n\n[1]: https://arxiv.org/pdf/{ID}",
        f"| ID | Name |\n|--|--|\n| {ID} | FastServe |",
        f"| Method | Paper |\n|--|--|\n| <b>FastServe</b> | [pdf](https://arxiv.org/pdf/{ID}) |",
        f"- FastServe [![arXiv](https://img.shields.io/badge/arXiv-{ID}-red)](https://arxiv.org/abs/{ID})",
    ],
)
def test_layouts_of_one_lead(line):
    assert claims(f"# Leads\n\n{line}\n") == [{"name": "FastServe", "arxiv": ID}]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (
            "A1 / B2 — 2309.06180, SOSP 2023",
            [{"name": "A1", "aliases": ["B2"], "arxiv": "2309.06180", "venue": "SOSP", "year": 2023}],
        ),
        ("Orca (OSDI '22)", [{"name": "Orca", "venue": "OSDI", "year": 2022}]),
        ("Orca, OSDI 2022", [{"name": "Orca", "venue": "OSDI", "year": 2022}]),
        ("DeepEP — DeepSeek 官方仓库", [{"name": "DeepEP", "owner": "DeepSeek", "kind": "repo"}]),
        ("DeepEP — DeepSeek's official repository", [{"name": "DeepEP", "owner": "DeepSeek", "kind": "repo"}]),
        (
            "TGI, vLLM and SGLang — official runtimes",
            [{"name": name, "kind": "repo"} for name in ("TGI", "vLLM", "SGLang")],
        ),
        (
            "LLMPerf / GenAI-Perf official load generators",
            [{"name": name, "kind": "repo"} for name in ("LLMPerf", "GenAI-Perf")],
        ),
        (
            "FlashDecoding — official Stanford CRFM technical note",
            [{"name": "FlashDecoding", "owner": "Stanford CRFM", "kind": "page"}],
        ),
        (
            "KIVI — 2402.02750; KVQuant — 2401.18079",
            [{"name": "KIVI", "arxiv": "2402.02750"}, {"name": "KVQuant", "arxiv": "2401.18079"}],
        ),
        (
            "vLLM (Kwon et al., 2023) — 2309.06180",
            [{"name": "vLLM", "arxiv": "2309.06180", "year": 2023, "authors": ["Kwon"], "et_al": True}],
        ),
        ("LLM.int8() — 2208.07339", [{"name": "LLM.int8()", "arxiv": "2208.07339"}]),
        ("https://arxiv.org/abs/2309.06180", [{"arxiv": "2309.06180"}]),
    ],
)
def test_what_a_line_claims(line, expected):
    assert claims(f"# Leads\n\n- {line}\n") == expected


@pytest.mark.parametrize(
    "reference",
    [
        '[1] W. Kwon, Z. Li, and S. Zhuang, "Efficient memory management for serving," in Proc. SOSP, 2023, pp. 6-9.',
        "- Kwon, W., Li, Z., & Zhuang, S. (2023). Efficient memory management for serving. In SOSP.",
        "1. Woosuk Kwon, Zhuohan Li, and Siyuan Zhuang. 2023. Efficient memory management for serving. In SOSP.",
    ],
)
def test_formatted_references(reference):
    (claim,) = claims(f"## References\n\n{reference}\n")
    assert (claim["title"], claim["year"], claim["strict"]) == ("Efficient memory management for serving", 2023, True)
    assert [name.split()[-1] for name in claim["authors"]] == ["Kwon", "Li", "Zhuang"]
    assert claim["venue"].endswith("SOSP")


def test_names_in_prose_are_marked_as_inferred():
    text = "We also tried **FastServe** (arXiv:2305.05920), and see arXiv:2312.00752 (Mamba) as well.\n"
    assert [(c["name"], c["inferred"]) for c in claims(text)] == [("FastServe", True), ("Mamba", True)]


@pytest.mark.parametrize(
    "opening",
    [
        "Sure! I'd suggest",
        "Personally I like",
        "Great question! Start with",
        "Okay, you'd want",
        "Try",
        "Here's",
        "Yes!",
    ],
)
@pytest.mark.parametrize("ending", [f"({ID}).", f"— {ID}"])
def test_words_to_the_reader_are_no_part_of_a_name(opening, ending):
    assert claims(f"{opening} FastServe {ending}\n") == [{"name": "FastServe", "arxiv": ID, "inferred": True}]


@pytest.mark.parametrize(
    "title", ["Oops! Finding Faults in FastServe", "All You Need Is FastServe", "Try Again with FastServe"]
)
def test_a_title_may_exclaim_or_address_its_reader(title):
    assert [claim.get("title") for claim in claims(f"- {title} — {ID}\n")] == [title]


def test_a_row_with_only_a_name_is_a_lead_among_rows_that_are():
    rows = f"| Work | Where |\n|---|---|\n| ZetaNet | |\n| FastServe | {ID} |\n| Total | |\n"
    results = "| Model | Score |\n|---|---|\n| EtaNet | 3 |\n"
    assert [claim["name"] for claim in claims(f"# Notes\n\n{rows}\n{results}")] == ["ZetaNet", "FastServe"]


def test_official_repos_and_sites_make_a_list_one_of_leads():
    text = "# Others\n\n- ZetaNet\n- Quokka — official repo\n- QBench — official site\n- EtaNet\n"
    assert [claim["name"] for claim in claims(text)] == ["ZetaNet", "Quokka", "QBench", "EtaNet"]


def test_a_link_whose_words_spell_another_id_makes_both_claims():
    found = claims("- FastServe — [2305.05920](https://arxiv.org/abs/2309.06180)\n")
    assert found == [{"name": "FastServe", "arxiv": "2309.06180", "also": [{"arxiv": "2305.05920"}]}]


def test_words_before_a_dash_are_never_dropped():
    (claim,) = claims(f"- Scaling shows what we can learn — {ID}\n")
    assert (claim["title"], claim["inferred"]) == ("Scaling shows what we can learn", True)


def test_code_comments_and_switched_off_lines_hold_no_leads():
    file = parsed(
        "```python\n- A — 2301.00001\n```\n<!-- - B — 2301.00002 -->\n- C — 2301.00003 <!-- leadcheck: ignore -->\n"
        "<!-- leadcheck: off -->\n- D — 2301.00004\n<!-- leadcheck: on -->\n- Kept — 2301.00005\n"
    )
    assert [lead.name for lead in file.leads] == ["Kept"]
    assert [file.fates[line] for line in (2, 4, 5, 7, 9)] == ["code", "comment", "switched off", "switched off", "lead"]


PLAIN = """报告

1. 检索合同

2019–2026 年的工作：

1. 缓存；
2. 调度。

2. 候选节点

2.1 调度

• DeepSeek-V3 — 2412.19437：MTP
• DeepSeek-V3 MTP、ShareGPT

3. 淘汰项

• “UGache / MegaScale-MoE”无可确认论文；
• 把 FastChat 当性能基准；

4. 闸门

• 每个节点必须有 URL；
"""
MARKDOWN = """# Candidate leads

## 1. Search contract

Work from 2019 to 2026:

1. caches;
2. scheduling.

## 2. Candidates

### 2.1 Scheduling

- `DeepSeek-V3` — [2412.19437](https://arxiv.org/abs/2412.19437): MTP
- DeepSeek-V3 MTP, ShareGPT

## 3. Errors and rejected items

- "UGache / MegaScale-MoE": no paper could be confirmed
- Treating FastChat as a benchmark

## 4. Hard gates for leads

- Every node needs a URL
"""


@pytest.mark.parametrize("text", [PLAIN, MARKDOWN])
def test_sections_are_read_alike_in_either_language_and_layout(text):
    file = parsed(text)
    assert [(lead.name, lead.claim.parent_arxiv, lead.claim.listed) for lead in file.leads] == [
        ("DeepSeek-V3", "", False),
        ("DeepSeek-V3 MTP", "2412.19437", False),
        ("ShareGPT", "", False),
        ("UGache", "", True),
        ("MegaScale-MoE", "", True),
    ]
    assert (file.leads[0].notes, len(file.topics), file.years) == (("MTP",), 2, (2019, 2026))
    assert [caution.subjects for caution in file.cautions] == [("FastChat",)]
    assert set(file.fates) == {number for number, line in enumerate(text.split("\n"), 1) if line}


def test_a_subject_is_not_taken_for_a_list_of_rejections():
    file = parsed(
        f"## Dropped tokens\n\n- FastServe — {ID}\n\n"
        "## Dropped leads\n\n- UGache has no paper\n- Any speedup taken as a constant\n"
    )
    assert [(lead.name, lead.claim.listed) for lead in file.leads] == [("FastServe", False), ("UGache", True)]
    assert len(file.cautions) == 1


@pytest.mark.parametrize(("mark", "names"), [("", ["FastServe", "OC20"]), ("[1]", ["FastServe"])])
def test_names_that_cite_a_reference_are_prose(mark, names):
    listed = f"## Leads\n\n1. FastServe — {ID}\n"
    file = parsed(f"## Benchmarks\n\n- **OC20**：能量误差{mark}。\n\n{listed}")
    assert sorted(lead.name for lead in file.leads) == names


def test_an_item_that_cannot_be_read_becomes_a_lead():
    file = parsed(f"# Leads\n\n- FastServe — {ID}\n- ???\n")
    assert file.leads[1].claim.unreadable
    assert "a.md:4" in file.warnings[0]


def test_the_same_claim_twice_is_one_lead_whose_key_ignores_its_neighbours():
    (alone,) = parsed(f"- FastServe — {ID}\n").leads
    _, twice = parsed(f"- Quest — 2406.10774\n- FastServe — {ID}\n- FastServe — {ID}: scheduling\n").leads
    assert (twice.key, [place.line for place in twice.occurrences]) == (alone.key, [2, 3])


@pytest.mark.parametrize(
    "name", ["Zeta", "zLLM", "Zeta-2", "ZETA++", "Z3", "zeta_kit", "Zeta-103K", "Nature", "OSDI", "Google", "Serving"]
)
def test_a_plain_line_is_read_as_the_general_reader_would(name, monkeypatch):
    line = f"- {name} — {ID}\n"
    plain = parsed(line).leads
    monkeypatch.setattr("leadcheck.reading.extraction.fields.read_plain_entry", lambda line: None)
    assert [(lead.claim, lead.occurrences) for lead in parsed(line).leads] == [
        (lead.claim, lead.occurrences) for lead in plain
    ]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("- Zeta-4V(ision) — {id}", {"name": "Zeta-4V(ision)"}),
        ("a) Zeta => {id}", {"name": "Zeta"}),
        (
            "- Zeta — “zCache: Fast Tools for Long Texts” — {id}",
            {"name": "Zeta", "title": "zCache: Fast Tools for Long Texts"},
        ),
        ("| Name | Length |\n|---|---|\n| Zeta | [2048](https://arxiv.org/abs/{id}) |", {"name": "Zeta"}),
        (
            "| Name | Who / when | Where to read |\n|---|---|---|\n| Zeta | Doe et al., 2022 | arXiv:{id} |",
            {"name": "Zeta", "authors": ["Doe"], "et_al": True, "year": 2022},
        ),
        ("Titel: Fast Tools for Long Texts\nAutoren: Jane Doe\nLink: arXiv:{id}", {"authors": ["Jane Doe"]}),
        ("We like **Soft Caching** (arXiv:{id}) a lot.", {"name": "Soft Caching", "inferred": True}),
    ],
)
def test_a_claim_is_read_wherever_it_stands(text, claim):
    (found,) = claims(text.format(id=ID) + "\n")
    assert found == found | claim | {"arxiv": ID}


@pytest.mark.parametrize(
    ("below", "guessed"),
    [("- Dao et al., 2022", ("authors", "year")), ("  - Dao et al., 2022", ()), ("- Year: 2022", ())],
)
def test_the_next_bullet_may_be_the_next_work_unless_it_has_a_label(below, guessed):
    (lead,) = parsed(f"# Sources\n\n- FastServe — {ID}\n{below}\n").leads
    assert (lead.claim.year, lead.claim.guessed) == (2022, guessed)


@pytest.mark.parametrize(
    "second", ["; Zeta — OSDI 2022", "；Zeta（OSDI 2022）", "; Zeta (OSDI 2022); Yota (SOSP 2021)"]
)
def test_a_name_with_a_venue_after_a_semicolon_is_the_next_work(second):
    first, zeta, *_ = (lead.claim for lead in parsed(f"- FastServe — {ID}{second}").leads)
    assert (first.name, first.arxiv, first.venue) == ("FastServe", ID, "")
    assert (zeta.name, zeta.arxiv, zeta.venue, zeta.year) == ("Zeta", "", "OSDI", 2022)


@pytest.mark.parametrize(
    ("line", "is_guess"),
    [
        (f"FastServe — {ID}, Zeta (OSDI 2022)", True),
        (f"FastServe — {ID}; Zeta (2022)", True),
        (f"{ID}; FastServe — OSDI 2022", False),
        (f"FastServe — {ID} (OSDI 2022)", False),
    ],
)
def test_a_detail_that_follows_a_second_name_is_a_guess(line, is_guess):
    (lead,) = parsed(f"- {line}").leads
    assert (lead.claim.year, bool(lead.claim.guessed)) == (2022, is_guess)
