"""Whether a name belongs to a work."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from leadcheck.match import abbreviations, thresholds
from leadcheck.match.introductions import (
    Voice,
    introduced_names,
    link_ending_in,
    links_in,
    strongest_use,
    without_links,
)
from leadcheck.match.uses import Use, family_uses, is_same, split_name
from leadcheck.model import Paper
from leadcheck.text.cues import alternatives
from leadcheck.text.display import excerpt
from leadcheck.text.normalise import STOP_WORDS, content_words, is_coined, spelling_key, transliterate
from leadcheck.text.spelling import pieces


class Strength(IntEnum):
    NONE = 0
    SIBLING = 1  # the work is another version of the name
    MENTION = 2
    RELATIVE = 3  # the work's name holds this one, or this one holds the work's
    LIKELY = 4  # it belongs, unless the name is older than the work
    INTRODUCED = 5
    HEADS = 6


class Appearance(Enum):
    WRITTEN = auto()
    IN_TITLE = auto()
    SHARED = auto()  # the name of its repo, or the first word of its name: a relative's may be the same
    DERIVED = auto()  # not written anywhere: an acronym, a blend, or a first version's `1`


@dataclass(frozen=True)
class NameMatch:
    strength: Strength
    how: str = "is not in the title or abstract"  # completes "The name …"
    quote: str = ""
    appearance: Appearance = Appearance.WRITTEN

    @property
    def belongs(self) -> bool:
        return self.strength >= Strength.INTRODUCED


_HEAD_END = re.compile(r"\s?:\s?(?!\d)|\s-{1,3}\s|\s?[—–]\s|—|[?!]\s")
_REPORT = re.compile(r"(?i)\s(?:technical report|tech report|system card|model card|white ?paper)\b.*")
_SUBJECT_OF_TITLE = re.compile(r"(?i)\b(?:with|via|using|like|through|by|introducing|the)\s$")


def bare_name(name: str) -> str:
    return re.sub(rf"(?i)^the\s(?=\S+\s)|\s?{alternatives('name_suffix')}$", "", name).strip() or name


def head_of(title: str) -> str:
    """The name that a title starts with, or "" where it has none."""
    title = transliterate(title)
    head = _REPORT.sub("", _HEAD_END.split(title)[0])
    head = re.sub(r"(?i)^(?:introducing|meet)\s", "", head).strip(" \"'“”")
    return head if head != title or len(head.split()) <= 3 else ""


def own_name(record: Paper) -> str:
    """The head of the title, where that is a name and not a phrase."""
    head = head_of(record.title)
    parts = head.split()
    is_name = len(parts) == 1 or (len(parts) <= 4 and is_coined(head) and not STOP_WORDS & set(parts))
    return head if is_name else ""


def is_distinctive(name: str) -> bool:
    return len(spelling_key(name)) > thresholds.SHARED_NAME_LETTERS and (is_coined(name) or " " in name)


def match_name(name: str, record: Paper) -> NameMatch:
    if spelling_key(name) and spelling_key(name) == spelling_key(head_of(record.title)):
        return NameMatch(Strength.HEADS, "heads the title", record.title)
    name = bare_name(name)
    in_title = max((_in_title(name, title) for title in (record.title, *record.other_titles)), key=_title_rank)
    if in_title.strength is Strength.HEADS:
        return in_title
    in_text = _in_abstract(name, record)
    if in_title.strength is Strength.SIBLING:
        # One paper may bring two versions, so where it seems to, only another owner rejects the lead.
        is_second = in_text.belongs and split_name(name).version and in_text.appearance is not Appearance.SHARED
        return NameMatch(Strength.RELATIVE, in_title.how, in_title.quote) if is_second else in_title
    if in_title.strength is Strength.RELATIVE and in_text.strength is Strength.LIKELY:
        return in_title
    return max(in_title, in_text, _by_abbreviation(name, record), key=lambda each: each.strength)


def _title_rank(found: NameMatch) -> tuple[bool, bool, Strength]:
    return found.strength is Strength.HEADS, found.strength is Strength.SIBLING, found.strength


def _in_title(name: str, title: str) -> NameMatch:
    text, head = transliterate(title), head_of(title)
    wanted = split_name(name)
    parts = re.split(r"\s(?:and|&)\s|,\s|\s?\(|\)", head) if len(head.split()) <= 6 else []
    for part in filter(
        None, [head, re.sub(r"(?i)^the\s", "", head), *(p for p in parts if is_coined(p) or "(" in head)]
    ):
        whole = next((use for use in family_uses(name, part) if (use.start, use.end) == (0, len(part))), None)
        if spelling_key(part) == spelling_key(name) or (whole and is_same(name, whole)):
            # "X and Y: …" may bring both, or only bring them together.
            is_one_of_two = len(part) < len(head) - 4 and "(" not in head
            return NameMatch(
                Strength.LIKELY if is_one_of_two else Strength.HEADS, "heads the title", title, Appearance.IN_TITLE
            )
        if whole and {whole.version, wanted.version} == {"", "1"}:
            return NameMatch(Strength.LIKELY, "heads the title, as its first version", title, Appearance.DERIVED)
        if whole and (whole.version != wanted.version or whole.size) and not re.search(r" (?:and|&) ", head):
            return NameMatch(Strength.SIBLING, f"is another version than the work's own, {part}", title)
    uses = list(family_uses(name, text))
    for use in uses:
        if is_same(name, use):
            return _match_by_place_in_title(name, text, use, head, title)
    is_extension = len(spelling_key(head)) > 2 and is_coined(head) and spelling_key(name).startswith(spelling_key(head))
    if uses or is_extension:
        return NameMatch(Strength.RELATIVE, "is only related to a name in the title", title)
    return NameMatch(Strength.NONE)


def _match_by_place_in_title(name: str, text: str, use: Use, head: str, title: str) -> NameMatch:
    """A name within a title may be what the paper brings, or what it builds on, studies or does without."""
    before, after = text[: use.start], text[use.end :]
    is_named = bool(head) and (len(head.split()) == 1 or (len(head.split()) <= 3 and is_coined(head)))
    if is_named:
        is_part = use.end <= len(head)
        if not before and is_coined(name) and re.fullmatch(r" [A-Z][a-z]+", head[use.end :]):
            return NameMatch(Strength.LIKELY, f"starts the work's name, {head}", title, Appearance.SHARED)
        return NameMatch(
            Strength.RELATIVE if is_part else Strength.MENTION, f"is not the work's own, which is {head}", title
        )
    next_word, last_word = "".join(after.lower().split()[:1]), "".join(before.lower().split()[-1:])
    ends = not after.strip(" .)") or bool(_HEAD_END.match(after))
    is_free = (ends or next_word in STOP_WORDS) and (
        last_word in {"", *STOP_WORDS, "like"} or before.endswith((": ", "("))
    )
    is_phrase = len(content_words(name)) > 1
    if (is_free and (is_coined(name) or is_phrase)) or (ends and _SUBJECT_OF_TITLE.search(before)):
        return NameMatch(Strength.LIKELY, "stands in the title", title, Appearance.IN_TITLE)
    if is_phrase and len(content_words(name)) >= len(content_words(text)) / 2:
        return NameMatch(Strength.LIKELY, "is most of the title", title, Appearance.IN_TITLE)
    return NameMatch(
        Strength.RELATIVE if ends or not before else Strength.MENTION, "is only part of a phrase in the title", title
    )


def in_text(name: str, text: str, where: str) -> NameMatch:
    text = without_links(text)
    strongest = strongest_use(name, text)
    if not strongest:
        return NameMatch(Strength.NONE)
    voice, use = strongest
    strength, how = {
        Voice.INTRODUCES: (Strength.INTRODUCED, f"is introduced by {where}"),
        Voice.SUGGESTS: (Strength.LIKELY, f"is defined in {where}"),
        Voice.MENTIONS: (Strength.MENTION, f"is only mentioned in {where}"),
    }[voice]
    return NameMatch(strength, how, excerpt(text, use.start, use.end))


def _in_abstract(name: str, record: Paper) -> NameMatch:
    if any(split_name(each) == split_name(name) for each in record.names):
        return NameMatch(Strength.INTRODUCED, "is among the names that the abstract introduces", name)
    name_matches = [
        in_text(name, record.abstract, "the abstract"),
        in_text(name, record.comment, "the authors' comment"),
    ]
    if link := link_ending_in(name, code_links(record)):
        # A sequel, or a work with another name, often keeps its code in an earlier work's repo.
        text = without_links(record.abstract)
        has_sequel = any(use.version != split_name(name).version for use in family_uses(name, text))
        strength = Strength.LIKELY if has_sequel or own_name(record) else Strength.INTRODUCED
        name_matches.append(NameMatch(strength, "ends the authors' code link", link, Appearance.SHARED))
    return max(name_matches, key=lambda each: each.strength)


def code_links(record: Paper) -> list[str]:
    return [*links_in(f"{record.abstract} {record.comment}"), *(record.links if not record.is_from_index else ())]


def is_echoed(name: str, record: Paper) -> bool:
    """Whether a name could be a nickname of the work: its parts are all in the title, or it starts a name there."""
    have = content_words(record.title)
    parts = [part.lower() for part in pieces(name)]
    if len(parts) > 1 and all(part in have for part in parts):
        return True
    return any(spelling_key(own).startswith(spelling_key(name)) for own in introduced_names(record.abstract))


def _by_abbreviation(name: str, record: Paper) -> NameMatch:
    title = transliterate(record.title)
    if abbreviations.is_acronym(name):
        for part in (title, *_HEAD_END.split(title)):
            if spelling_key(name) in abbreviations.initials(part):
                return NameMatch(Strength.INTRODUCED, "abbreviates the title", record.title)
    if not own_name(record):
        if abbreviations.opens_with_acronym(name, title):
            return NameMatch(Strength.LIKELY, "abbreviates the start of the title", record.title, Appearance.DERIVED)
        if abbreviations.is_blend(name, title):
            return NameMatch(Strength.LIKELY, "blends the title's words", record.title, Appearance.DERIVED)
    return NameMatch(Strength.NONE)
