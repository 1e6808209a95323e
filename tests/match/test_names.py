import pytest

from leadcheck.match import names
from leadcheck.match.names import Strength
from leadcheck.model import Paper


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
        ("EAGLE (v2)", "EAGLE"),
        ("EAGLE+", "EAGLE"),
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


@pytest.mark.parametrize(("name", "belongs"), [("the", False), ("The", False), ("with", False), ("WITH", True)])
def test_a_function_word_is_no_name_unless_it_is_written_as_an_acronym(name, belongs):
    paper = Paper(title="A Study of Caches", abstract=f"We present {name}, a new cache.")
    assert names.match_name(name, paper).belongs is belongs
