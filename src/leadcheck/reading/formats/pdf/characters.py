"""The characters of one page as pdfium has them. No other module of the reader calls pdfium about text."""

from __future__ import annotations

import ctypes
import math
from collections import Counter
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

from leadcheck.text.patterns import lazy

# The name of a bold font. Matches "Times-Bold", "CMBX12" and "NimbusRomNo9L-Medi"; does not match "CMR10".
_BOLD_FONT = lazy(r"(?i:bold|black|heavy|demi|-medi(?!um))|BX|CMB\d|[a-z]TB$|[.-]B(?:I|d)?(?:\+\w+)?$")
_LONGEST_FONT_NAME = 128
_LONGEST_ADDRESS = 2048
_MOST_LINKS = 1000  # of one page
_DIRECTION_SAMPLES = 15
_SLANT = 0.1  # radians by which text may be off its page's direction, as it is on a scan
_SMALLEST_SIZE = 2.0  # a bitmap font states a size that means nothing


class Box(NamedTuple):
    """A rectangle, as one sees it who holds the page so that its text is upright."""

    left: float
    top: float
    right: float
    bottom: float


class Characters:
    """A page's characters, by their index in `text`."""

    def __init__(self, page: Any, text_page: Any) -> None:
        self._page, self._raw = page, text_page.raw
        self._x, self._y = ctypes.c_double(), ctypes.c_double()
        self._rectangle, self._matrix = pdfium.FS_RECTF(), pdfium.FS_MATRIX()
        self._font = ctypes.create_string_buffer(_LONGEST_FONT_NAME)
        self.text = self._code_units(text_page.count_chars())
        self._turns = self._usual_turns()
        self._top = 0.0
        sheet = self._box_of(*page.get_bbox())
        self._top, self.height = sheet.top, sheet.bottom - sheet.top

    def _code_units(self, count: int) -> str:
        """One character of a string for each of pdfium's, so that their indexes agree."""
        buffer = (ctypes.c_ushort * (2 * count + 1))()
        if pdfium.FPDFText_GetText(self._raw, 0, count, buffer) == count + 1:
            return "".join(map(chr, buffer[:count]))
        codes = (pdfium.FPDFText_GetUnicode(self._raw, index) for index in range(count))
        return "".join(chr(code) if 0 < code < 0x110000 else "\ufffd" for code in codes)

    def _angle(self, index: int) -> float:
        pdfium.FPDFText_GetMatrix(self._raw, index, self._matrix)
        return math.atan2(self._matrix.b, self._matrix.a)

    def _usual_turns(self) -> int:
        """By how many quarter turns most of the page's text is turned."""
        samples = range(0, len(self.text), len(self.text) // _DIRECTION_SAMPLES + 1)
        turns = Counter(round(self._angle(at) / (math.pi / 2)) % 4 for at in samples if not self.text[at].isspace())
        return turns.most_common(1)[0][0] if turns else 0

    def _upright(self, x: float, y: float) -> tuple[float, float]:
        for _ in range(self._turns):
            x, y = y, -x
        return x, -y - self._top

    def _box_of(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x1, y1), (x2, y2) = self._upright(left, top), self._upright(right, bottom)
        return Box(min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2))

    def origin(self, index: int) -> tuple[float, float]:
        """Where a character starts on its baseline."""
        pdfium.FPDFText_GetCharOrigin(self._raw, index, self._x, self._y)
        return self._upright(self._x.value, self._y.value)

    def box(self, index: int) -> Box:
        """The room that a character takes in its line."""
        found = self._rectangle
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, found)
        return self._box_of(found.left, found.bottom, found.right, found.top)

    def right(self, index: int) -> float:
        """Where a character ends in its line. This is asked of every word, and is quicker than its whole box."""
        if self._turns:
            return self.box(index).right
        pdfium.FPDFText_GetLooseCharBox(self._raw, index, self._rectangle)
        return float(self._rectangle.right)

    def size(self, index: int) -> float:
        """A character's type size on the page."""
        pdfium.FPDFText_GetMatrix(self._raw, index, self._matrix)
        size = abs(pdfium.FPDFText_GetFontSize(self._raw, index)) * math.hypot(self._matrix.c, self._matrix.d)
        if size >= _SMALLEST_SIZE:
            return float(size)
        box = self.box(index)
        return max(_SMALLEST_SIZE, box.bottom - box.top)

    def is_upright(self, index: int) -> bool:
        """Whether a character runs as most of the page does, and so is of no watermark or stamp in the margin."""
        return abs(math.remainder(self._angle(index) - self._turns * math.pi / 2, math.tau)) < _SLANT

    def is_one_string(self, first: int, last: int) -> bool:
        """Whether the file draws these characters at one go, and so on one baseline."""
        return bool(pdfium.FPDFText_CountRects(self._raw, first, last - first + 1) == 1)

    def is_unnamed(self, index: int) -> bool:
        """Whether a character is only its glyph's place in a font that does not name its glyphs."""
        return bool(pdfium.FPDFText_HasUnicodeMapError(self._raw, index) == 1)

    def is_bold(self, index: int) -> bool:
        """Whether a character's font is a bold one."""
        length = pdfium.FPDFText_GetFontInfo(self._raw, index, self._font, _LONGEST_FONT_NAME, None)
        return bool(0 < length <= _LONGEST_FONT_NAME and _BOLD_FONT.search(self._font.value.decode("latin-1")))

    def links(self) -> list[tuple[Box, str]]:
        """The page's links to web addresses, each with the area that it covers."""
        found = []
        place, link, area = ctypes.c_int(0), pdfium.FPDF_LINK(), self._rectangle
        document, address = self._page.pdf.raw, ctypes.create_string_buffer(_LONGEST_ADDRESS)
        for _ in range(_MOST_LINKS):
            if not pdfium.FPDFLink_Enumerate(self._page.raw, place, ctypes.byref(link)):
                break
            action = pdfium.FPDFLink_GetAction(link)
            length = pdfium.FPDFAction_GetURIPath(document, action, address, _LONGEST_ADDRESS) if action else 0
            if 1 < length <= _LONGEST_ADDRESS and pdfium.FPDFLink_GetAnnotRect(link, area):
                box = self._box_of(area.left, area.bottom, area.right, area.top)
                found.append((box, address.value.decode(errors="replace")))
        return found
