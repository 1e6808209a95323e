"""Reading what is cited beside papers: books, models, and the identifiers of PubMed."""

import pytest

from leadcheck.reading import parse_bytes

ISBN = "isbn:9780000000002"


def claims(text, name="a.md"):
    return [lead.claim for lead in parse_bytes(text.encode(), name).leads]


@pytest.mark.parametrize(
    ("name", "text", "identifiers"),
    [
        ("a.bib", "@book{a, title={Deep Zeta}, isbn={0-00-000000-0}}", (ISBN,)),
        ("a.json", '[{"id": "a", "type": "book", "title": "Deep Zeta", "ISBN": "978-0-00-000000-2"}]', (ISBN,)),
        ("a.csv", "Title,ISBN\nDeep Zeta,0000000000\n", (ISBN,)),
        ("a.bib", "@incollection{a, title={On Zeta}, booktitle={Deep Zeta}, isbn={0000000000}}", ()),
        ("a.bib", "@inproceedings{a, title={On Zeta}, note={ISBN 0000000000}}", ()),
        ("a.md", "- Doe, J. (2016). On zeta. In A. Roe (Ed.), Deep zeta (pp. 1-20). Acme. ISBN 0000000000.", ()),
        ("a.md", "- Zeta — 2401.00001, ISBN 0000000000", ()),
        ("a.bib", "@article{a, title={On Zeta}, pmid={123}}", ("pmid:123",)),
        ("a.bib", "@article{a, title={On Zeta}, eprint={123}, eprinttype={pubmed}}", ("pmid:123",)),
        ("a.csv", "Title,PubMed ID\nOn Zeta,123\n", ("pmid:123",)),
        ("a.csv", "Title,PMCID\nOn Zeta,PMC123\n", ("pmcid:PMC123",)),
        ("a.csv", "Name,Year,Hugging Face\nZeta,2024,acme/zeta\n", ("hub:acme/zeta",)),
    ],
)
def test_only_the_works_own_identifier_is_claimed(name, text, identifiers):
    (claim,) = claims(text, name)
    assert (claim.other_ids, claim.also) == (identifiers, ())


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Zeta — available on the Hugging Face Hub", "hub"),
        ("Zeta — HF dataset", "hub-dataset"),
        ("Zeta — official weights", "model"),
        ("Zeta — model", ""),
        ("Zeta — text/image model", ""),
        ("Zeta — Hugging Face — https://example.org/zeta", ""),
        ("Zeta — Hugging Face — 2401.00001", ""),
        ("Zeta — official model, ICML 2024", ""),
        ("Zeta — Hugging Face official repo", "repo"),
    ],
)
def test_a_phrase_tells_the_kind_unless_the_work_is_a_paper(line, kind):
    (claim,) = claims(f"# Leads\n\n- {line}\n")
    assert (claim.name, claim.kind) == ("Zeta", kind)


def test_a_file_of_nothing_but_titles_is_a_list_of_leads():
    titles = ["Fast Tools for Slow Machines in Practice", "A Survey of Quiet Servers and Their Caches"]
    listed = "".join(f"- {title}\n" for title in titles)
    assert [claim.title for claim in claims(listed)] == titles
    assert not claims(f"## Plans\n\n{listed}\n## Later\n\nNothing yet.\n")
