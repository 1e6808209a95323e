"""YAML: lists of leads, CSL-YAML, Hayagriva and CITATION.cff."""

import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes

TITLE = "LoRA: Low-Rank Adaptation of Large Language Models"


def read(text, label="a.yaml"):
    return parse_bytes(text.encode(), label)


@pytest.mark.parametrize(
    "text",
    [
        "# 论文 😀\n- name: vLLM\n  arxiv: 2309.06180\n",
        "leads:\n  - vLLM — 2309.06180\n",
        "---\nvLLM: 2309.06180\n---\n",
        "- {name: 'vLLM', arxiv: !!float 2309.06180}",
        "- <<: {name: Other, arxiv: &a 2309.06180}\n  name: vLLM\n",
    ],
)
def test_layouts_and_the_place_of_the_identifier(text):
    (lead,) = read(text).leads
    assert (lead.claim.name, lead.claim.arxiv) == ("vLLM", "2309.06180")
    assert [text[s.start : s.end] for s in lead.occurrences[0].spans if s.role == "locator"] == ["2309.06180"]


@pytest.mark.parametrize(
    "text",
    [
        f"- title: {TITLE}\n  year: 2021\n",
        f"- {TITLE}\n",
        "- title: >-\n    LoRA: Low-Rank Adaptation of\n    Large Language Models\n",
        '- type: article\n  title: "[LoRA]{.nocase}\\x3a Low-Rank Adaptation of Large Language Models"',
    ],
)
def test_ways_to_write_a_title(text):
    assert [lead.claim.title for lead in read(text).leads] == [TITLE]


def test_a_fault_costs_only_its_entry():
    first, broken, last = read("papers:\n- vLLM — 2309.06180\n- title: [open\n- KIVI — 2402.02750\n").leads
    assert (first.claim.name, last.claim.name) == ("vLLM", "KIVI")
    assert broken.claim.unreadable.startswith("not valid YAML")


def test_settings_give_no_lead():
    file = read("name: CI\non: [push]\njobs:\n  test:\n    steps:\n      - name: Run Tests\n        run: make\n")
    assert not file.leads
    assert file.tally.passed_over


def test_hayagrivas_parent_is_the_venue():
    (lead,) = read("a:\n  type: article\n  title: Deep learning\n  date: 2015\n  parent:\n    title: Nature\n").leads
    assert (lead.claim.title, lead.claim.venue, lead.claim.also) == ("Deep learning", "Nature", ())


def test_a_citation_file_gives_its_works():
    text = """cff-version: 1.2.0
title: Zeta
preferred-citation:
  type: article
  title: Visualizing Data using t-SNE
  authors: [{given-names: Laurens, name-particle: van der, family-names: Maaten}]
  journal: Journal of Machine Learning Research
  start: 2579
  end: 2605
references:
  - {type: software, title: NumPy, identifiers: [{type: url, value: "https://github.com/numpy/numpy"}]}
"""
    paper, software = (lead.claim for lead in read(text, "CITATION.cff").leads)
    assert (paper.authors, paper.pages, software.repo) == (("Laurens van der Maaten",), "2579-2605", "numpy/numpy")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9)), "its aliases"),
        ("a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(50)), "nested deeper"),
        ("[" * 50 + "]" * 50, "nested deeper"),
    ],
    ids=["wide", "chained", "deep"],
)
def test_limits(text, words):
    with pytest.raises(LeadcheckError, match=rf"a.yaml:\d+: {words}"):
        read(text)


def test_a_record_of_pandoc_needs_no_type():
    text = 'references:\n- id: zeta\n  issued: 2024\n  title: "Zeta: A fast cache"\n  title-short: Zeta\n'
    (lead,) = parse_bytes(text.encode(), "a.yaml").leads
    assert (lead.claim.title, lead.cite_keys) == ("Zeta: A fast cache", ("zeta",))
