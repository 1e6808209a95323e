"""A work is held to its first author, year and venue, and to no detail that belongs to something else."""

from dataclasses import replace

import pytest

from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.chapters.rules.attribution import check_attributions
from leadcheck.ledger.committed import Committed
from leadcheck.ledger.entry import Entry
from leadcheck.ledger.status import status_of
from leadcheck.model import Kind, Reason, Record, Result, Verdict
from leadcheck.reading import parse_bytes

VLLM = Record(
    title="Efficient Memory Management for Large Language Model Serving with PagedAttention",
    source="arXiv",
    kind=Kind.PREPRINT,
    arxiv="2309.06180",
    year=2023,
    authors=("Woosuk Kwon", "Zhuohan Li", "Siyuan Zhuang", "Ying Sheng", "Ion Stoica"),
)
RESULTS = {
    "vLLM": (VLLM, replace(VLLM, source="DBLP", kind=Kind.CONFERENCE, arxiv="", venue="SOSP")),
    "Orca": (
        Record(title="Orca: Serving", kind=Kind.CONFERENCE, venue="OSDI", year=2022, authors=("Gyeong-In Yu",)),
        None,
    ),
    "FastServe": (Record(title="Fast", kind=Kind.PREPRINT, arxiv="2305.05920", year=2023, years=(2024,)), None),
}
REFERENCES = "\n\n## References\n\n1. vLLM — 2309.06180\n2. FastServe — 2305.05920\n"


def hits(text):
    file = parse_bytes(
        b"- vLLM \xe2\x80\x94 2309.06180\n- Orca \xe2\x80\x94 OSDI 2022\n- FastServe \xe2\x80\x94 2305.05920\n", "a.md"
    )
    entries = {}
    for lead in file.leads:
        record, published = RESULTS[lead.claim.name]
        entries[lead.key] = Entry(
            "a.md", lead.claim, Result(Verdict.VERIFIED, Reason.MATCH, record=record, published=published)
        )
    library = Library(status_of([file], Committed({"a.md": entries})))
    passages = read_chapter((text + REFERENCES).encode(), "chapter.md").passages
    return [hit for passage in passages for hit in check_attributions(passage, library)]


@pytest.mark.parametrize(
    "text",
    [
        "Orca (OSDI 2021) batches.",
        "We use Orca, which appeared at SOSP'22.",
        "Smith et al. [1] show that paging helps.",
        "Recently, Smith et al. showed that paging helps [1].",
        "[Smith et al.](https://arxiv.org/abs/2309.06180) page the cache.",
        "It was published at NeurIPS in 2023 [1].",
        "The SOSP 2020 paper [1] pages the cache.",
        "Smith et al.'s vLLM pages the cache.",
        "Yu et al. proposed Orca in 2022, and Kwon et al. proposed vLLM in 2021.",
        "vLLM [1] was presented at the International Conference on Machine Learning.",
        "Kwon 等人于 2022 年提出了分页的缓存【1】。",
        "Chen 等[1]提出对缓存分页。",
        "Orca 2021 年发表于 OSDI。",
        "由 Chen 等人提出的 vLLM[1] 对缓存分页。",
        "| System | Year | Venue | Baseline |\n|--|--|--|--|\n| vLLM | 2022 | SOSP | Orca |",
        "| 系统 | 作者 | 出处 |\n|--|--|--|\n| 分页 | Chen et al. | [1] |",
    ],
)
def test_wrong(text):
    assert [(hit.rule, hit.is_guess) for hit in hits(text)] == [("wrong-attribution", False)]


@pytest.mark.parametrize(
    "text",
    [
        "Orca (OSDI '22) and vLLM (Kwon et al., SOSP 2023) batch.",
        "FastServe [2] was published in 2024.",
        "Orca and vLLM were published in 2022 and 2023.",
        "Since 2020, systems such as vLLM [1] batch requests.",
        "By 2025, vLLM [1] was the default.",
        "Unlike Smith et al., vLLM [1] pages the cache.",
        "vLLM outperforms the system of Smith et al. [1].",
        "vLLM was tested on Alpaca, introduced in 2021 [1].",
        "The Transformer was introduced in 2017 [1].",
        "Paging was proposed in 1962 [1].",
        "The successor of vLLM [1] appeared at OSDI 2025.",
        "The 2025 study of vLLM [1] found faults.",
        "The workload in [1] was published in 2021.",
        "vLLM [1] appeared in 2025 surveys.",
        "vLLM [1] was described by Smith et al. as wasteful.",
        "It was proposed both by Kwon et al. and Smith et al. [1].",
        "vLLM (2000) serves more tokens a second.",
        "vLLM[1] 在 2025 年的论文中常被用作基线。",
        "vLLM [1] introduced prefix caching in 2025.",
        "vLLM [1] was presented at a NeurIPS workshop.",
        "Stoica and colleagues [1] page the cache.",
        "vLLM [1] was developed by Google Research.",
        "vLLM[1] 借鉴了 1962 年提出的虚拟内存。",
        "与 Yu 等人 2022 年提出的方法相比，vLLM[1] 更省显存。",
        "| System | Year | Baseline |\n|--|--|--|\n| vLLM [1] | 2023 | Orca |",
    ],
)
def test_right_or_another_things(text):
    assert not hits(text)


@pytest.mark.parametrize(
    "text",
    [
        "Li et al. [1] page the cache.",  # may share the first place
        "FastServe [2] was published in 2025.",  # the ledger knows no publication
        "We tune Orca (Mukherjee et al., 2023).",  # a namesake
        "vLLM [1] was published in JMLR.",  # a journal's version
    ],
)
def test_inferred(text):
    assert {(hit.rule, hit.is_guess) for hit in hits(text)} == {("wrong-attribution", True)}


def test_a_venue_is_not_checked_against_a_preprint():
    assert [hit.rule for hit in hits("FastServe (NSDI 2026) preempts.")] == ["attribution-unchecked"]


def test_the_message_gives_what_the_ledger_has():
    assert "the year 2021; the ledger has OSDI 2022" in hits("Orca (OSDI 2021) batches.")[0].message
