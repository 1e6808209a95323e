"""PubMed and Europe PMC, from a lead to its verdict, against mocks that hold invented papers."""

import re
from dataclasses import dataclass, field

import httpx
import pytest
from world import FAULTS, answering, down, has_words, publication

from leadcheck.model import Kind
from leadcheck.model.reply import Reply
from leadcheck.sources import medline, pubmed

TITLE = "Zetamycin for chronic quokka fever in adults"
OTHER_TITLE = "Renal clearance of wombatol after surgery"
DOI = "10.1000/zeta.1"
NCBI, EBI = "ncbi.nlm.nih.gov", "ebi.ac.uk"
DOCTYPE = '<!DOCTYPE PubmedArticleSet PUBLIC "-//Zeta//EN" "https://dtd.example/pubmed.dtd">'


@dataclass
class Article:
    pmid: str
    title: str
    pmcid: str = ""
    doi: str = ""
    author: str = "Doe"
    types: list = field(default_factory=lambda: ["Journal Article"])
    notice: str = "CommentIn"

    def as_xml(self):
        types = "".join(f"<PublicationType>{each}</PublicationType>" for each in self.types)
        return f"""<PubmedArticle><MedlineCitation><PMID>{self.pmid}</PMID><Article>
          <Journal><JournalIssue><PubDate><MedlineDate>2019 Nov-Dec</MedlineDate></PubDate></JournalIssue>
            <Title>Journal of quokka medicine (Perth)</Title><ISOAbbreviation>J Quokka Med</ISOAbbreviation></Journal>
          <ArticleTitle>{self.title.replace("quokka", "<i>quokka</i>")}.</ArticleTitle>
          <AuthorList><Author><LastName>{self.author}</LastName><ForeName>Jane A</ForeName></Author></AuthorList>
          <PublicationTypeList>{types}</PublicationTypeList></Article>
          <CommentsCorrectionsList><CommentsCorrections RefType="{self.notice}"><PMID>5</PMID></CommentsCorrections>
          </CommentsCorrectionsList></MedlineCitation><PubmedData><ArticleIdList>
          <ArticleId IdType="doi">{self.doi}</ArticleId><ArticleId IdType="pmc">{self.pmcid}</ArticleId></ArticleIdList>
          <ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.1000/cited</ArticleId></ArticleIdList>
          </Reference></ReferenceList></PubmedData></PubmedArticle>"""

    def as_summary(self):
        ids = [{"idtype": "pmid", "value": self.pmid or "0"}]
        return {"uid": self.pmcid[3:], "title": self.title, "source": "J Quokka Med", "articleids": ids}

    def as_result(self):
        return {
            "id": self.pmid,
            "source": "MED",
            "pmid": self.pmid,
            "pmcid": self.pmcid,
            "doi": self.doi,
            "title": f"{self.title}.",
            "pubYear": "2019",
            "authorList": {"author": [{"firstName": "Jane A", "lastName": self.author}]},
            "journalInfo": {"journal": {"title": "Journal of quokka medicine", "medlineAbbreviation": "J Quokka Med"}},
            "pubTypeList": {"pubType": self.types},
        }

    def satisfies(self, clause):
        if phrases := re.findall(r'TITLE:"([^"]*)"', clause):
            return all(has_words(self.title, phrase) for phrase in phrases)
        return clause.strip("()") in (f"EXT_ID:{self.pmid} AND SRC:MED", f"PMCID:{self.pmcid}")


@pytest.fixture
def articles(world):
    """What both services hold. A test may change it."""
    held = [Article("1111111", TITLE, "PMC7000001", DOI), Article("2222222", OTHER_TITLE, author="Roe")]

    def efetch(request):
        entries = "".join(each.as_xml() for each in held if each.pmid in request.url.params["id"].split(","))
        return httpx.Response(200, text=f"{DOCTYPE}<PubmedArticleSet>{entries}</PubmedArticleSet>")

    def esummary(request):
        numbers = request.url.params["id"].split(",")
        result = {number: {"uid": number, "error": "cannot get document summary"} for number in numbers}
        result |= {each.pmcid[3:]: each.as_summary() for each in held if each.pmcid}
        return httpx.Response(200, json={"result": result | {"uids": numbers}})

    def search(request):
        clauses = request.url.params["query"].split(" OR ")
        hits = [each.as_result() for each in held if any(map(each.satisfies, clauses))]
        return httpx.Response(200, json={"hitCount": len(hits), "resultList": {"result": hits[:100]}})

    world.pages[f"{pubmed.EUTILS}/efetch.fcgi"] = efetch
    world.pages[f"{pubmed.EUTILS}/esummary.fcgi"] = esummary
    world.pages["https://www.ebi.ac.uk/europepmc/webservices/rest/search"] = search
    world.publications.append(publication("journals/q/Doe19", TITLE, "J Quokka Med", 2019, ["Jane A Doe"], DOI))
    return held


pytestmark = pytest.mark.usefixtures("articles")


def outcome(lead):
    return lead["verdict"], lead["reason"]


def reference(title, venue="J Quokka Med", author="Roe"):
    return f"{author} JA. {title}. {venue}. 2019;12(3):45-9."


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (f"{reference(OTHER_TITLE)} PMID: 2222222.", ("verified", "match")),
        (f"{reference(TITLE, author='Doe')} doi: {DOI}. PMID: 1111111; PMCID: PMC7000001.", ("verified", "match")),
        (f"[{TITLE}](https://pmc.ncbi.nlm.nih.gov/articles/PMC7000001/)", ("verified", "match")),
        (f"{reference(OTHER_TITLE)} PMID: 1111111.", ("rejected", "wrong-work")),
        (f"“{TITLE}” — doi:{DOI}, PMID 2222222", ("rejected", "wrong-work")),
        (f"{reference(OTHER_TITLE)} PMID: 2222222; PMCID: PMC7000001.", ("rejected", "wrong-work")),
        (f"“{TITLE}” — PMID 3333333", ("rejected", "no-such-id")),
        (f"“{TITLE}” — PMC7999999", ("rejected", "no-such-id")),
        (f"“{TITLE}” — PMID 12345678901", ("rejected", "no-such-id")),
    ],
)
def test_an_identifier_is_held_to_its_record(project, line, expected):
    assert outcome(project.judge(line)) == expected


def test_identifiers_share_a_request(project, world):
    project.leads(f"“{TITLE}” — PMID 1111111", f"“{OTHER_TITLE}” — PMID 2222222")
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified"]
    assert (len(world.asked(NCBI)), world.asked(EBI), world.asked("dtd")) == (1, [], [])


def test_a_paper_that_only_pubmed_central_has_is_verified(project, articles):
    articles.append(Article("", "Wombat burrows and the spread of mange", "PMC7000002"))
    assert project.judge("“Wombat burrows and the spread of mange” — PMC7000002")["verdict"] == "verified"


@pytest.mark.parametrize("cited", ["PMID 1111111", "PMC7000001", f"doi:{DOI}, PMID 1111111"])
@pytest.mark.parametrize("fault", [lambda _: None, down])
def test_a_retraction_counts_although_crossref_lacks_it(project, world, articles, cited, fault):
    articles[0].types.append("Retracted Publication")
    world.faults[NCBI] = fault
    assert outcome(project.judge(f"“{TITLE}” — {cited}")) == ("rejected", "retracted")


@pytest.mark.parametrize("notice", ["ErratumIn", "ExpressionOfConcernIn"])
def test_an_erratum_or_a_concern_is_no_retraction(project, articles, notice):
    articles[0].notice = notice
    assert project.judge(f"“{TITLE}” — PMID 1111111")["verdict"] == "verified"


@pytest.mark.parametrize("fault", FAULTS)
def test_without_pubmed_its_copy_verifies_and_never_denies(project, world, fault):
    world.faults[NCBI] = FAULTS[fault]
    project.leads(*(f"“{TITLE}” — {cited}" for cited in ("PMID 1111111", "PMC7000001", "PMID 3333333", "PMC7999999")))
    assert [lead["verdict"] for lead in project.verify()] == ["verified", "verified", "unchecked", "unchecked"]


def test_without_either_service_a_lead_with_a_doi_is_unchecked(project, world):
    world.faults |= {NCBI: down, EBI: down}
    assert outcome(project.judge(f"“{TITLE}” — doi:{DOI}, PMID 1111111")) == ("unchecked", "unreachable")


@pytest.mark.parametrize("status", [429, 200])
def test_the_address_in_a_throttled_reply_is_kept_nowhere(project, world, tmp_path_factory, status):
    address = ".".join(["203", "0", "113", "77"])
    world.faults[NCBI] = answering(status, f'{{"error":"API rate limit exceeded","api-key":"{address}"}}')
    project.leads(f"“{TITLE}” — PMID 3333333", f"“{TITLE}” — PMC7999999")
    done = project.run("verify", "--format", "json")
    assert [lead["verdict"] for lead in done.json["leads"]] == ["unchecked", "unchecked"]
    assert address not in done.out + done.err
    files = (path for path in project.root.rglob("*") if path.is_file())
    assert [path for path in files if address.encode() in path.read_bytes()] == []


def test_a_chapter_of_a_book_is_read():
    chapter = b"""<PubmedArticleSet><PubmedBookArticle><BookDocument><PMID>7</PMID>
      <Book><Publisher><PublisherName>Acme</PublisherName></Publisher><BookTitle>ZetaPearls</BookTitle>
      <PubDate><Year>2024</Year></PubDate>
      <AuthorList Type="editors"><Author><LastName>Roe</LastName></Author></AuthorList></Book>
      <ArticleTitle>Quokka Fever</ArticleTitle>
      <AuthorList Type="authors"><Author><CollectiveName>Zeta Group</CollectiveName></Author></AuthorList>
      <ContributionDate><Year>2022</Year></ContributionDate></BookDocument></PubmedBookArticle></PubmedArticleSet>"""
    paper = pubmed.read_articles(Reply("", 200, chapter))["7"]
    assert (paper.title, paper.venue, paper.authors) == ("Quokka Fever", "ZetaPearls", ("Zeta Group",))
    assert (paper.kind, paper.year, paper.years) == (Kind.OTHER, 2024, (2022,))


@pytest.mark.parametrize(
    ("written", "title"),
    [
        ("[Uptake of [3H]zetamycin].", "Uptake of [3H]zetamycin"),
        ("[3H]Zetamycin binds [sic].", "[3H]Zetamycin binds [sic]"),
        ("CO&lt;sub&gt;2&lt;/sub&gt; at p < 0.05 and n > 3.", "CO2 at p < 0.05 and n > 3"),
    ],
)
def test_a_title_loses_what_medline_adds(written, title):
    assert medline.title_of(written) == title


def test_a_title_that_the_other_indexes_lack_is_found_in_europe_pmc(project):
    lead = project.judge(reference(OTHER_TITLE))
    assert (lead["verdict"], lead["record"]["source"]) == ("verified", "Europe PMC")


def test_a_title_that_another_index_has_is_not_asked_for(project, world):
    assert project.judge(reference(TITLE, author="Doe"))["verdict"] == "verified"
    assert world.asked(EBI) == []


@pytest.mark.parametrize(
    ("title", "venue", "without_europe_pmc"),
    [
        ("Pangolinib halts hepatic fibrosis in aged mice", "J Quokka Med", "unchecked"),
        ("Deep learning finds pangolin tumours on sight", "Quokka Letters", "unchecked"),
        ("Burrow sharing among wild pangolins during drought", "Quokka Letters", "unchecked"),
        ("Pangolin routing for distributed inference servers", "Quokka Letters", "rejected"),
        ("Pangolin networks predict cancer in patients", "SOSP", "rejected"),
    ],
)
@pytest.mark.parametrize("is_down", [False, True])
def test_an_absent_title_waits_for_europe_pmc_if_it_may_be_there(
    project, world, title, venue, without_europe_pmc, is_down
):
    if is_down:
        world.faults[EBI] = down
    assert project.judge(reference(title, venue))["verdict"] == (without_europe_pmc if is_down else "rejected")
    assert bool(world.asked(EBI)) == (venue != "SOSP")


def test_a_crowded_title_is_searched_for_as_a_phrase(project, articles):
    articles[:0] = [Article(str(number), f"Surgery {number}: wombatol after renal clearance") for number in range(150)]
    assert project.judge(reference(OTHER_TITLE))["verdict"] == "verified"


def test_a_search_that_stays_cut_short_rejects_nothing(project, articles):
    articles[:0] = [Article(str(number), f"{OTHER_TITLE} of kind {number}", author="Poe") for number in range(150)]
    assert outcome(project.judge(reference(OTHER_TITLE))) == ("review", "weak-match")


def test_the_pmid_is_exported(project):
    project.judge(f"“{OTHER_TITLE}” — PMID 2222222")
    assert "pmid = {2222222}" in project.run("export", "--format", "bibtex").out
    assert project.run("export", "--format", "csl-json").json[0]["PMID"] == "2222222"


@pytest.mark.parametrize("cited", ["PMID: {}", "https://pubmed.ncbi.nlm.nih.gov/{}/"])
def test_fix_replaces_a_wrong_pmid(project, cited):
    project.judge(f"“{OTHER_TITLE}” — {cited.format(3333333)}")
    project.run("fix", "--write")
    assert cited.format(2222222) in project.read("leads/a.md")
