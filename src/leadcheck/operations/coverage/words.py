"""The part of `verify` that looks for the topics' terms in the verified works' abstracts."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from leadcheck.ledger.entry import Entry
from leadcheck.ledger.topic_words import TopicWords, work_digest
from leadcheck.model import Record, Verdict
from leadcheck.reading.lead_files import STDIN

if TYPE_CHECKING:
    from leadcheck.chapters.topics.terms import Topic
    from leadcheck.engine.engine import Engine

Entries = Mapping[str, list[Entry]]  # by lead file


class TopicSearch:
    """Keeps the entries' `topic_words` in step with some topics.

    A run on a few named files may not know all the project's topics. It only adds, where a whole run drops too.
    """

    def __init__(self, topics: Iterable[str], *, is_whole_run: bool) -> None:
        self._texts, self._is_whole_run = sorted(set(topics)), is_whole_run

    def is_due(self, entries: Iterable[Entry]) -> bool:
        """Whether some entry's abstract has yet to be read for some topic."""
        return any(map(self._record_to_read, entries))

    def with_words(self, engine: Engine, entries: Entries) -> dict[str, list[Entry]]:
        """The entries with what their abstracts have of the topics. One whose source is down stays as it is."""
        records = {record for own in entries.values() for entry in own if (record := self._record_to_read(entry))}
        if not records:
            return dict(entries)
        from leadcheck.chapters.topics.abstracts import abstracts_of

        abstracts = abstracts_of(engine, sorted(records, key=lambda record: record.url))

        def read(entry: Entry) -> Entry:
            record = self._record_to_read(entry)
            return self._with_words_of(abstracts[record], record, entry) if record and record in abstracts else entry

        return {label: list(map(read, own)) for label, own in entries.items()}

    def without_stale_words(self, entries: Entries) -> dict[str, list[Entry]]:
        """The entries without the words of another work, or of a topic that is gone."""
        return {label: [self._pruned(entry) for entry in own] for label, own in entries.items()}

    @cached_property
    def _topics(self) -> Sequence[Topic]:
        if not self._texts:
            return ()
        from leadcheck.chapters.topics.terms import read_topic  # the word lists load only where there are topics

        return [read_topic(text) for text in self._texts]

    @cached_property
    def _marks(self) -> frozenset[str]:
        return frozenset(topic.mark for topic in self._topics)

    @cached_property
    def _labels(self) -> frozenset[str]:
        return frozenset(term.label for topic in self._topics for term in topic.terms)

    def _record_to_read(self, entry: Entry) -> Record | None:
        if not self._texts or entry.file == STDIN or entry.chapters or entry.effective.verdict is not Verdict.VERIFIED:
            return None
        words = entry.current_topic_words
        return None if words and self._marks.issubset(words.sought) else entry.effective.record

    def _with_words_of(self, abstract: str, record: Record, entry: Entry) -> Entry:
        from leadcheck.chapters.topics.search import Text

        text, known = Text(abstract), entry.current_topic_words or TopicWords("")
        uses = (text.use_of(term) for topic in self._topics for term in topic.terms if not term.is_broad)
        kept = (use for use in known.found if use.term not in self._labels) if abstract else ()
        found = tuple(sorted({use.term: use for use in (*kept, *uses) if use}.values()))
        sought = tuple(sorted(self._marks.union(known.sought)))
        return replace(entry, topic_words=TopicWords(work_digest(record), sought, found, bool(abstract)))

    def _pruned(self, entry: Entry) -> Entry:
        if not entry.topic_words:
            return entry
        words = entry.current_topic_words
        if words and self._is_whole_run:
            sought = tuple(mark for mark in words.sought if mark in self._marks)
            found = tuple(use for use in words.found if use.term in self._labels)
            words = replace(words, sought=sought, found=found) if sought else None
        return entry if words == entry.topic_words else replace(entry, topic_words=words)
