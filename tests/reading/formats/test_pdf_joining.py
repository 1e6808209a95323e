import pytest

from leadcheck.reading.formats.pdf.blocks import read_blocks
from leadcheck.reading.formats.pdf.glyphs import readable
from leadcheck.reading.formats.pdf.joining import Joiner
from leadcheck.reading.formats.pdf.lines import Line
from leadcheck.reading.formats.pdf.lists import find_lists


def lines_of(text, link=""):
    links = (link,) if link else ()
    return [Line(words, 1, 72, 300, 100 + 12 * row, 10, links=links) for row, words in enumerate(text.split("|"))]


def join(text, link="", elsewhere="None"):
    lines = lines_of(text, link)
    joined = Joiner([*lines, *lines_of(elsewhere)]).join(lines)
    return joined.text, not (joined.doubts or joined.loose_hyphens)


@pytest.mark.parametrize(
    ("broken", "whole"),
    [
        ("Hans Uszkor-|eit", "Hans Uszkoreit"),
        ("deep learn-|ing", "deep learning"),
        ("an LLM-|based agent", "an LLM-based agent"),
        ("few-|shot learners", "few-shot learners"),
        ("Information Pro-|cessing", "Information Processing"),
        ("Eve|nt detection", "Event detection"),
        ("plugged in|to it", "plugged in to it"),
        ("a data|set", "a data set"),
        ("pages 11–|19", "pages 11–19"),
        ("GPT-|4 report", "GPT-4 report"),
        ("深度学习|研究综述", "深度学习研究综述"),
        ("深度学习[J].|计算机学报", "深度学习[J]. 计算机学报"),
        ("https://doi.org/10.1007/s11168-|004-7431-3.", "https://doi.org/10.1007/s11168-004-7431-3."),
        ("doi: 10.1371/journal.|pcbi.1002384.", "doi: 10.1371/journal.pcbi.1002384."),
        ("doi: 10.|1109/|CVPR.2016.90", "doi: 10.1109/CVPR.2016.90"),
        ("doi:10.1016/S0896-6273|(03)00149-1", "doi:10.1016/S0896-6273(03)00149-1"),
        ("URL ht|tps://arxiv.org/abs/2304.|05128.", "URL https://arxiv.org/abs/2304.05128."),
        ("https:|//doi.|org/10.1038/nature14539|(2015).", "https://doi.org/10.1038/nature14539 (2015)."),
        ("arXiv:2304.05128.|12, 14", "arXiv:2304.05128. 12, 14"),
        ("https://example.org/a.|Accessed 2020-01-01.", "https://example.org/a. Accessed 2020-01-01."),
        ("https://example.org/a,|2020.", "https://example.org/a, 2020."),
        ("https://example.org/a|https://example.org/b", "https://example.org/a https://example.org/b"),
        ("10.1145/3382734.3405749|arXiv:2006.10494", "10.1145/3382734.3405749 arXiv:2006.10494"),
    ],
)
def test_sure_joints(broken, whole):
    assert join(broken) == (whole, True)


@pytest.mark.parametrize(
    "broken",
    [
        "a data-|store",
        "anti-|retroviral",
        "Flash-|Attention",
        "10.1109/CVPR.2016.|90",
        "10.1109/CVPR.|2016.",
        "10.1000/jour-|nal.1",
    ],
)
def test_uncertain_joints_are_marked(broken):
    assert not join(broken)[1]


@pytest.mark.parametrize("spelling", ["datastore", "data-store"])
def test_the_document_settles_a_hyphen(spelling):
    assert join("A data-|store", elsewhere=f"Our {spelling} is small") == (f"A {spelling}", True)


@pytest.mark.parametrize(
    ("broken", "doi", "rest"),
    [
        ("10.1109/CVPR.2016.|90", "10.1109/CVPR.2016.90", ""),
        ("10.1000/jour-|nal.1", "10.1000/journal.1", ""),
        ("10.1109/CVPR.2016.90.|12", "10.1109/CVPR.2016.90", ". 12"),
    ],
)
def test_a_link_settles_an_address(broken, doi, rest):
    assert join(broken, f"https://doi.org/{doi}") == (doi + rest, True)


@pytest.mark.parametrize(
    ("drawn", "seen"),
    [
        ("eﬃcient", "efficient"),
        ("e\x1ecient", "efficient"),
        ("\ud835\udc58-means", "k-means"),
        ("a\ud835", "a\ufffd"),
        ("参考⽂献", "参考文献"),
    ],
    ids=range(5),
)
def test_glyphs_become_characters(drawn, seen):
    assert readable(drawn) == seen


def test_a_chinese_list():
    page = lines_of(
        "参 考 文 献|［1］周志华. 机器学习[M]. 北京: 清华大学|出版社, 2016.|［2］李航. 统计学习方法[M]. 2012."
    )
    [found] = find_lists(read_blocks([page]))
    assert [(entry.number, len(entry.lines)) for entry in found.entries()] == [(1, 2), (2, 1)]
