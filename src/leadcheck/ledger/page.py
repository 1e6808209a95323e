"""The committed page that people read."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from leadcheck.ledger.entry import Entry
from leadcheck.model import Field, Record, Result
from leadcheck.model.checked import checked_in_words, not_checked
from leadcheck.text.markdown import markdown_link, markdown_table, markdown_text

MARK = "<!-- Written by leadcheck. Edit the lead file, not this page. -->"
_VERIFIED_COLUMNS = ("lead", "work", "evidence", "claims checked", "not checked", "basis", "checked")
_OTHER_COLUMNS = ("lead", "verdict", "why", "see", "key")


def render(label: str, folder: str, sections: Mapping[str, Sequence[Entry]]) -> str:
    """The page of a lead file's entries in one of the two folders, with a table for each section."""
    is_verified = folder == "verified"
    lines = [MARK, "", f"# {'Verified' if is_verified else 'Rejected and open'} leads of {markdown_text(label)}"]
    columns = _VERIFIED_COLUMNS if is_verified else _OTHER_COLUMNS
    work_of, row_of = (_url, _verified_row) if is_verified else (_key, _other_row)
    works: dict[str, list[Entry]] = {}
    for entry in (entry for entries in sections.values() for entry in entries):
        works.setdefault(work_of(entry), []).append(entry)
    for section, entries in sections.items():
        lines += ["", f"## {markdown_text(section)}"] if section else []
        # A work is listed once, where its first lead is.
        rows = [row_of(works.pop(work)) for work in map(work_of, entries) if work in works]
        lines += markdown_table(columns, rows)
    return "\n".join([*lines, ""])


def _key(entry: Entry) -> str:
    return entry.key


def _url(entry: Entry) -> str:
    return entry.effective.record.url if entry.effective.record else entry.key


def _link(record: Record | None) -> str:
    return markdown_link(record.title or record.url, record.url) if record else ""


def _why(result: Result) -> str:
    checks = [check for check in result.checks if check.field == Field.DECISION or check is result.deciding]
    return markdown_text(" ".join(check.detail for check in checks))


def _verified_row(entries: Sequence[Entry]) -> list[str]:
    results = [entry.effective for entry in entries]
    return [
        "; ".join(markdown_text(entry.claim.describe()) for entry in entries),
        _link(results[0].record),
        " ".join(map(_why, results)),
        "; ".join(markdown_text(checked_in_words(result)) or "none" for result in results),
        markdown_text(" ".join(remark for result in results for remark in not_checked(result))),
        ", ".join(sorted({str(result.basis) for result in results})),
        min(result.checked for result in results),
    ]


def _other_row(entries: Sequence[Entry]) -> list[str]:
    (entry,) = entries
    result = entry.effective
    verdict = f"{result.verdict}: {result.reason}" + (f" ({result.basis})" if result.basis else "")
    return [
        markdown_text(entry.claim.describe()),
        markdown_text(verdict),
        _why(result),
        _link(result.suggestion),
        f"`{entry.key}`",
    ]
