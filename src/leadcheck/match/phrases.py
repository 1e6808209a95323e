"""The wording around a name that shows whether it is the authors' own. The word lists are in data/introductions.toml.

A pattern that ends in `$` is for the words of the sentence before the name, and one that starts with `^` for the text
after it. `introductions` weighs what they find.
"""

from __future__ import annotations

from leadcheck.text.data import any_of, load_data
from leadcheck.text.patterns import lazy


def _any(name: str) -> str:
    return any_of("introductions", name)


# Matches "frameworks"; does not match "results".
_KIND = rf"{_any('kinds_of_work')}s?"
_NOT_AFTER_DETERMINER = "".join(rf"(?<!\b{word} )" for word in load_data("introductions")["not_before_a_verb"])
# Matches "we designed" and "we built"; does not match "the design" or "co-design".
_VERB = rf"(?<!-){_NOT_AFTER_DETERMINER}(?:{_any('presenting_stems')}(?:e|es|s|ed|ing)?|{_any('presenting_forms')})"
# Matches "[12]", "[3, 4]" and "(Doe et al., 2020)"; does not match "(ZS)" or "(ours, 2024)".
_CITATION = r"(?:\[\d[\d,; -]{0,30}\]|[(\[][A-Z][a-z][^()\[\]]{0,60}? (?:19|20)\d\d[a-z]?[)\];])"
# Matches "Doe et al.", "Doe (2020)" and "prior work"; does not match "this work".
_OTHER_PEOPLE = rf"(?:\b(?i:{_any('other_people')})|{_CITATION}|\((?:19|20)\d\d[a-z]?\))"
# Matches all of " have recently" and ""; does not match " and".
_BEFORE_THEIR_VERB = rf"(?: {_any('before_their_verb')}){{0,3}}"
# Matches "proposed" and "built"; does not match "propose".
_PAST_VERB = rf"(?:{_any('presenting_stems')}ed|built)"

# Anywhere in a sentence

# Matches "It works. We"; does not match "Doe et al. show" or "e.g. this".
SENTENCE_END = lazy(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bal)(?<!\bvs)[.!?]\s")
# Matches "we" and "this short paper"; does not match "their paper".
THE_AUTHORS = lazy(rf"(?i)\b(?:we|our|I|(?:this|the present) (?:\w+ )?{_any('documents')})\b")
# Matches "Our method"; does not match "four methods".
OUR = lazy(r"(?i)\bour\b")
# Matches "the proposed method"; does not match "the method".
OUR_OR_PROPOSED = lazy(r"(?i)\b(?:our|proposed)\b")
# Matches "we propose a method"; does not match "a recently proposed method".
PRESENTING_VERB = lazy(rf"(?i)\b{_VERB}\b")
# Matches "which we call" and "we therefore name it"; does not match "they call it".
WE_NAME = lazy(rf"(?i)\bwe(?: \w+)? {_any('naming_verbs')}\b")
# Matches "the popular model"; does not match "the new model".
OTHERS_WORK = lazy(rf"(?i)\b{_any('others_work')}\b")
# Matches "it outperforms" and "based on"; does not match "it is fast".
COMPARING = lazy(rf"(?i)\b{_any('comparing')}\b")
# Borrowing, unless the sentence then turns to something new. Matches "we use a model"; does not match "using our".
BORROWING = lazy(rf"(?i)\b{_any('borrowing')}\b(?!.*\b(?:novel|new|our|we)\b)")
# Matches "a scheduler for"; does not match "a fast scheduler".
CONNECTIVE = lazy(rf"(?i)\b{_any('connectives')}\b")
# Other people's verb, with no word of the authors' own after it, nor a turn to a verb of theirs.
# Matches "Doe et al. recently proposed", "[3] call it" and "that Acme released"; does not match "We proposed",
# "We follow [3] and propose" or "Doe et al. proposed a method, and we present".
OTHERS_PRESENT = lazy(
    rf"(?:{_OTHER_PEOPLE}{_BEFORE_THEIR_VERB} (?!\w+ing\b)"
    rf"(?:{_VERB}|{_PAST_VERB}|{_any('naming_verbs')}(?:s|d|ed)?)\b"
    rf"|\b(?!We|Our|The|This|An)[A-Z]\w+{_BEFORE_THEIR_VERB} {_PAST_VERB}(?=$| an? ))"
    rf"(?!.*(?:\b(?i:we|our|this)\b|\b(?:and|to) {_VERB}\b))"
)

# Just before the name

# Matches "We present" and "We design and implement"; does not match "We present a study of".
PRESENTS = lazy(
    rf"(?i)\b{_VERB}(?: here| herein)?[:,]?(?: (?:and \w+|(?:the|our)(?: new| novel| proposed)?|a (?:new|novel)))?$"
)
# Matches "We propose a novel"; does not match "We propose the novel".
INDEFINITE_ARTICLE = lazy(r"\ba \w+$")
# Matches "a scheduler called", "namely" and "We refer to this method as"; does not match "the so-called".
NAMES = lazy(
    rf"(?i)(?:(?<!so-)(?<!so )\b{_any('naming_participles')}(?: as)?"
    r"|\bnamely"
    rf"|\b(?:{_any('naming_verbs')}|denote|refer to)(?: (?:it|them|(?:this|these|our|the)(?: [\w-]+){{0,4}}?))?(?: as)?"
    r")[,:]?(?: the| an?)?$"
)
# Matches "Our new method," and "the resulting model is"; does not match "Their method,".
OUR_KIND_OF_WORK = lazy(rf"(?i)\b(?:our|the (?:resulting|proposed))(?: [\w-]+){{0,4}} {_KIND}(?:,|:| -+| is)$")
# Matches "a scheduler," and "a network, the"; does not match "a scheduler for".
KIND_OF_WORK = lazy(rf"{_KIND}(?P<punctuation>,|:| ?-+|—)?(?: i\.e\.,?)?(?: the)?$")
# Matches "through novel optimizations like"; does not match "through optimizations like".
WITH_NOVEL_FEATURES = lazy(r"\b(?:with|through|via|features?) novel [\w-]+,? (?:like|such as|including)$")
# Matches "new techniques, such as"; does not match "old techniques, such as".
NEW_THINGS_SUCH_AS = lazy(r"\b(?:novel|new)(?: [\w-]+){1,2},? (?:like|such as|including)$")
# Matches "Our" and "the proposed"; does not match "the".
POSSESSIVE = lazy(r"(?i)\b(?:our|the proposed|the resulting)(?: proposed| new| novel)?$")
# The start of "we make X available". Matches "We make our"; does not match "We make use of".
WE_MAKE = lazy(r"(?i)\bwe make(?: the| our)?$")
# Matches "We train a small model,"; does not match "We train the model,".
TRAINS_A_MODEL = lazy(rf"\btrain(?:ing)? an? (?:[\w-]+ ){{0,4}}{_KIND},$")
# The start of a sentence, or words that lead to a result. Matches "" and "The result is"; does not match "We test".
LEADS_TO_RESULT = lazy(r"(?:^|\bis|\bled to|\bresulting in|\b[Ww]e (?:pre-?)?train|:)$")

# Around an abbreviation, as in "Long Name (LN)" and "Long Name, or LN"

# Matches "Long Name, or"; does not match "this or".
OR_FOR_SHORT = lazy(r"[(,] ?or$")
# Matches "Long Name (" and "Long Name, or"; does not match "Long Name".
OPENS_ABBREVIATION = lazy(r"[(,] ?(?:or)?$")
# Matches ") is" and ", for short)"; does not match ", 2024)".
CLOSES_ABBREVIATION = lazy(r"^(?:\s?[);]|, (?:for short|pronounced))")
# Matches "a network, the"; does not match "we train the".
ARTICLE_AFTER_COMMA = lazy(r"(?<=,) the$")
# Matches "a new scheduler" and "Fast Eviction"; does not match "it quickly".
KIND_OR_PROPER_NOUN = lazy(rf"{_KIND}$|[A-Z]\w+$")

# Just after the name

# Matches " Studio" and " 2024"; does not match " Framework" or " is".
REST_OF_LONGER_NAME = lazy(rf"^ (?!(?i:{_KIND})\b)(?:[A-Z]\w|\d{{4}}\b)")
# What shows that the name is not the thing presented. Matches " into training" and "'s"; does not match ", a tool".
NOT_THE_OBJECT = lazy(r"^(?: into\b|'s|s? (?:results|scores|performance)\b)")
# Matches " [12]" and " (Doe et al., 2020)"; does not match " (ZS)".
CITED = lazy(rf"^\)? ?{_CITATION}")
# Matches ", proposed by Doe" and " is a tool that was introduced in [3]"; does not match ", proposed in this paper" or
# ", a tool designed by combining two".
CREDITED_TO_OTHERS = lazy(
    rf"^\)?(?: \([^)]*\))?,?(?: [a-z-]+,?){{0,8}}? \(?{_PAST_VERB}(?: \w+ly)?"
    rf" (?:by [A-Z][a-z]|(?:by|in) (?:[A-Z]\w+ )?{_OTHER_PEOPLE})"
)
# Matches ", which" and " (ZS)"; does not match " variant".
ENDS_NOUN_PHRASE = lazy(r"^\s*[(,.:]")
# Matches ", that" and " to speed up"; does not match " layers".
ENDS_APPOSITION = lazy(r"^(?:\s?[,.(]|-| (?:that|which|to|for))")
# Matches " (ZS)"; does not match " (see below)".
ABBREVIATION_IN_BRACKETS = lazy(r"^ ?\((?P<abbreviation>[A-Z][\w-]+)\)")
# Matches ", a scheduler" and " is the first"; does not match " is slow".
DESCRIPTION = lazy(r"^(?: \([^)]*\))?(?:,| -+|—|:| is) ?(?:an?|the first|our)\b")

# What could be a name

# Up to four words, each with a capital or a number. Matches "zetaServe" and "Zeta 2.5"; does not match "scheduler".
CAPITALISED_RUN = lazy(r"[\w+.-]*[A-Z][\w+-]*(?:\.\d[\w+-]*)*(?: [A-Z\d][\w+-]*(?:\.\d+)*){0,3}")
# Matches "propose lazy eviction, a method"; does not match "propose lazy eviction for caches".
PRESENTED_LOWER_CASE_PHRASE = lazy(rf"{_VERB} ([a-z-]+(?: [a-z-]+){{1,2}}), an? ")
