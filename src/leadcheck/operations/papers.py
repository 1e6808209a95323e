"""`--paper`: from an arXiv ID, a DOI or an address to that paper's file."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing
from pathlib import PurePosixPath
from urllib.parse import unquote, urldefrag, urlsplit

from leadcheck.biblio.identifiers import canonical_url, issuer_of, spot
from leadcheck.biblio.identifiers.arxiv import ARXIV_DOI, arxiv_id, version_at_end
from leadcheck.engine.evidence import Evidence
from leadcheck.errors import LeadcheckError, NoSourceError
from leadcheck.model import Locator
from leadcheck.model.reply import ReplyStore
from leadcheck.reading.lead_files import Input
from leadcheck.settings import Settings
from leadcheck.sources.documents import NoDocument, arxiv_document, web_document
from leadcheck.sources.protocol import Fetcher, Forbidden, Unreachable
from leadcheck.workspace import clock


def fetch_papers(settings: Settings, store: ReplyStore, papers: Sequence[str], *, offline: bool) -> list[Input]:
    """Fetches each paper, or takes it from the store.

    Raises LeadcheckError for one that does not exist, and NoSourceError for one that can't be had just now.
    """
    wanted = {_locate(paper.strip()): paper for paper in papers}
    inputs: list[Input] = []
    with closing(Evidence(settings, store, offline=offline)) as evidence:
        for locator, paper in wanted.items():
            try:
                label, data = _fetch(evidence.fetcher(), locator)
            except (NoDocument, Forbidden) as problem:
                raise LeadcheckError(f"--paper {paper}: {problem}") from None
            except Unreachable as failure:
                raise NoSourceError(f"--paper {paper}: can't be fetched: {failure}") from None
            is_taken = any(each.label == label for each in inputs)  # two addresses may differ only in their queries
            inputs.append(Input(f"{len(inputs) + 1}:{label}" if is_taken else label, data, is_named=True))
    return inputs


def _locate(paper: str) -> Locator:
    """An arXiv ID with the version that was asked for, or else the address to fetch."""
    spotted = list(spot(paper))
    if len(spotted) != 1:
        raise LeadcheckError(f"--paper {paper}: not an arXiv ID, a DOI or a URL")
    locator = spotted[0].locator
    if locator.scheme == "doi" and locator.value.startswith(ARXIV_DOI):
        locator = Locator("arxiv", arxiv_id(locator.value.removeprefix(ARXIV_DOI)))
    if locator.scheme == "arxiv":
        if impossibility := issuer_of(locator).why_impossible(locator.value, clock.today()):
            raise LeadcheckError(f"--paper: {impossibility.rstrip('.')}")
        version = version_at_end(paper)
        return Locator("arxiv", locator.value + (f"v{version}" if version else ""))
    is_address = paper.lower().startswith(("http://", "https://"))
    return Locator("url", urldefrag(paper).url if is_address else canonical_url(locator))


def _fetch(fetcher: Fetcher, locator: Locator) -> tuple[str, bytes]:
    """A label for the paper, whose suffix tells its format, and its file."""
    if locator.scheme == "arxiv":
        return f"arXiv:{locator.value}.pdf", arxiv_document(fetcher, locator.value).body
    reply = web_document(fetcher, locator.value)
    address = urlsplit(reply.url)
    name = PurePosixPath(unquote(address.path)).name or "paper"
    if reply.body.startswith(b"%PDF-") and not name.lower().endswith(".pdf"):
        name += ".pdf"
    return f"{address.hostname}:{name}", reply.body
