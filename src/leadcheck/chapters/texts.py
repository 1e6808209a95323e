"""Getting a work's own words: from its issuer, its preprint, its page, or a file of the author's."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from leadcheck.biblio.identifiers import paper_ids
from leadcheck.errors import LeadcheckError
from leadcheck.match import ownership, titles
from leadcheck.model import Kind, Page, Paper, Record, asks
from leadcheck.model.question import Answer, Inquiry, ask, found, text_in
from leadcheck.model.source_text import PREPRINT, Block, BlockKind, Body, SourceText, WorkTexts
from leadcheck.model.subjects import PaperVersion
from leadcheck.reading.item import Item
from leadcheck.reading.source_texts import body_of_file, is_latex
from leadcheck.reading.source_texts.text import body_of_items, body_of_markdown
from leadcheck.reading.trees import Folder
from leadcheck.rules import kinship, lookups
from leadcheck.workspace.files import read_bytes

if TYPE_CHECKING:
    from leadcheck.chapters.reader.documents import ChapterFile

ABSTRACT = "the abstract"
_CLOSED = "its full text is not open to scripts"


def text_of_file(path: Path, label: str = "") -> SourceText:
    """The text of a PDF, a Word file, a page, LaTeX, Markdown or plain text. Raises LeadcheckError if it has none."""
    label = label or str(path)
    data = read_bytes(path, label)
    body = _body_of_latex(data, path, label) if is_latex(data, label) else body_of_file(data, label)
    return SourceText(body.blocks, label, is_whole=not body.gap)


def _body_of_latex(data: bytes, path: Path, label: str) -> Body:
    from leadcheck.chapters.reader.documents import open_document  # pylatexenc loads only for LaTeX

    document = open_document(data, path.name, Folder(path.parent, (), lambda _: False))
    body = body_of_items(list(_items_in_order(document.files[0], set())))
    if not body.blocks:
        raise LeadcheckError(f"{label}: the file has no text")
    return replace(body, gap=document.gaps[0].message if document.gaps else "")


def _items_in_order(file: ChapterFile, seen: set[ChapterFile]) -> Iterator[Item]:
    """A file's items, with those of each file that it draws in at their place, once."""
    seen.add(file)
    parts: list[tuple[int, Item | ChapterFile]] = [*((item.start, item) for item in file.items), *file.inputs]
    for _, part in sorted(parts, key=itemgetter(0)):
        if isinstance(part, Item):
            yield part
        elif part not in seen:
            yield from _items_in_order(part, seen)


def texts_of(record: Record, *, version: int = 0, is_cited_as_published: bool = False) -> Inquiry[WorkTexts]:
    """A work's abstract and its own text, as far as scripts may read them.

    `version` is the one of a preprint that the lead pins. A publication is read from its preprint, if it has one.
    """
    inquiry, answers, is_outage = _texts_of(record, version, is_cited_as_published), None, False
    while True:
        try:
            answers = yield (next(inquiry) if answers is None else inquiry.send(answers))
        except StopIteration as end:
            work: WorkTexts = end.value
            return replace(work, is_outage=is_outage and not work.whole)
        is_outage |= any(answer.is_outage for answer in answers)


def _texts_of(record: Record, version: int, is_cited_as_published: bool) -> Inquiry[WorkTexts]:
    stored = Paper.from_record(record)
    own = yield from _at_issuer(stored, version)
    paper = own.record or stored
    abstract = _abstract_of(paper)
    if record.repo:
        text = yield from readme_of(record.repo)
    elif record.arxiv:
        is_published = (is_cited_as_published or record.is_published) and not version
        text = yield from _arxiv_text(record.arxiv, version, is_published)
        if is_published:
            abstract = _abstract_of_preprint(paper)
    else:
        text = yield from _text_elsewhere(paper)
    repo = next(iter(ownership.linked_repos(paper)), "") or text.repo
    if own.problem:  # the abstract may have what the text lacks
        parts = tuple(replace(each, is_whole=False) for each in text.texts)
        return WorkTexts((abstract, *parts), own.problem, repo)
    return WorkTexts((abstract, *text.texts), text.cause, repo)


def readme_of(repo: str) -> Inquiry[WorkTexts]:
    """The README of a repo on GitHub."""
    answer = yield from ask(asks.README, repo)
    if not text_in(answer).strip():
        # GitHub has no lasting wall before a public README, so a refusal is an outage too.
        return WorkTexts(cause=answer.problem or "it has no README", is_outage=bool(answer.problem))
    return _read(body_of_markdown(text_in(answer)), "its README")


def _at_issuer(paper: Paper, version: int) -> Inquiry[Answer[Paper]]:
    if paper.arxiv and version:
        return (yield from ask(asks.ARXIV_VERSION, PaperVersion(paper.arxiv, version)))
    return (yield from lookups.at_issuer(paper)) if paper_ids(paper.to_record().locators) else found(paper)


def _abstract_of(paper: Paper) -> SourceText:
    blocks = (Block(paper.title, BlockKind.HEADING), Block(paper.abstract, section="Abstract"))
    return SourceText(tuple(block for block in blocks if block.text), ABSTRACT)


def _abstract_of_preprint(preprint: Paper) -> SourceText:
    where = f"{ABSTRACT} of {PREPRINT} {preprint.arxiv}"
    return replace(_abstract_of(preprint), where=where, preprint=preprint.arxiv)


def _read(body: Body, where: str, preprint: str = "") -> WorkTexts:
    texts = (SourceText(body.blocks, where, not body.gap, preprint),) if body.blocks else ()
    return WorkTexts(texts, body.gap or ("" if texts else _CLOSED))


def _arxiv_text(paper: str, version: int, is_published: bool) -> Inquiry[WorkTexts]:
    pinned = str(PaperVersion(paper, version)) if version else paper
    answer = yield from ask(asks.ARXIV_TEXT, pinned)
    if answer.record and answer.record.body.gap:
        printed = yield from ask(asks.ARXIV_PDF, pinned)
        answer = printed if printed.record and not printed.record.body.gap else answer
    if not answer.record:
        return WorkTexts(cause=answer.problem or "arXiv has no text of it that can be read")
    if is_published:
        return _read(answer.record.body, f"{PREPRINT} {paper}", paper)
    return _read(answer.record.body, f"its text, v{version}" if version else "its text")


def _text_elsewhere(paper: Paper) -> Inquiry[WorkTexts]:
    """The text of a work that has no arXiv ID: its own page where that is the work, or else its preprint."""
    shown = WorkTexts(cause=_CLOSED)
    # A DOI's landing page is an abstract or a paywall, and an index's page is a listing.
    if paper.url and not (paper.doi or paper.is_from_index):
        answer = yield from ask(asks.PAGE, paper.url)
        shown = _page_text(answer, paper)
        if answer.record and paper.kind == Kind.PAGE:
            paper = answer.record.declared
    if shown.whole or paper.kind == Kind.PAGE or not paper.authors:
        return shown
    search = yield from ask(asks.ARXIV_TITLE, paper.title)
    preprints = {each.arxiv: each for each in search.records if each.arxiv and is_preprint_of(each, paper)}
    if len(preprints) != 1:
        return replace(shown, cause=search.problem or shown.cause)
    (preprint,) = preprints.values()
    text = yield from _arxiv_text(preprint.arxiv, 0, is_published=True)
    abstract = _abstract_of_preprint(preprint)
    # The publisher's own abstract may have what the preprint lacks.
    is_missed = not shown.texts and shown.cause != _CLOSED
    texts = (*shown.texts, abstract, *(replace(each, is_whole=each.is_whole and not is_missed) for each in text.texts))
    return WorkTexts(texts, shown.cause if is_missed else text.cause, next(iter(ownership.linked_repos(preprint)), ""))


def _page_text(answer: Answer[Page], paper: Paper) -> WorkTexts:
    page = answer.record
    if not page:
        return WorkTexts(cause=answer.problem or answer.refusal or _CLOSED)
    is_landing_page = paper.kind != Kind.PAGE or page.declared.kind != Kind.PAGE or bool(page.declared.doi)
    if is_landing_page and not page.is_pdf:
        return _read(replace(page.body, gap=_CLOSED), "its page")
    return _read(page.body, "its text")


def is_preprint_of(preprint: Paper, paper: Paper) -> bool:
    """Whether arXiv's paper names the publication's DOI, or has its title and its authors."""
    if paper.doi and preprint.doi == paper.doi:
        return True
    has_title = titles.fit(paper.title, preprint, strict=True) is titles.Fit.SAME
    return has_title and kinship.has_same_authors(preprint.authors, paper.authors)
