"""Joining lines into running text: undoing hyphenation, and mending the addresses that a line's end broke."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple
from urllib.parse import unquote

from leadcheck.reading.formats.pdf import signs
from leadcheck.reading.formats.pdf.lines import Line
from leadcheck.text.data import word_set
from leadcheck.text.normalise import CJK, is_coined
from leadcheck.text.patterns import lazy

# A word with its hyphens. Matches "well-known"; does not match "2020".
_WORD = lazy(r"[^\W\d_]+(?:-[^\W\d_]+)*")
# The start of an address or an identifier. Matches "https:", "doi:10." and "10.1000/x"; does not match "10.5".
_ADDRESS = lazy(
    r"(?i)https?:|ftp:|www\.|doi\.org|doi:10\.|(?<![\d.])10\.\d{4,9}(?:/|$)|arxiv:\d|abs/\d|\w\.(?:com|org|net|io|edu)/"
)
# The first characters of an address, which a line's end may cut. Matches "https://" and "10.1000/"; does not match
# "ht".
_SCHEME = lazy(r"[(<]?(?:https?://|10\.\d{4,9}/|arXiv:\d{4}\.\d{4}|\d{4}\.\d{4,5}\b)")
# An identifier of fixed length, all there. Matches "arXiv:2401.00001"; does not match "arXiv:2401.000".
_WHOLE_ARXIV_ID = lazy(r"(?i)(?:arxiv[:.]|abs/|pdf/)(?:(?:0\d|1[0-4])\d\d\.\d{4}|\d{4}\.\d{5})(?:v\d+)?\.?$")
# A word that can't be the rest of an address. Matches "(2020)." and "[cs.LG]"; does not match "(03)00149-1".
_NO_ADDRESS = lazy(r"\((?:\d{4}[a-z]?\)[.,;]?$|[^\W\d])|[\[“\"↑]")
# Matches "2020." and "2020a,"; does not match "2020.12".
_YEAR = lazy(r"(?:19|20)\d\d[a-z]?[.,;]?$")
# What only an address has inside a word. Matches "a/b", "a.b" and "x12"; does not match "word." or "well-known".
_ADDRESS_INSIDE = lazy(r"[/_=?&%#~]|\w\.\w|\d")
_NEVER_LAST = tuple(":_=?&#%~-(")
_SHORTEST_WORD = 3  # letters; what is shorter is more often a syllable
_WORD_REACH = 300  # characters at the end of the text so far that hold its last word


class Joint(NamedTuple):
    """How two lines meet."""

    space: str = ""
    drops_hyphen: bool = False
    is_sure: bool = True


_SPACE = Joint(" ")


class Joined(NamedTuple):
    """Lines as one text. The offsets count in it."""

    text: str
    line_starts: list[int]
    loose_hyphens: list[int]  # where a hyphen may have been the word's own, or may not
    doubts: list[int]  # where an address may go on, or may have ended


class Joiner:
    """Joins lines by the spellings that their own document uses."""

    def __init__(self, lines: Iterable[Line]) -> None:
        self._spellings: set[str] = set()
        for line in lines:
            words = _WORD.findall(line.text.lower())
            is_rest, is_broken = line.text[0].islower(), line.text.endswith("-")  # parts of words are no spellings
            self._spellings.update(words[is_rest : len(words) - is_broken])
        self._spellings.update([part for word in self._spellings if "-" in word for part in word.split("-")])

    def join(self, lines: Sequence[Line]) -> Joined:
        """The lines as one text."""
        parts, length, tail = [lines[0].text], len(lines[0].text), lines[0].text
        starts = [0]
        loose_hyphens: list[int] = []
        doubts: list[int] = []
        for above, line in pairwise(lines):
            last, first = tail.rpartition(" ")[2], line.text.partition(" ")[0]
            address = _address_joint(last, line.text, (*above.links, *line.links))
            joint = address or self._word_joint(last, first)
            if joint.drops_hyphen:
                parts[-1], tail, length = parts[-1][:-1], tail[:-1], length - 1
            if not joint.is_sure:
                (doubts if address else loose_hyphens).append(length - 1)
            starts.append(length + len(joint.space))
            parts.append(joint.space + line.text)
            length, tail = length + len(parts[-1]), tail[-_WORD_REACH:] + parts[-1]
        return Joined("".join(parts), starts, loose_hyphens, doubts)

    def _word_joint(self, last: str, first: str) -> Joint:
        if CJK.match(last[-1:]) and CJK.match(first) and not "가" <= first[0] <= "힣":
            return Joint()
        if self._is_cut_word(last, first.rstrip(".,:;")):
            return Joint()
        if len(last) < 2 or last[-1] not in "-–—/" or not last[-2].isalnum():
            return _SPACE
        before, after = _WORD.findall(last)[-1:], _WORD.match(first)
        if last[-1] != "-" or not (last[-2].isalpha() and before and after):
            return Joint()
        if first in ("and", "or", "und") and (before[0] + first).lower() not in self._spellings:
            return Joint(" ", is_sure=False)  # "pre- and post-"
        return self._hyphen_joint(before[0], after[0])

    def _is_cut_word(self, head: str, rest: str) -> bool:
        """Whether a line ends within a word and has no hyphen, as East Asian layouts let it."""
        if not (head.isalpha() and rest.isalpha() and rest.islower()) or rest in self._spellings:
            return False
        return self._is_word(head + rest) and not (rest in word_set("ordinary_words", "words") or self._is_word(rest))

    def _hyphen_joint(self, before: str, after: str) -> Joint:
        """Whether the hyphen between two runs of letters is the typesetter's."""
        head, rest = before.rpartition("-")[2], after.partition("-")[0]
        if f"{before}-{after}".lower() in self._spellings or f"{head}-{rest}".lower() in self._spellings:
            return Joint()
        if (head + rest).lower() in self._spellings or rest in word_set("pdf", "suffixes"):
            return Joint(drops_hyphen=True)
        is_part = head.lower() in word_set("pdf", "compound_starts") or rest.lower() in word_set("pdf", "compound_ends")
        if is_part or len(head) == 1 or (head.isupper() and rest.islower()):
            return Joint()
        if rest[0].isupper() and not (head + rest).isupper():  # "Self-Supervised", or "FlashAttention"
            return Joint(drops_hyphen=is_coined(head) and not head.isupper(), is_sure=False)
        return self._guessed_joint(head, rest, has_hyphens="-" in before + after)

    def _guessed_joint(self, head: str, rest: str, *, has_hyphens: bool) -> Joint:
        """The likelier joint of a word that the document does not spell elsewhere."""
        if _is_common_word((head + rest).lower()):
            return Joint(drops_hyphen=True)
        if self._is_word(head) and self._is_word(rest):
            return Joint(is_sure=False)
        is_prefix = head.lower() in word_set("pdf", "prefixes")
        return Joint(drops_hyphen=True, is_sure=not (is_prefix or has_hyphens or any(map(self._is_word, (head, rest)))))

    def _is_word(self, letters: str) -> bool:
        word = letters.lower()
        return len(word) >= _SHORTEST_WORD and (word in self._spellings or _is_common_word(word))


def _is_common_word(word: str) -> bool:
    common = word_set("ordinary_words", "words")
    stems = {word.removesuffix(ending) for ending in ("s", *word_set("pdf", "suffixes"))}
    return any(stem in common or f"{stem}e" in common for stem in stems if len(stem) >= _SHORTEST_WORD)


def _address_joint(last: str, below: str, links: Sequence[str]) -> Joint | None:
    """How a line that ends in an address meets the next, or None if it ends in none."""
    first = below.partition(" ")[0]
    start = _ADDRESS.search(last)
    if not start:
        is_cut = _SCHEME.match(last + first) and not _SCHEME.match(last) and not _YEAR.match(last.rstrip("."))
        return Joint() if is_cut or (last == "arXiv:" and first[0].isdigit()) else None
    if joint := _joint_by_link(last[start.start() :], first, links):
        return joint
    if _WHOLE_ARXIV_ID.search(last) or _NO_ADDRESS.match(first) or last.endswith((",", ";", ">", ").", "]")):
        return _SPACE
    if last.endswith(_NEVER_LAST):
        # A typesetter that does not know an address for one hyphenates it like a word.
        return Joint(is_sure=not (last[-1] == "-" and last[-2].isalpha() and first[0].islower()))
    if start.end() == len(last) or (last.endswith("/") and _SCHEME.match(first) and first.startswith("10.")):
        return Joint()
    if signs.is_after_address(first):
        return _SPACE
    if _YEAR.match(first):
        return Joint(is_sure=False) if last.endswith("/") else Joint(" ", is_sure="10." not in last)
    is_last_word = first == below
    if _ADDRESS_INSIDE.search(first):
        # Page numbers after an entry say where it is cited.
        return Joint(is_sure=not (first.rstrip(",.").isdecimal() and len(first) <= _SHORTEST_WORD + 1))
    if first[0].islower() or first[0] in "./-" or (is_last_word and not last.endswith(".")):
        return Joint(is_sure=is_last_word or first.endswith((".", ",")))
    return Joint(" ", is_sure=last.endswith("."))


def _joint_by_link(address: str, first: str, links: Sequence[str]) -> Joint | None:
    """The joint that a link over the lines bears out, since it has the address whole."""
    written, rest = unquote(address).lower().removeprefix("doi:"), unquote(first).lower().rstrip(".,;)>")
    targets = [unquote(link).lower() for link in links]
    if rest and any(written + rest in target for target in targets):
        return Joint()
    if rest and written.endswith("-") and any(written[:-1] + rest in target for target in targets):
        return Joint(drops_hyphen=True)
    # A program that makes links of what it sees stops at the line's end, so only closing punctuation settles it.
    is_closed = written.endswith((".", ",")) and not _ADDRESS_INSIDE.search(first.rstrip("0123456789,."))
    is_whole = any(target.endswith(written[:-1]) for target in targets)
    return _SPACE if is_closed and is_whole and len(first.rstrip(",.")) <= len("2020a") else None
