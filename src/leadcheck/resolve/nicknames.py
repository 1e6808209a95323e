"""Whether a nickname belongs to a record, from more and more evidence."""

from __future__ import annotations

import re

from leadcheck.cues import cue
from leadcheck.match import names, ownership, thresholds
from leadcheck.match.names import Bond, Tie
from leadcheck.match.uses import exact_uses, split_name
from leadcheck.model import Record
from leadcheck.questions import Answer, Ask, Inquiry, ask
from leadcheck.resolve import lookups
from leadcheck.resolve.case import Case
from leadcheck.resolve.owners import Owners, birth, find_owners
from leadcheck.spelling import pieces
from leadcheck.text import plain

_COMPUTING_FIELDS = ("cs.", "stat.", "eess.", "cmp-lg", "math.OC", "math.NA")


def holds(case: Case, name: str, bond: Bond, proviso: str = "") -> None:
    case.passes("name", f"“{name}” {bond.how}{proviso}.", bond.quote)


def check_name(case: Case, name: str, record: Record) -> Inquiry[None]:
    bond = names.bond(name, record)
    if bond.belongs:
        return holds(case, name, bond)
    if _holds_in_parts(case, name, record):
        return None
    record, missing = yield from lookups.with_earlier_versions(record)
    if (bond := names.bond(name, record)).belongs:
        return holds(case, name, bond, " of an earlier version")
    owners = yield from find_owners(name, besides=record, thorough=bond.tie is Tie.LIKELY)
    rivals = owners.ranked(owners.at_least(Tie.INTRODUCED, besides=record), record, record.arxiv)
    if bond.tie is Tie.LIKELY:
        return _settle_likely(case, name, record, bond, owners, rivals)
    is_sure = bond.tie is Tie.SIBLING or bool(rivals and _leaves_no_doubt(name, record, bond))
    text = Answer(complete=False)
    if not is_sure and record.arxiv and not owners.missing:
        text = yield from ask(Ask.ARXIV_TEXT, record.arxiv)
        in_paper = names.in_text(name, text.text, "the paper's text")
        if in_paper.belongs and not any(
            birth(rival) < birth(record) and names.is_distinctive(name) for rival in rivals
        ):
            return holds(case, name, in_paper)
        if _holds_by_affiliation(case, name, record, text.text):
            return None
        if not rivals and (yield from _holds_by_readme(case, name, record)):
            return None
        bond = max(bond, in_paper, key=lambda each: each.tie) if not in_paper.belongs else bond
    case.candidates += rivals or owners.ranked(owners.at_least(Tie.LIKELY, besides=record), record, record.arxiv)
    case.is_ambiguous = len(rivals) > 1
    # No catalog has former titles; with a sure owner elsewhere, that does not hold the verdict up.
    unanswered = [answer for answer in missing if not (is_sure and answer.from_catalog)]
    unanswered += [*([] if is_sure else owners.missing), *([text] if text.problem else [])]
    if unanswered and bond.tie is not Tie.SIBLING:
        return case.unanswered("name", *unanswered)
    return _conclude(case, name, record, bond, rivals, owners)


def _conclude(case: Case, name: str, record: Record, bond: Bond, rivals: list[Record], owners: Owners) -> None:
    said = f"“{name}” {bond.how}" + ("" if bond.tie is Tie.SIBLING else f" of “{record.title}”")
    if bond.tie is Tie.SIBLING or (rivals and bond.tie < Tie.LIKELY):
        owner = f"; it belongs to {rivals[0].describe()}" if rivals else ""
        case.fails("name", "wrong-work", f"{said}{owner}.", bond.quote, name, record.title)
    elif bond.tie is Tie.NONE and _is_of_another_field(name, record):
        detail = f"{said}, a paper in another field ({record.categories[0]})."
        case.fails("name", "wrong-work", detail, record.title, name, record.title)
    elif owners.index_missing:
        case.unanswered("name", *owners.index_missing)
    else:
        case.doubts("name", "weak-match", f"{said}, and no other work was found to own it.", bond.quote)


def _leaves_no_doubt(name: str, record: Record, bond: Bond) -> bool:
    """Given another owner. A paper with no name of its own may use a short or common one in its text alone."""
    return bond.tie is not Tie.NONE or names.is_distinctive(name) or bool(names.own_name(record))


def _settle_likely(case: Case, name: str, record: Record, bond: Bond, owners: Owners, rivals: list[Record]) -> None:
    is_derived = "abbreviates" in bond.how or "blends" in bond.how
    is_shared = not names.is_distinctive(name)
    elders = [rival for rival in rivals if birth(rival) <= birth(record) or (is_derived and not is_shared)]
    spelled = (other for other, _ in owners.users if plain(name) in plain(f"{other.title} {other.abstract}"))
    earlier = [other for other in spelled if other.source != "DBLP" and birth(other) < birth(record)]
    if elders:
        case.candidates += elders
        case.is_ambiguous = len(elders) > 1
        detail = f"“{name}” {bond.how}, but it belongs to {elders[0].describe()}."
        if is_shared and not names.own_name(record):
            case.doubts("name", "ambiguous", detail, bond.quote)
        else:
            case.fails("name", "wrong-work", detail, bond.quote, name, record.title)
    elif owners.missing or owners.index_missing:
        case.unanswered("name", *owners.missing, *owners.index_missing)
    elif len(earlier) >= thresholds.EARLIER_USES:
        case.doubts("name", "weak-match", f"“{name}” {bond.how}, but earlier papers already use it.", bond.quote)
    else:
        holds(case, name, bond, ", and no earlier work owns it")


def _split_maker(name: str, record: Record) -> tuple[str, Bond] | None:
    parts = re.match(r"(\w+)(?:['’]s)?[ -](.+)", name)
    bond = names.bond(parts[2], record) if parts else Bond(Tie.NONE)
    return (parts[1], bond) if parts and bond.belongs else None


def _holds_in_parts(case: Case, name: str, record: Record) -> bool:
    """`Maker Name` where the record shows the maker, and `Name 7B` where it shows the size."""
    if split := _split_maker(name, record):
        maker, bond = split
        accounts = [repo.partition("/")[0] for repo in ownership.linked_repos(record)]
        if any(ownership.is_login_of(maker, each, is_organisation=True) for each in (*accounts, *record.authors)):
            holds(case, name, bond, f", and the record shows {maker} as its maker")
            return True
    if size := split_name(name).size:
        family = re.sub(rf"(?i)[\s_-]?{re.escape(size)}$", "", plain(name))
        bond = names.bond(family, record)
        if bond.belongs and re.search(
            rf"(?i)(?<![\d.]){re.escape(size[:-1])} ?(?:{size[-1]}\b|[bm]illion)", record.abstract
        ):
            holds(case, name, bond, f", and the abstract has the size {size.upper()}")
            return True
    return False


def _holds_by_affiliation(case: Case, name: str, record: Record, text: str) -> bool:
    split = _split_maker(name, record)
    front = re.split(r"(?i)\babstract\b", text[:3000])[0]
    if split and cue("makers").fullmatch(split[0]) and exact_uses(split[0], plain(front)):
        holds(case, name, split[1], f", and the paper's first page names {split[0]}")
        return True
    return False


def _holds_by_readme(case: Case, name: str, record: Record) -> Inquiry[bool]:
    repos = yield from ask(Ask.REPO_NAME, name)
    holders = ownership.serious(ownership.holders(repos.records, name))
    if len(holders) != 1 or not repos.complete:
        return False
    readme = yield from ask(Ask.README, holders[0].repo)
    if not ownership.cited_as_own(readme.text, record.arxiv):
        return False
    case.passes(
        "name", f"“{name}” is the repo {holders[0].repo}, whose README cites this paper as its own.", record.arxiv
    )
    return True


def _is_of_another_field(name: str, record: Record) -> bool:
    is_computing = any(cue("computing").fullmatch(part) for part in pieces(name))
    return (
        is_computing and bool(record.categories) and not any(c.startswith(_COMPUTING_FIELDS) for c in record.categories)
    )
