"""What follows a slash: another work, or a variant of the first."""

import pytest

from leadcheck.ledger import committed
from leadcheck.reading import collector, parse_bytes
from leadcheck.reading.extraction import heads


def read(*lines):
    text = "# Sources\n" + "".join(f"- {line}\n" for line in lines)
    return [(lead.claim.name, *lead.unchecked) for lead in parse_bytes(text.encode(), "a.md").leads]


@pytest.mark.parametrize(
    ("line", "leads"),
    [
        ("ZetaPerf Inference / GenAI", [("ZetaPerf Inference", "GenAI")]),
        ("Zeta-bench / Verified", [("Zeta-bench", "Verified")]),
        ("Zeta 2 7B / 13B / 70B Chat", [("Zeta 2 7B", "13B", "70B Chat")]),
        ("**ZetaBench Training ／ Inference**", [("ZetaBench Training", "Inference")]),
        ("ZetaRT / EtaLM / Lite", [("ZetaRT",), ("EtaLM", "Lite")]),
        ("Zeta / Clockwork", [("Zeta",), ("Clockwork",)]),
        ("Zeta Inference / Mamba", [("Zeta Inference",), ("Mamba",)]),
        ("ZetaPerf / GenAI-Meter", [("ZetaPerf",), ("GenAI-Meter",)]),
        ("Zeta-V2 / V3", [("Zeta-V2",), ("V3",)]),
        ("ZetaRT, Lite", [("ZetaRT",), ("Lite",)]),
        ("Edge / Cloud", [("Edge",), ("Cloud",)]),
    ],
)
def test_a_track_an_edition_or_a_size_is_no_second_work(line, leads):
    assert read(line) == leads


def test_a_variant_on_two_lines_goes_to_each_of_its_works():
    assert read("ZetaRT / Lite", "EtaLM / Lite", "Lite") == [("ZetaRT", "Lite"), ("EtaLM", "Lite"), ("Lite",)]


@pytest.mark.parametrize(
    "lines",
    [
        ["DeepSeek DeepEP / Lite — official repo"],
        ["DeepSeek-V3 — 2412.19437", "DeepSeek-V3 FP8 / 70B"],
        ["FastServe / Mobile — 2305.05920"],
        ["Orca / Mobile — OSDI 2022"],
    ],
)
def test_a_false_variant_does_not_pass_with_a_true_name(project, lines):
    project.leads(*lines)
    assert project.verify()[-1]["verdict"] in ("review", "rejected")


def test_beside_an_identifier_only_the_name_can_reject(project):
    assert project.judge("FastServe / Mobile — 2305.05920")["verdict"] == "review"
    assert project.judge("KIVI / Mobile — 2305.05920")["verdict"] == "rejected"


def decide_as_two_leads(project, monkeypatch, *decisions):
    project.leads("ZetaPerf Inference / GenAI")
    with monkeypatch.context() as earlier:
        earlier.setattr(collector, "without_variants", lambda leads, text: leads)
        assert len(project.verify()) == 2
        for decision in decisions:
            assert project.run(*decision, "--why", f"On {decision[1]}").status == 0


def test_the_work_keeps_its_decision_and_that_on_its_variant_is_kept_apart(project, monkeypatch):
    accepted = ("accept", "ZetaPerf", "--url", "https://example.org/zeta")
    decide_as_two_leads(project, monkeypatch, accepted, ("reject", "GenAI"))
    done = project.run("verify", "--format", "json", "--refresh")
    assert [(lead["verdict"], lead["basis"]) for lead in done.json["leads"]] == [("verified", "human")]
    assert "“GenAI” is now read as a variant of ZetaPerf Inference" in done.err
    assert [each.decision.why for each in committed.read(project.root).retired] == ["On GenAI"]


@pytest.mark.parametrize("name", ["a.md", "renamed.md"])
def test_a_decision_on_the_variant_never_counts_for_the_work(project, monkeypatch, name):
    decide_as_two_leads(project, monkeypatch, ("accept", "GenAI", "--url", "https://example.org/other"))
    (project.root / "leads/a.md").rename(project.root / "leads" / name)
    assert [lead["verdict"] for lead in project.verify("--refresh")] == ["review"]


def test_a_decision_follows_a_lead_whose_variant_was_read_as_its_alias(project, monkeypatch):
    project.leads("FastServe / Mobile — 2305.05920")
    with monkeypatch.context() as earlier:
        earlier.setattr(heads, "is_variant", lambda text: False)
        (old,) = project.verify()
        project.run("accept", "FastServe", "--why", "Read it")
    (new,) = project.verify("--refresh")
    assert (new["key"] != old["key"], new["verdict"], new["basis"]) == (True, "verified", "human")
