"""Any other web address."""

from __future__ import annotations

import re
from urllib.parse import urlunsplit

from leadcheck.biblio.identifiers.scheme import Scheme
from leadcheck.text.data import any_of

# Matches "utm_source=chat"; does not match "page=2".
_TRACKING = rf"{any_of('identifiers', 'tracking_parameters')}="
# The paper in an OpenReview address. Matches "id=abc_D&noteId=x"; does not match "noteId=x".
_OPENREVIEW_ID = r"\bid=([\w-]+)"
# The paper in an ACL Anthology path. Matches "/2099.acl-long.1.pdf" and "/P99-0000/"; does not match "/events/acl/".
_ANTHOLOGY_ID = r"/(\d{4}\.[\w-]+\.\d+|[A-Z]\d\d-\d{4})(?:v\d)?(?:\.pdf|\.bib)?/?$"
# Matches "https://www.example.org" and "example.org/"; does not match "example.org/page".
_PROTOCOL_OR_LAST_SLASH = r"^https?://(?:www\.)?|/$"


def canonical_page(host: str, scheme: str, netloc: str, path: str, query: str) -> str:
    """A page's address without credentials, fragment or tracking parameters."""
    if host == "openreview.net" and (forum := re.search(_OPENREVIEW_ID, query)):
        return f"https://openreview.net/forum?id={forum[1]}"
    paper = re.search(_ANTHOLOGY_ID, path)
    if host in ("aclanthology.org", "aclweb.org") and paper:
        return f"https://aclanthology.org/{paper[1]}/"
    kept = "&".join(pair for pair in query.split("&") if not re.match(_TRACKING, pair))
    return urlunsplit((scheme, netloc.rpartition("@")[2], path, kept, ""))


def bare_address(url: str) -> str:
    """An address without what makes no difference to where it leads: its protocol, "www." and last slash."""
    return re.sub(_PROTOCOL_OR_LAST_SLASH, "", url)


URL = Scheme("url", address=str, hosts=(r"aclanthology\.org", r"openreview\.net"))
