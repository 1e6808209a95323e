"""Models and data sets, against a mock of the Hugging Face Hub."""

import httpx
import pytest

LIKES = {
    "models": {
        "acme/Zeta-7B": 900,
        "acme/Zeta-13B": 400,
        "bob/Zeta-7B": 3,
        "acme-ai/Zeta-7B": 0,
        "bob/Quokka-3B": 1,
        "meta-llama/Wombat-2": 700,
        "one/Twin-1B": 100,
        "two/Twin-1B": 90,
    },
    "datasets": {"acme/ZetaCorpus": 200},
}
RENAMED = {"/api/models/acme/Old-7B": "/api/models/acme/Zeta-7B"}


def answer(request):
    if request.headers.get("authorization") == "Bearer stale":
        return httpx.Response(401, json={"error": "Invalid credentials in Authorization header"})
    if request.url.path in RENAMED:
        return httpx.Response(307, headers={"location": RENAMED[request.url.path]})
    if not request.url.path.startswith("/api/"):
        return httpx.Response(200, html="<title>acme/Zeta-7B</title><h1>A Small Model for Large Questions</h1>")
    shelf, _, wanted = request.url.path.removeprefix("/api/").partition("/")
    repos = [{"id": name, "likes": likes, "tags": ["arxiv:2305.05920"]} for name, likes in LIKES[shelf].items()]
    if not wanted:
        text, author = request.url.params["search"], request.url.params.get("author", "")
        hits = [repo for repo in repos if text in repo["id"].lower() and repo["id"].startswith(author)]
        return httpx.Response(200, json=hits)
    if repo := next((repo for repo in repos if repo["id"].lower() == wanted.lower()), None):
        return httpx.Response(200, json=repo)
    return httpx.Response(401, json={"error": "Invalid username or password."})


@pytest.fixture(autouse=True)
def hub(world, monkeypatch):
    monkeypatch.delenv("HF_TOKEN", raising=False)
    world.faults["huggingface.co"] = answer


@pytest.mark.parametrize(
    ("line", "repo"),
    [
        ("Zeta-7B — https://huggingface.co/acme/Zeta-7B", "acme/Zeta-7B"),
        ("Zeta 7B — hf.co/acme/zeta-7b/tree/main", "acme/Zeta-7B"),
        ("Old-7B — https://huggingface.co/acme/Old-7B", "acme/Zeta-7B"),
        ("A Small Model for Large Questions — https://huggingface.co/acme/Zeta-7B", "acme/Zeta-7B"),
        ("ZetaCorpus — https://huggingface.co/datasets/acme/ZetaCorpus", "datasets/acme/ZetaCorpus"),
        ("Zeta-7B — official model — https://huggingface.co/acme/Zeta-7B", "acme/Zeta-7B"),
        ("acme/Zeta-7B (model)", "acme/Zeta-7B"),
        ("Model: acme/Zeta-7B", "acme/Zeta-7B"),
        ("Hugging Face: acme/Zeta-7B", "acme/Zeta-7B"),
        ("acme/ZetaCorpus on Hugging Face", "datasets/acme/ZetaCorpus"),
        ("Zeta-7B — Hugging Face", "acme/Zeta-7B"),
        ("ZetaCorpus：Hugging Face 数据集", "datasets/acme/ZetaCorpus"),
        ("Zeta-13B, Hugging Face model card", "acme/Zeta-13B"),
        ("Quokka-3B — https://huggingface.co/bob/Quokka-3B", "bob/Quokka-3B"),
        ("Acme Zeta — official model", "acme/Zeta-7B"),
        ("Meta Wombat 2 — official weights", "meta-llama/Wombat-2"),
        ("ZetaCorpus — Acme's official dataset", "datasets/acme/ZetaCorpus"),
    ],
)
def test_a_right_lead_is_verified_as_its_repo(project, line, repo):
    lead = project.judge(line)
    assert (lead["verdict"], lead["record"]["url"]) == ("verified", f"https://huggingface.co/{repo}")


@pytest.mark.parametrize(
    ("line", "verdict", "reason"),
    [
        ("Zeta-9B — https://huggingface.co/acme/Zeta-9B", "rejected", "not-located"),
        ("acme/Zeta-9B — model", "rejected", "not-located"),
        ("Numbat-9B — Hugging Face", "rejected", "not-located"),
        ("Zeta-7B — https://huggingface.co/acme/Zeta-13B", "rejected", "wrong-work"),
        ("Acme Zeta-7B — official model — https://huggingface.co/bob/Zeta-7B", "rejected", "not-official"),
        ("Zeta-7B — Acme's official model — https://huggingface.co/acme-ai/Zeta-7B", "rejected", "not-official"),
        ("Google Wombat-2 — official model", "rejected", "not-official"),
        ("Zeta-7B — official model — https://huggingface.co/bob/Zeta-7B", "review", "weak-match"),
        ("Zeta-7B — https://huggingface.co/bob/Zeta-7B", "review", "weak-match"),
        ("FastServe — https://huggingface.co/acme/Zeta-7B", "review", "weak-match"),
        ("Acme Quokka-3B — official model", "review", "weak-match"),
        ("Quokka-3B — Hugging Face", "review", "weak-match"),
        ("Twin-1B — Hugging Face", "review", "ambiguous"),
        ("Acme Numbat — official model", "review", "not-indexed"),
        ("vllm-project/vllm — model", "review", "weak-match"),
        ("DeepEP — Hugging Face", "review", "no-locator"),
    ],
)
def test_a_wrong_or_unproven_lead_is_not_verified(project, line, verdict, reason):
    lead = project.judge(line)
    assert (lead["verdict"], lead["reason"]) == (verdict, reason)


@pytest.mark.parametrize(("author", "verdict"), [("Acme Team", "verified"), ("Google", "review")])
def test_an_organisation_that_is_cited_as_author_must_own_the_repo(project, author, verdict):
    fields = "title={Zeta-7B}, url={https://huggingface.co/acme/Zeta-7B}, author={{" + author + "}}"
    project.write("leads/a.bib", "@misc{zeta, " + fields + "}")
    assert [lead["verdict"] for lead in project.verify()] == [verdict]


def test_a_missing_repo_may_be_private(project):
    assert "private" in str(project.judge("https://huggingface.co/acme/Zeta-9B — Zeta-9B"))


def test_a_bad_token_is_no_answer_and_is_not_kept(project, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "stale")
    lead = project.judge("acme/Zeta-9B on Hugging Face")
    assert lead["verdict"] == "unchecked"
    assert "stale" not in str(lead)


@pytest.mark.parametrize("reply", [{"status_code": 503}, {"status_code": 401, "html": "Sign in"}, {"status_code": 200}])
@pytest.mark.parametrize("line", ["Zeta-9B — https://huggingface.co/acme/Zeta-9B", "Numbat-9B — Hugging Face"])
def test_an_outage_rejects_nothing(project, world, line, reply):
    world.faults["huggingface.co"] = lambda _: httpx.Response(**reply)
    assert project.judge(line)["verdict"] == "unchecked"


def test_a_search_that_was_cut_off_rejects_nothing(project, world):
    crowd = [{"id": f"user{number}/numbat-tuned"} for number in range(100)]
    world.faults["huggingface.co"] = lambda _: httpx.Response(200, json=crowd)
    assert project.judge("Numbat-9B — Hugging Face")["verdict"] == "review"


def test_the_hub_is_the_last_place_for_a_bare_name(project):
    lead = project.judge("ZetaCorpus")
    assert (lead["verdict"], lead["reason"]) == ("review", "no-locator")
    assert lead["suggestion"]["url"] == "https://huggingface.co/datasets/acme/ZetaCorpus"


def test_a_bare_name_does_not_wait_for_the_hub(project, world):
    world.faults["huggingface.co"] = lambda _: httpx.Response(503)
    assert project.judge("ZetaCorpus")["verdict"] != "unchecked"


def test_a_link_beside_a_papers_id_stays_a_side_link(project, world):
    lead = project.judge("FastServe — 2305.05920 — [weights](https://huggingface.co/acme/Zeta-9B)")
    assert (lead["verdict"], world.asked("huggingface.co")) == ("verified", [])
