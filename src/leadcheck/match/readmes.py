"""What a README says of a tool that has no repo of its own."""

from __future__ import annotations

import re
from urllib.parse import unquote

from leadcheck.match import thresholds
from leadcheck.text.normalise import spelling_key

# A line that may introduce a name, up to that name's end: a heading, or a definition.
# Matches "## Zeta: a profiler" and "**Zeta** is a profiler"; does not match "It works with Zeta".
_INTRODUCTION = re.compile(
    r"(?m)^(?:(?:#{1,6} |<h[1-6][^>\n]{0,40}>)(?P<heading>[^\n:(<]{1,80})"
    r"|(?P<defined>[^\n(]{1,80}?)(?:\([^)\n]{0,200}\))? is (?:an?|the|our) )"
)
# The target of a Markdown link, without its fragment. Matches "[Zeta](tools/zeta)"; does not match "(tools/zeta)".
_LINK_TARGET = re.compile(r"\]\((?P<target>[^\s()#?]{1,200})")
# A path inside a repo. Matches "tools/zeta-2.0"; does not match "https://example.org/zeta" or "../zeta".
_PATH = re.compile(r"\A\w[\w.-]*(?:/\w[\w.-]*)*\Z")


def introduction_of(name: str, readme: str) -> str:
    """The words with which a README introduces a name, in a heading or a definition; or "" if it does not."""
    for hit in _INTRODUCTION.finditer(readme[: thresholds.README_TITLE_CHARACTERS]):
        if spelling_key(hit["heading"] or hit["defined"]) == spelling_key(name) != "":
            return hit[0].strip()
    return ""


def is_folder_named(name: str, path: str) -> bool:
    """Whether the last part of a folder's path spells a name."""
    return spelling_key(path.rpartition("/")[2]) == spelling_key(name) != ""


def linked_folder(name: str, readme: str, full_name: str) -> str:
    """The path of the repo's own folder of this name that its README links to, or ""."""
    own_address = rf"(?i)\Ahttps://github\.com/{re.escape(full_name)}/(?:tree|blob)/[^/]+/"
    for link in _LINK_TARGET.finditer(readme[: thresholds.README_TITLE_CHARACTERS]):
        target = re.sub(own_address, "", unquote(link["target"]))
        path = target.removeprefix("./").removesuffix("/README.md").strip("/")
        if _PATH.match(path) and is_folder_named(name, path):
            return path
    return ""
