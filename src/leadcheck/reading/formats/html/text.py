"""The text of HTML elements, and the look that their tags and styles give it."""

from __future__ import annotations

from html import unescape

from leadcheck.reading.formats.decoding import substitute
from leadcheck.reading.formats.html.tree import NAMES, Element
from leadcheck.reading.formats.inline import Target
from leadcheck.reading.formats.openings import NOTE_LABEL
from leadcheck.reading.formats.runs import Look
from leadcheck.reading.traced import TracedText
from leadcheck.text.patterns import lazy

# Matches "&amp;" and "&#x2014;"; does not match "R&D".
_ENTITY = lazy(r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,31});")
# White space that a browser shows as one space. Matches "\n"; does not match " ".
_SOURCE_SPACE = lazy(r"[ \t\n\f]{2,}+|[\t\n\f]")
# Matches "font-weight:700"; does not match "font-weight:normal" or "mso-bidi-font-weight:bold".
_BOLD_STYLE = lazy(r"(?i)(?<![\w-])font-weight:\s*+(?:bold|[6-9]00)")
# Google Docs wraps all that is copied in a <b> with this. Matches "font-weight:normal"; does not match "color:red".
_LIGHT_STYLE = lazy(r"(?i)(?<![\w-])font-weight:\s*+(?:normal|[1-4]00)")
# Matches "font-style:italic"; does not match "font-style:normal".
_ITALIC_STYLE = lazy(r"(?i)(?<![\w-])font-style:\s*+italic")
# Matches "vertical-align:super"; does not match "vertical-align:top".
_RAISED_STYLE = lazy(r"(?i)vertical-align:\s*+super")
# The ID of a note, as pandoc, Word, LibreOffice and GitHub write it. Matches "fn1", "_edn2" and "user-content-fn-a";
# does not match "fnref1".
_NOTE_ID = lazy(
    r"(?:user-content-)?(?:_?(?:fn|ftnt?)|(?:sd)?footnote|(?P<end>_?edn|(?:sd)?endnote))"
    r"(?:[:-](?!ref)(?P<name>[\w-]{1,40})|(?P<number>\d{1,5})(?:sym)?)"
)
# A link from a note back to the text. Matches "#fnref1" and "#_ftnref1"; does not match "#fn1".
_BACK_LINK = lazy(r"#(?:user-content-)?(?:_?(?:fn|ftn|edn)ref|ftnt_ref|sd(?:foot|end)note\d+anc|cite_ref)")
_LATEXML_LABEL = "ltx_tag_bibitem"


def decoded(written: TracedText) -> TracedText:
    """The text with the character for each entity."""
    return substitute(written, _ENTITY, lambda entity: unescape(entity[0]))


def flowing(written: TracedText) -> TracedText:
    """The text as a browser sets it outside of <pre>."""
    return decoded(substitute(written, _SOURCE_SPACE, lambda _: " "))


def preformatted(element: Element, source: TracedText) -> TracedText:
    """An element's text with its spaces and line ends."""
    pieces = []
    for node in element.descendants():
        if isinstance(node, slice):
            pieces.append(decoded(source[node]))
        elif node.name in ("br", "div"):
            pieces.append(TracedText("\n", source.places[node.start : node.start + 1]))
    return TracedText.joined(pieces, "")


def note_label(identifier: str) -> str:
    """The label of the footnote or endnote that has this ID, or "" if it is no note's."""
    note = _NOTE_ID.fullmatch(identifier)
    return f"{'endnote' if note['end'] else 'footnote'} {note['name'] or note['number']}" if note else ""


def is_unseen(element: Element, source: TracedText) -> bool:
    """Whether an element adds nothing to the page's text: it is hidden, leads back from a note, or is a repeat."""
    classes = element.classes
    if _LATEXML_LABEL in classes:  # a number is kept, and "Doe et al. (2020)" would be read as part of the entry
        return not NOTE_LABEL.fullmatch(preformatted(element, source).text.strip())
    return bool(
        element.name in NAMES["unseen"] or classes & NAMES["unseen_classes"] or _BACK_LINK.match(element.get("href"))
    )


def look_in(element: Element, around: Look, source: TracedText) -> Look:
    """The look of the text in an element."""
    name, style = element.name, element.get("style")
    is_bold = around.is_bold or name in ("b", "strong") or bool(_BOLD_STYLE.search(style))
    return Look(
        is_bold=is_bold and not _LIGHT_STYLE.search(style),
        is_italic=around.is_italic or name in ("i", "em") or bool(_ITALIC_STYLE.search(style)),
        is_raised=around.is_raised or name == "sup" or bool(_RAISED_STYLE.search(style)),
        link=_target_of(element, source) if name == "a" and element.get("href") else around.link,
    )


def _target_of(link: Element, source: TracedText) -> Target:
    address, start, end = link.attributes["href"]
    return Target(address.strip(), source[start:end].source, link.get("title"))
