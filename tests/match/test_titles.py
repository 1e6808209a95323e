import pytest

from leadcheck.match import titles
from leadcheck.match.titles import Fit
from leadcheck.model import Paper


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


def test_differences_in_words():
    described = titles.describe_differences("Very Fast Serving of Models", "Fast Training of Large Models")
    assert described == "an extra “very”, and “serving” where the source has “training”, and no “large”"


def test_a_head_with_no_letters():
    record = Paper(title="***: Sparse Routing of Requests at Scale")
    assert titles.fit("Sparse Routing at Scale", record, strict=False) is titles.Fit.SHORTENED


def test_an_added_version_mark_is_no_shortening():
    record = Paper(title="Zeta: Sparse Routing at Scale")
    assert titles.fit("Zeta++: Sparse Routing at Scale", record, strict=False) is titles.Fit.NEAR
