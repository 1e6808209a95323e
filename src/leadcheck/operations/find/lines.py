"""Writing a found work as a line of a lead file, and keeping only a line that verifies."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass

from leadcheck.engine.engine import Engine
from leadcheck.match import titles
from leadcheck.match.publication import place_of
from leadcheck.match.title_heads import head_of
from leadcheck.model import Lead, Paper, Reason, Repo, Result, Verdict, asks
from leadcheck.model.question import AnyAnswer, AnyQuestion, found
from leadcheck.reading import parse_bytes
from leadcheck.rules.finding.versions import Candidate
from leadcheck.text.display import inert
from leadcheck.text.markdown import markdown_text
from leadcheck.text.normalise import collapse_spaces, spelling_key

_LABEL = "found.md"
# No other way of writing the work would help.
_FINAL_REASONS = (Reason.WITHDRAWN, Reason.RETRACTED)
# What could open a link, a tag, a comment, emphasis or code. Matches "a*b" and "<b>"; does not match "H$_2$X".
_OPENS_MARKUP = re.compile(r"[*`<\[]|(?<!\S)_|~~|&#?\w+;")
# Inside a quoted title, these would end it.
_STRAIGHT_QUOTES = str.maketrans("“”", '""')


@dataclass(frozen=True)
class Written:
    """A work's line and the verdict on it. Where no line verifies, it is the one that says why."""

    line: str
    result: Result

    @property
    def is_verified(self) -> bool:
        """Whether the line may be offered."""
        return self.result.verdict is Verdict.VERIFIED


def write_lines(
    engine: Engine, candidates: Sequence[Candidate], from_services: Set[object]
) -> dict[Candidate, Written]:
    """Judges each work's fullest line as `check` would, and then plainer ones until one verifies.

    `from_services` are the records that the searches got from a service, and not from a catalog.
    """
    for work in (candidate.work for candidate in candidates):
        records = (work,) if isinstance(work, Repo) else work.records
        _note_look_ups(engine.evidence.known, [record for record in records if record in from_services])
    written: dict[Candidate, Written] = {}
    untried = {candidate: _readings(candidate) for candidate in candidates}
    while trying := {each: reading for each, rest in untried.items() if (reading := next(rest, None))}:
        judged = engine.judge({lead for _, lead in trying.values()})
        for candidate, (line, lead) in trying.items():
            written[candidate] = Written(line, judged[lead].result)
            if written[candidate].is_verified or written[candidate].result.reason in _FINAL_REASONS:
                del untried[candidate]
    return written


def _note_look_ups(known: dict[AnyQuestion, AnyAnswer], records: Sequence[Paper | Repo]) -> None:
    """Notes the look-ups that a work's records answer, since asking again would cost a slow service another turn.

    They last only for this run, in which a line is either verified or not offered.
    """
    for record in records:
        for question in _look_ups_of(record, records):
            earlier = known[question].records if question in known else ()
            known[question] = found(*dict.fromkeys((*earlier, record)))


def _look_ups_of(record: Paper | Repo, versions: Sequence[Paper | Repo]) -> list[AnyQuestion]:
    """The questions to which a record's source would answer with it."""
    if isinstance(record, Repo):
        return [asks.REPO.about(record.full_name)]
    if record.is_from_index:
        spellings = (each.title for each in versions if isinstance(each, Paper) and _has_same_title(each, record))
        return [asks.DBLP_TITLE.about(title) for title in spellings]
    by_source = {"arXiv": [asks.ARXIV_ID.about(record.arxiv)], "Crossref": [asks.CROSSREF_DOI.about(record.doi)]}
    return [*by_source.get(record.source, ())]


def _has_same_title(one: Paper, other: Paper) -> bool:
    return titles.key(one.title) == titles.key(other.title)


def _readings(candidate: Candidate) -> Iterator[tuple[str, Lead]]:
    """The lines for a work, the fullest first, that are read as one lead which says just what was written."""
    for line, title in dict(_lines(candidate)).items():
        leads = parse_bytes(f"{line}\n".encode(), _LABEL).leads
        if len(leads) == 1 and not leads[0].notes and not leads[0].claim.is_reading_in_doubt:
            claim = leads[0].claim
            if not title or titles.key(title) in (titles.key(claim.title), titles.key(claim.name)):
                yield line, leads[0]


def _lines(candidate: Candidate) -> Iterator[tuple[str, str]]:
    """The ways to write a work, the fullest first, each with the title that it gives."""
    work = candidate.work
    if isinstance(work, Repo):
        yield _line(_as_text(candidate.name), inert(work.url)), ""
        yield _line(inert(work.url)), ""
        return
    main = work.main
    title = "".join(filter(str.isprintable, collapse_spaces(main.title))).translate(_STRAIGHT_QUOTES)
    is_named_by_title = spelling_key(candidate.name) == spelling_key(head_of(title))
    labels = [] if is_named_by_title or not candidate.name else [[_as_text(candidate.name)]]
    # A title that reads like a sentence is surely one only under a label.
    quotings = (f"“{_as_text(title)}”", f"“{markdown_text(title)}”", f"Title: “{markdown_text(title)}”")
    for details in _details(main, work.published):
        for label in (*labels, []):
            for quoted in quotings:
                yield _line(*label, quoted, details), title
    yield _line(inert(main.url)), ""


def _details(main: Paper, published: Paper | None) -> Iterator[str]:
    """What may follow a title, the fullest first. A publication needs no address, whose page may turn scripts away."""
    identifier = main.arxiv or main.doi
    # Under another title, a publication takes several slow requests to confirm.
    if published and published.venue and published.year and _has_same_title(main, published):
        place = f"{place_of(published)} {published.year}"
        yield ", ".join(filter(None, (inert(identifier), _as_text(place))))
    locator = inert(identifier or main.url)
    if main.year:
        yield f"{locator}, {main.year}"
    yield locator


def _line(*parts: str) -> str:
    return f"- {' — '.join(parts)}"


def _as_text(text: str) -> str:
    """A source's words, escaped only if Markdown would take some of them for markup."""
    return markdown_text(text) if _OPENS_MARKUP.search(text) else inert(text)
