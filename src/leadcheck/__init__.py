"""Check the sources that an LLM gave you against arXiv, DBLP, Crossref and GitHub, and keep the evidence."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from leadcheck.errors import LeadcheckError, LeadcheckWarning
from leadcheck.version import __version__

if TYPE_CHECKING:
    from leadcheck.api import ChapterResult, check, check_chapter, find, parse, verify
    from leadcheck.model import Basis, Check, Claim, Finding, Lead, Level, Occurrence, Outcome, Record, Result, Verdict

__all__ = [
    "Basis", "ChapterResult", "Check", "Claim", "Finding", "Lead", "LeadcheckError", "LeadcheckWarning", "Level",
    "Occurrence", "Outcome", "Record", "Result", "Verdict", "__version__", "check", "check_chapter", "find", "parse",
    "verify",
]  # fmt: skip

# Where each public name lives. It is imported on first use, so that the command line starts fast.
_HOMES = {
    **dict.fromkeys(("ChapterResult", "check", "check_chapter", "find", "parse", "verify"), "leadcheck.api"),
    **dict.fromkeys(
        ("Basis", "Check", "Claim", "Finding", "Lead", "Level", "Occurrence", "Outcome", "Record", "Result", "Verdict"),
        "leadcheck.model",
    ),
}


def __getattr__(name: str) -> Any:
    """Imports a public name from its module when it is first used."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
