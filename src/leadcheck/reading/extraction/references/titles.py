"""Finding where the title of a reference ends. All patterns here are matched against a text's shape."""

from __future__ import annotations

from typing import NamedTuple

from leadcheck.reading.extraction.references.shapes import YEAR, listed
from leadcheck.reading.extraction.references.signs import MONTH, Likeness, container_likeness, is_numbered_venue
from leadcheck.reading.traced import Mark, Style
from leadcheck.text.patterns import lazy

_CLOSING_QUOTES = {'"': '"”', "“": '”"', "‘": "'", "'": "'", "«": "»", "„": '“”"', "《": "》", "「": "」", "`": "'"}
# The kind of work, as GB/T 7714 marks it. Matches "[J]" and "[EB/OL]"; does not match "[12]" or "[CLS]".
TYPE_CODE = lazy(r" ?\[(?P<type>[ACDGJMNPRSZ]|EB|DB|CP|DS|CM)(?:/(?:OL|CD|DK|MT))?\]")
# Where a title may end, at the latest with the text. A stop within a number is no such place. Matches all of ".", "?",
# ", " and " — "; does not match "-" or ".5".
_CUT = lazy(
    r"\.+(?= |$|[;,])|(?<=[^ -~])\.|(?<=[a-z]{3})\.(?=[A-Z][a-z]+ )|[?!]+(?=[ .,]|$)|[,;] | (?=[(\[])"
    r"| [—–|/-]{1,2} | (?=in [A-Z]|J\. [A-Z]|arXiv preprint)|$"
)
# Matches " vs" and " e.g" at the end of a text; does not match " tools".
_ABBREVIATION = lazy(rf"(?i)(?:^|[ (]){listed('title_abbreviations')}$")
# Matches " E" and " U.S.A" at the end of a text; does not match " R-CNN".
_INITIAL = lazy(r"(?:^|[ (.])[A-Z]$")
# What follows a title's comma in a style that otherwise ends titles with a stop.
# Matches "2020.", "May 2020.", "in: " and "volume 3 of"; does not match "2020 and after" or "in theory".
_AFTER_COMMA = lazy(
    rf"(?:{MONTH} |[01]?\d )?{YEAR}[a-z]?(?:[.,;](?! In\b)|$| \(| https?:)|[Ii]n ?:|[Ii]n (?:Proc|Adv|[A-Z]{{2}})"
    rf"|(?:[Vv]ol(?:ume|\.)|pp\.|pages) ?\d"
    r"|(?i:arxiv|https?:|doi\b|corr\b)|\d+(?:st|nd|rd|th) [Ee]d|eds?\. |trans\. "
)
# A bracket that is no part of a title. Matches "(2020)", "(2nd ed.)" and "[Thesis]"; does not match "(Extended)".
_DETAIL_IN_BRACKETS = lazy(
    rf"\((?:[^()]{{0,80}}[,;] ?|{MONTH} )?{YEAR}[a-z]?\)(?! [a-z])"
    rf"|\((?:(?:Vol|No|pp?|Tech|Rep)\.|Version |arXiv|https?:|doi)"
    r"|\([^()]{0,60}\b(?:ed|edn|edition|Eds?|Trans|[Tt]hesis|[Dd]issertation|Report|Paper No)\b[^()]{0,60}\)"
    r"|\[[^\[\]]{3,120}\](?=[.,;]| [\[(]|$)"
)
# Numbers that show a title to have run on into its container.
# Matches "pp 12", "2020; 12:34" and "12 34–56"; does not match "1914–1918" or "3:1".
_NUMBERING = lazy(rf"\b(?:pp?|[Vv]ol)\.? \d|{YEAR}; ?\d|\b\d+[ :] ?\d+[-–]+\d|\b\d+ [A-Z]?\d{{3,}}$|, [Ee]ds?$")
# Where a venue may start in a style that puts nothing before it. Matches "tools Journal"; does not match "fast tools".
_BEFORE_CAPITAL = lazy(r"(?<=[\w)]) (?=[A-Z]|arXiv)")
_SURE_OPENINGS = ("In ", "In:", "in ", "arXiv preprint")
_DASHES = ("—", "–", "|", "-", "/")
_LONGEST_TITLE = 400  # characters


class Title(NamedTuple):
    """Where a title stands, and where the container starts after it."""

    start: int
    end: int
    rest: int
    is_sure: bool = True
    is_set_off: bool = False  # by quotes, emphasis or the code of its type


class _Cut(NamedTuple):
    end: int
    rest: int
    sign: str  # the punctuation there, or " " where there is none, or "" at the end and before an identifier


def find_title(shape: str, start: int, marks: tuple[Mark, ...], *, is_comma_style: bool) -> Title:
    """The likeliest title that begins at `start`. In a comma style, commas and not stops part the fields."""
    if start >= len(shape) - 1:
        return Title(start, len(shape), len(shape), is_sure=False)
    if code := TYPE_CODE.search(shape[: start + _LONGEST_TITLE], start):
        return Title(start, code.start(), code.start(), is_set_off=True)
    set_off = _quoted(shape, start) or _emphasised(shape, start, marks)
    if set_off:
        return set_off._replace(is_set_off=True)
    cuts = _cuts(shape, start, marks)
    title = _ended_by_comma(shape, start, cuts) if is_comma_style else _ended_by_stop(shape, start, cuts)
    may_be_quoted = shape[start] in _CLOSING_QUOTES and container_likeness(shape[title.rest :]) is not Likeness.PLAIN
    return title._replace(is_sure=False) if may_be_quoted or _NUMBERING.search(shape[: title.end], start) else title


def all_titles(shape: str, start: int, marks: tuple[Mark, ...]) -> list[Title]:
    """Every stretch from `start` that ends where a title could, shortest first."""
    titles = [Title(start, cut.end, cut.rest) for cut in _cuts(shape, start, marks)]
    if _NUMBERING.search(shape[: find_title(shape, start, marks, is_comma_style=False).end], start):
        titles += [Title(start, gap.start(), gap.end()) for gap in _BEFORE_CAPITAL.finditer(shape, start)]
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
    for hit in _CUT.finditer(shape[:limit], start + 1):
        sign = hit[0].strip()[:1] or (shape[hit.end()] if shape[hit.end() :].startswith(("(", "[")) else hit[0])
        end = hit.end() if sign in ("?", "!") else start + len(shape[start : hit.start()].rstrip(" ([<:"))
        cuts.append(_Cut(end, hit.end(), "(" if sign == "[" else sign))
    return cuts


def _ended_by_stop(shape: str, start: int, cuts: list[_Cut]) -> Title:
    """The title in a style that ends it with a stop, which a title may also have within it."""
    first, *later = (cut for cut in cuts if _may_end_title(shape, start, cut))
    rest = shape[first.rest :]
    if first.sign == "." and later and container_likeness(rest) is not Likeness.PLAIN:
        following = shape[later[0].rest :].lstrip()
        if following.startswith(_SURE_OPENINGS) and container_likeness(following) is Likeness.PLAIN:
            return Title(start, later[0].end, later[0].rest, is_sure=False)

    inner = [cut for cut in cuts if cut.end < first.end and cut.sign not in (".", "(")]
    if hidden := next((cut for cut in inner if _hides_container(shape, cut, first)), None):
        is_sure = hidden.sign == "," and is_numbered_venue(shape[hidden.rest :])
        return Title(start, hidden.end, hidden.rest, is_sure)

    is_last_phrase = not later or not _has_words(shape[later[0].rest :])
    has_dash = any(cut.sign in _DASHES for cut in inner) and not _has_words(rest)  # as before the name of a site
    return Title(start, first.end, first.rest, (_opens_container(rest) or is_last_phrase) and not has_dash)


def _may_end_title(shape: str, start: int, cut: _Cut) -> bool:
    rest = shape[cut.rest :].lstrip()
    match cut.sign:
        case ".":
            return _is_full_stop(shape[start : cut.end], shape[cut.end : cut.rest], rest)
        case "?" | "!":
            return rest[:1] in ".," or _opens_container(rest)
        case "," | ";":
            return bool(_AFTER_COMMA.match(rest))
        case "(":
            return bool(_DETAIL_IN_BRACKETS.match(rest))
        case " ":
            return rest.startswith("arXiv")
    return not cut.sign or shape.startswith(" // ", cut.end) or container_likeness(rest) is Likeness.PLAIN


def _is_full_stop(before: str, stop: str, rest: str) -> bool:
    """Whether a stop ends a sentence, and is not that of an abbreviation, an initial or an ellipsis."""
    last_word = before.rpartition(" ")[2]
    if _ABBREVIATION.search(last_word):
        is_versus = last_word.lower() in ("vs", "v")
        return not rest or (not is_versus and container_likeness(rest) is Likeness.PLAIN)
    may_be_within = _INITIAL.search(last_word) or rest[:1].islower() or stop == "..."
    return not may_be_within or _opens_container(rest)


def _opens_container(rest: str) -> bool:
    """Whether a text surely opens with a container. More of a title may look like one, but then a plain one follows."""
    likeness = container_likeness(rest)
    phrase, _, following = rest.strip().partition(". ")
    is_followed = " " in phrase and _has_words(following) and is_numbered_venue(following)
    return likeness is Likeness.PLAIN or (likeness is Likeness.SOME and not is_followed)


def _hides_container(shape: str, cut: _Cut, end: _Cut) -> bool:
    """Whether a venue stands between a cut and the stop that was taken for the title's end."""
    rest, after = shape[cut.rest :], shape[end.rest :]
    if is_numbered_venue(rest) and cut.sign != "?":
        return not after.lstrip().startswith(_SURE_OPENINGS)
    if _has_words(after):
        return cut.sign == " " and rest.startswith("J. ")
    has_numbers = any(map(str.isdigit, shape[cut.rest : end.end])) or shape[: end.end].endswith((" pp", " p", " vol"))
    return container_likeness(rest) >= (Likeness.SOME if has_numbers and cut.sign != " " else Likeness.PLAIN)


def _has_words(text: str) -> bool:
    """Whether a text opens with words, and not with numbers or an address."""
    text = text.lstrip(" .,(")
    return text[:1].isalpha() and not text.lower().startswith(("http", "doi", "url", "pp", "vol"))


def _ended_by_comma(shape: str, start: int, cuts: list[_Cut]) -> Title:
    """The title in a style that ends it with a comma, which many titles also have within them."""
    by_stop = _ended_by_stop(shape, start, cuts)
    commas = [cut for cut in cuts if cut.sign == "," and cut.end < by_stop.end]
    after = shape[by_stop.rest :]
    if not commas or (by_stop.is_sure and (is_numbered_venue(after) or after.lstrip().startswith(_SURE_OPENINGS))):
        return by_stop
    if likely := next((cut for cut in commas if container_likeness(shape[cut.rest :])), None):
        is_only = len(commas) == 1 or (likely is commas[0] and not _has_words(shape[commas[1].rest :]))
        return Title(start, likely.end, likely.rest, is_sure=is_only)
    if _has_words(after) and container_likeness(after):
        return by_stop._replace(is_sure=False)
    first = next((cut for cut in commas if not shape[cut.rest :][:1].islower()), None)
    return Title(start, first.end, first.rest, is_sure=False) if first else by_stop._replace(is_sure=False)
