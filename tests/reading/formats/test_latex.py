import pytest

from leadcheck.errors import LeadcheckError
from leadcheck.reading import parse_bytes
from leadcheck.reading.formats.latex.blocks import read_blocks
from leadcheck.reading.formats.latex.outline import MISSING, Unreachable, follow
from leadcheck.reading.item import ItemKind


def printed(latex):
    return [item.text.text for item in read_blocks(latex) if item.kind is not ItemKind.SKIPPED and item.text]


def outline(main, **others):
    files = {"main.tex": main} | {f"{name}.tex": text for name, text in others.items()}

    def read(label):
        if label not in files:
            raise Unreachable(MISSING)
        return files[label]

    return follow("main.tex", read)


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"P.~Erd\H{o}s, Mart\'\i n \v Sim, {\L}ukasz", "P. Erdős, Martín Šim, Łukasz"),
        (r"``Deep,'' pp.~1--9, `It's so', 50\% R\&D", "“Deep,” pp. 1–9, ‘It's so’, 50% R&D"),
        (r"A.\hskip 1em plus 0.5em minus 0.4em\relax MIT, 9\penalty0 (8)", "A. MIT, 9(8)"),
        (r"(\bibinfo {year} {2016})\natexlab{a}\BibitemShut {NoStop}", "(2016)"),
        (r"\url{https://example.org/~a%20b--c} https://example.org/a\_b--c", None),
        (r"\doi{10.1/a} \doi{10.1145/3600006}", "10.1/a doi:10.1145/3600006"),
        (r"A. \showeprint[arxiv]{2401.15077}", "A. arXiv:2401.15077"),
        (r"In OSDI \cite{osdi}, $2\times$", "In OSDI , 2×"),
        (r"\btxifchangecase {Deep learning}{Deep Learning}", "Deep Learning"),
        ("\\begin{barticle}A.\n\nB.\\end{barticle} % C.", "A. B."),
    ],
)  # fmt: skip
def test_a_reference_is_read_as_it_prints(latex, text):
    text = text or "https://example.org/~a%20b--c https://example.org/a_b--c"
    assert printed(rf"\bibitem[{{A[1]}}]{{key}} {latex}") == ["References", text]


@pytest.mark.parametrize(
    "opening",
    [
        r"\leavevmode\vadjust pre{\hypertarget{ref-KEY}{}}",
        r"\leavevmode\hypertarget{ref-KEY}{}",
        r"\bibitem[\citeproctext]{ref-KEY}\CSLLeftMargin{{[}1{]} }",
    ],
)
def test_the_list_that_pandoc_writes(opening):
    entries = "".join(f"{opening.replace('KEY', key)}%\n\\CSLRightInline{{Work {key}.}}\n\n" for key in "AB")
    latex = rf"\begin{{CSLReferences}}{{1}}{{0}}{entries}\end{{CSLReferences}}Appendix"
    assert printed(latex) == ["References", "Work A.", "Work B.", "Appendix"]
    assert [item.label for item in read_blocks(latex) if item.is_declared] == ["ref-A", "ref-B"]


def test_the_body_has_headings_notes_rows_and_markers():
    items = read_blocks(
        r"\documentclass{a}\def\sys{vLLM}\begin{document}\section*{Speed}\sys{} is fast~\citep[p.~2]{a,b}."
        r"\footnote{See \cite{c}.} \[x\]\begin{tabular}{ll}Model & Gain\\ Orca & 2\end{tabular}\end{document}"
    )
    _, heading, paragraph, note, _, row = items
    assert (heading.text.text, heading.level) == ("Speed", 2)
    assert paragraph.text.text == "vLLM is fast [@a; @b].[^1] ⟦formula⟧"
    assert [mark.labels for mark in paragraph.text.marks] == [("a", "b"), (note.label,)]
    assert note.text.text == "See [@c]."
    assert [(part.label, part.text.text) for part in row.parts] == [("Model", "Orca"), ("Gain", "2")]


def test_a_paper_s_own_lists_are_no_leads_and_its_identifiers_are():
    text = r"\section{Systems}\begin{itemize}\item Orca \item Clipper\end{itemize}"
    text += r"\href{https://arxiv.org/abs/2401.15077}{EAGLE}"
    file = parse_bytes(text.encode(), "a.tex")
    assert [(lead.claim.name, lead.claim.arxiv) for lead in file.leads] == [("EAGLE", "2401.15077")]
    assert file.tally.passed_over == (("body text", 2),)


def test_a_span_holds_whole_braces():
    text = r"\bibitem{k} Y. LeCun and G. Hinton. \newblock {D}eep learning with {GPU}. \newblock Nature, 2015."
    (lead,) = parse_bytes(text.encode(), "a.bbl").leads
    assert lead.cite_keys == ("k",)
    assert "{D}eep learning with {GPU}" in [text[span.start : span.end] for span in lead.occurrences[0].spans]


BIBLATEX = r"""\@ifundefined{ver@biblatex.sty}{\aftergroup\endinput}{}
\entry{lstm}{article}{}
  \true{moreauthor}
  \name{author}{1}{}{%
    {NAME}%
  }
  \field{sortinit}{H}
  \field{title}{Long Short-Term Memory}
  \field{year}{1997}
  \verb{doi}
  \verb 10.1162/neco.1997
  \verb .9.8.1735
  \endverb
\endentry
\endinput
"""


@pytest.mark.parametrize(
    "name",
    [r"{hash=1}{family={Schmidhuber}, familyi={S}, given={J{\"u}rgen}}", r"{}{Schmidhuber}{S}{J{\"u}rgen}{J}{}{}"],
)
def test_the_bbl_of_biblatex(name):
    (lead,) = parse_bytes(BIBLATEX.replace("NAME", name).encode(), "a.bbl").leads
    claim = lead.claim
    assert (claim.title, claim.doi, claim.year) == ("Long Short-Term Memory", "10.1162/neco.1997.9.8.1735", 1997)
    assert (claim.authors, claim.et_al, lead.unchecked) == (("Jürgen Schmidhuber",), True, ())


def test_a_cut_entry_of_biblatex_is_unreadable():
    (lead,) = parse_bytes(BIBLATEX.partition(r"\verb")[0].encode(), "a.bbl").leads
    assert lead.claim.unreadable == "the entry is cut off"


@pytest.mark.parametrize(
    "latex",
    [
        "\\citet*[see][p.~3]{a,\n % x,\n b}",
        r"\textcites(pre)(post)[1]{a}[2]{b}",
        r"\cite{*[see ] [too] a, b}",
        r"\citeA<e.g.>[p.~1]{a}\nocite{b}\setcitestyle{x}",
        r"\volcite{2}[3]{a} \blockcquote[3]{b}{x}",
        r"\newcommand{\see}[2][]{\citep[#1]{#2}}\let\c\cite \see{a}\c{b}",
        r"\NewDocumentCommand{\see}{O{} m}{\cite[#1]{#2}}\newcommand{\never}{\cite{x}}\see{a,b}",
        r"\iffalse \ifx a\cite{x}\fi \cite{x}\else \cite{a}\fi \verb|\cite{x}| \url{a%b} \cite{b} % \cite{x}",
        r"\begin{comment}\cite{x}\end{comment} } \cite{a} { $ \cite{b} \end{document} \cite{x}",
        r"\def\p{\q\q}\def\q{\p\p}\cite{a}\p \def\r#1{\cite{#1}}\r{b}",
    ],
)
def test_citations(latex):
    assert [mention.name for mention in outline(latex).citations] == ["a", "b"]


def test_no_citation_is_lost_to_a_command_that_is_not_followed():
    assert outline(r"\def\see#1{\@nameuse{x}\cite{#1}}\see{a}").cites_all
    assert outline(r"\foreach \key in {a,b} {\cite{\key}}").cites_all
    branches = r"\ifdraft\newcommand{\new}[1]{#1}\else\newcommand{\new}[1]{}\fi\new{\cite{a}}"
    assert [mention.name for mention in outline(branches).citations] == ["a"]


def test_inputs_are_followed_with_the_commands_of_earlier_files():
    read = outline(r"\input defs \chap{one}\IfFileExists{x}{\input{x}}{}", defs=r"\def\chap#1{\include{#1}}", one="")
    assert (read.texts, read.gaps) == (["main.tex", "defs.tex", "one.tex"], [])


def test_only_a_missing_part_of_the_text_is_needed():
    read = outline(r"\documentclass{a}\input{epsf}\begin{document}\iflong\input{more}\fi\input{intro}")
    assert [(gap.mention.name, gap.is_needed) for gap in read.gaps] == [
        ("epsf", False),
        ("more", False),
        ("intro", True),
    ]


def test_a_circle_and_a_deep_chain_are_refused():
    with pytest.raises(LeadcheckError, match=r"a.tex:2: .* circle: main.tex → a.tex → main.tex"):
        outline(r"\input{a}", a="\n\\input{main}")
    with pytest.raises(LeadcheckError, match="limit of 20 levels"):
        outline(r"\input{f0}", **{f"f{number}": rf"\input{{f{number + 1}}}" for number in range(30)})


def test_an_entry_of_amsrefs_claims_what_its_bibtex_does():
    fields = "title={Deep learning}, journal={Nature}, volume={521}, date={2015}, pages={436--444}"
    latex = (
        rf"\cite{{a}}\begin{{biblist}}\bib{{a}}{{article}}{{author={{LeCun, Yann}},author={{Bengio, Y.}}, {fields}}}"
    )
    (lead,) = parse_bytes(latex.encode(), "a.tex").leads
    (same,) = parse_bytes(f"@article{{a, author={{LeCun, Yann and Bengio, Y.}}, {fields}}}".encode(), "a.bib").leads
    assert (lead.claim, lead.cite_keys) == (same.claim, ("a",))
    assert outline(latex).listed_keys == {"a"}


def test_the_book_of_an_amsrefs_chapter_is_no_title():
    _, item = read_blocks(r"\bib*{b}{book}{title={B}}\bib{a}{article}{title={Zeta}, book={title={Caches}}}")
    assert {part.label: part.text.text for part in item.parts} == {"title": "Zeta", "booktitle": "Caches"}
