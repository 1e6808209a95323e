"""The tool `find_passages`."""

from __future__ import annotations

from collections.abc import Sequence

from mcp.server.mcpserver.exceptions import ToolError

from leadcheck.chapters.ranking.scoring import RankedPassage
from leadcheck.mcp import bounds
from leadcheck.mcp.calls import Call
from leadcheck.mcp.marking import unmarked
from leadcheck.mcp.results import Passage, PassagesReply, SentencePassages
from leadcheck.mcp.root import path_in_root
from leadcheck.operations import passages as finding
from leadcheck.text.display import count, is_web_address

_NOT_JUDGED = "Passages are ranked by shared words. Whether they support a sentence is for you to judge."
_IN_PART = "Only a part of the work was read, so what you don't find here may still be in it."
_OUTAGE = "A source did not answer; a later call may read the rest."
_PREPRINT = "This is the preprint, and the published version may differ."


def find_passages(call: Call, source: str, sentences: Sequence[str], limit: int) -> PassagesReply:
    """The passages of an identifier's work, a lead's or a file that are nearest to each sentence."""
    settings, source = call.scope.settings, unmarked(source).strip()
    if not source or not all(sentence.strip() for sentence in sentences):
        raise ToolError("Neither `source` nor any of the `sentences` may be empty.")
    if not is_web_address(source):
        if not finding.whole_identifier(source):
            call.require_files("Give the source as an arXiv ID, a DOI or a URL.")
        # Even the message for a missing file would tell what another folder holds.
        path_in_root(source, settings.root)
    wanted = [unmarked(sentence).strip() for sentence in sentences]
    found = finding.find_passages(
        settings, source, wanted, limit=limit, offline=call.scope.offline, progress=call.advance
    )
    read = found.source
    page = bounds.page_of(
        SentencePassages(sentence=number, passages=[_passage(each, read.name) for each in passages])
        for number, (_, passages) in enumerate(found.results, 1)
    )
    cautions = {_IN_PART: not read.text.is_whole, _OUTAGE: read.is_outage, _PREPRINT: read.text.preprint}
    rest = len(wanted) - len(page)
    return PassagesReply(
        summary=" ".join([_NOT_JUDGED, *(words for words, applies in cautions.items() if applies)]),
        outage=read.is_outage,
        notices=[each for each in (read.cause, *read.notices) if each],
        left_out=f"The last {count(rest, 'sentence')}; ask again from sentence {len(page) + 1}." if rest else "",
        source=read.name,
        url=read.url,
        read=read.text.where if read.url else "",
        whole=read.text.is_whole,
        results=page,
    )


def _passage(passage: RankedPassage, title: str) -> Passage:
    section = "" if passage.section == title else passage.section
    return Passage(
        text=passage.text, section=section, page=passage.page, caption=passage.caption, header=passage.header
    )
