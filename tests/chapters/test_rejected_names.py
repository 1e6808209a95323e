"""A rejected lead's name is an error where it can only mean the work, and bans no ordinary word."""

import pytest

NAMES = ["Medusa", "Attention", "Scale", "REST", "KV Cache", "Self-Attention", "ZetaServe"]


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("Like the head of Medusa, the queue grows back.", None),
        ("Attention is the costly part, and Scale makes it worse.", None),
        ("## Serving at Scale with Attention", None),
        ("其中 Attention 的开销最大，KV Cache 次之。", None),
        ("The server has a REST interface, and each Self-Attention layer has a KV Cache.", None),
        ("Here Attention uses most of the memory.", None),
        ("As the Scale paper shows, it works.", "warning"),
        ("We build on Medusa (2024) here.", "warning"),
        ("此外，Medusa 采用多个解码头。", "warning"),
        ("ZetaServe spans regions.", "error"),
        ("近期的ZetaServe跨地域部署。", "error"),
    ],
)
def test_a_rejected_name(project, text, level):
    project.leads("vLLM — 2309.06180", "## Rejected", *(f"“{name}”: no such paper" for name in NAMES))
    project.write("chapter.md", text)
    project.verify()
    found = [each["level"] for each in project.findings("--doc", "chapter.md") if each["rule"] == "rejected-source"]
    assert found == ([level] if level else [])
