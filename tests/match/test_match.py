import pytest

from leadcheck.biblio import venues
from leadcheck.biblio.preprints import says_withdrawn
from leadcheck.match import authors, names, publication, terms, titles
from leadcheck.match.names import Strength
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, Paper, Person


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("H2O", "H$_2$O: Heavy-Hitter Oracle"),
        ("DejaVu", "DéjàVu: KV-cache Streaming"),
        ("LLM.int8", "LLM.int8(): 8-bit Multiplication"),
        ("PanGu-α", "PanGu-$\\alpha$: Large Models"),
        ("Flash Attention 2", "FlashAttention-2: Faster"),
        ("Llama2", "Llama 2: Open Models"),
        ("BitNet 2", "BitNet v2: Native Activations"),
        ("EXAONE 4", "EXAONE 4.0 Technical Report"),
        ("Mistral", "Mistral 7B"),
        ("Orca", "Orca - Differential Bug Localization"),
        ("Mamba paper", "Mamba: Linear-Time Modeling"),
        ("PFEC", "Pruning Filters for Efficient ConvNets"),
    ],
)
def test_spelling_makes_no_difference(name, title):
    assert names.match_name(name, Paper(title=title)).belongs


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("EAGLE", "EAGLE-2"),
        ("EAGLE-2", "EAGLE"),
        ("Kimi K2", "Kimi K2.5"),
        ("Kimi K25", "Kimi K2.5"),
        ("YOLACT", "YOLACT++"),
        ("VILA", "VILA^2"),
        ("ColBERT", "ColBERTv2"),
        ("MM1", "MM1.5"),
        ("BizFinBench", "BizFinBench.v2"),
        ("Mistral 70B", "Mistral 7B"),
        ("Phi-II", "Phi-III"),
    ],
)
def test_siblings_differ_whatever_the_abstract_says(name, head):
    record = Paper(
        title=f"{head}: More of It",
        abstract=f"We present {head}. Code: https://github.com/lab/{name.replace(' ', '-')}",
    )
    assert names.match_name(name, record).strength is Strength.SIBLING


@pytest.mark.parametrize(
    "abstract",
    [
        "We present Zeta, a scheduler.",
        "This paper introduces \\textsc{Zeta}.",
        "We design a scheduler called Zeta.",
        "We call it Zeta.",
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
    ("name", "title", "strength"),
    [
        ("PagedAttention", "vAttention: Serving LLMs without PagedAttention", Strength.MENTION),
        ("DETR", "Deformable DETR: Deformable Transformers", Strength.RELATIVE),
        ("MegaScale", "MegaScale-Infer: Serving at Scale", Strength.RELATIVE),
        ("Attention", "Efficient Streaming Models with Attention Sinks", Strength.MENTION),
        ("Clockwork", "Serving DNNs like Clockwork: Predictability", Strength.LIKELY),
        ("FastServe", "Fast Distributed Inference Serving for Models", Strength.LIKELY),
        ("Optimus", "Optimus-1: Hybrid Memory", Strength.LIKELY),
    ],
)
def test_a_name_within_a_title(name, title, strength):
    assert names.match_name(name, Paper(title=title)).strength is strength


@pytest.mark.parametrize(
    ("claimed", "found", "informal", "strict"),
    [
        ("Pre-training & more", "Pretraining and More", Fit.SAME, Fit.SAME),
        (
            "Fast Inference via Speculative Decoding",
            "Fast Inference from Transformers via Speculative Decoding",
            Fit.SHORTENED,
            Fit.NEAR,
        ),
        (
            "Mixing Predictions towards Online Algorithms",
            "Mixing Predictions for Online Algorithms",
            Fit.NEAR,
            Fit.NEAR,
        ),
        ("Attention Is All You Need", "Attention Is Not All You Need", Fit.NEAR, Fit.NEAR),
        ("Zeta: Faster Exact Attention", "Zeta-2: Faster Exact Attention", Fit.NEAR, Fit.NEAR),
        ("Deep Residual Learning", "Attention Is All You Need", Fit.OTHER, Fit.OTHER),
    ],
)
def test_titles(claimed, found, informal, strict):
    assert [titles.fit(claimed, Paper(title=found), strict=each) for each in (False, True)] == [informal, strict]


LISTED = ("Aäron van den Oord", "Yazhe Li", "Klaus-Robert Müller", "Íñigo Goiri")


@pytest.mark.parametrize(
    ("claimed", "et_al", "outcome"),
    [
        (("A. van den Oord", "Li Yazhe", "K.-R. Mueller", "Inigo Goiri"), False, "pass"),
        (("Oord A", "Li Y"), True, "pass"),
        (("DeepMind Team",), False, "pass"),
        (LISTED[:2], False, "fail"),
        ((*LISTED, "Oriol Vinyals"), False, "fail"),
        ((LISTED[1], LISTED[0], *LISTED[2:]), False, "fail"),
        (("Yazhe Li",), True, "fail"),
        (("Oriol Vinyals",), True, "fail"),
        ((LISTED[0], "Zhuohan Li", *LISTED[2:]), False, "doubt"),
    ],
)
def test_authors(claimed, et_al, outcome):
    assert (
        authors.check_authors(
            Claim(authors=claimed, et_al=et_al, strict=True), [Paper(people=tuple(map(Person.from_whole, LISTED)))]
        ).outcome
        == outcome
    )


@pytest.mark.parametrize(
    ("claimed", "venue", "doi", "holds"),
    [
        ("Advances in Neural Information Processing Systems 30", "NIPS", "", True),
        ("51st ACM/IEEE Annual International Symposium on Computer Architecture", "ISCA", "", True),
        ("USENIX OSDI", "16th USENIX Symposium on Operating Systems Design and Implementation (OSDI 22)", "", True),
        ("ASPLOS", "ASPLOS (1)", "", True),
        ("Journal of Foobar Research", "J. Foob. Res.", "", True),
        ("Findings of ACL", "ACL", "10.18653/v1/2024.findings-acl.456", True),
        ("ACL", "ACL", "10.18653/v1/2024.findings-acl.456", False),
        ("ACL", "ACL (Findings)", "", False),
        ("CVPR", "CVPR Workshops", "", False),
        ("ICRA", "ICLR", "", False),
        ("International Conference on Machine Learning and Applications", "ICML", "", False),
    ],
)
def test_venues(claimed, venue, doi, holds):
    assert publication.is_at(claimed, Paper(kind="conference", venue=venue, doi=doi)) is holds


def test_no_two_venues_share_a_spelling():
    spellings = {
        (name, spelling)
        for name, facts in venues.load_data("venues").items()
        for spelling in (name, *facts.get("spellings", ()))
    }
    assert [(name, each) for name, each in spellings if venues.identify(each).name != name] == []


@pytest.mark.parametrize(
    ("comment", "is_withdrawn"),
    [
        ("This paper has been withdrawn by the author", True),
        ("We wish to withdraw this manuscript", True),
        ("Withdrawn: see v2", True),
        ("revised from a withdrawn note", False),
        ("Replaces three papers, which have been withdrawn", False),
        ("This paper was withdrawn from ICLR and is under review", False),
    ],
)
def test_withdrawals(comment, is_withdrawn):
    assert bool(says_withdrawn(comment)) is is_withdrawn


def test_terms_and_their_expansions():
    assert terms.terms_of("PD 分离、冗余专家、KDA-aware cache; on-disk prefix cache") == [
        "PD",
        "KDA",
        "on-disk prefix cache",
    ]
    assert terms.passage_with("MLA", "It has Multi-head Latent Attention.")
    assert terms.passage_with("multi-token prediction", "The MTP head helps.")
    assert not terms.passage_with("MTP", "We measure the performance of SMTP.")
