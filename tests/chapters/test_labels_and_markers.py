"""The many ways to label an entry and to point at it, and the numbers that only look like markers."""

import pytest

from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.chapters.rules.structure import check_structure
from leadcheck.reading import parse_bytes
from leadcheck.settings import DocPolicy

ONE = "J. Doe, R. Roe. One: A Cache for All. arXiv:2401.00001, 2024."
TWO = "P. Poe, J. Doe. Two: A Cache for None. arXiv:2401.00002, 2024."
LABELS = [
    *(
        "〔N〕",
        "〖N〗 ",
        "⟦N⟧ ",
        "〈N〉",
        "《N》",
        "{N} ",
        "<N> ",
        "(N) ",
        "（N）",
        "[[N]] ",
        "^N^ ",
        "**[N]** ",
        "**N.** ",
    ),
    *("N ", "#N ", "N: ", "N - ", "[ N ] "),
    *("[Ref. N] ", "Ref. N: ", "[文献N] ", "文献N：", "- 〔N〕", "[]{#rN}[N] "),
    *('<a id="rN"></a>[N] ', '<a name="rN">[N]</a> ', '<span id="rN">[N]</span> ', '<a id="rN"></a>N. '),
]


def listed(label="N. "):
    return f"\n\n## References\n\n{label.replace('N', '1')}{ONE}\n{label.replace('N', '2')}{TWO}\n"


def cited(text, label="c.md"):
    passages = read_chapter(text.encode(), label).passages
    citations = (each for passage in passages if not passage.is_reference for each in passage.citations)
    return [each.entries[0].name[:3] if each.entries else each.written for each in citations]


@pytest.mark.parametrize("label", [*LABELS, "[RN] "])
def test_a_label_is_no_part_of_a_lead(label):
    claims = [lead.claim for lead in parse_bytes(listed(label).encode(), "leads.md").leads]
    assert [(each.name, each.authors[0]) for each in claims] == [("", "J. Doe"), ("", "P. Poe")]


@pytest.mark.parametrize("label", LABELS)
def test_a_marker_finds_its_entry_under_any_label(label):
    assert cited("It is fast [2]." + listed(label)) == ["Two"]


@pytest.mark.parametrize(("label", "key"), [("[Poe2024]", "Poe2024"), ("[b]", "b"), ("(ii)", "ii")])
def test_an_entry_may_go_by_a_key(label, key):
    assert cited(f"It is fast [{key}] [sic].\n\n## References\n\n{label} {TWO}\n") == ["Two"]


def test_a_label_may_be_bold_with_its_entry():
    assert cited(f"It is fast [2].\n\n## References\n\n**[2] {TWO}**\n") == ["Two"]


def test_a_venue_in_brackets_is_no_key():
    assert parse_bytes(f"- [ICML2024] {TWO}".encode(), "leads.md").leads[0].claim.venue == "ICML"


def test_a_letter_and_a_number_are_a_label_only_in_a_list_that_counts():
    def names(text):
        return [lead.claim.name for lead in parse_bytes(text.encode(), "leads.md").leads]

    assert names("- [R1] One — arXiv:2401.00001\n- [R2] Two — arXiv:2401.00002\n") == ["One", "Two"]
    assert names("- [Z5] A Cache for All Requests, arXiv:2401.00001\n") == ["Z5"]
    assert cited("It is fast [R1-R2], as [Z5] is [R7]." + listed("[RN] ")) == ["One", "Two", "[R7]"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It is fast 〔1, 2〕.", ["One", "Two"]),
        ("It is fast [Ref. 2].", ["Two"]),
        ("It is fast [[2]](#r2).", ["Two"]),
        ("It is fast<sup>[1](#r1),[2](#r2)</sup>.", ["One", "Two"]),
        ("It is fast ([2](#r2)).", ["Two"]),
        ("Zeta (1) is fast, and Eta (2) is small.", ["One", "Two"]),
        ("Doe et al. (2) found it fast (*1*, *2*).", ["Two", "One", "Two"]),
        ("它很快（2），见文献1。", ["Two", "One"]),
        ("It is fast^2^, as ref. 1 says.", ["Two", "One"]),
        ("It needs (1) a cache and (2) a queue.", []),
        ("It has two parts: (1) a cache; (2) a queue (1).", ["One"]),
        ("By Eq. (1) and step (2), it takes O(1) time and $x^{2}$ space.", []),
        ("See Figure [1](#f1) for the largest batch (64).", []),
        ("It is fast [1] with few workers (2).", ["One"]),
    ],
)
def test_markers(text, expected):
    assert cited(text + listed()) == expected


def test_round_brackets_cite_nothing_without_a_list():
    assert cited("It is fast (1).") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"It is fast.^[{ONE}] It is small.^[See {TWO}]", ["One", "Two"]),
        ("It is fast.^[" + ONE.replace(" One", "\nOne") + "]", ["One"]),
        (f"| a | b |\n|---|---|\n| fast^[{ONE}] | 2 |", ["One"]),
        ("It is fast.^[As the list [2] has it.]" + listed(), ["Two", "Two"]),
        ("It is fast.^[Or so it seems.]", []),
        ("It is fast^[2]^." + listed(), ["Two"]),
    ],
)
def test_inline_notes(text, expected):
    assert cited(text) == expected


def test_an_inline_note_leaves_its_sentence_whole_and_code_alone():
    passages = read_chapter(b"Zeta^[A remark. And more.] runs `a^[b]` fast.", "c.md").passages
    assert [each.text for each in passages] == ["Zeta[^inline-1] runs a^[b] fast.", "A remark. And more."]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("It is fast (see the first)." + listed(), [5]),
        ("It is fast [1]." + listed(), []),
        ("It is fast (Doe and Roe, 2024)." + listed(), []),
        ("It is [fast](https://arxiv.org/abs/2401.00001)." + listed(), []),
        ("It is fast.", []),
        (listed(), []),
    ],
)
def test_a_list_that_nothing_cites_is_reported(text, lines):
    hits = check_structure(read_chapter(text.encode(), "c.md"), DocPolicy())
    assert [(hit.rule, hit.place.line) for hit in hits] == [("references-not-cited", line) for line in lines]


@pytest.mark.parametrize(
    ("latex", "printed"),
    [
        (r"\qty{91}{\percent}", "91%"),
        (r"\SI[round-mode=places]{2.5}{\times}", "2.5×"),
        (r"\SI{30}{\%}", "30%"),
        (r"\qty{80}{\giga\byte\per\second}", "80 GB/s"),
        (r"\qty{40}{\token\per\s}", "40 token/s"),
        (r"\SIrange{2}{4}{\times}", "2–4×"),
        (r"\qtylist{1;2}{\ms}", "1 ms, 2 ms"),
        (r"\numrange{10}{20}", "10–20"),
        (r"\num{1.5e6}", "1500000"),
        (r"\num{1.23(4)}", "1.23"),
        (r"\qty{5 +- 1}{ms}", "5±1 ms"),
        (r"\SI{3}[\$]{}", "$3"),
        (r"8~\si{\gibi\byte}", "8 GiB"),
        (r"\sisetup{detect-all}7", "7"),
        (r"$\qty(a)$", "(a)"),
    ],
)
def test_siunitx(latex, printed):
    text = rf"\documentclass{{article}}\begin{{document}}It is {latex} here.\end{{document}}"
    assert read_chapter(text.encode(), "c.tex").passages[0].text == f"It is {printed} here."
