"""Reading a topic as terms, and weighing what a work has of them."""

import pytest

from leadcheck.chapters.topics.search import Text
from leadcheck.chapters.topics.terms import Role, read_topic
from leadcheck.chapters.topics.weighing import ENOUGH, WorkWords, fit_of, telling_terms


def work(title, abstract="", section="", topics=()):
    """A work as the report sees it after `verify` has read its abstract for these topics."""
    uses = (Text(abstract).use_of(term) for topic in topics for term in topic.terms if not term.is_broad)
    found = {use.term: use for use in uses if use} if abstract else None
    return WorkWords(Text(title, is_title=True), found, Text(section, is_title=True), Text(""))


def topics_of(texts, title, abstract="We study a problem.", section="", among=()):
    """The topics under which a work stands, among other works with the given abstracts."""
    topics = [read_topic(text) for text in texts]
    own = work(title, abstract, section, topics)
    telling = telling_terms(topics, [own, *(work("Notes", each, topics=topics) for each in among)])
    return [topic.text for topic, terms in telling.items() if fit_of(own, terms).points >= ENOUGH]


@pytest.mark.parametrize(
    ("topic", "subjects"),
    [
        ("static / dynamic / lazy linking", ["static linking", "dynamic linking", "lazy linking"]),
        ("fast image / video coding", ["fast image coding", "video coding"]),
        ("Zeta R1/R1.5", ["Zeta R1", "Zeta R1.5"]),
        ("garbage collection, C++ and I/O", ["garbage collection", "C++", "I/O"]),
        ("疫苗与量子网络等", ["疫苗", "量子 网络"]),
        ("page tables / TLB reach", ["page tables", "TLB reach"]),
    ],
)
def test_a_topic_parts_into_subjects_and_alternatives(topic, subjects):
    assert [term.label for term in read_topic(topic).terms if term.role in (Role.PHRASE, Role.WORD)] == subjects


@pytest.mark.parametrize(
    ("topic", "title", "abstract"),
    [
        ("static / lazy linking", "Zeta", "Lazy linking is slow. We make lazy linking fast."),
        ("tokenisation", "On Tokenizers", ""),
        ("tumour growth", "Models of Tumor Growth", ""),
        ("WAL", "Zeta", "Write-ahead logging is slow. We shorten the Write Ahead Log."),
        ("software transactional memory", "A Faster STM", ""),
        ("DAGs", "Scheduling a DAG", ""),
        ("fine-tuning", "Finetuning for Less", ""),
        ("ZetaStore", "Zeta-Store at Ten", ""),
        ("graph colouring", "Coloring of Sparse Graphs", ""),
        ("image and video coding", "Zeta", "Image coding is old. We revisit image coding."),
        ("疫苗", "A Vaccine Trial", ""),
        ("故障检测", "Detecting Faults Early", ""),
        ("vaccines", "一种新疫苗", ""),
        ("甲骨文", "甲骨文的释读", ""),
        ("How is reinforcement learning used on real robots?", "Reinforcement Learning of Gaits", ""),
    ],
)
def test_a_work_about_a_topic_stands_under_it(topic, title, abstract):
    assert topics_of([topic], title, abstract) == [topic]


@pytest.mark.parametrize(
    ("topic", "title", "abstract"),
    [
        ("speech recognition", "Face Recognition", "Recognition is hard. Recognition of faces is harder."),
        ("garbage collection", "Zeta", "We compile lambdas, and leave garbage collection as it is."),
        ("garbage collection", "Zeta", "We sort garbage. Collection follows. We sort garbage. Collection ends."),
        ("SEAL", "Zeta", "A seal dives. The seal eats. Each seal sleeps."),
        ("TTS", "Training Targets for Separation", ""),
        ("激活", "Zeta", "Few experts are activated, and fewer stay activated."),
        ("self-supervised pruning", "Supervised Parsing", "It is supervised, wholly supervised."),
        ("Zeta R1", "Omega R1.5", ""),
        ("performance", "The Performance of Sorting", "Performance matters. Performance is all."),
    ],
)
def test_a_work_that_only_shares_a_word_does_not(topic, title, abstract):
    assert topics_of([topic], title, abstract) == []


def test_words_that_several_topics_share_tell_for_none():
    topics = ["sharding of hash tables", "encryption of hash tables"]
    assert topics_of(topics, "Hash Tables Revisited") == []
    assert topics_of(topics, "Encryption for Hash Tables") == ["encryption of hash tables"]


def test_a_shared_word_tells_for_the_topic_that_asks_for_it_alone():
    assert topics_of(["compilers", "fuzzing of compilers"], "A Small Compiler") == ["compilers"]


def test_a_word_that_most_works_have_tells_nothing():
    abstract = "Our robot walks. The robot runs. No robot falls."
    assert topics_of(["robots and drones"], "Zeta", abstract) == ["robots and drones"]
    assert topics_of(["robots and drones"], "Zeta", abstract, among=[abstract] * 9) == []


def test_a_heading_bears_out_an_abstract_and_stands_in_only_for_a_missing_one():
    assert topics_of(["pruning"], "Zeta", "We sort.", section="Pruning") == []
    assert topics_of(["pruning"], "Zeta", "We sort by pruning.", section="Pruning") == ["pruning"]
    assert topics_of(["pruning"], "Zeta", "", section="剪枝") == ["pruning"]
    assert topics_of(["image denoising"], "Zeta", "", section="Image search") == []


def test_words_that_only_the_leads_name_has_are_not_said_to_be_in_the_title():
    (terms,) = telling_terms([read_topic("logging")], []).values()
    work = WorkWords(Text("A Fast Store; Zeta logging", is_title=True), {}, Text(""), Text(""), "A Fast Store")
    assert [(sign.place, sign.words) for sign in fit_of(work, terms).signs] == [("name", "logging")]
