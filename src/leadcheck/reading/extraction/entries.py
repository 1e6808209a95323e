"""An informal entry, such as `Name (Doe et al., XYZ 2020) — ID: a note`, with its parts in any order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from leadcheck.biblio.identifiers.hub import HUB, repo_at
from leadcheck.biblio.identifiers.isbn import ISBN
from leadcheck.model import ClaimKind, Field, Locator
from leadcheck.reading.extraction.anchors import add_anchor
from leadcheck.reading.extraction.credits import credits_after
from leadcheck.reading.extraction.details import YEAR
from leadcheck.reading.extraction.draft import Draft
from leadcheck.reading.extraction.heads import (
    DATED_NAME,
    REPO_NAME,
    add_head,
    listed_names,
    split_at,
    split_head,
    version_in,
)
from leadcheck.reading.extraction.kinds import KindPhrase, read_kind_phrase
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.extraction.phrases import (
    LONGEST_PLAIN_TITLE,
    is_capitalised_title,
    is_sentence,
    is_short_name,
    is_title_length,
    may_be_title,
    opens_with_capital,
    turns_in,
)
from leadcheck.reading.extraction.prose import read_prose
from leadcheck.reading.extraction.running_text import is_running_text, is_spoken, names_another
from leadcheck.reading.extraction.segments import Break, Segment, split_segments
from leadcheck.reading.extraction.subjects import ends_in_name
from leadcheck.reading.extraction.works import is_detail_of_name, split_works
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.normalise import CJK, is_coined, is_title_case, spelling_key
from leadcheck.text.ordinary import is_proper_name
from leadcheck.text.patterns import lazy

# What parts a name from the rest of its entry. Matches "Zeta: " and "Zeta - "; does not match "Zeta-2 ".
_ENTRY_PUNCTUATION = lazy(r"[—–:：(（,，|]| - ")
# Matches "One / Two"; does not match "owner/name".
_SLASH_BETWEEN_NAMES = r"\s[/／]\s"
_LOOKAHEAD = 8  # segments after a phrase that bear on how it is read
_MOST_SEGMENTS = 30  # that are searched for another identifier beside a link
_MOST_TITLE_COMMAS = 1  # a phrase with more may be a list


class _Head(NamedTuple):
    text: TracedText
    is_guess: bool
    version: str = ""


class EntryReader:
    """Reads the lines or cells of one entry into the draft of its work, and of any other work that it cites."""

    def __init__(self) -> None:
        self.work = Draft()
        self.others: list[Draft] = []
        self._head: _Head | None = None
        self._is_in_note = False

    @property
    def is_named(self) -> bool:
        """Whether the work has a name or a title yet."""
        return bool(self._head) or self.work.has(Field.NAME, Field.TITLE)

    def name_as(self, text: TracedText, *, is_guess: bool = False) -> None:
        """Gives the work its name, or the title that serves as one."""
        self._head = _Head(text, is_guess)

    def read_line(self, text: TracedText, *, may_be_prose: bool = True) -> None:
        """Reads a line of the entry. Its first phrase names the work, unless the work has a name."""
        text = _with_dash_before_official(text)
        segments = split_segments(text, opens_entry=not self.is_named)
        own, *others = split_works(segments, self.work.locators, is_named=self.is_named)
        if may_be_prose and not self.is_named and not self.work.locators and is_running_text(own):
            self._read_as_prose(text)
            return
        self._is_in_note = False
        self.read_segments(own, text)
        for group in others:
            reader = EntryReader()
            if is_running_text(group) or any(turns_in(each.text.text) for each in group[:1]):
                cited = read_prose(text[group[0].start : max(each.end for each in group) + 1])
                self.others += [draft for draft in cited if draft.locators]
            else:
                reader.read_segments(group, text)
                self.others += reader.drafts()

    def _read_as_prose(self, text: TracedText) -> None:
        drafts = read_prose(text)
        if len(drafts) == 1 and drafts[0].has_paper_id and not drafts[0].cited_as:
            _hold_to_possible_title(drafts[0], text)
        if drafts:
            drafts[0].absorb(self.work)
            self.work = drafts[0]
            self.others += drafts[1:]

    def read_segments(self, segments: Sequence[Segment], line: TracedText) -> None:
        """Adds the segments of one work."""
        anchors = [place for place, each in enumerate(segments) if each.anchor]
        note: list[Segment] = []
        may_tell_kind = not any(map(_shows_other_kind, segments[:_MOST_SEGMENTS]))
        for place, segment in enumerate(segments):
            before = segments[place - 1] if place else None
            if segment.anchor:
                self._take_anchor(segment, before, segments)
            elif may_tell_kind and self.take_kind(segment):
                pass
            elif segment.detail and note and note[-1] is before and _is_about_the_phrase(segment, before):
                note.append(segment)
            elif segment.detail:
                is_loose = self._is_in_note and not segment.detail.has(Field.VENUE, Field.AUTHORS)
                self.work.absorb(segment.detail, as_guess=is_loose or self._may_be_of_another(segment, before))
            elif segment.is_phrase:
                is_before_anchor = bool(anchors) and place < anchors[0]
                if description := self._take_phrase(
                    segment, segments[place + 1 :][:_LOOKAHEAD], before, is_before_anchor
                ):
                    note.append(description)
                    self._is_in_note = True
        self._add_note(note, line)

    def _may_be_of_another(self, detail: Segment, before: Segment | None) -> bool:
        """Whether a detail follows a second name, as in "Name — ID, Other (XYZ 2020)"."""
        if not (before and self._head and self.work.locators):
            return False
        is_next_in_list = before.before in (Break.COMMA, Break.SEMICOLON)
        if not (is_next_in_list and is_detail_of_name(detail, before)):
            return False
        return spelling_key(before.text.text) != spelling_key(self._head.text.text)

    def take_kind(self, segment: Segment) -> bool:
        """Takes a phrase that says that the work is a model, a data set or a book. Returns whether that is all."""
        work, text = self.work, segment.text
        is_described = self.is_named or bool(work.locators) or (segment.is_label and segment.after is Break.COLON)
        if not work.may_be_other_than_paper or Style.LINK in segment.styles or (segment.detail and segment.detail.kind):
            return False
        follows_hub = work.kind_phrase.is_on_hub and not work.locators and REPO_NAME.fullmatch(text.text)
        phrase = KindPhrase(repo_id=text.text) if follows_hub else read_kind_phrase(text.text)
        if not phrase or not (is_described or phrase.repo_id):
            return False
        work.kind_phrase = work.kind_phrase.joined(phrase)
        if phrase.owner:
            work.add_owner(text, phrase.owner)
        if phrase.repo_id:
            start = text.text.index(phrase.repo_id)
            work.add_locator(Locator(HUB.name, phrase.repo_id), text[start : start + len(phrase.repo_id)].source)
        return phrase.is_telling

    def _add_note(self, parts: list[Segment], line: TracedText) -> None:
        runs: list[tuple[int, int]] = []
        for part in parts:
            is_next = runs and not re.search(r"\w", line.text[runs[-1][1] : part.start])
            runs[len(runs) - bool(is_next) :] = [(runs[-1][0] if is_next else part.start, part.end)]
        for start, end in runs:
            is_unclosed = line.text.count("(", start, end) > line.text.count(")", start, end)
            self.read_note(line[start : end + is_unclosed])

    def read_note(self, text: TracedText) -> None:
        """Adds description. Where it says who wrote the work or where it appeared, that is a claim."""
        if not is_label(text.text):
            self.work.add_note(text)
            self.work.absorb(credits_after(text))

    def _take_anchor(self, segment: Segment, before: Segment | None, segments: Sequence[Segment]) -> None:
        assert segment.anchor and segment.anchor.locator
        anchor, locator = segment.anchor, segment.anchor.locator
        is_beside_others = bool(self.work.locators) or any(
            each.anchor and each is not segment for each in segments[:_MOST_SEGMENTS]
        )
        if locator.scheme == "url" and is_beside_others and not segment.spelled and _is_extra_link(segment, before):
            self.work.pass_over(segment.text, locator.value)
            return
        is_second = any(each.scheme == locator.scheme and each != locator for each in self.work.locators)
        add_anchor(self.work, anchor, is_guess=is_second)
        for spelled in segment.spelled:
            if spelled.locator and spelled.locator.scheme != "url":
                self.work.add_anchor(spelled)

    def _take_phrase(
        self, phrase: Segment, following: Sequence[Segment], before: Segment | None, is_before_anchor: bool
    ) -> Segment | None:
        """Reads a phrase as a name, a title or a leftover. Returns what is description."""
        written = phrase.text.text
        if self._take_repo_name(phrase, before):
            return None
        if following and is_lead_in(phrase, following[0]):
            self.work.pass_over(phrase.text)
            return None
        if not self.is_named and self._may_be_head(phrase, is_before_anchor):
            return self._take_head(phrase, following)
        if self._head and before and before.is_phrase and (version := version_in(written)):
            self._head = self._head._replace(version=version)
            return None
        if self._take_title(phrase, is_before_anchor):
            return None
        is_note = self._is_in_note or (phrase.before is Break.COLON and not phrase.styles)
        return phrase if is_note or not self._take_further_name(phrase) else None

    def _take_repo_name(self, phrase: Segment, before: Segment | None) -> bool:
        """Takes `owner/name` after words such as "official repo", and drops it where it is a link's own words."""
        if not REPO_NAME.fullmatch(phrase.text.text) or not before or Style.LINK in phrase.styles:
            return bool(REPO_NAME.fullmatch(phrase.text.text) and Style.LINK in phrase.styles and self.is_named)
        is_official = before.detail and before.detail.kind is ClaimKind.REPO
        if is_official or (before.is_label and cue("repo").search(before.text.text)):
            self.work.add_locator(Locator("repo", phrase.text.text), phrase.text.source)
            return True
        return False

    def _may_be_head(self, phrase: Segment, is_before_anchor: bool) -> bool:
        """Before the identifier, any phrase names the work. After it, the phrase must look like a name or a title."""
        if is_before_anchor or not self.work.locators:
            return True
        name = split_head(phrase.text)[0].text
        is_name = is_title_case(name) and not CJK.search(name) and not self._is_in_note
        return is_name or may_be_title(name) or (phrase.is_set_off and is_title_length(name))

    def _take_head(self, phrase: Segment, following: Sequence[Segment]) -> Segment | None:
        name, description = split_head(phrase.text) if not phrase.is_quoted else (phrase.text, TracedText())
        dated = DATED_NAME.fullmatch(name.text) if phrase.is_bracketed else None
        name = name[: dated.end(1)] if dated else name
        version = version_in(description.text)
        is_firm = phrase.is_set_off or is_title_case(name.text) or phrase.after in (Break.DASH, Break.COLON)
        is_category = (
            not is_proper_name(name.text) and not is_title_length(name.text) and phrase.after is not Break.DASH
        )
        is_category = is_category and (phrase.after is Break.COLON or bool(description)) and bool(following)
        is_loose = phrase.is_bracketed and not phrase.styles and bool(self.work.locators)
        is_doubtful = is_loose or is_spoken(name.text) or names_another(description, following)
        if is_category and not (following[0].anchor and not description):
            self.work.add_leftover(name)
        else:
            self._head = _Head(name, not is_firm or is_doubtful or is_category, version)
        if phrase.styles and is_title_length(description.text) and not is_sentence(description.text):
            self.work.add_leftover(description)  # what a link or bold type holds together may be a title
            return None
        start = phrase.end - len(description)
        return Segment(start, phrase.end, description) if description and not version else None

    def _take_title(self, phrase: Segment, is_before_anchor: bool) -> bool:
        """Takes a phrase that is written as a title. Unless it is plainly one, it can't reject the lead."""
        text = phrase.text
        own = spelling_key(self._head.text.text) if self._head else ""
        repeats_name = ": " in text.text and spelling_key(text.text.partition(": ")[0]) == own
        is_shown = phrase.is_quoted or Style.LINK in phrase.styles
        is_located = is_before_anchor or bool(self.work.locators)
        if not is_title_length(text.text) or self._is_in_note:
            return False
        is_sure = (
            is_capitalised_title(text.text)
            and (is_before_anchor or phrase.is_set_off)
            and text.text.count(",") <= _MOST_TITLE_COMMAS
        )
        if repeats_name or is_sure or (is_shown and not is_sentence(text.text) and opens_with_capital(text.text)):
            self.work.add_title(
                text, is_guess=self.work.has(Field.TITLE) or not (is_sure or repeats_name or phrase.is_quoted)
            )
        elif is_capitalised_title(text.text) and is_located:
            self.work.add_title(text, is_guess=True)
        elif is_capitalised_title(text.text) or (
            may_be_title(text.text) and _stands_as_title(phrase, is_before_anchor)
        ):
            self.work.add_leftover(text)
        else:
            return False
        return True

    def _take_further_name(self, phrase: Segment) -> bool:
        """Takes a second proper name, which may be an alias, an author or a maker."""
        alias = cue("alias").match(phrase.text.text)
        text = phrase.text[alias.end() if alias else 0 :].strip()
        year = YEAR.search(text.text)
        if year and year.end() == len(text) and is_short_name(text.text[: year.start()]):
            self.work.add_year(text[year.start() :], int(year[0]), is_guess=True)
            text = text[: year.start()].strip()
        if not all(is_short_name(name.text) for name in listed_names(text)):
            return False
        for name in listed_names(text):
            if not (self._head and spelling_key(name.text) == spelling_key(self._head.text.text)):
                self.work.add_leftover(name)
        return True

    def drafts(self) -> list[Draft]:
        """The draft of the entry's own work, or of each that it lists by name, and then those of the others."""
        head, work = self._head, self.work
        if not head:
            return [work, *self.others] if work.spans or work.unreadable else self.others
        if work.locators or work.has(Field.TITLE):
            names = [_without_further_names(head.text, work)]
        else:
            names = _separate_works(head.text, work)
        drafts = []
        for name in names:
            draft = Draft()
            if any(each.scheme == "repo" and each.value.lower() == name.text.lower() for each in work.locators):
                pass  # the repo's own name claims nothing more
            elif is_title_length(name.text) and work.has(Field.TITLE) and not is_title_case(name.text):
                draft.add_leftover(name)
            else:
                is_hub_id = any(work.kind_phrase) and REPO_NAME.fullmatch(name.text)
                add_head(draft, name, is_guess=head.is_guess and not is_hub_id, version=head.version)
            draft.absorb(work)
            drafts.append(draft)
        return [*drafts, *self.others]


def _shows_other_kind(segment: Segment) -> bool:
    """Whether a segment is a paper's identifier, a venue, a repo on GitHub or a page outside the Hub."""
    locator = segment.anchor.locator if segment.anchor else None
    if locator:
        return not (locator.scheme == ISBN.name or (locator.scheme == "url" and repo_at(locator.value)))
    return bool(segment.detail and segment.detail.has(Field.VENUE))


def is_lead_in(phrase: Segment, following: Segment) -> bool:
    """Whether Chinese words run straight into a link whose own words name the work."""
    is_named_link = following.is_phrase and Style.LINK in following.styles and not CJK.search(following.text.text)
    is_chinese = not phrase.styles and CJK.search(phrase.text.text) and not re.search(r"[A-Za-z]", phrase.text.text)
    return bool(is_chinese and is_named_link and phrase.after <= Break.COLON)


def _without_further_names(head: TracedText, work: Draft) -> TracedText:
    """The name in "Name, Other Name" and "Name, Its Full Title". What follows it is added to the work."""
    name, comma, rest = head.text.partition(", ")
    after = head[len(name) + len(comma) :]
    if not comma or not is_short_name(name):
        return head
    further = split_at(after, ", ")
    if all(is_short_name(each.text) for each in further):
        for each in further:
            work.add_leftover(each)
    elif is_coined(name) and " " not in name and is_capitalised_title(rest):
        work.add_title(after, is_guess=True)
    else:
        return head
    return head[: len(name)]


def _separate_works(head: TracedText, work: Draft) -> list[TracedText]:
    """With no identifier, "One, Two" is two works. So is "One / Two", unless a venue holds the names together."""
    names = listed_names(head)
    if work.has(Field.VENUE):
        return names
    separate = []
    for name in names:
        parts = split_at(name, _SLASH_BETWEEN_NAMES)
        separate += [name] if any(is_title_length(part.text) for part in parts) else parts
    return separate


def _with_dash_before_official(text: TracedText) -> TracedText:
    """Reads "Name official repo" as "Name — official repo"."""
    official = cue("official").search(text.text)
    if not official or not official.start() or _ENTRY_PUNCTUATION.search(text.text[: official.start()]):
        return text
    if is_sentence(text.text[: official.start()]) or not is_proper_name(text.text[: official.start()]):
        return text
    return TracedText.joined([text[: official.start()], text[official.start() :]], " — ")


def _is_about_the_phrase(detail: Segment, phrase: Segment | None) -> bool:
    """Whether a detail in a note is of the name before it, as in "beats Other (XYZ 2020)"."""
    return bool(phrase and detail.is_bracketed and (phrase.detail or ends_in_name(phrase.text.text)))


def _stands_as_title(phrase: Segment, is_before_anchor: bool) -> bool:
    """Whether a phrase stands where a title could. A description mostly follows a colon, or ends in a full stop."""
    ends_in_stop = phrase.ends_in_stop
    return (
        phrase.is_set_off
        or (is_before_anchor and phrase.before is Break.DASH and phrase.after is Break.DASH)
        or not ends_in_stop
    )


def _is_extra_link(link: Segment, before: Segment | None) -> bool:
    """Whether a link beside a work's identifier is to something else, such as its slides or a post about it."""
    words = link.text.text if link.anchor and link.anchor.style is Style.LINK else ""
    words = words or (before.text.text if before and not before.anchor and link.before <= Break.COLON else "")
    is_linked_title = is_title_length(words) and before and Style.LINK in before.styles
    if not words or cue("paper_label").fullmatch(words.strip("[] ")) or is_linked_title:
        return False
    return not is_proper_name(words) or is_label(words)


def _hold_to_possible_title(draft: Draft, text: TracedText) -> None:
    """A short sentence that ends in an identifier, and names no work, may be a title such as "Less is more"."""
    phrases = [each for each in split_segments(text, opens_entry=True) if each.is_phrase]
    if draft.has(Field.NAME, Field.TITLE, Field.AUTHORS) or len(phrases) != 1 or phrases[0].after is Break.EDGE:
        return
    words = phrases[0].text.text
    is_short = is_title_length(words) and len(words.split()) <= LONGEST_PLAIN_TITLE
    if is_short and words[0].isupper() and not is_spoken(words) and not cue("description").search(words):
        draft.add_leftover(phrases[0].text)
