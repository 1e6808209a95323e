"""PubMed and PubMed Central, through NCBI's E-utilities: papers by PMID and by PMCID, in batches.

A throttled reply echoes the caller's IP address. Every reader here refuses it, so it is never stored, and no message
quotes a reply.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import lxml.etree

from leadcheck.biblio.identifiers.pubmed import PMC_PREFIX, PMCID, pmid_of
from leadcheck.model import Paper, Person, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.sources import medline
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Route, Service, json_of, xml_of
from leadcheck.text.normalise import collapse_spaces

Element = Any  # of lxml.etree

EUTILS = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
PUBMED = Service("PubMed", spacing=0.4)  # it allows three a second
IDS_A_REQUEST = 100
_NO_SUCH_SUMMARY = "cannot get document summary"
_NO_PMID = "0"  # what a summary gives for a paper that PubMed lacks


def read_articles(reply: Reply) -> dict[str, Paper]:
    """Reads the articles and book chapters that `efetch` gave, by PMID. It leaves out the PMIDs that it lacks."""
    parser = lxml.etree.XMLParser(load_dtd=False, no_network=True, resolve_entities=False)
    try:
        root = lxml.etree.fromstring(xml_of(reply), parser)
    except lxml.etree.XMLSyntaxError:
        raise BadReply("a reply that is not whole XML") from None
    if root.tag != "PubmedArticleSet" or root.find("ERROR") is not None:
        raise BadReply("an error in place of articles")
    entries = root.iterchildren("PubmedArticle", "PubmedBookArticle")
    return {_text(entry, "*/PMID"): _paper_of(entry) for entry in entries}


def _texts(parent: Element, path: str) -> list[str]:
    """The text of each element that an XPath selects, with that of its inline tags."""
    return [collapse_spaces("".join(element.itertext())) for element in parent.xpath(path)]


def _text(parent: Element, path: str) -> str:
    return next(iter(_texts(parent, path)), "")


def _paper_of(entry: Element) -> Paper:
    """The paper of one entry. The paths are exact, because the entry also lists the papers that it cites."""
    (work,) = entry.xpath("MedlineCitation/Article | BookDocument")
    url, *links = medline.addresses(_text(entry, "*/PMID"), _text(entry, "*/ArticleIdList/*[@IdType='pmc']"))
    original_title = medline.title_of(_text(work, "VernacularTitle"))
    title = medline.title_of(_text(work, "ArticleTitle")) or original_title or _text(work, "Book/BookTitle")
    journal = _texts(work, "Journal/Title | Journal/ISOAbbreviation | ../MedlineJournalInfo/MedlineTA")
    venues = medline.journal_names(*journal, *_texts(work, "Book/BookTitle | Book/Publisher/PublisherName")[::-1])
    years = medline.years_in(*_texts(work, "(.//PubDate | ArticleDate | ContributionDate)/*"))
    types = _texts(work, "PublicationTypeList/PublicationType")
    doi = _text(entry, "*/ArticleIdList/*[@IdType='doi']") or _text(work, "ELocationID[@EIdType='doi'][@ValidYN='Y']")
    authors = work.xpath("(. | Book)/AuthorList[not(@Type='editors')]/Author[not(@ValidYN='N')]")
    return Paper(
        url=url,
        title=title,
        other_titles=(original_title,) if original_title else (),
        source=PUBMED.name,
        kind=medline.kind_of(types, is_in_journal=bool(journal)),
        doi=doi.lower(),
        venue=venues[0] if venues else "",
        other_venues=tuple(venues[1:]),
        year=years[0] if years else 0,
        years=tuple(years[1:]),
        people=tuple(map(_person_of, authors)),
        status=medline.status_of(types),
        abstract=" ".join(_texts(work, "Abstract/AbstractText")),
        links=tuple(links),
        volume=_text(work, "Journal/JournalIssue/Volume"),
        pages=_text(work, "Pagination/MedlinePgn"),
    )


def _person_of(author: Element) -> Person:
    return Person(_text(author, "ForeName") or _text(author, "Initials"), _text(author, "LastName | CollectiveName"))


def read_summaries(reply: Reply) -> dict[str, Paper | None]:
    """Reads PubMed Central's summaries, by PMCID. None stands where it says that it has no such paper."""
    result = json_of(reply)["result"]
    return {PMC_PREFIX + number: _paper_of_summary(result[number]) for number in result["uids"]}


def _paper_of_summary(summary: dict[str, Any]) -> Paper | None:
    if summary.get("error") == _NO_SUCH_SUMMARY:
        return None
    ids = {each["idtype"]: each["value"] for each in summary["articleids"] if each["value"] != _NO_PMID}
    url, *links = medline.addresses(ids.get("pmid", ""), PMC_PREFIX + summary["uid"])
    venues = medline.journal_names(summary.get("fulljournalname", ""), summary.get("source", ""))
    years = medline.years_in(*(summary.get(name, "") for name in ("pubdate", "printpubdate", "epubdate")))
    return Paper(
        url=url,
        title=medline.title_of(summary["title"]),
        source="PubMed Central",
        kind=medline.kind_of((), is_in_journal=bool(venues)),
        doi=ids.get("doi", "").lower(),
        venue=venues[0] if venues else "",
        other_venues=tuple(venues[1:]),
        year=years[0] if years else 0,
        years=tuple(years[1:]),
        people=tuple(medline.person_of(author["name"]) for author in summary.get("authors", ())),
        links=tuple(links),
        volume=summary.get("volume", ""),
        pages=summary.get("pages", ""),
    )


def by_pmid(fetcher: Fetcher, pmids: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up PMIDs in one request."""
    papers = _fetch_articles(fetcher, pmids)
    return {pmid: found(papers.get(pmid)) for pmid in pmids}


def _fetch_articles(fetcher: Fetcher, pmids: Sequence[str]) -> dict[str, Paper]:
    query: Query = {"db": "pubmed", "id": ",".join(pmids), "retmode": "xml", "tool": "leadcheck"}
    return fetcher.get(Request(PUBMED, f"{EUTILS}/efetch.fcgi", query, "application/xml"), read_articles)


def by_pmcid(fetcher: Fetcher, pmcids: Sequence[str]) -> dict[str, Answer[Paper]]:
    """Looks up PMCIDs in two requests: PubMed Central's summaries, then PubMed's records, which show retractions."""

    def read_all(reply: Reply) -> dict[str, Paper | None]:
        summaries = read_summaries(reply)
        return {pmcid: summaries[pmcid] for pmcid in pmcids}  # a reply that passes over one is refused

    numbers = ",".join(pmcid.removeprefix(PMC_PREFIX) for pmcid in pmcids)
    query: Query = {"db": "pmc", "id": numbers, "retmode": "json", "tool": "leadcheck"}
    papers = fetcher.get(Request(PUBMED, f"{EUTILS}/esummary.fcgi", query), read_all)
    pmids = {pmcid: pmid for pmcid, paper in papers.items() if paper and (pmid := pmid_of(paper.to_record()))}
    articles = _fetch_articles(fetcher, list(pmids.values())) if pmids else {}
    for pmcid, pmid in pmids.items():
        if pmid in articles:
            papers[pmcid] = replace(articles[pmid], links=(PMCID.address(pmcid),))
    return {pmcid: found(paper) for pmcid, paper in papers.items()}


ROUTES = (
    Route(asks.PUBMED_ID, PUBMED, size=IDS_A_REQUEST, answer=by_pmid),
    Route(asks.PMC_ID, PUBMED, size=IDS_A_REQUEST, answer=by_pmcid),
)
