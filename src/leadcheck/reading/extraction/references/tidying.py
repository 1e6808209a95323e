"""Taking out of a reference what its typesetting has added: loose spaces and accents, and the pages that cite it."""

from __future__ import annotations

from bisect import bisect_left

from leadcheck.reading.extraction.references.shapes import YEAR
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.patterns import lazy

# An accent that has come off its letter, with the space after it if one stands before it too.
# Matches "K¨onig", "J´egou" and "Luko ˙ si"; does not match "O´Neil".
_LOOSE_ACCENT = lazy(r"(?<= )[¨˙ˇ¯˜˘˚¸˛˝´] |[¨˙ˇ¯˜˘˚¸˛˝]|´(?=[aeiouyı]| ?,)")
# A second space, a space before a stop or a comma, the colon that arXiv lists as an author after a company, and the
# sign of an equal contribution.
# Matches "a  b", "Doe , J", "Acme, :, Jane Doe" and "Doe*, "; does not match "a b", "Doe . . . Roe" or "A*, ".
_SLACK = lazy(r"(?<=\s)\s|(?<=\w) (?=, |\.(?: (?!\.)|$))|, :(?=, )|(?<=[a-z]{2})[*∗†‡](?=, | and |\. [A-Z])")
# What a style prints before an entry: the label by which the text cites it, or that it has neither author nor date.
# Matches "[Doe and Roe, 2020a] Jane Doe" and "[n. d.]. Zeta"; does not match "[XYZ 2020] Zeta" or "[Re] Zeta".
_BEFORE_ENTRY = lazy(
    rf"^(?:\[n\. ?d\.\]\.|\[(?P<author>[A-Z][^\W\dA-Z]+)[^\[\]]{{0,60}}{YEAR}[a-z]?\](?=.{{1,40}}?(?P=author))) (?=\S)"
)
# Matches all of "3", "3, 14–16" and "3, 4, and 17"; does not match "2020".
_PAGES = r"\d{1,3}(?:(?:, ?|,? and |[–-])\d{1,3}){0,60}"
# The pages that cite a work, after words or a sign that say so.
# Matches " (Cited on page 3.)", " (cit. on pp. 3, 5)." and " ↑3, 5"; does not match " pages 3, 5".
_ANNOUNCED_BACK_REFERENCE = lazy(
    r"(?i) [(\[]?(?:(?:cited|cit\.|referenced) (?:on|in|at):?|\(see(?= pp?\.| page)|[↑→↩])"
    rf" ?(?:(?:pages?|page\(s\)|pp?\.|sections?|§{{1,2}}):? ?)?{_PAGES}\.?[)\]]?\.?$"
)
# Numbers after a reference's closing stop. Matches "2020. 3, 5"; does not match "2020. 45–67" or "2020. 3."
_BARE_BACK_REFERENCE = lazy(r"(?<=[.)]) \d{1,3}(?:, \d{1,3}){0,60}$")
# How a reference ends that is whole. Matches "XYZ, 2020." and "pp. 1–9 (2020)"; does not match "12 (2020)" or "vol.".
_WHOLE_ENDING = lazy(rf"{YEAR}[a-z]?\.$|(?:\d[–-]\d{{1,6}}|[A-Za-z]{{2}}\.?) \({YEAR}\)$")
_ENDING_REACH = 300  # characters


def tidied(text: TracedText) -> TracedText:
    """The reference as its author wrote it, as far as that shows. Every mark is kept."""
    text = text.strip()
    for pattern in (_LOOSE_ACCENT, _SLACK):
        text = _without(text, [place for hit in pattern.finditer(text.text) for place in range(*hit.span())])
    return _without_back_references(text)


def without_label(text: TracedText) -> TracedText:
    """An entry of a reference list from its first own word on."""
    label = _BEFORE_ENTRY.match(text.text)
    return text[label.end() :] if label else text


def _without_back_references(text: TracedText) -> TracedText:
    """The reference without the pages that cite it, which would be read as its own volume and pages."""
    tail = max(0, len(text) - _ENDING_REACH)
    if announced := _ANNOUNCED_BACK_REFERENCE.search(text.text, tail):
        return text[: announced.start()]
    if not (bare := _BARE_BACK_REFERENCE.search(text.text, tail)):
        return text
    end = bare.start()
    is_after_identifier = any(mark.style is Style.IDENTIFIER and mark.end == end - len(".") for mark in text.marks)
    return text[:end] if is_after_identifier or _WHOLE_ENDING.search(text.text, tail, end) else text


def _without(text: TracedText, dropped: list[int]) -> TracedText:
    """The text without the characters at these places, which are in order."""
    if not dropped:
        return text
    gone = set(dropped)
    kept = [index for index in range(len(text)) if index not in gone]
    marks = (
        mark._replace(
            start=mark.start - bisect_left(dropped, mark.start), end=mark.end - bisect_left(dropped, mark.end)
        )
        for mark in text.marks
    )
    return TracedText("".join(text.text[index] for index in kept), [text.places[index] for index in kept], tuple(marks))
