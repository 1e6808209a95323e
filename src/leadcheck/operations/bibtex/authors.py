"""A corrected list of authors in BibTeX. Right names stay as they are written, and new ones follow their style."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from leadcheck.model import Claim, Person
from leadcheck.operations.notations import escape_latex
from leadcheck.text.normalise import CJK, NAME_PARTICLES

# A brace, or what parts two names. Matches "{" and " and\n  "; does not match "Sand ".
_BRACE_OR_AND = re.compile(r"(?i)[{}]|(?<!\s)\s++and\s++")
# What ends a list that is cut short. Matches " and others" and ", et al."; does not match " and Otherson".
_AND_OTHERS = re.compile(r"(?i)(?<!\s),?\s++(?:and\s++others|(?:and\s++)?et\.?[ ~]al\.?)$")
# Given names that are only initials. Matches "J.-P.", "J A" and "JA"; does not match "Jo" or "Jane A.".
_INITIALS = re.compile(r"(?:[^\W\d_a-z][. -]{0,2}){1,4}")
# What follows a family name. Matches " Jr." and ", III" at the end; does not match " Jo".
_GENERATION = re.compile(r",? (Jr\.?|Sr\.?|II|III|IV)$")


class _NameStyle(NamedTuple):
    """How an entry writes its authors."""

    is_inverted: bool  # "Doe, Jane"
    has_initials: bool
    after_initial: str  # "." or ""


def rewrite_authors(written: str, wrong: Claim, right: Claim, people: Sequence[Person]) -> str:
    """An `author` field's content with the right claim's authors. `people` has their names as a source parts them."""
    listed = written.strip()
    others = _AND_OTHERS.search(listed)
    names, separators = _split(listed[: others.start()] if others else listed)
    # Whole names that only commas part are one name to BibTeX, so such a list is written anew.
    kept = dict(zip(wrong.authors, names, strict=True)) if len(names) == len(wrong.authors) else {}
    style, parted = _style_of(list(kept.values()), wrong.authors), {str(person): person for person in people}
    spelled = [kept.get(name) or _spell(name, parted.get(name), style) for name in right.authors]

    usual = max(separators, key=separators.count, default=" and ")
    # A name keeps the white space before it, so that the lines of a long list stay as they are.
    before = dict(zip(names[1:], separators, strict=True))
    text = spelled[0] + "".join(before.get(name, usual) + name for name in spelled[1:])
    closing = (others[0] if others else f"{usual}others") if right.et_al else ""
    return written.replace(listed, text + closing, 1)


def _split(listed: str) -> tuple[list[str], list[str]]:
    """The names as they are written, and each "and" between them with its white space."""
    names, separators, depth, done = [], [], 0, 0
    for hit in _BRACE_OR_AND.finditer(listed):
        if hit[0] in "{}":
            depth += 1 if hit[0] == "{" else -1
        elif not depth:
            names.append(listed[done : hit.start()])
            separators.append(hit[0])
            done = hit.end()
    return [*names, listed[done:]], separators


def _style_of(written: Sequence[str], read: Sequence[str]) -> _NameStyle:
    """The style of most of these names, which are given as they are written and as they were read."""
    given_names = [given for name in read if (given := Person.from_whole(name).given)]
    initials = [given for given in given_names if _INITIALS.fullmatch(given) and given.isupper()]
    return _NameStyle(
        is_inverted=2 * sum("," in name for name in written) > len(given_names),
        has_initials=2 * len(initials) > len(given_names),
        after_initial="." if any("." in given for given in initials) else "",
    )


def _spell(name: str, person: Person | None, style: _NameStyle) -> str:
    """One name in a style, such that BibTeX parts it where its source does."""
    generation = _GENERATION.search(name)
    if generation or not person:
        person = Person.from_whole(name[: generation.start()] if generation else name)
    if not person.given:
        return f"{{{escape_latex(name)}}}"
    given = escape_latex(_initials(person.given, style.after_initial) if style.has_initials else person.given)
    family = escape_latex(person.family)
    if generation:
        return f"{family}, {generation[1]}, {given}"
    if style.is_inverted:
        return f"{family}, {given}"
    needs_braces = " " in person.family and person.family.split()[0] not in NAME_PARTICLES
    return f"{given} {{{family}}}" if needs_braces else f"{given} {family}"


def _initials(given: str, after_initial: str) -> str:
    """Shortens "Jean-Pierre Luc" to "J.-P. L."."""
    if CJK.search(given):
        return given
    words = given.replace(".", ". ").replace(". -", ".-").split()
    return " ".join("-".join(part[0] + after_initial for part in word.split("-") if part) for word in words)
