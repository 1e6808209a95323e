"""Reading each number of a text with the words around it. Chapters and sources are read in the same way."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from leadcheck.chapters.figures.numerals import Numeral, numerals_in
from leadcheck.chapters.figures.quantities import (
    Hedge,
    Quantity,
    as_words,
    figure_cue,
    is_known_thing,
    kind_of,
    known_things,
    score_of,
    score_pattern,
    unit_of,
    unit_pattern,
    units,
)
from leadcheck.text.data import load_data, word_set
from leadcheck.text.normalise import to_half_width
from leadcheck.text.patterns import lazy

_REACH = 40  # characters before a number in which a word can bear on it
_YEARS = range(1900, 2040)
_SIGNS = str.maketrans({"−": "-", "‑": "-", "‐": "-", "𝑥": "x", "⨉": "×"})
_LATEX_SIGNS = {"times": "×", "sim": "~", "approx": "≈", "pm": "±", "mu": "µ", "geq": "≥", "leq": "≤"}
# What LaTeX and typesetting leave around numbers. Matches "\\times" and "\u2009"; does not match "$5".
_LEFTOVER = lazy(
    r"\\(?P<command>[A-Za-z]+)|(?P<space>\s{2,}|[^\S ]|\\[,;: ]|(?<=\d)~(?=[A-Za-z]))"
    r"|\$(?!\d)|\$(?=[^$]{1,30}\$(?!\d))|(?<=[a-z\d}%])\$|[{}\\\u200b\u2060-\u2064]"
)
# Matches "[3, 7-9]"; does not match "[0.5, 0.9]".
_MARKER = lazy(r"[\[【]\^?\d{1,3}(?: ?[-–,;] ?\d{1,3}){0,30}[\]】]")
# Matches "https://a.org/50%25" and "10.1000/12"; does not match "10.5/s".
_ADDRESS = lazy(r"https?://[!-~]+|\b10\.\d{4,9}/[!-~]+|\b\d{4}\.\d{4,5}\b|\b\d{4}-\d\d-\d\d\b")
# The start of a name that a number goes on. Matches "Llama-" and "H"; does not match "2x-".
_NAME_BEFORE = lazy(r"(?:[A-Za-z_@]|[A-Za-z]{2}[\d.]*(?:-[\d.]+)*-|(?<![\d.])[A-Za-z][\d.]*-|\d[×x])$")
# A word that a version may follow. Matches "on Python " and "CUDA "; does not match "on ".
_PROPER_NOUN_BEFORE = lazy(r"(?:[^.!?。\s] ?(?<![A-Za-z])[A-Z][A-Za-z]+|[A-Za-z][A-Z][a-z]*) $")
# A model's name that its size goes on. Matches "on Llama 2 " and "Qwen2.5 "; does not match "The " or "on a ".
_MODEL_BEFORE = lazy(
    r"(?:[^.!?。\s] ?(?<![A-Za-z])[A-Z][A-Za-z]+|[A-Za-z][A-Z][a-z]*|[A-Z][a-z]+(?=[- ]?\d))(?:[- ]?[\d.]+)? $"
)
# Matches "Mistral "; does not match "mistral ".
_CAPITALISED_BEFORE = lazy(r"(?<![A-Za-z])([A-Z][a-z]+) $")
# The sign of a multiple, before its number. Matches "of ×"; does not match "3 ×".
_TIMES_BEFORE = lazy(r"(?<![A-Za-z\d])(?<!\d )[×x]$")
# The second side of a shape, after its "×". Matches "3"; does not match "4×" or "4.5".
_SIDE = lazy(r" ?\d+(?![\d.]* ?[×x%-](?! ?\d)|\.?\d)")
# Between a number and its unit. Matches " ± 0.3" and " (IQR 0.2, 1.3) ms"; does not match " (see 3) %".
_SPREAD = lazy(r" ?\(?(?:±|\+/-) ?\d+(?:\.\d+)?\)?| ?[(\[][^()\[\]]{0,40}\d[)\]](?= [a-zµμ]{2})")
# Matches "–" and " to "; does not match " of ".
_RANGE = lazy(r" ?(?:-{1,3}|[–—~∼〜/→至到]|-? ?to) ?")
# Matches ", and "; does not match ", ".
_LAST_OF_LIST = lazy(r"-?,? (?:and|or|vs\.?|versus) | ?[和与或及、] ?")
# Matches " held-out test images"; does not match ", images".
_PHRASE = lazy(r"\+?(?:[- ]?[A-Za-z][A-Za-z\d]*(?:-[A-Za-z\d]+)*)(?: [A-Za-z][A-Za-z\d-]*){0,3}")
# Matches "tests" and "GPUs"; does not match "loss" or "various".
_PLURAL = lazy(r"[A-Za-z][a-z-]+[a-hj-rtv-z]s|[A-Z]{2,}s")
# Matches "n = "; does not match "mean = ".
_SAMPLE_SIZE = lazy(r"(?<![A-Za-z])[nN] ?= ?$")


@dataclass(frozen=True)
class Mention:
    """A number in a text, and what the words next to it make of it."""

    quantity: Quantity
    start: int
    end: int
    nouns: tuple[str, ...] = ()  # the words after it, any of which it may count
    scale: int = 1  # as written: 1000 for "128K"
    is_words: bool = False
    is_vague: bool = False  # such as "half", which a source may put in many other ways
    is_in_name: bool = False  # "Llama-2-70B"
    is_sample_size: bool = False  # "n = 120"

    @property
    def is_bare(self) -> bool:
        """Whether nothing next to the number says what it is."""
        return not (self.quantity.unit or self.quantity.score or self.quantity.thing)


def mentions_in(written: str) -> list[Mention]:
    """The numbers of a text in order, but for years, citation markers, addresses and the labels of its parts."""
    text, offsets = _plain(written)
    numbers = [mention for numeral in numerals_in(text) if (mention := _read(numeral, text))]
    vague = list(_vague(text))
    covered = {offset for mention in vague for offset in range(mention.start, mention.end)}
    mentions = [*_with_shared_units([each for each in numbers if each.start not in covered], text), *vague]
    return [
        replace(_hedged(each, text), start=offsets[each.start], end=offsets[each.end - 1] + 1)
        for each in sorted(mentions, key=lambda each: each.start)
    ]


def _plain(written: str) -> tuple[str, Sequence[int]]:
    """The text without LaTeX, odd spaces, markers and addresses, and the offset that each character had."""
    written = to_half_width(written).translate(_SIGNS)
    characters: list[str] = []
    offsets: list[int] = []
    done = 0
    for hit in _LEFTOVER.finditer(written):
        characters += written[done : hit.start()]
        offsets += range(done, hit.start())
        if sign := " " if hit["space"] else _LATEX_SIGNS.get(hit["command"], ""):
            characters.append(sign)
            offsets.append(hit.end() - 1)
        done = hit.end()
    text = "".join(characters) + written[done:]
    for pattern in (_ADDRESS, _MARKER):
        text = pattern.sub(lambda hit: "□" * len(hit[0]), text)
    return text, [*offsets, *range(done, len(written))]


def _before(text: str, offset: int) -> str:
    return text[max(0, offset - _REACH) : offset]


def _read(numeral: Numeral, text: str) -> Mention | None:
    """The mention that a numeral is, or None for a year or a label."""
    before, number = _before(text, numeral.start), numeral.number * numeral.scale
    mention = Mention(
        Quantity(number),
        numeral.start,
        numeral.end,
        scale=numeral.scale,
        is_words=numeral.is_words,
        is_vague=numeral.has_exponent,
        is_in_name=bool(_NAME_BEFORE.search(before)),
        is_sample_size=bool(_SAMPLE_SIZE.search(before)),
    )
    if before.endswith("百分之"):
        return replace(mention, quantity=Quantity(number, units()["%"]), start=numeral.start - len("百分之"))
    if before.endswith("$"):
        return replace(mention, quantity=Quantity(number, units()[" dollars"]), start=numeral.start - 1)
    if _TIMES_BEFORE.search(before) or figure_cue("factor", "{} $").search(before):
        return replace(mention, quantity=Quantity(number, units()["×"]), is_in_name=False)
    is_year = text[numeral.start : numeral.end].isdecimal() and number in _YEARS
    if (measured := _with_unit(mention, text)) and not (is_year and text[numeral.end] == "s"):
        return None if before.rstrip().endswith("第") else measured
    if figure_cue("labels", "{} ?$").search(before):
        return None
    named = _with_score(mention, text) or _with_thing(mention, text)
    if is_year and not mention.is_sample_size:
        # "2000 participants" counts, but "the 2020 models" does not.
        is_count = is_known_thing(named.quantity.thing) and not before.lower().endswith(("the ", "in ", "'s "))
        return replace(named, is_vague=True) if is_count else None
    return named


def _with_unit(mention: Mention, text: str) -> Mention | None:
    """The mention with the unit that follows it, if one does."""
    spread = _SPREAD.match(text, mention.end)
    end = spread.end() if spread else mention.end
    if text.startswith("成", end) and mention.is_words and 1 < mention.quantity.number < 10:  # tenths
        return replace(
            mention, quantity=Quantity(mention.quantity.number * 10, units()["%"]), end=end + 1, is_vague=True
        )
    end += text.startswith((" ", "-"), end)
    end += text.startswith(("多", "余"), end)
    if not (hit := unit_pattern().match(text, end)):
        return None
    is_shape = _SIDE.match(text, hit.end()) or figure_cue("hardware", " ?{}").match(text, hit.end())
    if hit[0] in "×✕xX" and is_shape:
        return None
    return replace(mention, quantity=Quantity(mention.quantity.number, unit_of(hit)), end=hit.end())


@cache
def _score_before() -> re.Pattern[str]:
    links = [*load_data("figures")["linking"], *load_data("figures")["about"], *load_data("figures")["over"]]
    return score_pattern("{}(?:[- ]?" + as_words(links) + "){{0,3}} ?$")


def _with_score(mention: Mention, text: str) -> Mention | None:
    """The mention with the score that is named next to it, if one is."""
    if mention.is_in_name or mention.is_words or mention.scale > 1:
        return None
    if hit := score_pattern(" ?的? ?{}").match(text, mention.end):
        if _PROPER_NOUN_BEFORE.search(_before(text, mention.start)) and mention.quantity.number % 1 == 0:
            return None
        return replace(mention, quantity=Quantity(mention.quantity.number, score=score_of(hit)), end=hit.end())
    if hit := _score_before().search(_before(text, mention.start)):
        return replace(mention, quantity=Quantity(mention.quantity.number, score=score_of(hit)))
    return None


@cache
def _chinese_thing() -> re.Pattern[str]:
    """Matches "名受试者" and "个路由专家"; does not match "年的模型"."""
    nouns = "|".join(sorted((noun for noun in known_things() if not noun.isascii()), key=len, reverse=True))
    long_nouns = "|".join(noun for noun in nouns.split("|") if len(noun) > 1)
    classifier = f"[{load_data('figures')['classifiers']}]"
    return re.compile(
        rf" ?[多余]?(?:(?:{classifier}|(?<=[万亿KMBT]) ?的?)[一-鿿]{{0,4}}?(?P<far>{long_nouns})"
        rf"|{classifier}?(?P<near>{nouns})|(?P<classifier>{classifier}))"
    )


def _with_thing(mention: Mention, text: str) -> Mention:
    """The mention with the thing that it counts, if the words after it name one."""
    end, thing = mention.end, ""
    if chinese := _chinese_thing().match(text, end):
        noun = chinese["far"] or chinese["near"]
        end, thing = chinese.end(), kind_of(noun) if noun else ""
    phrase = None if thing else _PHRASE.match(text, end)
    nouns = [thing] if thing else []
    for word in re.finditer(r"[A-Za-z][\w-]*", phrase[0]) if phrase else ():
        if word[0].lower() in word_set("figures", "not_counted"):
            break
        noun = next((part for part in word[0].split("-")[:1] if is_known_thing(part) and not nouns), word[0])
        nouns.append(noun.lower())
        is_plural = bool(_PLURAL.fullmatch(noun))
        if phrase and (is_plural or (is_known_thing(noun) and not thing)):
            end, thing = phrase.start() + word.end(), noun.lower()
        if is_plural:
            break
    if text[mention.end - 1] in "BM" and kind_of(thing) not in ("parameters", "tokens"):
        mention = replace(mention, is_in_name=mention.is_in_name or _follows_model(_before(text, mention.start), thing))
    if mention.scale >= 10**6 and kind_of(thing) == "models":  # "a 7B model"
        end, thing, nouns = mention.end, "parameters", ["parameters"]
    elif kind_of(thing) in ("parameters", "tokens"):
        thing = kind_of(thing)
    if mention.quantity.number % 1 or f" {thing}" in units():
        return mention
    is_version = mention.scale == 1 and mention.quantity.number < 30 and not mention.is_words
    if is_version and _PROPER_NOUN_BEFORE.search(_before(text, mention.start)):
        mention = replace(mention, is_in_name=True)
    return replace(mention, quantity=Quantity(mention.quantity.number, thing=thing), end=end, nouns=tuple(nouns))


def _follows_model(before: str, thing: str) -> bool:
    """Whether a size such as "7B" goes on a model's name. A capital that opens a sentence may be any word's."""
    if _MODEL_BEFORE.search(before):
        return True
    word = _CAPITALISED_BEFORE.search(before)
    is_hedge = any(figure_cue(name, "{} $").search(before) for name in ("about", "over", "under"))
    return bool(word and not thing and not is_hedge and word[1].lower() not in word_set("figures", "not_counted"))


def _with_shared_units(mentions: list[Mention], text: str) -> list[Mention]:
    """The mentions, with the unit that ends a range or a list given to its other members."""
    shared = mentions[-1:]
    is_list = False
    for mention in reversed(mentions[:-1]):
        later = shared[-1]
        between = text[mention.end : later.start] if later.start - mention.end < _REACH else "."
        is_range = bool(_RANGE.fullmatch(between))
        is_list = bool(_LAST_OF_LIST.fullmatch(between)) or (between == ", " and (is_list or mention.scale > 1))
        is_version = between.startswith((" ", ",")) and _PROPER_NOUN_BEFORE.search(_before(text, mention.start))
        is_free = mention.is_bare and not mention.is_in_name and not (is_version and mention.scale == 1)
        if is_free and (is_range or is_list) and (not later.is_bare or later.scale > 1):
            number = mention.quantity.number
            scale = later.scale if mention.scale == 1 and number * later.scale < later.quantity.number else 1
            quantity = replace(later.quantity, number=number * scale)
            mention = replace(mention, quantity=quantity, nouns=later.nouns, scale=scale * mention.scale)
            shared[-1] = replace(later, is_in_name=False)
        elif is_range and later.is_bare and not mention.is_bare and text[mention.end - 1].isdigit():
            # The name stands before both: "BLEU from 27.3 to 28.4", "a factor of 2 to 4".
            shared[-1] = replace(later, quantity=replace(mention.quantity, number=later.quantity.number))
        shared.append(mention)
    return shared


@cache
def _vague_pattern() -> re.Pattern[str]:
    return re.compile(as_words(f"({'|'.join(each)})" for each in load_data("figures")["vague"].values()), re.IGNORECASE)


def _vague(text: str) -> Iterator[Mention]:
    """The figures that are words alone, such as "twice"."""
    for hit in _vague_pattern().finditer(text):
        spelling = list(load_data("figures")["vague"])[(hit.lastindex or 1) - 1]
        yield Mention(Quantity.from_spelling(spelling), hit.start(), hit.end(), is_words=True, is_vague=True)


def _hedged(mention: Mention, text: str) -> Mention:
    """The mention with the hedge that stands before, within or after it."""
    before, written = _before(text, mention.start), text[mention.start : mention.end]
    if re.search(r"[\d×%x倍KMBT] ?[~∼] ?$", before):  # a range
        return mention
    for hedge in (Hedge.UNDER, Hedge.OVER, Hedge.ABOUT):
        name = hedge.name.lower()
        is_within = hedge is Hedge.OVER and ("多" in written or "余" in written or "+ " in written)
        is_after = figure_cue(f"{name}_after", " ?{}").match(text, mention.end)
        if is_within or is_after or figure_cue(name, "{} ?(?:an? )?$").search(before):
            return replace(mention, quantity=replace(mention.quantity, hedge=hedge))
    is_rough = mention.is_vague and mention.is_words and mention.quantity.number >= 10  # "half", but not "twice"
    return replace(mention, quantity=replace(mention.quantity, hedge=Hedge.ABOUT)) if is_rough else mention
