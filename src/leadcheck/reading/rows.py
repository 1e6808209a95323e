"""A lead from named fields: a table's row, or a JSON object."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from leadcheck.biblio import venues
from leadcheck.biblio.identifiers.arxiv import arxiv_id
from leadcheck.biblio.people import read_authors
from leadcheck.model import Claim, Locator
from leadcheck.reading import naming
from leadcheck.reading.collector import Reading
from leadcheck.reading.details import YEAR, is_label, read_details, read_venue
from leadcheck.reading.formats.inline import Anchor, InlineText
from leadcheck.text.normalise import collapse_spaces, to_half_width, words

_COLUMNS = {
    "arxiv": r"arxiv(?: ?(?:id|no|number|link|url))?|eprint|arxiv ?编号",
    "doi": r"doi",
    "title": r"(?:paper |full |article |document )?title|标题|题目|论文标题",
    "name": r"(?:\w+ )?(?:name|model)|nickname|lead|system|method|work|tool|project|名称|名字|方法|系统|模型",
    "paper": r"papers?(?: \w+)?|reference|citation|论文",
    "venue": r"venue|conference|journal|booktitle|published in|publication(?: title)?|container title|会议|期刊",
    "year": r"(?:publication )?year|年份|年",
    "authors": r"authors?|作者",
    "repo": r"repo(?:sitory)?|github|code|仓库|代码",
    "link": r"url|links?|source|id|identifier|locator|链接|来源|编号",
    "note": r"notes?|comments?|备注|说明",
}


def column_of(heading: str) -> str:
    said = " ".join(words(heading))
    return next((name for name, pattern in _COLUMNS.items() if re.fullmatch(pattern, said)), "")


def lists_works(columns: Sequence[str]) -> bool:
    """Whether a header promises works even in rows that have no identifier."""
    return bool({"name", "title", "paper"} & set(columns) and {"arxiv", "doi", "venue", "authors"} & set(columns))


def read_row(columns: Sequence[str], cells: Sequence[InlineText]) -> list[Reading]:
    """One lead for the row's own work, and one for each further paper that it links."""
    columns = [*columns, *[""] * (len(cells) - len(columns))]
    anchors = [(column, a) for column, cell in zip(columns, cells, strict=False) for a in _anchors(column, cell)]
    texts: dict[str, str] = {}
    for column, cell in zip(columns, cells, strict=False):
        if column == "paper" and cell.anchors[1:]:
            continue  # the words of several links are no one title
        if (text := _words_of(cell)) and text.lower() not in (
            "n/a",
            "na",
            "none",
            "null",
            "nan",
            "no",
            "tbd",
            "unknown",
        ):
            texts.setdefault(column, text)
    own: dict[str, Anchor] = {}
    others = []
    for column, anchor in sorted(anchors, key=lambda pair: pair[0] in ("", "note")):
        field = anchor.locator.scheme
        is_aside = column in ("", "note") and any(columns) and field in ("url", "repo")
        if not is_aside and own.setdefault(field, anchor).locator != anchor.locator and field in ("arxiv", "doi"):
            others.append(anchor)
    if own.keys() - {"url"}:
        own.pop("url", None)
    claim, note = _claim(texts, own, [_words_of(cell) for cell in cells], has_header=any(columns))
    readings = [Reading(claim, note, defined_at=tuple(a.defined_at for a in own.values() if a.defined_at))]
    for anchor in others:
        located: dict[str, Any] = {anchor.locator.scheme: anchor.locator.value}
        name = "" if is_label(anchor.text) else anchor.text
        readings.append(Reading(replace(naming.named(name, inferred=True).claim, **located)))
    return [reading for reading in readings if reading.claim.label]


def _anchors(column: str, cell: InlineText) -> Sequence[Anchor]:
    """A column's heading vouches for an identifier that running text would not show to be one."""
    text = to_half_width(cell.text).strip().lstrip("'")
    if cell.anchors:
        return cell.anchors
    number = re.fullmatch(r"\d{3,4}[.,]\d{1,6}(?:v\d+)?", text)
    if number and (column == "arxiv" or (column == "link" and len(text) > 7)):
        return [Anchor(Locator("arxiv", arxiv_id(text.replace(",", "."))), 0, len(text), text)]
    if column == "repo" and re.fullmatch(r"[\w.-]{2,}/[\w.-]{2,}", text, re.ASCII):
        return [Anchor(Locator("repo", text), 0, len(text), text)]
    return ()


def _words_of(cell: InlineText) -> str:
    text = cell.text
    for anchor in reversed(cell.anchors):
        text = text[: anchor.start] + ("" if is_label(anchor.text) else anchor.text) + text[anchor.end :]
    text = collapse_spaces(re.sub(r"[(\[]\s*[)\]]", "", text)).strip(" ,;|—–")
    return text if text.strip(" -_?/.") else ""


def _claim(texts: dict[str, str], own: dict[str, Anchor], cells: list[str], *, has_header: bool) -> tuple[Claim, str]:
    papers = [own[field] for field in ("arxiv", "doi", "url") if field in own]
    linked = papers[0].text if papers and not is_label(papers[0].text) else ""
    stated = texts.get("title", "")
    name = texts.get("name") or linked or stated or texts.get("paper", "")
    guessed = not name
    if guessed:
        name = next((text for text in cells if not is_label(text) and not read_details(text).claimed), "")
    found = naming.named(name, inferred=guessed and has_header)
    titles = (linked, stated) if linked and linked in stated else (stated, linked, texts.get("paper", ""))
    title = next((naming.named(text).claim.title for text in titles if naming.is_title(text)), "")
    if stated and not title and "name" in texts:
        title = stated
    facts: dict[str, Any] = {field: anchor.locator.value for field, anchor in own.items()}
    if (venue := texts.get("venue", "")) and not venues.is_preprint_server(venue):
        facts |= read_venue(venue) or {"venue": venue}
    if year := YEAR.search(re.sub(r"(?<=\d)[,\s'](?=\d{3})", "", texts.get("year", ""))):
        facts["year"] = int(year[1])
    if "authors" in texts:
        facts["authors"], facts["et_al"] = read_authors(texts["authors"])
    loose = [texts.get(column, "") for column in ("link", "repo")] if has_header else [c for c in cells if c != name]
    details = read_details("; ".join([found.rest, *loose]))
    claim = details.applied_to(replace(found.claim, title=title or found.claim.title, **facts))
    for field in ("arxiv", "doi"):
        if field not in own and texts.get(field):
            claim = replace(claim, name=claim.label or texts[field], unreadable=f"“{texts[field]}” is no valid {field}")
    return claim, texts.get("note", "")
