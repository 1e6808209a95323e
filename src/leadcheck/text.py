"""Spelling that makes no difference, and text that must stay text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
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
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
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


def squash(text: str) -> str:
    return " ".join(text.split())


def narrow(text: str) -> str:
    """Full-width digits, letters and punctuation as ASCII. Every character keeps its place."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """Without LaTeX, accents or odd spaces, and with Greek letters spelled out. Case is kept."""
    if "\\" in text or "$" in text or "{" in text:
        text = _COMMAND.sub(_symbol, _ACCENT_COMMAND.sub("", text))
        text = re.sub(r"\$[_^]|[_^](?=[{\d])|[${}\\]", "", text)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_LETTERS))
        text = "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_LETTERS)
    return squash(text.replace("~", " "))


def _symbol(command: re.Match[str]) -> str:
    symbol = _SYMBOLS.get(command[1].lower(), "")
    return symbol.title() if command[1][0].isupper() else symbol


def fold(text: str) -> str:
    return plain(text).casefold()


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def content_words(text: str) -> list[str]:
    return [word for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=16384)
def squeeze(text: str) -> str:
    """What is left when spelling is set aside. Versions survive: `2.5` is not `25`, and `++` counts."""
    return "".join(re.findall(r"[^\W_]+|(?<=\d)\.(?=\d)|\+", fold(text)))


def is_coined(word: str) -> bool:
    """Whether a word is spelled as no ordinary word is: with an inner capital, or letters and digits."""
    return bool(re.search(r"[A-Za-z0-9][-.]?[A-Z]|[A-Za-z][-.]?\d|[A-Za-z]\+\+", word))


def is_title_case(text: str) -> bool:
    telling = [word for word in text.split() if word.lower() not in STOP_WORDS and word[0].isalpha()]
    return bool(telling) and sum(not word.islower() for word in telling) >= 0.75 * len(telling)


def inert(text: str) -> str:
    """One line in which control characters are shown, not obeyed."""
    return _CONTROL.sub(lambda c: " " if c[0] in "\t\r\n" else c[0].encode("unicode_escape").decode(), text)


def excerpt(text: str, start: int, end: int, around: int = 45) -> str:
    """The few words around a span."""
    left, right = max(0, start - around), min(len(text), end + around)
    before, after = text[left:start], text[end:right]
    if left:
        before = "…" + before.partition(" ")[2]
    if right < len(text):
        after = after.rpartition(" ")[0] + "…"
    return squash(before + text[start:end] + after)


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def markdown_text(text: str) -> str:
    """Text that Markdown shows as written, in a table's cell too, and that pings nobody in a comment."""
    escaped = re.sub(r"[\\`*_\[\]|~$#!]", r"\\\g<0>", inert(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace("@", "@&#8203;")


def markdown_link(text: str, url: str) -> str:
    if not is_web_address(url):
        return markdown_text(text)
    address = re.sub(r"[\s<>()|\\\"`]", lambda c: f"%{ord(c[0]):02X}", inert(url))
    return f"[{markdown_text(text)}]({address})"


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> list[str]:
    body = [f"| {' | '.join(cells)} |" for cells in rows]
    return ["", f"| {' | '.join(columns)} |", "|" + " --- |" * len(columns), *body] if body else []


def is_web_address(url: str) -> bool:
    return url.startswith(("https://", "http://"))
