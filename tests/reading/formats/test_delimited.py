import pytest

from leadcheck.reading import parse_bytes


def leads(text, label="a.csv"):
    return parse_bytes(text.encode(), label).leads


def claims(text, label="a.csv"):
    return [lead.claim.to_json() for lead in leads(text, label)]


def spelled(text, role):
    """What the file has at each span of a role, for its first lead."""
    return [text[span.start : span.end] for span in leads(text)[0].occurrences[0].spans if span.role == role]


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.csv", "Name,arXiv,Year\nvLLM,2309.06180,2023\n"),
        ("a.csv", 'My reading list\n\n"Year";"arXiv ID";"Name"\n;;\n2023;"2309,06180";vLLM\n'),
        ("a.csv", 'sep=;\nname;arxiv;year\nvLLM;="2309.06180";2023.0\n'),
        ("a.tsv", "名称\t链接\t年份\nvLLM\thttps://arxiv.org/abs/2309.06180\t2023\n"),
        ("a.csv", "vLLM,2309.06180,2023\n"),
        ("a.csv", "```csv\nname,arxiv,year\nvLLM,2309.06180,2023\nTotal,2309.06180,2023\n```\n"),
        ("<stdin>", "Name\tarXiv\tYear\nvLLM\t2309.06180\t2023\n"),
    ],
)
def test_layouts(label, text):
    assert claims(text, label) == [{"name": "vLLM", "arxiv": "2309.06180", "year": 2023}]


@pytest.mark.parametrize(
    "text",
    [
        'name,arxiv\n"Broken,2301.00001\nKIVI,2402.02750\n',
        "name,arxiv\nToo,many,cells\nKIVI,2402.02750\n",
        "name,arxiv\nNoID,23O9.1\nKIVI,2402.02750\n",
    ],
)
def test_a_broken_entry_costs_only_itself(text):
    file = parse_bytes(text.encode(), "a.csv")
    assert [(bool(lead.claim.unreadable), lead.occurrences[0].line) for lead in file.leads] == [(True, 2), (False, 3)]
    assert file.warnings[0].startswith("a.csv:2: ")


def test_columns_are_told_by_their_words():
    assert claims("name,arxiv_id,lead_author,pub_year,conference_name\nZeta,2401.00001,Jo Doe,2020,OSDI\n") == [
        {"name": "Zeta", "arxiv": "2401.00001", "venue": "OSDI", "year": 2020, "authors": ["Jo Doe"]}
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Zeta,OSDI\nEta Model,SOSP\n",
        "name\nZeta\nEta Model\n",
        "name,year\n---,---\nZeta&nbsp;\nEta Model\n",
        "name,arxiv\n# mine\nZeta,2401.00001\nname,arxiv\nEta Model,2401.00002\n",
        "name,arxiv\nZeta,2401.00001\n\ndoi,name\n10.1000/a,Eta Model\n",
        'name,notes\nZeta,"one\ntwo"\nEta Model\n',
    ],
)
def test_every_row_and_no_header_is_a_lead(text):
    assert [lead.name for lead in leads(text)] == ["Zeta", "Eta Model"]


def test_spans_pass_through_quoting():
    text = 'notes,title,year\n"a ""b"" of 2020","On Saying ""Zeta"", at Scale", 2020\n'
    assert leads(text)[0].claim.title == 'On Saying "Zeta", at Scale'
    assert (spelled(text, "title"), spelled(text, "year")) == (['On Saying ""Zeta"", at Scale'], ["2020"])
