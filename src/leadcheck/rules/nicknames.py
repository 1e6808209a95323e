"""Whether a nickname belongs to a record, from more and more evidence."""

from __future__ import annotations

import re

from leadcheck.match import authors, names, ownership, thresholds
from leadcheck.match.introductions import introduced_names, is_set_against
from leadcheck.match.names import Appearance, NameMatch, Strength
from leadcheck.match.uses import exact_uses, split_name
from leadcheck.model import Field, Outcome, Paper, Reason, asks
from leadcheck.model.question import AnyAnswer, Inquiry, ask, text_in
from leadcheck.rules import lookups
from leadcheck.rules.case import Case
from leadcheck.rules.owners import (
    Owners,
    find_owners,
    first_published,
    is_ambiguous,
    is_id_typo,
    is_same_work,
    shared_subject,
)
from leadcheck.text.cues import cue
from leadcheck.text.normalise import spelling_key, transliterate
from leadcheck.text.spelling import pieces

_COMPUTING_FIELDS = ("cs.", "stat.", "eess.", "cmp-lg", "math.OC", "math.NA")


def add_name_match(case: Case, name: str, name_match: NameMatch, proviso: str = "") -> None:
    case.passes(Field.NAME, f"“{name}” {name_match.how}{proviso}.", name_match.quote)


def check_name(case: Case, name: str, record: Paper) -> Inquiry[None]:
    name_match = names.match_name(name, record)
    if name_match.belongs:
        return add_name_match(case, name, name_match)
    if _holds_in_parts(case, name, record):
        return None
    owners = yield from find_owners(name, besides=record, thorough=name_match.strength is Strength.LIKELY)
    for other, own in owners.users:
        if own.belongs and is_same_work(other, record):
            return add_name_match(case, name, own, f" of the version that {other.source} lists")
    rivals = owners.ranked(owners.claimants(record), record, record.arxiv)
    if name_match.strength is Strength.LIKELY:
        return _settle_likely(case, name, record, name_match, owners, rivals)
    is_sure = name_match.strength is Strength.SIBLING or bool(rivals and _leaves_no_doubt(name, record, name_match))
    missing: list[AnyAnswer] = []
    # DBLP keeps a preprint under its first title, so a rare name that was once this paper's would have shown above.
    if not (
        is_sure and name_match.strength is Strength.NONE and names.is_distinctive(name) and not owners.index_missing
    ):
        record, missing = yield from lookups.with_earlier_versions(record)
        if (former := names.match_name(name, record)).belongs:
            return add_name_match(case, name, former, " of an earlier version")
        # No catalog has former titles; with a sure owner elsewhere, that does not hold the verdict up.
        missing = [answer for answer in missing if not (is_sure and answer.from_catalog)]
    if not is_sure:
        missing += owners.missing
    if not is_sure and record.arxiv and not missing:
        text = yield from ask(asks.ARXIV_TEXT, record.arxiv)
        if (yield from _holds_by_further_evidence(case, name, record, text_in(text), owners, rivals)):
            return None
        missing += [text] if text.problem else []
        if (in_paper := names.in_text(name, text_in(text), "the paper's text")).strength > name_match.strength:
            name_match = NameMatch(Strength.MENTION, "is only mentioned in the text", in_paper.quote)
    case.candidates += rivals or owners.ranked(owners.at_least(Strength.LIKELY, besides=record), record, record.arxiv)
    case.is_ambiguous = is_ambiguous(rivals, record.arxiv, record)
    if missing and name_match.strength is not Strength.SIBLING:
        return case.unanswered(Field.NAME, *missing)
    return _conclude(case, name, record, name_match, rivals, owners)


def _holds_by_further_evidence(
    case: Case, name: str, record: Paper, text: str, owners: Owners, rivals: list[Paper]
) -> Inquiry[bool]:
    in_paper = names.in_text(name, text, "the paper's text")
    # A whole paper has many sentences that sound like an introduction; an established name is never its own.
    is_established = any(
        first_published(rival) < first_published(record) and not _may_be_namesake(name, record, rival)
        for rival in rivals
    )
    is_established |= not rivals and owners.uses_before(record) >= thresholds.EARLIER_USES
    if in_paper.belongs and not is_established:
        add_name_match(case, name, in_paper)
        return True
    return _holds_by_affiliation(case, name, record, text) or (
        not rivals and (yield from _holds_by_readme(case, name, record))
    )


def _conclude(case: Case, name: str, record: Paper, name_match: NameMatch, rivals: list[Paper], owners: Owners) -> None:
    said = f"This is “{record.title}”. “{name}” {name_match.how}"
    maker = _split_maker(name, record)
    is_echoed = name_match.strength is Strength.NONE and not names.own_name(record) and names.is_echoed(name, record)
    may_share = name_match.strength is Strength.NONE and (
        is_echoed or all(_may_be_namesake(name, record, each) for each in rivals)
    )
    # A paper has not taken its name from a later one, though a revision may compare with that one.
    had_it_first = _spells(record, name) and all(first_published(record) < first_published(rival) for rival in rivals)
    is_contested = bool(rivals) and name_match.strength is not Strength.SIBLING
    if is_contested and (may_share or had_it_first):
        detail = f"{said}. {rivals[0].describe()} bears the name, but two works may share one."
        case.doubts(Field.NAME, Reason.AMBIGUOUS, detail)
    elif is_contested and _is_in_stated_title(case, name):
        case.doubts(
            Field.NAME, Reason.AMBIGUOUS, f"{said}. The lead's title fits, but {rivals[0].describe()} bears the name."
        )
    elif name_match.strength is Strength.SIBLING or rivals:
        owner = f"; it belongs to {rivals[0].describe()}" if rivals else ""
        case.fails(Field.NAME, Reason.WRONG_WORK, f"{said}{owner}.", name_match.quote, name, record.title)
    elif name_match.strength is Strength.NONE and _is_of_another_field(name, record):
        detail = f"{said}, and the paper is in another field ({record.categories[0]})."
        case.fails(Field.NAME, Reason.WRONG_WORK, detail, record.title, name, record.title)
    elif owners.index_missing:
        case.unanswered(Field.NAME, *owners.index_missing)
    elif maker and cue("makers").fullmatch(maker[0]):
        case.doubts(
            Field.NAME,
            Reason.WEAK_MATCH,
            f"The name fits, but nothing shows {maker[0]} to be the maker.",
            maker[1].quote,
        )
    else:
        case.doubts(Field.NAME, Reason.WEAK_MATCH, f"{said}, and no other work was found to own it.", name_match.quote)


def _is_in_stated_title(case: Case, name: str) -> bool:
    """Title and ID agree and the title has the name, so the name may only say what the paper is cited for."""
    is_confirmed = any(check.field == Field.TITLE and check.outcome is Outcome.PASS for check in case.checks)
    return is_confirmed and bool(exact_uses(name, transliterate(case.claim.title)))


def _spells(record: Paper, name: str) -> bool:
    text = transliterate(f"{record.title}. {record.abstract}")
    uses = (use for use in exact_uses(name, text) if text[use.start : use.end] == transliterate(name))
    return any(not is_set_against(text, use) for use in uses)


def _leaves_no_doubt(name: str, record: Paper, name_match: NameMatch) -> bool:
    """Given another owner. A paper with no name of its own may use a short or common one in its text alone."""
    return name_match.strength is not Strength.NONE or names.is_distinctive(name) or bool(names.own_name(record))


def _may_be_namesake(name: str, record: Paper, rival: Paper) -> bool:
    """A short name on a paper with none of its own, whose other owner is no slip of the ID and on another subject."""
    others = (own for own in (names.own_name(record), *introduced_names(record.abstract)) if own)
    is_shared = not names.is_distinctive(name) and all(spelling_key(name) in spelling_key(own) for own in others)
    return is_shared and not is_id_typo(record.arxiv, rival) and shared_subject(record, rival) < thresholds.SAME_SUBJECT


def _are_related(one: Paper, other: Paper) -> bool:
    is_same_repo = {*map(str.lower, ownership.linked_repos(one))} & {*map(str.lower, ownership.linked_repos(other))}
    return bool(is_same_repo) or authors.overlap(one.authors, other.authors) > 0


def _settle_likely(
    case: Case, name: str, record: Paper, name_match: NameMatch, owners: Owners, rivals: list[Paper]
) -> None:
    is_shared = not names.is_distinctive(name) and not names.own_name(record)
    # A name that is written nowhere in this record yields to any work that does write it.
    yields_to_any = name_match.appearance is Appearance.DERIVED and not is_shared
    elders = [rival for rival in rivals if yields_to_any or first_published(rival) <= first_published(record)]
    may_share = is_shared and (
        name_match.appearance is Appearance.DERIVED or all(_may_be_namesake(name, record, each) for each in elders)
    )
    if name_match.appearance is Appearance.SHARED:
        relatives = [elder for elder in elders if _are_related(record, elder)]
        elders = relatives or [each for each in elders if shared_subject(record, each) >= thresholds.CLOSE_SUBJECT]
        may_share = not relatives
    if elders:
        case.candidates += elders
        case.is_ambiguous = is_ambiguous(elders, record.arxiv, record)
        detail = f"“{name}” {name_match.how}, but it belongs to {elders[0].describe()}."
        if may_share:
            case.doubts(Field.NAME, Reason.AMBIGUOUS, detail, name_match.quote)
        else:
            case.fails(Field.NAME, Reason.WRONG_WORK, detail, name_match.quote, name, record.title)
    elif owners.missing or owners.index_missing:
        case.unanswered(Field.NAME, *owners.missing, *owners.index_missing)
    elif owners.uses_before(record) >= thresholds.EARLIER_USES:
        case.doubts(
            Field.NAME,
            Reason.WEAK_MATCH,
            f"“{name}” {name_match.how}, but earlier papers already use it.",
            name_match.quote,
        )
    else:
        add_name_match(case, name, name_match, ", and no earlier work owns it")


def _split_maker(name: str, record: Paper) -> tuple[str, NameMatch] | None:
    parts = re.match(r"(\w+)(?:['’]s)?[ -](.+)", name)
    name_match = names.match_name(parts[2], record) if parts else NameMatch(Strength.NONE)
    return (parts[1], name_match) if parts and name_match.belongs else None


def _holds_in_parts(case: Case, name: str, record: Paper) -> bool:
    """`Maker Name` where the record shows the maker, and `Name 7B` where it shows the size."""
    if split := _split_maker(name, record):
        maker, name_match = split
        accounts = [repo.partition("/")[0] for repo in ownership.linked_repos(record)]
        if any(ownership.is_login_of(maker, each, is_organisation=True) for each in (*accounts, *record.authors)):
            add_name_match(case, name, name_match, f", and the record shows {maker} as its maker")
            return True
    if size := split_name(name).size:
        family = re.sub(rf"(?i)[\s_-]?{re.escape(size)}$", "", transliterate(name))
        name_match = names.match_name(family, record)
        if name_match.belongs and re.search(
            rf"(?i)(?<![\d.]){re.escape(size[:-1])} ?(?:{size[-1]}\b|[bm]illion)", record.abstract
        ):
            add_name_match(case, name, name_match, f", and the abstract has the size {size.upper()}")
            return True
    return False


def _holds_by_affiliation(case: Case, name: str, record: Paper, text: str) -> bool:
    split = _split_maker(name, record)
    front = re.split(r"(?i)\babstract\b", text[:3000])[0]
    if split and cue("makers").fullmatch(split[0]) and exact_uses(split[0], transliterate(front)):
        add_name_match(case, name, split[1], f", and the paper's first page names {split[0]}")
        return True
    return False


def _holds_by_readme(case: Case, name: str, record: Paper) -> Inquiry[bool]:
    repos = yield from ask(asks.REPO_NAME, name)
    holders = ownership.serious(ownership.holders(repos.records, name))
    if len(holders) != 1 or not repos.complete:
        return False
    readme = yield from ask(asks.README, holders[0].full_name)
    if not ownership.cited_as_own(text_in(readme), record.arxiv):
        return False
    case.passes(
        Field.NAME,
        f"“{name}” is the repo {holders[0].full_name}, whose README cites this paper as its own.",
        record.arxiv,
    )
    return True


def _is_of_another_field(name: str, record: Paper) -> bool:
    is_computing = any(cue("computing").fullmatch(part) for part in pieces(name))
    return (
        is_computing and bool(record.categories) and not any(c.startswith(_COMPUTING_FIELDS) for c in record.categories)
    )
