"""The report to send on: each reference as printed beside its record, its page and label, and the notes."""

import json
from dataclasses import replace
from pathlib import Path

import lxml.html
import pytest
from markdown_it import MarkdownIt
from world import down

from leadcheck.ledger.status import LeadStatus, LedgerStatus
from leadcheck.model import Check, Field, Finding, Level, Outcome, Reason, Result, Verdict
from leadcheck.reading import parse_bytes
from leadcheck.report import FORMATS, Report, gate_text, render, terminal
from leadcheck.report.quoting import Quoter
from leadcheck.report.screen import Screen

EAGLE = "title={EAGLE: Speculative Sampling Requires Rethinking Feature Uncertainty}, author={Li, Yuhui and others}"
ENTRIES = {
    "A real work, miscited": "@misc{kivi, title={KIVI: A Tuning-Free Asymmetric 2bit Quantization for KV Cache}, "
    "eprint={2402.02750}, year=2019}",
    "Found in no source asked": "@misc{made, title={Lunar Scheduling | for Token Orchards}, eprint={2301.00001}}",
    "Could not be checked": "@phdthesis{thesis, title={On the Keeping of Orchards}, author={Writer, A.}, year=2019}",
    "Verified": f"@misc{{eagle, {EAGLE}, eprint={{2401.15077}}, year=2024}}",
}


def test_each_reference_is_quoted_in_its_group_and_the_notes_are_in_every_format(project):
    project.write("leads/a.bib", "\n".join([*ENTRIES.values(), f"@inproceedings{{icml, {EAGLE}, booktitle={{ICML}}}}"]))
    first = project.run("verify", "--format", "json").json
    assert [lead["group"] for lead in first["leads"]] == ["miscited", "not-found", "undecided", "verified", "verified"]
    assert [note["rule"] for note in first["notes"]] == ["published", "duplicate"]
    assert project.run("report", "--format", "json").json["notes"] == first["notes"]

    shown = {name: project.run("report", "--format", name).out for name in FORMATS}
    markdown = lxml.html.fromstring(MarkdownIt("commonmark").enable("table").render(shown["markdown"]))
    page = lxml.html.fromstring(shown["html"])
    for heading, entry in ENTRIES.items():
        (table,) = markdown.xpath(f"//h3[starts-with(., '{heading}')]/following::table[1]")
        (section,) = page.xpath(f"//section[h2/span = '{heading}']")
        for text in (table.text_content().replace("\u200b", ""), section.text_content()):
            assert entry in text
            assert ("Zirui Liu" in text) == (heading == "A real work, miscited")
            assert heading != "Found in no source asked" or "Sources asked: arXiv, " in text
    for text in (*shown.values(), project.run("verify").flat):
        assert "has been published in ICML 2024" in text and "cite the same work" in text
    assert shown["github"].count("::notice file=leads/a.bib") == 2


@pytest.fixture
def of_a_pdf():
    """The report of a `check` on a converted file, whose one reference is on page 9 and has the label 12."""
    file = parse_bytes("\n\n- KIVI — 2402.02750, 2019\n".encode(), "a.md")
    (lead,) = file.leads
    place = replace(lead.occurrences[0], file="paper.pdf", page=9, label="12")
    lead = replace(lead, occurrences=(place,))
    checks = (
        Check(Field.YEAR, Outcome.FAIL, "The year is 2024.", Reason.WRONG_YEAR),
        Check(Field.VENUE, Outcome.DOUBT, "No index has the venue.", Reason.UNCONFIRMED_VENUE),
    )
    item = LeadStatus(lead, Result(Verdict.REJECTED, Reason.WRONG_YEAR, checks=checks))
    status = LedgerStatus([replace(file, label="paper.pdf", leads=(lead,), is_converted=True)], {"paper.pdf": [item]})
    finding = Finding.at(place, "rejected", Level.ERROR, "The year is 2024.", key=lead.key)
    return Report(Path.cwd(), status, [finding], with_gate=True, has_ledger=False)


@pytest.mark.parametrize("name", ["markdown", "html", "github", "sarif", "junit", "text"])
def test_every_format_names_the_page_and_label_and_no_gate(of_a_pdf, name):
    text = gate_text.render(of_a_pdf) if name == "text" else render(name, of_a_pdf)
    assert "paper.pdf, page 9, [12]" in text.replace("\\", "")
    assert "paper.pdf:3" not in text and "line=" not in text
    assert "gate" not in text.lower() and of_a_pdf.status.items[0].lead.key not in text


def test_json_and_sarif_place_a_finding_in_a_pdf(of_a_pdf):
    (finding,) = json.loads(render("json", of_a_pdf))["findings"]
    assert (finding["page"], finding["label"]) == (9, "12")
    (result,) = json.loads(render("sarif", of_a_pdf))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"] == {"startLine": 1}


@pytest.mark.parametrize("name", ["markdown", "html"])
def test_a_doubt_beside_a_fault_is_marked_as_one(of_a_pdf, name):
    assert "Not settled: No index has the venue." in render(name, of_a_pdf)


def test_after_a_check_the_terminal_names_only_the_given_steps(of_a_pdf, capsys):
    terminal.show_check(Screen(), of_a_pdf.status, steps=[("leadcheck init", "starts a ledger")])
    out = capsys.readouterr().out
    assert "  at       paper.pdf, page 9, [12]\n" in out
    assert out.count("leadcheck") == 1 and out.endswith("Next: leadcheck init  starts a ledger\n")


def quotes(text, label):
    file = parse_bytes(text.encode(), label)
    return [Quoter(file).quote(lead.occurrences[0]) for lead in file.leads]


def test_a_long_line_is_quoted_about_its_reference():
    filler = "Words go by. " * 200
    ((line,),) = quotes(f"{filler}See KIVI (arXiv:2402.02750). {filler}", "a.md")
    assert "See KIVI (arXiv:2402.02750)." in line and len(line) < 300
    assert line[0] == line[-1] == "…"


def test_an_abstract_is_abridged_and_the_fields_after_it_are_kept():
    (lines,) = quotes(f"@misc{{a,\n abstract={{{'word ' * 500}}},\n eprint={{2402.02750}}\n}}", "a.bib")
    assert " … " in lines[1] and len(lines[1]) < 250
    assert lines[2] == "eprint={2402.02750}"


@pytest.mark.parametrize(
    ("label", "text"),
    [
        ("a.html", "<ul><li>Zirui Liu. <i>KIVI</i> &amp; more. arXiv:2402.02750.</li></ul><p>The end.</p>"),
        (
            "a.bbl",
            "\\begin{thebibliography}{1}\n\\bibitem{a} Zirui~Liu.\n\\newblock \\emph{KIVI} \\& more.\n"
            "\\newblock arXiv:2402.02750.\n\\end{thebibliography}\n",
        ),
    ],
)
def test_markup_is_quoted_as_it_prints(label, text):
    assert quotes(text, label) == [["Zirui Liu. KIVI & more. arXiv:2402.02750."]]


def test_an_outage_leaves_the_pages_unchecked_and_speaks_of_no_record(project, world):
    world.faults["api.crossref.org"] = world.faults["doi.org"] = down
    project.write("leads/refs.bib", "@article{a, title={Quiet widgets}, doi={10.1000/quiet}, pages={1--9}}\n")
    report = project.run("verify", "leads/refs.bib", "--format", "markdown").out
    assert "*Not checked:* pages 1-9. |" in report
