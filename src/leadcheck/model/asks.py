"""The kinds of question that a rule can ask.

A service takes its questions in the order of this file, so that early answers can add to later batches.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from leadcheck.model.question import AnyAsk, Ask, Subject
from leadcheck.model.subjects import (
    AuthorsAtVenue,
    HubSubject,
    NameInYears,
    PaperVersion,
    TitleByAuthor,
    UsenixMeeting,
    VenueYear,
    WordSearch,
)
from leadcheck.model.works import Account, FullText, HubRepo, Page, Paper, Repo

BY_NAME: dict[str, AnyAsk] = {}


def _declare(name: str, parse_subject: Callable[[str], Subject]) -> Ask[Subject, Any]:
    BY_NAME[name] = Ask(name, parse_subject)
    return BY_NAME[name]


ARXIV_ID: Ask[str, Paper] = _declare("arxiv-id", str)
ARXIV_VERSION: Ask[PaperVersion, Paper] = _declare("arxiv-version", PaperVersion.parse)
ARXIV_TITLE: Ask[str, Paper] = _declare("arxiv-title", str)
ARXIV_NAME: Ask[str, Paper] = _declare("arxiv-name", str)  # papers with the name in their title
ARXIV_MENTION: Ask[str, Paper] = _declare("arxiv-mention", str)  # papers with the name in their abstract
ARXIV_DATED: Ask[NameInYears, Paper] = _declare("arxiv-dated", NameInYears.parse)  # the same, within some years
ARXIV_WORDS: Ask[WordSearch, Paper] = _declare("arxiv-words", WordSearch.parse)  # in the title
ARXIV_TOPIC: Ask[WordSearch, Paper] = _declare("arxiv-topic", WordSearch.parse)  # in the title or the abstract
ARXIV_TEXT: Ask[str, FullText] = _declare("arxiv-text", str)
ARXIV_PDF: Ask[str, FullText] = _declare("arxiv-pdf", str)  # for a paper whose HTML is not whole
DBLP_TITLE: Ask[str, Paper] = _declare("dblp-title", str)
DBLP_NAME: Ask[str, Paper] = _declare("dblp-name", str)
DBLP_NEAR: Ask[str, Paper] = _declare("dblp-near", str)  # titles that are a word off
DBLP_WORDS: Ask[WordSearch, Paper] = _declare("dblp-words", WordSearch.parse)
DBLP_SIGNED: Ask[AuthorsAtVenue, Paper] = _declare("dblp-signed", AuthorsAtVenue.parse)
DBLP_HOLDS: Ask[VenueYear, Paper] = _declare("dblp-holds", VenueYear.parse)  # a few papers, if DBLP has that year
DBLP_PROGRAMME: Ask[VenueYear, Paper] = _declare("dblp-programme", VenueYear.parse)
CROSSREF_DOI: Ask[str, Paper] = _declare("crossref-doi", str)
CROSSREF_SEARCH: Ask[str, Paper] = _declare("crossref-search", str)
CROSSREF_WORDS: Ask[WordSearch, Paper] = _declare("crossref-words", WordSearch.parse)
DATACITE_DOI: Ask[str, Paper] = _declare("datacite-doi", str)
DATACITE_NAME: Ask[str, Paper] = _declare("datacite-name", str)
DOI_HANDLE: Ask[str, Paper] = _declare("doi-handle", str)
OPENALEX_DOI: Ask[str, Paper] = _declare("openalex-doi", str)
OPENALEX_TITLE: Ask[str, Paper] = _declare("openalex-title", str)
SEMANTIC_SCHOLAR_TITLE: Ask[str, Paper] = _declare("semanticscholar-title", str)
OPENREVIEW_TITLE: Ask[str, Paper] = _declare("openreview-title", str)
PUBMED_ID: Ask[str, Paper] = _declare("pubmed-id", str)
PMC_ID: Ask[str, Paper] = _declare("pmc-id", str)
EUROPEPMC_ID: Ask[str, Paper] = _declare("europepmc-id", str)  # by PMID or PMCID
EUROPEPMC_TITLE: Ask[str, Paper] = _declare("europepmc-title", str)
USENIX_PROGRAMME: Ask[UsenixMeeting, Paper] = _declare("usenix-programme", UsenixMeeting.parse)
USENIX_PAPER: Ask[str, Paper] = _declare("usenix-paper", str)  # by its path on usenix.org
REPO: Ask[str, Repo] = _declare("repo", str)  # by owner/name
REPO_NAME: Ask[str, Repo] = _declare("repo-name", str)
REPO_ACRONYM: Ask[str, Repo] = _declare("repo-acronym", str)
REPO_FOLDER: Ask[str, FullText] = _declare(
    "repo-folder", str
)  # the README at owner/name/path, or owner/name@branch/path
README_NAME: Ask[str, Repo] = _declare("readme-name", str)  # repos with the name in their README
OWNER_NAME: Ask[str, Account] = _declare("owner-name", str)
OWNER: Ask[str, Account] = _declare("owner", str)  # by login
README: Ask[str, FullText] = _declare("readme", str)
HUB_REPO: Ask[HubSubject, HubRepo] = _declare("hub-repo", HubSubject.parse)
HUB_NAME: Ask[HubSubject, HubRepo] = _declare("hub-name", HubSubject.parse)  # repos with the text in their ID
BOOK_ISBN: Ask[str, Paper] = _declare("book-isbn", str)
BOOK_EDITION: Ask[str, Paper] = _declare("book-edition", str)  # by ISBN, from the edition's own record
BOOK_TITLE: Ask[TitleByAuthor, Paper] = _declare("book-title", TitleByAuthor.parse)
PAGE: Ask[str, Page] = _declare("page", str)
SITE_FEED: Ask[str, Page] = _declare("site-feed", str)
SITE_MAP: Ask[str, Page] = _declare("site-map", str)
