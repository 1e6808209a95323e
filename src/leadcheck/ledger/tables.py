"""The database's tables. A change here needs a migration in migrations/versions."""

from sqlmodel import Field, SQLModel


class Run(SQLModel, table=True):
    """One command that wrote to the ledger."""

    id: int | None = Field(default=None, primary_key=True)
    started_at: str
    command: str
    version: str


class LeadRow(SQLModel, table=True):
    """A lead's current verdict. `line` is its line in the committed files."""

    __tablename__ = "lead"
    file: str = Field(primary_key=True)
    key: str = Field(primary_key=True)
    verdict: str
    line: str
    batches: str  # JSON: the batches that the verdict rests on; null where it came from elsewhere
    judged_on: str
    retired: bool


class FileRow(SQLModel, table=True):
    """A lead file or chapter as the last run saw it."""

    __tablename__ = "file"
    label: str = Field(primary_key=True)
    sha256: str
    is_chapter: bool
    pending: bool  # promoted, but its committed files may not have been written yet


class ReplyRow(SQLModel, table=True):
    """A service's raw reply to one request."""

    __tablename__ = "reply"
    id: int | None = Field(default=None, primary_key=True)
    request_key: str = Field(index=True)
    url: str
    status: int
    content_type: str
    fetched_at: str
    sha256: str
    body: bytes  # compressed with zlib


class Batch(SQLModel, table=True):
    """Questions that were put to a source together, and the replies that answered them."""

    id: int | None = Field(default=None, primary_key=True)
    ask: str
    subjects: str  # JSON
    replies: str  # JSON: reply ids by request key
    fetched_at: str


class Asked(SQLModel, table=True):
    """The latest batch that answered a question."""

    ask: str = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    batch_id: int


class Event(SQLModel, table=True):
    """The audit trail. Each hash covers the event and the hash before it."""

    id: int = Field(primary_key=True)
    run_id: int
    at: str
    kind: str
    file: str
    key: str = Field(index=True)
    payload: str
    hash: str


class Head(SQLModel, table=True):
    """Where the trail ends, so that a dropped last event is noticed too."""

    id: int = Field(primary_key=True)
    events: int
    hash: str
    last_reply: int
