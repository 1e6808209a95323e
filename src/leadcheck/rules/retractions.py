"""Whether the work that a lead cites has been retracted or withdrawn. Every kind of lead is checked here."""

from __future__ import annotations

from leadcheck.biblio.preprints import says_withdrawn
from leadcheck.model import Field, Paper, Reason, Role, Status
from leadcheck.model.question import Answer, Inquiry
from leadcheck.rules.case import Case
from leadcheck.rules.cited_versions import cited_versions


def check_retraction(case: Case) -> Inquiry[None]:
    """Rejects a finished case if a version that it cites is retracted or withdrawn.

    Where whoever would know does not answer, the lead stays unchecked.
    """
    versions, missing = yield from cited_versions(case)
    for version in (*versions, *_shown_as_retracted(case)):
        if version.status in (Status.WITHDRAWN, Status.RETRACTED):
            _add_retraction(case, version)
            return
    if any(not answer.from_catalog for answer in missing):
        case.add_unanswered(Field.STATUS, *missing)
    elif missing:
        # A verdict from a catalog is provisional, and is checked again once there is a network.
        case.add_remark(Field.STATUS, "The catalogs can't say whether the work was retracted.")


def _shown_as_retracted(case: Case) -> list[Paper]:
    """The case's own records that show a retraction. PubMed knows of many that publishers never told Crossref of."""
    papers = (work for work in (case.record, case.published) if isinstance(work, Paper))
    return [paper for paper in papers if paper.status is Status.RETRACTED and paper.role is Role.ISSUER]


def _add_retraction(case: Case, version: Paper) -> None:
    if version.role is Role.AGGREGATOR:
        problem = f"Crossref did not answer, and {version.source} alone can't reject a lead as {version.status}"
        case.add_unanswered(Field.STATUS, Answer(problem=problem))
        return
    detail = f"{version.source} shows the work as {version.status}."
    case.add_failure(Field.STATUS, Reason(version.status), detail, says_withdrawn(version.comment, version.abstract))
