"""Formatted references: their fields in many styles, what is no reference, and what is read only as a guess."""

from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from leadcheck.match.author_names import same_person
from leadcheck.model import ClaimKind, SpanRole
from leadcheck.reading.extraction.references import (
    possible_titles,
    read_reference,
    read_with_title,
    starts_with_authors,
)
from leadcheck.reading.traced import Mark, Style, TracedText


def draft_of(text, *, is_expected=False):
    return read_reference(TracedText.verbatim(text).with_identifiers(), is_expected=is_expected)


def claim_of(text, *, is_expected=False):
    return draft_of(text, is_expected=is_expected).claim()


@dataclass
class Work:
    people: list
    title: str
    venue: str
    year: int

    def names(self, form, comma=", ", last=None):
        """The authors, each in a form such as "{family}, {dotted}"."""
        names = []
        for first, family in self.people:
            letters = [word[0] for word in first.split()]
            initials = {"dotted": ". ".join(letters) + ".", "joined": "".join(letters), "spaced": " ".join(letters)}
            names.append(form.format(given=first, family=family, FAMILY=family.upper(), **initials))
        return names[0] if len(names) == 1 else comma.join(names[:-1]) + (last or comma) + names[-1]

    @property
    def first_inverted(self):
        (first, family), *others = self.people
        later = [" ".join(person) for person in others]
        return ", ".join([f"{family}, {first}", *later[:-1], *(f"and {name}" for name in later[-1:])])

    @property
    def stopped(self):
        return self.title if self.title.endswith("?") else f"{self.title}."


FULL, INVERTED, INITIALS = "{given} {family}", "{family}, {dotted}", "{dotted} {family}"
STYLES = {
    "apa": lambda w: f"{w.names(INVERTED, last=', & ')} ({w.year}). {w.stopped} In {w.venue} (pp. 11–19).",
    "ieee": lambda w: f"{w.names(INITIALS, last=' and ')}, “{w.title},” in {w.venue}, {w.year}, pp. 11–19.",
    "acm": lambda w: f"{w.names(FULL, last=', and ')}. {w.year}. {w.stopped} In {w.venue}. ACM, New York, 11–19.",
    "plain": lambda w: f"{w.names(FULL, last=' and ')}. {w.stopped} In {w.venue}, pages 11–19, {w.year}.",
    "vancouver": lambda w: f"{w.names('{family} {joined}')}. {w.stopped} {w.venue}. {w.year};4(2):11–19.",
    "ama": lambda w: f"{w.names('{family} {joined}')}. {w.stopped} In: {w.venue}.; {w.year}:11–19.",
    "lncs": lambda w: f"{w.names(INVERTED)}: {w.stopped} In: Poe, A. (eds.) {w.venue}. LNCS, pp. 11–19 ({w.year})",
    "nature": lambda w: f"{w.names(INVERTED, last=' & ')} {w.stopped} {w.venue} 4, 11–19 ({w.year}).",
    "chicago": lambda w: f"{w.first_inverted}. {w.year}. “{w.stopped}” In {w.venue}, 11–19.",
    "harvard": lambda w: f"{w.names(INVERTED, last=' and ')} ({w.year}) ‘{w.title}’, {w.venue}, pp. 11–19.",
    "elsevier": lambda w: f"{w.names(INITIALS)}, {w.title}, {w.venue} 4 ({w.year}) 11–19.",
    "springer": lambda w: f"{w.names('{family} {joined}')} ({w.year}) {w.stopped} {w.venue} 4:11–19",
    "gb/t": lambda w: f"{w.names('{FAMILY} {spaced}')}. {w.title}[C]//{w.venue}. {w.year}: 11–19.",
    "acs": lambda w: f"{w.names(INVERTED, '; ')} {w.stopped} {w.venue} {w.year}, 4 (2), 11–19.",
    "abnt": lambda w: f"{w.names('{FAMILY}, {dotted}', '; ')} {w.stopped} {w.venue}, v. 4, p. 11–19, {w.year}.",
}
PEOPLE = [
    ("Jane Ann", "Doe"),
    ("Wei", "Xu"),
    ("Émile", "Müller"),
    ("Tom", "O’Neil"),
    ("Ana", "Ruiz-Soto"),
    ("Li", "Ng"),
]
TITLES = [
    "Zeta: Fast Sparse Attention for Long Documents",
    "A study of width, noise, and scale",
    "Do quiet networks need depth?",
    "Is depth needed? A second look at quiet networks",
    "Growth of E. coli in thin films",
    "Caches vs. queues in 3D rendering",
    "Zeta 2.5: lessons from the 2016 outage",
    "Learning in the dark (and why it fails)",
]
VENUES = ["NeurIPS", "International Conference on Machine Learning", "Journal of Quiet Systems", "J. Mach. Learn. Res"]
WORKS = st.builds(
    Work,
    st.lists(st.sampled_from(PEOPLE), min_size=1, max_size=5, unique=True),
    st.sampled_from(TITLES),
    st.sampled_from(VENUES),
    st.integers(1995, 2025),
)


@pytest.mark.parametrize("style", STYLES)
@settings(max_examples=25)
@given(work=WORKS)
def test_a_reference_is_read_to_its_fields_in_each_style(style, work):
    claim = claim_of(STYLES[style](work))
    assert (claim.title, claim.venue, claim.year, claim.pages) == (work.title, work.venue, work.year, "11–19")
    assert len(claim.authors) == len(work.people)
    assert all(map(same_person, claim.authors, map(" ".join, work.people)))
    assert (claim.strict, claim.guessed, claim.leftovers, claim.also, claim.wording) == (True, (), (), (), "")


PIECES = [
    *'.,;:?()[]“”"—/ \n',
    "Doe",
    "J.",
    " and ",
    " et al.",
    "2020",
    "In ",
    "12–19",
    "pp. ",
    "eds.",
    "tools ",
    "[J]",
]


@given(st.sampled_from(["", "Doe, J. ", "Jane Doe, "]), st.lists(st.sampled_from(PIECES), max_size=25), st.booleans())
def test_any_text_is_read_or_refused_and_its_spans_lie_within_it(opening, pieces, is_expected):
    text = opening + "".join(pieces)
    draft = draft_of(text, is_expected=is_expected)
    assert not draft or all(0 <= span.start <= span.end <= len(text) for span in draft.spans)
    for title in possible_titles(text):
        read_with_title(text, title)


@pytest.mark.parametrize(
    ("opening", "authors"),
    [
        ("Jane Doe, John Roe, and Ann Poe, ", ("Jane Doe", "John Roe", "Ann Poe")),
        ("Doe, J. A., John Roe, and Ann Poe. ", ("J. A. Doe", "John Roe", "Ann Poe")),
        ("Di Liang, John Roe, and Ann Poe. ", ("Di Liang", "John Roe", "Ann Poe")),
    ],
)
def test_whole_names_are_not_paired_with_each_other_or_with_the_title(opening, authors):
    claim = claim_of(f"{opening}Zeta: a fast tool{opening[-2]} ICML, 2020.", is_expected=True)
    assert (claim.authors, claim.title) == (authors, "Zeta: a fast tool")


def test_a_whole_name_before_the_name_of_a_work_is_not_surely_one_author():
    assert (
        "title"
        in claim_of("Jane Doe, Zeta: A fast tool, arXiv preprint arXiv:2001.00001 (2020).", is_expected=True).guessed
    )


def test_each_field_has_its_own_span():
    text = (
        "Doe, J.,  & Roe, K. (2020a, May). Fast\ntools of 2020. In A. Poe (Ed.), ICML (pp. 2020–2029). doi:10.1000/x1"
    )
    assert {span.role: text[span.start : span.end] for span in draft_of(text).spans if span.role != SpanRole.NOTE} == {
        SpanRole.AUTHORS: "Doe, J.,  & Roe, K.",
        SpanRole.YEAR: "2020",
        SpanRole.TITLE: "Fast\ntools of 2020",
        SpanRole.VENUE: "ICML",
        SpanRole.LOCATOR: "doi:10.1000/x1",
    }


@pytest.mark.parametrize(
    ("container", "venue", "year", "volume", "pages"),
    [
        ("In A. Poe and B. Moe, editors, ICML, vol. 9 of PMLR, pp. 1–9. 3–8 Jul 2020.", "ICML", 2020, "9", "1–9"),
        ("In ICML, edited by Ann Poe and Bo Moe, 1–9. New York: Acme, 2020.", "ICML", 2020, "", "1–9"),
        ("In ICML, A. Poe and B. Moe, eds. (Springer, 2020).", "ICML", 2020, "", ""),
        ("In ICML 2020, June 1-4, 2020, Vienna, Austria.", "ICML", 2020, "", ""),
        ("ICML'20.", "ICML", 2020, "", ""),
        ("In ICML, Workshop on Small Things, 2020.", "ICML, Workshop on Small Things", 2020, "", ""),
        ("Lecture Notes in Physics, 9:1–9, 2020.", "Lecture Notes in Physics", 2020, "9", "1–9"),
        ("IEEE Trans. Syst., Man, Mach., vol. 9, no. 1, Jan. 2020.", "IEEE Trans. Syst., Man, Mach", 2020, "9", ""),
        ("Quiet Syst. 2020 Mar 3;9(8):2011-23. PMID: 12.", "Quiet Syst", 2020, "9", "2011-23"),
        ("CoRR, abs/2001.00001, 2020.", "", 2020, "", ""),
        ("arXiv preprint arXiv:2001.00001 [cs.LG]. Published online 2020.", "", 2020, "", ""),
    ],
)  # fmt: skip
def test_the_venue_is_told_from_editors_series_places_and_numbers(container, venue, year, volume, pages):
    claim = claim_of(f"Jane Doe and John Roe. Fast tools. {container}")
    assert (claim.title, claim.venue, claim.year, claim.volume, claim.pages) == (
        "Fast tools",
        venue,
        year,
        volume,
        pages,
    )
    assert (claim.kind, claim.guessed, claim.leftovers, claim.also) == (ClaimKind.NONE, (), (), ())


@pytest.mark.parametrize(
    "text",
    [
        "Doe, J. (2020). Fast tools (2nd ed.). Acme Press.",
        "Doe, Jane. Fast tools. Cambridge, Mass.: Acme, 2020.",
        "J. Doe, “Fast tools,” Ph.D. dissertation, Acme Univ., 2020.",
        "Jane Doe and John Roe. Fast tools. Technical Report 12, Acme, 2020.",
        "Doe, J. (2020). Fast tools. Acme. Retrieved March 3, 2021, from https://example.org/a",
        "张三，李四．Fast tools[M]．北京：某某出版社，2020．",
    ],
)
def test_a_book_thesis_report_or_page_is_not_looked_for_at_a_venue(text):
    claim = claim_of(text)
    assert (claim.title, claim.year, claim.venue, claim.kind) == ("Fast tools", 2020, "", ClaimKind.UNINDEXED)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ('J. Doe, "“Why not?”: Asking tools," in ICML, 2020.', "“Why not?”: Asking tools"),
        ('Jane Doe and John Roe. 2020. "Why not?": Asking tools. In ICML.', '"Why not?": Asking tools'),
        ("Doe, J. (2020). “Quiet” tools are fast. In ICML.", "“Quiet” tools are fast"),
        ("Doe, J. (2020) ‘The users’ tools’, in ICML.", "The users’ tools"),
        ("Jane Doe and John Roe. Fast tools, 2020. URL https://arxiv.org/abs/2001.00001.", "Fast tools"),
        ("Doe JA, Roe KB. Zeta: fast tools. In: ICML; 2020.", "Zeta: fast tools"),
        ("Doe J, Roe K, et al.; Zeta Study Group. Fast tools. Nature. 2020;1:2-3.", "Fast tools"),
    ],
)
def test_a_title_is_read_whole(text, title):
    assert (claim_of(text).title, claim_of(text).guessed) == (title, ())


def test_emphasis_shows_where_a_title_ends():
    text = "Doe, J. (2020). Fast tools. Slow minds. Acme Press."
    marked = TracedText(text, range(len(text)), (Mark(text.index("Fast"), text.index(". Acme"), Style.ITALIC),))
    assert read_reference(marked).claim().title == "Fast tools. Slow minds"


@pytest.mark.parametrize("is_expected", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        "Zeta — 2401.00001",
        "Zeta, Eta, Theta — 2401.00001",
        "Doe et al. (2023) — Zeta — arXiv:2401.00001",
        "Doe et al. (2023): a paged cache for servers, arXiv:2401.00001",
        "Zeta (2023). Doe et al. arXiv:2401.00001",
        "Fast Sparse Attention. Jane Doe, John Roe. ICML 2023.",
        "Doe et al. (2021) introduced Zeta (arXiv:2401.00001).",
        "J. Doe and K. Roe (2021) showed that it works.",
        "See Doe et al. (2023). Zeta is faster (arXiv:2401.00001).",
        "Doe 等人在2023年提出了Zeta（arXiv:2401.00001）。",
        "https://example.org/a",
        "Fast Tools - Acme Blog, accessed March 3, 2025, https://example.org/a",
    ],
)
def test_a_note_or_a_sentence_is_no_reference(text, is_expected):
    assert draft_of(text, is_expected=is_expected) is None


@pytest.mark.parametrize(
    ("text", "authors"),
    [("———. 2020. Fast tools. In ICML.", ()), ("ACME (2020). Fast tools. In ICML.", ("ACME",))],
)
def test_a_doubtful_opening_is_read_only_in_a_list_of_references(text, authors):
    assert draft_of(text) is None
    assert (claim_of(text, is_expected=True).title, claim_of(text, is_expected=True).authors) == ("Fast tools", authors)


def test_a_short_name_after_a_family_name_is_not_held_to_a_title():
    claim = claim_of("Doe et al., 2023. Zeta. arXiv:2301.00001")
    assert (claim.name, claim.title, claim.strict, claim.authors, claim.year) == ("Zeta", "", False, ("Doe",), 2023)


@pytest.mark.parametrize(
    ("text", "field"),
    [
        ("Doe, J. (2020). Fast tools. A second look. In ICML.", "title"),
        ("Doe J, Roe K. Fast tools Quiet Syst 2020; 3:11-19.", "title"),
        ("Zeta Serve. A server for quiet models. OSDI 2023. arXiv:2301.00001", "authors"),
        ("Jane Doe, Arun, and John Roe. 2020. Fast tools. In ICML.", "authors"),
        ("Doe, J. (2020). Fast tools. Quokka.", "venue"),
    ],
)
def test_a_doubtful_reading_is_a_guess_and_keeps_its_wording(text, field):
    claim = claim_of(text, is_expected=True)
    assert field in claim.guessed
    assert claim.wording == text


def test_nothing_after_the_venue_is_dropped():
    draft = draft_of(
        "Doe, J. (2020). Fast tools. In ICML, Vienna. NeurIPS. ZetaServe. arXiv:2001.00001, arXiv:2001.00002"
    )
    claim = draft.claim()
    assert {each.venue or each.arxiv for each in claim.also} == {"NeurIPS", "2001.00002"}
    assert (claim.leftovers, draft.unchecked) == (("ZetaServe",), ["Vienna"])


def test_words_between_the_title_and_the_venue_are_left_over():
    claim = claim_of("Doe, J. (2020). “Fast tools.” Revisited. ICML. https://example.org/a")
    assert (claim.venue, claim.leftovers) == ("ICML", ("Revisited",))


def test_a_reference_without_a_title_needs_a_page_or_an_identifier():
    text = "J. Doe and K. Roe, Phys. Rev. Lett. (2020)."
    assert claim_of(text).unreadable
    claim = claim_of(f"{text} doi:10.1000/x1")
    assert (claim.title, claim.venue, claim.year, claim.doi) == ("", "Phys. Rev. Lett", 2020, "10.1000/x1")


@pytest.mark.parametrize(
    ("line", "opens"),
    [
        ("Doe, J., & Roe, K. (2020). Fast", True),
        ("Jane Doe, John Roe, Ann Poe,", True),
        ("Doe JA, Roe K. Fast tools.", True),
        ("Processing Systems, 2020.", False),
        ("Curran Associates, Inc., 2020.", False),
        ("In Proceedings of ICML, 2020.", False),
        ("Zeta — 2401.00001", False),
    ],
)
def test_a_line_that_opens_a_reference_is_told_from_a_wrapped_one(line, opens):
    assert starts_with_authors(line) is opens
