"""The edits that turn a preprint's BibTeX entry into that of its publication, in the entry's own layout."""

from __future__ import annotations

import re
from collections.abc import Iterator
from urllib.parse import quote

from leadcheck.biblio import venues
from leadcheck.model import Claim, Kind
from leadcheck.operations.bibtex_entries import Entry, EntryField
from leadcheck.operations.notations import escape_latex
from leadcheck.operations.text_edits import Edit
from leadcheck.text.data import word_set

ENTRY_TYPES = {Kind.CONFERENCE: "inproceedings", Kind.JOURNAL: "article"}

# How an entry says that a work is not published. Matches "prepublished" and "Under review"; does not match "Oral".
_UNPUBLISHED = re.compile(r"(?i)\W*(?:pre-?published|preprint|unpublished|submitted|under review)\W*")
# The comma after a field, with the space around it. Matches " , "; does not match "}".
_COMMA = re.compile(r"(?:[ \t]*+,)?[ \t]*+")
# What follows the last field on its line. Matches ", % checked" before a line end; does not match "}".
_REST_OF_LINE = re.compile(r"[ \t]*+(?P<comma>,)?[ \t]*+(?:%[^\n]*+)?(?=\n)")


def upgrade_edits(text: str, entry: Entry, wrong: Claim, right: Claim, kind: Kind) -> Iterator[Edit]:
    """Gives an entry the type, venue, year and DOI of a publication, and drops what holds only of the preprint."""
    entry_type = _in_case_of(entry.type, ENTRY_TYPES[kind])
    if entry_type.lower() != entry.type.lower():
        yield Edit(entry.type_start, entry.type_start + len(entry.type), entry_type)

    stale = [field for field in entry.fields if _is_of_preprint(field)]
    wanted = _wanted_fields(entry, wrong, right, kind)
    venue_name, added = next(iter(wanted)), {}
    for name, value in wanted.items():
        field = entry.field(name)
        if not field and name == venue_name:  # it takes the place of "journal = {arXiv preprint …}"
            field = next((each for each in stale if each.name.lower() in word_set("mending", "venue_fields")), None)
        if field:
            yield from _replacement(text, field, name, value)
        else:
            added[name] = value
        stale = [each for each in stale if each != field]

    kept = [field for field in entry.fields if field not in stale]
    if right.arxiv and not any(right.arxiv in field.value for field in kept if _keeps_identifier(field, wanted)):
        added |= {"eprint": right.arxiv} | ({} if entry.field("archiveprefix", "eprinttype") else _archive_of(entry))
    yield from (_removal(text, field) for field in stale)
    yield from _additions(text, kept[-1], added)


def _wanted_fields(entry: Entry, wrong: Claim, right: Claim, kind: Kind) -> dict[str, str]:
    """The values that the publication gives an entry, the venue first."""
    journal = "journaltitle" if _is_biblatex(entry) and not entry.field("journal") else "journal"
    wanted = {"booktitle" if kind is Kind.CONFERENCE else journal: escape_latex(right.venue)}
    dates = [name for name in ("year", "date") if entry.field(name)] or ["year"]
    wanted |= dict.fromkeys(dates, str(right.year))
    if right.doi != wrong.doi:
        wanted["doi"] = quote(right.doi, safe="/:;()<>[]+")
    return wanted


def _is_biblatex(entry: Entry) -> bool:
    return bool(entry.field("date", "journaltitle"))


def _archive_of(entry: Entry) -> dict[str, str]:
    return {"eprinttype": "arxiv"} if _is_biblatex(entry) else {"archiveprefix": "arXiv"}


def _is_of_preprint(field: EntryField) -> bool:
    """Whether a field would be false of the publication."""
    name, content = field.name.lower(), field.content.strip("{} \n")
    if name in word_set("mending", "venue_fields") or name in word_set("mending", "publisher_fields"):
        return venues.is_preprint_server(content) or bool(_UNPUBLISHED.fullmatch(content))
    if name in word_set("mending", "status_fields"):
        return bool(_UNPUBLISHED.fullmatch(content))
    return name in word_set("mending", "version_fields")


def _keeps_identifier(field: EntryField, wanted: dict[str, str]) -> bool:
    """Whether an arXiv ID in this field is still cited after the upgrade."""
    name = field.name.lower()
    return name in word_set("mending", "identifier_fields") and name not in wanted


def _replacement(text: str, field: EntryField, name: str, value: str) -> Iterator[Edit]:
    if field.name.lower() != name:
        yield Edit(field.start, field.value_start, _heading(text, field, name))
    if field.content != value:
        is_bare_number = value.isdecimal() and not field.is_delimited
        yield Edit(field.value_start, field.end, value if is_bare_number else _delimited_as(field, value))


def _removal(text: str, field: EntryField) -> Edit:
    """Takes out a field and its comma, and its line if nothing else is on it."""
    comma = _COMMA.match(text, field.end)
    end = comma.end() if comma else field.end
    line_start = text.rfind("\n", 0, field.start) + 1
    has_own_line = not text[line_start : field.start].strip() and text.startswith("\n", end)
    return Edit(line_start, end + 1, "") if has_own_line else Edit(field.start, end, "")


def _additions(text: str, last: EntryField, added: dict[str, str]) -> Iterator[Edit]:
    """Adds fields after the last, laid out as that one is. What follows it on its line stays there."""
    if not added:
        return
    indent = text[text.rfind("\n", 0, last.start) + 1 : last.start]
    gap = " " if indent.strip() else f"\n{indent}"
    fields = [gap + _heading(text, last, name) + _delimited_as(last, value) for name, value in added.items()]
    rest = None if indent.strip() else _REST_OF_LINE.match(text, last.end)
    if rest:
        comma = rest["comma"] or ""
        yield Edit(*rest.span(), ("" if comma else ",") + rest[0] + ",".join(fields) + comma)
    else:
        yield Edit(last.end, last.end, "," + ",".join(fields))


def _heading(text: str, model: EntryField, name: str) -> str:
    """A field's name and its "=", with the capitals and the alignment of another field."""
    padding, _, after = text[model.start + len(model.name) : model.value_start].partition("=")
    name = _in_case_of(model.name, name)
    if padding.startswith("  "):
        name, padding = name.ljust(len(model.name) + len(padding) - 1), " "
    return f"{name}{padding}={after}"


def _delimited_as(model: EntryField, value: str) -> str:
    return f'"{value}"' if model.value.startswith('"') else f"{{{value}}}"


def _in_case_of(model: str, word: str) -> str:
    """A word in capitals, or with a capital, if the model is."""
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word
