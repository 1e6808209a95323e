"""Check the sources that an LLM gave you against arXiv, DBLP, Crossref and GitHub, and keep the evidence."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

from leadcheck.errors import LeadcheckError, LeadcheckWarning
from leadcheck.version import __version__

if TYPE_CHECKING:
    from leadcheck.api import check, parse, verify
    from leadcheck.model import Basis, Check, Claim, Lead, Occurrence, Outcome, Record, Result, Verdict

__all__ = [
    "Basis", "Check", "Claim", "Lead", "LeadcheckError", "LeadcheckWarning", "Occurrence", "Outcome", "Record",
    "Result", "Verdict", "__version__", "check", "parse", "verify",
]  # fmt: skip

# Where each public name lives. It is imported on first use, so that the command line starts fast.
_HOMES = {
    **dict.fromkeys(("check", "parse", "verify"), "leadcheck.api"),
    **dict.fromkeys(
        ("Basis", "Check", "Claim", "Lead", "Occurrence", "Outcome", "Record", "Result", "Verdict"), "leadcheck.model"
    ),
}


def __getattr__(name: str) -> Any:
    """Imports a public name from its module when it is first used."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
