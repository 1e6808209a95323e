"""A section that lists misconceptions. Each is a caution: a belief that the finished text must not state."""

from __future__ import annotations

from collections.abc import Iterator

from leadcheck.model import Caution
from leadcheck.reading.collector import LeadCollector
from leadcheck.reading.item import Item, ItemKind
from leadcheck.reading.sections import Section, names_misconceptions
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.misconception_cues import belief_cue
from leadcheck.text.normalise import collapse_spaces, is_title_case
from leadcheck.text.patterns import lazy

_LONGEST = 2000  # characters of an item that are read
_SHORTEST_BELIEF = 12  # bytes; bold words or a label before a colon that are shorter only name the topic
# What follows the word "Myth" in a label. Matches " 3: " and "一：" and " #2. "; does not match "s about caches".
_LABEL_END = lazy(r"\s*(?:#?[\d一二三四五六七八九十]{1,3}\s*[:：.、)）—–-]?|[:：—–-])\s*")
# A number or a cross before an item. Matches "3. " and "❌ "; does not match "3.5 is".
_BULLET = lazy(r"(?:\d{1,3}(?:[.)]\s|、)|[✗✘❌×])\s*")
# Matches "“Caches are free”, they say"; does not match "Caches are “free”".
_QUOTED = lazy(r"[\"“「]([^\"”」]+)[\"”」]")
# Where a belief ends and a remark on it starts. Matches "free. No" and "free — no" and "free (no)"; does not match
# "2.5x" or "2–3x" or "key-value (KV) cache".
_BELIEF_END = lazy(
    r"(?<!\bvs)(?<!\be\.g)(?<!\bi\.e)[.!?;](?:\s|$)|[。！？；—→⇒✅✓]|\s(?:[–-]|--|->)\s|[(（][^()（）]*[)）]\W*$"
)


def is_list_of_misconceptions(section: Section) -> bool:
    """Whether a heading ends by naming them, as "Common mistakes" does. "The Fallacy of Scale" may be a title."""
    return section.lists_misconceptions and any(
        word.end() == len(section.name.rstrip(":：")) for word in belief_cue("misconception").finditer(section.name)
    )


def read_misconceptions(section: Section, collector: LeadCollector) -> None:
    """Gives the collector each belief that the section lists, without its label and its correction."""
    for item, text in _statements(section):
        belief = _belief_in(text[:_LONGEST])
        is_reference = bool(text.anchors) and is_title_case(belief)
        if belief and not is_reference:
            written = collapse_spaces(text.text).rstrip(";；。. ")
            collector.cautions.append(Caution(written, (), collector.label, collector.line_at(item.start), belief))
            if item.kind is not ItemKind.HEADING:
                collector.mark(item, "caution")


def _statements(section: Section) -> Iterator[tuple[Item, TracedText]]:
    """The items that each give a belief. What stands under such an item explains or corrects it."""
    if section.heading and _is_belief(section.heading.text.text):
        yield section.heading, section.heading.text
        return
    has_labelled_paragraphs = any(
        item.kind is ItemKind.PARAGRAPH and _label_length(item.text.text) and not item.text.text.endswith((":", "："))
        for item in section.items
    )
    for item in section.items:
        if item.kind is ItemKind.ROW and item.parts:
            named = (part for part in item.parts if belief_cue("misconception").search(part.label))
            worded = (part for part in item.parts if len(part.text.text.encode()) >= _SHORTEST_BELIEF)
            yield item, next(named, next(worded, item.parts[0])).text
            continue
        is_listed = item.kind is ItemKind.ENTRY and not has_labelled_paragraphs
        if _label_length(item.text.text) or (is_listed and not belief_cue("correction").match(item.text.text)):
            yield item, item.text


def _is_belief(heading: str) -> bool:
    """Whether a heading is itself a belief, as "Myth 2: Caches are free" is, and not the name of a group of them."""
    heading = heading[bullet.end() :] if (bullet := _BULLET.match(heading)) else heading
    if length := _label_length(heading):
        return len(heading[length:].encode()) >= _SHORTEST_BELIEF and not heading[:length].rstrip(":：—–- ").endswith(
            "s"
        )
    return bool(_QUOTED.match(heading)) and not names_misconceptions(heading)


def _label_length(text: str) -> int:
    """The length of a label such as "Myth 2: " at the start of a text, or 0."""
    word = belief_cue("misconception").match(text)
    end = word and _LABEL_END.match(text, word.end())
    return end.end() if end else 0


def _belief_in(text: TracedText) -> str:
    """The words of an item that state the belief."""
    start = bullet.end() if (bullet := _BULLET.match(text.text)) else 0
    start += _label_length(text.text[start:])
    bold = (mark.end for mark in text.marks if mark.style is Style.BOLD and mark.start <= start < mark.end)
    words = text.text[start : next(bold, None)]
    if len(words.split()) < 3 and len(words.encode()) < 2 * _SHORTEST_BELIEF:
        words = text.text[start:]
    words = collapse_spaces(words)
    if opening := belief_cue("opening").match(words):
        words = words[opening.end() :].lstrip(":：,， ")
    if (quoted := _QUOTED.match(words)) and len(quoted[1].encode()) >= _SHORTEST_BELIEF:
        words = quoted[1]
    ends = (_BELIEF_END.search(words, 1), belief_cue("correction").search(words, _SHORTEST_BELIEF // 2))
    words = words[: min((end.start() for end in ends if end), default=None)]
    # "A ≠ B" is the correction, so the belief is that they are the same.
    return words.replace("≠", "=").strip(",，:：(（ ")
