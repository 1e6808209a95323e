"""Staying within GitHub's quota."""

import time

from world import answering, repo


def test_a_spent_quota_leaves_the_rest_for_the_next_run(project, world):
    world.repos += [repo(f"lab/zeta{n}") for n in range(2)]
    reset = str(int(time.time()) + 3000)
    spent = answering(403, "API rate limit exceeded", x_ratelimit_remaining="0", x_ratelimit_reset=reset)
    world.faults["github"] = lambda request: spent(request) if len(world.requests) > 1 else None
    project.leads(*(f"https://github.com/lab/zeta{n}" for n in range(2)))
    done = project.run("verify", "--format", "json")
    assert [lead["reason"] for lead in done.json["leads"]] == ["exists-only", "rate-limited"]
    assert "until 20" in done.err
    world.faults.clear()
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3


def test_many_repos_share_a_search(project, world):
    world.repos += [repo(f"lab/Quokka{n}Kit", 500) for n in range(12)]
    project.leads(
        *(f"Quokka{n}Kit — official repo" for n in range(12)),
        *(f"https://github.com/lab/Quokka{n}Kit" for n in range(12)),
    )
    assert {lead["verdict"] for lead in project.verify()} == {"verified"}
    assert len(world.requests) == 3
