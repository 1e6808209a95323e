"""The services as respx answers them: real titles, IDs and authors, in the real shapes, with abstracts of our own."""

import base64
import json
import re
from dataclasses import dataclass, field
from html import escape
from urllib.parse import parse_qs

import httpx

from leadcheck.text.data import load_data

VLLM_AUTHORS = ["Woosuk Kwon", "Zhuohan Li", "Siyuan Zhuang", "Ying Sheng"]
VLLM_TITLE = "Efficient Memory Management for Large Language Model Serving with PagedAttention"
EAGLE_AUTHORS = ["Yuhui Li", "Fangyun Wei", "Chao Zhang", "Hongyang Zhang"]
CLOCKWORK_TITLE = "Serving DNNs like Clockwork: Performance Predictability from the Bottom Up"
CANARY = load_data("dblp")["canary"]
BOT_WALL = "<!doctype html><title>Making sure you&#39;re not a bot!</title>"


@dataclass
class Paper:
    title: str
    abstract: str = "We study a problem."
    authors: list = field(default_factory=lambda: ["Tri Dao"])
    comment: str = ""
    former_titles: list = field(default_factory=list)
    body: str = ""
    category: str = "cs.LG"


def publication(key, title, venue, year, authors, doi="", page="", **more):
    return {
        "key": key,
        "title": title,
        "venue": venue,
        "year": year,
        "authors": authors,
        "doi": doi,
        "page": page,
    } | more


def repo(full_name, stars=0, **more):
    owner = {"login": full_name.split("/")[0], "type": more.pop("type", "Organization")}
    return {
        "full_name": full_name,
        "owner": owner,
        "stargazers_count": stars,
        "fork": False,
        "description": None,
    } | more


def has_words(text, phrase):
    return (
        f" {' '.join(re.findall(r'[a-z0-9]+', phrase.lower()))} "
        in f" {' '.join(re.findall(r'[a-z0-9]+', text.lower()))} "
    )


def sparql_of(request):
    """The query that a request to DBLP holds, in its body or in its address."""
    return parse_qs(request.content.decode() or request.url.query.decode())["query"][0]


def dblp_row(each):
    row = {name: each.get(name) for name in ("year", "venue", "page", "volume", "issue", "pages")}
    doi = each["doi"] and f"https://doi.org/{each['doi'].upper()}"
    return row | {"p": f"https://dblp.org/rec/{each['key']}", "title": each["title"] + ".", "doi": doi}


class World:
    def __init__(self):
        self.papers = {
            "2309.06180": Paper(
                VLLM_TITLE,
                "Caches waste memory. We propose PagedAttention, which pages them. "
                "We build vLLM, a server that is 2-4$\\times$ "
                "faster than Orca. Code: https://github.com/vllm-project/vllm",
                VLLM_AUTHORS,
                body="Copy-on-write saves 55% of the memory in beam search.",
            ),
            "2305.05920": Paper(
                "Fast Distributed Inference Serving for Large Language Models",
                "We present FastServe, a scheduler that preempts. Compared to vLLM, it has 31.4x the throughput.",
                ["Bingyang Wu", "Yinmin Zhong"],
            ),
            "2401.15077": Paper(
                "EAGLE: Speculative Sampling Requires Rethinking Feature Uncertainty", authors=EAGLE_AUTHORS
            ),
            "2406.16858": Paper(
                "EAGLE-2: Faster Inference of Language Models with Dynamic Draft Trees",
                "Starting from EAGLE, we propose EAGLE-2. Code: https://github.com/SafeAILab/EAGLE",
                EAGLE_AUTHORS,
            ),
            "2402.02750": Paper("KIVI: A Tuning-Free Asymmetric 2bit Quantization for KV Cache", authors=["Zirui Liu"]),
            "2401.18079": Paper("KVQuant: Towards 10 Million Context Length LLM Inference", authors=["Coleman Hooper"]),
            "2412.19437": Paper(
                "DeepSeek-V3 Technical Report",
                "The model is trained with a multi-token prediction objective.",
                ["DeepSeek-AI"],
                body="We store activations in FP8.",
            ),
            "2202.09368": Paper("Mixture-of-Experts with Expert Choice Routing", authors=["Yanqi Zhou"]),
            "2401.17644": Paper(
                "BurstGPT: A Real-world Workload Dataset to Optimize LLM Serving Systems",
                authors=["Yuxin Wang"],
                former_titles=["Towards Efficient and Reliable LLM Serving: A Real-World Workload Study"],
            ),
        }
        self.publications = [
            publication("conf/sosp/KwonLZ23", VLLM_TITLE, "SOSP", 2023, VLLM_AUTHORS, "10.1145/3600006.3613165"),
            publication(
                "conf/ppopp/HeZ22",
                "FasterMoE: modeling and optimizing training of large-scale dynamic pre-trained models",
                "PPoPP",
                2022,
                ["Jiaao He", "Jidong Zhai"],
                "10.1145/3503221.3508418",
            ),
            publication(
                "conf/osdi/GujaratiK20",
                CLOCKWORK_TITLE,
                "OSDI",
                2020,
                ["Arpan Gujarati", "Reza Karimi"],
                page="https://www.usenix.org/conference/osdi20/presentation/gujarati",
            ),
            publication(
                "conf/osdi/YuJ22",
                "Orca: A Distributed Serving System for Transformer-Based Generative Models",
                "OSDI",
                2022,
                ["Gyeong-In Yu", "Joo Seong Jeong"],
                page="https://www.usenix.org/conference/osdi22/presentation/yu",
            ),
            publication(
                "conf/icml/LiW24",
                self.papers["2401.15077"].title,
                "ICML",
                2024,
                EAGLE_AUTHORS,
                page="https://openreview.net/forum?id=1NdN7eXyb4",
            ),
        ]
        self.repos = [
            repo("deepseek-ai/DeepEP", 9000),
            repo("ROCm/DeepEP", fork=True, parent={"full_name": "deepseek-ai/DeepEP"}),
            repo("vllm-project/vllm", 60000, readme="It reaches 24x the throughput."),
            repo("huggingface/text-generation-inference", 10000, readme="TGI serves models."),
            repo("FMInference/FlexLLMGen", 9000, archived=True, former="FMInference/FlexGen"),
            repo("NVlabs/EAGLE", 2000),
            repo("SafeAILab/EAGLE", 1500),
        ]
        self.profiles = {"stanford-crfm": {"name": "Stanford CRFM", "blog": "crfm.stanford.edu"}}
        self.pages = {}
        self.reviews = []
        self.faults = {}  # by part of a host's name: a function from a request to a response, or to None for no fault
        self.requests = []

    def asked(self, host):
        return [request for request in self.requests if host in request.url.host]

    def __call__(self, request):
        self.requests.append(request)
        for host, fault in self.faults.items():
            if host in request.url.host and (response := fault(request)) is not None:
                return response
        address = str(request.url.copy_with(query=None)).rstrip("/")
        if address in self.pages:
            page = self.pages[address]
            return page(request) if callable(page) else httpx.Response(200, html=page)
        services = {
            "export.arxiv.org": self.arxiv,
            "arxiv.org": self.full_text,
            "sparql.dblp.org": self.dblp,
            "doi.org": self.handles,
            "api.crossref.org": self.crossref,
            "api.datacite.org": self.datacite,
            "api.github.com": self.github,
            "www.usenix.org": self.usenix,
            "api2.openreview.net": lambda _: httpx.Response(200, json={"notes": self.reviews}),
            "api.openalex.org": lambda _: httpx.Response(200, json={"results": []}),
            "www.ebi.ac.uk": lambda _: httpx.Response(200, json={"hitCount": 0, "resultList": {"result": []}}),
            "huggingface.co": self.hub,
        }
        return services.get(request.url.host, lambda _: httpx.Response(404, html="<title>Not found</title>"))(request)

    def hub(self, request):
        """A Hub that holds nothing."""
        if "search" in request.url.params:
            return httpx.Response(200, json=[])
        return httpx.Response(404, html="<title>Not found</title>")

    def arxiv(self, request):
        if ids := request.url.params.get("id_list"):
            hits = [(*name.partition("v")[::2],) for name in ids.split(",") if name.partition("v")[0] in self.papers]
        else:
            terms = re.findall(r'(ti|abs):"([^"]*)"', request.url.params["search_query"])
            hits = [
                (i, "")
                for i, p in self.papers.items()
                if any(has_words(p.title if f == "ti" else p.abstract, t) for f, t in terms)
            ]
        return httpx.Response(200, text=feed("".join(self.entry(*hit) for hit in reversed(hits)), len(hits)))

    def entry(self, identifier, version):
        paper = self.papers[identifier]
        titles = [*paper.former_titles, paper.title]
        number, day = int(version or len(titles)), f"20{identifier[:2]}-{identifier[2:4]}-15T00:00:00Z"
        authors = "".join(f"<author><name>{name}</name></author>" for name in paper.authors)
        return (
            f"<entry><id>http://arxiv.org/abs/{identifier}v{number}</id><title>{escape(titles[number - 1])}</title>"
            f"<updated>{day}</updated><published>{day}</published><summary>{escape(paper.abstract)}</summary>{authors}"
            f'<arxiv:comment>{paper.comment}</arxiv:comment><category term="{paper.category}"/></entry>'
        )

    def full_text(self, request):
        paper = self.papers.get(request.url.path.removeprefix("/html/"))
        if not paper:
            return httpx.Response(404, html="<title>Not found</title>")
        return httpx.Response(
            200, html=f'<article class="ltx_document"><p>{paper.abstract}</p><p>{paper.body}</p></article>'
        )

    def dblp(self, request):
        """Answers each selection of a query, which has a line of its own."""
        rows, query = [], sparql_of(request)
        for line in filter(lambda line: "SELECT DISTINCT" in line, query.splitlines()):
            place = re.search(r"BIND\((\d+) AS", line)
            has_authors = "signatureOrdinal" in query.partition(line)[2].split("}}UNION")[0]
            for each in self.selected(line)[: int(re.search(r"LIMIT (\d+)", line)[1])]:
                row = dblp_row(each) | {"k": place and place[1]}
                signed = [row | {"n": n, "name": f"{name} 0001"} for n, name in enumerate(each["authors"], 1)]
                rows += signed[::-1] if has_authors and signed else [row]
        bindings = [{name: {"value": str(value)} for name, value in row.items() if value} for row in rows]
        return httpx.Response(200, json={"results": {"bindings": bindings}})

    def selected(self, selection):
        searches = re.findall(r'contains-word "([^"]*)"', selection)
        events = re.findall(r'streams/([^>]+)>.*?"(\d{4})"', selection)
        if searches == [CANARY]:
            return [publication("conf/x/Canary", CANARY, "X", 2017, [])]
        return [
            each
            for each in self.publications
            if any(all(has_words(each["title"], word) for word in search.split()) for search in searches)
            or any(each["key"].startswith(stream) and each["year"] == int(year) for stream, year in events)
        ]

    def crossref(self, request):
        def work(each):
            title, *subtitle = each["title"].split(": ", 1)
            people = [dict(zip(("given", "family"), name.rsplit(" ", 1), strict=True)) for name in each["authors"]]
            return {
                "DOI": each["doi"],
                "type": "proceedings-article",
                "title": [title],
                "subtitle": subtitle,
                "author": people,
                "container-title": [each["venue"]],
                "issued": {"date-parts": [[each["year"]]]},
                "updated-by": each.get("notices", []),
                "volume": each.get("volume"),
                "page": each.get("pages"),
            }

        works = {each["doi"]: work(each) for each in self.publications if each["doi"]}
        if doi := request.url.path.removeprefix("/works").lstrip("/"):
            return (
                httpx.Response(200, json={"message": works[doi]})
                if doi in works
                else httpx.Response(404, text="Resource not found.")
            )
        wanted = request.url.params.get("filter")
        return httpx.Response(
            200, json={"message": {"items": [w for doi, w in works.items() if not wanted or doi in wanted]}}
        )

    def datacite(self, request):
        def deposit(identifier, paper):
            attributes = {
                "doi": f"10.48550/arxiv.{identifier}",
                "titles": [{"title": paper.title}],
                "creators": [{"name": n} for n in paper.authors],
                "descriptions": [{"descriptionType": "Abstract", "description": paper.abstract}],
            }
            return {"id": attributes["doi"], "attributes": attributes}

        hits = [deposit(i, paper) for i, paper in self.papers.items() if f"arxiv.{i}" in str(request.url)]
        if request.url.path == "/dois":
            return httpx.Response(200, json={"data": hits, "meta": {"total": len(hits)}})
        return (
            httpx.Response(200, json={"data": hits[0]})
            if hits
            else httpx.Response(404, json={"errors": [{"status": "404"}]})
        )

    def handles(self, request):
        if any(each["doi"] and request.url.path.endswith(each["doi"]) for each in self.publications):
            if request.url.path.startswith("/api/handles/"):
                return httpx.Response(200, json={"responseCode": 1})
            return httpx.Response(302, headers={"Location": f"https://api.crossref.org/works{request.url.path}"})
        return httpx.Response(404, json={"responseCode": 100})

    def github(self, request):
        path, query = request.url.path, request.url.params.get("q", "")
        if path == "/search/repositories":
            terms = [term.strip('" ') for term in re.sub(r" in:\S+", "", query).split(" OR ")]
            place = "readme" if "in:readme" in query else "full_name"
            hits = [r for r in self.repos if not r["fork"] and any(has_words(r.get(place, ""), term) for term in terms)]
            hits = [r for r in self.repos if f"repo:{r['full_name']} " in query] if "repo:" in query else hits
            return httpx.Response(200, json={"total_count": len(hits), "incomplete_results": False, "items": hits})
        if path == "/search/users":
            return httpx.Response(
                200, json={"items": [{"login": login} for login in self.profiles if has_words(query, login)]}
            )
        if path.startswith("/users/"):
            return httpx.Response(
                200, json={"login": path[7:], "type": "Organization"} | self.profiles.get(path[7:], {})
            )
        for number, each in enumerate(self.repos):
            if path == f"/repos/{each.get('former')}":
                return httpx.Response(301, headers={"Location": f"https://api.github.com/repositories/{number}"})
            if path in (f"/repos/{each['full_name']}", f"/repositories/{number}"):
                return httpx.Response(200, json=each)
            if path == f"/repos/{each['full_name']}/readme":
                return httpx.Response(200, json={"content": base64.b64encode(each.get("readme", "").encode()).decode()})
        return httpx.Response(404, json={"message": "Not Found"})

    def usenix(self, request):
        conference = request.url.path.removesuffix("technical-sessions")
        papers = [each for each in self.publications if conference in each["page"]]
        if not papers:
            return httpx.Response(404, html="<title>Page not found | USENIX</title>")
        if conference != request.url.path:
            links = (
                f'<article class="node-paper"><h2><a href="{p["page"]}">{p["title"]}</a></h2></article>' for p in papers
            )
            return httpx.Response(200, html="".join(links))
        tags = [
            ("citation_title", "{" + papers[0]["title"] + "}"),
            *(("citation_author", name) for name in papers[0]["authors"]),
        ]
        return httpx.Response(200, html="".join(f'<meta name="{name}" content="{value}">' for name, value in tags))


def feed(entries, total):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom" '
        'xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{entries}</feed>"
    )


def down(request):
    raise httpx.ConnectError("no route", request=request)


def answering(status, text="", **headers):
    return lambda _: httpx.Response(status, text=text, headers={k.replace("_", "-"): v for k, v in headers.items()})


FAULTS = {
    "down": down,
    "wall": answering(200, BOT_WALL),
    "empty": answering(200),
    "junk": answering(200, json.dumps({"hello": "world"})),
    "cut": answering(200, feed("", 0)[:-7]),
    "403": answering(403),
    "404": answering(404, "<h1>No such backend</h1>"),
    "406": answering(406),
    "429": answering(429, "Rate exceeded."),
    "503": answering(503),
}
