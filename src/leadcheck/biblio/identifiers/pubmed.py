"""The identifiers of PubMed and of PubMed Central: PMIDs, such as 123, and PMCIDs, such as PMC12345."""

from __future__ import annotations

import re
from datetime import date

from leadcheck.biblio.identifiers.scheme import Issuer, Scheme, Spelling
from leadcheck.model import Locator, Paper, Record, asks
from leadcheck.model.question import Answer, Inquiry, ask

PMC_PREFIX = "PMC"
_MOST_DIGITS = 9  # both series have reached eight
_LONGEST_LIST = 400  # characters

# Matches "PMID: 123", "PubMed ID 123" and "PubMed: 123456"; does not match "PubMed: 2020" or "PMID 10.1000/xyz".
_WRITTEN_PMID = r"\b(?:(?:(?:PubMed )?PMIDs?|PubMed ID) ?[:：=#]? ?\d+|PubMed: ?\d{5,})\b(?!\.\d)"
# A long number that goes on with a list. Matches "1, 234567" and "1 and 234567"; does not match "1, 2020".
_NEXT_IN_LIST = r"(?:(?<=\d[,;] )|(?<=\d[,;])|(?<=\d and )|(?<=\d, and ))\d{6,9}\b(?![./-]\d)"
# The start of a list of PMIDs. Matches "PMIDs: 123456, 234567 and "; does not match "PMID 123456, pages 12, ".
_LIST_SO_FAR = re.compile(r"(?i)\bPMIDs? ?[:：]? ?(?:\d+(?:[,;] ?|,? and ))+\Z")
# The punctuation that joins a label to the DOI or link before it.
# Matches "zeta.PMID: 123" and "zeta;PMCID: PMC12"; does not match "zeta/PMID123" or "zeta.PMID123".
_JOINT_BEFORE_LABEL = re.compile(r"(?<=\S)[.,;](?=PMC?ID[: ])")
# Without its label, a PMCID needs capitals and four digits, since products and plasmids have names like it.
# Matches "PMCID: PMC12" and "PMC12345"; does not match "PMC12" or "pMC12345".
_WRITTEN_PMCID = r"\b(?:(?:PubMed Central )?PMCID ?[:：=#]? ?(?:PMC ?)?\d+|(?<![/-])(?-i:PMC)\d{4,})\b"
# A PMID's page. Matches "pubmed.ncbi.nlm.nih.gov/123/" and "europepmc.org/article/MED/123";
# does not match "ncbi.nlm.nih.gov/gene/123".
_PMID_PAGE = re.compile(
    r"(?ai)\A(?:pubmed\.ncbi\.nlm\.nih\.gov|ncbi\.nlm\.nih\.gov/(?:m/)?pubmed|pubmed\.gov"
    r"|europepmc\.org/(?:article|abstract)/MED)/(\d+)/?\Z"
)
# A PMCID's page, or a file under it. Matches "pmc.ncbi.nlm.nih.gov/articles/PMC123/pdf/a.pdf";
# does not match "pmc.ncbi.nlm.nih.gov/journals/123".
_PMCID_PAGE = re.compile(
    r"(?ai)\A(?:pmc\.ncbi\.nlm\.nih\.gov/articles|ncbi\.nlm\.nih\.gov/(?:labs/)?pmc/articles"
    r"|europepmc\.org/(?:articles|(?:article|abstract)/PMC))/(?:PMC)?(\d+)(?:\.\d+)?(?:/|\Z)"
)
# What a field for each scheme may hold. Matches "123" and "PMID: 123"; does not match "n/a" or "PMC123".
_PMID_FIELD = re.compile(r"(?ai)\A(?:PMID:? ?)?(\d+)\Z")
# Matches "PMC123", "PMC123.1" and "123"; does not match "NIHMS123".
_PMCID_FIELD = re.compile(r"(?ai)\A(?:PMCID:? ?)?(?:PMC ?)?(\d+)(?:\.\d+)?\Z")


def _number_in(text: str) -> str:
    """The digits of a written identifier, without the zeros that some databases put before them."""
    return "".join(filter(str.isdecimal, text)).lstrip("0") or "0"


def _pmid(written: str) -> Locator:
    return Locator("pmid", _number_in(written))


def _pmcid(written: str) -> Locator:
    return Locator("pmcid", PMC_PREFIX + _number_in(written))


def _pmid_if_listed(number: re.Match[str]) -> Locator | None:
    """Reads a bare number as a PMID if it goes on with a list of them."""
    before = number.string[max(0, number.start() - _LONGEST_LIST) : number.start()]
    return _pmid(number[0]) if _LIST_SO_FAR.search(before) else None


def with_labels_apart(text: str) -> str:
    """The text with a space for any punctuation that would make "PMID" the end of the DOI or link before it."""
    return _JOINT_BEFORE_LABEL.sub(" ", text) if "PM" in text else text


def from_field(scheme: str, text: str) -> Locator | None:
    """Reads the value of a field or a cell that is labelled "pmid" or "pmcid". None if it holds something else."""
    pattern, locator_of = (_PMID_FIELD, _pmid) if scheme == "pmid" else (_PMCID_FIELD, _pmcid)
    hit = pattern.match(text.strip())
    return locator_of(hit[1]) if hit else None


def _pmid_at(page: str) -> Locator | None:
    hit = _PMID_PAGE.match(page)
    return _pmid(hit[1]) if hit else None


def _pmcid_at(page: str) -> Locator | None:
    hit = _PMCID_PAGE.match(page)
    return _pmcid(hit[1]) if hit else None


def ids_of(record: Record) -> list[Locator]:
    """The PMID and the PMCID that a record's address and links show."""
    pages = (address.partition("://")[2] for address in (record.url, *record.links))
    return [locator for page in pages if (locator := _pmid_at(page) or _pmcid_at(page))]


def pmid_of(record: Record) -> str:
    """The PMID that a record's address or links show, or ""."""
    return next((locator.value for locator in ids_of(record) if locator.scheme == "pmid"), "")


def _why_impossible(identifier: str, today: date) -> str:
    number = identifier.removeprefix(PMC_PREFIX)
    if number == "0" or len(number) > _MOST_DIGITS:
        return f"{identifier} can't exist: PubMed's numbers start at 1, and have at most {_MOST_DIGITS} digits."
    return ""


def look_up_pmid(pmid: str) -> Inquiry[Answer[Paper]]:
    """Asks PubMed for a PMID, and Europe PMC if that gives no paper. Only PubMed can say that there is none."""
    answer = yield from ask(asks.PUBMED_ID, pmid)
    return answer if answer.record else (yield from _copy_or(answer, pmid))


def look_up_pmcid(pmcid: str) -> Inquiry[Answer[Paper]]:
    """Asks PubMed Central for a PMCID, and Europe PMC if that gives no paper."""
    answer = yield from ask(asks.PMC_ID, pmcid)
    return answer if answer.record else (yield from _copy_or(answer, pmcid))


def _copy_or(issuers_answer: Answer[Paper], identifier: str) -> Inquiry[Answer[Paper]]:
    """Europe PMC's copy of a record, or else the issuer's answer: the copy lags, so its silence proves nothing."""
    copy = yield from ask(asks.EUROPEPMC_ID, identifier)
    return copy if copy.record else issuers_answer


PMID = Scheme(
    "pmid",
    address=lambda pmid: f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/",
    from_link=lambda link: _pmid_at(link.host + link.path),
    spellings=(Spelling(_WRITTEN_PMID, lambda hit: _pmid(hit[0])), Spelling(_NEXT_IN_LIST, _pmid_if_listed)),
    prefix="PMID: ",
    issuer=Issuer(look_up_pmid, "PubMed has no PMID {}.", _why_impossible),
)
PMCID = Scheme(
    "pmcid",
    address=lambda pmcid: f"https://pmc.ncbi.nlm.nih.gov/articles/{pmcid}/",
    from_link=lambda link: _pmcid_at(link.host + link.path),
    spellings=(Spelling(_WRITTEN_PMCID, lambda hit: _pmcid(hit[0])),),
    issuer=Issuer(look_up_pmcid, "PubMed Central has no {}.", _why_impossible),
)
