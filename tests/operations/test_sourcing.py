"""How a given URL or ID is written into each kind of lead file."""

import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.operations.sourcing.given import read_given
from leadcheck.operations.sourcing.writing import rewrite
from leadcheck.reading import parse_bytes
from leadcheck.workspace.files import decode

ID, DOI = "2309.06180", "10.1145/3503221.3508418"
ABS, FOLDER = f"https://arxiv.org/abs/{ID}", "https://github.com/acme/server/tree/main/zeta"
TITLE = "Zeta: paging for serving"


def given_to_zeta(label, data, typed):
    """The file's bytes once its lead Zeta has this locator in place of its own, or None."""
    file, original = parse_bytes(data, label), decode(data, label)
    lead = next(lead for lead in file.leads if "Zeta" in lead.name)
    rewritten = rewrite(file, original, lead, read_given(typed), lead.claim.locators)
    return rewritten and original.encode(rewritten.text)


@pytest.mark.parametrize(
    ("before", "typed", "after"),
    [
        ("- Zeta", ID, f"- Zeta — {ID}"),
        ("- Zeta", f" {FOLDER[8:]}/ ", f"- Zeta — {FOLDER}"),
        ("- **Zeta**: a scheduler.", DOI, f"- **Zeta** (doi:{DOI}): a scheduler."),
        ("- Zeta — OSDI 2022", ABS, f"- Zeta — OSDI 2022, {ABS}"),
        ("- Zeta — 2401.15077", FOLDER, f"- Zeta — {FOLDER}"),
        ("- [Zeta](https://github.com/acme/server)", FOLDER, f"- [Zeta]({FOLDER})"),
        ("- Zeta\n  - Venue: OSDI 2022", ID, f"- Zeta — {ID}\n  - Venue: OSDI 2022"),
        ("- Zeta\n  - **arXiv:** 2401.15077", FOLDER, f"- Zeta\n  - **Link:** {FOLDER}"),
        ("- Zeta\n- Yota\n- Zeta", ID, f"- Zeta — {ID}\n- Yota\n- Zeta — {ID}"),
        ("- Yota, Zeta and Xeta", ID, f"- Yota\n- Zeta — {ID}\n- Xeta"),
        ("• Zeta、Yota — 官方仓库", FOLDER, f"• Zeta — 官方仓库, {FOLDER}\n• Yota — 官方仓库"),
        (f"[1] W. Kwon. {TITLE}. In SOSP, 2023.", ID, f"[1] W. Kwon. {TITLE}. In SOSP, 2023. arXiv:{ID}"),
        ("| Name | Link |\n|-|-|\n| Zeta | TBD |", ID, f"| Name | Link |\n|-|-|\n| Zeta | {ABS} |"),
        ("| Name | Year |\n|-|-|\n| Zeta | 2022 |", ID, f"| Name | Year |\n|-|-|\n| [Zeta]({ABS}) | 2022 |"),
        ("|Name|arXiv|\n|-|-|\n|Zeta|2401.15077|", FOLDER, f"|Name|arXiv|\n|-|-|\n|[Zeta]({FOLDER})||"),
    ],
)
def test_markdown(before, typed, after):
    assert given_to_zeta("a.md", f"# Sources\n\n{before}\n".encode(), typed).decode() == f"# Sources\n\n{after}\n"


@pytest.mark.parametrize(
    ("label", "before", "typed", "after"),
    [
        ("a.csv", "name;doi\nZeta;\n", DOI, f"name;doi\nZeta;{DOI}\n"),
        ("a.csv", "name,arxiv,url\nZeta,2401.15077\n", FOLDER, f"name,arxiv,url\nZeta,,{FOLDER}\n"),
        ("a.csv", 'name,note\nYota\nZeta,"a,\nb"\n', ID, f'name,note,url\nYota,,\nZeta,"a,\nb",{ABS}\n'),
        ("a.csv", "name,url\nZeta,\n", "example.org/a,b", 'name,url\nZeta,"https://example.org/a,b"\n'),
        ("a.json", '[{"name": "Zeta", "url": null}]', ID, f'[{{"name": "Zeta", "url": "{ABS}"}}]'),
        ("a.json", '[{\n "name": "Zeta"\n}]', DOI, f'[{{\n "name": "Zeta",\n "doi": "{DOI}"\n}}]'),
        (
            "a.json",
            '[{"name": "Zeta", "arxiv": 2401.15077}]',
            DOI,
            f'[{{"name": "Zeta", "arxiv": "", "doi": "{DOI}"}}]',
        ),
        (
            "a.bib",
            f"@misc{{z,\n title = {{{TITLE}}}\n}}",
            DOI,
            f"@misc{{z,\n title = {{{TITLE}}},\n doi = {{{DOI}}}\n}}",
        ),
        (
            "a.bib",
            f"@misc{{z,\n title={{{TITLE}}},\n eprint={{2401.15077}},\n archiveprefix={{arXiv}},\n}}",
            FOLDER,
            f"@misc{{z,\n title={{{TITLE}}},\n url={{{FOLDER}}},\n}}",
        ),
        ("a.yaml", "- name: Zeta\n  url:\n- name: Yota\n", ID, f'- name: Zeta\n  url: "{ABS}"\n- name: Yota\n'),
        ("a.yaml", "- name: Yota\n  url:\n- name: Zeta\n", ID, f'- name: Yota\n  url:\n- name: Zeta\n  url: "{ABS}"\n'),
        ("a.ris", f"TY  - JOUR\nTI  - {TITLE}\nER  - \n", DOI, f"TY  - JOUR\nTI  - {TITLE}\nDO  - {DOI}\nER  - \n"),
    ],
)
def test_records(label, before, typed, after):
    assert given_to_zeta(label, before.encode(), typed).decode() == after


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_encoding_and_line_ends_are_kept(encoding, line_end):
    def saved(*lines):
        return line_end.join(["# 候选节点", "", "- Cafe\u0301 — 2402.02750：缓存的量化", *lines]).encode(encoding)

    assert given_to_zeta("a.md", saved("- Yota、Zeta"), ID) == saved("- Yota", f"- Zeta — {ID}")


def test_an_address_that_the_encoding_lacks_is_not_written():
    data = "# Sources\n\n- Café Décodé — 2402.02750\n- Zeta\n".encode("cp1252")
    assert given_to_zeta("a.md", data, "https://example.org/ζ") is None


@pytest.mark.parametrize("typed", ["Zeta", "ftp://example.org/a", f"{ID} or 2401.15077"])
def test_only_one_url_or_id_is_taken(typed):
    with pytest.raises(LeadcheckError, match="Give one arXiv ID"):
        read_given(typed)
