"""Where a passage names or cites verified works."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from leadcheck.chapters.attributions.signs import PIECE, Sign
from leadcheck.chapters.citations import Library
from leadcheck.chapters.reader.passage import Citation, Passage
from leadcheck.ledger.status import LeadStatus
from leadcheck.model import Verdict
from leadcheck.text.normalise import is_coined, spelling_key

# Matches all of " "; does not match ",".
_BLANK = re.compile(" *")


def work_signs(passage: Passage, text: str, citations: Sequence[Citation], library: Library) -> list[Sign]:
    """The places where a passage names or cites works. A name and the citation beside it are one place."""
    groups: dict[int, list[Citation]] = defaultdict(list)
    for citation in citations:
        groups[citation.end if citation.author_year and citation.is_worded else citation.start].append(citation)
    cited = {}
    for start, group in groups.items():
        verified = [library.verified(citation) for citation in group]
        cited[start] = tuple(item for items in verified for item in items) if all(verified) else ()
    signs: list[Sign] = []
    for start, name, items in sorted(_named_in(passage, library), key=lambda named: (named[0], -len(named[1]))):
        end = start + len(name)
        works = tuple(item for item in items if item.result.verdict is Verdict.VERIFIED)
        if not works or (signs and start < signs[-1].end):
            continue
        blank = _BLANK.match(text, end)
        beside = next((at for at in range(start, blank.end() + 1 if blank else end) if at in cited), None)
        signs.append(
            Sign("W", start, end, None, works, name)
            if beside is None
            else Sign("W", start, end, None, cited.pop(beside))
        )
    for start, works in cited.items():
        # A cited work may go by a name that its lead does not give, such as the first word of its title.
        if span := _title_word_at(text, start, works):
            signs = [sign for sign in signs if sign.start not in span]
            signs.append(Sign("W", span.start, span.stop, None, works))
        else:
            signs.append(Sign("C", start, start, None, works))
    taken = {sign.start for sign in signs}
    names = {name: sign.works for sign in signs for name in _own_names(sign.works)}
    for word in PIECE.finditer(text):
        if word[0] in names and word.start() not in taken:
            signs.append(Sign("W", *word.span(), None, names[word[0]], word[0]))
    return signs


def _named_in(passage: Passage, library: Library) -> Iterator[tuple[int, str, list[LeadStatus]]]:
    """The leads' names in a passage. An ordinary word counts at a sentence's start too: its details will tell."""
    yield from library.named_in(passage)
    for sentence in passage.sentences:
        if (word := PIECE.match(passage.text, sentence.start)) and library.by_name.get(word[0]):
            yield word.start(), word[0], library.by_name[word[0]]


def identities(works: Sequence[LeadStatus]) -> set[str]:
    """What tells works apart, whichever of their leads stand for them."""
    records = (record for item in works for record in (item.result.record, item.result.published) if record)
    return {spelling_key(record.title) or record.locator for record in records}


def _own_names(works: Sequence[LeadStatus]) -> set[str]:
    """The names that some works' titles give them: the word before a colon, and any coined word."""
    titles = [item.result.record.title for item in works if item.result.record]
    heads = {head for title in titles if ":" in title and " " not in (head := title.partition(":")[0])}
    return heads or {
        word
        for title in titles
        for word in title.split()
        if is_coined(word) and not word.isupper() and word.isalnum() and not word.endswith("s")
    }


def _title_word_at(text: str, offset: int, works: Sequence[LeadStatus]) -> range | None:
    """Where a name from these works' titles stands as the words of their link, or just before their marker."""
    for name in _own_names(works):
        for start in (offset, offset - len(name), offset - len(name) - 1, offset - len(name) - 2):
            if start >= 0 and text.startswith(name, start) and not text[start + len(name) : offset].strip():
                return range(start, start + len(name))
    return None
