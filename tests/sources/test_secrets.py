"""The services' API keys."""

import pytest
from world import answering

from leadcheck.errors import LeadcheckError
from leadcheck.sources.secrets import Secret, read_secret


def test_keys_are_sent_to_their_own_service_and_kept_nowhere(project, world, monkeypatch):
    for variable in ("GITHUB_TOKEN", "OPENALEX_API_KEY", "SEMANTIC_SCHOLAR_API_KEY"):
        monkeypatch.setenv(variable, f"secret-{variable}")
    world.faults["semanticscholar"] = answering(404, '{"error": "Title match not found"}')
    world.pages["https://api.github.com/repos/lab/moved"] = answering(302, Location="https://elsewhere.example/x")
    project.leads("DeepEP — official repo", "Sparse Quokka Routing at Very Large Scale", "https://github.com/lab/moved")
    done = project.run("verify", "--format", "json")
    sent = {request.url.host for request in world.requests if "secret-" in f"{request.url} {request.headers.raw}"}
    assert sent == {"api.github.com", "api.openalex.org", "api.semanticscholar.org"}
    assert world.asked("elsewhere")
    assert "secret-" not in done.out + done.err
    assert not any(b"secret-" in path.read_bytes() for path in project.root.rglob("*") if path.is_file())


def test_the_fallback_variable_counts_only_where_the_first_is_not_set(monkeypatch):
    secret = Secret("ZETA_KEY", fallback_variable="ZETA_OTHER_KEY", header="x-key")
    assert read_secret(secret) == read_secret(None) == ""
    monkeypatch.setenv("ZETA_OTHER_KEY", "second\n")
    assert read_secret(secret) == "second"
    monkeypatch.setenv("ZETA_KEY", "first")
    assert read_secret(secret) == "first"


def test_a_key_that_no_header_could_hold_is_refused_without_being_shown(monkeypatch):
    monkeypatch.setenv("ZETA_KEY", "two words")
    with pytest.raises(LeadcheckError, match=r"^ZETA_KEY holds characters that no key has$"):
        read_secret(Secret("ZETA_KEY", header="x-key"))


def test_githubs_token_goes_in_its_header_with_its_prefix(project, world, monkeypatch):
    monkeypatch.setenv("GH_TOKEN", "made-up-token")
    project.judge("https://github.com/deepseek-ai/DeepEP")
    assert {request.headers["Authorization"] for request in world.asked("github")} == {"Bearer made-up-token"}
