"""Whether a name belongs to a work."""

from __future__ import annotations

import re
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from leadcheck.cues import alternatives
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
from leadcheck.model import Record
from leadcheck.spelling import pieces
from leadcheck.text import STOP_WORDS, content_words, excerpt, is_coined, plain, squeeze


class Tie(IntEnum):
    NONE = 0
    SIBLING = 1  # the work is another version of the name
    MENTION = 2
    RELATIVE = 3  # the work's name holds this one, or this one holds the work's
    LIKELY = 4  # it belongs, unless the name is older than the work
    INTRODUCED = 5
    HEADS = 6


class Way(Enum):
    WRITTEN = auto()
    IN_TITLE = auto()
    SHARED = auto()  # the name of its repo, or the first word of its name: a relative's may be the same
    DERIVED = auto()  # not written anywhere: an acronym, a blend, or a first version's `1`


@dataclass(frozen=True)
class Bond:
    tie: Tie
    how: str = "is not in the title or abstract"  # completes "The name …"
    quote: str = ""
    way: Way = Way.WRITTEN

    @property
    def belongs(self) -> bool:
        return self.tie >= Tie.INTRODUCED


_HEAD_END = re.compile(r"\s?:\s?(?!\d)|\s-{1,3}\s|\s?[—–]\s|—|[?!]\s")
_REPORT = re.compile(r"(?i)\s(?:technical report|tech report|system card|model card|white ?paper)\b.*")
_SUBJECT_OF_TITLE = re.compile(r"(?i)\b(?:with|via|using|like|through|by|introducing|the)\s$")


def bare_name(name: str) -> str:
    return re.sub(rf"(?i)^the\s(?=\S+\s)|\s?{alternatives('name_suffix')}$", "", name).strip() or name


def head_of(title: str) -> str:
    """The name that a title starts with, or "" where it has none."""
    title = plain(title)
    head = _REPORT.sub("", _HEAD_END.split(title)[0])
    head = re.sub(r"(?i)^(?:introducing|meet)\s", "", head).strip(" \"'“”")
    return head if head != title or len(head.split()) <= 3 else ""


def own_name(record: Record) -> str:
    """The head of the title, where that is a name and not a phrase."""
    head = head_of(record.title)
    parts = head.split()
    is_name = len(parts) == 1 or (len(parts) <= 4 and is_coined(head) and not STOP_WORDS & set(parts))
    return head if is_name else ""


def is_distinctive(name: str) -> bool:
    return len(squeeze(name)) > thresholds.SHARED_NAME_LETTERS and (is_coined(name) or " " in name)


def bond(name: str, record: Record) -> Bond:
    if squeeze(name) and squeeze(name) == squeeze(head_of(record.title)):
        return Bond(Tie.HEADS, "heads the title", record.title)
    name = bare_name(name)
    in_title = max((_in_title(name, title) for title in (record.title, *record.other_titles)), key=_title_rank)
    if in_title.tie is Tie.HEADS:
        return in_title
    in_text = _in_abstract(name, record)
    if in_title.tie is Tie.SIBLING:
        # One paper may bring two versions, so where it seems to, only another owner rejects the lead.
        is_second = in_text.belongs and split_name(name).version and in_text.way is not Way.SHARED
        return Bond(Tie.RELATIVE, in_title.how, in_title.quote) if is_second else in_title
    if in_title.tie is Tie.RELATIVE and in_text.tie is Tie.LIKELY:
        return in_title
    return max(in_title, in_text, _by_abbreviation(name, record), key=lambda each: each.tie)


def _title_rank(found: Bond) -> tuple[bool, bool, Tie]:
    return found.tie is Tie.HEADS, found.tie is Tie.SIBLING, found.tie


def _in_title(name: str, title: str) -> Bond:
    text, head = plain(title), head_of(title)
    wanted = split_name(name)
    parts = re.split(r"\s(?:and|&)\s|,\s|\s?\(|\)", head) if len(head.split()) <= 6 else []
    for part in filter(
        None, [head, re.sub(r"(?i)^the\s", "", head), *(p for p in parts if is_coined(p) or "(" in head)]
    ):
        whole = next((use for use in family_uses(name, part) if (use.start, use.end) == (0, len(part))), None)
        if squeeze(part) == squeeze(name) or (whole and is_same(name, whole)):
            # "X and Y: …" may bring both, or only bring them together.
            is_one_of_two = len(part) < len(head) - 4 and "(" not in head
            return Bond(Tie.LIKELY if is_one_of_two else Tie.HEADS, "heads the title", title, Way.IN_TITLE)
        if whole and {whole.version, wanted.version} == {"", "1"}:
            return Bond(Tie.LIKELY, "heads the title, as its first version", title, Way.DERIVED)
        if whole and (whole.version != wanted.version or whole.size) and not re.search(r" (?:and|&) ", head):
            return Bond(Tie.SIBLING, f"is another version than the work's own, {part}", title)
    uses = list(family_uses(name, text))
    for use in uses:
        if is_same(name, use):
            return _standing(name, text, use, head, title)
    is_extension = len(squeeze(head)) > 2 and is_coined(head) and squeeze(name).startswith(squeeze(head))
    if uses or is_extension:
        return Bond(Tie.RELATIVE, "is only related to a name in the title", title)
    return Bond(Tie.NONE)


def _standing(name: str, text: str, use: Use, head: str, title: str) -> Bond:
    """A name within a title may be what the paper brings, or what it builds on, studies or does without."""
    before, after = text[: use.start], text[use.end :]
    is_named = bool(head) and (len(head.split()) == 1 or (len(head.split()) <= 3 and is_coined(head)))
    if is_named:
        is_part = use.end <= len(head)
        if not before and is_coined(name) and re.fullmatch(r" [A-Z][a-z]+", head[use.end :]):
            return Bond(Tie.LIKELY, f"starts the work's name, {head}", title, Way.SHARED)
        return Bond(Tie.RELATIVE if is_part else Tie.MENTION, f"is not the work's own, which is {head}", title)
    next_word, last_word = "".join(after.lower().split()[:1]), "".join(before.lower().split()[-1:])
    ends = not after.strip(" .)") or bool(_HEAD_END.match(after))
    is_free = (ends or next_word in STOP_WORDS) and (
        last_word in {"", *STOP_WORDS, "like"} or before.endswith((": ", "("))
    )
    is_phrase = len(content_words(name)) > 1
    if (is_free and (is_coined(name) or is_phrase)) or (ends and _SUBJECT_OF_TITLE.search(before)):
        return Bond(Tie.LIKELY, "stands in the title", title, Way.IN_TITLE)
    if is_phrase and len(content_words(name)) >= len(content_words(text)) / 2:
        return Bond(Tie.LIKELY, "is most of the title", title, Way.IN_TITLE)
    return Bond(Tie.RELATIVE if ends or not before else Tie.MENTION, "is only part of a phrase in the title", title)


def in_text(name: str, text: str, where: str) -> Bond:
    text = without_links(text)
    strongest = strongest_use(name, text)
    if not strongest:
        return Bond(Tie.NONE)
    voice, use = strongest
    tie, how = {
        Voice.INTRODUCES: (Tie.INTRODUCED, f"is introduced by {where}"),
        Voice.SUGGESTS: (Tie.LIKELY, f"is defined in {where}"),
        Voice.MENTIONS: (Tie.MENTION, f"is only mentioned in {where}"),
    }[voice]
    return Bond(tie, how, excerpt(text, use.start, use.end))


def _in_abstract(name: str, record: Record) -> Bond:
    if any(split_name(each) == split_name(name) for each in record.names):
        return Bond(Tie.INTRODUCED, "is among the names that the abstract introduces", name)
    bonds = [in_text(name, record.abstract, "the abstract"), in_text(name, record.comment, "the authors' comment")]
    if link := link_ending_in(name, code_links(record)):
        # A sequel, or a work with another name, often keeps its code in an earlier work's repo.
        text = without_links(record.abstract)
        has_sequel = any(use.version != split_name(name).version for use in family_uses(name, text))
        tie = Tie.LIKELY if has_sequel or own_name(record) else Tie.INTRODUCED
        bonds.append(Bond(tie, "ends the authors' code link", link, Way.SHARED))
    return max(bonds, key=lambda each: each.tie)


def code_links(record: Record) -> list[str]:
    return [*links_in(f"{record.abstract} {record.comment}"), *(record.links if record.source != "DBLP" else ())]


def is_echoed(name: str, record: Record) -> bool:
    """Whether a name could be a nickname of the work: its parts are all in the title, or it starts a name there."""
    have = content_words(record.title)
    parts = [part.lower() for part in pieces(name)]
    if len(parts) > 1 and all(part in have for part in parts):
        return True
    return any(squeeze(own).startswith(squeeze(name)) for own in introduced_names(record.abstract))


def _by_abbreviation(name: str, record: Record) -> Bond:
    title = plain(record.title)
    if abbreviations.is_acronym(name):
        for part in (title, *_HEAD_END.split(title)):
            if squeeze(name) in abbreviations.initials(part):
                return Bond(Tie.INTRODUCED, "abbreviates the title", record.title)
    if not own_name(record):
        if abbreviations.opens_with_acronym(name, title):
            return Bond(Tie.LIKELY, "abbreviates the start of the title", record.title, Way.DERIVED)
        if abbreviations.is_blend(name, title):
            return Bond(Tie.LIKELY, "blends the title's words", record.title, Way.DERIVED)
    return Bond(Tie.NONE)
