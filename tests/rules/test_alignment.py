"""The rest of an item, held to the record: further claims, leftovers, mentions, owners and guesses."""

from dataclasses import replace
from datetime import date

import pytest
from world import VLLM_TITLE, down

from leadcheck.model import Check, Claim, Field, Mention, Outcome, Reason
from leadcheck.reading.extraction.draft import Draft
from leadcheck.rules.case import Case, Context

PAPER = Claim(name="vLLM", arxiv="2309.06180")
BARE_PAPER = Claim(arxiv="2309.06180")
REPO = Claim(repo="vllm-project/vllm")
OWN_DOI, OTHER_DOI = "10.1145/3600006.3613165", "10.1145/3503221.3508418"
VERIFIED, REVIEW = "verified match", "review weak-match"


@pytest.fixture
def verdict_of(project, monkeypatch):
    """A function that judges a claim as if a file had been read as it, and returns its verdict and reason."""

    def judge(claim, **changes):
        monkeypatch.setattr(Draft, "claim", lambda _: replace(claim, **changes))
        lead = project.judge("Zeta — 2309.06180")
        return f"{lead['verdict']} {lead['reason']}"

    return judge


@pytest.mark.parametrize(
    ("further", "expected"),
    [
        (Claim(doi=OWN_DOI), VERIFIED),
        (Claim(doi=OTHER_DOI), "rejected wrong-work"),
        (Claim(arxiv="2305.05920"), "rejected wrong-work"),
        (Claim(arxiv="2305.99999"), "rejected no-such-id"),
        (Claim(arxiv="2305.05920", guessed=("arxiv",)), REVIEW),
        (Claim(venue="SOSP", year=2023), VERIFIED),
        (Claim(venue="OSDI", year=2022), "rejected wrong-venue"),
        (Claim(venue="OSDI", year=2022, guessed=("venue", "year")), REVIEW),
        (Claim(year=2019), "rejected wrong-year"),
        (Claim(name="PagedAttention"), VERIFIED),
        (Claim(name="KIVI"), "rejected wrong-work"),
        (Claim(name="KIVI", guessed=("name",)), REVIEW),
        (Claim(title=VLLM_TITLE), VERIFIED),
        (Claim(authors=("Woosuk Kwon",), et_al=True), VERIFIED),
        (Claim(authors=("Jane Doe",), et_al=True), "rejected wrong-authors"),
        (Claim(repo="vllm-project/vllm"), VERIFIED),
    ],
    ids=lambda value: str(value.to_json()) if isinstance(value, Claim) else value,
)
def test_a_further_claim_is_checked_like_the_first(verdict_of, further, expected):
    assert verdict_of(PAPER, also=(further,)) == expected


def test_a_wrong_year_in_the_name_of_the_venue_does_not_verify(project):
    fields = f"title = {{{VLLM_TITLE}}}, booktitle = {{Proceedings of the 2019 SOSP}}, year = 2023"
    project.write("leads/a.bib", f"@inproceedings{{key, {fields}}}")
    assert [lead["verdict"] for lead in project.verify()] in (["rejected"], ["review"])


def test_a_second_identifier_whose_source_is_down_does_not_reject(verdict_of, world):
    world.faults |= dict.fromkeys(("crossref", "doi.org", "datacite", "openalex"), down)
    assert verdict_of(PAPER, also=(Claim(doi=OTHER_DOI),)) == "unchecked unreachable"


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (VLLM_TITLE, VERIFIED),
        ("Woosuk Kwon", VERIFIED),
        ("PagedAttention", VERIFIED),
        ("Memory Management for Serving with Caches", VERIFIED),
        ("Jane Doe", REVIEW),
        ("KIVI", REVIEW),
        ("Orca", REVIEW),
        ("Adaptive Gradient Routing for Protein Folding", REVIEW),
        (VLLM_TITLE.replace("Serving", "Training"), REVIEW),
    ],
)
def test_leftovers_are_borne_out_or_left_to_a_person(verdict_of, words, expected):
    assert verdict_of(BARE_PAPER, leftovers=(words,)) == expected


@pytest.mark.parametrize(
    ("words", "paper"), [("MoE", "2309.06180"), ("KVQuant-2", "2401.18079"), ("EAGLE", "2406.16858")]
)
def test_a_leftover_name_must_be_the_works_own(verdict_of, words, paper):
    assert verdict_of(Claim(arxiv=paper), leftovers=(words,)) == REVIEW


@pytest.mark.parametrize(
    ("mentions", "expected"),
    [
        ([Mention(("vLLM",))], VERIFIED),
        ([Mention(("Kwon",))], VERIFIED),
        ([Mention(("KIVI", "vLLM"))], VERIFIED),
        ([Mention(("KIVI",))], REVIEW),
        ([Mention(("Quokka",))], REVIEW),
        ([Mention(("vLLM",)), Mention(("KIVI",))], REVIEW),
        ([Mention(("KIVI",), cited_with=("arxiv:2402.02750",))], VERIFIED),
        ([Mention(("KIVI",), cited_with=("arxiv:2401.18079",))], REVIEW),
    ],
)
def test_each_citing_sentence_must_name_the_work_or_one_cited_with_it(verdict_of, mentions, expected):
    assert verdict_of(BARE_PAPER, cited_as=tuple(mentions)) == expected


@pytest.mark.parametrize(
    ("claim", "owner", "expected"),
    [
        (Claim(arxiv="2412.19437"), "DeepSeek", VERIFIED),
        (PAPER, "OpenAI", REVIEW),
        (Claim(repo="deepseek-ai/DeepEP"), "DeepSeek", VERIFIED),
        (Claim(repo="deepseek-ai/DeepEP"), "OpenAI", REVIEW),
    ],
)
def test_an_owner_passes_only_where_the_record_shows_it(verdict_of, claim, owner, expected):
    assert verdict_of(claim, owner=owner) == expected


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"cited_as": (Mention(("vLLM",)),)}, VERIFIED),
        ({"cited_as": (Mention(("KIVI",)),)}, REVIEW),
        ({"leftovers": ("KIVI",)}, REVIEW),
        ({"also": (Claim(repo="SafeAILab/EAGLE"),)}, REVIEW),
    ],
)
def test_the_rest_of_an_item_is_held_to_a_repo(verdict_of, changes, expected):
    assert verdict_of(REPO, **changes) == expected


@pytest.mark.parametrize(
    ("field", "value", "reason"),
    [
        ("year", 2019, "wrong-year"),
        ("venue", "OSDI", "wrong-venue"),
        ("authors", ("Jane Doe",), "wrong-authors"),
        ("name", "KIVI", "wrong-work"),
        ("title", VLLM_TITLE.replace("Serving", "Training"), "wrong-title"),
    ],
)
@pytest.mark.parametrize("is_guess", [True, False])
def test_a_wrong_field_rejects_unless_it_is_a_guess(verdict_of, field, value, reason, is_guess):
    verdict = verdict_of(PAPER, **{field: value}, guessed=(field,) if is_guess else ())
    assert verdict == (REVIEW if is_guess else f"rejected {reason}")


def test_a_guess_does_not_excuse_a_sure_field(verdict_of):
    assert verdict_of(PAPER, year=2019, guessed=("name",)) == "rejected wrong-year"


def test_a_wrong_guess_does_not_hide_a_wrong_sure_field(verdict_of):
    assert verdict_of(PAPER, venue="OSDI", authors=("Jane Doe",), guessed=("venue",)) == "rejected wrong-authors"


@pytest.mark.parametrize(
    ("claim", "reason", "expected"),
    [
        (replace(PAPER, guessed=("year",)), Reason.WRONG_YEAR, Outcome.DOUBT),
        (replace(PAPER, guessed=("title",)), Reason.WRONG_YEAR, Outcome.FAIL),
        (Claim(title="Zeta at Work", guessed=("title",)), Reason.WRONG_YEAR, Outcome.DOUBT),
        (Claim(name="Zeta", inferred=True), Reason.WRONG_YEAR, Outcome.DOUBT),
        (Claim(name="Zeta", inferred=True), Reason.LISTED, Outcome.FAIL),
    ],
)
def test_a_failure_that_rests_on_a_guess_becomes_a_doubt(claim, reason, expected):
    case = Case(claim, Context(date(2025, 1, 1)), [Check(Field.YEAR, Outcome.FAIL, "It differs.", reason)])
    case.soften_guesses()
    assert [check.outcome for check in case.checks] == [expected]
