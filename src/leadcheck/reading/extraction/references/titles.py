"""Finding where the title of a reference ends. All patterns here are matched against a text's shape."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.reading.extraction.references.shapes import YEAR, Lazy, listed
from leadcheck.reading.extraction.references.signs import MONTH, Likeness, container_likeness
from leadcheck.reading.traced import Mark, Style

_CLOSING_QUOTES = {'"': '"”', "“": '”"', "‘": "'", "'": "'", "«": "»", "„": '“”"', "《": "》", "「": "」", "`": "'"}
# The kind of work, as GB/T 7714 marks it. Matches "[J]" and "[EB/OL]"; does not match "[12]" or "[CLS]".
TYPE_CODE = Lazy(r" ?\[(?P<type>[ACDGJMNPRSZ]|EB|DB|CP|DS|CM)(?:/(?:OL|CD|DK|MT))?\]")
# Where a title may end. Matches ". ", "? ", ", ", " (" and " — "; does not match "-" or the stop of "2.5".
_CUT = Lazy(
    r"\.+(?= |$|[;,])|(?<=[^ -~])\.|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ )|[?!]+(?=[ .,]|$)|[,;] | (?=[(\[])| [—–|/-]{1,2} |$"
)
# Matches " vs" and " e.g" at the end of a text; does not match " tools".
_ABBREVIATION = Lazy(rf"(?i)(?:^|[ (]){listed('title_abbreviations')}$")
# Matches " E" and " U.S.A" at the end of a text; does not match " R-CNN".
_INITIAL = Lazy(r"(?:^|[ (.])[A-Z]$")
# What follows a title's comma in a style that otherwise ends titles with a stop.
# Matches "2020.", "May 2020.", "in: " and "volume 3 of"; does not match "2020 and after" or "in theory".
_AFTER_COMMA = Lazy(
    rf"(?:{MONTH} )?{YEAR}[a-z]?(?:[.,;](?! In\b)|$| \(| https?:)|[Ii]n ?:|[Ii]n (?:Proc|Adv|[A-Z]{{2}})|(?:[Vv]ol(?:ume|\.)|pp\.|pages) ?\d"
    r"|(?i:arxiv|https?:|doi\b|corr\b)|\d+(?:st|nd|rd|th) [Ee]d|eds?\. |trans\. "
)
# A bracket that is no part of a title. Matches "(2020)", "(2nd ed.)" and "[Thesis]"; does not match "(Extended)".
_DETAIL_IN_BRACKETS = Lazy(
    rf"\((?:[^()]{{0,80}}[,;] ?|{MONTH} )?{YEAR}[a-z]?\)(?! [a-z])|\((?:(?:Vol|No|pp?|Tech|Rep)\.|Version |arXiv|https?:|doi)"
    r"|\([^()]{0,60}\b(?:ed|edn|edition|Eds?|Trans|[Tt]hesis|[Dd]issertation|Report|Paper No)\b[^()]{0,60}\)"
    r"|\[[^\[\]]{3,120}\](?=[.,;]| [\[(]|$)"
)
_LONGEST_TITLE = 400  # characters


class Title(NamedTuple):
    """Where a title stands, and where the container starts after it."""

    start: int
    end: int
    rest: int
    is_sure: bool = True


class _Cut(NamedTuple):
    end: int
    rest: int
    sign: str  # the punctuation there, or "" at the end of the text and before an identifier


def find_title(shape: str, start: int, marks: tuple[Mark, ...], *, is_comma_style: bool) -> Title:
    """The likeliest title that begins at `start`. In a comma style, commas and not stops part the fields."""
    if code := TYPE_CODE.search(shape[: start + _LONGEST_TITLE], start):
        return Title(start, code.start(), code.start())
    set_off = _quoted(shape, start) or _emphasised(shape, start, marks)
    if set_off:
        return set_off
    cuts = _cuts(shape, start, marks)
    return (_ended_by_comma if is_comma_style else _ended_by_stop)(shape, start, cuts)


def all_titles(shape: str, start: int, marks: tuple[Mark, ...]) -> list[Title]:
    """Every stretch from `start` that ends where a title could, shortest first."""
    titles = [Title(start, cut.end, cut.rest) for cut in _cuts(shape, start, marks)]
    if shape[start : start + 1] in _CLOSING_QUOTES:
        titles += [_within_quotes(shape, start, close) for close in _closing_quotes(shape, start)]
    return sorted(titles, key=lambda title: title.end)


def _closing_quotes(shape: str, start: int) -> list[int]:
    closers, last = _CLOSING_QUOTES[shape[start]], min(len(shape), start + _LONGEST_TITLE)
    return [at for at in range(start + 2, last) if shape[at] in closers and not shape[at + 1 : at + 2].isalnum()]


def _within_quotes(shape: str, start: int, close: int) -> Title:
    inside = shape[start + 1 : close]
    doubled = shape[start] == "`"  # as TeX writes quotes
    first = start + 1 + len(inside) - len(inside.lstrip(" `" if doubled else " "))
    return Title(first, start + 1 + len(inside.rstrip(" ,.;'" if doubled else " ,.;")), close + 1)


def _quoted(shape: str, start: int) -> Title | None:
    """The title within quotes. Quotes around only its first words, or within it, do not end it."""
    if shape[start : start + 1] not in _CLOSING_QUOTES:
        return None
    ends = []
    for close in _closing_quotes(shape, start):
        rest = shape[close + 1 :]
        likeness = container_likeness(rest)
        is_punctuated = shape[start:close].rstrip()[-1] in ",." or rest[:1] in ",.;"
        if likeness is Likeness.PLAIN or is_punctuated or (likeness and not rest.startswith(":")):
            ends.append((close, likeness, is_punctuated))
    # A quote that opened within the title is still open where the quotes so far are even in number.
    outer = [each for each in ends if not _has_open_quote(shape[start : each[0]])] or ends
    if not outer:
        return None
    close, likeness, is_punctuated = next((each for each in outer[:2] if each[1]), outer[0])
    return _within_quotes(shape, start, close)._replace(is_sure=is_punctuated or likeness is Likeness.PLAIN)


def _has_open_quote(quoted: str) -> bool:
    inner = quoted[1:]
    return quoted[0] in '"“' and (inner.count('"') + inner.count("“") + inner.count("”")) % 2 == 1


def _emphasised(shape: str, start: int, marks: tuple[Mark, ...]) -> Title | None:
    """The title that is a link's words or is set in italics or bold. Emphasis on only its first words is not that."""
    for mark in marks:
        if mark.start == start and mark.style in (Style.LINK, Style.ITALIC, Style.BOLD):
            words, rest = shape[start : mark.end].rstrip(" .,"), shape[mark.end :]
            is_closed = shape[mark.end - 1] in ".,?!" or rest[:1] in ".," or _DETAIL_IN_BRACKETS.match(rest, 1)
            if words and (is_closed or container_likeness(rest) is Likeness.PLAIN):
                return Title(start, start + len(words), mark.end, " " in words or bool(container_likeness(rest)))
    return None


def _cuts(shape: str, start: int, marks: tuple[Mark, ...]) -> list[_Cut]:
    """The places where a title could end, up to the first identifier."""
    limit = next((mark.start for mark in marks if mark.style is Style.IDENTIFIER and mark.start > start), len(shape))
    cuts = []
    for hit in _CUT.find_all(shape[:limit], start + 1):
        sign = hit[0].strip()[:1] or ("(" if hit[0] else "")
        end = hit.end() if sign in ("?", "!") else start + len(shape[start : hit.start()].rstrip(" ([<:"))
        cuts.append(_Cut(end, hit.end(), sign))
    return cuts


def _ended_by_stop(shape: str, start: int, cuts: list[_Cut]) -> Title:
    """The title in a style that ends it with a stop, which a title may also have within it."""
    ends = [cut for cut in cuts if _may_end_title(shape, start, cut)]
    first, likeness = ends[0], container_likeness(shape[ends[0].rest :])
    if first.sign == "." and likeness is not Likeness.PLAIN and len(ends) > 1:
        following = shape[ends[1].rest :].lstrip()
        if (
            following.startswith(("In ", "In:", "in ", "arXiv preprint"))
            and container_likeness(following) is Likeness.PLAIN
        ):
            return Title(start, ends[1].end, ends[1].rest, is_sure=False)
    # Where no container follows, it may have been read as the end of the title.
    inner = [cut for cut in cuts if cut.end < first.end and cut.sign not in (".", "(")]
    hidden = next((cut for cut in inner if _hides_container(shape, cut, first)), None)
    if hidden:
        return Title(start, hidden.end, hidden.rest, is_sure=False)
    is_plain = likeness is Likeness.PLAIN or (first.sign == "." and (likeness or _is_last_phrase(shape, ends)))
    has_detail_within = any(cut.sign in "—–|-/" for cut in inner) and not _has_words(shape[first.rest :])
    return Title(start, first.end, first.rest, bool(is_plain) and not has_detail_within)


def _may_end_title(shape: str, start: int, cut: _Cut) -> bool:
    before, rest = shape[max(start, cut.end - 12) : cut.end], shape[cut.rest :].lstrip()
    if cut.sign == ".":
        is_within = _ABBREVIATION.search(before) or _INITIAL.search(before) or rest[:1].islower()
        is_within = is_within or shape[cut.end : cut.rest] == "..."
        if _ABBREVIATION.search(before) and before.lower().endswith(("vs", " v")):
            return not rest
        return not is_within or container_likeness(rest) > (
            Likeness.SOME if _ABBREVIATION.search(before) else Likeness.NONE
        )
    if cut.sign in ("?", "!"):
        return rest[:1] in ".," or _opens_container(rest)
    if cut.sign in (",", ";"):
        return bool(_AFTER_COMMA.match(rest))
    if cut.sign == "(":
        return bool(_DETAIL_IN_BRACKETS.match(rest))
    return not cut.sign or container_likeness(rest) is Likeness.PLAIN


def _opens_container(rest: str) -> bool:
    """Whether a container follows a question mark. More of the title may look like one, but then a plain one follows."""
    likeness = container_likeness(rest)
    after_stop = rest.partition(". ")[2]
    is_followed = (
        after_stop[:1].isalpha()
        and container_likeness(after_stop) is Likeness.PLAIN
        and len(rest.partition(". ")[0].split()) > 1
    )
    return likeness is Likeness.PLAIN or (likeness is Likeness.SOME and not is_followed)


def _hides_container(shape: str, cut: _Cut, end: _Cut) -> bool:
    """Whether a venue stands between a comma and the stop that was taken for the title's end."""
    after = shape[end.rest :].lstrip(" .")
    is_venue_after = after[:1].isalpha() and container_likeness(after) is Likeness.PLAIN and _has_words(after)
    likeness = container_likeness(shape[cut.rest :])
    has_numbers = any(map(str.isdigit, shape[cut.rest : end.end])) or shape[: end.end].endswith((" pp", " p", " vol"))
    is_journal = likeness is Likeness.SOME and has_numbers and not _has_words(after)
    return not is_venue_after and (likeness is Likeness.PLAIN or is_journal)


def _has_words(text: str) -> bool:
    """Whether a text opens with words, and not with numbers or an address."""
    text = text.lstrip(" .,(")
    return text[:1].isalpha() and not text.lower().startswith(("http", "doi", "url", "pp", "vol"))


def _is_last_phrase(shape: str, ends: list[_Cut]) -> bool:
    """Whether just one phrase follows the first end, so that it must be the container."""
    return len(ends) < 2 or not _has_words(shape[ends[1].rest :])


def _ended_by_comma(shape: str, start: int, cuts: list[_Cut]) -> Title:
    """The title in a style that ends it with a comma, which many titles also have within them."""
    by_stop = _ended_by_stop(shape, start, cuts)
    commas = [cut for cut in cuts if cut.sign == "," and cut.end < by_stop.end]
    likely = next((cut for cut in commas if container_likeness(shape[cut.rest :])), None)
    if likely:
        is_plain = container_likeness(shape[likely.rest :]) is Likeness.PLAIN
        is_only = likely is commas[0] and (is_plain or likely is commas[-1] or not _has_words(shape[commas[1].rest :]))
        return Title(start, likely.end, likely.rest, is_only or (is_plain and shape.startswith("in", likely.rest)))
    has_container = _has_words(shape[by_stop.rest :]) and container_likeness(shape[by_stop.rest :])
    if has_container or not commas:
        return by_stop
    first = next((cut for cut in commas if not shape[cut.rest :][:1].islower()), None)
    return Title(start, first.end, first.rest, is_sure=False) if first else by_stop._replace(is_sure=False)
