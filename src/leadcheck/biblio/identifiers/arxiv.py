"""arXiv IDs, old and new, and the sites that mirror them."""

from __future__ import annotations

import re
from datetime import date

from leadcheck.biblio.identifiers.scheme import Issuer, Link, Scheme, Spelling
from leadcheck.model import Locator, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.text.data import any_of
from leadcheck.text.normalise import to_half_width

# When arXiv issued IDs of the old form, when the new form began, and when it gained a fifth digit.
_FIRST_OLD_MONTH, _LAST_OLD_MONTH = (1991, 7), (2007, 3)
_FIRST_NEW_MONTH = (2007, 4)
_FIRST_FIVE_DIGIT_YEAR = 2015
_FIRST_FIVE_DIGIT_MONTH = "1501"  # the same date as an ID writes it
# This many characters before a number are searched for a word that makes it a quantity.
_LABEL_REACH = 24

# An ID of before April 2007. Matches all of "hep-th/9901001" and "math.gt/0301001"; does not match "docs/9901001".
_OLD_ID = rf"(?=[a-z.-]{{2,22}}/\d){any_of('identifiers', 'arxiv_archives')}(?:\.[a-z-]{{2,12}})?/\d{{7}}"
# An ID of either form, even with digits missing. Matches "2401.00001v2" and "704.1"; does not match "1.2401.00001".
_ANY_ID = re.compile(rf"(?<![\d.])(\d{{3,4}}\.\d{{1,6}}|{_OLD_ID})(?:v\d+)?(?!\d)", re.IGNORECASE | re.ASCII)
# The subject class of an old ID. Matches "math.gt/0301001"; does not match "math/0301001".
_SUBJECT_CLASS = r"\.[a-z-]+/"
# Matches "alphaxiv.org"; does not match "example.org".
ARXIV_MIRRORS = any_of("identifiers", "arxiv_mirrors")
# The host of arXiv or of a mirror. Matches "export.arxiv.org"; does not match "notarxiv.org".
_ARXIV_SITES = rf"(?:^|\.)(?:arxiv\.org|{ARXIV_MIRRORS})$"
# The word whose dot would hide the start of an ID. Matches "arXiv.2401.00001"; does not match "arXiv:2401.00001".
_DOTTED_PREFIX = r"(?i)arxiv\."
# What follows a quantity. Matches " ms" and "GB"; does not match " shows".
_UNIT = re.compile(rf"\s?{any_of('identifiers', 'units')}(?![a-z])", re.IGNORECASE)
# What leads up to a quantity. Matches "a loss of "; does not match "as shown in ".
_QUANTITY_LABEL = rf"(?i){any_of('identifiers', 'quantity_labels')}(?: of| is| at)?[:\s]*$"
# The dash between a lead's name and its locator. Matches "Zeta — " and "Zeta - "; does not match "Zeta-".
_DASH_BEFORE_LOCATOR = r"(?:[—–]|\s--?\s)\s*$"
ARXIV_DOI = "10.48550/arxiv."
# The version at the end of an arXiv ID or link. Matches "2401.00001v2.pdf"; does not match "2401.00001".
_VERSION_AT_END = re.compile(r"\dv(\d{1,3})(?:\.pdf)?/?(?:[?#]|$)")


def version_at_end(text: str) -> int:
    """The version that an ID or a link asks for, or 0."""
    version = _VERSION_AT_END.search(text)
    return int(version[1]) if version else 0


def arxiv_id(text: str) -> str:
    """The ID in a text that is known to hold one, without its version or an old ID's subject class."""
    hit = _ANY_ID.search(to_half_width(text))
    return re.sub(_SUBJECT_CLASS, "/", hit[1].lower()) if hit else ""


def _is_meant_as_id(text: str, hit: re.Match[str]) -> bool:
    """Whether a number with no "arXiv" before it is an ID: it stands as a lead's locator, or has an ID's shape."""
    before = text[max(0, hit.start() - _LABEL_REACH) : hit.start()]
    if _UNIT.match(text, hit.end()) or re.search(_QUANTITY_LABEL, before):
        return False
    if "/" in hit[0] or re.search(_DASH_BEFORE_LOCATOR, before):
        return True
    paper = arxiv_id(hit[0])
    year, month = arxiv_month(paper)
    is_possible_month = 1 <= month <= 12 and (year, month) >= _FIRST_NEW_MONTH
    return is_possible_month and len(paper.partition(".")[2]) == _digits_after_dot(year)


def _digits_after_dot(year: int) -> int:
    return 4 if year < _FIRST_FIVE_DIGIT_YEAR else 5


def arxiv_month(paper: str) -> tuple[int, int]:
    """The year and month that an ID starts with."""
    is_old_form = "/" in paper
    digits = paper.rpartition("/")[2].partition(".")[0]
    digits = digits[:4] if is_old_form else digits.zfill(4)
    year, month = int(digits[:2]), int(digits[2:4])
    is_last_century = is_old_form and 1900 + year >= _FIRST_OLD_MONTH[0]
    return year + (1900 if is_last_century else 2000), month


def why_impossible(paper: str, today: date) -> str:
    """Why arXiv can't have issued an ID, or ""."""
    year, month = arxiv_month(paper)
    if not 1 <= month <= 12:
        return f"there is no month {month}"
    if "/" in paper:
        was_in_use = _FIRST_OLD_MONTH <= (year, month) <= _LAST_OLD_MONTH
        return "" if was_in_use else "IDs of that form were issued from 1991 to March 2007"
    if (year, month) > (today.year, today.month):
        return f"its month, {year}-{month:02}, has not come yet"
    if (year, month) < _FIRST_NEW_MONTH:
        return "IDs of that form began in April 2007"
    if repaired := repair(paper):
        return f"it is cut short, as a spreadsheet drops the zeros of {repaired}"
    number = paper.partition(".")[2]
    digits = _digits_after_dot(year)
    if len(number) != digits:
        return f"IDs of {year} have {digits} digits after the dot"
    return "" if int(number) else "numbers start at 1"


def repair(paper: str) -> str:
    """The ID that a spreadsheet would have turned into this number, or ""."""
    month, dot, number = paper.partition(".")
    if not dot:
        return ""
    month = month.zfill(4)
    digits = 4 if month < _FIRST_FIVE_DIGIT_MONTH else 5
    whole = f"{month}.{number.ljust(digits, '0')}"
    return whole if whole != paper else ""


def _from_cued(hit: re.Match[str]) -> Locator:
    return Locator("arxiv", arxiv_id(re.sub(_DOTTED_PREFIX, "", hit[0])))


def _from_dotless(hit: re.Match[str]) -> Locator:
    digits = re.sub(r"(?i)^\D+|v\d+$", "", hit[0])
    return Locator("arxiv", f"{digits[:4]}.{digits[4:]}")


def _from_bare(hit: re.Match[str]) -> Locator | None:
    return Locator("arxiv", arxiv_id(hit[0])) if _is_meant_as_id(hit.string, hit) else None


def _from_link(link: Link) -> Locator | None:
    # Hugging Face also hosts models, whose names may hold a number of the same shape.
    is_model_page = link.host.endswith(".co") and not link.path.startswith(("/papers/", "/paper/"))
    if is_model_page or not re.search(_ARXIV_SITES, link.host):
        return None
    paper = arxiv_id(re.sub(_DOTTED_PREFIX, "", link.path))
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


# An ID after a word that says what it is, even if it is cut short.
# Matches "arxiv:2401.001"; does not match "arxiv 2024".
_CUED = rf"(?:arxiv(?:\s?id)?\s?[:.：]?\s?|abs/)(?:\d{{4}}\.\d{{3,6}}|{_OLD_ID})(?:v\d+)?(?!\d)"
# An ID whose dot a citation style took for that of an abbreviation.
# Matches "arxiv:240100001" and "arxiv14010001"; does not match "arxiv:2401001" or "arxiv 20240101".
_DOTLESS = r"arxiv(?::\s?)?\d{8,9}(?:v\d+)?(?!\d)"
# Matches "2401.00001v2" on its own; does not match "$2401.00001" or "2401.00001%".
_BARE = rf"(?<![\w.$€£¥/=+-])(?:\d{{4}}\.\d{{4,5}}|{_OLD_ID})(?:v\d+)?(?![\w%×]|\.\d)"

ARXIV = Scheme(
    "arxiv",
    address="https://arxiv.org/abs/{}".format,
    from_link=_from_link,
    spellings=(Spelling(_CUED, _from_cued), Spelling(_DOTLESS, _from_dotless), Spelling(_BARE, _from_bare)),
    hosts=(r"(?:arxiv|alphaxiv)\.org", r"(?:huggingface|hf)\.co(?=/papers)"),
    prefix="arXiv:",
    issuer=Issuer(look_up_arxiv, "arXiv, asked twice, has no paper {}.", _impossibility),
)
