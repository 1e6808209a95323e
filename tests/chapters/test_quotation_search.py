"""Quoted words are found whatever the typesetting did to them, and not if a word or a number differs."""

from dataclasses import replace

import pytest

from leadcheck.chapters.quotations.stated import look_in
from leadcheck.model.source_text import Block, BlockKind, SourceText

PAPER = SourceText(
    (
        Block("The ﬁrst cache [3, 7] is not shared, as trials12,13 show (Doe et al., 2020) again.", section="Design"),
        Block("A naïve sched- uler wastes 2.5× more of the $\\alpha$ budget on 1,024 requests.", section="Design"),
        Block("It is impossible to say why a small pool of workers", section="Results", page=3),
        Block("Table 2: Waiting times", BlockKind.CAPTION, page=4),
        Block("4 | 9", BlockKind.ROW, page=4),
        Block("keeps its queue short. Batches of 2–4 are best.", section="Results", page=4),
        Block("We leave the rest to others.", section="Results", page=4),
    ),
    "its text",
    is_whole=True,
)


@pytest.mark.parametrize(
    "words",
    [
        "the first cache is not shared,",
        "The first cache [3, 7] is not shared",
        "is not shared, as trials show again",
        "[t]he first cache[s] is [sic] not shared",
        "[that store] is not shared … again",
        "The first cache [is] not shared . . . wastes 2.5x more",
        "A naive scheduler wastes 2.5× more of the α budget on 1024 requests",
        "more of the $a$ budget",
        "a small pool of workers keeps its queue short",
        "Batches of 2-4 are best. We leave the rest to others.",
    ],
)
def test_found(words):
    assert look_in(PAPER, words).outcome == "found"


@pytest.mark.parametrize(
    "words",
    [
        "The first cache is shared",
        "The first cache is … shared",
        "The first cache [is] shared",
        "The first cache [3, 7] not shared",
        "The second cache is not shared",
        "scheduler wastes 25× more",
        "A naive scheduler wastes 2",
        "Batches of 24 are best",
        "possible to say why a small pool",
        "Batches of 2–4 are not best",
        "keeps its queue short … The first cache",
    ],
)
def test_absent(words):
    assert look_in(PAPER, words).outcome == "absent"


def test_says_where_the_words_or_the_nearest_stand():
    found = look_in(PAPER, "a small pool of workers keeps its queue")
    assert (found.section, found.page, found.passage) == ("Results", 3, "")
    assert "keeps its queue short" in look_in(PAPER, "keeps its queue long").passage
    assert not look_in(PAPER, "nothing of this kind was ever written").passage


def test_a_part_of_a_work_proves_no_absence():
    assert look_in(SourceText(PAPER.blocks, "the abstract"), "The second cache is shared").outcome == "unread"


@pytest.mark.parametrize(
    "words", ["第一个 cache 不共享", "Der erste Speicher ist nicht geteilt", "Первый кэш не общий"]
)
def test_another_language_is_a_translation(words):
    assert look_in(PAPER, words).outcome == "translated"


def test_a_chinese_source():
    source = SourceText((Block("我们发现，缓存并不能共享[3]，因此吞吐下降了２０％。"),), "its text", is_whole=True)
    assert look_in(source, "缓存并不能共享,因此……下降了20%").outcome == "found"
    assert look_in(source, "缓存并能共享").outcome == "absent"
    assert look_in(source, "the cache cannot be shared").outcome == "translated"


@pytest.mark.parametrize(
    ("words", "hidden"),
    [
        ("The queue is … shorter under load", "not, in any of our trials"),
        ("… scale to many machines", "doesn't scale"),
        ("The queue is [not] shorter under load", ""),
        ("shorter under load … The cache is small", ""),
        ("The cache is … cheap to run", ""),
    ],
)
def test_a_negation_that_an_ellipsis_hides_is_kept_as_evidence(words, hidden):
    text = (
        "The queue is not, in any of our trials, shorter under load. We saw that it doesn't scale to many machines. "
        "The cache is small, and not only fast but cheap to run."
    )
    found = look_in(replace(PAPER, blocks=(Block(text),)), words)
    assert (found.outcome, bool(found.passage), hidden in found.passage) == ("found", bool(hidden), True)
