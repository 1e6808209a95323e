"""The frozen, typed values that pass between the stages."""

from leadcheck.model.claim import Claim, Lead, Locator, Mention, Occurrence, Span
from leadcheck.model.finding import Finding
from leadcheck.model.lead_file import Caution, LeadFile, Tally
from leadcheck.model.person import Person
from leadcheck.model.record import Record
from leadcheck.model.result import Check, Judgement, Result
from leadcheck.model.value import Value, digest
from leadcheck.model.vocabulary import (
    Action,
    Basis,
    ClaimKind,
    Field,
    Kind,
    Level,
    Outcome,
    Reason,
    Role,
    SpanRole,
    Status,
    Verdict,
)
from leadcheck.model.works import Account, FullText, HubRepo, Page, Paper, Repo, Work

__all__ = [
    "Account",
    "Action",
    "Basis",
    "Caution",
    "Check",
    "Claim",
    "ClaimKind",
    "Field",
    "Finding",
    "FullText",
    "HubRepo",
    "Judgement",
    "Kind",
    "Lead",
    "LeadFile",
    "Level",
    "Locator",
    "Mention",
    "Occurrence",
    "Outcome",
    "Page",
    "Paper",
    "Person",
    "Reason",
    "Record",
    "Repo",
    "Result",
    "Role",
    "Span",
    "SpanRole",
    "Status",
    "Tally",
    "Value",
    "Verdict",
    "Work",
    "digest",
]
