"""Books, by ISBN or by title and author.

Open Library is edited by anyone and lacks many books. So only two things reject one: an ISBN that can't exist, and an
ISBN that is surely another book's.
"""

from __future__ import annotations

import re
from dataclasses import replace

from leadcheck.biblio.identifiers import isbn
from leadcheck.biblio.identifiers.isbn import ISBN
from leadcheck.match import authors, titles
from leadcheck.match.author_names import last_word, same_person
from leadcheck.match.titles import Fit
from leadcheck.model import Claim, ClaimKind, Field, Paper, Reason, Verdict, asks
from leadcheck.model.question import Answer, Inquiry, ask
from leadcheck.model.subjects import TitleByAuthor
from leadcheck.rules.by_url import check_second_link
from leadcheck.rules.case import Case
from leadcheck.text.normalise import content_words, words

# What a title says of its edition. Matches "Zeta (2nd ed.)" and "Zeta, Third Edition"; does not match "Zeta, Volume 2".
_EDITION = re.compile(r"(?i)[,:.]? [(\[]?(?:\d+(?:st|nd|rd|th)|[a-z]+) (?:edition|edn?\.?)[)\]]?$")
# What parts a title from its subtitle. Matches "Zeta: A Guide" and "Zeta (Acme Series)"; does not match "Zeta, Two".
_BEFORE_SUBTITLE = re.compile(r" ?: | [(—–] ?")
_YEARS_OFF = 1  # a book often comes out in the year before the one that it bears
_FEWEST_TELLING_WORDS = 2  # a shorter name may be a book's initials


def isbns_of(claim: Claim) -> list[str]:
    """Every ISBN that an item gives. A book has one for each binding."""
    return [each.value for part in (claim, *claim.also) for each in part.locators if each.scheme == ISBN.name]


def check_by_isbn(case: Case) -> Inquiry[None]:
    """Checks that each ISBN can exist, and that it is of the book that the lead describes."""
    claim = case.claim
    for number in isbns_of(claim):
        book = yield from _check_exists(case, number)
        if book:
            _check_is_claimed_book(case, number, book, case.record if isinstance(case.record, Paper) else None)
            case.record = case.record or book
    if not isinstance(case.record, Paper) or case.has_failed:
        return
    _check_authors_and_year(case, case.record, is_edition=True)
    if claim.url:
        yield from check_second_link(case, case.record, claim.name)
    if not (claim.name or claim.title or claim.authors or claim.year):
        case.add_exists_only()


def _check_exists(case: Case, number: str) -> Inquiry[Paper | None]:
    """Looks an ISBN up, adds how that went, and returns its edition if Open Library has it."""
    if not isbn.is_valid(number):
        case.add_failure(Field.IDENTIFIER, Reason.NO_SUCH_ID, f"{number} is no ISBN: its check digit is wrong.")
        return None
    answer = yield from ask(asks.BOOK_ISBN, number)
    if answer.problem:
        case.add_unanswered(Field.IDENTIFIER, answer)
        return None
    # That a batch leaves out only what the library lacks is not documented.
    book = answer.record or (yield from ask(asks.BOOK_EDITION, number)).record
    if book:
        case.add_pass(Field.IDENTIFIER, f"Open Library has ISBN {number}.", book.title)
    else:
        detail = f"Open Library does not have ISBN {number}; but it lacks many books."
        case.add_doubt(Field.IDENTIFIER, Reason.NOT_INDEXED, detail)
    return book


def _check_is_claimed_book(case: Case, number: str, book: Paper, first: Paper | None) -> None:
    """Compares an ISBN's book with the lead's title or, if it has none, with the book of its `first` ISBN."""
    claim = case.claim
    title = claim.title or claim.name or (first.title if first else "")
    if not title:
        return
    field = Field.TITLE if claim.title else Field.NAME
    if _has_title(book, title):
        case.add_pass(field, "The book has this title.", book.title)
    elif _is_surely_another(claim, title, book):
        detail = f"ISBN {number} is that of “{book.title}”, not of “{title}”."
        case.add_failure(field, Reason.WRONG_WORK, detail, claimed=title, found=book.title)
    else:
        detail = f"Open Library has ISBN {number} as “{book.title}”, which may or may not be “{title}”."
        case.add_doubt(field, Reason.WEAK_MATCH, detail)


def _main_title(title: str) -> str:
    return _BEFORE_SUBTITLE.split(_EDITION.sub("", title))[0]


def _has_title(book: Paper, title: str) -> bool:
    """Whether the titles are the same but for an edition's number, and for a subtitle that only one of them has."""
    claimed, listed = (titles.key(_EDITION.sub("", each)) for each in (title, book.title))
    return bool(claimed) and (
        claimed in (listed, titles.key(_main_title(book.title))) or listed == titles.key(_main_title(title))
    )


def _is_surely_another(claim: Claim, title: str, book: Paper) -> bool:
    """Whether a book can't be the claimed one under a nickname, in translation, or as one volume of it."""
    is_in_other_script = title.isascii() != book.title.isascii()
    if is_in_other_script or titles.fit(title, book, strict=False) is not Fit.OTHER:
        return False
    if claim.authors and book.authors and not claim.is_guess(Field.AUTHORS):
        return set(map(last_word, claim.authors)).isdisjoint(map(last_word, book.authors))
    may_be_nickname = "book" in words(title) or len(content_words(title)) < _FEWEST_TELLING_WORDS
    return not may_be_nickname and not titles.shared_share(title, book)


def _check_authors_and_year(case: Case, book: Paper, *, is_edition: bool) -> None:
    """Open Library often lists only some authors, in any order, so a difference is left to a person."""
    claim = case.claim
    publishers = set(map(titles.key, book.other_venues))  # an informal entry lists one as if it were an author
    people = [name for name in claim.authors if titles.key(name) not in publishers]
    unlisted = [name for name in people if not any(same_person(name, other) for other in book.authors)]
    if unlisted:
        detail = f"Open Library does not list {', '.join(unlisted)} among the authors; its lists may be partial."
        case.add_doubt(Field.AUTHORS, Reason.WEAK_MATCH, detail)
    elif people:
        case.add_pass(Field.AUTHORS, "Open Library lists each claimed author.", ", ".join(book.authors))
    if claim.year:
        _check_year(case, book, is_edition=is_edition)


def _check_year(case: Case, book: Paper, *, is_edition: bool) -> None:
    """Checks the year against an edition's, or against those of all the editions of a work."""
    year = case.claim.year
    closest = min((book.year, *book.years), key=lambda each: abs(each - year))
    knows_only_first_edition = not is_edition and not book.years
    if abs(closest - year) <= _YEARS_OFF:
        case.add_pass(Field.YEAR, f"Open Library has an edition of {closest}.")
    elif knows_only_first_edition and 0 < book.year < year <= case.context.today.year:
        case.add_pass(Field.YEAR, f"The book first appeared in {book.year}, so {year} may be a later edition's year.")
    else:
        nearest = f"the nearest is of {closest}" if closest else "it gives no date"
        case.add_doubt(Field.YEAR, Reason.WEAK_MATCH, f"Open Library shows no edition of {year}; {nearest}.")


def check_by_book_title(case: Case) -> Inquiry[None]:
    """Checks a lead that calls itself a book, and has no ISBN."""
    answer = yield from _search(case.claim)
    if answer.problem:
        case.add_unanswered(Field.TITLE, answer)
    elif answer.records:
        _check_found(case, answer.records)
    else:
        detail = "Open Library has no book with this title and author; but it lacks many books."
        case.add_doubt(Field.TITLE, Reason.NOT_INDEXED, detail)


def check_as_book(case: Case) -> Inquiry[None]:
    """Tries a lead that the search among papers left open as a book. If it is none, the case stays as it is."""
    if not _may_be_book(case):
        return
    answer = yield from _search(case.claim)
    if answer.records:
        case.checks, case.candidates, case.record, case.published = [], [], None, None
        _check_found(case, answer.records)
    elif answer.problem:
        case.add_remark(Field.TITLE, f"It was not looked for among books: {answer.problem}.")
    else:
        case.add_remark(Field.TITLE, "Open Library has no such book either.")


def _may_be_book(case: Case) -> bool:
    claim = case.claim
    if claim.venue or claim.locator or case.verdict is Verdict.VERIFIED:
        return False
    if claim.kind == ClaimKind.UNINDEXED:
        return not case.has_failed
    return bool(claim.authors) and not claim.kind and case.record is None


def _search(claim: Claim) -> Inquiry[Answer[Paper]]:
    """The books that have the claimed title and one of the claimed authors."""
    title = claim.title or claim.name
    author = last_word(claim.authors[0]) if claim.authors else ""
    answer = yield from ask(asks.BOOK_TITLE, TitleByAuthor(_main_title(title), author))
    books = tuple(
        book
        for book in answer.records
        if _has_title(book, title) and (not claim.authors or authors.overlap(claim.authors, book.authors))
    )
    return answer if answer.problem else Answer(books)


def _check_found(case: Case, books: tuple[Paper, ...]) -> None:
    """Checks the lead against the book that fits it best. Open Library often has one book as several works."""
    if not case.claim.authors:
        case.candidates += books
        detail = f"A title alone does not identify a book; the likeliest is {books[0].describe()}."
        case.add_doubt(Field.TITLE, Reason.NO_LOCATOR, detail)
        return
    trials = [Case(case.claim, case.context, record=book) for book in books]
    for trial, book in zip(trials, books, strict=True):
        trial.add_pass(Field.TITLE, "Open Library has a book with this title.", book.title)
        _check_authors_and_year(trial, book, is_edition=False)
    best = next((trial for trial in trials if trial.verdict is Verdict.VERIFIED), trials[0])
    case.record = best.record
    if isinstance(best.record, Paper) and case.claim.year in best.record.years:
        case.record = replace(best.record, year=case.claim.year)  # the cited edition is the one to export
    case.checks += best.checks
