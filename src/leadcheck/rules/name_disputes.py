"""What follows when a name is not plainly the cited paper's: whether another work's claim to it rejects the lead."""

from __future__ import annotations

from dataclasses import dataclass

from leadcheck.match import names, thresholds
from leadcheck.match.introductions import introduced_names, is_set_against
from leadcheck.match.names import Appearance, NameMatch, Strength
from leadcheck.match.uses import exact_uses
from leadcheck.model import Field, Outcome, Paper, Reason
from leadcheck.model.question import Inquiry
from leadcheck.rules import name_proofs
from leadcheck.rules.case import Case, Missing
from leadcheck.rules.kinship import first_published, share_author_or_repo, shared_subject
from leadcheck.rules.owners import Owners
from leadcheck.rules.ranking import is_ambiguous, is_id_typo, rank_owners
from leadcheck.text.cues import cue
from leadcheck.text.data import load_data
from leadcheck.text.normalise import spelling_key, transliterate
from leadcheck.text.spelling import pieces


@dataclass(frozen=True)
class Dispute:
    """A name that a lead gives to a paper, with what is known of who else has it."""

    name: str
    record: Paper  # the paper that the lead cites
    match: NameMatch  # how that paper has the name
    owners: Owners
    rivals: list[Paper]  # the other works that own the name, the likeliest meant first
    is_cut_off: bool = False  # even a search of the paper's own years gave only some of the name's users

    @property
    def has_unsure_rivals(self) -> bool:
        """Whether the rivals may only have taken the name up, from a work that a cut-off search did not show.

        One whose title the name heads has it as its own, whatever else there is.
        """
        matches = self.owners.matches_by_url()
        return self.is_cut_off and not any(matches[rival.url].strength is Strength.HEADS for rival in self.rivals)

    @property
    def is_clear_cut(self) -> bool:
        """Whether the name is so plainly another work's that the paper's text could not change that."""
        if self.match.strength is Strength.SIBLING:
            return True
        if not self.rivals:
            return False
        return self.match.strength is not Strength.NONE or not self.may_be_shared

    @property
    def may_be_shared(self) -> bool:
        """Whether the name is short or common and the paper has none of its own, so that it may use this one too."""
        return not names.is_distinctive(self.name) and not names.own_name(self.record)

    @property
    def is_name_established(self) -> bool:
        """Whether the name was some other work's, or in common use, before the paper appeared."""
        if not self.rivals:
            return self.owners.was_in_use_before(self.record)
        appeared = first_published(self.record)
        return any(first_published(rival) < appeared and not self.may_be_namesake(rival) for rival in self.rivals)

    def may_be_namesake(self, rival: Paper) -> bool:
        """Whether the paper and a rival may have come by the same name independently."""
        if names.is_distinctive(self.name):
            return False
        own_names = filter(None, (names.own_name(self.record), *introduced_names(self.record.abstract)))
        has_another_name = any(spelling_key(self.name) not in spelling_key(own) for own in own_names)
        if has_another_name or is_id_typo(self.record.arxiv, rival):
            return False
        return shared_subject(self.record, rival) < thresholds.SAME_SUBJECT


def check_likely_name(case: Case, dispute: Dispute) -> Inquiry[None]:
    """Passes a name that the paper seems to bear, unless another work has a better claim or the name is older."""
    name, record, match, owners = dispute.name, dispute.record, dispute.match, dispute.owners
    if better := _better_claimants(dispute):
        case.candidates += better
        case.is_ambiguous = is_ambiguous(better, claimed_id=record.arxiv, cited=record)
        detail = f"“{name}” {match.how}, but it belongs to {better[0].describe()}."
        if dispute.has_unsure_rivals or _may_share_likely_name(dispute, better):
            case.add_doubt(Field.NAME, Reason.AMBIGUOUS, detail, match.quote)
        else:
            case.add_failure(Field.NAME, Reason.WRONG_WORK, detail, match.quote, name, record.title)
    elif owners.missing or owners.index_missing:
        case.add_unanswered(Field.NAME, *owners.missing, *owners.index_missing)
    elif owners.was_in_use_before(record):
        detail = f"“{name}” {match.how}, but earlier papers already use it."
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, detail, match.quote)
    elif dispute.is_cut_off and not names.is_distinctive(name):
        detail = f"“{name}” {match.how}, but the search for an earlier owner was cut off."
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, detail, match.quote)
    elif match.appearance is Appearance.BLENDED:
        yield from _check_blend(case, dispute)
    else:
        case.checks.append(name_proofs.passed(name, match, ", and no earlier work owns it"))


def _check_blend(case: Case, dispute: Dispute) -> Inquiry[None]:
    """Doubts a name made of the title's words unless the authors spell it, since that is how a model invents one."""
    proof, missing = yield from name_proofs.by_spelling(dispute.name, dispute.record, dispute.match)
    if proof:
        case.checks.append(proof)
    elif missing:
        case.add_unanswered(Field.NAME, *missing)
    else:
        detail = f"{_finding(dispute)}, but neither the paper nor its repo was found to spell it."
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, detail, dispute.match.quote)


def _better_claimants(dispute: Dispute) -> list[Paper]:
    """The rivals whose claim to the name beats that of a paper which only seems to bear it."""
    record, appearance = dispute.record, dispute.match.appearance
    if appearance.is_derived and not dispute.may_be_shared:
        return dispute.rivals  # a name that is written nowhere in the record yields to any work that does write it
    older = [rival for rival in dispute.rivals if first_published(rival) <= first_published(record)]
    if appearance is not Appearance.SHARED:
        return older
    # The name is that of the paper's repo, or starts the paper's own. Only a work that is close to it can contest that.
    relatives = [rival for rival in older if share_author_or_repo(record, rival)]
    return relatives or [rival for rival in older if shared_subject(record, rival) >= thresholds.CLOSE_SUBJECT]


def _may_share_likely_name(dispute: Dispute, better: list[Paper]) -> bool:
    """Whether the paper may bear the name as well as the works that have a better claim to it."""
    appearance = dispute.match.appearance
    if appearance is Appearance.SHARED:
        return not any(share_author_or_repo(dispute.record, rival) for rival in better)
    if not dispute.may_be_shared:
        return False
    return appearance.is_derived or all(map(dispute.may_be_namesake, better))


def check_unproven_name(case: Case, dispute: Dispute, missing: Missing) -> None:
    """Rejects or doubts a name that nothing shows to be the paper's, and suggests the works that do bear it."""
    record, owners = dispute.record, dispute.owners
    if dispute.rivals:
        case.candidates += dispute.rivals
    else:
        likely = owners.at_least(Strength.LIKELY, besides=record)
        case.candidates += rank_owners(owners, likely, claimed_id=record.arxiv, cited=record)
    case.is_ambiguous = is_ambiguous(dispute.rivals, claimed_id=record.arxiv, cited=record)

    if dispute.match.strength is Strength.SIBLING:
        _add_wrong_work(case, dispute)  # the paper is another version of the name, whatever went unanswered
    elif missing:
        case.add_unanswered(Field.NAME, *missing)
    elif dispute.rivals:
        _check_against_rivals(case, dispute)
    else:
        _check_ownerless_name(case, dispute)


def _finding(dispute: Dispute) -> str:
    """The start of the evidence: what the paper is, and how far it has the name."""
    return f"This is “{dispute.record.title}”. “{dispute.name}” {dispute.match.how}"


def _add_wrong_work(case: Case, dispute: Dispute) -> None:
    owner = f"; it belongs to {dispute.rivals[0].describe()}" if dispute.rivals else ""
    detail = f"{_finding(dispute)}{owner}."
    case.add_failure(Field.NAME, Reason.WRONG_WORK, detail, dispute.match.quote, dispute.name, dispute.record.title)


def _check_against_rivals(case: Case, dispute: Dispute) -> None:
    """Rejects a name that another work owns, unless the lead could be right all the same."""
    rival = dispute.rivals[0].describe()
    if dispute.has_unsure_rivals or _may_share_unwritten_name(dispute) or _had_name_first(dispute):
        detail = f"{_finding(dispute)}. {rival} bears the name, but two works may share one."
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS, detail)
    elif _is_in_confirmed_title(case, dispute.name):
        detail = f"{_finding(dispute)}. The lead's title fits, but {rival} bears the name."
        case.add_doubt(Field.NAME, Reason.AMBIGUOUS, detail)
    else:
        _add_wrong_work(case, dispute)


def _may_share_unwritten_name(dispute: Dispute) -> bool:
    """Whether a name that the paper never writes may be a nickname for it, although other works own that name."""
    if dispute.match.strength is not Strength.NONE:
        return False
    if not names.own_name(dispute.record) and names.is_echoed(dispute.name, dispute.record):
        return True
    return all(map(dispute.may_be_namesake, dispute.rivals))


def _had_name_first(dispute: Dispute) -> bool:
    """Whether the paper writes the name and is older than every rival.

    A paper has not taken its name from a later one. A revision may compare itself with that one, though, so a use
    that sets the name against the paper's own work does not count.
    """
    name, record = dispute.name, dispute.record
    if any(first_published(rival) <= first_published(record) for rival in dispute.rivals):
        return False
    text = transliterate(f"{record.title}. {record.abstract}")
    verbatim = (use for use in exact_uses(name, text) if text[use.start : use.end] == transliterate(name))
    return any(not is_set_against(text, use) for use in verbatim)


def _is_in_confirmed_title(case: Case, name: str) -> bool:
    """Whether the lead's title has passed and has the name, which then may only say what the paper is cited for."""
    is_confirmed = any(check.field == Field.TITLE and check.outcome is Outcome.PASS for check in case.checks)
    return is_confirmed and bool(exact_uses(name, transliterate(case.claim.title)))


def _check_ownerless_name(case: Case, dispute: Dispute) -> None:
    """Doubts a name that no work was found to own. Only a paper from another field altogether rejects it."""
    name, record = dispute.name, dispute.record
    prefix = name_proofs.maker_prefix(name, record)
    if dispute.match.strength is Strength.NONE and _is_computing_name(name) and _is_outside_computing(record):
        detail = f"{_finding(dispute)}, and the paper is in another field ({record.categories[0]})."
        case.add_failure(Field.NAME, Reason.WRONG_WORK, detail, record.title, name, record.title)
    elif dispute.owners.index_missing:
        case.add_unanswered(Field.NAME, *dispute.owners.index_missing)
    elif prefix and prefix.is_known_maker:
        detail = f"The name fits, but nothing shows {prefix.maker} to be the maker."
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, detail, prefix.rest.quote)
    else:
        detail = f"{_finding(dispute)}, and no other work was found to own it."
        case.add_doubt(Field.NAME, Reason.WEAK_MATCH, detail, dispute.match.quote)


def _is_computing_name(name: str) -> bool:
    return any(cue("computing").fullmatch(piece) for piece in pieces(name))


def _is_outside_computing(record: Paper) -> bool:
    """Whether the paper has arXiv categories, and none of them is one in which computing is published."""
    computing = tuple(load_data("rules")["computing_categories"])
    return bool(record.categories) and not any(category.startswith(computing) for category in record.categories)
