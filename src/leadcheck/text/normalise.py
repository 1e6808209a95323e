"""Setting aside the spelling that makes no difference: case, accents, LaTeX and spacing."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψω",
        (
            "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu",
            "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
        ),
        strict=True,
    )
)  # fmt: skip
_SYMBOLS = {name: name for name in GREEK.values()} | {
    "times": "×", "infty": "∞", "ell": "l", "sim": " ", "varepsilon": "epsilon", "ss": "ss", "o": "o", "l": "l",
    "i": "i", "ae": "ae", "aa": "a", "log": "log", "star": "*", "ast": "*",
}  # fmt: skip
_LETTERS = str.maketrans(
    GREEK
    | {letter.upper(): name.title() for letter, name in GREEK.items()}
    | dict.fromkeys("‐‑‒−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\u00ad™®", "")
    | {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ı": "i", "æ": "ae", "’": "'"}
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20, 0x202F: 0x20}
_ACCENT_COMMAND = re.compile(r"\\(?:[`'^\"~=.]|[uvHcdbrk](?=\{))")
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_WORD = re.compile(r"[^\W_]+")
CJK = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
STOP_WORDS = frozenset(
    {
        "a", "an", "and", "are", "as", "at", "by", "for", "from", "in", "into", "is", "of", "on", "or", "the",
        "through", "to", "toward", "towards", "using", "via", "with",
    }
)  # fmt: skip
NAME_PARTICLES = frozenset(
    {"van", "von", "der", "den", "de", "del", "della", "da", "di", "du", "la", "le", "bin", "al", "dos", "ten"}
)


def collapse_spaces(text: str) -> str:
    return " ".join(text.split())


def to_half_width(text: str) -> str:
    """Full-width digits, letters and punctuation as ASCII. Every character keeps its place."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


@lru_cache(maxsize=4096)
def transliterate(text: str) -> str:
    """Without LaTeX, accents or odd spaces, and with Greek letters spelled out. Case is kept."""
    if "\\" in text or "$" in text or "{" in text:
        text = _COMMAND.sub(_symbol, _ACCENT_COMMAND.sub("", text))
        text = re.sub(r"\$[_^]|[_^](?=[{\d])|[${}\\]", "", text)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_LETTERS))
        text = "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_LETTERS)
    return collapse_spaces(text.replace("~", " "))


def _symbol(command: re.Match[str]) -> str:
    symbol = _SYMBOLS.get(command[1].lower(), "")
    return symbol.title() if command[1][0].isupper() else symbol


def fold_case(text: str) -> str:
    return transliterate(text).casefold()


def words(text: str) -> list[str]:
    return _WORD.findall(fold_case(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=16384)
def spelling_key(text: str) -> str:
    """What is left when spelling is set aside. Versions survive: `2.5` is not `25`, and `++` counts."""
    return "".join(re.findall(r"[^\W_]+|(?<=\d)\.(?=\d)|\+", fold_case(text)))


def is_coined(word: str) -> bool:
    """Whether a word is spelled as no ordinary word is: with an inner capital, or letters and digits."""
    return bool(re.search(r"[A-Za-z0-9][-.]?[A-Z]|[A-Za-z][-.]?\d|[A-Za-z]\+\+", word))


def is_title_case(text: str) -> bool:
    telling = [word for word in text.split() if word.lower() not in STOP_WORDS and word[0].isalpha()]
    return bool(telling) and sum(not word.islower() for word in telling) >= 0.75 * len(telling)
