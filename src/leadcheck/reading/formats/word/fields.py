"""Word's fields and content controls, in which links, citations and bibliographies are kept."""

from __future__ import annotations

import base64
import re
from dataclasses import dataclass, field

from leadcheck.text.data import load_data
from leadcheck.text.patterns import lazy

# Matches 'HYPERLINK "https://example.org" \\l "top"'; does not match "PAGEREF _Toc1".
_HYPERLINK = lazy(
    r'(?i)\s*+HYPERLINK\s++(?:"(?P<quoted>[^"]*+)"|(?P<bare>[^\s\\]++))?(?:\s*+\\l\s++"(?P<anchor>[^"]*+)")?'
)
# What Zotero and Mendeley Desktop write before their JSON. Matches " ADDIN ZOTERO_ITEM CSL_CITATION "; does not match
# " ADDIN EN.CITE ".
_CITATION = lazy(r"\s*+(?:ADDIN )?(?:ZOTERO_ITEM|CSL_CITATION|Mendeley Citation)[^{]{0,80}")
_MENDELEY_TAG = "MENDELEY_CITATION_v3_"  # Mendeley Cite's JSON follows it in base 64
_NAMING_CHARACTERS = 60  # at the start of a code, which say what kind of field it is


@dataclass(eq=False)
class Field:
    """A field: its code, and the result that the document shows in its place."""

    code: list[str] = field(default_factory=list)
    result: list[str] = field(default_factory=list)
    is_shown: bool = False  # its code has ended
    start: int = 0  # of its result in the transcript
    address: str = ""
    is_bibliography: bool = False
    is_contents: bool = False
    citation: str = ""  # JSON with the records of the works that it cites

    def show(self, start: int) -> None:
        """Ends the code, and works out what kind of field this is."""
        code = "".join(self.code)
        self.is_shown, self.start = True, start
        if link := _HYPERLINK.match(code):
            self.address = (link["quoted"] or link["bare"] or "") + (f"#{link['anchor']}" if link["anchor"] else "")
        elif opening := _CITATION.match(code):
            self.citation = code[opening.end() :]
        elif code.startswith(_MENDELEY_TAG):
            self.citation = _from_base_64(code.removeprefix(_MENDELEY_TAG))
        else:
            words = re.findall(r"[\w.]+", code[:_NAMING_CHARACTERS].lower())
            self.is_contents = words[:1] == ["toc"]
            kind = words[1:3] if words[:1] == ["addin"] else words[:1]
            self.is_bibliography = any(word in load_data("documents")["word"]["bibliography_fields"] for word in kind)


def _from_base_64(text: str) -> str:
    try:
        return base64.b64decode(f"{text}==").decode()
    except ValueError:
        return text  # it will be reported as a citation that can't be read
