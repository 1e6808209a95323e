"""Models and data sets on the Hugging Face Hub.

A link to one stays a web address, so that beside a paper's identifier it is a side link like any other. The scheme is
for a bare `owner/name`, which does not say whether it is a model or a data set.
"""

from __future__ import annotations

import re
from urllib.parse import urlsplit

from leadcheck.biblio.identifiers.scheme import Scheme
from leadcheck.model.subjects import HubSubject, Shelf
from leadcheck.text.data import word_set

_HOSTS = ("huggingface.co", "hf.co")
# A repo's ID. Matches "acme/Zeta-7B.v2"; does not match "acme/.." or "Zeta-7B".
HUB_ID = re.compile(r"\A\w[\w.-]{0,95}/\w[\w.-]{0,95}\Z", re.ASCII)


def repo_at(address: str) -> HubSubject | None:
    """The model or data set whose front page an address is. None for a file in it, and for any other page."""
    parts = urlsplit(address)
    if (parts.hostname or "").removeprefix("www.") not in _HOSTS:
        return None
    segments = [segment for segment in parts.path.split("/") if segment]
    shelf = Shelf.MODELS
    if segments[:1] == [Shelf.DATASETS]:
        shelf, segments = Shelf.DATASETS, segments[1:]
    elif segments and segments[0] in word_set("hub", "site_pages"):
        return None
    repo_id, view = "/".join(segments[:2]).removesuffix(".git"), "/".join(segments[2:])
    is_front_page = not view or view in word_set("hub", "front_views")
    return HubSubject(shelf, repo_id) if is_front_page and HUB_ID.match(repo_id) else None


HUB = Scheme("hub", address="https://huggingface.co/{}".format, hosts=tuple(map(re.escape, _HOSTS)))
