"""What is printed for a terminal."""

from rich.cells import cell_len

from leadcheck.report.screen import Screen


def test_the_summary_fits_a_screen(project):
    project.leads(
        "## 推测解码",
        *(f"Zeta{n} — 2313.{n:05}：很长的中文说明" for n in range(1, 80)),
        "推测解码与树验证的一个没有来源的很长很长很长很长很长很长很长很长的名字",
    )
    *lines, account = project.run("verify").out.splitlines()
    assert len(lines) <= 32
    assert account.startswith("Read 1 file")
    assert max(map(cell_len, lines + project.run("report", "--all").out.splitlines())) <= 80


def test_a_line_wraps_under_its_first_word_and_keeps_an_address_whole(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    address = "https://example.org/" + "a" * 30
    Screen().field("see", f"the page at {address} for more")
    assert capsys.readouterr().out.splitlines() == ["  see      the page at", " " * 11 + address, " " * 11 + "for more"]


def test_a_diff_without_colour_has_marks_and_ignores_case():
    assert Screen().diff("fast widget sorting", "Fast Gadget Sorting").plain == "Fast [-widget-] {+Gadget+} Sorting"


def test_a_correction_of_authors_is_shown_once(project):
    title = "KIVI: A Tuning-Free Asymmetric 2bit Quantization for KV Cache"
    project.write("leads/a.bib", f"@misc{{a, title={{{title}}}, author={{A. Writer}}, eprint={{2402.02750}}}}")
    shown = project.run("verify").flat
    assert "fix authors: [-A. Writer-] {+Zirui Liu+}" in shown and shown.count("Zirui Liu") == 1


def test_the_terms_that_a_paper_lacks_are_listed_with_their_lead(project):
    project.leads("DeepSeek-V3 — 2412.19437: FP8, FP4, ZetaCache")
    for _ in ("read", "from the cache"):
        assert "2 terms of notes not found in the paper: DeepSeek-V3 “FP4”, “ZetaCache”" in project.run("verify").flat


def test_of_many_such_terms_the_rest_is_counted_and_the_full_report_has_them(project):
    project.leads("DeepSeek-V3 — 2412.19437: " + "with " + " and ".join(f"Zeta{n}Cache" for n in range(7)))
    assert "“Zeta3Cache” … and 3 more: `leadcheck report --all` shows them." in project.run("verify").flat
    assert "Zeta6Cache" in project.run("report", "--all").out
