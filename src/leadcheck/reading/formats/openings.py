"""What people type to open an entry of a list: a bullet, a number or a label."""

from __future__ import annotations

from leadcheck.text.data import any_of
from leadcheck.text.patterns import lazy

# The brackets other than "[]" and "()" in which a source's number may stand.
WIDE_OPENING, WIDE_CLOSING = "【［〔〖〘〚⟦〈《⟨﹝", "】］〕〗〙〛⟧〉》⟩﹞"
# A word before such a number, as in "[Ref. 3]" and "[文献3]".
NUMBER_WORD = rf"(?i:{any_of('citing', 'number_words')}) ?"
# An anchor that a link may lead to, or the tag that opens one. Matches '<a id="r3"></a>', '<span id="r3">' and
# "[]{#r3}"; does not match '<a href="#r3">'.
_ANCHOR = r"(?:<(?:a|span|div|p) (?:id|name) ?=[^<>=]{1,100}>(?:</(?:a|span|div)>)?|\[\]\{#[^{}]{1,100}\}) ?"
# The markup that may stand around a label.
_BEFORE = rf"(?:{_ANCHOR})?(?:\*\*(?=[^*]{{2,12}}\*\*)|<b>(?=[^<]{{2,12}}</b>))?"
_AFTER = r"(?:\*\*(?=\s)|</(?:a|span|b)>)?"
# How a list of authors opens. Matches "J. Doe", "Doe, J." and "Doe JA, Roe R."; does not match "Tesla GPU, and".
_AUTHOR = r"[A-Z]\.[ A-Z-]|[A-Z][\w'’-]{1,30}(?:, [A-Z]\.|,? et al| [A-Z]{1,3}, (?:et al|[A-Z]\w+ [A-Z]{1,3}[,.]))"
# How a reference opens, and a bare address does not. Matches "Jane Doe"; does not match "https://example.org".
_WORDS = r"(?:[A-Z][\w.,'’-]{0,30} [^\W\d]|[\u3400-\u9fff]{2})"
# A label that is one only before authors. Matches "R3", "b", "iv" and "doe_zeta"; does not match "3".
_SHORT_KEY = r"[A-Z]\d{1,3}|[a-z]|[ivx]{2,5}|[a-z]{2,30}_\w{1,40}"
# A key that opens with its entry's first author, and has a year. Matches "Doe2020] J. Doe"; does not match
# "ICML2020] J. Doe".
_AUTHOR_KEY = r"(?P<family>[A-Za-z]{2,30})[ :_-]?\d{4}[a-z]{0,30}(?=\\?\] .{0,30}\b(?i:(?P=family))\b)"

# Matches "- ", "•", "3. ", "3、", "(3) ", "**3.** ", "- [x] " and "<li>"; does not match "-3" or "3.5 times".
BULLET = lazy(
    r"(?:[-*+–—](?:[ \t\u00a0\u3000]++|$)|[•◦▪‣●○·・■□➤►①-⑳⑴-⒛❶-❿]\s*+|<li>|(?=<tr\b)|[(]?[a-h]\)\s++"
    rf"|{_BEFORE}[(（]?(?P<number>\d{{1,4}})"
    rf"(?:\\?[.)]{_AFTER}(?:\s++|$|(?=[A-Z][a-z]|[A-Z]\. ))|[、）．]{_AFTER}\s*+))(?:\[[ xX]\] )?"
)
# The label that opens a listed source. Matches "[3] ", "[^note]: ", "【3】", "〔3〕", "[Ref. 3] ", "Ref. 3: J. Doe",
# '<a id="r3"></a>[3] ', "3 J. Doe", "[R3] J. Doe" and "[WH18] Doe, J."; does not match "[3](https://example.org)",
# "3 caches", "[T5] Zeta" or "[ICML 2020] ".
NOTE_LABEL = lazy(
    rf"{_BEFORE}(?:\\?\[(?:\^([\w-]{{1,40}})| ?(?:{NUMBER_WORD})?(\d{{1,4}})(?<!19\d\d)(?<!20\d\d) ?"
    r"|([A-Z][A-Za-z]{1,5}\+?\d\d[a-z]?)(?=\\?\] +[A-Z]\S*[ ,.])"
    rf"|({_AUTHOR_KEY})|({_SHORT_KEY})(?=\\?\] +(?:{_AUTHOR})))\\?\](?![(\[])[:.]?"
    rf"|[{WIDE_OPENING}] ?(?:{NUMBER_WORD})?(\d{{1,3}}|(?<=[【［])\d{{4}}) ?[{WIDE_CLOSING}][:：.]?"
    rf"|(?:#|No\. ?)?(\d{{1,3}})(?:[:：\]]| [–—-])?(?= +(?:{_AUTHOR}))|\(?([ivx]{{1,5}})\)(?= +(?:{_AUTHOR}))"
    r"|\{(\d{1,3})\}|<(\d{1,3})>|\[\[(\d{1,3})\]\](?![(\[])|\^\[?(\d{1,3})\]?\^"
    rf"|{NUMBER_WORD}(\d{{1,3}})[：:.](?= ?{_WORDS})|<sup>\[?(\d{{1,3}})\]?</sup>){_AFTER}\s*+"
)
# A label that may as well be a work's name, unless its list counts from 1. Matches "[R3] "; does not match "[R3](a)".
LETTERED_LABEL = lazy(rf"{_BEFORE}\\?\[([A-Z]\d{{1,3}})\\?\](?![(\[])[:.]?{_AFTER}\s*+")
