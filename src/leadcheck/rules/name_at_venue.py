"""Which of a venue's papers of one year bear a name that their titles may not write."""

from __future__ import annotations

from dataclasses import dataclass, field

from leadcheck.biblio import venues
from leadcheck.match import abbreviations, names, publication, thresholds, titles
from leadcheck.match.long_forms import phrase_key
from leadcheck.match.names import Strength
from leadcheck.match.title_heads import HEAD_END
from leadcheck.model import Claim, Paper, asks
from leadcheck.model.question import Answer, Inquiry, ask_all
from leadcheck.rules.kinship import is_same_work
from leadcheck.rules.name_survey import Survey
from leadcheck.rules.programmes import dblp_listings
from leadcheck.text.normalise import spelling_key, transliterate

_PREPRINTS_PLACED = 6  # each is one more title for DBLP to search for


@dataclass
class Findings:
    """What a venue's papers of one year have of a name."""

    bearers: dict[Paper, Paper] = field(default_factory=dict)  # each work that bears it, with its listing there
    hints: list[Paper] = field(default_factory=list)  # the listings that may bear it, though nothing shows that
    programme: Answer[Paper] = field(default_factory=lambda: Answer(complete=False))


def find_at_venue(claim: Claim, survey: Survey, *, with_programme: bool) -> Inquiry[Findings]:
    """Looks for the name's bearers among the venue's papers, by their preprints' titles.

    If none is there, the whole programme may be read: for titles that the name abbreviates, and for its other users.
    """
    findings = Findings()
    preprints = [work for work in survey.bearers if work.is_deposit and _is_of_the_time(claim, work)]
    preprints = preprints[:_PREPRINTS_PLACED]
    answers = yield from ask_all([asks.DBLP_TITLE.about(preprint.title) for preprint in preprints])
    for preprint, answer in zip(preprints, answers, strict=True):
        for listed in publication.as_claimed(claim, answer.records):
            if is_same_work(listed, preprint):
                findings.bearers.setdefault(preprint, listed)
    if with_programme and not findings.bearers:
        answers = yield from ask_all([asks.DBLP_PROGRAMME.about(listing) for listing in dblp_listings(claim)])
        findings.programme = _as_one_programme(claim, answers)
        _add_users_in_programme(findings, survey)
        _add_abbreviated_titles(findings, survey)
    return findings


def _is_of_the_time(claim: Claim, preprint: Paper) -> bool:
    """Whether a preprint may have been posted for the claimed meeting, or just after it."""
    return not claim.year or -1 <= claim.year - preprint.year <= thresholds.PREPRINT_AHEAD_YEARS


def _as_one_programme(claim: Claim, answers: list[Answer[Paper]]) -> Answer[Paper]:
    """The papers that DBLP lists for the meeting. It lists side tracks unevenly, so those are never whole."""
    papers = publication.as_claimed(claim, [paper for answer in answers for paper in answer.records])
    is_whole = bool(papers) and all(answer.complete for answer in answers) and not venues.track(claim.venue)
    failed = next((answer for answer in answers if answer.problem), Answer())
    return Answer(tuple(papers), is_whole, failed.problem, failed.rate_limited)


def _add_users_in_programme(findings: Findings, survey: Survey) -> None:
    """Adds the papers of the programme whose preprints, or whose own titles, do more than mention the name."""
    by_title = {titles.key(paper.title): paper for paper in findings.programme.records}
    for work in survey.owners.at_least(Strength.RELATIVE):
        listed = by_title.get(titles.key(work.title))
        if listed and work in survey.bearers:
            findings.bearers.setdefault(work, listed)
        elif listed:
            findings.hints.append(listed)


def _add_abbreviated_titles(findings: Findings, survey: Survey) -> None:
    """Adds the papers of the programme whose titles the name abbreviates.

    Among thousands of titles some have any initials by chance, so one bears the name only if a paper spells the
    name out in those very words. A title that only starts with them is a hint.
    """
    name, forms = survey.owners.name, set(survey.long_forms.values())
    if not (forms or abbreviations.is_acronym(name)):
        return
    letters = spelling_key(name)
    for listed in findings.programme.records:
        title = transliterate(listed.title)
        parts = [part for part in (title, *HEAD_END.split(title)) if _may_start_with(part, letters)]
        if not parts:
            continue
        is_initials = names.match_name(name, listed).belongs
        if is_initials and not forms.isdisjoint(map(phrase_key, parts)):
            if not any(is_same_work(listed, known) for known in findings.bearers.values()):
                findings.bearers[listed] = listed
        elif is_initials or any(phrase_key(part)[: len(form)] == form for part in parts for form in forms):
            findings.hints.append(listed)


def _may_start_with(phrase: str, letters: str) -> bool:
    """Whether a phrase's first word, with or without an article before it, starts as the letters do."""
    first_words = phrase.lower().split()[:2]
    return any(word.startswith(letters[:1]) for word in first_words)
