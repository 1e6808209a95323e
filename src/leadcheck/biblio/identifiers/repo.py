"""Repos on GitHub, as `owner/name`."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers.scheme import Link, Scheme
from leadcheck.model import Locator

_NOT_OWNERS = {"orgs", "topics", "features", "sponsors", "marketplace", "settings", "about", "user-attachments"}
_THREADS = (["issues"], ["pull"], ["discussions"])  # a thread is a page of its own, not the repo
# Matches "acme/tool.js"; does not match "acme/工具".
_FULL_NAME = re.compile(r"[\w.-]+/[\w.-]+", re.ASCII)


def _from_link(link: Link) -> Locator | None:
    segments = [segment for segment in link.path.split("/") if segment]
    if link.host != "github.com" or len(segments) < 2 or segments[0] in _NOT_OWNERS or segments[2:3] in _THREADS:
        return None
    repo = _FULL_NAME.match("/".join(segments[:2]))
    return Locator("repo", repo[0].removesuffix(".git")) if repo else None


REPO = Scheme("repo", address="https://github.com/{}".format, from_link=_from_link, hosts=(r"github\.com",))
