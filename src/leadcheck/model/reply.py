"""Raw replies: the sources fetch them, the ledger keeps them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Protocol


@dataclass(frozen=True)
class Reply:
    url: str  # after redirects
    status: int
    body: bytes
    content_type: str = ""
    fetched_at: str = ""
    id: int = 0


class ReplyStore(Protocol):
    def find(self, request_key: str) -> Reply | None:
        """The stored reply to a request, if it is still fresh."""

    def keep(self, request_key: str, reply: Reply) -> Reply:
        """Stores a reply at once, and gives it its id."""
