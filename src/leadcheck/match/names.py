"""Whether a name belongs to a work, from its title, its abstract and its links together."""

from __future__ import annotations

import re

from leadcheck.match import abbreviations, thresholds
from leadcheck.match.introductions import Stance, introduced_names, strongest_use
from leadcheck.match.links import code_links, link_ending_in, without_links
from leadcheck.match.name_match import Appearance, NameMatch, Strength
from leadcheck.match.names_in_titles import in_title
from leadcheck.match.title_heads import HEAD_END, head_of, own_name
from leadcheck.match.uses import exact_uses, family_uses, split_name
from leadcheck.model import Paper
from leadcheck.text.cues import alternatives
from leadcheck.text.display import excerpt
from leadcheck.text.normalise import STOP_WORDS, content_words, is_coined, spelling_key, transliterate
from leadcheck.text.spelling import pieces

__all__ = [
    "Appearance",
    "NameMatch",
    "Strength",
    "bare_name",
    "in_text",
    "is_distinctive",
    "is_echoed",
    "is_short",
    "match_name",
    "own_name",
    "where_spelled",
]

# Words around a name that are no part of it. Matches "the Zeta model" and "Zeta paper"; does not match "The Zeta".
_AROUND_NAME = re.compile(rf"(?i)^the\s(?=\S+\s)|\s?{alternatives('name_suffix')}$")

# What each stance of a text makes of a name, and the evidence's words for it.
_BY_STANCE = {
    Stance.INTRODUCES: (Strength.INTRODUCED, "is introduced by"),
    Stance.SUGGESTS: (Strength.LIKELY, "is defined in"),
    Stance.MENTIONS: (Strength.MENTION, "is only mentioned in"),
}


def bare_name(name: str) -> str:
    """A name without the words that people put around it: "Zeta" for "the Zeta paper"."""
    return _AROUND_NAME.sub("", name).strip() or name


def is_short(name: str) -> bool:
    """Whether a name has so few letters that it may be a nickname which its paper never writes."""
    return len(spelling_key(name)) <= thresholds.SHARED_NAME_LETTERS


def is_distinctive(name: str) -> bool:
    """Whether a name is long and unusual enough that two works are unlikely to share it by chance."""
    return not is_short(name) and (is_coined(name) or " " in name)


def match_name(name: str, record: Paper) -> NameMatch:
    """How strongly a paper claims a name, and on what evidence."""
    if spelling_key(name) and spelling_key(name) == spelling_key(head_of(record.title)):
        return NameMatch(Strength.HEADS, "heads the title", record.title)
    name = bare_name(name)
    by_title = max((in_title(name, title) for title in (record.title, *record.other_titles)), key=_title_rank)
    if by_title.strength is Strength.HEADS:
        return by_title
    by_abstract = _in_abstract(name, record)
    if by_title.strength is Strength.SIBLING:
        # One paper may introduce two versions, so where it seems to, only another owner rejects the lead.
        if _introduces_version(name, by_abstract):
            return NameMatch(Strength.RELATIVE, by_title.how, by_title.quote)
        return by_title
    if by_title.strength is Strength.RELATIVE and by_abstract.strength is Strength.LIKELY:
        return by_title  # a hint in the abstract does not outweigh a different name in the title
    return max(by_title, by_abstract, _by_abbreviation(name, record), key=lambda each: each.strength)


def in_text(name: str, text: str, where: str) -> NameMatch:
    """How strongly running text claims a name. `where` is what the evidence calls the text, such as "the abstract"."""
    if name.lower() in STOP_WORDS and (name.islower() or name.istitle()):
        return NameMatch(Strength.NONE)  # "We present the first" introduces nothing called "the"
    text = without_links(text)
    strongest = strongest_use(name, text)
    if not strongest:
        return NameMatch(Strength.NONE)
    stance, use = strongest
    strength, how = _BY_STANCE[stance]
    return NameMatch(strength, f"{how} {where}", excerpt(text, use.start, use.end))


def where_spelled(name: str, text: str) -> str:
    """The words around the first place where a text writes a name, or "". "Zeta serve" does not write `ZetaServe`."""
    text = without_links(text)
    for use in exact_uses(name, text):
        written = text[use.start : use.end]
        is_ordinary_words = " " not in name and (" " in written or ("-" in written and written[0].islower()))
        if not is_ordinary_words:
            return excerpt(text, use.start, use.end)
    return ""


def is_echoed(name: str, record: Paper) -> bool:
    """Whether a name could be a work's nickname: its parts are all in the title, or it starts an introduced name."""
    title_words = content_words(record.title)
    parts = [part.lower() for part in pieces(name)]
    if len(parts) > 1 and all(part in title_words for part in parts):
        return True
    return any(spelling_key(own).startswith(spelling_key(name)) for own in introduced_names(record.abstract))


def _title_rank(found: NameMatch) -> tuple[bool, bool, Strength]:
    """Orders what a work's titles say. One that the name heads counts most, then one that another version heads."""
    return found.strength is Strength.HEADS, found.strength is Strength.SIBLING, found.strength


def _introduces_version(name: str, by_abstract: NameMatch) -> bool:
    """Whether the name has a version, and the abstract introduces it in words and not only by a link."""
    has_version = bool(split_name(name).version)
    return has_version and by_abstract.belongs and by_abstract.appearance is not Appearance.SHARED


def _in_abstract(name: str, record: Paper) -> NameMatch:
    """The strongest claim to a name in the abstract, the authors' comment or their links."""
    if any(split_name(each) == split_name(name) for each in record.names):
        return NameMatch(Strength.INTRODUCED, "is among the names that the abstract introduces", name)
    return max(
        in_text(name, record.abstract, "the abstract"),
        in_text(name, record.comment, "the authors' comment"),
        _by_code_link(name, record),
        key=lambda each: each.strength,
    )


def _by_code_link(name: str, record: Paper) -> NameMatch:
    link = link_ending_in(name, code_links(record))
    if not link:
        return NameMatch(Strength.NONE)
    # A sequel, or a work with another name, often keeps its code in an earlier work's repo.
    uses = family_uses(name, without_links(record.abstract))
    has_other_version = any(use.version != split_name(name).version for use in uses)
    strength = Strength.LIKELY if has_other_version or own_name(record) else Strength.INTRODUCED
    return NameMatch(strength, "ends the authors' code link", link, Appearance.SHARED)


def _by_abbreviation(name: str, record: Paper) -> NameMatch:
    """Whether the name is made from the title's words, as an acronym or a blend."""
    title = transliterate(record.title)
    if abbreviations.is_acronym(name):
        for part in (title, *HEAD_END.split(title)):
            if spelling_key(name) in abbreviations.initials(part):
                return NameMatch(Strength.INTRODUCED, "abbreviates the title", record.title)
    # A version mark is in no title's words, so a name that has one is not made of them.
    if not own_name(record) and not split_name(name).version:
        if abbreviations.opens_with_acronym(name, title):
            return NameMatch(Strength.LIKELY, "abbreviates the start of the title", record.title, Appearance.BLENDED)
        if abbreviations.is_blend(name, title):
            return NameMatch(Strength.LIKELY, "blends the title's words", record.title, Appearance.BLENDED)
    return NameMatch(Strength.NONE)
