"""Undoing what a line break did to a word or an identifier."""

from __future__ import annotations

from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# Where wrapping broke a word or an identifier. The group that matches is cut out. Matches "learn-\ning" and
# "https://doi. org/"; does not match "page 10. 2020".
_BREAKS = lazy(
    # An address keeps its hyphen. Matches the break in "example.org/a-⏎b".
    r"/[^\s/]{1,100}-(\n)(?=\w)"
    # Matches the hyphen and the break in "learn-⏎ing", and only the break in "Jean-⏎Pierre".
    r"|(?<=[a-z])(-\n)(?=[a-z])|(?<=\w-)(\n)(?=\w)"
    # Matches the gaps in "https://doi. org/", "10. 1000/x" and "abs/2401. 00001"; not the one in "page 10. 2020".
    r"|(?<=https:)(\s)(?=//)|(?<=https://)(\s)(?=\w)|(?:(?<=doi\.)|(?<=arxiv\.))(\s)(?=org/)|(?<=doi\.org/)(\s)(?=10\.)"
    r"|(?<=\b10\.)(\s)(?=\d{4,5}/)|(?<=arxiv\.org/)(\s)(?=abs/)|(?<=/abs/)(\s)(?=\d{4}\.)"
    r"|(?:abs/|arXiv:\s?)\d{4}\.(\s)(?=\d{4,5}\b(?<!\b20\d\d))"
)
# A DOI that stops at a separator, and the word after it. Matches "10.1000/123. 456"; does not match "10.1000/123 456".
_BROKEN_DOI = lazy(r"\b10\.\d{4,9}/(?:\S{1,100}[./_-])?(\s)(\w[\w./()-]{0,80})(?=[,;]|\s?\(|\s*$|(?<=\.)\s)")
# What may follow a whole DOI. Matches "2020.", "12-19" and "PMID"; does not match "2939754" or "s41586-020".
_NOT_OF_A_DOI = lazy(r"(?i)\D*|(?:19|20)\d\d[a-z]?\W*|\d{1,5}-\d{1,5}\W*|(?:arxiv|pm|isbn|issn|mr|https?|www).*")


def mend_line_breaks(source: TracedText) -> TracedText:
    """Joins words, addresses and DOIs that were broken at a line's end, also where the break became a space."""
    source = _without(source, [hit.span(hit.lastindex or 0) for hit in _BREAKS.finditer(source.text)])
    broken = _BROKEN_DOI.finditer(source.text)
    return _without(source, [hit.span(1) for hit in broken if not _NOT_OF_A_DOI.fullmatch(hit[2])])


def _without(source: TracedText, gaps: list[tuple[int, int]]) -> TracedText:
    if not gaps:
        return source
    edges = [0, *(edge for gap in gaps for edge in gap), len(source)]
    return TracedText.joined([source[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)], "")
