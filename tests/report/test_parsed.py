"""`parse` marks what it read in each item's own text, and `diff` shows an edit to any part of a claim."""

from dataclasses import replace

import pytest

from leadcheck.model import Claim, Mention, Span, SpanRole
from leadcheck.report.claims import texts_to_compare
from leadcheck.report.marking import marked_line


def test_claims_are_marked_in_the_item_s_text(project):
    project.leads("**Zeta** — 2301.00001")
    assert "3 │ - **⟦name Zeta⟧** — ⟦id 2301.00001⟧" in project.run("parse").flat


def test_a_guess_is_marked_and_named(project):
    project.write("leads/a.md", "Zeta is described in arXiv:2301.00001.\n")
    shown = project.run("parse").flat
    assert "⟦name? Zeta⟧" in shown and "guessed: name “Zeta”" in shown


def test_spans_nest_and_a_lead_s_own_brackets_are_no_marks():
    text = "⟦x⟧ OSDI 2022 Eta\x1b"
    spans = [Span(SpanRole.YEAR, 9, 13), Span(SpanRole.VENUE, 4, 13), Span(SpanRole.LEFTOVER, 14, 18)]
    line = marked_line(text, (0, len(text)), spans, lambda span: span.role is SpanRole.YEAR)
    assert line.plain == r"\u27e6x\u27e7 ⟦venue OSDI ⟦year? 2022⟧⟧ ⟦leftover Eta\x1b⟧"


def test_a_long_line_is_cut_only_where_nothing_is_marked():
    text = "a" * 5000 + "Zeta" + "b" * 5000
    line = marked_line(text, (0, len(text)), [Span(SpanRole.NAME, 5000, 5004)], lambda _: False).plain
    assert "a⟦name Zeta⟧b" in line and len(line) < 500


def test_json_gives_each_span_s_place(project):
    project.leads("Zeta — 2301.00001")
    (lead,) = project.run("parse", "--format", "json").json["leads"]
    assert lead["occurrences"][0]["spans"] == [
        {"role": "name", "line": 3, "column": 3, "end_line": 3, "end_column": 7, "text": "Zeta"},
        {"role": "locator", "line": 3, "column": 10, "end_line": 3, "end_column": 20, "text": "2301.00001"},
    ]


def test_what_was_passed_over_is_listed_with_its_text(project):
    project.write("leads/a.md", "Here is what I found.\n\n- Zeta — 2301.00001\n")
    shown = project.run("parse", "--passed-over").flat
    assert "1 │ Here is what I found." in shown and "Zeta" not in shown
    (file,) = project.run("parse", "--passed-over", "--format", "json").json["files"]
    assert file["passed_over"] == [{"line": 1, "end_line": 1, "read_as": "no lead", "text": "Here is what I found."}]


@pytest.mark.parametrize(
    ("edit", "shown"),
    [
        ({"also": (Claim(venue="OSDI", year=2022),)}, "(also: venue OSDI year 2022)"),
        ({"cited_as": (Mention(("Eta", "Theta")),)}, "(cited as: Eta or Theta)"),
        ({"leftovers": ("Iota",)}, "(leftovers: Iota)"),
        ({"authors": ("Jane Doe",), "year": 2020}, "(authors: Jane Doe)"),
    ],
)
def test_a_diff_shows_what_the_short_form_would_hide(edit, shown):
    old = Claim("Zeta", arxiv="2301.00001")
    new = replace(old, **edit)
    assert texts_to_compare(old, new) == (old.describe(), f"{new.describe()} {shown}")
