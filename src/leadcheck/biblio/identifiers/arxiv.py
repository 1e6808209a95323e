"""arXiv IDs, old and new, and the sites that mirror them."""

from __future__ import annotations

import re
from datetime import date

from leadcheck.biblio.identifiers.scheme import Issuer, Link, Scheme, Spelling
from leadcheck.model import Locator, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask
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
_MEASURE_AFTER = re.compile(r"\s?(?:usd|eur|dollars?|ms|s|sec|[kmgt]b|tokens?|元|秒)(?![a-z])", re.IGNORECASE)
_MEASURE_BEFORE = re.compile(
    r"(?:version|build|release|price[ds]?|costs?|usd|eur|total|score|loss|[$€£¥=]|版本|价格)(?: of| is| at)?[:\s]*$",
    re.IGNORECASE,
)
ARXIV_DOI = "10.48550/arxiv."


def arxiv_id(text: str) -> str:
    """The ID in a text that is known to hold one, without its version or an old ID's subject class."""
    hit = _ANY_ID.search(to_half_width(text))
    return re.sub(r"\.[a-z-]+/", "/", hit[1].lower()) if hit else ""


def _is_meant_as_id(text: str, hit: re.Match[str]) -> bool:
    """A number with no cue is an ID where it stands as a lead's locator, or else has an ID's month and length."""
    before = text[max(0, hit.start() - 24) : hit.start()]
    if _MEASURE_AFTER.match(text, hit.end()) or _MEASURE_BEFORE.search(before):
        return False
    if "/" in hit[0] or re.search(r"(?:[—–]|\s--?\s)\s*$", before):
        return True
    month, _, number = arxiv_id(hit[0]).partition(".")
    return month >= "0704" and "01" <= month[2:] <= "12" and len(number) == (4 if month < "1501" else 5)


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


def _from_cued(hit: re.Match[str]) -> Locator:
    return Locator("arxiv", arxiv_id(re.sub(r"(?i)^arxiv\.", "", hit[0])))


def _from_bare(hit: re.Match[str]) -> Locator | None:
    return Locator("arxiv", arxiv_id(hit[0])) if _is_meant_as_id(hit.string, hit) else None


def _from_link(link: Link) -> Locator | None:
    is_model_page = link.host.endswith(".co") and not link.path.startswith(("/papers/", "/paper/"))
    if is_model_page or not _ARXIV_SITES.search(link.host):
        return None
    paper = arxiv_id(re.sub(r"(?i)arxiv\.", "", link.path))
    return Locator("arxiv", paper) if paper else None


def look_up_arxiv(paper: str) -> Inquiry[Answer[Paper]]:
    """Asks arXiv for a paper, and DataCite where arXiv is down."""
    answer = yield from ask(asks.ARXIV_ID, paper)
    if not answer.problem:
        return answer
    second = yield from ask(asks.DATACITE_DOI, ARXIV_DOI + paper)
    return second if second.record else answer  # DataCite may lag, so only arXiv can deny an ID


def _impossibility(paper: str, today: date) -> str:
    cause = why_impossible(paper, today)
    return f"{paper} can't be an arXiv ID: {cause}." if cause else ""


# Matches "arXiv:2401.001", which is cut short but plainly meant as an ID; does not match "arXiv 2024".
_CUED = rf"(?:arxiv(?:\s?id)?\s?[:.：]?\s?|abs/)(?:\d{{4}}\.\d{{3,6}}|{_OLD_ID})(?:v\d+)?(?!\d)"
# Matches "2401.00001v2" on its own; does not match "$2401.00001" or "2401.00001%".
_BARE = rf"(?<![\w.$€£¥/=+-])(?:\d{{4}}\.\d{{4,5}}|{_OLD_ID})(?:v\d+)?(?![\w%×]|\.\d)"

ARXIV = Scheme(
    "arxiv",
    address="https://arxiv.org/abs/{}".format,
    from_link=_from_link,
    spellings=(Spelling(_CUED, _from_cued), Spelling(_BARE, _from_bare)),
    hosts=(r"(?:arxiv|alphaxiv)\.org", r"(?:huggingface|hf)\.co(?=/papers)"),
    prefix="arXiv:",
    issuer=Issuer(look_up_arxiv, "arXiv, asked twice, has no paper {}.", _impossibility),
)
