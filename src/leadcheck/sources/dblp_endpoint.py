"""Getting selections answered by DBLP's SPARQL endpoint: in one query, or in smaller and plainer ones if that fails."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from leadcheck.model import Paper
from leadcheck.model.question import Answer
from leadcheck.model.reply import Reply
from leadcheck.sources import dblp_sparql as sparql
from leadcheck.sources.dblp_rows import Table, read_table
from leadcheck.sources.dblp_sparql import Selection
from leadcheck.sources.protocol import Fetcher, Request, Service, TooHeavy, Unreachable
from leadcheck.text.data import load_data

ENDPOINT = "https://sparql.dblp.org/sparql"
# The spacing is the Crawl-delay of the endpoint's robots.txt.
DBLP = Service("DBLP", spacing=10.0)
# Once this many selections have failed even in their plainest form, no more of the batch is sent.
MOST_PLAIN_FAILURES = 2

_ACCEPT = "application/sparql-results+json"
_CANNOT_RUN = "DBLP could not run the query"
_BLANK = "DBLP's text search found nothing, not even a title that it is known to hold"
_UNPROVEN = "DBLP ran only a plain search, whose empty answer proves nothing"


class Endpoint:
    """Sends the queries of one batch. Which it sends depends only on the replies, so stored ones lead the same way."""

    def __init__(self, fetcher: Fetcher) -> None:
        self._fetcher = fetcher
        self._plain_failures = 0

    def select(self, selections: Sequence[Selection]) -> dict[Selection, Answer[Paper]]:
        """Answers each selection. A query that is too heavy is halved, and at last made in a plainer form."""
        if not selections:
            return {}
        try:
            if self._plain_failures >= MOST_PLAIN_FAILURES:
                raise Unreachable(_CANNOT_RUN)
            if len(selections) == 1:
                return {selections[0]: self._select_alone(selections[0])}
            return self._select_together(selections)
        except TooHeavy:
            middle = len(selections) // 2
            return self.select(selections[:middle]) | self.select(selections[middle:])
        except Unreachable as failure:
            return dict.fromkeys(selections, failure.answer)

    def _select_together(self, selections: Sequence[Selection]) -> dict[Selection, Answer[Paper]]:
        """Makes one query of the selections, with the canary if any of them is a text search."""
        has_canary = any(selection.is_search for selection in selections)

        def read(reply: Reply) -> Table | None:
            table = read_table(reply)
            # This is raised while the reply is read, so that a blank reply is never stored.
            if has_canary and table and not table.is_cut and not table.papers_of(len(selections)):
                raise Unreachable(_BLANK)
            return table

        query = sparql.joint_query([*selections, _canary()] if has_canary else selections)
        table = self._fetch(query, read, may_split=True)
        if table.is_cut:
            raise TooHeavy("DBLP cut its reply short")
        return {selection: _answer_of(selection, table, place) for place, selection in enumerate(selections)}

    def _select_alone(self, selection: Selection) -> Answer[Paper]:
        """Answers one selection, in the plainest form if need be. It never raises TooHeavy."""
        try:
            return self._select_together([selection])[selection]
        except TooHeavy:
            pass
        try:
            return self._select_plainly(selection)
        except TooHeavy as failure:
            self._plain_failures += 1
            return failure.answer

    def _select_plainly(self, selection: Selection) -> Answer[Paper]:
        """Makes a query of each pattern, since the endpoint does not promise to run a union of text searches.

        Such a query has no room for the canary, so only a hit shows that the text search works.
        """
        queries = [sparql.plain_query(selection, pattern) for pattern in selection.patterns]
        answers = [_answer_of(selection, self._fetch(query, read_table, may_split=False)) for query in queries]
        papers = tuple(dict.fromkeys(paper for answer in answers for paper in answer.records))
        if selection.is_search and not papers:
            raise Unreachable(_UNPROVEN)
        return Answer(papers, complete=all(answer.complete for answer in answers))

    def _fetch(self, query: str, read: Callable[[Reply], Table | None], *, may_split: bool) -> Table:
        """A query's rows. One that the endpoint refuses to run counts as too heavy, since a simpler one may do."""
        request = Request(DBLP, ENDPOINT, accept=_ACCEPT, form={"query": query}, may_split=may_split)
        table = self._fetcher.get(request, read)
        if table is None:
            raise TooHeavy(_CANNOT_RUN)
        return table


def _canary() -> Selection:
    """A search that is sure to find a paper while the text index works."""
    return Selection(sparql.titles_with_words([load_data("dblp")["canary"]]), limit=1, is_search=True)


def _answer_of(selection: Selection, table: Table, place: int = 0) -> Answer[Paper]:
    """The papers that a table has for the selection at this place of its query, and whether those are all."""
    papers = table.papers_of(place)
    if table.is_cut:
        # The rows that are missing may be those of some authors, and a part of a list would mislead.
        return Answer(tuple(replace(paper, people=()) for paper in papers), complete=False)
    return Answer(papers, complete=selection.is_sample or len(papers) < selection.limit)
