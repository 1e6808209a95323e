"""The leads in one item, line or sentence."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from leadcheck.biblio.identifiers import names_paper
from leadcheck.biblio.people import looks_like_authors
from leadcheck.model import Claim
from leadcheck.reading import naming
from leadcheck.reading.collector import Reading, unreadable
from leadcheck.reading.details import DASH, Details, is_label, read_details
from leadcheck.reading.formats.inline import Anchor, InlineText
from leadcheck.reading.naming import Naming
from leadcheck.reading.references import read_reference
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, is_coined, is_title_case

_PLAIN_NAME = re.compile(r"([A-Za-z][A-Za-z\d+-]*[A-Za-z\d+]) — ")  # most leads, so it is tried first
_WORK_BREAKS = (r"[;；、|\n。]|\.\s|\sand\s", r"[,，]")


def read_anchored(flat: InlineText, *, is_entry: bool) -> list[Reading]:
    """A lead for each work that the text identifies. An entry starts with its name; a sentence may not."""
    works = _group(flat, is_entry)
    flat = _without_links_other_than([anchor for work in works for anchor in work], flat)
    cuts = [0, *(_cut(flat.text, first[-1].end, second[0].start) for first, second in pairwise(works)), len(flat.text)]
    readings = [_read_work(flat, work, *span, is_entry) for work, span in zip(works, pairwise(cuts), strict=False)]
    for place in range(1, len(works)):
        # A link's words spell one identifier and its target is another: the name is claimed of both.
        if works[place][0].start < works[place - 1][-1].end:
            spelled: dict[str, Any] = {works[place][0].locator.scheme: works[place][0].locator.value}
            readings[place] = replace(readings[place], claim=replace(readings[place - 1].claim, **spelled))
    return readings


def _without_links_other_than(kept: list[Anchor], flat: InlineText) -> InlineText:
    """An address that is no lead must not be read as a name or a note either."""
    if len(kept) == len(flat.anchors):
        return flat
    starts, text = {anchor.start for anchor in kept}, flat.text
    for anchor in flat.anchors:
        if anchor.start not in starts and not anchor.text:
            text = text[: anchor.start] + " " * (anchor.end - anchor.start) + text[anchor.end :]
    return replace(flat, text=text)


def _link_name(anchor: Anchor) -> str:
    if not (anchor.text or anchor.title):
        return ""
    choices = (naming.tidy(re.sub(r"^\[[\d.v]+\]", "", text)) for text in (anchor.text, anchor.title))
    return next((text for text in choices if not is_label(text)), "")


def _group(flat: InlineText, is_entry: bool) -> list[list[Anchor]]:
    """A paper, its DOI and its code make one lead. A plain link counts only where nothing better identifies a work."""
    anchors = [anchor for anchor in flat.anchors if anchor.locator.scheme != "url"]
    pages = [anchor for anchor in flat.anchors if anchor.locator.scheme == "url"]
    if pages and is_entry and all(anchor.locator.scheme == "repo" for anchor in anchors):
        is_paper = cue("paper_label").fullmatch(pages[0].text) or naming.is_title(pages[0].text)
        anchors = sorted([*anchors, pages[0]], key=lambda each: each.start) if is_paper or not anchors else anchors
    if len(anchors) > 1 and anchors[0].locator == anchors[1].locator and is_label(flat.text[: anchors[0].start]):
        anchors = anchors if anchors[0].text else anchors[1:]  # "[ID] Title, URL", as arXiv titles its pages
    works: list[list[Anchor]] = []
    for anchor in anchors:
        if works and _continues(works[-1], anchor, flat.text[works[-1][-1].end : anchor.start]):
            works[-1].append(anchor)
        else:
            works.append([anchor])
    return works


def _continues(work: list[Anchor], anchor: Anchor, between: str) -> bool:
    same_field = [each.locator for each in work if each.locator.scheme == anchor.locator.scheme]
    if same_field:
        return same_field[0] == anchor.locator and is_label(between) and not _link_name(anchor)
    return not _link_name(anchor) and len(between) < 120 and not read_details(between).note


def _cut(text: str, start: int, end: int) -> int:
    """Where the words of one work end and those of the next begin."""
    between = re.sub(r"[(（][^()（）]*[)）]", lambda bracket: "_" * len(bracket[0]), text[start:end])
    for pattern in _WORK_BREAKS:
        if hit := re.search(pattern, between):
            return start + hit.end()
    return start + len(between) - len(between.lstrip(" _)）]"))


def _read_work(flat: InlineText, work: list[Anchor], start: int, end: int, is_entry: bool) -> Reading:
    first = work[0]
    before = flat.text[start : first.start]
    after = "; ".join(flat.text[a.end : b] for a, b in zip(work, [*(w.start for w in work[1:]), end], strict=True))
    bold = [flat.text[a:b] for a, b in flat.bold if start <= a and b <= first.start]
    found = _name_in_entry(first, before, after, bold) if is_entry else None
    if not found:
        found = _name_in_sentence(first, before, after, bold)
    details = read_details(found.rest)
    locators: dict[str, Any] = {anchor.locator.scheme: anchor.locator.value for anchor in work}
    claim = details.applied_to(Claim.from_json(found.claim.to_json() | locators))
    if claim.repo and claim.name.lower() == claim.repo.lower():
        claim = replace(claim, name="", inferred=False)
    lines = tuple(anchor.defined_at for anchor in work if anchor.defined_at)
    return Reading(claim, _note(details) if is_entry else "", first.start, lines)


def _note(details: Details) -> str:
    if not details.note:
        return ""
    first = re.split(r"\.\s|;", details.note)[0]
    return "" if looks_like_authors(first) or is_label(details.note) else details.note


def _name_in_entry(anchor: Anchor, before: str, after: str, bold: list[str]) -> Naming | None:
    simple = _PLAIN_NAME.fullmatch(before)
    # Before a paper's ID, "Demo" or "View" is a name; only "Paper" and its like are not.
    label = cue("paper_label").fullmatch if names_paper(anchor.locator) else is_label
    if simple and not (anchor.text or anchor.title or label(simple[1])):
        return Naming(Claim(name=simple[1]), after)
    own = _link_name(anchor)
    if reference := read_reference(f"{before}{own} {after}".strip(" ;")):
        return Naming(reference)
    head, closer = naming.without_lead_in(before)
    if bold and head.lstrip().startswith(bold[0].rstrip(" .:：")) and not is_label(bold[0]):
        found, rest = naming.named(bold[0]), head.lstrip()[len(bold[0]) :]
        if not naming.is_sentence(rest) or not own:
            stated = own if naming.is_title(own) else naming.from_head(f"x — {rest.strip(' :—–-')}").claim.title
            title = found.claim.title or ("" if looks_like_authors(stated) else stated)
            return Naming(replace(found.claim, title=title), f"{found.rest}; {rest.replace(title, '')}; {after}")
    if not head.strip() or is_label(head):
        if own:
            found = naming.named(own)
            return Naming(found.claim, f"{found.rest}; {after}")
        return naming.just_after(after) or _name_after_identifier(after)
    # What a dash sets before an identifier is a claim about it, even where it reads like a sentence.
    is_sentence, is_dashed = naming.is_sentence(head), bool(re.search(DASH, closer + " ")) and len(head) < 200
    if (is_sentence and not is_dashed) or not _closes_a_name(head, closer, own):
        return None
    found = naming.from_head(head)
    if naming.is_title(own) and not found.claim.title:
        found = Naming(replace(found.claim, title=own), found.rest)
    is_firm = bool(re.search(rf"{DASH}|[:：\t]", closer + " ")) or is_title_case(found.claim.name)
    return Naming(replace(found.claim, inferred=is_sentence or not is_firm), f"{found.rest}; {after}")


def _closes_a_name(head: str, closer: str, own: str) -> bool:
    if re.search(DASH, head + closer + " "):
        return True
    if own:
        return naming.is_title(own) and ":" in closer
    if re.search(r"[:：,，.\t]", closer):
        return True
    # "Evaluate on X (ID)" ends in its name; "A title in sentence case (ID)" is all name.
    return is_title_case(head) or (bool(closer.strip()) and not is_coined(head.split()[-1]) and not CJK.search(head))


def _name_after_identifier(after: str) -> Naming:
    if not re.match(rf"{DASH}|\s*[:：\]]|\s+[A-Z\"“]", after):
        return Naming(Claim(), after)
    head, _ = naming.without_lead_in(re.sub(r"^[\s\]:：—–-]+", "", after))
    if is_label(head) or read_details(head.split(",")[0]).claimed or naming.is_sentence(head):
        return Naming(Claim(), after)
    found = naming.from_head(head)
    return Naming(replace(found.claim, inferred=not is_title_case(found.claim.name)), found.rest)


def _name_in_sentence(anchor: Anchor, before: str, after: str, bold: list[str]) -> Naming:
    in_bracket = re.search(r"[(（][^()（）]*$", before[-200:])
    nearby = re.split(r"[)）]", after)[0] if in_bracket else (re.match(r"\s*[(（][^()（）]*[)）]", after) or [""])[0]
    if own := _link_name(anchor):
        if (cited := read_details(own)).claimed and not cited.note:
            return Naming(Claim(), own)  # "[Family et al., 2023](…)"
        is_plain = not (is_title_case(own) or anchor.title) or anchor.locator.scheme == "repo"
        return Naming(naming.named(own, inferred=is_plain).claim, nearby)
    if found := naming.just_after(after):
        return Naming(found.claim)
    found = naming.just_before(before, bold)
    return Naming(found.claim, f"{found.rest}; {nearby}") if found else Naming(Claim())


def read_unanchored(text: str) -> list[Reading]:
    """An entry with no identifier: a reference, or names with a venue, an official source, or nothing."""
    if reference := read_reference(text):
        return [Reading(reference)]
    official = cue("official").search(text)
    if official and not re.search(rf"{DASH}|[:：(（,，]", text[: official.start()]):
        text = f"{text[: official.start()]} — {text[official.start() :]}"
    head, *tail = re.split(rf"{DASH}|：", text.strip(), maxsplit=1)
    readings = []
    for part in _parted(head):
        found = naming.from_head(" — ".join([part, *tail]))
        details = read_details(found.rest)
        claim = details.applied_to(found.claim)
        if not re.search(r"[^\W_]|[=%{}]", claim.name) or naming.is_sentence(claim.name):
            return [unreadable(text, "no name or identifier could be read")]
        # With a venue, `A / B` is one work; with nothing to hold them together, two.
        names = [claim.name] if claim.venue else [claim.name, *claim.aliases]
        readings += [Reading(claim if claim.venue else replace(claim, name=n, aliases=()), details.note) for n in names]
    return readings or [unreadable(text, "no name or identifier could be read")]


def _parted(head: str) -> list[str]:
    parts = [part for part in re.split(r"[、;；]", head) if part.strip()]
    if len(parts) == 1:
        listed = re.split(r",\s*(?:and\s+)?|，|\s(?:and|&)\s", head)
        is_list = all(part.strip() and len(part.split()) <= 4 and not read_details(part).claimed for part in listed)
        if is_list and all(is_coined(part.split()[0]) or len(part.split()) == 1 for part in listed):
            return listed
    return parts
