"""Collecting what an item says of one work, and making a claim of it in which nothing is dropped."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from leadcheck import limits
from leadcheck.biblio import venues
from leadcheck.biblio.identifiers import names_paper
from leadcheck.biblio.identifiers.hub import HUB, HUB_ID, repo_at
from leadcheck.biblio.identifiers.isbn import ISBN
from leadcheck.model import Claim, ClaimKind, Field, Locator, Mention, Span, SpanRole
from leadcheck.model.claim import SCHEME_FIELDS
from leadcheck.reading.extraction.kinds import KindPhrase
from leadcheck.reading.traced import Mark, TracedText
from leadcheck.text.display import shorten
from leadcheck.text.normalise import collapse_spaces, spelling_key


class _Statement(NamedTuple):
    """One thing that the item says: some fields of a claim, of which `main` is the one that it is about."""

    main: str
    fields: dict[str, Any]
    is_guess: bool


class Repeat(NamedTuple):
    """What a reference leaves for an earlier one to say: its authors, or the whole work."""

    is_whole: bool
    author: str = ""  # the family name that the earlier one opens with; with none, it is the one just above


@dataclass(eq=False)
class Draft:
    """What one item says of one work.

    The first sure statement about a field fills that field of the claim. Any other that differs becomes one of the
    claim's `also`, so it is checked too. `is_guess` marks a reading that may not be what the writer meant: it can send
    the lead to review, and can't reject it.
    """

    kind: ClaimKind = ClaimKind.NONE
    strict: bool = False  # a bibliography entry, which is held to the whole title and author list
    listed: bool = False
    is_from_prose: bool = False
    is_part_of_book: bool = False  # a chapter or a paper, so an ISBN beside it is that of its container
    kind_phrase: KindPhrase = field(default_factory=KindPhrase)
    unreadable: str = ""
    volume: str = ""
    pages: str = ""
    wording: str = ""  # the item's own words, kept where they could be parted into fields in another way
    repeat: Repeat | None = None
    locators: list[Locator] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)
    cited_as: list[Mention] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    _statements: list[_Statement] = field(default_factory=list)
    _stated_fields: set[str] = field(default_factory=set)  # of all the statements, since `has` is asked for each

    @classmethod
    def of_unreadable(cls, text: str, cause: str) -> Draft:
        """The draft for an item that should be a lead and can't be read."""
        draft = cls(unreadable=cause)
        draft._say("name", {"name": shorten(collapse_spaces(text), 80) or "(empty)"}, False)
        return draft

    def _say(self, main: str, fields: dict[str, Any], is_guess: bool) -> None:
        self._add([_Statement(main, {name: value for name, value in fields.items() if value}, is_guess)])

    def _add(self, statements: Sequence[_Statement]) -> None:
        self._statements += statements
        self._stated_fields.update(name for each in statements for name in each.fields)

    def mark(self, role: SpanRole, text: TracedText) -> None:
        """Notes what a stretch of the file was read as."""
        if text.text:
            self.spans.append(Span(role, *text.source))

    def mark_names(self, names: Sequence[TracedText]) -> None:
        """Notes that these stretches were read as names of the work."""
        for name in names:
            self.mark(SpanRole.NAME, name)

    def add_name(self, text: TracedText, *, names: Sequence[str] = (), is_guess: bool = False) -> None:
        """Adds the work's name. `names` gives it, and its aliases, where the text does not spell just one."""
        name, *aliases = names or [collapse_spaces(text.text)]
        self._say("name", {"name": name, "aliases": tuple(aliases)}, is_guess)
        self.mark(SpanRole.NAME, text)

    def add_title(self, text: TracedText, *, is_guess: bool = False) -> None:
        """Adds the work's title."""
        self._say("title", {"title": collapse_spaces(text.text)}, is_guess)
        self.mark(SpanRole.TITLE, text)

    def add_authors(self, text: TracedText, names: Sequence[str], *, et_al: bool, is_guess: bool = False) -> None:
        """Adds a list of authors, each as "Given Family". `et_al` says that the work may have more."""
        self._say("authors", {"authors": tuple(names), "et_al": et_al}, is_guess)
        self.mark(SpanRole.AUTHORS, text)

    def add_year(self, text: TracedText, year: int, *, is_guess: bool = False) -> None:
        """Adds a year. `text` is just its digits."""
        self._say("year", {"year": year}, is_guess)
        self.mark(SpanRole.YEAR, text)

    def add_venue(
        self,
        text: TracedText,
        *,
        venue: str = "",
        year: int = 0,
        year_text: TracedText | None = None,
        is_guess: bool = False,
    ) -> None:
        """Adds a venue, with the year that is written as part of it. `venue` gives it where the text says more."""
        self._say("venue", {"venue": venue or collapse_spaces(text.text), "year": year}, is_guess)
        self.mark(SpanRole.VENUE, text)
        self.mark(SpanRole.YEAR, year_text or TracedText())

    def add_owner(self, text: TracedText, owner: str, *, is_guess: bool = False) -> None:
        """Adds the organisation or account whose work it is."""
        self._say("owner", {"owner": owner}, is_guess)
        self.mark(SpanRole.OWNER, text)

    def add_anchor(self, anchor: Mark, *, is_guess: bool = False) -> None:
        """Adds the identifier or address of a mark."""
        assert anchor.locator, "an anchor points at something"
        self.add_locator(anchor.locator, anchor.source, is_guess=is_guess)

    def add_locator(self, locator: Locator, source: tuple[int, int], *, is_guess: bool = False) -> None:
        """Adds an identifier or address, which the file spells at `source`."""
        if locator.scheme in SCHEME_FIELDS:
            folder = {"folder": locator.folder} if locator.folder else {}
            self._say(locator.scheme, {locator.scheme: locator.value} | folder, is_guess)
        else:
            self._say("other_ids", {"other_ids": (_stored(locator),)}, is_guess)
        self.locators.append(locator)
        self.spans.append(Span(SpanRole.LOCATOR, *source))

    def add_note(self, text: TracedText) -> None:
        """Adds description, which is shown with the lead and never decides its verdict."""
        self.notes.append(collapse_spaces(text.text))
        self.mark(SpanRole.NOTE, text)

    def pass_over(self, text: TracedText, shown: str = "") -> None:
        """Adds words that claim nothing which a record could bear out. They are shown as not checked."""
        self.unchecked.append(shorten(shown or collapse_spaces(text.text), 120))
        self.mark(SpanRole.NOTE, text)

    def demote_notes(self, *, keep: int) -> None:
        """Shows all but the first notes as not checked. Looking for a note's terms may cost a download."""
        self.unchecked += [shorten(note, 120) for note in self.notes[keep:]]
        del self.notes[keep:]

    def add_leftover(self, text: TracedText) -> None:
        """Adds words that have the form of a claim and could not be placed. The record must bear them out."""
        self.leftovers.append(shorten(collapse_spaces(text.text), 300))
        self.mark(SpanRole.LEFTOVER, text)

    def keep_wording(self, text: TracedText) -> None:
        """Keeps the item's words with the claim, so that they can be read again once a record is in hand."""
        self.wording = collapse_spaces(text.text)[: limits.WORDING_CHARACTERS]

    def absorb(self, other: Draft, *, as_guess: bool = False) -> None:
        """Adds all that another draft says."""
        self._add([each._replace(is_guess=each.is_guess or as_guess) for each in other._statements])
        for name in ("kind", "strict", "is_part_of_book", "unreadable", "volume", "pages", "wording", "repeat"):
            setattr(self, name, getattr(self, name) or getattr(other, name))
        self.kind_phrase = self.kind_phrase.joined(other.kind_phrase)
        for name in ("locators", "notes", "unchecked", "leftovers", "cited_as", "spans"):
            getattr(self, name).extend(getattr(other, name))

    def repeat_work_of(self, earlier: Draft) -> None:
        """Claims just what an earlier draft does. The spans stay with that one, where the words stand."""
        self._statements, self._stated_fields, self.unreadable = [], set(), ""
        self.absorb(earlier)
        self.spans = []

    def repeat_authors_of(self, earlier: Draft) -> None:
        """Takes an earlier draft's authors, as a guess: the list may have been sorted anew or parted wrongly."""
        if not self.has(Field.AUTHORS):
            self._add([each._replace(is_guess=True) for each in earlier._statements if each.main == "authors"])

    def doubt(self, name: Field) -> None:
        """Makes a guess of all that has been said about a field."""
        self._statements = [each._replace(is_guess=each.is_guess or name in each.fields) for each in self._statements]

    def doubt_all(self) -> None:
        """Makes a guess of everything that has been added."""
        self._statements = [each._replace(is_guess=True) for each in self._statements]

    def has(self, *fields: Field) -> bool:
        """Whether anything has been said about one of these fields."""
        return not self._stated_fields.isdisjoint(fields)

    def values(self, name: Field) -> list[Any]:
        """All that has been said about a field."""
        return [each.fields[name] for each in self._statements if name in each.fields]

    @property
    def has_paper_id(self) -> bool:
        """Whether the draft has an identifier that names one paper."""
        return any(map(names_paper, self.locators))

    @property
    def may_be_other_than_paper(self) -> bool:
        """Whether nothing yet shows the work to be a paper, a repo on GitHub or a page outside the Hub."""
        return not (self.has_paper_id or self.has(Field.VENUE, Field.REPO)) and all(
            map(repo_at, self.values(Field.URL))
        )

    @property
    def all_unchecked(self) -> list[str]:
        """What is shown as not checked, with the identifiers that are not the work's own."""
        return self.unchecked + [_stored(locator) for locator in self._side_locators()]

    def _side_locators(self) -> list[Locator]:
        """The ISBN of the book or proceedings that a paper is in, and the ID of a model that goes with a paper."""
        is_paper = self.has_paper_id or self.has(Field.VENUE) or self.is_part_of_book
        is_side = {ISBN.name: is_paper, HUB.name: not self.may_be_other_than_paper}
        return [locator for locator in self.locators if is_side.get(locator.scheme)]

    def _claim_kind(self) -> ClaimKind:
        """The kind that was set, or else the one that a phrase such as "official model" gives."""
        if self.kind or not any(self.kind_phrase) or not self.may_be_other_than_paper:
            return self.kind
        has_id = bool(self.kind_phrase.repo_id) or any(map(HUB_ID.match, self.values(Field.NAME)))
        return self.kind_phrase.claim_kind(has_id=has_id, has_address=self.has(Field.URL))

    def _weighed(self) -> list[_Statement]:
        """The statements, less a title that only stands in for a name. A name that heads a sure title is no guess."""
        titles = [each.fields["title"] for each in self._statements if "title" in each.fields and not each.is_guess]
        if not titles:
            return self._statements
        heads = {spelling_key(title.partition(":")[0]) for title in titles}
        has_name = any(name not in titles for name in self.values(Field.NAME))
        return [
            each._replace(is_guess=False) if spelling_key(each.fields.get("name", "")) in heads - {""} else each
            for each in self._statements
            if not (has_name and each.fields.get("name") in titles)
        ]

    def claim(self) -> Claim:
        """All that was said, as one claim."""
        fields: dict[str, Any] = {}
        guessed: list[str] = []
        also: list[Claim] = []
        has_paper_id = self.has_paper_id
        side_ids = [(_stored(locator),) for locator in self._side_locators()]
        # A venue's own year goes before a year that stands alone.
        for each in sorted(self._weighed(), key=lambda each: (each.is_guess, each.main == "year")):
            if each.main not in each.fields or _repeats(each, fields) or each.fields.get("other_ids") in side_ids:
                continue
            is_second_address = each.main == "url" and has_paper_id
            if each.main in fields or is_second_address or _has_other_year(each, fields):
                also.append(Claim(**each.fields, guessed=_claimed_fields(each) if each.is_guess else ()))
            else:
                guessed += [name for name in _claimed_fields(each) if each.is_guess and name not in fields]
                fields |= each.fields
        is_inferred = "name" in guessed and ("title" in guessed or "title" not in fields)
        return Claim(
            **fields,
            kind=self._claim_kind(),
            strict=self.strict,
            inferred=is_inferred,
            listed=self.listed,
            unreadable=self.unreadable,
            volume=self.volume,
            pages=self.pages,
            also=tuple(dict.fromkeys(also)),
            guessed=tuple(sorted(set(guessed) - ({"name", "title"} if is_inferred else set()))),
            leftovers=tuple(dict.fromkeys(words for words in self.leftovers if words != fields.get("name"))),
            cited_as=tuple(dict.fromkeys(self.cited_as)),
            wording=self.wording,
        )


def _stored(locator: Locator) -> str:
    return f"{locator.scheme}:{locator.value}"


def _claimed_fields(statement: _Statement) -> tuple[str, ...]:
    return tuple(name for name in statement.fields if name not in ("aliases", "et_al"))


def _has_other_year(statement: _Statement, fields: dict[str, Any]) -> bool:
    return "year" in statement.fields and fields.get("year", statement.fields["year"]) != statement.fields["year"]


def _repeats(statement: _Statement, fields: dict[str, Any]) -> bool:
    """Whether a statement only says again what the claim has. A venue may gain its year from one that does."""
    said, known = statement.fields[statement.main], fields.get(statement.main)
    if known is None or _has_other_year(statement, fields):
        return False
    if statement.main == "venue":
        is_same = said == known or (venues.identify(said) == venues.identify(known) is not None)
        is_same = is_same and venues.track(said) == venues.track(known)
        return is_same and ("year" in fields or "year" not in statement.fields)
    if statement.main in ("name", "title"):
        spellings = map(spelling_key, (known, *fields.get("aliases", ())))
        is_its_start = statement.main == "title" and spelling_key(said) == spelling_key(known.partition(":")[0])
        return (is_its_start or spelling_key(said) in spellings) and "aliases" not in statement.fields
    return str(said).lower() == str(known).lower()
