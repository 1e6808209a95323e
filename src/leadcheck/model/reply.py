"""Raw replies, and what a store of them must provide. The sources fetch replies; the ledger or memory keeps them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from http import HTTPStatus
from typing import Protocol

_DEFINITE_STATUSES = (HTTPStatus.OK, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


@dataclass(frozen=True)
class Reply:
    """What a service sent in return for one request."""

    url: str  # after redirects
    status: int
    body: bytes
    content_type: str = ""
    fetched_at: str = ""  # ISO 8601, in UTC
    id: int = 0  # given by the store that keeps it

    @property
    def is_reusable(self) -> bool:
        """Whether the reply may be served in place of a new request. An error is kept only for the replay."""
        return self.status in _DEFINITE_STATUSES


@dataclass(frozen=True)
class StoredBatch:
    """Questions of one kind that were asked together, and the replies that their answers were read from."""

    ask: str  # the name of the kind of question
    subjects: tuple[str, ...]
    replies: Mapping[str, Reply]  # by request key

    @property
    def fetched_at(self) -> str:
        """When the oldest of its replies was fetched."""
        return min((reply.fetched_at for reply in self.replies.values()), default="")


class ReplyCache(Protocol):
    """Keeps single replies. This is all that the gateway needs of a store."""

    def find(self, request_key: str) -> Reply | None:
        """The latest reply to a request, if it is fresh and reusable."""

    def keep(self, request_key: str, reply: Reply) -> Reply:
        """Stores a reply at once, and returns it with its id."""


class ReplyStore(ReplyCache, Protocol):
    """Keeps replies, and the batches that say which questions they answered. The engine runs against any such store.

    Several threads call a store at once. Ids start at 1, since 0 means "not stored".
    """

    def keep_batch(self, batch: StoredBatch, answered: Sequence[str]) -> int:
        """Stores a batch and returns its id. Its replies must be ones that `keep` or `find` returned.

        `answered` lists the subjects, at least one, that got an answer. For each, this batch replaces any earlier one.
        """

    def batches_answering(self, ask: str, subjects: Sequence[str]) -> dict[int, list[str]]:
        """The ids of the fresh batches that answered any of these subjects, each with the subjects that it answered."""

    def batch(self, batch_id: int) -> StoredBatch | None:
        """The batch with this id, however old it is."""
