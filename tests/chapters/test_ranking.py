"""Which passages of a source are shown for a sentence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leadcheck.chapters.ranking.pieces import LONGEST
from leadcheck.chapters.ranking.scoring import best_passages
from leadcheck.model.source_text import Block, BlockKind, SourceText


def ranked(sentence, *blocks, limit=3):
    source = SourceText(tuple(Block(each) if isinstance(each, str) else each for each in blocks), "its text")
    return best_passages(source, [sentence], limit)[0]


def marked(text, marks):
    return [text[start:end] for start, end in marks]


@pytest.mark.parametrize(
    ("sentence", "text", "words"),
    [
        ("It evicts blocks", "The eviction of a block is rare.", ["eviction", "block"]),
        ("A speedup", "The speed-up is small.", ["speed-up"]),
        ("A scheduler", "The sched\xad uler waits.", ["sched\xad uler"]),
        ("A naive one", "It is naïve.", ["naïve"]),
        ("14000 of them", "There are 14,000 in all.", ["14,000"]),
        ("By 2.60x", "It gains 2.6× there.", ["2.6×"]),
        ("快 ２.６ 倍", "It gains 2.6x there.", ["2.6x"]),
        ("A threefold rise", "It gains 3× there.", ["3×"]),
        ("快九倍", "It is nine times as good.", ["nine times"]),
        ("共 6710 亿", "It has 671B in all.", ["671B"]),
        ("在A100上测得", "It ran on an A100.", ["A100"]),
        ("吞吐更高", "Throughput doubles.", ["Throughput"]),
        ("The latency", "尾延迟很低。", ["延迟"]),
        ("按页换出", "系统会换出旧块。", ["换出"]),
    ],
)
def test_a_term_matches_its_other_spellings(sentence, text, words):
    (passage,) = ranked(sentence, "Nothing here.", text)
    assert (passage.text, marked(passage.text, passage.marks)) == (text, words)


@pytest.mark.parametrize(
    "sentence",
    [
        "", "It is of the", "Bananas ripen", "See [12]", "见【12】", "见［12］", "As in Kwon et al. (2023)",
        "As in (Kwon and Li, 2023)", "As in (Kwon, 2023)", r"As in \citep{kwon}", "At https://example.org/kwon",
    ],
)  # fmt: skip
def test_stop_words_and_citations_match_nothing(sentence):
    assert ranked(sentence, "It is the work of Kwon and Li, who tried 12 settings in 2023.") == []


@pytest.mark.parametrize(
    ("sentence", "worse", "better"),
    [
        ("It saves 40%", "It saves 40 ms.", "It saves 40%."),
        ("A draft model", "The model is a draft.", "There is a draft model."),
        ("Pages", Block("Pages help.", section="2 Related Work"), Block("Pages help.", section="3 Design")),
        ("Pages", "They add pages.", "We add pages."),
    ],
)
def test_the_closer_passage_comes_first(sentence, worse, better):
    first = ranked(sentence, worse, better, *["Nothing here."] * 10)[0]
    assert Block(first.text, section=first.section) == (Block(better) if isinstance(better, str) else better)


def test_an_acronym_and_its_long_form_find_each_other():
    blocks = ("We measure the time to first token (TTFT).", "TTFT halves.", "The first token comes soon.")
    assert blocks[1] in [each.text for each in ranked("The time to first token", *blocks)]
    assert blocks[2] in [each.text for each in ranked("TTFT", *blocks)]


def test_a_row_is_found_by_its_header_and_comes_with_it():
    rows = [
        Block("Zeta | 95", BlockKind.ROW, "5 Results", 7, header, "Table 2: One GPU.")
        for header in ("System | Memory", "System | Latency")
    ]
    first = ranked("The latency of Zeta is 95", *rows)[0]
    assert (first.header, first.caption, first.section, first.page) == (rows[1].header, rows[1].caption, "5 Results", 7)
    assert marked(first.header, first.header_marks) == ["Latency"]


def test_a_passage_takes_in_its_neighbours_within_its_block_only():
    assert [each.text for each in ranked("pages", "Before. Pages help. After.", "Next.")] == [
        "Before. Pages help. After."
    ]


def test_the_sentence_is_marked_where_a_passage_matches_it():
    sentence = "Zeta 的吞吐很高"
    (passage,) = ranked(sentence, "Zeta has more throughput.")
    assert marked(sentence, passage.sentence_marks) == ["Zeta", "吞吐"]


def test_a_word_at_the_end_of_a_very_long_sentence_is_found():
    (passage,) = ranked("pages", "filler, " * 300 + "and pages.")
    assert passage.text.endswith("and pages.")


_TEXTS = st.lists(st.sampled_from(["page", "Cache", " ", ". ", "。", "缓存", "2.5×", "[1]", "x" * 150, "\n", "“"]))


@settings(deadline=None)
@given(st.lists(_TEXTS.map("".join), max_size=3))
def test_passages_are_short_and_apart_and_in_the_sources_own_words(texts):
    blocks = [Block(text, page=page) for page, text in enumerate(texts)]
    passages = ranked("The page cache, 缓存, 2.5x", *blocks, limit=50)
    for page, text in enumerate(texts):
        assert sum(len(each.text) for each in passages if each.page == page) <= len(text)
    for each in passages:
        assert len(each.text) <= LONGEST
        assert each.text in texts[each.page]
        offsets = [offset for mark in each.marks for offset in mark]
        assert offsets == sorted(set(offsets))


def test_a_number_in_a_row_has_the_unit_of_its_column():
    rows = [
        Block(row, BlockKind.ROW, header="System | Memory (GB) | Wait (ms)") for row in ("A | 95 | 7", "B | 7 | 95")
    ]
    assert ranked("It takes 95 ms", *rows)[0].text == "B | 7 | 95"
