"""Which words beside an identifier are the work's name."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from leadcheck import limits
from leadcheck.model import Claim
from leadcheck.reading.details import DASH, is_label, read_details, without_access_date
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, STOP_WORDS, collapse_spaces, is_coined, is_title_case

TITLE_WORDS = 4  # from here on, a name is taken for a title
_QUOTES = "\"'“”‘’「」『』《》*"
_SITE = re.compile(
    r"^\W?\[?\s*\]\s*|^\[?PDF\]\s|^\(PDF\)\s|^GitHub - "
    r"|\s[-|–]\s(?:arXiv|OpenReview|GitHub|ACL Anthology|alphaXiv)(?:\.org)?$"
)
_SENTENCE_WORDS = re.compile(r"\b(?:see|we|they|it|which|was|were|has|have|also|e\.g|such as|by the|shows?)\b")


@dataclass(frozen=True)
class Naming:
    claim: Claim
    rest: str = ""  # text that turned out to be details, not name


def _trimmed(text: str) -> str:
    return re.sub(r"^(?:[ ,;|—–，；：。、]|: )+", "", text).rstrip(" ,;:|—–，；：。、")


def tidy(text: str) -> str:
    text = _trimmed(_SITE.sub("", _trimmed(collapse_spaces(text))))
    if len(text) > 2 and text[0] in _QUOTES and text.rstrip(".,")[-1:] in _QUOTES:
        text = text.rstrip(".,")[1:-1].strip(" ,")
    return text.removesuffix(".") if not text.endswith("..") else text


def is_title(text: str) -> bool:
    return len(text.split()) >= TITLE_WORDS and not CJK.search(text)


def named(text: str, *, inferred: bool = False) -> Naming:
    """A name, names parted by a slash, or a title; with what trails it in brackets or another language set aside."""
    text, rest = tidy(text), ""
    if len(text) > 4 * limits.NAME_CHARACTERS:
        return Naming(Claim(name=text))  # the sheet calls it unreadable
    while bracket := re.search(r"(?:\s\(|（|\s\[)([^()（）\[\]]+)[)）\]]$", text):
        if is_title(text[: bracket.start()]) and not (read_details(bracket[1]).claimed or is_label(bracket[1])):
            break
        text, rest = tidy(text[: bracket.start()]), f"{bracket[1]}; {rest}"
    if (foreign := CJK.search(text)) and re.search(r"[A-Za-z]", text[: foreign.start()]):
        text, rest = tidy(text[: foreign.start()].rstrip("(（ ")), f"{text[foreign.start() :]}; {rest}"
    if described := re.match(r"([^:]{1,40}): (?=(?:an?|the|[a-z]{2,})\b[^A-Z]*$)", text):
        text, rest = described[1], f"{text[described.end() :]}; {rest}"
    name, *aliases = [tidy(part) for part in re.split(r"\s[/／]\s", text)]
    if aliases and name and all(part and not is_title(part) for part in (name, *aliases)):
        return Naming(Claim(name=name, aliases=tuple(aliases), inferred=inferred), rest)
    return Naming(Claim(name=text, title=text if is_title(text) else "", inferred=inferred and bool(text)), rest)


def from_head(head: str) -> Naming:
    """The start of an entry: `Name`, `Name — details`, `Name — Full Title` or `Title, Venue Year`."""
    first, *others = re.split(rf"{DASH}|：|\t+|\n(?=[^a-z])", head.strip())
    # Details may also trail the name after a comma, a colon or a full stop.
    while (tail := re.search(r"(?:[,，;]|[:.]\s)\s*((?:[^,，;:.]|(?<=al)\.)+)$", first.rstrip(" ,.;"))) and (
        read_details(tail[1]).claimed and not read_details(tail[1]).note
    ):
        if first.count("(", 0, tail.start()) > first.count(")", 0, tail.start()):
            break
        first, others = first[: tail.start()], [tail[1], *others]
    naming = named(first)
    if others and not naming.claim.title and _is_stated_title(others[0]):
        naming = Naming(replace(naming.claim, title=tidy(others.pop(0))), naming.rest)
    return Naming(naming.claim, "; ".join(filter(None, (naming.rest, *others))))


def _is_stated_title(text: str) -> bool:
    bare = tidy(text)
    is_set_off = text.strip()[:1] in _QUOTES or (is_title_case(bare) and bare.count(",") < 2)
    return is_title(bare) and is_set_off and not read_details(bare).claimed


def without_lead_in(before: str) -> tuple[str, str]:
    """The text before an identifier without its closing labels, and the punctuation that closes it."""
    text, closer = without_access_date(before), ""
    for _ in range(12):
        bare = text.rstrip(" \t\n,;:.|—–-([，；：。（【→")
        closer = text[len(bare) :] + closer
        label = re.search(
            r"(?:^|(?<=[,;:.|—–(\[，；：（\n])|(?<=\s-)|\s(?=arXiv))[^,;:.|—–(\[，；：（\n]{1,24}$", bare[-60:]
        )
        if not label or not is_label(label[0]) or re.search(r"\d", label[0]) or not re.search(r"\w", label[0]):
            return bare, closer
        if cue("official").search(label[0]):  # a claim, not a label
            return bare, closer
        text, closer = bare[: -len(label[0])], ""
    return text, closer


def is_sentence(text: str) -> bool:
    head = re.split(rf"{DASH}|：|\n", text.strip())[0]
    is_long = len(head.split()) > 28 or len(CJK.findall(head)) > 24 or bool(re.search(r"[a-z]{3}\. [A-Z]|。", head))
    return (is_long or bool(_SENTENCE_WORDS.search(head))) and not is_title_case(head)


def just_before(before: str, bold: list[str]) -> Naming | None:
    """In a sentence, the name is what the identifier's bracket follows."""
    bracket = re.search(r"[(（\[]([^()（）\[\]]*)$", before[-200:])
    lead_up = (before[: -len(bracket[0])] if bracket else without_lead_in(before)[0]).rstrip()[-300:]
    inside = bracket[1] if bracket else ""
    stated, _ = without_lead_in(inside)
    if stated and len(stated.split()) <= 2 and is_coined(stated) and not read_details(stated).claimed:
        return named(stated, inferred=True)
    quoted = re.search(r"[\"“《]([^\"“”《》]{4,})[\"”》]$", lead_up)
    name = quoted[1] if quoted else next((text for text in bold if lead_up.endswith(text) and not is_label(text)), "")
    name = name or _capitalised_run(lead_up, may_be_plain=bool(bracket))
    return Naming(named(name, inferred=True).claim, inside) if name else None


def _capitalised_run(text: str, *, may_be_plain: bool) -> str:
    run: list[str] = []
    for word in reversed(re.split(r"[^\w\s.+/'-]|[\u3400-\u9fff]|\.\s", text)[-1].split()):
        if word.islower() and not is_coined(word):
            if run or not cue("name_suffix").fullmatch(word):
                break
        else:
            run.insert(0, word)
    while run and (run[0].lower() in STOP_WORDS or is_label(run[0])):
        run.pop(0)
    name = " ".join(run)
    return name if not is_label(name) and (is_coined(name) or may_be_plain) else ""


def just_after(after: str) -> Naming | None:
    """`ID (Name)`, where the bracket holds no venue, year or maker instead."""
    bracket = re.match(r"\s*[(（]([^()（）]+)[)）]", after)
    if not bracket:
        return None
    first, _, others = bracket[1].partition(",")
    first = re.sub(r"\s[A-Z][a-z]+ 20\d\d$", "", first)
    if read_details(first).claimed or is_label(first) or cue("makers").fullmatch(first) or not is_title_case(first):
        return None
    if others and not is_coined(first):
        return None  # "(Some University, 2023)"
    return Naming(named(first, inferred=True).claim, f"{others}; {after[bracket.end() :]}")
