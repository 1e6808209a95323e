"""Whether a record is the work that a lead names: by its title, then by each of its names."""

from __future__ import annotations

from leadcheck.match import names, thresholds, titles
from leadcheck.match.titles import Fit
from leadcheck.model import Field, Paper, Reason
from leadcheck.model.question import AnyAnswer, Inquiry
from leadcheck.rules import lookups
from leadcheck.rules.case import Case
from leadcheck.rules.nicknames import add_name_match, check_name
from leadcheck.rules.owners import is_same_work
from leadcheck.rules.searches import find_title
from leadcheck.text.normalise import content_words


def check_identity(case: Case, record: Paper) -> Inquiry[None]:
    claim = case.claim
    if claim.title:
        yield from _check_title(case, record)
    for name in (claim.name, *claim.aliases):
        if name and name != claim.title and not case.has_failed:
            yield from check_name(case, name, record)


def _check_title(case: Case, record: Paper) -> Inquiry[None]:
    claim, title = case.claim, case.claim.title
    fit = titles.fit(title, record, strict=claim.strict)
    missing: list[AnyAnswer] = []
    if fit is Fit.SAME:
        return case.passes(Field.TITLE, f"The title is the one that {record.source} has.", record.title)
    if not claim.strict and (name_match := names.match_name(title, record)).belongs:
        return add_name_match(case, title, name_match)
    if fit is not Fit.SHORTENED:
        record, missing = yield from lookups.with_earlier_versions(record)
        fit = titles.fit(title, record, strict=claim.strict)
    if fit is Fit.SAME:
        return case.passes(Field.TITLE, "The title is that of an earlier version.", title)
    search = yield from find_title(case, title, wide=fit is Fit.OTHER and not claim.strict)
    if twin := next((other for other in search.same if is_same_work(other, record)), None):
        return case.passes(Field.TITLE, f"The title is that of the version that {twin.source} lists.", twin.title)
    if search.same:
        case.candidates += search.same
        detail = f"The identifier is that of “{record.title}”; the title is that of {search.same[0].describe()}."
        return case.fails(Field.TITLE, Reason.WRONG_WORK, detail, record.title, title, record.title)
    # The search only looks for a rival, and a verdict from a catalog is checked again with a network.
    if fit is Fit.SHORTENED and search.missing and all(answer.from_catalog for answer in search.missing):
        return case.passes(Field.TITLE, "The title is the source's with words left out.", record.title)
    if missing or (search.missing and (fit is not Fit.OTHER or not claim.strict)):
        return case.unanswered(Field.TITLE, *missing, *search.missing)
    if fit is Fit.SHORTENED:
        return case.passes(
            Field.TITLE, "The title is the source's with words left out, and no other work's.", record.title
        )
    return _reject_title(case, record, fit)


def _reject_title(case: Case, record: Paper, fit: Fit) -> None:
    claim, title = case.claim, case.claim.title
    head = names.own_name(Paper(title=title))
    has_right_name = bool(head) and names.match_name(head, record).belongs
    if fit is Fit.NEAR or (has_right_name and claim.strict):
        case.candidates.append(record)
        detail = f"The title has {titles.describe_differences(title, record.title)}."
        return case.fails(Field.TITLE, Reason.WRONG_TITLE, detail, record.title, title, record.title)
    # An informal lead may describe a work instead of quoting its title.
    is_unrelated = titles.shared_share(title, record) < thresholds.UNRELATED_SHARE and not has_right_name
    if claim.strict or (is_unrelated and len(content_words(title)) > thresholds.SHORTENED_WORDS):
        return case.fails(
            Field.TITLE, Reason.WRONG_WORK, f"The identifier is that of “{record.title}”.", "", title, record.title
        )
    case.candidates.append(record)
    return case.doubts(
        Field.TITLE, Reason.WEAK_MATCH, f"“{title}” may describe “{record.title}”, but is not its title."
    )
