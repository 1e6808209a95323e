"""References to a web page that give no author: a title, an address, and at most some dates."""

from __future__ import annotations

from leadcheck.model import ClaimKind
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import is_sentence
from leadcheck.reading.extraction.references.container import Container
from leadcheck.reading.extraction.references.tidying import tidied
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import is_title_case
from leadcheck.text.patterns import lazy

# One phrase of several words and its stop, after which APA gives the date and the site.
# Matches all of "Acme storage service. " and "Acme guide. (2020). Acme. "; does not match "Acme: a store. ".
_TITLE_ALONE = lazy(
    r"(?P<title>[A-Z][\w'’+-]*(?: [\w'’+-]+){1,12})\. (?:\((?:\d{4}|n\.d\.)[^()]{0,20}\)\. (?:[^.]{1,100}\. )?)?"
    r"(?:URL |\[Online\]\. Available: )?"
)


def read_unsigned_page(text: TracedText) -> Draft | None:
    """The draft of a page whose title a style has set in lower case, where it would pass for a remark on the link."""
    text = tidied(text)
    if len(text.anchors) != 1:
        return None
    address = text.anchors[0]
    is_page = address.style is Style.IDENTIFIER and address.locator and address.locator.scheme == "url"
    opening = _TITLE_ALONE.fullmatch(text.text, 0, address.start) if is_page else None
    if not opening or not _may_be_title(opening["title"]):
        return None
    draft = Draft(kind=ClaimKind.UNINDEXED)
    draft.add_title(text[: opening.end("title")], is_guess=True)
    add_anchor(draft, address)
    Container(text[opening.end("title") :], text.anchors).add_to(draft, is_guess=True)
    return draft


def _may_be_title(words: str) -> bool:
    return not (is_title_case(words) or is_sentence(words) or is_label(words) or cue("description").search(words))
