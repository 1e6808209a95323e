"""Reading figures in a chapter, and looking for them in a source."""

import pytest

from leadcheck.chapters.figures.quantities import Quantity
from leadcheck.chapters.figures.search import SourceFigures
from leadcheck.chapters.figures.stated import figures_in
from leadcheck.chapters.figures.voice import Voice, voice_of
from leadcheck.chapters.reader.chapter import read_chapter
from leadcheck.model.source_text import Block, BlockKind, SourceText

STATED = [
    ("It gains 2.7x, 41 % and 5 ms.", ["2.7×", "41%", "5 ms"]),
    ("It has 671B 参数 and saw 14.8T tokens.", ["671B parameters", "14.8T tokens"]),
    ("模型有 6710 亿参数，用了 14.8 万亿个 token。", ["671B parameters", "14.8T tokens"]),
    ("It saw 14.8 trillion.", ["14.8T"]),
    ("A 7B model with a 128K context.", ["7B parameters", "128000 tokens"]),
    ("They asked 1,200 adult participants.", ["1200 participants"]),
    ("They asked 1\u2009200 participants.", ["1200 participants"]),
    ("研究招募了 1200 名受试者。", ["1200 participants"]),
    ("A 2-bit cache fits in 80 GB.", ["2 bits", "80 GB"]),
    ("It took 2.788M H800 GPU hours and 1.5 seconds.", ["2.788M GPU hours", "1.5 s"]),
    ("It gains 3.2 percentage points, 即 3.2 个百分点。", ["3.2 points", "3.2 points"]),
    ("It has an F1 of 0.91, BLEU 28.4 and 5.6 perplexity.", ["0.91 F1", "28.4 BLEU", "5.6 perplexity"]),
    ("It is small. The 7B model is not.", ["7B parameters"]),
    ("It cost $5.6 million.", ["5.6M dollars"]),
    ("It is 2-4× or 5× to 6× faster.", ["2×", "4×", "5×", "6×"]),
    ("It is between 2 and 4 times faster.", ["2×", "4×"]),
    ("吞吐提高了 2～4 倍。", ["2×", "4×"]),
    ("It is 2x-3x faster.", ["2×", "3×"]),
    ("Sizes are 7B, 13B and 70B parameters.", ["7B parameters", "13B parameters", "70B parameters"]),
    ("It has 1.5-2 million images.", ["1.5M images", "2M images"]),
    ("速度是九倍或两倍，节省百分之四十。", ["9×", "2×", "40%"]),
    ("最高提升六倍多，约 3 倍，90% 以上。", [">6×", "≈3×", ">90%"]),
    ("节约 40% 的显存。", ["40%"]),
    ("A threefold gain: nine times faster, twice as cheap.", ["3×", "9×", "2×"]),
    ("It needs half the memory and an order of magnitude less time.", ["≈50%", "≈10×"]),
    ("It is faster by a factor of 2.7.", ["2.7×"]),
    ("It gains a factor of 1.1 to 18.8.", ["1.1×", "18.8×"]),
    ("Twelve thousand and three hundred forty-two patients came.", ["12342 patients"]),
    ("共有一万两千名患者。", ["12000 participants"]),
    ("It takes about 2-3 s, or under 5 ms.", ["≈2 s", "≈3 s", "<5 ms"]),
    ("In 2023, 41% agreed.", ["41%"]),
    ("It moved Llama 2 to 41%.", ["41%"]),
    ("It beats the rest by over 90%.", [">90%"]),
    ("| a | Speedup | F1 |\n|-|-|-|\n| b | 2.7 | 0.9 |", ["2.7×", "0.9 F1"]),
    ("Llama-2-70B runs on 8×A100, 4x H100 or Mixtral 8x7B with 3×3 tiles.", []),
    ("See Section 3.2, Table 12, pp. 14-19, Eq. (7.1), 式（7.2）, 表 7-2 and 第 12 章 [3, 14].", []),
    ("Python 3.11 and v2.5.1 came after the 1990s, and the 2020 models use it.", []),
    ("Two ideas and 3 steps were run three times, 20 years ago.", []),
    ("The aim is twofold, and the first half uses half-precision.", []),
    ("十分重要，一个想法，两三倍，数十倍。", []),
    ("It runs on DeepSeek 67B, Llama 2 70B and 在 LLaMA2-Chat 13B 上.", []),
    ("It spans 1e99 or 9e20 trillion.", []),
    ("With a 95% confidence interval.", []),
    ("GPT-4 and Claude 3.5 models use FP16 weights.", []),
]


@pytest.mark.parametrize(("text", "values"), STATED)
def test_the_figures_of_a_chapter(text, values):
    passage = read_chapter(text.encode(), "a.md").passages[-1]
    assert [each.quantity.spelling for members in figures_in(passage) for each in members] == values
    assert [Quantity.from_spelling(value).spelling for value in values] == values


def row(text, header="", caption=""):
    return Block(text, BlockKind.ROW, header=header, caption=caption)


def look_up(value, *blocks):
    blocks = tuple(Block(each) if isinstance(each, str) else each for each in blocks)
    return SourceFigures(SourceText(blocks, "its text")).look_up(value)


@pytest.mark.parametrize(
    ("value", "source", "outcome"),
    [
        ("2.7×", "It is 2.7 times faster.", "found"),
        ("2.7×", "It wins by a factor of 2.7.", "found"),
        ("2.7×", r"It gains $2.70\times$ here.", "found"),
        ("2.7×", r"It gains \textbf{2.7}$\times$ here.", "found"),
        ("2.7×", "It gains ×2.7 here.", "found"),
        ("2.7×", "It gains 2,7\u2009× here.", "found"),
        ("2×", r"It gains 2$\sim$3x here.", "found"),
        ("2×", "Gains of 2--3x.", "found"),
        ("7×", "Gains of 7 to 8-fold.", "found"),
        ("1200 tokens/s", "It serves 1,200 tokens per second.", "found"),
        ("4×", "It has 4x4 tiles.", "absent"),
        ("3×", "It gives a three-fold gain.", "found"),
        ("2×", "It doubles the rate.", "found"),
        ("41.2%", r"It saves 41.2 $\pm$ 0.3\% of it.", "found"),
        ("20%", "It drops 10, 20, and 30% of them.", "found"),
        ("1.5 s", "It waits 1500 ms.", "found"),
        ("91%", "It has an F1 of 0.91.", "found"),
        ("0.91 F1", "Its F1 score is 91%.", "found"),
        ("671B parameters", "It has 671 billion total parameters.", "found"),
        ("70B parameters", "We use Llama-2-70B.", "found"),
        ("128000 tokens", "The context length is 131,072.", "found"),
        ("10000 participants", "We saw 10 000 patients.", "found"),
        ("120 participants", "The cohort (n = 120) was split.", "found"),
        ("12342 visits", "It covers 12, 342 visits.", "found"),
        ("0.4 hours", "They wait 0.4 (IQR 0.2, 1.3) hours.", "found"),
        ("0.4 hours", "Wait (h) 0.4 1.9 2.2 Fee (CNY) 25 40 45", "found"),
        ("25 hours", "Wait (h) 0.4 1.9 2.2 Fee (CNY) 25 40 45", "unsure"),
        ("≈3×", "It gains 2.9×.", "found"),
        (">90%", "It saves 93.3%.", "found"),
        (">90%", "It saves 89.9%.", "absent"),
        ("3×", "It gains 2.9×.", "rounded"),
        ("2.6×", "It gains 2.9×.", "absent"),
        ("2.9×", "It gains 3×.", "absent"),
        ("48%", "It needs half of it.", "absent"),
        ("41×", "It saves 41%.", "absent"),
        ("9×", "See Table 9 and [9] for the 9 layers.", "absent"),
        ("2.7×", "The ratio was 2.7 in all.", "unsure"),
        ("25%", "It is 1.25× faster.", "unsure"),
        ("20%", "It is 1.25× faster.", "unsure"),
        ("1.25×", "It is 25% faster.", "unsure"),
        ("3.2 points", "It gains 3.2%.", "unsure"),
        ("1200 participants", "It has 1,200 images.", "unsure"),
        ("7B tokens", "It has 7B parameters.", "unsure"),
        ("1200 participants", "It waits 1,200 ms.", "absent"),
        ("2.7×", row("Ours | 2.7 | 41", "System | Speedup | Memory (GB)"), "found"),
        ("41 GB", row("Ours | 2.7 | 41", "System | Speedup | Memory (GB)"), "found"),
        ("41×", row("Ours | 2.7 | 41", "System | Speedup | Memory (GB)"), "absent"),
        ("1.5 s", row("Latency (ms) | 1500 | 900", "Measure | A | B"), "found"),
        ("41.5%", row("Ours | 41.5", "System | Test", "Table 2: Errors, in %."), "found"),
        ("41.5%", row("Ours | 41.5", "System | Test"), "unsure"),
        ("0.91 F1", row("Ours | 91.0 | 88.0", "System | F1 | Recall"), "found"),
        ("0.88 F1", row("Ours | 91.0 | 88.0", "System | F1 | Recall"), "unsure"),
        ("6.7B parameters", row("Ours | 6.7", "Model | Params (B)"), "found"),
    ],
)
def test_a_figure_in_a_source(value, source, outcome):
    assert look_up(value, source).outcome == outcome


def test_a_table_of_plain_lines_takes_its_unit_from_its_caption():
    lines = ("Table 1: Latency (ms) of each system.", "System Small Large", "Ours 12.5 140 150")
    assert look_up("140 ms", *lines).outcome == "found"
    assert look_up("140 ms", *lines[1:]).outcome == "unsure"


def test_a_place_is_a_span_of_the_text_as_it_is_written():
    (place,) = look_up("2.7×", r"With $\alpha$ it gains $2.7\times$ here.").places
    assert place.block.text[place.start : place.end] == r"2.7\times"


@pytest.mark.parametrize(
    ("sentence", "voice"),
    [
        ("Compared with X [3], our system lowers latency by #.", Voice.OWN),
        ("Our system beats X [3] by #.", Voice.OWN),
        ("We report a gain of # over X [3].", Voice.OWN),
        ("X [3] gains # in this chapter's experiment.", Voice.OWN),
        ("与 X [3] 相比,我们的系统将延迟降低了 #。", Voice.OWN),
        ("We note that X [3] reports #.", Voice.SOURCE),
        ("As we saw, X [3] gains #.", Voice.SOURCE),
        ("X [3] gains #, while we measured less.", Voice.SOURCE),
        ("Our result is below the # reported by X [3].", Voice.SOURCE),
        ("X [3] says: “we gain #”.", Voice.SOURCE),
        ("我们注意到 X [3] 降低了 #。", Voice.SOURCE),
        ("X [3] 的训练成本节省了 #。", Voice.SOURCE),
        ("A phase I trial [3] found #.", Voice.SOURCE),
        ("We use X [3], which gains #.", Voice.UNCLEAR),
        ("If batches are large, X [3] gains #.", Voice.UNCLEAR),
        ("Suppose that X [3] serves a # model.", Voice.SUPPOSED),
    ],
)
def test_whose_figure_it_is(sentence, voice):
    assert voice_of(*sentence.split("#"), is_cited=True) is voice
