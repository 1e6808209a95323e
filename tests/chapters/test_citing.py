"""Which leads a chapter's citations point at, and which works a place is credited to."""

from types import SimpleNamespace

import pytest

from leadcheck.chapters.citations import Library, is_called
from leadcheck.chapters.credit import credit_at
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.chapters.short_names import short_name
from leadcheck.ledger import committed
from leadcheck.ledger.status import status_of
from leadcheck.model import Claim, Lead, Record, Verdict
from leadcheck.reading.lead_files import read_lead_files
from leadcheck.settings import Settings

LIST = "\n\n## References\n\n[1] vLLM — arXiv:2309.06180\n[2] FastServe — arXiv:2305.05920\n"
TITLE = "Efficient Memory Management for Large Language Model Serving with PagedAttention"


@pytest.fixture
def verified(project):
    project.leads("vLLM — 2309.06180", "FastServe — 2305.05920")
    project.verify()
    return project


def on_citations(project, text, *, verify=True):
    project.write("c.md", text)
    if verify:
        project.verify("--doc", "c.md")
    found = project.findings("--doc", "c.md")
    return [(each["line"], each["rule"], each["level"]) for each in found if each["level"] != "note"]


def test_a_verified_lead_does_not_excuse_an_entry_with_other_authors(verified):
    text = f"It pages [1].\n\n[1] J. Doe and R. Roe, “{TITLE},” arXiv:2309.06180, 2023.\n"
    assert (3, "new", "error") in on_citations(verified, text, verify=False)
    assert set(on_citations(verified, text)) == {(1, "source-not-verified", "error"), (3, "rejected", "error")}


def test_an_unchecked_entry_passes_if_a_verified_lead_says_all_that_it_does(verified):
    assert on_citations(verified, "It pages [1] and preempts [2]." + LIST, verify=False) == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It pages [7]." + LIST, [(1, "source-not-verified", "error")]),
        ("It pages [7].", [(1, "source-not-verified", "warning")]),
        ("Kwon et al. (2023) page the cache.", []),
        ("Doe et al. (2023) page the cache.", [(1, "source-not-verified", "warning")]),
        ("ZetaServe (Kwon et al., 2023) pages the cache.", [(1, "source-not-verified", "warning")]),
        ("FastServe [1] pages the cache." + LIST, [(1, "wrong-name", "warning")]),
        (f"vLLM [1] pages.\n\n[1] W. Kwon et al., “{TITLE},” arXiv:2309.06180, 2023.", []),
        ("It pages.\n\n{{< include gone.md >}}", [(3, "text-not-read", "warning")]),
    ],
)
def test_findings(verified, text, expected):
    assert on_citations(verified, text) == expected


@pytest.mark.parametrize(
    ("text", "sources", "nearest"),
    [
        ("One [1] gives HERE while two [2] gives 3×.", ["vLLM", "FastServe"], ["vLLM"]),
        ("One gives 2× [1] and two gives HERE [2].", ["vLLM", "FastServe"], ["FastServe"]),
        ("Both give HERE [1], [2].", ["vLLM", "FastServe"], ["vLLM", "FastServe"]),
        ("One pages [1]. Two preempts [2]. It is fair. On one GPU, it gives HERE.", ["FastServe"], ["FastServe"]),
        ("一个分页[1]。另一个抢占[2]。该方法提高 HERE。", ["FastServe"], ["FastServe"]),
        ("One pages [1]. FastServe gives HERE.", ["vLLM", "FastServe"], ["vLLM"]),
        ("FastServe preempts. It gives HERE.", ["FastServe"], ["FastServe"]),
        ("Two reports [2]:\n\n- one gain\n- HERE", ["FastServe"], ["FastServe"]),
        ("Two preempts [2].\n\nHERE", [], []),
    ],
)
def test_credit(verified, text, sources, nearest):
    library = Library(status_of(read_lead_files(Settings(verified.root)), committed.read(verified.root)))
    passage = next(each for each in read_chapter((text + LIST).encode(), "c.md").passages if "HERE" in each.text)
    credit = credit_at(passage, passage.text.index("HERE"), library)
    assert [item.lead.name for item in credit.sources] == sources
    assert [item.lead.name for item in credit.nearest_sources] == nearest


def test_an_entry_that_is_not_among_the_leads_has_none():
    (citation,) = read_chapter(f"It pages [1].{LIST}".encode(), "c.md").passages[0].citations
    assert Library(status_of([], committed.Committed())).leads_for(citation) == []


@pytest.mark.parametrize(
    ("claim", "title", "expected"),
    [
        (Claim(name="Zeta", arxiv="2401.00001"), "Caches for All of the Requests", "Zeta"),
        (Claim(arxiv="2401.00001"), "ZetaServe: Caches for All of the Requests", "ZetaServe"),
        (Claim(arxiv="2401.00001"), "Zeta 2: Caches for All of the Requests", "Zeta 2"),
        (Claim(arxiv="2401.00001"), "Zeta of Caches", "Zeta of Caches"),
        (Claim(arxiv="2401.00001"), "Caches for All of the Requests", "Doe et al. (2024)"),
    ],
)
def test_a_work_has_one_short_name(claim, title, expected):
    assert short_name(with_record(claim, title)) == expected


def test_a_rejected_lead_is_not_named_after_the_work_that_it_missed():
    item = with_record(Claim(arxiv="2401.00001"), "ZetaServe: Caches", Verdict.REJECTED)
    assert short_name(item) == "2401.00001"


@pytest.mark.parametrize(
    ("title", "expected"), [("Zetral of Caches", True), ("Zetral 2: Caches", False), ("Caches Beyond Zetrals", False)]
)
def test_a_name_may_open_a_title_that_goes_on(title, expected):
    assert is_called("Zetral", [with_record(Claim(arxiv="2401.00001"), title)]) is expected


def with_record(claim, title, verdict=Verdict.VERIFIED):
    record = Record(title=title, year=2024, authors=("Jane Doe", "Richard Roe"))
    return SimpleNamespace(lead=Lead(claim, ()), result=SimpleNamespace(verdict=verdict, record=record))
