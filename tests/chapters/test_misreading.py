"""A sentence against one use of its figure. The figure in question stands between < and >."""

import pytest

from leadcheck.chapters.misreading.conflict import conflict, conflicts
from leadcheck.chapters.misreading.reading import read

MEMORY = "Zeta keeps its quality while using <2.6×> less peak memory."
FASTER = "Zeta decodes <2×> faster than BetaServe."
LISTED = "Zeta with 5% of keys improves the throughput over the systems AlphaRT, Beta Serve, and GammaGen by up to {}."
SCORES = "The precision, recall and specificity of Zeta reached 91%, <84%> and 77%, respectively."
SEVERAL = "Compared with BetaLM, Zeta saves 42% of costs, shrinks the KV cache by <93%>, and lifts speed to 5 times."
SIZES = "It has <236B> total parameters, of which 21B are activated for each token."
TRIAL = "The programme reduced anxiety by <20%> and depression by 35%."
CELL = "Zeta | Recall (%) | <84%> | Results on the test set"
MARGIN = "An index lets Zeta outperform BetaServe by <7×> on the first query."
ROW = "Zeta-7B | Acc | <71.5> | Main results ‖ AlphaLM; BetaLM (4-bit)"
PAIRS = "Little changed for the PPV (<61%> on A vs 60% on B) and specificity (97% on A vs {} on B)."

AGREE = [
    (MARGIN, "Zeta is <7×> faster than BetaServe."),
    (MARGIN, "BetaServe is <7×> slower than Zeta."),
    (MARGIN, "BetaServe trails Zeta by <7×>."),
    (MARGIN, "Zeta has <7×> lower cost."),
    ("As for memory, Zeta outperforms BetaServe by <7×>.", "Zeta needs <7×> less memory."),
    ("Zeta outperforms BetaServe by <7×> in footprint on disk.", "Zeta needs <7×> less storage."),
    ("Zeta outperforms BetaServe by <7%>.", "Zeta needs <7%> less memory."),
    ("Zeta matches BetaServe on scans but outperforms it by <7×> on joins.", "BetaServe is <7×> slower."),
    ("Joins | Speedup | <0.5×>", "Joins run <0.5×> slower."),
    ("Joins | Speedup | <7×>", "The baseline is <7×> slower."),
    (ROW, "Zeta-7B has an accuracy of <71.5%>."),
    (ROW, "AlphaLM stays short of the top accuracy of <71.5%>."),
    (ROW, "AlphaLM envies the <71.5%> accuracy of Zeta."),
    (ROW, "AlphaLM 接近榜首的 <71.5%>。"),
    (ROW, "Zeta has an accuracy of <71.5%>."),
    (ROW, "AlphaLM is far from the best accuracy, <71.5%>."),
    (ROW, "AlphaLM trails Zeta-7B, which reaches <71.5%>."),
    (ROW, "AlphaLM 的准确率不及最高的 <71.5%>。"),
    ("Zeta has 80% recall versus <70%> precision.", "Its precision is <70%>."),
    ("The loss of accuracy is reduced by <12%>.", "Accuracy improves by <12%>."),
    (MEMORY, "Zeta cuts memory usage by <2.6×>."),
    (MEMORY, "Zeta improves the memory footprint by <2.6×>."),
    (MEMORY, "Zeta is <2.6×> more memory efficient."),
    (MEMORY, "Zeta 使峰值显存减少 <2.6 倍>，batch 最多放大到 4 倍。"),
    (MEMORY, "Zeta 的显存效率提升 <2.6 倍>。"),
    (MEMORY, "Zeta does not use <2.6×> more memory."),
    (MEMORY, "Zeta 并非使显存增加 <2.6 倍>。"),
    (MEMORY, "The baseline needs <2.6×> more memory."),
    (MEMORY, "Without Zeta, memory grows by <2.6×>."),
    (MEMORY, "A plain cache takes <2.6×> more memory than Zeta."),
    (MEMORY, "Zeta reports a gain of <2.6×>."),
    (FASTER, "Zeta has <2×> lower latency."),
    (FASTER, "Zeta improves latency by <2×> over existing systems."),
    (FASTER, "Zeta gives <twice> the throughput of BetaServe."),
    (FASTER, "BetaServe is <2×> slower than Zeta."),
    (FASTER, "BetaServe has <2×> higher latency."),
    (FASTER, "Zeta is <2×> faster than BS."),
    (FASTER, "Zeta 的延迟提升了 <2 倍>。"),
    (FASTER, "与 BetaServe 相比，Zeta 快了<两倍>。"),
    ("Zeta is <2×> faster than the state of the art.", "Zeta is <2×> faster than BetaServe."),
    ("Unlike BetaServe, Zeta is <2×> faster than AlphaRT.", "Zeta is <2×> faster than BetaServe."),
    ("Zeta gains <2×> over the ImageNet dataset.", "Zeta is <2×> faster than BetaServe."),
    (LISTED.format("<29×>, 12×, and 3×"), "Zeta 的吞吐最高达到 AlphaRT 的 <29 倍>。"),
    (
        LISTED.format("29×, 12×, and <3×>"),
        "Zeta 相对 AlphaRT、Beta Serve 和 GammaGen 的吞吐分别提高 29 倍、12 倍和 <3 倍>。",
    ),
    (SCORES, "Its sensitivity is <84%>."),
    (SCORES, "Zeta 的召回率为 <84%>，特异度为 77%。"),
    (SEVERAL, "Zeta 相对 BetaLM 把 KV Cache 减少了 <93%>，吞吐提高到 5 倍。"),
    (SEVERAL, "Zeta needs <93%> less memory."),
    (SIZES, "Zeta has <236B> parameters and activates 21B."),
    (TRIAL, "Worry fell by <20%>."),
    (CELL, "Zeta has a recall of <84%>."),
    ("Zeta reduces the error by <12%>.", "Zeta improves accuracy by <12%>."),
    ("Zeta reduces the loss of accuracy by <12%>.", "Zeta improves accuracy by <12%>."),
    ("Zeta improves error detection by <12%>.", "Zeta finds <12%> more errors."),
    ("Zeta reduces latency by 2× and throughput by <3×>.", "Zeta raises throughput by <3×>."),
    ("Accuracy rises from 33% to <77%>.", "Zeta reaches an accuracy of <77%>."),
    ("Zeta has a higher accuracy of <77%>.", "Zeta lifts accuracy to <77%>."),
    ("Zeta reduces training time and memory by <50%>.", "Zeta needs <50%> less memory."),
    (SIZES, "Only 21B of its <236B> parameters are active."),
    (SIZES, "<236B> 参数中激活 21B。"),
    ("Zeta has <4×> higher throughput compared to beta.cpp.", "beta.cpp delivers <4×> lower throughput."),
    ("Compared with earlier work, ZetaServe is <2×> faster.", "It is <2×> faster than AlphaRT."),
    ("Zeta lowers the attack success rate by <30%>.", "Zeta reports a gain of <30%>."),
    ("Smokers had a <3-fold> higher risk than non-smokers.", "Non-smokers had a <3-fold> lower risk."),
    ("Smokers had a <3-fold> higher risk than non-smokers.", "Quitting reduces the risk <3-fold>."),
    ("The small model shows a <2%> drop in accuracy.", "The full model is <2%> more accurate."),
    ("Zeta adds <7%> overhead.", "Zeta reduces the overhead to <7%>."),
    ("The drug reduced mortality by <24%>.", "The drug improved survival by <24%>."),
    ("Zeta raises accuracy by <30%>.", "Zeta avoids a <30%> drop in accuracy."),
    ("Zeta has <4×> more throughput and 7% less energy than BetaRT.", "BetaRT delivers <4×> lower throughput."),
    ("It improves accuracy by 14% on A and <30%> in real task memory.", "It needs <30%> less memory."),
]

DIFFER = [
    (MARGIN, "Zeta is <7×> slower than BetaServe.", "better, not worse"),
    (MARGIN, "Zeta 落后于 BetaServe <7 倍>。", "better, not worse"),
    (MARGIN, "Zeta needs <7×> less memory than BetaServe.", "with no word of memory"),
    (MARGIN, "BetaServe outperforms Zeta by <7×>.", "the other way round"),
    ("Zeta matches BetaServe on scans but beats it by <7×>.", "BetaServe beats Zeta by <7×>.", "the other way round"),
    ("Zeta beats BetaServe by <4%> in recall.", "Zeta beats BetaServe by <4%> in precision.", "for recall"),
    ("The models are <7×> faster than Beta.", "ZetaBeta is <7×> faster than AlphaRT.", "against Beta"),
    ("It cuts the delay by <12%>.", "Zeta's delay is <12%> above that of the other methods.", "less latency"),
    ("The gain is achieved through a <14%> increase in jobs.", "Zeta ends <14%> fewer jobs.", "more job"),
    ("It gives an improvement of <37%> in QoE.", "QoE 下降 <37%>。", "more QoE, not less"),
    (PAIRS.format("96%"), "The sensitivity was <61%>.", "for precision"),
    (PAIRS.replace("<61%>", "61%").format("<96%>"), "The sensitivity was <96%>.", "for specificity"),
    ("Joins | Speedup | <7×>", "Zeta is <7×> slower.", "opposite direction"),
    ("Zeta is <3×> slower than Beta SQL.", "Zeta 领先 Beta SQL <3 倍>。", "worse, not better"),
    (ROW, "AlphaLM's accuracy is <71.5%>.", "not for AlphaLM"),
    (ROW, "AlphaLM has an accuracy of <71.5%>.", "for Zeta-7B, not for AlphaLM"),
    (ROW, "BetaLM answers <71.5%> of the questions.", "not for BetaLM"),
    (ROW, "AlphaLM 的准确率为 <71.5%>。", "not for AlphaLM"),
    (MEMORY, "Zeta uses <2.6×> more memory.", "in the opposite direction: less memory, not more"),
    (MEMORY, "Zeta 在 Llama 上使峰值显存增加 <2.6 倍>，batch 最多放大到 4 倍。", "less memory, not more"),
    (MEMORY, "Zeta raises throughput by <2.6×>.", "for memory, not for throughput"),
    (MEMORY, "Zeta 带来 <2.6 倍>的加速。", "for memory, not for speed"),
    (FASTER, "Zeta is <2×> slower.", "opposite direction"),
    (FASTER, "Zeta raises latency <twofold>.", "better, not worse"),
    (FASTER, "Zeta reaches <2×> the speed of AlphaRT.", "against BetaServe, not against AlphaRT"),
    (FASTER, "Compared with AlphaRT, Zeta is <2×> faster.", "against BetaServe"),
    (FASTER, "Zeta 比 AlphaRT 快 <2 倍>。", "against BetaServe"),
    (FASTER, "BetaServe is <2×> faster than Zeta.", "the other way round"),
    (
        LISTED.format("<29×>, 12×, and 3×"),
        "Zeta 的吞吐最高达到 GammaGen 的 <29 倍>。",
        "against AlphaRT, not against GammaGen",
    ),
    (
        "It is <5×> faster than AlphaRT and 7× faster than BetaServe.",
        "It is <5×> faster than BetaServe.",
        "against AlphaRT",
    ),
    (SCORES, "Its precision is <84%>.", "for recall, not for precision"),
    (SCORES, "Zeta 的准确率达到 <84%>。", "for recall"),
    (SEVERAL, "Zeta cuts training costs by <93%>.", "for memory, not for cost"),
    (SEVERAL, "Zeta 把 KV Cache 降低到 <93%>。", "as a change, not as the level reached"),
    (SEVERAL, "Zeta shrinks the cache by <93%> relative to AlphaLM.", "against BetaLM"),
    (SIZES, "Zeta activates <236B> parameters for each token.", "for the total, not for the activated part"),
    (SIZES, "Zeta was trained on <236B> tokens.", "for parameters, not for tokens"),
    (TRIAL, "The programme increased anxiety by <20%>.", "less anxiety, not more"),
    (TRIAL, "Depression fell by <20%>.", "for anxiety, not for depression"),
    (CELL, "Zeta has a precision of <84%>.", "for recall"),
    ("Mortality was <30%> lower in the treated group.", "治疗组的死亡率升高了 <30%>。", "less mortality, not more"),
    ("The prevalence of asthma was <12%>.", "The incidence of asthma was <12%>.", "for prevalence"),
    ("Zeta reaches <80.5%> top-1 accuracy.", "Zeta improves accuracy by <80.5%>.", "as the level reached"),
    ("Zeta reaches <80.5%> top-1 accuracy.", "Its top-5 accuracy is <80.5%>.", "for top-1, not for top-5"),
    ("Smokers had a <3-fold> higher risk than non-smokers.", "Smokers had a <3-fold> lower risk.", "more risk"),
    (r"It needs $\mathbf{⟦2\times⟧}$ less memory (including weights).", "It needs <2×> more memory.", "less memory"),
    ("It beats Alpha Boost, BetaRT and GammaRT by <9×>, 5× and 3×.", "It beats GammaRT by <9×>.", "Alpha Boost"),
    ("Its reduction of the cache reduces latency by <2×>.", "It raises latency by <2×>.", "less latency"),
    ("We saw a high specificity (<99.9 ± 0.1%>).", "Sensitivity was <99.9%>.", "for specificity"),
    ("It has an F1 of 54% on the first set and <32%> on the second.", "Its recall is <32%>.", "for F1"),
    ("It gives a large increase of <37%> in QoE.", "It lowers QoE by <37%>.", "more QoE, not less"),
    (FASTER, "Zeta is <2×> as fast as AlphaRT.", "against BetaServe"),
    ("It has 2× higher speed at <20%> lower cost.", "成本高出 <20%>。", "less cost, not more"),
    ("It saves <42%> of training costs.", "Training costs <42%> more.", "less cost, not more"),
    ("Compared with BetaLM 7B, it cuts costs by 4% and memory by <9%>.", "Memory is <9%> lower than AlphaLM.", "7B"),
    ("It has the best performance with a precision of <79%>.", "Its recall is <79%>.", "for precision"),
    ("Tested by us, the precision, recall and F1 were 91%, <84%> and 7%.", "Its F1 is <84%>.", "for recall"),
]


def differs(source: str, sentence: str) -> str:
    said, use = (read(text.replace("<", "⟦").replace(">", "⟧")) for text in (sentence, source))
    return conflict(said, use, "Zeta")


@pytest.mark.parametrize(("source", "sentence"), AGREE)
def test_a_paraphrase_or_an_unclear_sentence_is_no_conflict(source, sentence):
    assert differs(source, sentence) == ""


@pytest.mark.parametrize(("source", "sentence", "expected"), DIFFER)
def test_a_conflict_says_what_differs(source, sentence, expected):
    assert expected in differs(source, sentence)


@pytest.mark.parametrize(
    ("second", "is_misread"),
    [("With padding a join had a ⟦3×⟧ slowdown.", True), ("With an index a join had a ⟦3×⟧ speedup.", False)],
)
def test_a_direction_is_misread_only_if_every_use_has_the_other(second, is_misread):
    uses = [read("Zeta is only ⟦3×⟧ slower than BetaServe."), read(second)]
    assert all(conflicts(read("Zeta is ⟦3×⟧ faster than BetaServe."), uses, "Zeta")) is is_misread
