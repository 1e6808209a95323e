import pytest

from leadcheck.match import names
from leadcheck.match.introductions import introduced_names
from leadcheck.match.names import Strength
from leadcheck.model import Paper


@pytest.mark.parametrize(
    "abstract",
    [
        "We present Zeta, a scheduler.",
        "This paper introduces \\textsc{Zeta}.",
        "We design a scheduler called Zeta.",
        "We call it Zeta.",
        "We follow Doe et al. and propose Zeta.",
        "Doe et al. proposed a scheduler, and we introduce Zeta.",
        "Inspired by [3], we propose a scheduler called Zeta.",
        "We revisit the scheduler that Doe et al. proposed and develop Zeta.",
        "We present Zeta, an extension of the scheduler proposed by Doe.",
        "We propose Zero-cost Eviction of Tokens in Attention (Zeta).",
        "We develop a new scheduler, Zeta, that preempts.",
        "We propose a simple network architecture, the Zeta, based on attention.",
        "Our method, Zeta, preempts.",
        "Code: https://github.com/lab/zeta.",
        "It is faster through novel optimizations like Zeta.",
    ],
)
def test_an_introduction_belongs(abstract):
    name_match = names.match_name("Zeta", Paper(title="On Scheduling Requests Well", abstract=abstract))
    assert name_match.belongs
    assert "zeta" in name_match.quote.lower()


@pytest.mark.parametrize(
    "abstract",
    [
        "We outperform Zeta.",
        "We build on Zeta, a popular scheduler.",
        "We propose a method based on Zeta.",
        "We present Zeta-Pro.",
        "We propose Pre-Zeta.",
        "We introduce Zeta into training.",
        "We present Zeta Studio, a tool.",
        "We use a scheduler called Zeta.",
        "We evaluate the recently proposed Zeta.",
        "We beat the best open-source model (Zeta).",
        "We propose using a model, Zeta, as a judge.",
        "We present zeta functions.",
        "Code: https://github.com/lab/zeta/tree/main/other",
        "We propose a novel Zeta variant.",
        "We present Zeta 2.",
    ],
)
def test_a_mention_does_not(abstract):
    assert not names.match_name("Zeta", Paper(title="On Scheduling Requests Well", abstract=abstract)).belongs


@pytest.mark.parametrize(
    "text",
    [
        "Our Zeta preempts.",
        "Zeta is a scheduler.",
        "We make Zeta available.",
        "We train a small model, Zeta, on code.",
        "Caches need Zero-cost Eviction of Tokens in Attention (Zeta).",
    ],
)
def test_a_hint_makes_a_name_only_likely(text):
    assert names.in_text("Zeta", text, "the abstract").strength is Strength.LIKELY


@pytest.mark.parametrize(
    "text",
    [
        "We note that Doe et al. recently proposed Zeta.",
        "Doe et al. (2020) introduced Zero-cost Eviction of Tokens in Attention (Zeta).",
        "We follow Doe and Roe, who developed a scheduler called Zeta.",
        "In our field, Acme has released Zeta.",
        "As we know, prior work presents Zeta.",
        "We speed up a method called Zeta [12].",
        "We analyse a scheduler named Zeta (Doe et al., 2020).",
        "Zeta is a scheduler introduced by Doe and Roe.",
        "We analyse a scheduler called Zeta, proposed in [3].",
    ],
)
def test_a_name_that_others_introduced_is_only_mentioned(text):
    assert names.in_text("Zeta", text, "the abstract").strength is Strength.MENTION


def test_the_names_that_an_abstract_introduces():
    abstract = "We present Zeta, which outperforms Eta. We also propose lazy eviction, a policy."
    assert introduced_names(abstract) == ("Zeta", "lazy eviction")
