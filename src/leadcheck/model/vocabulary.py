"""The closed sets of words that the ledger and the JSON output use. Their values are released."""

from enum import StrEnum


class Verdict(StrEnum):
    """What became of a lead."""

    VERIFIED = "verified"
    REJECTED = "rejected"
    REVIEW = "review"
    UNCHECKED = "unchecked"


# The order in which leads are shown.
WORST_FIRST = (Verdict.REJECTED, Verdict.REVIEW, Verdict.UNCHECKED, Verdict.VERIFIED)


class Basis(StrEnum):
    """What a verdict rests on."""

    PRIMARY = "primary"
    CATALOG = "catalog"
    HUMAN = "human"


class Outcome(StrEnum):
    """How one check came out."""

    PASS = "pass"
    FAIL = "fail"
    DOUBT = "doubt"
    UNKNOWN = "unknown"  # a source did not answer
    WARN = "warn"
    INFO = "info"


class Reason(StrEnum):
    """Why a lead got its verdict, or a check its outcome. docs/verdicts.md explains each."""

    NONE = ""
    MATCH = "match"
    EXISTS_ONLY = "exists-only"
    ACCEPTED = "accepted"
    NO_SUCH_ID = "no-such-id"
    WRONG_WORK = "wrong-work"
    WRONG_TITLE = "wrong-title"
    WRONG_YEAR = "wrong-year"
    WRONG_VENUE = "wrong-venue"
    WRONG_AUTHORS = "wrong-authors"
    NOT_OFFICIAL = "not-official"
    NOT_LOCATED = "not-located"
    RETRACTED = "retracted"
    WITHDRAWN = "withdrawn"
    LISTED = "listed"
    DECIDED = "decided"
    AMBIGUOUS = "ambiguous"
    WEAK_MATCH = "weak-match"
    NO_LOCATOR = "no-locator"
    UNCONFIRMED_VENUE = "unconfirmed-venue"
    NOT_INDEXED = "not-indexed"
    NOT_FETCHED = "not-fetched"
    UNREADABLE = "unreadable"
    UNREACHABLE = "unreachable"
    RATE_LIMITED = "rate-limited"
    NEW = "new"
    CHANGED = "changed"
    TAMPERED = "tampered"
    TERM_NOT_FOUND = "term-not-found"
    NOT_CHECKABLE = "not-checkable"


class Field(StrEnum):
    """What a check is about."""

    ARXIV = "arxiv"
    DOI = "doi"
    IDENTIFIER = "identifier"  # of a scheme that has no field of its own
    REPO = "repo"
    URL = "url"
    NAME = "name"
    TITLE = "title"
    AUTHORS = "authors"
    VENUE = "venue"
    YEAR = "year"
    OWNER = "owner"
    STATUS = "status"
    PAGES = "pages"  # and the volume
    TERM = "term"
    CLAIM = "claim"  # the lead as a whole, where it claims nothing but an identifier
    LINE = "line"  # the text that the lead was read from
    LEAD = "lead"  # the lead's place in its file or in the ledger
    DECISION = "decision"


class SpanRole(StrEnum):
    """What a stretch of a lead file was read as."""

    NAME = "name"
    TITLE = "title"
    AUTHORS = "authors"
    VENUE = "venue"
    YEAR = "year"
    OWNER = "owner"
    LOCATOR = "locator"
    LEFTOVER = "leftover"
    NOTE = "note"


class ClaimKind(StrEnum):
    """What sort of work a lead claims, where that is not a paper."""

    NONE = ""
    REPO = "repo"
    PAGE = "page"
    UNINDEXED = "unindexed"  # a book, thesis or report, which the indexes of papers would not hold
    BOOK = "book"  # an informal entry that calls itself one
    MODEL = "model"  # its maker's own, wherever it is kept
    DATASET = "dataset"
    HUB = "hub"  # a model or a data set that is said to be on the Hugging Face Hub
    HUB_MODEL = "hub-model"
    HUB_DATASET = "hub-dataset"


# The kinds that are looked for on the Hugging Face Hub.
HUB_KINDS = (ClaimKind.MODEL, ClaimKind.DATASET, ClaimKind.HUB, ClaimKind.HUB_MODEL, ClaimKind.HUB_DATASET)


class Kind(StrEnum):
    """What sort of thing a record describes."""

    NONE = ""
    PREPRINT = "preprint"
    CONFERENCE = "conference"
    JOURNAL = "journal"
    BOOK = "book"
    OTHER = "other"
    REPO = "repo"
    PAGE = "page"
    OWNER = "owner"  # an account on a code host


class Status(StrEnum):
    """What has happened to a work since it appeared."""

    NONE = ""
    WITHDRAWN = "withdrawn"
    RETRACTED = "retracted"
    ARCHIVED = "archived"
    SUBMITTED = "submitted"  # sent to a venue, and not accepted


class Role(StrEnum):
    """How much a source's word counts."""

    ISSUER = "issuer"  # it published the work or issued its identifier, and so has the last word
    INDEX = "index"  # it lists what others publish, and knows nothing of abstracts or retractions
    AGGREGATOR = "aggregator"  # it merges records by machine: it may point to a work, and never rejects a lead


class Level(StrEnum):
    """How much a finding weighs. Only an error fails the gate."""

    ERROR = "error"
    WARNING = "warning"
    NOTE = "note"


class Action(StrEnum):
    """What a person did about a lead."""

    ACCEPT = "accept"
    REJECT = "reject"
    UNDO = "undo"
