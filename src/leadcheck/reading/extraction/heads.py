"""The phrase that opens an entry: a name, several names, or a title."""

from __future__ import annotations

import re

from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.phrases import is_sentence, is_short_name, is_title_length
from leadcheck.reading.traced import TracedText
from leadcheck.text.normalise import CJK, STOP_WORDS, collapse_spaces, is_coined
from leadcheck.text.ordinary import is_proper_name, is_variant
from leadcheck.text.patterns import lazy

# Matches "acme/tool.js"; does not match "and/or x".
REPO_NAME = lazy(r"[\w.-]{2,39}/[\w.-]{2,100}", re.ASCII)
# What a site adds to a page's title. Matches "GitHub - " and " | OpenReview"; does not match " - A Survey".
_SITE = lazy(r"^GitHub - |\s[-|–]\s(?:arXiv|OpenReview|GitHub|ACL Anthology|alphaXiv)(?:\.org)?$")
# Where description starts after a name. Matches "Name: a fast tool" and "Name, a tool"; does not match
# "Name: Fast Tools".
_DESCRIPTION_START = lazy(r"：\s?|: (?=(?:an?|the|[a-z]{2,})\b)|[,，] ?(?=(?!and\b|or\b)[a-z]+\b|[\u3400-\u9fff])")
# Matches "v2", "version 2" and "第二版"; does not match "2 heads".
_VERSION = lazy(r"(?i:v|ver\.? ?|version )(\d(?:\.\d)?)|第?([二三四五\d])[版代]")
_CHINESE_DIGITS = str.maketrans("二三四五", "2345")
_LONGEST_NAME_BEFORE_DESCRIPTION = 40
# A name with its date. Matches all of "Zeta 2020" and "Zeta March 2020"; does not match "Zeta2020".
DATED_NAME = lazy(r"(\S+)(?: [A-Z][a-z]+)? (?:19|20)\d\d")


def version_in(text: str) -> str:
    """The version that a phrase wholly names, or ""."""
    hit = _VERSION.fullmatch(text.strip())
    return (hit[1] or hit[2]).translate(_CHINESE_DIGITS) if hit else ""


def split_head(text: TracedText) -> tuple[TracedText, TracedText]:
    """Parts an entry's first phrase into the name or title, and the description that trails it."""
    if site := _SITE.search(text.text):
        text = text[: site.start()] if site.start() else text[site.end() :]
    start = _DESCRIPTION_START.search(text.text)
    colon = text.text.find(": ")
    if colon > 0 and REPO_NAME.fullmatch(text.text[:colon]):
        return text[:colon], text[colon + 2 :]
    if colon > 0 and is_short_name(text.text[colon + 2 :]) and _is_category(text.text[:colon], text.text[colon + 2 :]):
        return text[colon + 2 :], TracedText()
    if (
        start
        and start.start() <= _LONGEST_NAME_BEFORE_DESCRIPTION
        and not is_title_length(text.text[: start.start()])
        and not _is_subtitle(text.text[start.end() :])
    ):
        return text[: start.start()].strip(), text[start.end() :]
    if 0 < colon <= _LONGEST_NAME_BEFORE_DESCRIPTION and is_sentence(text.text[colon + 2 :]) and colon < len(text) - 80:
        return text[:colon], text[colon + 2 :]
    foreign = CJK.search(text.text)
    if foreign and re.search(r"[A-Za-z]", text.text[: foreign.start()]):
        return text[: foreign.start()].strip(), text[foreign.start() :]
    return text, TracedText()


def _is_subtitle(text: str) -> bool:
    """Whether words that open in lower case are a title's all the same, since most of the others have capitals."""
    words = [word for word in text.split()[1:] if word not in STOP_WORDS]
    return len(words) > 1 and not CJK.search(text) and 2 * sum(word[0].isupper() for word in words) > len(words)


def _is_category(before: str, after: str) -> bool:
    """Whether the words before a colon only file the name after it, as in "Serving: Zeta"."""
    return not is_proper_name(before) and not is_title_length(before) and (" " not in after or is_coined(after))


def add_head(draft: Draft, text: TracedText, *, is_guess: bool, version: str = "") -> None:
    """Adds a name, names that a slash parts, or a title, which also serves as the lead's name."""
    written = collapse_spaces(text.text)
    names = re.split(r"\s[/／]\s", written)
    if is_title_length(written) and any(map(is_title_length, names)):
        draft.add_name(text, is_guess=is_guess)
        draft.add_title(text, is_guess=is_guess)
    elif version not in ("", "1"):
        # "(v2)" may also be the version of the preprint, so this name can't reject the lead.
        draft.add_name(text, names=[f"{written} v{version}"], is_guess=True)
    else:
        variants = [name for name in names[1:] if is_variant(name)]
        draft.add_name(text, names=names[:1] + [name for name in names[1:] if name not in variants], is_guess=is_guess)
        for variant in variants:
            # A paper need not name each later track or size, so the lack of one can't reject the lead.
            draft.add_name(TracedText(), names=[variant], is_guess=True)


def listed_names(text: TracedText) -> list[TracedText]:
    """The names of a phrase such as "One, Two and Three"; or the phrase itself, if it is no such list."""
    names = split_at(text, r"、")
    if len(names) > 1:
        return names
    names = split_at(text, r",\s?(?:and\s)?|，|\s(?:and|&)\s")
    words = [name.text.split() for name in names]
    is_list = all(0 < len(each) <= 4 and (len(each) == 1 or is_coined(each[0])) for each in words)
    return names if is_list else [text]


def split_at(text: TracedText, separator: str) -> list[TracedText]:
    """The parts of a text between the matches of a pattern."""
    edges = [0, *(edge for hit in re.finditer(separator, text.text) for edge in hit.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
