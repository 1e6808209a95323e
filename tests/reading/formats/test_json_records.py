import json

import pytest

from leadcheck.reading import parse_bytes


def leads(text, label="a.json"):
    return parse_bytes(text.encode(), label).leads


def claims(text, label="a.json"):
    return [lead.claim.to_json() for lead in leads(text, label)]


def spelled(text, role):
    """What the file has at each span of a role, for its first lead."""
    return [text[span.start : span.end] for span in leads(text)[0].occurrences[0].spans if span.role == role]


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.json", '[{"name": "vLLM", "arxiv": 2309.06180, "year": 2023}]'),
        ("a.json", '{"leads": ["vLLM — 2309.06180, 2023"]}'),
        ("a.jsonl", '{"name": "vLLM", "url": "arxiv.org/abs/2309.06180", "year": "2023"}\n'),
        ("<stdin>", '[{"name": "vLLM", "arxiv_id": "2309.06180", "year": 2023}]'),
    ],
)
def test_layouts(label, text):
    assert claims(text, label) == [{"name": "vLLM", "arxiv": "2309.06180", "year": 2023}]


def test_csl_json():
    entry = {
        "id": "k",
        "type": "paper-conference",
        "title": "A Title",
        "container-title": "SOSP",
        "DOI": "10.1145/1.2",
        "issued": {"date-parts": [[2023, 10]]},
        "author": [{"given": "Aaron", "non-dropping-particle": "van den", "family": "Oord"}],
    }
    (lead,) = leads(json.dumps([entry], indent=1), "a.json")
    assert lead.cite_keys == ("k",)
    assert lead.claim.to_json() == {
        "title": "A Title",
        "doi": "10.1145/1.2",
        "venue": "SOSP",
        "year": 2023,
        "authors": ["Aaron van den Oord"],
        "strict": True,
    }


@pytest.mark.parametrize(
    "text",
    [
        '\n{"name": "Broken",\n{"name": "KIVI", "arxiv": "2402.02750"}\n',
        '[\n {"name": "Broken" "x": 1},\n {"name": "KIVI", "arxiv": "2402.02750"}\n]',
        '[\n {"name": "Unclosed",\n {"name": "KIVI", "arxiv": "2402.02750"}\n]',
    ],
)
def test_a_broken_entry_costs_only_itself(text):
    file = parse_bytes(text.encode(), "a.json")
    assert [(bool(lead.claim.unreadable), lead.occurrences[0].line) for lead in file.leads] == [(True, 2), (False, 3)]
    assert file.warnings[0].startswith("a.json:2: ")


ZETA = {"name": "Zeta", "arxiv": "2401.00001"}
ETA = {"name": "Eta", "arxiv": "2401.00002"}


@pytest.mark.parametrize(
    "value",
    [
        {"papers": [ZETA], "must_read": [ETA]},
        {"title": "My list", "year": 2025, "tags": ["a"], "meta": {"by": "me"}, "found": [ZETA, ETA]},
        {"topics": [{"name": "Caching", "papers": [ZETA, ETA]}]},
        {"serving": {"memory": ["Zeta — 2401.00001"], "other": {"Eta": {"arxiv": "2401.00002"}}}},
        {"Zeta": {"arxiv": "2401.00001"}, "doe2024": ETA},
        {"Zeta": "2401.00001", "Eta": "2401.00002"},
        {"2401.00001": "Zeta", "2401.00002": "Eta"},
        [{"name": "Zeta", "ids": {"arxiv": "2401.00001"}, "related": [ETA]}],
        [{"name": "Zeta", "links": [{"url": "https://arxiv.org/pdf/2401.00001"}]}, {"paper": ETA}],
        [["name", "arxiv"], ["Zeta", "2401.00001"], ["Eta", "2401.00002"]],
        [[ZETA], [ETA]],
        {"leads": [{"key": "zeta-1", "name": "Zeta", "claimed": ZETA, "record": ETA}, {"claimed": ETA}]},
    ],
)
def test_works_are_found_in_any_shape(value):
    assert claims(json.dumps(value, indent=1)) == [ZETA, ETA]


@pytest.mark.parametrize("layout", ["[{}]\n[{}]", "{}\n{}", "[{}\n{},]", "[{}, // checked\n /* new */ {}]"])
def test_reading_goes_on_after_the_first_value(layout):
    assert claims(layout.format(json.dumps(ZETA), json.dumps(ETA))) == [ZETA, ETA]


def test_a_line_that_is_cut_short_takes_in_no_other():
    text = "\n".join(['{"name": "Cut", "authors": ["A",', json.dumps(ZETA), json.dumps(ETA)])
    assert [bool(lead.claim.unreadable) for lead in leads(text)] == [True, False, False]


def test_nested_values_are_fields():
    venue = {"name": "OSDI", "year": 2021, "url": "https://example.org"}
    authors = [{"name": "Jo Doe", "affiliation": "Acme"}, {"first": "Al", "last": "Roe"}]
    assert claims(json.dumps([ZETA | {"venue": venue, "metadata": {"authors": authors}}])) == [
        ZETA | {"venue": "OSDI", "year": 2021, "authors": ["Jo Doe", "Al Roe"]}
    ]


def test_a_group_gives_its_venue_to_its_works():
    assert claims(json.dumps([{"venue": "OSDI 2022", "papers": [ZETA]}])) == [ZETA | {"venue": "OSDI", "year": 2022}]


def test_a_list_under_a_name_may_be_one_work():
    (claim,) = claims('{"Zeta": ["2401.00001", "OSDI 2022"]}')
    assert claim == ZETA | {"venue": "OSDI", "year": 2022, "inferred": True}


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({"id": "2401.00001"}, {"arxiv": "2401.00001"}),
        ({"id": "http://example.org/items/1", "abstract": "OSDI 2022", "accessed": {"raw": "2024"}}, {}),
        ({"system": "Eta"}, {"name": "Eta", "guessed": ["name"]}),
        ({"title": '<span class="nocase">Zeta</span> at <i>Scale</i>'}, {}),
        ({"author": "Jo Doe, Al Roe"}, {"authors": ["Jo Doe", "Al Roe"]}),
        ({"volume": 4, "page": "7-19"}, {"volume": "4", "pages": "7-19"}),
        ({"type": "book"}, {"kind": "unindexed"}),
    ],
)
def test_csl_keys(more, expected):
    text = json.dumps([{"type": "article-journal", "title": "Zeta at Scale"} | more])
    assert claims(text) == [{"title": "Zeta at Scale", "strict": True} | expected]


def test_spans_pass_through_escapes():
    text = json.dumps([{"type": "article", "title": 'Éta "at" a Café', "issued": {"date-parts": [[2020, 1]]}}])
    assert (spelled(text, "title"), spelled(text, "year")) == ([r"\u00c9ta \"at\" a Caf\u00e9"], ["2020"])


def test_a_digit_of_another_script_is_no_part_of_an_escape():
    text = '[{"name": "Zeta\\u00e\u0663", "arxiv": "2301.00001"}]'
    (lead,) = parse_bytes(text.encode(), "a.json").leads
    assert lead.name == "Zeta\\u00e\u0663"
