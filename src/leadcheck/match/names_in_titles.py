"""What a title alone says of a name."""

from __future__ import annotations

import re

from leadcheck.match.name_match import Appearance, NameMatch, Strength
from leadcheck.match.title_heads import HEAD_END, head_of
from leadcheck.match.uses import Use, family_uses, is_same, split_name
from leadcheck.text.normalise import STOP_WORDS, content_words, is_coined, spelling_key, transliterate

# A head of up to this many words may list several names.
_LONGEST_LIST_WORDS = 6
# A coined head of up to this many words is the work's name, so that any other name in the title is not.
_LONGEST_OWN_NAME_WORDS = 3
# A head with fewer letters than this starts other names by chance.
_SHORTEST_STEM = 3

# Matches "Zeta and Eta", "Zeta, Eta" and "Long Name (LN)"; does not match "Zeta Serve".
_BETWEEN_NAMES = re.compile(r"\s(?:and|&)\s|,\s|\s?\(|\)")
# Matches "Zeta-1 & Zeta-2"; does not match "Q&A".
_AND = re.compile(r" (?:and|&) ")
# Matches "The Zeta"; does not match "Theta".
_LEADING_THE = re.compile(r"(?i)^the\s")
# Matches " Studio"; does not match " XL" or " Studio Pro".
_ONE_CAPITALISED_WORD = re.compile(r" [A-Z][a-z]+")
# What leads to the name of the work at a title's end. Matches "Serving with "; does not match "Serving without ".
_LEADS_TO_SUBJECT = re.compile(r"(?i)\b(?:with|via|using|like|through|by|introducing|the)\s$")


def in_title(name: str, title: str) -> NameMatch:
    """How a title relates to a name: by its head if that settles it, and else by where the name stands in it."""
    text, head = transliterate(title), head_of(title)
    for head_name in _names_in_head(head):
        if found := _against_head(name, head_name, head, title):
            return found
    uses = list(family_uses(name, text))
    for use in uses:
        if is_same(name, use):
            if _is_own_name(head):
                return _beside_own_name(name, use, head, title)
            return _by_neighbouring_words(name, use, title)
    if uses or _extends(name, head):
        return NameMatch(Strength.RELATIVE, "is only related to a name in the title", title)
    return NameMatch(Strength.NONE)


def _names_in_head(head: str) -> list[str]:
    """The names that a head may give: itself, itself without "The", and each name that it lists or brackets."""
    names = [head, _LEADING_THE.sub("", head)]
    if len(head.split()) <= _LONGEST_LIST_WORDS:
        names += [part for part in _BETWEEN_NAMES.split(head) if is_coined(part) or "(" in head]
    return [name for name in names if name]


def _against_head(name: str, head_name: str, head: str, title: str) -> NameMatch | None:
    """How a name relates to one of the names in a head, or None if that is no version of it."""
    use = next((use for use in family_uses(name, head_name) if (use.start, use.end) == (0, len(head_name))), None)
    if spelling_key(head_name) == spelling_key(name) or (use and is_same(name, use)):
        # "X and Y: …" may introduce both, or only bring them together.
        is_one_of_several = len(head_name) < len(head) - len("The ") and "(" not in head
        strength = Strength.LIKELY if is_one_of_several else Strength.HEADS
        return NameMatch(strength, "heads the title", title, Appearance.IN_TITLE)
    if not use:
        return None
    version = split_name(name).version
    if {use.version, version} == {"", "1"}:
        return NameMatch(Strength.LIKELY, "heads the title, as its first version", title, Appearance.FIRST_VERSION)
    is_other_version = use.version != version or use.size
    if is_other_version and not _AND.search(head):
        return NameMatch(Strength.SIBLING, f"is another version than the work's own, {head_name}", title)
    return None


def _is_own_name(head: str) -> bool:
    length = len(head.split())
    return length == 1 or (length <= _LONGEST_OWN_NAME_WORDS and is_coined(head))


def _extends(name: str, head: str) -> bool:
    """Whether a name starts with the work's coined name, as `ZetaServe-Chat` does with `ZetaServe`."""
    stem = spelling_key(head)
    return len(stem) >= _SHORTEST_STEM and is_coined(head) and spelling_key(name).startswith(stem)


def _beside_own_name(name: str, use: Use, head: str, title: str) -> NameMatch:
    """How a name relates to a title that uses it, where the work has a different name."""
    if use.start == 0 and is_coined(name) and _ONE_CAPITALISED_WORD.fullmatch(head[use.end :]):
        return NameMatch(Strength.LIKELY, f"starts the work's name, {head}", title, Appearance.SHARED)
    is_within_head = use.end <= len(head)
    strength = Strength.RELATIVE if is_within_head else Strength.MENTION
    return NameMatch(strength, f"is not the work's own, which is {head}", title)


def _by_neighbouring_words(name: str, use: Use, title: str) -> NameMatch:
    """How a name relates to a title that uses it and starts with no name.

    The name may be what the paper introduces, or what it builds on, studies or does without.
    """
    text = transliterate(title)
    before, after = text[: use.start], text[use.end :]
    ends_clause = not after.strip(" .)") or bool(HEAD_END.match(after))
    stands_alone = _starts_phrase(before) and (ends_clause or _starts_with_stop_word(after))
    is_phrase = len(content_words(name)) > 1
    is_subject = ends_clause and _LEADS_TO_SUBJECT.search(before)
    if is_subject or (stands_alone and (is_coined(name) or is_phrase)):
        return NameMatch(Strength.LIKELY, "stands in the title", title, Appearance.IN_TITLE)
    if is_phrase and len(content_words(name)) >= len(content_words(text)) / 2:
        return NameMatch(Strength.LIKELY, "is most of the title", title, Appearance.IN_TITLE)
    strength = Strength.RELATIVE if ends_clause or not before else Strength.MENTION
    return NameMatch(strength, "is only part of a phrase in the title", title)


def _starts_phrase(before: str) -> bool:
    """Whether a name that follows these words has no word before it that could modify it."""
    words = before.lower().split()
    if not words or before.endswith((": ", "(")):
        return True
    return words[-1] in STOP_WORDS or words[-1] == "like"


def _starts_with_stop_word(after: str) -> bool:
    words = after.lower().split()
    return bool(words) and words[0] in STOP_WORDS
