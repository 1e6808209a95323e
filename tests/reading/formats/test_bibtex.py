import pytest

from leadcheck.reading import parse_bytes


def leads(text, label="a.bib"):
    return parse_bytes(text.encode(), label).leads


def claims(text, label="a.bib"):
    return [lead.claim.to_json() for lead in leads(text, label)]


def spelled(text, role):
    """What the file has at each span of a role, for its first lead."""
    return [text[span.start : span.end] for span in leads(text)[0].occurrences[0].spans if span.role == role]


BIB = r"""
@string{sosp = "Symposium on Operating" # " Systems Principles"}
% @article{hidden, title={Commented out}}
@inproceedings{one, title = {Phase {S}plitting \& More}, crossref = {proc},
  author = {Goiri, {\'I}{\~n}igo and {Barnes and Noble} and Francesco d&apos;Amore and others}}
@article{broken, title = {Never {closed, year = 2020}

@Article{ two , title = "Two", journal = {arXiv preprint arXiv:2205.01068}, year = 2022}
@proceedings{proc, title = sosp, year = {2023}}
@online{two, title = {Three}, eprint = {2310.06825}, eprinttype = {arxiv}, date = {2023-10-10}}
@book{four, title = {Four}}
"""


def test_bibtex():
    one, broken, two, three, four = leads(BIB, "a.bib")
    assert one.claim.to_json() == {
        "title": "Phase Splitting & More",
        "venue": "Symposium on Operating Systems Principles",
        "year": 2023,
        "authors": ["Íñigo Goiri", "Barnes and Noble", "Francesco d'Amore"],
        "et_al": True,
        "strict": True,
    }
    assert (bool(broken.claim.unreadable), broken.occurrences[0].line) == (True, 6)
    assert (two.claim.arxiv, two.claim.venue, two.cite_keys) == ("2205.01068", "", ("two",))
    assert (three.claim.arxiv, three.claim.year, four.claim.kind) == ("2310.06825", 2023, "unindexed")


def entry(fields, kind="article"):
    return f"@{kind}{{k,\n title = {{Zeta at Scale}},\n {fields}\n}}\n"


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ("year = 2020, % was {2019,\n author = {Doe, Jo} // check", {"year": 2020, "authors": ["Jo Doe"]}),
        ("year = 2020, year = {2021}", {"year": 2020, "also": [{"year": 2021}]}),
        ("year = 2020, date = {2020-03}", {"year": 2020}),
        ("authors = {Jo Doe and Al Roe}", {"authors": ["Jo Doe", "Al Roe"]}),
        ("author = {family=Roe, given=Al, prefix=van der and Doe, Jo}", {"authors": ["Al van der Roe", "Jo Doe"]}),
        ("note = {Accepted at ICML 2021}", {"venue": "ICML", "year": 2021}),
        ("note = {Submitted to ICML 2021}", {}),
        ("note = {Accessed: 2021-03-04}", {}),
        ("howpublished = {In Proceedings of OSDI}", {"venue": "Proceedings of OSDI"}),
        (
            "howpublished = {Widget Annals}, doi = {10.1000/a}",
            {"doi": "10.1000/a", "venue": "Widget Annals", "guessed": ["venue"]},
        ),
        ("conference = {ICML}", {"venue": "ICML"}),
        ("booktitle = {ICML}, venue = {OSDI}", {"venue": "ICML", "also": [{"venue": "OSDI"}]}),
        ("journal = {CoRR}, volume = {abs/2401.00001}", {"arxiv": "2401.00001"}),
        ("journal = {Computing Research Repository}, volume = {3}", {}),
        ("journal = {PMLR}, volume = 4, pages = {7--19}", {"venue": "PMLR", "volume": "4", "pages": "7-19"}),
        (r"doi = {10.1000/a\_1}", {"doi": "10.1000/a_1"}),
        (r"doi = {10.1000/a{\textunderscore}1}", {"doi": "10.1000/a_1"}),
        (r"doi = {https://doi.org/10.1000/a$\_$1}, url = {https://doi.org/10.1000/a_1}", {"doi": "10.1000/a_1"}),
        (
            "eprint = {2401.00001}, url = {https://arxiv.org/abs/2401.00002}",
            {"arxiv": "2401.00001", "also": [{"arxiv": "2401.00002"}]},
        ),
        (
            "doi = {10.1000/a}, url = {https://example.org/~a%20b}",
            {"doi": "10.1000/a", "also": [{"url": "https://example.org/~a%20b"}]},
        ),
        (r"howpublished = {\url{https://example.org/~a}}", {"url": "https://example.org/~a"}),
    ],
)
def test_fields(fields, expected):
    assert claims(entry(fields)) == [{"title": "Zeta at Scale", "strict": True, **expected}]


def test_bookkeeping_claims_nothing():
    (lead,) = leads(
        entry(
            "keywords = {ICML 2020, Large Models}, abstract = {Beats 2401.00002.}, file = {:a.pdf:PDF},"
            "editor = {Roe, Al}, series = {OSDI '22}, timestamp = {2019-01-01}, note = {Uses PagedZeta}"
        )
    )
    assert (lead.claim.to_json(), lead.notes) == ({"title": "Zeta at Scale", "strict": True}, ())
    assert set(lead.unchecked) == {"Uses PagedZeta", "editor: Roe, Al", "series: OSDI '22"}


def test_a_known_venue_makes_a_paper_of_any_type():
    (paper,) = claims(entry("booktitle = {ICML}", "incollection"))
    (chapter,) = claims(entry("booktitle = {A Widget Handbook}", "incollection"))
    assert (paper.get("kind"), paper["venue"]) == (None, "ICML")
    assert (chapter["kind"], chapter.get("venue")) == ("unindexed", None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (entry("year = {2020}},\n author = {Doe, Jo}"), "a stray brace ends the entry before “author”"),
        (entry("year = {2020}\n author = {Doe, Jo}"), "a comma is missing before “author”"),
        (entry("year = 2020 author = {Doe, Jo}"), "a comma is missing before “author”"),
        (entry("see below\n year = 2020"), "there is stray text before “year”"),
        (entry("year = {2020} or so"), "there is text after a value's closing brace or quote"),
        (entry("year = 2020,,\n pages = {1}"), "the entry's braces, quotes or commas don't balance"),
        (entry("year = 2020")[1:], "“title” stands outside any entry; an “@” or a brace is missing"),
        ("@misc{k, year = 2020}\n", "the entry has no title or identifier"),
    ],
)
def test_a_slip_is_named_and_costs_only_its_entry(text, cause):
    assert [lead.claim.unreadable for lead in leads(text + entry("year = 2021"))] == [cause, ""]


def test_an_entry_in_a_comment_is_read_or_pointed_out():
    assert len(leads("@comment{\n" + entry("year = 2020") + "}")) == 1
    file = parse_bytes(b"@comment{@misc{k, title = {Zeta}}}", "a.bib")
    assert file.warnings[0] == "a.bib:1: an entry stands in this comment, and is not checked"


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("Zeta at\n   Scale", "Zeta at Scale"),
        ("{Zeta}: Work on {GPUs}", "Zeta: Work on GPUs"),
        ("{Zeta Two} at Scale", "Zeta Two at Scale"),
        (r"\emph{Zeta Two} \& 5% of a Caf{\'e}", "Zeta Two & 5% of a Café"),
        ("<i>Z. eta</i> at Scale", "Z. eta at Scale"),
        (r"{\textless}i{\textgreater}Zeta{\textless}/i{\textgreater} at Scale", "Zeta at Scale"),
    ],
)
def test_a_title_spans_its_whole_value(written, title):
    text = f"@misc{{k, title = {{{written}}}}}"
    assert (leads(text)[0].claim.title, spelled(text, "title")) == (title, [written])


def test_spans_lie_within_a_field():
    text = entry(r"pages = {2021--2030}, note = {Caf\'e talk; {ICML} 2021}, eprint = {2401.00001}")
    assert [spelled(text, role) for role in ("venue", "year", "locator")] == [["{ICML}"], ["2021"], ["2401.00001"]]


def test_what_is_written_elsewhere_has_an_empty_span():
    text = "@string{c = {ICML}}" + entry("booktitle = c, crossref = {p}") + "@proceedings{p, year = 2021}"
    assert leads(text)[0].claim.venue_and_year == "ICML 2021"
    assert (spelled(text, "venue"), spelled(text, "year")) == ([""], [""])


def test_spans_in_a_fence_count_from_the_start_of_the_file():
    text = "Here it is:\n\n```bibtex\n" + entry("year = 2020") + "```\n"
    (lead,) = leads(text, "a.md")
    assert [text[span.start : span.end] for span in lead.occurrences[0].spans] == ["Zeta at Scale", "2020"]
