"""Words that may be a claim and may be description. The record bears them out, or they are left to a person."""

from __future__ import annotations

from collections.abc import Sequence

from leadcheck.biblio.identifiers import SCHEMES, issuer_of
from leadcheck.match import names, ownership, titles
from leadcheck.match.author_names import same_person
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, Field, Locator, Mention, Page, Paper, Reason, Repo, Verdict
from leadcheck.model.question import Inquiry
from leadcheck.rules import name_proofs
from leadcheck.rules.case import Case
from leadcheck.rules.nicknames import check_name
from leadcheck.text.normalise import spelling_key
from leadcheck.text.ordinary import is_proper_name

# A phrase describes a work when the title and abstract have this share of its words. An invented title on the same
# subject shares about half.
FAIR_DESCRIPTION_SHARE = 0.75
_NAME_WORDS = 3  # a longer phrase is no name


def is_fair_description(words: str, paper: Paper) -> bool:
    """Whether a phrase that is not the paper's title says little that its title and abstract don't."""
    is_miswritten_title = titles.fit(words, paper, strict=False) is Fit.NEAR
    return not is_miswritten_title and titles.shared_share(words, paper) >= FAIR_DESCRIPTION_SHARE


def author_called(name: str, paper: Paper) -> str:
    """The author of the paper who goes by this name, or ""."""
    return next((author for author in paper.authors if same_person(name, author)), "")


def check_leftover(case: Case, words: str, paper: Paper) -> Inquiry[None]:
    """Looks for some words among the paper's titles, authors, venues and names."""
    is_name = len(words.split()) <= _NAME_WORDS and is_proper_name(words)
    if titles.fit(words, paper, strict=False) >= Fit.SHORTENED:
        case.add_pass(Field.TITLE, f"“{words}” is the title, or most of it.", paper.title)
    elif is_name and (author := author_called(words, paper)):
        case.add_pass(Field.AUTHORS, f"{paper.source} lists {author} among the authors.")
    elif _is_part_of(words, (paper.venue, *paper.other_venues, *([] if is_name else [paper.title]))):
        case.add_pass(Field.CLAIM, f"“{words}” is part of the title or the venue that {paper.source} has.")
    elif is_name:
        yield from check_mention(case, Mention((words,)), paper)
    elif is_fair_description(words, paper):
        case.add_pass(Field.CLAIM, f"“{words}” is not the title, but the title and abstract have most of its words.")
    else:
        detail = f"“{words}” may be a title or only a description; the work is “{paper.title}”."
        case.add_doubt(Field.CLAIM, Reason.WEAK_MATCH, detail)


def _is_part_of(words: str, texts: Sequence[str]) -> bool:
    return bool(titles.key(words)) and any(titles.key(words) in titles.key(text) for text in texts)


def check_mention(case: Case, mention: Mention, paper: Paper) -> Inquiry[None]:
    """Checks that one of the names that a sentence uses is the paper's, or that of a paper cited with it."""
    papers = [paper]
    for stored in mention.cited_with:
        locator = Locator(*stored.split(":", 1))
        if locator.scheme in SCHEMES:
            answer = yield from issuer_of(locator).look_up(locator.value)
            if answer.problem:
                case.add_unanswered(Field.NAME, answer)
                return
            papers += answer.records[:1]

    # What the records themselves show costs no request.
    for name, cited in ((name, cited) for name in mention.names for cited in papers):
        whose = "" if cited is paper else f" of {cited.describe()}, which is cited with it"
        if (name_match := names.match_name(name, cited)).belongs:
            case.checks.append(name_proofs.passed(name, name_match, whose))
            return
        if author_called(name, cited):
            case.add_pass(Field.AUTHORS, f"{name} is an author{whose}.")
            return

    trials = []
    for name in mention.names:
        trials.append(Case(Claim(name=name, inferred=True), case.context))
        yield from check_name(trials[-1], name, paper)
        if trials[-1].verdict is Verdict.VERIFIED:
            case.checks += trials[-1].checks
            return
    undecided = [trial for trial in trials if trial.verdict is Verdict.UNCHECKED]
    case.checks += (undecided or trials)[0].checks


def check_words_of_other_work(case: Case, alternatives: Sequence[str], work: Repo | Page) -> None:
    """Looks for any one of some names in a repo's name and description, or in a page's text."""
    if not any(len(words.split()) <= _NAME_WORDS and is_proper_name(words) for words in alternatives):
        case.add_remark(Field.CLAIM, f"“{alternatives[0]}” is taken for description, and was not checked.")
        return
    is_repo = isinstance(work, Repo)
    text = f"{work.full_name} {work.description}" if isinstance(work, Repo) else f"{work.url} {work.title} {work.text}"
    for name in alternatives:
        if spelling_key(name) in spelling_key(text) or (isinstance(work, Repo) and ownership.holds_name(work, name)):
            case.add_pass(Field.NAME, f"“{name}” is in the {'name or description of the repo' if is_repo else 'page'}.")
            return
    case.add_doubt(Field.NAME, Reason.WEAK_MATCH, f"Nothing in {work.describe()} shows it to be “{alternatives[0]}”.")
