"""ISBNs. One that is valid is kept in its 13-digit form, so that both forms of a book's number are the same."""

from __future__ import annotations

import re
from itertools import cycle

from leadcheck.biblio.identifiers.scheme import Scheme, Spelling
from leadcheck.model import Locator

_GAP = r"(?:[- ‐‑–]|--)?"
# Matches "978-0-00-000000-2" and "0 00 000000 X"; does not match "0-00-000".
_NUMBER = rf"(?<!\d)(?:97[89](?:{_GAP}\d){{10}}|\d(?:{_GAP}\d){{8}}{_GAP}[\dXx])(?!-?\d|[A-Za-z])"
# Matches "ISBN 0-00-000000-0" and "ISBN-13: 9780000000002"; does not match "9780000000002".
_LABELLED = rf"\be?-?ISBN(?:[- ]?1[03](?=[: ]))?:? ?{_NUMBER}"
# Matches "ISBN-13: " and "ISBN "; does not match "978".
_LABEL = r"(?i)^e?-?ISBN(?:[- ]?1[03](?=[: ]))?:? ?"
_SHORT_LENGTH = 10
_BOOK_PREFIX = "978"  # what a 10-digit number gains in its 13-digit form


def is_valid(digits: str) -> bool:
    """Whether an ISBN's last digit is the check digit of the others."""
    if len(digits) != _SHORT_LENGTH:
        return digits[-1:] == _long_check_digit(digits[:-1])
    values = [10 if digit == "X" else int(digit) for digit in digits]
    return sum(weight * value for weight, value in enumerate(values, start=1)) % 11 == 0


def _long_check_digit(digits: str) -> str:
    return str(-sum(int(digit) * weight for digit, weight in zip(digits, cycle((1, 3)))) % 10)


def _locator_of(number: str) -> Locator:
    digits = "".join(character for character in number.upper() if character.isalnum())
    if len(digits) == _SHORT_LENGTH and is_valid(digits):
        stem = _BOOK_PREFIX + digits[:-1]
        digits = stem + _long_check_digit(stem)
    return Locator(ISBN.name, digits)


def isbns_in(field: str) -> list[Locator]:
    """The ISBNs in the value of a field that is meant for them, where they need no label."""
    return [_locator_of(number) for number in re.findall(_NUMBER, re.sub(_LABEL, "", field), re.ASCII)]


ISBN = Scheme(
    "isbn",
    address="https://openlibrary.org/isbn/{}".format,
    spellings=(Spelling(_LABELLED, lambda hit: _locator_of(re.sub(_LABEL, "", hit[0]))),),
    prefix="ISBN ",
)
