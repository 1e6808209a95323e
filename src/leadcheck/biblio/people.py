"""Parting a list of people into names, in whatever form a bibliography or a note writes it."""

from __future__ import annotations

import re

from leadcheck.text.normalise import CJK, NAME_PARTICLES, collapse_spaces, to_half_width

# What stands for the names left out. Matches "et al.", ". . ." and "等"; does not match "Janet Albers".
_OTHERS = re.compile(
    r"\bet\.? ?al(?:ii)?\b\.?|(?:\band|&) (?:\d+ )?others\b|\bu\. ?a\.|\bet coll\.|\bи др\.|\(\.\.\.\)|\.\.\.(?!\.)"
    r"|(?<!\w)\. \. \.|…|等人?\.?$",
    re.IGNORECASE,
)
# What parts people and never a name. Matches "; ", " and " and " & "; does not match ", " or "Sand ".
_BETWEEN_PEOPLE = re.compile(r"[;、]|(?<![^ ,.])(?:and|AND|und|et|&)(?= )")
# Matches all of "J.", "J.-P.", "J A", "Yu. A.", "C.-h." and "D. de las"; does not match "Jo" or "J. Doe".
_INITIALS = re.compile(
    r"(?:[^\W\d_a-z](?:\.|\b)|(?:Yu|Ya|Th|Ch|Ph|Zh)\.(?= ?\w))"
    r"(?:(?:[ ‐-]{0,2}[^\W\d_]|-[a-z]{2,5})(?:\.|\b)){0,5}(?: [a-z]{2,3}){0,2}"
)
# Matches "JA" and "J-PA"; does not match "Ja" or "JONES".
_JOINED_INITIALS = re.compile(r"[^\W\d_a-z](?:-?[^\W\d_a-z]){0,3}")
# Matches "Jr." and "III"; does not match "Jo".
_SUFFIX = re.compile(r"(?:Jr|Sr|JR)\.?|III|2nd|3rd")


def read_authors(text: str) -> tuple[tuple[str, ...], bool]:
    """The names as "Given Family", and whether the list says that there are more."""
    text, cut_short = _OTHERS.subn(";", collapse_spaces(to_half_width(text)))
    groups = [parts for group in _BETWEEN_PEOPLE.split(text) if (parts := _comma_parts(group))]
    parts = [part for group in groups for part in group]
    if _has_initials_last(parts):
        names = [_with_initials_first(part) for part in parts]
    elif any(_has_bare_initials(group) for group in groups):
        names = [name for group in groups for name in _paired_with_initials(group)]
    else:
        names = _spelled_out(groups)
    return tuple(names), bool(cut_short)


def _comma_parts(group: str) -> list[str]:
    parts = (part.strip() for part in group.split(","))
    return [part for part in parts if part.strip(".") and not _SUFFIX.fullmatch(part)]


def _is_initials(text: str) -> bool:
    is_joined = _JOINED_INITIALS.fullmatch(text) and text.isupper() and len(text) <= 3
    return bool(is_joined or (_INITIALS.fullmatch(text) and text[0].isupper()))


def _has_bare_initials(parts: list[str]) -> bool:
    """Whether commas set initials apart. In "DOE, Jane, LI, Wei" the capitals stand where a family name does."""
    return any(_is_initials(part) and (place % 2 or "." in part) for place, part in enumerate(parts) if place)


def _split_initials(name: str) -> tuple[str, str]:
    """Parts "Doe JA", "DOE J A" or "Doe (J. A.)" into the family name and the letters of the initials."""
    words = [word for word in name.replace("(", "").replace(")", "").split() if not _SUFFIX.fullmatch(word)]
    letters = ""
    while len(words) > 1:
        last = words[-1]
        is_joined = not letters and _JOINED_INITIALS.fullmatch(last.rstrip(".")) and last.isupper()
        if not (is_joined or (_INITIALS.fullmatch(last) and last[0].isupper())):
            break
        letters = "".join(filter(str.isupper, words.pop())) + letters
    return " ".join(words), letters


def _has_initials_last(parts: list[str]) -> bool:
    """Whether most names are written as "Doe JA". One among others, such as "Yi LI", is a family name in capitals."""
    is_so = [bool(_split_initials(part)[1]) and not _is_initials(part) for part in parts]
    opens_with_family_name = bool(parts) and not is_so[0] and len(parts) <= 3 and parts[-1].endswith(".")
    return 2 * sum(is_so) > len(parts) and not opens_with_family_name


def _with_initials_first(name: str) -> str:
    family, letters = _split_initials(name)
    return " ".join([*(f"{letter}." for letter in letters), family])


def _paired_with_initials(parts: list[str]) -> list[str]:
    """Gives each family name the initials that follow it."""
    names: list[str] = []
    is_open = False
    for part in parts:
        # In "Doe, J., LI, Y." the capitals that follow a whole name are the next family name.
        is_given = is_open and (_is_initials(part) or _is_given_with_initial(part))
        if is_given:
            names[-1] = f"{part} {names[-1]}"
        else:
            names.append(part)
        is_open = not is_given
    return names


def _is_given_with_initial(part: str) -> bool:
    return part.endswith(".") and _is_initials(part.rpartition(" ")[2])


def _spelled_out(groups: list[list[str]]) -> list[str]:
    """Reads a list without bare initials, where a comma may part two people or a family name from the given ones."""
    parts = [part for group in groups for part in group]
    if not parts or any(CJK.search(part) for part in parts):
        return parts
    is_all_inverted = all(len(group) % 2 == 0 for group in groups) and _is_inverted(groups[-1])
    if is_all_inverted and (len(groups) > 1 or len(parts) == 2):
        return [f"{given} {family}" for family, given in zip(parts[::2], parts[1::2], strict=True)]
    if len(groups) > 2:
        return [name for group in groups for name in (_spelled_out([group]) if len(group) == 2 else group)]
    are_others_whole = all(" " in part for part in parts[2:])
    if len(groups[0]) > 1 and are_others_whole and _opens_inverted(groups[0]):
        return [f"{parts[1]} {parts[0]}", *parts[2:]]
    return parts


def _is_inverted(pair: list[str]) -> bool:
    """Whether two parts are "Family, Given", and not two whole names."""
    return len(pair) == 2 and (len(_own_words(pair[0])) == 1 or " " not in pair[1] or _is_given_with_initial(pair[1]))


def _opens_inverted(parts: list[str]) -> bool:
    """Whether a list opens with "Family, Given". In "Jane Doe, Arun, John Roe" the second has only one name."""
    is_group_name = parts[0].endswith(("AI", "Team"))
    # A particle with a capital may be a given name, as in "Di Liang, Jane Doe".
    may_be_whole = " " in parts[0] and parts[0].istitle() and " " in parts[1]
    is_family_name = len(_own_words(parts[0])) == 1 and not may_be_whole
    return not is_group_name and (is_family_name or _is_given_with_initial(parts[1]))


def _own_words(name: str) -> list[str]:
    return [word for word in name.split() if word.lower() not in NAME_PARTICLES] or [name]
