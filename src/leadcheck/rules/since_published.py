"""Whether a preprint that a bibliography cites has been published. The answer never bears on a verdict."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from leadcheck.biblio.cited_work import with_publication_unknown
from leadcheck.match import names, titles
from leadcheck.match.author_names import same_person
from leadcheck.match.publication import track_of
from leadcheck.model import Claim, Paper, Result, Status, asks
from leadcheck.model.question import Inquiry, Question, ask_all
from leadcheck.rules.kinship import has_same_authors, is_same_work
from leadcheck.text.normalise import spelling_key


def with_publication(result: Result, claim: Claim, preprint: Paper) -> Inquiry[Result]:
    """The result with the preprint's published version, or with a remark if a source that may know of one is down."""
    # The entry's own spelling comes first, since DBLP may have been asked about it already.
    known_titles = _distinct_titles(claim.title, preprint.title)
    answers = yield from ask_all(_questions_about(preprint, known_titles))
    hits = [record for answer in answers for record in answer.records]
    if published := best_publication(replace(preprint, other_titles=(*preprint.other_titles, *known_titles)), hits):
        return replace(result, published=published.to_record().facts())
    if problems := "; ".join(dict.fromkeys(answer.problem for answer in answers if answer.problem)):
        return with_publication_unknown(result, problems)
    return result


def _distinct_titles(*written: str) -> list[str]:
    by_key: dict[str, str] = {}
    for title in filter(None, written):
        by_key.setdefault(titles.key(title), title)
    return list(by_key.values())


def _questions_about(preprint: Paper, known_titles: Sequence[str]) -> list[Question[Paper]]:
    """What to ask, all in one round. For an arXiv paper, only questions that many entries can share a request for."""
    if not preprint.arxiv:
        return [asks.CROSSREF_SEARCH.about(" ".join([preprint.title, *preprint.authors[:1]]))]
    questions = [asks.DBLP_TITLE.about(title) for title in known_titles]
    # The DOI of an arXiv paper is that of its publication, as its authors gave it.
    return [*questions, asks.CROSSREF_DOI.about(preprint.doi)] if preprint.doi else questions


def best_publication(preprint: Paper, records: Sequence[Paper]) -> Paper | None:
    """The record to cite in place of a preprint: surely the same work, in a main track if any is, and the earliest."""
    taken_back = {record.doi for record in records if record.status in (Status.RETRACTED, Status.WITHDRAWN)} - {""}
    standing = (record for record in records if record.is_published and record.doi not in taken_back)
    return min(
        (record for record in standing if _is_publication_of(preprint, record)),
        key=lambda record: (bool(track_of(record)), not _has_title_of(preprint, record), record.year),
        default=None,
    )


def _is_publication_of(preprint: Paper, record: Paper) -> bool:
    """Whether a record is the preprint in print. A like title is not enough: a sequel or an erratum has one too."""
    if not (preprint.authors and record.authors and has_same_authors(preprint.authors, record.authors)):
        return False
    if _has_title_of(preprint, record) or (record.doi and record.doi == preprint.doi):
        return True
    name = spelling_key(names.own_name(preprint))
    has_same_name = bool(name) and name == spelling_key(names.own_name(record))
    has_same_first_author = same_person(preprint.authors[0], record.authors[0])
    return has_same_name and has_same_first_author and record.year >= preprint.year and is_same_work(record, preprint)


def _has_title_of(preprint: Paper, record: Paper) -> bool:
    return titles.key(record.title) in map(titles.key, (preprint.title, *preprint.other_titles))
