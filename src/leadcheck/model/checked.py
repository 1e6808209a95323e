"""How far a verdict reaches: which of a lead's claims were checked, and what was not."""

from __future__ import annotations

from collections.abc import Iterable

from leadcheck.model.result import Result
from leadcheck.model.vocabulary import Field, Outcome, Reason

# These checks are of the work's standing or of the lead's place in the ledger, and not of something that it claims.
_NO_CLAIMS = (Field.STATUS, Field.LINE, Field.LEAD, Field.DECISION)
_FIELD_WORDS = {Field.ARXIV: "arXiv ID", Field.DOI: "DOI", Field.URL: "URL", Field.CLAIM: "other words"}


def checked_fields(result: Result) -> list[Field]:
    """The fields in which a source bore the lead out, in the order of the checks."""
    passed = (check for check in result.checks if check.outcome is Outcome.PASS and check.reason != Reason.EXISTS_ONLY)
    return list(dict.fromkeys(check.field for check in passed if check.field not in _NO_CLAIMS))


def checked_in_words(result: Result) -> str:
    """The fields in which a source bore the lead out, as in "arXiv ID, name, year"."""
    return ", ".join(_FIELD_WORDS.get(field, field) for field in checked_fields(result))


def not_checked(result: Result, words: Iterable[str] = ()) -> list[str]:
    """What the verdict does not cover: these words of the lead in quotes, then each check that only informs."""
    remarks = [check.detail for check in (*result.checks, *result.notes) if check.outcome is Outcome.INFO]
    return list(dict.fromkeys([*(f"“{each}”" for each in words), *remarks]))
