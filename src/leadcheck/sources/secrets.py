"""The services' API keys, which come from the environment alone."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass

from leadcheck.errors import LeadcheckError

# What is safe to put in a header. Matches "k3y_~A"; does not match "two words".
HEADER_SAFE = re.compile(r"\A[!-~]+\Z")


@dataclass(frozen=True)
class Secret:
    """Where a service's API key is found, and how it is sent: in a header, or else in a query parameter."""

    variable: str  # of the environment
    header: str = ""
    prefix: str = ""  # what the header has before the key
    parameter: str = ""
    fallback_variable: str = ""  # read where `variable` is not set


def read_secret(secret: Secret | None) -> str:
    """The API key that the environment holds, or "" if it has none or the service takes none."""
    if secret is None:
        return ""
    written = os.environ.get(secret.variable, "")
    if not written and secret.fallback_variable:
        written = os.environ.get(secret.fallback_variable, "")
    if written and not HEADER_SAFE.match(written.strip()):
        raise LeadcheckError(f"{secret.variable} holds characters that no key has")
    return written.strip()
