"""References as papers print them: with back-references, loose accents, and without a title or their own authors."""

import pytest

from leadcheck.model import ClaimKind
from leadcheck.reading import parse_bytes

ADAM = "Adam: A method for stochastic optimization"
KINGMA = f"Diederik P. Kingma and Jimmy Ba. {ADAM}."


def leads_of(*entries):
    text = "# References\n\n" + "".join(f"{number}. {entry}\n" for number, entry in enumerate(entries, 1))
    return parse_bytes(text.encode(), "a.md").leads


def claim_of(entry):
    (lead,) = leads_of(entry)
    return lead.claim


@pytest.mark.parametrize(
    "ending", [" 3", " 1, 2, 5", " (Cited on pages 3, 4, and 17.)", " (cit. on pp. 3, 14–16).", " ↑3, 5", " → page 12"]
)
@pytest.mark.parametrize("place", ["In ICLR, 2015.", "arXiv preprint arXiv:1412.6980, 2014."])
def test_the_pages_that_cite_a_work_are_no_part_of_it(place, ending):
    assert claim_of(f"{KINGMA} {place}{ending}") == claim_of(f"{KINGMA} {place}")


def test_a_page_after_the_year_is_no_back_reference():
    assert claim_of("G. Aad et al., Phys. Lett. B 716 (2012) 1").pages == "1"


@pytest.mark.parametrize(
    "printed",
    [
        f"Diederik P. Kingma and Jimmy Ba . {ADAM} . In ICLR , 2015 .",
        f"[Kingma and Ba, 2015] {KINGMA} In ICLR, 2015.",
        f"Diederik P. K¨ingma and Jimmy B´a. {ADAM}. In ICLR, 2015.",
    ],
)
def test_what_typesetting_added_changes_no_claim(printed):
    assert claim_of(printed) == claim_of(f"{KINGMA} In ICLR, 2015.")


@pytest.mark.parametrize(
    ("entry", "position"),
    [
        ("J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3865 (1996).", ("Phys. Rev. Lett", "77", "3865", 1996)),
        ("Novoselov, K. S.; Geim, A. K. Science 2004, 306, 666–669.", ("Science", "306", "666–669", 2004)),
        ("Riess A. G., et al., 1998, AJ, 116, 1009", ("The Astronomical Journal", "116", "1009", 1998)),
        ("G. Aad et al. (ATLAS Collaboration), Phys. Lett. B 716 (2012) 1.", ("Phys. Lett. B", "716", "1", 2012)),
    ],
)
def test_a_reference_without_a_title_gives_its_position(entry, position):
    claim = claim_of(entry)
    assert (claim.title, claim.venue, claim.volume, claim.pages, claim.year) == ("", *position)


@pytest.mark.parametrize("title", ["Deep Learning", "Backpropagation", "Deep learning", "Dropout"])
def test_a_short_title_is_no_part_of_a_journal(title):
    assert claim_of(f"LeCun, Y. & Hinton, G. {title}. Nature 521, 436–444 (2015).").title == title


def test_works_that_are_strung_together_are_each_a_lead():
    leads = leads_of(
        "J. P. Perdew and K. Burke, Phys. Rev. Lett. 77, 3865 (1996); ibid. 78, 1396 (1997); "
        "G. Kresse and D. Joubert, Phys. Rev. B 59, 1758 (1999)."
    )
    assert [(lead.claim.authors[0], lead.claim.name) for lead in leads] == [
        ("J. P. Perdew", "Phys. Rev. Lett 77, 3865"),
        ("J. P. Perdew", "Phys. Rev. Lett 78, 1396"),
        ("G. Kresse", "Phys. Rev. B 59, 1758"),
    ]


@pytest.mark.parametrize("rule", ["——, “{},” in ICLR, 2015.", "—— (2015). “{}”. In: ICLR.", ", {}, ICLR, 2015."])
def test_a_rule_stands_for_the_authors_above_as_a_guess(rule):
    first, second = leads_of("D. Kingma and M. Welling, “Auto-encoding variational Bayes,” 2013.", rule.format(ADAM))
    assert (second.claim.title, second.claim.authors) == (ADAM, first.claim.authors)
    assert second.claim.is_guess("authors")


def test_ibid_and_op_cit_cite_an_earlier_work_again():
    adam, other = leads_of(
        f"{KINGMA} In ICLR, 2015.", "Ibid., p. 3.", "Ashish Vaswani et al. Attention. 2017.", "Kingma, op. cit., p. 4."
    )
    assert [len(adam.occurrences), len(other.occurrences)] == [3, 1]


def test_ibid_with_nothing_above_is_unreadable():
    assert leads_of("Ibid., p. 3.", f"{KINGMA} In ICLR, 2015.")[0].claim.unreadable


@pytest.mark.parametrize(
    ("entry", "title"),
    [
        ("Qwen. Qwen2.5 technical report. arXiv preprint arXiv:2412.15115, 2024.", "Qwen2.5 technical report"),
        ("OpenAI, :, Aaron Hurst, Adam Lerer, et al. GPT-4o system card, 2024.", "GPT-4o system card"),
        ("awriter. Notes on caches, 2020. URL https://example.org/a.", "Notes on caches"),
        ("Acme relational database service. https://example.org/rds/.", "Acme relational database service"),
        ("Wen tau Yih, Xiaodong He, and Jianfeng Gao. Semantic parsing. In ACL, 2015.", "Semantic parsing"),
        ("Miles, A., awriter, Rocklin, M., bot, pyup io, & Tran, T. (2020). Zarr arrays. Zenodo.", "Zarr arrays"),
    ],
)
def test_the_title_is_found_whoever_signs(entry, title):
    assert claim_of(entry).title == title


def test_a_name_in_lower_case_within_a_list_leaves_the_title_sure():
    claim = claim_of("Edward J Hu, yelong shen, Phillip Wallis, and Weizhu Chen. Low-rank adaptation. In ICLR, 2022.")
    assert claim.guessed == ("authors",)


@pytest.mark.parametrize(
    "place",
    ["MIT press, 2018.", "OpenAI blog, 1(8):9, 2019.", "FIPS PUB 197, 2001.", "R package version 1.2, 2020."],
)
def test_a_book_a_post_or_a_standard_has_no_venue(place):
    claim = claim_of(f"{KINGMA} {place}")
    assert (claim.venue, claim.kind) == ("", ClaimKind.UNINDEXED)


@pytest.mark.parametrize(
    ("place", "venue"),
    [
        ("Commun. ACM 21, 7 (jul 1978), 558–565.", "Commun. ACM"),
        ("In: PLoS Biology 8.4 (Apr. 2012). Ed. by Lyle J. Graham, e1002384. issn: 1553734X.", "PLoS Biology"),
        ("J. Endod. 45, 917-922.e915 (2019).", "J. Endod"),
    ],
)
def test_a_journal_s_particulars_leave_nothing_over(place, venue):
    claim = claim_of(f"{KINGMA} {place}")
    assert (claim.venue, claim.leftovers) == (venue, ())


@pytest.mark.parametrize(
    ("entry", "authors"),
    [
        (
            "S. Bai*, J. Z. Kolter*, and V. Koltun†. Deep equilibrium models. 2019.",
            ("S. Bai", "J. Z. Kolter", "V. Koltun"),
        ),
        ("Gillies, S., Ward, B. C., & others. (2022). Shapely shapes. Zenodo.", ("S. Gillies", "B. C. Ward")),
        ("Mistral AI. Mixtral of experts. https://example.org/a, December 2023.", ("Mistral AI",)),
        ("Anonymous. Sparse attention for long inputs. In ICLR, 2024.", ()),
    ],
)
def test_only_people_and_groups_are_authors(entry, authors):
    claim = claim_of(entry)
    assert (claim.authors, claim.leftovers) == (authors, ())


def test_lettered_works_are_each_a_lead():
    leads = leads_of("(a) Miyaura, N.; Suzuki, A. Chem. Rev. 1995, 95, 2457. (b) Suzuki, A. Science 1999, 576, 147.")
    assert [lead.claim.name for lead in leads] == ["Chem. Rev 95, 2457", "Science 576, 147"]


def test_a_last_page_is_no_year():
    claim = claim_of(f"{KINGMA} Neural Computation, 9(8):1735–1780, 1997. URL https://example.org/a.")
    assert (claim.year, claim.pages, claim.also) == (1997, "1735–1780", ())
