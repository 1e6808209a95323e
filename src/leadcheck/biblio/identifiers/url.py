"""Any other web address."""

from __future__ import annotations

import re
from urllib.parse import urlunsplit

from leadcheck.biblio.identifiers.scheme import Scheme

_TRACKING = re.compile(r"(?:utm_\w+|ref|ref_src|fbclid|gclid)=")


def canonical_page(host: str, scheme: str, netloc: str, path: str, query: str) -> str:
    """A page's address without credentials, fragment or tracking parameters."""
    if host == "openreview.net" and (forum := re.search(r"\bid=([\w-]+)", query)):
        return f"https://openreview.net/forum?id={forum[1]}"
    paper = re.search(r"/(\d{4}\.[\w-]+\.\d+|[A-Z]\d\d-\d{4})(?:v\d)?(?:\.pdf|\.bib)?/?$", path)
    if host in ("aclanthology.org", "aclweb.org") and paper:
        return f"https://aclanthology.org/{paper[1]}/"
    kept = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return urlunsplit((scheme, netloc.rpartition("@")[2], path, kept, ""))


def bare_address(url: str) -> str:
    """An address without what makes no difference to where it leads: its protocol, "www." and last slash."""
    return re.sub(r"^https?://(?:www\.)?|/$", "", url)


URL = Scheme("url", address=str, hosts=(r"aclanthology\.org", r"openreview\.net"))
