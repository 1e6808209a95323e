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
            yield from _replacement(field, name, value)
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


def _replacement(field: EntryField, name: str, value: str) -> Iterator[Edit]:
    if field.name.lower() != name:
        yield Edit(field.start, field.start + len(field.name), _in_case_of(field.name, name))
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
    """Adds fields after the last, laid out as that one is. A comment on its line stays with it."""
    if not added:
        return
    before = text[text.rfind("\n", 0, last.start) + 1 : last.start]
    lines = [_laid_out(text, last, before, name, value) for name, value in added.items()]
    gap = " " if before.strip() else "\n"
    comma = _COMMA.match(text, last.end)
    if comma and gap == "\n" and text.startswith("%", comma.end()):
        line_end, has_comma = text.index("\n", comma.end()), "," in comma[0]
        yield Edit(last.end, last.end, "" if has_comma else ",")
        yield Edit(line_end, line_end, "\n" + ",\n".join(lines) + ("," if has_comma else ""))
    else:
        yield Edit(last.end, last.end, "".join(f",{gap}{line}" for line in lines))


def _laid_out(text: str, model: EntryField, before: str, name: str, value: str) -> str:
    """A field with the indent, the capitals and the alignment of another, which has `before` before it on its line."""
    equals = text[model.start + len(model.name) : model.value_start]
    padding, _, after = equals.partition("=")
    name = _in_case_of(model.name, name)
    if len(padding) > 1:
        name, padding = name.ljust(len(model.name) + len(padding) - 1), " "
    return f"{'' if before.strip() else before}{name}{padding}={after}{_delimited_as(model, value)}"


def _delimited_as(model: EntryField, value: str) -> str:
    return f'"{value}"' if model.value.startswith('"') else f"{{{value}}}"


def _in_case_of(model: str, word: str) -> str:
    """A word in capitals, or with a capital, if the model is."""
    if model.isupper():
        return word.upper()
    return word.capitalize() if model[0].isupper() else word
