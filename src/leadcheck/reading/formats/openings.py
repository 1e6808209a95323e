"""What people type to open an entry of a list: a bullet, a number or a label."""

from __future__ import annotations

from leadcheck.text.patterns import lazy

# Matches "- ", "•", "3. ", "3、", "(3) ", "- [x] " and "<li>"; does not match "-3" or "3.5 times".
BULLET = lazy(
    r"(?:[-*+–—](?:[ \t\u00a0\u3000]++|$)|[•◦▪‣●○·・■□➤►①-⑳]\s*+|<li>|(?=<tr\b)"
    r"|[(]?[a-h]\)\s++|[(（]?(?P<number>\d{1,4})(?:\\?[.)](?:\s++|$|(?=[A-Z][a-z]))|[、）．]\s*+))(?:\[[ xX]\] )?"
)
# The label that opens a listed source. Matches "[3] ", "[^note]: ", "【3】" and "[WH18] Doe, J."; does not match
# "[3](https://example.org)" or "[ICML 2020] ".
NOTE_LABEL = lazy(
    r"\\?\[(?:\^([\w-]{1,40})|(\d{1,4})(?<!19\d\d)(?<!20\d\d)"
    r"|([A-Z][A-Za-z]{1,5}\+?\d\d[a-z]?)(?=\\?\] +[A-Z]\S*[ ,.]))\\?\]"
    r"(?![(\[])[:.]?\s*+|[【［](\d{1,4})[】］]:?\s*+|<sup>\[?(\d{1,3})\]?</sup>\s*+"
)
