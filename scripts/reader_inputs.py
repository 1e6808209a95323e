"""The inputs of the drill `readers`: small files to mutate, and shapes that can be grown to any size."""

from __future__ import annotations

import string
from collections.abc import Callable, Iterator
from typing import NamedTuple

from documents import pdf_of, word_of, word_paragraph

SEEDS = {
    "list.md": """\
# Leads

## Caches (OSDI 2022)
- **Zeta** — arXiv:2301.00001, ICML 2024: a *fast* cache
  - Authors: Jane Doe, Wei Li et al.
  - [code](https://github.com/acme/zeta "Zeta") and [pdf][z]
1. Eta / Theta — Acme official repo <!-- later -->
> - "Iota: Small Caches" (Doe & Roe, 2021), doi:10.1234/abc.5

| Name | First Author | Venue/Year | Link |
|---|---|---|---|
| Kappa | Doe | NSDI '23 | <https://example.org/kappa> |

### Lambda
标题：Lambda Caches
作者：李伟、Jane Doe

```bibtex
@misc{mu, title = {Mu}, eprint = {2301.00002}}
```

## Rejected
- "Nu", unless a source is found

[z]: https://arxiv.org/pdf/2301.00001v2
""",
    "answer.md": """\
Zeta adds a cache[1,2], and Eta (Doe et al., 2021) evicts from it<sup>2</sup>【1-2】.[^a]
See [Theta](https://arxiv.org/abs/2301.00003), or `Iota` in arXiv:2301.00004.

## References
[1] J. Doe and R. Roe, "Zeta: A Fast Cache," in Proc. OSDI, vol. 3, pp. 1-12, 2022.
[2] Doe, J., Roe, R., ... Li, W. (2021). Is Eta enough? *Journal of Caches*, 4(2), 5–9. https://doi.org/10.1234/x

[^a]: https://example.org/eta
""",
    "references.txt": """\
REFERENCES

1. Doe J, Roe R. Zeta: a fast ca-
   che. J Caches. 2020;4(2):5-9. doi:10.1234/
   abc.5
2. Doe, J., Roe, R.: Eta. In: Li, W. (ed.) CACHE 2019. LNCS, vol. 1, pp. 1–9. Springer (2019)
[WH18] 李伟, 王芳, 等. 缓存综述[J]. 计算机学报, 2018, 41(2): 1-9.
Doe, Jane. 2017. “Theta.” Caches 3 (1): 1–9.
Title: Iota
Year: 2016
""",
    "works.bib": """\
@string{osdi = "Proc. OSDI"}
% a comment
@inproceedings{doe22, title = {{Zeta}: A \\emph{Fast} Cache for $n^2$}, author = {D{\\"o}e, Jane and others},
  booktitle = osdi # " 2022", year = 2022, pages = {1--12}, doi = {10.1234/a\\_b}}
@comment{nothing}
@misc(roe, title = "Eta", howpublished = {\\url{https://example.org/eta}}, crossref = {doe22})
""",
    "works.csv": 'Name,Title,Authors,Year,Link\nZeta,"Zeta: A ""Fast""\nCache","Doe, J.; Li",2022,2301.00001\nEta,,,\n',
    "works.tsv": "Paper\tVenue/Year\tDOI\nZeta\tOSDI 2022\t10.1234/abc\nEta\t\thttps://example.org/eta\n",
    "works.json": """\
{"topic": "caches", "papers": [
  {"paperTitle": "Zeta \\u00e9\\n", "authors": ["Jane Doe", {"name": "Li"}], "year": 2022, "ids": {"doi": "10.1234/a"}},
  {"id": "roe", "type": "article", "title": "Eta", "author": [{"family": "Roe"}], "issued": {"date-parts": [[2021]]}},
  "Theta — 2301.00001", null, true, -1.5e3]}
""",
    "works.jsonl": '{"name": "Zeta", "arxiv": "2301.00001"}\n{"title": "Eta", "url": "https://example.org/eta"}\n',
    "works.ris": "TY  - JOUR\nAU  - Doe, J.\nTI  - Zeta: A Fast\n  Cache\nPY  - 2022///\nDO  - 10.1234/a\nER  - \n",
    "works.yaml": """\
references:
  - &zeta {id: doe, type: article, title: "Zeta: A Cache", author: [{family: Doe}], issued: 2022-01-02}
  - <<: *zeta
    title: >
      Eta
  - Theta — 2301.00001
---
name: !!str Iota
""",
    "answer.html": """\
<!doctype html><title>Caches</title><style>p {}</style><h2>Sources</h2><!-- hidden -->
<p>Zeta&nbsp;is fast<sup><a href="#r1">1</a></sup>.<ol start="2"><li><b>Eta</b> &mdash;
<a href="https://arxiv.org/abs/2301.00001">paper</a><ul><li>Year: 2023</ul></ol>
<table><tr><th>Name<th colspan="2">Link<tr><td rowspan="2">Theta<td>10.1234/a<br>OSDI 2022</table><pre>code</pre>
""",
    "paper.tex": r"""\documentclass{article}\newcommand{\sys}[1]{Zeta#1}\begin{document}\section{Caches}\label{a}
\sys{} is $2\times$ as fast~\cite[p.~3]{doe,roe}\footnote{\url{https://example.org/a_b}}. % a comment
\begin{tabular}{ll} Eta & \href{https://arxiv.org/abs/2301.00001}{paper} \\ \end{tabular}\verb|{|
\begin{thebibliography}{9}\bibitem[D{\"o}e(2022)]{doe} J.~D{\"o}e. \newblock Zeta: A cache.
\newblock In {\em OSDI}, 2022.
\end{thebibliography}\end{document}
""",
    "paper.bbl": r"""\refsection{0}\datalist[entry]{nty}\entry{doe}{article}{}\name{author}{1}{}{{{hash=a}{family={Doe},
given={Jane}}}}\field{title}{Zeta}\field{year}{2022}\verb{doi}
\verb 10.1234/a
\endverb\endentry\enddatalist\endrefsection
""",
    "paper.pdf": """\
Zeta adds a cache [1], and Eta evicts from it [2].

References

[1] J. Doe and R. Roe. Zeta: A fast ca-
    che. In Proc. OSDI, pages 1-12, 2022. doi:10.1234/
    abc.5
[2] Doe, J. (2021). Is Eta enough? Journal of Caches, 4(2), 5-9.

A Appendix
""",
    "paper.docx": """\
<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>References</w:t></w:r></w:p>
<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr><w:r><w:rPr><w:i/></w:rPr>
<w:t>Zeta</w:t><w:tab/><w:t>2301.00001</w:t><w:footnoteReference w:id="2"/></w:r></w:p>
<w:tbl><w:tr><w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p><w:r><w:t>Eta</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
<w:p><w:r><w:fldChar w:fldCharType="begin"/><w:instrText>ADDIN ZOTERO_ITEM CSL_CITATION {"citationItems": [{"id": 1,
"itemData": {"title": "Theta", "author": [{"family": "Doe"}]}}]}</w:instrText><w:fldChar w:fldCharType="separate"/>
<w:t>(Doe)</w:t><w:fldChar w:fldCharType="end"/></w:r></w:p>
""",
}
# The same two files, to be damaged byte by byte.
SEEDS["raw.pdf"] = pdf_of(SEEDS["paper.pdf"].split("\n")).decode("latin-1")
SEEDS["raw.docx"] = word_of(SEEDS["paper.docx"]).decode("latin-1")

# What a mutation may put in.
SPLINTERS = (
    *string.punctuation, *"“”‘’—–…【】［］（）《》，。：；²①٣İßé\t\n\r\f\u00a0\u200b\u0301\u2028", "\n\n", "    ",
    "```", "~~~", "**", "<!--", "-->", "<sup>", "<br>", "&amp;", "&#0;", "](", "[1]", "[^", "\n- ", "\n# ", "\n---\n",
    "\n|-|-|\n", "@misc{", "\\u", "\\ud800", "null", "[]", "{}", '""', " et al.", " and ", "In ", "2022", "9" * 30,
    "arXiv:", "doi:", "https://", "http://[", "Title:", "pp. ",
)  # fmt: skip


class Shape(NamedTuple):
    """A file that is a start, a unit that is repeated, and an end. "§" in the unit becomes the copy's number."""

    name: str
    file: str
    start: str
    unit: str
    end: str = ""
    copies: int = 9_000

    def text(self, copies: int) -> str:
        """The file's text with so many copies of the unit."""
        return self.start + "".join(self.unit.replace("§", str(10_000 + n)) for n in range(copies)) + self.end


def _json_string(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("\t", "\\t")


# Where a run may stand: the file, the text before and after it, and how the format wants it escaped.
_PLACES: dict[str, tuple[str, str, str, Callable[[str], str]]] = {
    "an entry": ("a.md", "# Leads\n\n- Zeta ", " cache — arXiv:2301.00001\n", str),
    "a line of its own": ("a.md", "# Leads\n\n", "x\n", str),
    "a heading": ("a.md", "## Zeta ", " cache\n\n- Link: arXiv:2301.00001\n", str),
    "a sentence": ("a.md", "We saw that Zeta ", " is described in arXiv:2301.00001.\n", str),
    "a reference": ("a.txt", "References\n\n[1] Doe, J. (2020). A fast ", " cache. J. Caches, 4(2), 5-9.\n", str),
    "a table's cell": ("a.md", "| Paper | Link |\n|-|-|\n| Zeta ", " cache | 2301.00001 |\n", str),
    "a BibTeX title": ("a.bib", "@article{a, year = 2020, title = {Zeta ", " cache}}\n", str),
    "BibTeX authors": ("a.bib", "@article{a, title = {Zeta}, author = {Doe ", " Roe}}\n", str),
    "a CSV cell": ("a.csv", 'title,authors\nZeta,"Doe ', ' Roe"\n', lambda run: run.replace('"', '""')),
    "a LaTeX item": ("a.bbl", "\\begin{thebibliography}{9}\\bibitem{a} J. Doe. A fast ", " cache. 2020.\n", str),
    "an HTML entry": ("a.html", "<ul><li>Zeta ", " cache — arXiv:2301.00001</ul>\n", str),
    "a JSON value": ("a.json", '[{"title": "Zeta", "venue": "OSDI ', ' 2022"}]', _json_string),
}
_CHARACTERS = (*string.punctuation, *" \taA1“—（【字")
_PHRASES = (
    "[§]", "[1]", "[^§]", "[a](", "[a][b] ", "<a ", "<!--", "<sup>1</sup>", "*a ", "**a** ", "_a ", "`a` ", '"a" ',
    "(a) ", "{a}", "\\a{", "a, ", "a. ", "a: ", "a; ", "a — ", "a-", "a/", "Ab ", "Ab, ", "A. ", "Doe, J., ",
    "Ab and ", "AbC§ ", "2020 ", "(2020) ", "ICML 2020, ", "et al. ", "2301.§ ", "10.1234/§ ", "https://a.org/§ ",
)  # fmt: skip
_COPIES_OF_A_PHRASE = 2_000
_LINES = 3_000

_STRUCTURES = (
    ("one paragraph", "a.md", "", "Zeta§ is a fast cache, and more\n", "see arXiv:2301.00001\n"),
    ("one paragraph of citations", "a.md", "", "Zeta§ is described in arXiv:2301.§.\n"),
    ("one paragraph of markers", "a.md", "", "Zeta§ is fast[1].\n", "\n## References\n[1] arXiv:2301.00001\n"),
    ("markers, each with its source", "a.md", "", "Zeta§ is fast[^§].\n\n[^§]: arXiv:2301.§\n\n"),
    ("lists of sources", "a.md", "", "Zeta§ is fast[1].\n\nReferences\n\n[1] arXiv:2301.§\n\n"),
    ("entries", "a.md", "# Leads\n", "- Zeta§ — 2301.§\n"),
    ("copies of one entry", "a.md", "# Leads\n", "- Zeta — 2301.00001: note §\n"),
    ("bare names", "a.md", "# Leads\n", "- Zeta§\n"),
    ("features", "a.md", "# Leads\n- Zeta — 2301.00001\n", "- Zeta Part§ — official repo\n"),
    ("rejected names", "a.md", "# Rejected\n", '- "Zeta§"\n'),
    ("sub-bullets", "a.md", "- Zeta — 2301.00001\n", "  - a remark §\n"),
    ("labelled sub-bullets", "a.md", "- Zeta — 2301.00001\n", "  - Venue: Workshop §\n"),
    ("sub-bullets with identifiers", "a.md", "- Caches\n", "  - arXiv:2301.§\n"),
    ("an entry's further lines", "a.md", "- Zeta — 2301.00001\n", "  and so on §\n"),
    ("labelled lines", "a.txt", "", "Title: Zeta §\nYear: 2020\n"),
    ("references, one a line", "a.txt", "References\n", "Doe, J. (2020). Cache §. J. Caches, 4(2), 5-9.\n"),
    ("headings", "a.md", "", "## Zeta§\narXiv:2301.§\n"),
    ("fences", "a.md", "", "```\n- Zeta§ — 2301.§\n```\n"),
    ("unclosed fences", "a.md", "", "```python\n"),
    ("unclosed comments", "a.md", "", "<!-- a\n"),
    ("blank lines", "a.md", "- Zeta\n", " \n", "2301.00001\n"),
    ("quoted lines", "a.md", "", "> Zeta§\n"),
    ("table rows", "a.md", "| Name | Link |\n|-|-|\n", "| Zeta§ | 2301.§ |\n"),
    ("table cells", "a.md", "| Name | Link |\n|-|-|\n| Zeta | 2301.00001 ", "| a§ "),
    ("BibTeX entries", "a.bib", "", "@article{k§, title = {Zeta §}, year = 2020}\n"),
    ("unclosed BibTeX entries", "a.bib", "", "@article{k§, title = {Zeta §\n"),
    ("BibTeX fields", "a.bib", "@article{k, title = {Zeta},\n", "f§ = {a},\n", "}"),
    ("joined BibTeX strings", "a.bib", "@article{k, title = ", '"a" # ', '"b"}'),
    ("CSV rows", "a.csv", "name,link\n", "Zeta§,2301.§\n"),
    ("CSV cells", "a.csv", "name,link\nZeta,2301.00001", ",a§"),
    ("CSV columns", "a.csv", "name,link", ",a§", "\nZeta,2301.00001\n"),
    ("unclosed CSV quotes", "a.csv", "name,link\n", '"Zeta§,2301.§\n'),
    ("JSON objects", "a.json", "[", '{"name": "Zeta§", "arxiv": "2301.§"},', "{}]"),
    ("JSON keys", "a.json", '[{"name": "Zeta"', ', "k§": "a"', "}]"),
    ("JSON authors", "a.json", '[{"title": "Zeta", "authors": ["Li"', ', "Jane Doe"', "]}]"),
    ("RIS records", "a.ris", "", "TY  - JOUR\nTI  - Zeta §\nER  - \n"),
    ("RIS authors", "a.ris", "TY  - JOUR\nTI  - Zeta\n", "AU  - Doe, J.\n"),
    ("YAML records", "a.yaml", "", "- {name: Zeta§, arxiv: '2301.§'}\n"),
    ("YAML aliases", "a.yaml", "- &a {name: Zeta}\n", "- *a\n"),
    ("HTML entries", "a.html", "<ul>", "<li>Zeta§ — 2301.§\n"),
    ("HTML rows", "a.html", "<table><tr><th>Name<th>Link", "<tr><td>Zeta§<td>2301.§\n"),
    ("unclosed HTML tags", "a.html", "", "<p><b>Zeta§\n"),
    ("HTML links in a paragraph", "a.html", "<p>", '<a href="https://example.org/§">a</a>\n'),
    ("LaTeX bibliography items", "a.bbl", "\\begin{thebibliography}{9}\n", "\\bibitem{k§} J. Doe. Cache §. 2020.\n"),
    ("LaTeX citations", "a.tex", "", "Zeta§ is fast~\\cite{k§}.\n"),
    ("unclosed LaTeX groups", "a.tex", "", "\\emph{a\n"),
    ("LaTeX macros", "a.tex", "\\def\\a{b}", "\\a \\newcommand{\\b}{\\a}\n"),
    ("a PDF's references", "a.pdf", "References\n", "[§] J. Doe. Cache §. In Proc.\n    OSDI, 2020.\n"),
    ("a PDF's reference lists", "a.pdf", "", "References\n[1] J. Doe. Cache §. In Proc. OSDI, 2020.\n"),
    ("a PDF's text", "a.pdf", "", "Zeta§ is a fast cache, and more\n"),
    ("Word paragraphs", "a.docx", "", word_paragraph("Zeta§ — arXiv:2301.§")),
    ("Word runs", "a.docx", "<w:p>", "<w:r><w:rPr><w:b/></w:rPr><w:t>a§ </w:t></w:r>", "</w:p>"),
    ("broken JSON lines", "a.jsonl", "", '{"name": "Zeta§", \n'),
)


def shapes() -> Iterator[Shape]:
    """Every shape whose reading is timed."""
    yield Shape("reference-style links", "a.md", "", "- [Zeta§][r§]\n\n[r§]: https://arxiv.org/abs/2301.§\n\n")
    yield Shape("reference-style links on one line", "a.md", "", "[a][r] ", "\n\n[r]: https://example.org/a\n")
    for structure in _STRUCTURES:
        yield Shape(*structure)._replace(copies=_LINES)
    for place, (file, start, end, escaped) in _PLACES.items():
        for run in _CHARACTERS:
            yield Shape(f"{run!r} in {place}", file, start, escaped(run), end)
        for run in _PHRASES:
            yield Shape(f"{run!r} in {place}", file, start, escaped(run), end, _COPIES_OF_A_PHRASE)
