"""Turning what a font calls its glyphs into the characters that a person sees."""

from __future__ import annotations

import unicodedata

from leadcheck.text.patterns import lazy

UNKNOWN = "\ufffd"  # a glyph that its font does not name
LINE_END_HYPHENS = "\ufffe\x02"  # what pdfium gives for a hyphen that ends a line
# TeX's older fonts draw an accent as a glyph of its own. These are the combining forms.
ACCENTS = {
    "`": "\u0300", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "¯": "\u0304", "ˉ": "\u0304", "˘": "\u0306",
    "˙": "\u0307", "¨": "\u0308", "˚": "\u030a", "˝": "\u030b", "ˇ": "\u030c", "¸": "\u0327", "˛": "\u0328",
}  # fmt: skip
# The letters from 0x80 on in TeX's T1 encoding, where they differ from Latin-1.
T1_LETTERS = dict(
    zip(map(chr, range(0x80, 0xBD)), "ĂĄĆČĎĚĘĞĹĽŁŃŇŊŐŔŘŚŠŞŤŢŰŮŸŹŽŻĲİđ§ăąćčďěęğĺľłńňŋőŕřśšşťţűůÿźžżĳ", strict=True)
) | {"\xd7": "Œ", "\xf7": "œ", "\xff": "ß"}
_CHARACTERS = str.maketrans(
    {"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl", "ﬅ": "st", "ﬆ": "st"}
    # A bitmap font names no glyph, so these come as their places in TeX's T1 encoding.
    | {"\x1b": "ff", "\x1c": "fi", "\x1d": "fl", "\x1e": "ffi", "\x1f": "ffl"}
    | {"\x10": "“", "\x11": "”", "\x15": "–", "\x16": "—"}
    | dict.fromkeys(LINE_END_HYPHENS + "‐‑", "-")
    | dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff", "")
)
# Matches "\x01" and "\ue001"; does not match "é".
_UNNAMED = lazy("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\uffff]")
# Radicals and mathematical letters, which fonts give for the ordinary ones. Matches "⽂" and "𝑘"; does not match "²".
_LOOK_ALIKE = lazy("[\u2f00-\u2fdf\U0001d400-\U0001d7ff]")


def with_accent(letter: str, accent: str) -> str:
    """A letter with an accent that was drawn over or under it."""
    return {"ı": "i", "ȷ": "j"}.get(letter, letter) + ACCENTS[accent]


def readable(drawn: str) -> str:
    """The text of some glyphs, which come as UTF-16 code units, with ligatures spelled out and accents composed."""
    if drawn.isascii() and drawn.isprintable():
        return drawn
    text = drawn.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace").translate(_CHARACTERS)
    text = text[:-1].replace("\xad", "") + text[-1:].replace("\xad", "-")
    text = _LOOK_ALIKE.sub(lambda hit: unicodedata.normalize("NFKC", hit[0]), _UNNAMED.sub(UNKNOWN, text))
    return unicodedata.normalize("NFC", text).strip()
