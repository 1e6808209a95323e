"""Whether a name belongs to the paper that a lead cites, from more and more costly evidence.

This module has the order of the steps. `name_proofs` has the ways in which a name can be shown to be the paper's, and
`name_disputes` what follows when none of them does.
"""

from __future__ import annotations

from dataclasses import replace

from leadcheck.match import names
from leadcheck.match.names import NameMatch, Strength
from leadcheck.model import Paper, asks
from leadcheck.model.question import Inquiry, ask, text_in
from leadcheck.rules import lookups, name_proofs
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.name_disputes import Dispute, check_likely_name, check_unproven_name
from leadcheck.rules.name_survey import add_users_before
from leadcheck.rules.owners import Owners, find_owners
from leadcheck.rules.ranking import rank_owners


def check_name(case: Case, name: str, record: Paper) -> Inquiry[None]:
    """Checks that a name belongs to a paper, and suggests the name's owners where it does not."""
    # 1. The record itself may show it, which costs no request.
    name_match = names.match_name(name, record)
    if name_match.belongs:
        case.checks.append(name_proofs.passed(name, name_match))
        return
    if proof := name_proofs.by_maker(name, record) or name_proofs.by_size(name, record):
        case.checks.append(proof)
        return

    # 2. Search for the name's owners. One of them may be another version of this paper.
    is_likely = name_match.strength is Strength.LIKELY
    owners = yield from find_owners(name, besides=record, thorough=is_likely)
    is_cut_off = owners.is_cut_off and not (yield from _narrow_search(owners, record))
    if proof := name_proofs.by_other_version(name, record, owners):
        case.checks.append(proof)
        return
    rivals = rank_owners(owners, owners.claimants(besides=record), claimed_id=record.arxiv, cited=record)
    dispute = Dispute(name, record, name_match, owners, rivals, is_cut_off)

    # 3. A name that the record seems to bear passes so long as no older work owns it and, for a blend, it is spelled.
    if is_likely:
        yield from check_likely_name(case, dispute)
        return

    # 4. The paper may have borne the name under an earlier title.
    missing: Missing = []
    if _may_be_former_name(dispute):
        record, missing = yield from lookups.with_earlier_versions(record)
        if proof := name_proofs.by_earlier_title(name, record):
            case.checks.append(proof)
            return
        dispute = replace(dispute, record=record)

    # 5. A name that is plainly another work's is not worth fetching the paper's text for.
    if dispute.is_clear_cut:
        # No catalog has earlier titles, and their lack does not hold up so clear a verdict.
        check_unproven_name(case, dispute, [answer for answer in missing if not answer.from_catalog])
        return

    # 6. The paper's text is the last resort.
    missing += owners.missing
    if record.arxiv and not missing:
        yield from _check_by_full_text(case, dispute)
    else:
        check_unproven_name(case, dispute, missing)


def _narrow_search(owners: Owners, record: Paper) -> Inquiry[bool]:
    """Adds the name's users of the paper's own time to a search that was cut off, and returns whether all came."""
    if not record.year or owners.missing:
        return False
    return (yield from add_users_before(owners, record.year))


def _may_be_former_name(dispute: Dispute) -> bool:
    """Whether the paper's earlier versions are worth fetching.

    DBLP keeps a preprint under its first title. So if a distinctive name had ever been this paper's, the search for
    owners would have shown it.
    """
    is_absent = dispute.is_clear_cut and dispute.match.strength is Strength.NONE
    is_search_whole = not (dispute.owners.index_missing or dispute.is_cut_off)
    index_would_show_it = names.is_distinctive(dispute.name) and is_search_whole
    return not (is_absent and index_would_show_it)


def _check_by_full_text(case: Case, dispute: Dispute) -> Inquiry[None]:
    """Looks for the name in the paper's text, then for a repo of that name which cites the paper as its own."""
    name, record = dispute.name, dispute.record
    answer = yield from ask(asks.ARXIV_TEXT, record.arxiv)
    in_text = names.in_text(name, text_in(answer), "the paper's text")

    # A whole paper has many sentences that sound like an introduction, so they can't win an established name.
    if in_text.belongs and not dispute.is_name_established:
        case.checks.append(name_proofs.passed(name, in_text))
        return
    proof = name_proofs.by_affiliation(name, record, text_in(answer))
    missing: Missing = [answer] if answer.problem else []
    if not proof and not dispute.rivals:
        proof, repos_missing = yield from name_proofs.by_readme(name, record)
        missing += repos_missing
    if proof:
        case.checks.append(proof)
        return

    if in_text.strength > dispute.match.strength:
        dispute = replace(dispute, match=NameMatch(Strength.MENTION, "is only mentioned in the text", in_text.quote))
    check_unproven_name(case, dispute, missing)
