"""Whether a record is the work that a lead names: by its title, then by each of its names."""

from __future__ import annotations

from leadcheck.match import names, thresholds, titles
from leadcheck.match.titles import Fit
from leadcheck.model import Field, Paper, Reason
from leadcheck.model.question import Inquiry
from leadcheck.rules import lookups, name_proofs
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.leftovers import author_called, is_fair_description
from leadcheck.rules.nicknames import check_name
from leadcheck.rules.searches import find_title
from leadcheck.text.normalise import content_words, is_title_case


def check_identity(case: Case, record: Paper) -> Inquiry[None]:
    """Checks the lead's title and each of its names against a record, and stops at the first that fails."""
    claim = case.claim
    if claim.title:
        yield from _check_title(case, record)
    for name in (claim.name, *claim.aliases):
        if not name or name == claim.title or case.has_failed:
            continue
        if claim.is_guess(Field.NAME) and (author := author_called(name, record)):
            case.add_pass(Field.AUTHORS, f"{record.source} lists {author} among the authors.")
        else:
            yield from check_name(case, name, record)


def _check_title(case: Case, record: Paper) -> Inquiry[None]:
    """Compares the lead's title with the record's, then with those of its earlier versions."""
    claim, title = case.claim, case.claim.title
    fit = titles.fit(title, record, strict=claim.strict)
    if fit is Fit.SAME:
        case.add_pass(Field.TITLE, f"The title is the one that {record.source} has.", record.title)
        return
    # What an informal lead gives as a title may be the work's name.
    if not claim.strict and (name_match := names.match_name(title, record)).belongs:
        case.checks.append(name_proofs.passed(title, name_match))
        return

    name, colon, subtitle = title.partition(": ")
    if colon and not claim.strict and titles.fit(subtitle, record, strict=True) is Fit.SAME and ":" not in record.title:
        # People put a work's name before a title that lacks it.
        case.add_pass(Field.TITLE, f"After the name, the title is the one that {record.source} has.", record.title)
        yield from check_name(case, name, record)
        return
    may_describe = claim.is_guess(Field.TITLE) and not claim.strict and fit is Fit.OTHER and ":" not in title
    if may_describe and is_fair_description(title, record):
        case.add_pass(Field.CLAIM, f"“{title}” is not the title, but the title and abstract have most of its words.")
        return

    missing: Missing = []
    if fit is not Fit.SHORTENED:
        record, missing = yield from lookups.with_earlier_versions(record)
        fit = titles.fit(title, record, strict=claim.strict)
    if fit is Fit.SAME:
        case.add_pass(Field.TITLE, "The title is that of an earlier version.", title)
    else:
        yield from _check_title_by_search(case, record, fit, missing)


def _check_title_by_search(case: Case, record: Paper, fit: Fit, missing: Missing) -> Inquiry[None]:
    """Searches for a title that is not quite the record's. It may be that of its publication, or of another work."""
    claim, title = case.claim, case.claim.title
    search = yield from find_title(case, title, wide=fit is Fit.OTHER and not claim.strict)
    if version := next((other for other in search.same if is_same_work(other, record)), None):
        case.add_pass(Field.TITLE, f"The title is that of the version that {version.source} lists.", version.title)
        return
    if search.same:
        case.candidates += search.same
        detail = f"The identifier is that of “{record.title}”; the title is that of {search.same[0].describe()}."
        case.add_failure(Field.TITLE, Reason.WRONG_WORK, detail, record.title, title, record.title)
        return

    only_catalogs_missing = bool(search.missing) and all(answer.from_catalog for answer in search.missing)
    # A bibliography's title that is nothing like the record's is wrong, whatever the search would have found.
    is_wrong_anyway = claim.strict and fit is Fit.OTHER
    if fit is Fit.SHORTENED and only_catalogs_missing:
        # The search only looks for a rival, and a verdict from a catalog is checked again with a network.
        case.add_pass(Field.TITLE, "The title is the source's with words left out.", record.title)
    elif missing or (search.missing and not is_wrong_anyway):
        case.add_unanswered(Field.TITLE, *missing, *search.missing)
    elif fit is Fit.SHORTENED:
        case.add_pass(Field.TITLE, "The title is the source's with words left out, and no other work's.", record.title)
    else:
        _check_unknown_title(case, record, fit)


def _check_unknown_title(case: Case, record: Paper, fit: Fit) -> None:
    """Decides whether a title that no work has is the record's miswritten, another work's, or only a description."""
    claim, title = case.claim, case.claim.title
    leading_name = names.own_name(Paper(title=title))
    has_right_name = bool(leading_name) and names.match_name(leading_name, record).belongs
    if fit is Fit.NEAR or (has_right_name and (claim.strict or _has_unrelated_subtitle(title, record))):
        case.candidates.append(record)
        add_wrong_title(case, record)
        return

    # An informal lead may describe a work instead of quoting its title, so only a long and unrelated one is rejected.
    is_unrelated = titles.shared_share(title, record) < thresholds.UNRELATED_SHARE and not has_right_name
    is_long = len(content_words(title)) > thresholds.SHORTENED_WORDS
    if claim.strict or (is_unrelated and is_long):
        detail = f"The identifier is that of “{record.title}”."
        case.add_failure(Field.TITLE, Reason.WRONG_WORK, detail, claimed=title, found=record.title)
    else:
        case.candidates.append(record)
        detail = f"“{title}” may describe “{record.title}”, but is not its title."
        case.add_doubt(Field.TITLE, Reason.WEAK_MATCH, detail)


def _has_unrelated_subtitle(title: str, record: Paper) -> bool:
    """Whether what follows the name is written as a title, and is about something else than the paper."""
    subtitle = title.partition(":")[2].strip()
    is_long = len(content_words(subtitle)) >= thresholds.SHORTENED_WORDS
    return is_long and is_title_case(subtitle) and titles.shared_share(subtitle, record) < thresholds.UNRELATED_SHARE


def add_wrong_title(case: Case, record: Paper) -> None:
    """Rejects the lead's title as a miswriting of the record's, and says which words differ."""
    title = case.claim.title
    detail = f"The title has {titles.describe_differences(title, record.title)}."
    case.add_failure(Field.TITLE, Reason.WRONG_TITLE, detail, record.title, title, record.title)
