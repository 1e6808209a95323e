"""Whether a text introduces a name as its own, or only mentions it.

Throughout, `before` is the sentence up to a use of the name, `written` is the use itself and `after` is what follows.
"""

from __future__ import annotations

from enum import IntEnum

from leadcheck.match import phrases
from leadcheck.match.abbreviations import spells
from leadcheck.match.links import without_links
from leadcheck.match.uses import Use, exact_uses
from leadcheck.text.normalise import is_coined

_OPENING_MARKS = " \"'`“‘*"
_CLOSING_MARKS = "\"'”’*"

# A full text may use a name thousands of times, and introduces it early if at all.
_MOST_USES = 200
# An abbreviation stands for at most this many words.
_LONGEST_EXPANSION = 10
# How many characters are read before and after a use.
_SENTENCE_REACH = 400
_AFTER_REACH = 120
# Within how many characters of the name a word must stand to be about it, by the kind of wording.
_NAMING_REACH = 90  # "a popular … called X"
_OUR_REACH = 60  # "our … (X)"
_DESCRIPTION_REACH = 50  # "X, a popular …"
_BORROWED_APPOSITION_REACH = 45  # "using a model, X"
_COMPARED_APPOSITION_REACH = 40  # "compared with our model, X"
_COMPARED_ABBREVIATION_REACH = 30  # "such as Long Name (LN)"


class Stance(IntEnum):
    """How far a text claims a name as its own."""

    MENTIONS = 0
    SUGGESTS = 1  # in words that authors use of their own work, and sometimes of another's
    INTRODUCES = 2


def strongest_use(name: str, text: str) -> tuple[Stance, Use] | None:
    """The use of a name that claims it most, with its stance. The text must have been through `without_links`."""
    uses = exact_uses(name, text)
    is_one_word = " " not in name.strip()
    if is_one_word:
        uses = [use for use in uses if not _is_common_word(name, text[use.start : use.end])]
    return max(((_stance(text, use), use) for use in uses[:_MOST_USES]), key=lambda pair: pair[0], default=None)


def introduced_names(text: str) -> tuple[str, ...]:
    """The names that an abstract introduces."""
    text = without_links(text)
    candidates = phrases.CAPITALISED_RUN.findall(text) + phrases.PRESENTED_LOWER_CASE_PHRASE.findall(text)
    return tuple(name for name in dict.fromkeys(candidates) if _is_introduced(name, text))


def is_set_against(text: str, use: Use) -> bool:
    """Whether the sentence compares with the name, or borrows it."""
    before = _sentence_before(text, use)
    return bool(phrases.COMPARING.search(before) or phrases.BORROWING.search(before))


def _is_introduced(name: str, text: str) -> bool:
    strongest = strongest_use(name, text)
    return strongest is not None and strongest[0] is Stance.INTRODUCES


def _sentence_before(text: str, use: Use) -> str:
    return phrases.SENTENCE_END.split(text[max(0, use.start - _SENTENCE_REACH) : use.start])[-1]


def _is_common_word(name: str, written: str) -> bool:
    """Whether a use is only the ordinary word that a name is taken from, as "zeta" is for `Zeta` or `ZETA`."""
    is_plain_lower_case = written.islower() and written.replace(" ", "").isalpha()
    if not is_plain_lower_case or name.islower():
        return False
    # "zetaserve" can only mean `ZetaServe`, whereas "zeta serve" may be two ordinary words.
    return not is_coined(name) or name.isupper() or " " in written


def _stance(text: str, use: Use) -> Stance:
    """The stance of one use. The first kind of wording that fits decides."""
    before = _sentence_before(text, use).rstrip(_OPENING_MARKS)
    written = text[use.start : use.end]
    after = text[use.end : use.end + _AFTER_REACH].lstrip(_CLOSING_MARKS)
    if phrases.REST_OF_LONGER_NAME.match(after) or phrases.OTHERS_PRESENT.search(before):
        return Stance.MENTIONS
    if _follows_presenting_verb(before):
        return _stance_after_verb(before, after)
    if _is_credited_to_others(before, after):
        return Stance.MENTIONS
    if phrases.NAMES.search(before):
        return _stance_after_naming(before)
    if _stands_as_abbreviation(before, after):
        return _stance_of_abbreviation(written, before)
    if _is_in_apposition(written, before, after) or _is_novel_feature(before):
        return Stance.INTRODUCES
    return Stance.SUGGESTS if _hints_at_own_work(written, before, after) else Stance.MENTIONS


def _is_credited_to_others(before: str, after: str) -> bool:
    """Whether the wording is "X [12]" or "X, proposed by Doe", and the authors do not say that they gave the name."""
    is_credited = phrases.CITED.match(after) or phrases.CREDITED_TO_OTHERS.match(after)
    return bool(is_credited) and not phrases.WE_NAME.search(before)


def _since_presenting_verb(before: str) -> str | None:
    """The words since the authors last said "propose" or the like, or None if the sentence has no such verb."""
    verbs = list(phrases.PRESENTING_VERB.finditer(before))
    return before[verbs[-1].end() :] if verbs and phrases.THE_AUTHORS.search(before) else None


def _is_still_presenting(before: str) -> bool:
    """Whether the sentence is presenting something, and has not turned to other work since."""
    since = _since_presenting_verb(before)
    return since is not None and not phrases.COMPARING.search(since) and not phrases.OTHERS_WORK.search(since)


def _has_left_verbs_object(before: str) -> bool:
    """Whether the sentence has gone on from the thing presented, as in "we propose a method for a model"."""
    return bool(phrases.CONNECTIVE.search(_since_presenting_verb(before) or ""))


def _follows_presenting_verb(before: str) -> bool:
    """Whether the wording is "we present X" or "Introducing X"."""
    if not phrases.PRESENTS.search(before):
        return False
    return bool(phrases.THE_AUTHORS.search(before)) or before.lower() == "introducing"


def _stance_after_verb(before: str, after: str) -> Stance:
    """The stance of "we present X". "We introduce X into…" and "we propose a novel X variant" speak of another's X."""
    if phrases.NOT_THE_OBJECT.match(after):
        return Stance.MENTIONS
    modifies_a_noun = phrases.INDEFINITE_ARTICLE.search(before) and not phrases.ENDS_NOUN_PHRASE.match(after)
    return Stance.SUGGESTS if modifies_a_noun else Stance.INTRODUCES


def _stance_after_naming(before: str) -> Stance:
    """The stance of "a scheduler called X", which depends on whose scheduler it is."""
    if phrases.BORROWING.search(_since_presenting_verb(before) or ""):
        return Stance.SUGGESTS
    if phrases.WE_NAME.search(before) or _is_still_presenting(before):
        return Stance.INTRODUCES
    nearby = before[-_NAMING_REACH:]
    if phrases.OTHERS_WORK.search(nearby) or phrases.BORROWING.search(nearby):
        return Stance.MENTIONS
    if before.rstrip(",:").endswith("namely"):
        return Stance.MENTIONS
    return Stance.INTRODUCES if phrases.THE_AUTHORS.search(before) else Stance.SUGGESTS


def _stands_as_abbreviation(before: str, after: str) -> bool:
    """Whether the wording is "Long Name (X)" or "Long Name, or X"."""
    is_in_brackets = before.endswith("(") and phrases.CLOSES_ABBREVIATION.match(after)
    return bool(is_in_brackets or phrases.OR_FOR_SHORT.search(before))


def _stance_of_abbreviation(abbreviation: str, before: str) -> Stance:
    """The stance of "Long Name (LN)". Papers define their own name so, and also every term that they borrow."""
    before = phrases.OPENS_ABBREVIATION.sub("", before).rstrip(_OPENING_MARKS + "’”")
    lead_up, expansion = _split_off_expansion(abbreviation, before)
    is_presenting = _is_still_presenting(lead_up)

    # "A method called Long Name (LN)"
    is_named = expansion and phrases.NAMES.search(lead_up)
    if is_named and (is_presenting or not phrases.OTHERS_WORK.search(lead_up[-_NAMING_REACH:])):
        return Stance.INTRODUCES

    # "We propose Long Name (LN)", and "we propose a method for caches, Long Name (LN)"
    is_in_apposition = expansion and lead_up.endswith((",", ":"))
    if is_presenting and (is_in_apposition or not _has_left_verbs_object(lead_up)):
        return Stance.INTRODUCES if expansion or phrases.KIND_OR_PROPER_NOUN.search(before) else Stance.SUGGESTS

    # "Our method, Long Name (LN)"
    if is_in_apposition and phrases.OUR_OR_PROPOSED.search(lead_up) and not phrases.COMPARING.search(lead_up):
        return Stance.INTRODUCES

    if phrases.COMPARING.search(lead_up[-_COMPARED_ABBREVIATION_REACH:]):
        return Stance.MENTIONS
    return Stance.SUGGESTS if expansion or phrases.OUR.search(before[-_OUR_REACH:]) else Stance.MENTIONS


def _split_off_expansion(abbreviation: str, before: str) -> tuple[str, str]:
    """Parts a text into its lead-up and the fewest last words that spell an abbreviation, or "" if none do."""
    words = before.split()
    lengths = range(1, min(len(words), _LONGEST_EXPANSION) + 1)
    start = len(words) - next((length for length in lengths if spells(abbreviation, " ".join(words[-length:]))), 0)
    lead_up = " ".join(words[:start]).rstrip(_OPENING_MARKS)
    return phrases.ARTICLE_AFTER_COMMA.sub("", lead_up), " ".join(words[start:])


def _is_in_apposition(written: str, before: str, after: str) -> bool:
    """Whether the wording is "our method, X" or "we propose a scheduler, X, that…"."""
    if phrases.OUR_KIND_OF_WORK.search(before):
        return not phrases.COMPARING.search(before[-_COMPARED_APPOSITION_REACH:])
    kind = phrases.KIND_OF_WORK.search(before)
    if not kind or not _is_still_presenting(before):
        return False
    if phrases.BORROWING.search(before[-_BORROWED_APPOSITION_REACH:]):
        return False
    # A coined name needs no comma: "we propose a scheduler ZetaServe that…".
    is_set_off = kind["punctuation"] or (is_coined(written) and not _has_left_verbs_object(before))
    return bool(is_set_off and phrases.ENDS_APPOSITION.match(after))


def _is_novel_feature(before: str) -> bool:
    """Whether the wording is "through novel optimizations like X"."""
    return bool(phrases.WITH_NOVEL_FEATURES.search(before)) and not phrases.OTHERS_WORK.search(before)


def _hints_at_own_work(written: str, before: str, after: str) -> bool:
    """Whether the wording is one of those that authors mostly use of their own work."""
    if phrases.NEW_THINGS_SUCH_AS.search(before) or phrases.POSSESSIVE.search(before):
        return True
    if phrases.WE_MAKE.search(before) and "available" in after:
        return True
    if phrases.TRAINS_A_MODEL.search(before) and after.startswith(","):
        return True
    return _is_given_abbreviation(written, before, after) or _is_described(before, after)


def _is_given_abbreviation(written: str, before: str, after: str) -> bool:
    """Whether the name is the long form in "Long Name (LN)", outside a comparison."""
    brackets = phrases.ABBREVIATION_IN_BRACKETS.match(after)
    if not brackets or not spells(brackets["abbreviation"], written):
        return False
    return not phrases.COMPARING.search(before[-_COMPARED_ABBREVIATION_REACH:])


def _is_described(before: str, after: str) -> bool:
    """Whether the wording is "X is a scheduler" or "the result is X, a scheduler", and not "X is a popular…"."""
    if not phrases.DESCRIPTION.match(after) or not phrases.LEADS_TO_RESULT.search(before):
        return False
    return not phrases.OTHERS_WORK.search(after[:_DESCRIPTION_REACH])
