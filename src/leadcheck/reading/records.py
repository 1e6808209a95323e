"""How the parts of a RECORD item are written. The readers of BibTeX and CSL-JSON and the extraction agree on this."""

from __future__ import annotations

from leadcheck.reading.traced import TracedText

# The label of a part that has one "Given Family" on each line, and the line which says that there are more people.
AUTHOR_LIST = "author-list"
OTHERS = "others"
# Stands before a CSL item's type, because "article" means one thing there and another in BibTeX.
CSL_PREFIX = "csl:"
# The type of an entry that is a printed reference, and whose label is a citation key as that of a record is.
BIBITEM = "bibitem"
# Stands in the text of an item for a formula that is set on its own line.
FORMULA_MARK = "⟦formula⟧"


def borrowed(text: str, record_start: int) -> TracedText:
    """A value that the record does not spell in one place, such as one from an `@string`.

    Every character is placed at the record's start, where no value of its own can stand. Extraction gives what it finds
    there an empty span, so that it is never edited.
    """
    return TracedText(text, [record_start] * len(text))
