"""Setting aside the spelling that makes no difference: case, accents, LaTeX and spacing."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

from leadcheck.text.data import word_set

STOP_WORDS = word_set("words", "stop_words")
NAME_PARTICLES = word_set("words", "name_particles")

_GREEK = dict(
    zip(
        "αβγδεζηθικλμνξπρστυφχψω",
        (
            "alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu",
            "nu", "xi", "pi", "rho", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
        ),
        strict=True,
    )
)  # fmt: skip
# What each LaTeX command stands for. Any other command is dropped.
_LATEX_SYMBOLS = {name: name for name in _GREEK.values()} | {
    "times": "×", "infty": "∞", "ell": "l", "sim": " ", "varepsilon": "epsilon", "ss": "ss", "o": "o", "l": "l",
    "i": "i", "ae": "ae", "aa": "a", "log": "log", "star": "*", "ast": "*",
}  # fmt: skip
# The characters that Unicode's decomposition does not turn into ASCII.
_LETTERS = str.maketrans(
    _GREEK
    | {letter.upper(): name.title() for letter, name in _GREEK.items()}
    | dict.fromkeys("‐‑‒−", "-")
    | dict.fromkeys("\u200b\u200c\u200d\ufeff\u00ad™®", "")
    | {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "Đ": "D", "ı": "i", "æ": "ae", "’": "'"}
)
# The full-width forms of ASCII, and the wide and no-break spaces.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x3000: 0x20, 0xA0: 0x20, 0x202F: 0x20}

# A title in title case capitalises this share of its content words; the rest allows for names such as "k-means".
_TITLE_CASE_SHARE = 0.75

# A LaTeX accent. Matches "\\'e" and "\\v{s}"; does not match "\\varepsilon".
_LATEX_ACCENT = re.compile(r"\\(?:[`'^\"~=.]|[uvHcdbrk](?=\{))")
# Matches "\\alpha"; does not match "\\%".
_LATEX_COMMAND = re.compile(r"\\([A-Za-z]+)")
# Dollars, braces, backslashes and the marks of sub- and superscripts. Matches "x_2"; does not match "snake_case".
_LATEX_MARKUP = r"\$[_^]|[_^](?=[{\d])|[${}\\]"
# A run of letters and digits of any script. Matches "naïve2"; does not match "_".
WORD = re.compile(r"[^\W_]+")
# A word, or a mark that is part of a version. Matches "2.5" and "+"; does not match "-" or ".".
_WORD_OR_VERSION_MARK = r"[^\W_]+|(?<=\d)\.(?=\d)|\+"
# Matches "ZetaServe", "Zeta-2" and "Zeta++"; does not match "Zeta" or "well-known".
_COINED_SPELLING = r"[A-Za-z0-9][-.]?[A-Z]|[A-Za-z][-.]?\d|[A-Za-z]\+\+"
# A Chinese, Japanese or Korean character. Matches "论"; does not match "，".
CJK = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")


def collapse_spaces(text: str) -> str:
    """The text with one space for each run of white space, and none at its ends."""
    return " ".join(text.split())


def to_half_width(text: str) -> str:
    """The text with full-width digits, letters and punctuation as ASCII. Every character keeps its place."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


@lru_cache(maxsize=4096)
def transliterate(text: str) -> str:
    """The text without LaTeX, accents or odd spaces, and with Greek letters spelled out. Case is kept."""
    if "\\" in text or "$" in text or "{" in text:
        text = _LATEX_COMMAND.sub(_latex_symbol, _LATEX_ACCENT.sub("", text))
        text = re.sub(_LATEX_MARKUP, "", text)
    if not text.isascii():
        decomposed = unicodedata.normalize("NFKD", text.translate(_LETTERS))
        text = "".join(c for c in decomposed if not unicodedata.combining(c)).translate(_LETTERS)
    return collapse_spaces(text.replace("~", " "))


def _latex_symbol(command: re.Match[str]) -> str:
    symbol = _LATEX_SYMBOLS.get(command[1].lower(), "")
    return symbol.title() if command[1][0].isupper() else symbol


def fold_case(text: str) -> str:
    """The text transliterated and in lower case."""
    return transliterate(text).casefold()


def words(text: str) -> list[str]:
    """The words of a text, transliterated and in lower case. Any punctuation parts words, a hyphen too."""
    return WORD.findall(fold_case(text))


def content_words(text: str) -> list[str]:
    """The words of a text without stop words such as "the" and "of"."""
    return [word for word in words(text) if word not in STOP_WORDS]


@lru_cache(maxsize=16384)
def spelling_key(text: str) -> str:
    """A key that is the same for all spellings of a text: its letters and digits, transliterated and in lower case.

    The marks of a version are kept, so `2.5` is not `25`, and `++` counts.
    """
    return "".join(re.findall(_WORD_OR_VERSION_MARK, fold_case(text)))


def is_coined(word: str) -> bool:
    """Whether a word is spelled as no ordinary word is: with an inner capital, or letters and digits."""
    return bool(re.search(_COINED_SPELLING, word))


def is_title_case(text: str) -> bool:
    """Whether most of a text's content words have a capital, as a title's do."""
    content = [word for word in text.split() if word.lower() not in STOP_WORDS and word[0].isalpha()]
    capitalised = [word for word in content if not word.islower()]
    return bool(content) and len(capitalised) >= _TITLE_CASE_SHARE * len(content)
