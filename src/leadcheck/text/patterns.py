"""Regular expressions that are compiled when they are first used.

The readers have some three hundred. Compiling them all would take longer than the rest of `leadcheck gate`, and a
file needs few of them.

To keep a repeated group from backtracking, make it atomic, as in `(?>(?:ab?c)*)`. The possessive form `(?:ab?c)*+`
means the same, but matches wrongly before Python 3.11.5, and Debian 12 has 3.11.2. A possessive single character,
as in `[a-z]*+`, is safe.
"""

from __future__ import annotations

import re
from typing import Any, cast


class _Uncompiled:
    """Stands in for a compiled pattern, and takes each of its methods from it at first use."""

    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> Any:
        method = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, method)
        return method


def lazy(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Like `re.compile`, but later. Call the result's own methods: the functions of `re` do not take it."""
    return cast("re.Pattern[str]", _Uncompiled(pattern, flags))
