"""arXiv IDs, DOIs, repos and URLs in their usual spellings."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from urllib.parse import unquote, urlsplit, urlunsplit

from leadcheck.text.normalise import to_half_width

_ARCHIVES = (
    "acc-phys|adap-org|alg-geom|ao-sci|astro-ph|atom-ph|bayes-an|chao-dyn|chem-ph|cmp-lg|comp-gas|cond-mat|cs|dg-ga"
    "|funct-an|gr-qc|hep-ex|hep-lat|hep-ph|hep-th|math-ph|math|mtrl-th|nlin|nucl-ex|nucl-th|patt-sol|physics|plasm-ph"
    "|q-alg|q-bio|quant-ph|solv-int|supr-con"
)
_OLD_ID = rf"(?=[a-z.-]{{2,22}}/\d)(?:{_ARCHIVES})(?:\.[a-z-]{{2,12}})?/\d{{7}}"
_ANY_ID = re.compile(rf"(?<![\d.])(\d{{3,4}}\.\d{{1,6}}|{_OLD_ID})(?:v\d+)?(?!\d)", re.IGNORECASE | re.ASCII)
ARXIV_MIRRORS = (
    r"alphaxiv\.org|ar5iv\.org|ar5iv\.labs\.arxiv\.org|arxiv-vanity\.com|scirate\.com|papers\.cool|emergentmind\.com"
    r"|paperswithcode\.com|semanticscholar\.org|adsabs\.harvard\.edu|huggingface\.co|hf\.co"
)
_ARXIV_SITES = re.compile(rf"(?:^|\.)(?:arxiv\.org|{ARXIV_MIRRORS})$")
_URL_BODY = r"(?-i:[^\s<>\"`|，。；、：！？（）【】《》“”\u3400-\u9fff]+)"
_KNOWN_HOST = (
    r"(?:www\.)?(?:(?:arxiv|alphaxiv|doi|aclanthology)\.org|github\.com|openreview\.net"
    r"|(?:huggingface|hf)\.co(?=/papers))"
)
# Products are named like hosts and listed with slashes, so any other is lower case, and `.ai` needs a deeper path.
_OTHER_HOST = (
    r"(?-i:(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|edu|gov|github\.io|(?:ai|io|dev|co)(?=/[a-z\d-]+/))"
    r"|www\.[a-z\d.-]{1,80}\.[a-z]{2,12})"
)
_BARE_HOST = rf"(?<![\w./@-])(?:{_KNOWN_HOST}|{_OTHER_HOST})/"
_IN_TEXT = re.compile(
    rf"(?P<url>(?:https?://|{_BARE_HOST}){_URL_BODY})"
    r"|(?P<doi>(?:\bdoi\s?:?\s?)?(?<![\d.])10\.\d{4,9}/(?-i:[^\s\"`|，。；、：（）】》”\u3400-\u9fff]+))"
    rf"|(?P<cued>(?:arxiv(?:\s?id)?\s?[:.：]?\s?|abs/)(?:\d{{4}}\.\d{{3,6}}|{_OLD_ID})(?:v\d+)?(?!\d))"
    rf"|(?P<bare>(?<![\w.$€£¥/=+-])(?:\d{{4}}\.\d{{4,5}}|{_OLD_ID})(?:v\d+)?(?![\w%×]|\.\d))",
    re.IGNORECASE | re.ASCII,
)
_MEASURE_AFTER = re.compile(r"\s?(?:usd|eur|dollars?|ms|s|sec|[kmgt]b|tokens?|元|秒)(?![a-z])", re.IGNORECASE)
_MEASURE_BEFORE = re.compile(
    r"(?:version|build|release|price[ds]?|costs?|usd|eur|total|score|loss|[$€£¥=]|版本|价格)(?: of| is| at)?[:\s]*$",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"(?:utm_\w+|ref|ref_src|fbclid|gclid)=")
_NOT_OWNERS = {"orgs", "topics", "features", "sponsors", "marketplace", "settings", "about", "user-attachments"}
# Full-width sentence punctuation ends a URL, so it must not turn into the ASCII that a URL may hold.
_WIDE = re.compile("[！-～\u3000\xa0\u202f]")
_KEPT_WIDE = re.compile("([，；！？（）])")
ARXIV_DOI = "10.48550/arxiv."


@dataclass(frozen=True)
class Locator:
    field: str  # the claim's field: arxiv, doi, repo or url
    value: str


@dataclass(frozen=True)
class Spotted:
    locator: Locator
    start: int
    end: int
    written: str


def spot(text: str) -> Iterator[Spotted]:
    """Every identifier in running text."""
    narrowed = text
    if _WIDE.search(text):
        narrowed = "".join(
            part if place % 2 else to_half_width(part) for place, part in enumerate(_KEPT_WIDE.split(text))
        )
        narrowed = re.sub(r"(?<=[A-Za-z0-9/]):(?!//)", lambda colon: text[colon.start()], narrowed)
    for hit in _IN_TEXT.finditer(narrowed):
        written = _without_trailing_punctuation(hit[0])
        if hit.lastgroup == "url":
            locator = from_url(written)
        elif hit.lastgroup == "doi":
            locator = from_doi(written[written.index("10.") :])
        elif hit.lastgroup == "bare" and not _is_meant_as_id(narrowed, hit):
            continue
        else:
            locator = Locator("arxiv", arxiv_id(re.sub(r"(?i)^arxiv\.", "", written)))
        if locator and locator.value:
            yield Spotted(locator, hit.start(), hit.start() + len(written), written)


def _is_meant_as_id(text: str, hit: re.Match[str]) -> bool:
    """A number with no cue is an ID where it stands as a lead's locator, or else has an ID's month and length."""
    before = text[max(0, hit.start() - 24) : hit.start()]
    if _MEASURE_AFTER.match(text, hit.end()) or _MEASURE_BEFORE.search(before):
        return False
    if "/" in hit[0] or re.search(r"(?:[—–]|\s--?\s)\s*$", before):
        return True
    month, _, number = arxiv_id(hit[0]).partition(".")
    return month >= "0704" and "01" <= month[2:] <= "12" and len(number) == (4 if month < "1501" else 5)


def _without_trailing_punctuation(text: str) -> str:
    unopened = {close: text.count(close) - text.count(open_) for open_, close in ("()", "[]", "{}", "<>")}
    end = len(text)
    while end and (text[end - 1] in ".,;:!?*'_\\" or unopened.get(text[end - 1], 0) > 0):
        unopened[text[end - 1]] = unopened.get(text[end - 1], 0) - 1
        end -= 1
    return text[:end]


def arxiv_id(text: str) -> str:
    """The ID in a text that is known to hold one, without its version or an old ID's subject class."""
    hit = _ANY_ID.search(to_half_width(text))
    return re.sub(r"\.[a-z-]+/", "/", hit[1].lower()) if hit else ""


def from_doi(text: str) -> Locator:
    doi = _without_trailing_punctuation(text.strip()).lower()
    if doi.startswith(ARXIV_DOI) and (paper := arxiv_id(doi.removeprefix(ARXIV_DOI))):
        return Locator("arxiv", paper)
    return Locator("doi", doi)


def from_url(address: str) -> Locator | None:
    """What a link points at. Links that are not http(s) point at nothing that can be checked."""
    address = address.strip()
    if re.match(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/", address):
        address = f"https://{address}"
    try:
        parts = urlsplit(address)
        host = (parts.hostname or "").removeprefix("www.")
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not host:
        return None
    path = unquote(parts.path)
    segments = [segment for segment in path.split("/") if segment]
    if host == "github.com" and len(segments) > 1 and segments[0] not in _NOT_OWNERS:
        repo = re.match(r"[\w.-]+/[\w.-]+", f"{segments[0]}/{segments[1]}", re.ASCII)
        if repo and segments[2:3] not in (["issues"], ["pull"], ["discussions"]):
            return Locator("repo", repo[0].removesuffix(".git"))
    elif doi := re.search(r"/(10\.\d{4,9}/.+)", path):
        if host.endswith("doi.org"):
            return from_doi(doi[1])
        # Some publishers put further segments after the DOI; only a single one is surely part of it.
        suffix = re.sub(r"(?:\.pdf|/(?:full|abstract|pdf|epdf|meta)|/)$", "", doi[1])
        if suffix.count("/") == 1 and "rxiv" not in host:
            return from_doi(suffix)
    elif _ARXIV_SITES.search(host) and (paper := _paper_on_mirror(host, path)):
        return Locator("arxiv", paper)
    return Locator("url", _canonical_page(host, parts.scheme, parts.netloc, parts.path, parts.query))


def _paper_on_mirror(host: str, path: str) -> str:
    if host.endswith(".co") and not path.startswith(("/papers/", "/paper/")):
        return ""
    return arxiv_id(re.sub(r"(?i)arxiv\.", "", path))


def _canonical_page(host: str, scheme: str, netloc: str, path: str, query: str) -> str:
    if host == "openreview.net" and (forum := re.search(r"\bid=([\w-]+)", query)):
        return f"https://openreview.net/forum?id={forum[1]}"
    paper = re.search(r"/(\d{4}\.[\w-]+\.\d+|[A-Z]\d\d-\d{4})(?:v\d)?(?:\.pdf|\.bib)?/?$", path)
    if host in ("aclanthology.org", "aclweb.org") and paper:
        return f"https://aclanthology.org/{paper[1]}/"
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((scheme, netloc.rpartition("@")[2], path, kept, ""))


def bare_address(url: str) -> str:
    return re.sub(r"^https?://(?:www\.)?|/$", "", url)


def canonical_url(locator: Locator) -> str:
    prefix = {"arxiv": "https://arxiv.org/abs/", "doi": "https://doi.org/", "repo": "https://github.com/"}
    value = locator.value
    if locator.field == "doi":
        value = re.sub(r"[#?<>%\s]", lambda c: f"%{ord(c[0]):02X}", value)
    return prefix.get(locator.field, "") + value


def arxiv_month(paper: str) -> tuple[int, int]:
    digits = paper.rpartition("/")[2].partition(".")[0]
    digits = digits[:4] if "/" in paper else digits.zfill(4)
    year = int(digits[:2])
    return year + (1900 if "/" in paper and year > 90 else 2000), int(digits[2:4])


def why_impossible(paper: str, today: date) -> str:
    """Why arXiv can't have issued an ID, or ""."""
    year, month = arxiv_month(paper)
    if not 1 <= month <= 12:
        return f"there is no month {month}"
    if "/" in paper:
        return "" if (1991, 7) <= (year, month) <= (2007, 3) else "IDs of that form were issued from 1991 to March 2007"
    if (year, month) > (today.year, today.month):
        return f"its month, {year}-{month:02}, has not come yet"
    if (year, month) < (2007, 4):
        return "IDs of that form began in April 2007"
    if repaired := repair(paper):
        return f"it is cut short, as a spreadsheet drops the zeros of {repaired}"
    number = paper.partition(".")[2]
    digits = 4 if year < 2015 else 5
    if len(number) != digits:
        return f"IDs of {year} have {digits} digits after the dot"
    return "" if int(number) else "numbers start at 1"


def repair(paper: str) -> str:
    """The ID that a spreadsheet would have turned into this number, or ""."""
    month, dot, number = paper.partition(".")
    if not dot:
        return ""
    whole = f"{month.zfill(4)}.{number.ljust(4 if month.zfill(4) < '1501' else 5, '0')}"
    return whole if whole != paper else ""
