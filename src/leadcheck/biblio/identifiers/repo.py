"""Repos on GitHub, as `owner/name`."""

from __future__ import annotations

import re

from leadcheck.biblio.identifiers.scheme import Link, Scheme
from leadcheck.model import Locator
from leadcheck.text.data import word_set

# Matches "acme/tool.js"; does not match "acme/工具".
_FULL_NAME = re.compile(r"[\w.-]+/[\w.-]+", re.ASCII)


def _from_link(link: Link) -> Locator | None:
    segments = [segment for segment in link.path.split("/") if segment]
    if link.host != "github.com" or len(segments) < 2:
        return None
    is_site_page = segments[0] in word_set("identifiers", "github_site_pages")
    is_thread = len(segments) > 2 and segments[2] in word_set("identifiers", "github_threads")
    if is_site_page or is_thread:
        return None
    repo = _FULL_NAME.match("/".join(segments[:2]))
    return Locator("repo", repo[0].removesuffix(".git"), _folder_of(segments[2:])) if repo else None


def _folder_of(segments: list[str]) -> str:
    """The folder, as `branch/path`, that follows the repo in an address; or "". A README stands for its folder."""
    view, *place = segments or [""]
    if view == "blob" and place and place[-1].lower().startswith("readme"):
        place = place[:-1]
    elif view != "tree":
        return ""
    is_folder = len(place) > 1 and {".", ".."}.isdisjoint(place)
    return "/".join(place) if is_folder else ""


REPO = Scheme("repo", address="https://github.com/{}".format, from_link=_from_link, hosts=(r"github\.com",))
