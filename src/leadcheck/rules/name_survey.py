"""Who uses a name, around the year in which a lead places it, and whose own it is."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

from leadcheck.match import names, thresholds
from leadcheck.match.long_forms import long_form, phrase_key
from leadcheck.match.names import Appearance, Strength
from leadcheck.model import Claim, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask, ask_all
from leadcheck.model.subjects import NameInYears
from leadcheck.rules.kinship import first_published, is_same_work
from leadcheck.rules.owners import Owners, find_owners
from leadcheck.rules.ranking import rank_owners
from leadcheck.text.normalise import is_coined


@dataclass
class Survey:
    """The papers that use a name, and how much of arXiv's answers came."""

    owners: Owners
    has_all_of_the_time: bool  # no preprint of the years before the meeting was cut off
    has_all: bool  # nor one of any other year

    @cached_property
    def bearers(self) -> list[Paper]:
        """The works that have the name as their own, the likeliest meant first."""
        owners, matches = self.owners, self.owners.matches_by_url()
        introducers = [work for work in owners.claimants() if matches[work.url].belongs]
        likely = [work for work in owners.at_least(Strength.LIKELY) if not matches[work.url].belongs]
        own = [work for work in introducers if matches[work.url].strength is Strength.HEADS or not self._borrows(work)]
        return rank_owners(owners, own + [work for work in likely if self._coins(work)])

    @cached_property
    def long_forms(self) -> dict[Paper, tuple[str, ...]]:
        """For each paper that spells the name out, the key of the words that it gives."""
        spelled = {paper: long_form(self.owners.name, paper) for paper, _ in self.owners.users}
        return {paper: phrase_key(phrase) for paper, phrase in spelled.items() if phrase}

    def _borrows(self, work: Paper) -> bool:
        """Whether an earlier work spells the name out in the same words."""
        own = self.long_forms.get(work)
        return any(form == own and _is_earlier_work(other, work) for other, form in self.long_forms.items())

    def _coins(self, work: Paper) -> bool:
        """Whether a preprint that only seems to bear the name is the first to write it, or to give it this meaning."""
        name = self.owners.name
        is_blend = names.match_name(name, work).appearance is Appearance.BLENDED
        if is_blend or not (work.is_deposit and self.has_all_of_the_time):
            return False
        if not (is_coined(name) or names.is_distinctive(name)):
            return False
        form = self.long_forms.get(work)
        if form and set(form) <= set(phrase_key(work.title)) and not self._borrows(work):
            return True
        writers = (other for other, _ in self.owners.users if self.owners.is_written_in(other))
        return not any(_is_earlier_work(other, work) for other in writers)


def _is_earlier_work(other: Paper, work: Paper) -> bool:
    """Whether another work came first. A listing of the same year may have, as it has no month."""
    if other.is_from_index and not other.arxiv and names.own_name(other):
        is_earlier = other.year <= work.year
    else:
        is_earlier = first_published(other) < first_published(work)
    return is_earlier and not is_same_work(other, work)


def survey_name(claim: Claim) -> Inquiry[Survey]:
    """Searches for the papers of any year that use the lead's name, and for those of its time if that is cut off."""
    owners = yield from find_owners(claim.name, thorough=True)
    has_all = not owners.is_cut_off
    if has_all or not claim.year:
        return Survey(owners, has_all_of_the_time=has_all, has_all=has_all)
    has_all_of_the_time = yield from add_users_before(owners, claim.year)
    return Survey(owners, has_all_of_the_time, has_all=False)


def survey_time(claim: Claim, indexed: Answer[Paper]) -> Inquiry[Survey]:
    """Searches only for the preprints of the lead's time that use its name. `indexed` are the titles that have it."""
    owners = Owners(names.bare_name(claim.name))
    has_all_of_the_time = yield from add_users_before(owners, claim.year)
    owners.add(indexed)
    return Survey(owners, has_all_of_the_time, has_all=False)


def add_users_before(owners: Owners, year: int) -> Inquiry[bool]:
    """Adds the preprints of a year and the few before it that use a name, and returns whether those are all.

    A search that is cut off is made again for each year alone.
    """
    first = year - thresholds.PREPRINT_AHEAD_YEARS
    answers = [(yield from ask(asks.ARXIV_DATED, NameInYears(owners.name, first, year)))]
    owners.add(answers[0])
    if not (answers[0].complete or answers[0].problem):
        each_year = [NameInYears(owners.name, each, each) for each in range(first, year + 1)]
        answers = yield from ask_all([asks.ARXIV_DATED.about(subject) for subject in each_year])
        for answer in answers:
            owners.add(answer)
    owners.missing += [answer for answer in answers if answer.problem]
    return all(answer.is_exhaustive for answer in answers)
