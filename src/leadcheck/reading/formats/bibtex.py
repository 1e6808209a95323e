"""BibTeX and BibLaTeX."""

from __future__ import annotations

import logging
import re
from html import unescape
from typing import Any

from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from pylatexenc.latex2text import LatexNodes2Text

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import from_url, names_paper, spot
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.identifiers.doi import from_doi
from leadcheck.model import Claim, ClaimKind, Person
from leadcheck.reading.collector import LeadCollector, Reading, unreadable
from leadcheck.reading.details import YEAR
from leadcheck.text.normalise import collapse_spaces

_PAPERS = {"article", "inproceedings", "conference"}
_ARXIV_FIELDS = ("journal", "journaltitle", "volume", "note", "howpublished", "booktitle", "number", "pages")
# Matches " and others" and ", et al." at the end; does not match " and Otherson".
_AND_OTHERS = re.compile(r"(?i),?\s(?:and others|(?:and )?et\.?[ ~]al\.?)$")
_LATEX = LatexNodes2Text(math_mode="verbatim")

# Both libraries log what the sheet reports with its line.
for _name in ("bibtexparser", "pylatexenc"):
    logging.getLogger(_name).setLevel(logging.CRITICAL)


def read(text: str, collector: LeadCollector) -> None:
    uncommented = re.sub(r"(?m)^[ \t]*%.*$", "", text)
    strings: dict[str, str] = {}
    entries: list[tuple[model.Entry, dict[str, str], range]] = []
    for block in parse_string(uncommented, parse_stack=[]).blocks:
        first, raw = (block.start_line or 0) + 1, (block.raw or "").rstrip()
        lines = range(first, first + raw.count("\n") + 1)
        if isinstance(block, model.ParsingFailedBlock) and block.ignore_error_block:
            collector.warn(first, "this entry repeats a key or a field")
            block = block.ignore_error_block
        if isinstance(block, model.String):
            strings[block.key.lower()] = _value(block.value, strings)
            collector.mark(lines, "string definition")
        elif isinstance(block, model.Entry):
            entries.append((block, {f.key.lower(): _value(f.value, strings) for f in block.fields}, lines))
        elif isinstance(block, model.ParsingFailedBlock):
            collector.add(unreadable(raw, "the entry's braces, quotes or commas don't balance"), first, lines)
        else:
            collector.mark(lines, "comment")
    by_key = {entry.key.strip().lower(): fields for entry, fields, _ in entries}
    referred_to = {fields.get("crossref", "").lower() for _, fields, _ in entries} - {""}
    for entry, fields, lines in entries:
        key, kind = entry.key.strip(), entry.entry_type.lower()
        if kind in ("set", "xdata") or (kind == "proceedings" and key.lower() in referred_to):
            collector.mark(lines, "shared fields")
            continue
        parent = by_key.get(fields.get("crossref", "").lower(), {})
        inherited: dict[str, str] = {name: parent[name] for name in ("year", "date") if name in parent}
        inherited |= {"booktitle": parent.get("booktitle") or parent.get("title", "")}
        claim = _claim(kind, inherited | fields)
        reading = (
            Reading(claim) if claim.label else unreadable(f"@{kind}{{{key}", "the entry has no title or identifier")
        )
        collector.add(reading, lines[0], lines, cite_key=key)


def _split_outside_braces(text: str, separator: str, *, quotes: bool = False) -> list[str]:
    parts, start, depth, quoted = [], 0, 0, False
    for hit in re.finditer(rf'\\.|[{{}}"]|({separator})', text, re.IGNORECASE):
        depth += {"{": 1, "}": -1}.get(hit[0], 0)
        quoted ^= quotes and hit[0] == '"' and not depth
        if hit[1] and not depth and not quoted:
            parts.append(text[start : hit.start()].strip())
            start = hit.end()
    return [*parts, text[start:].strip()]


def _value(written: str, strings: dict[str, str]) -> str:
    parts = _split_outside_braces(str(written), "#", quotes=True)
    value = "".join(p[1:-1] if p[:1] in ('"', "{") else strings.get(p.lower(), p) for p in parts)
    return collapse_spaces(value)[:50_000]  # strings defined by doubling each other would otherwise fill the memory


def _text(latex: str) -> str:
    latex = re.sub(r"\\?(&#?\w{2,8};)", lambda entity: unescape(entity[1]), latex)  # exports from the web keep these
    if "\\" not in latex or len(latex) > 2000:
        return collapse_spaces(latex if "$" in latex else re.sub(r"[{}]", "", latex).replace("~", " "))
    try:
        return collapse_spaces(_LATEX.latex_to_text(re.sub(r"(?<!\\)([%&])", r"\\\1", latex)))
    except Exception:  # pylatexenc fails in many ways on a macro that lacks its arguments
        return collapse_spaces(re.sub(r"[{}]", "", latex))


def _authors(written: str) -> tuple[tuple[str, ...], bool]:
    """The names as "Given Family", and whether the list says that there are more."""
    written, cut_short = _AND_OTHERS.subn("", written)
    people = [person for name in split_multiple_persons_names(written) for person in _people(name)]
    names = [_text(str(person)) for person in people]
    return tuple(name for name in names if name != "others"), bool(cut_short) or "others" in names


def _people(name: str) -> list[Person]:
    between_commas = _split_outside_braces(name, ",")
    if len(between_commas) > 2 and all(" " in part for part in between_commas):  # whole names, parted by commas
        return [Person.from_whole(part) for part in between_commas]
    parts = parse_single_name_into_parts(name, strict=False)
    return [Person(" ".join(parts.first), " ".join([*parts.von, *parts.last]))]


def _claim(kind: str, fields: dict[str, str]) -> Claim:
    locators = _locators(fields)
    venue = _text(fields.get("booktitle") or fields.get("journal") or fields.get("journaltitle") or "")
    on_preprint_server = venues.is_preprint_server(venue) or "arxiv" in fields.get("archiveprefix", "").lower()
    is_paper = kind in _PAPERS or on_preprint_server
    year = YEAR.search(fields.get("year") or fields.get("date", ""))
    authors, et_al = _authors(fields.get("author", ""))
    return Claim(
        title=": ".join(_text(fields[name]) for name in ("title", "subtitle") if fields.get(name)),
        venue=venue if is_paper and not venues.is_preprint_server(venue) else "",
        year=int(year[1]) if year else 0,
        authors=authors,
        et_al=et_al,
        kind=ClaimKind.NONE if is_paper or locators.keys() & {"arxiv", "doi"} else ClaimKind.UNINDEXED,
        strict=True,
        **locators,
    )


def _locators(fields: dict[str, str]) -> dict[str, Any]:
    def unescaped(name: str) -> str:
        return re.sub(r"\\url|[\\{}]", "", fields.get(name, ""))

    found: dict[str, Any] = {}
    archive = (fields.get("eprinttype") or fields.get("archiveprefix") or "arxiv").lower()
    if archive == "arxiv" and (paper := arxiv_id(unescaped("eprint") or unescaped("arxiv"))):
        found["arxiv"] = paper
    locators = [from_url(unescaped("url"))]
    if doi := unescaped("doi"):
        locators.insert(0, next((hit.locator for hit in spot(doi) if hit.locator.scheme != "url"), from_doi(doi)))
    locators += [hit.locator for name in _ARXIV_FIELDS for hit in spot(unescaped(name))]
    for locator in filter(None, locators):
        if found.setdefault(locator.scheme, locator.value) != locator.value and names_paper(locator):
            found["unreadable"] = f"the entry gives both {found[locator.scheme]} and {locator.value}"
    if found.keys() & {"arxiv", "doi"}:
        found.pop("url", None)
    return found
