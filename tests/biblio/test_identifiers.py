from datetime import date

import pytest

from leadcheck.biblio.identifiers import spot
from leadcheck.biblio.identifiers.arxiv import why_impossible


def spotted(text):
    return [(hit.locator.scheme, hit.locator.value) for hit in spot(text)]


@pytest.mark.parametrize(
    "text",
    [
        "2309.06180",
        "arXiv:2309.06180v3",
        "arXiv 2309.06180.",
        "https://arxiv.org/pdf/2309.06180v2.pdf",
        "arxiv.org/abs/2309.06180",
        "https://arxiv.org/html/2309.06180v1#S2",
        "doi:10.48550/arXiv.2309.06180",
        "https://doi.org/10.48550/ARXIV.2309.06180",
        "https://huggingface.co/papers/2309.06180",
        "https://www.alphaxiv.org/overview/2309.06180",
        "２３０９．０６１８０",
        "（arXiv：2309.06180）",
        "https://arxiv.org/abs/2309.06180?utm_source=chatgpt.com",
        "见2309.06180。",
        "arXiv.2309.06180",
    ],
)
def test_spellings_of_an_arxiv_id(text):
    assert spotted(text) == [("arxiv", "2309.06180")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("math.GT/0309136v1", ("arxiv", "math/0309136")),
        ("(doi:10.1016/S0140-6736(97)11096-0).", ("doi", "10.1016/s0140-6736(97)11096-0")),
        ("https://dl.acm.org/doi/pdf/10.1145/3600006.3613165", ("doi", "10.1145/3600006.3613165")),
        ("https://github.com/vllm-project/vllm.git", ("repo", "vllm-project/vllm")),
        ("github.com/vllm-project/vllm/tree/main/docs，官方", ("repo", "vllm-project/vllm")),
        ("https://openreview.net/pdf?id=abc_D&noteId=x", ("url", "https://openreview.net/forum?id=abc_D")),
        ("https://aclanthology.org/2024.acl-long.59.pdf", ("url", "https://aclanthology.org/2024.acl-long.59/")),
        ("Foo: pytorch.org/blog/foo.", ("url", "https://pytorch.org/blog/foo")),
        ("www.example.de/a", ("url", "https://www.example.de/a")),
        ("OpenReview.net/forum?id=abc_D", ("url", "https://openreview.net/forum?id=abc_D")),
        ("www.GitHub.com/vllm-project/vllm", ("repo", "vllm-project/vllm")),
        ("HuggingFace.co/papers/2309.06180", ("arxiv", "2309.06180")),
        ("x.ai/news/grok", ("url", "https://x.ai/news/grok")),
        ("dl.acm.org/doi/10.1145/3600006.3613165", ("doi", "10.1145/3600006.3613165")),
        ("https://user:secret@example.org/a?utm_medium=x&b=1", ("url", "https://example.org/a?b=1")),
    ],
)
def test_other_identifiers(text, expected):
    assert spotted(text) == [expected]


@pytest.mark.parametrize(
    "text", ["$2309.06180", "costs 1204.5012", "2024.0415", "v2309.06180", "1.2309.06180", "1203.4567 ms", "2025.12"]
)
def test_prices_dates_and_versions_are_no_ids(text):
    assert spotted(text) == []


@pytest.mark.parametrize("text", ["llama.cpp/server", "together.ai/fireworks", "ASP.NET/Core", "help@example.org/x"])
def test_names_with_a_dot_and_a_slash_are_no_addresses(text):
    assert spotted(text) == []


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        ("2313.05920", "no month 13"),
        ("2701.00001", "has not come"),
        ("1412.69801", "4 digits"),
        ("2309.0618", "2309.06180"),
        ("704.0001", "0704.0001"),
        ("0612.1234", "April 2007"),
        ("cs/0911004", "1991 to March 2007"),
        ("2301.00000", "start at 1"),
    ],
)
def test_ids_that_cannot_exist(paper, cause):
    assert cause in why_impossible(paper, date(2026, 12, 25))


@pytest.mark.parametrize("paper", ["2612.00001", "1412.6980", "hep-th/9711200", "0704.0001"])
def test_ids_that_can(paper):
    assert why_impossible(paper, date(2026, 12, 25)) == ""
