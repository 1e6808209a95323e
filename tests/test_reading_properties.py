"""In every layout, a right item is not rejected, a spoiled one does not verify, and `fix` mends only the fault."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from string import Template

import pytest
from world import EAGLE_AUTHORS, VLLM_AUTHORS, VLLM_TITLE, Paper, publication

SEED = 7
NAME_OF_NO_WORK = "QuokkaServe"
TITLE_OF_NO_WORK = "Adaptive Gradient Routing for Protein Folding on Mobile Phones"


@dataclass(frozen=True)
class Work:
    """The fields that an item can show."""

    name: str
    title: str
    authors: tuple[str, ...]
    venue: str
    year: int
    id: str


WORKS = (
    Work("vLLM", VLLM_TITLE, tuple(VLLM_AUTHORS), "SOSP", 2023, "2309.06180"),
    Work(
        "EAGLE",
        "EAGLE: Speculative Sampling Requires Rethinking Feature Uncertainty",
        tuple(EAGLE_AUTHORS),
        "ICML",
        2024,
        "2401.15077",
    ),
    Work("ZetaKV", "Sparse Caches for Long Context Decoding", ("Jane Doe", "Émile Roux"), "OSDI", 2022, "2203.01234"),
)

# Layouts that leave no doubt of what each part is, so that the right item must verify.
PLAIN = {
    "dash.md": "- $name — $id, $venue $year\n",
    "bold-head.md": "- **$name** ($venue $year): a strong baseline. arXiv:$id\n",
    "bold-title.md": "1. **$title** ($first et al., $venue $year). https://arxiv.org/abs/$id\n",
    "link.md": "* [$title](https://arxiv.org/abs/$id), $venue $year\n",
    "id-first.md": '- arXiv:$id — "$title" ($first et al., $year)\n',
    "labelled.md": "Title: $title\nAuthors: $authors\nVenue: $venue\nYear: $year\narXiv: $id\n",
    "sub-bullets.md": (
        "1. **$name**\n   - **Paper:** $title\n   - **Authors:** $authors\n   - **Published:** $venue $year\n"
        "   - **Link:** https://arxiv.org/abs/$id\n"
    ),
    "heading.md": "### 1. $title\n\n**Authors:** $authors  \n**Venue:** $venue $year  \n**arXiv:** $id\n",
    "table.md": "| Name | Title | Venue | Year | arXiv |\n|-|-|-|-|-|\n| $name | $title | $venue | $year | $id |\n",
    "odd-table.md": (
        "| System | First Author | Venue/Year | Where to read |\n|-|-|-|-|\n"
        "| **$name** | $first | $venue $year | [pdf](https://arxiv.org/pdf/$id) |\n"
    ),
    "chinese-labels.md": "- 标题：$title\n  作者：$authors\n  会议：$venue\n  年份：$year\n  链接：https://arxiv.org/abs/$id\n",
    "chinese-line.md": "1. **$name**（$venue $year）：《$title》，arXiv：$id\n",
    "fenced.md": "Here you are:\n\n```markdown\n- $name — $id, $venue $year\n```\n",
    "keys.json": (
        '{"papers": [{"name": "$name", "paperTitle": "$title", "authors": "$authors", "venue": "$venue", '
        '"year": $year, "arxivId": "$id"}]}\n'
    ),
    "nested.jsonl": '{"title": "$title", "venue": {"name": "$venue", "year": $year}, "ids": {"arxiv": "$id"}}\n',
    "sheet.csv": 'Method,Paper title,Authors,Conference,Year,arXiv ID\n$name,"$title","$authors",$venue,$year,$id\n',
    "sheet.tsv": "title\tvenue\turl\n$title\t$venue $year\thttps://arxiv.org/abs/$id\n",
    "entry.bib": (
        "@inproceedings{key,\n  title = {{$title}},\n  author = {$bibtex},\n  booktitle = {$venue},\n"
        "  year = $year,\n  eprint = {$id}\n}\n"
    ),
    "misc.bib": '@misc{key, title="$title", author="$bibtex", year="$year", howpublished={arXiv:$id}}\n',
    "apa.md": "## References\n\n$apa ($year). $title. In *Proceedings of $venue*. https://arxiv.org/abs/$id\n",
    "ieee.md": '## References\n\n[1] $ieee, "$title," in Proc. $venue, $year.\n',
    "acm.md": "## References\n\n[1] $authors. $year. $title. In $venue. arXiv:$id\n",
    "vancouver.md": "## References\n\n1. $vancouver. $title. In: $venue; $year.\n",
    "lncs.md": "## References\n\n1. $lncs: $title. In: $venue ($year)\n",
    "harvard.md": "## References\n\n$apa ($year) '$title', $venue. Available at: https://arxiv.org/abs/$id\n",
    "chicago.md": "## References\n\n$chicago. “$title.” In $venue, $year.\n",
    "gbt.md": "## 参考文献\n\n[1] $gbt. $title[C]//$venue. $year.\n",
}
# Layouts in which a part may be read in two ways, so that the right item may go to review.
LOOSE = {
    "bare-table.md": "| A | B | C | D |\n|-|-|-|-|\n| $name | $first et al. | $venue $year | $id |\n",
    "bare-sub-bullets.md": "- $name\n  - $title\n  - $authors\n  - $venue $year\n  - arXiv:$id\n",
    "heading-and-prose.md": "## $name ($venue $year)\n\nIt makes serving cheaper. See https://arxiv.org/abs/$id.\n",
    "sentence.md": "$name was presented by $first et al. at $venue $year (arXiv:$id).\n",
    "quoted-in-prose.md": 'The paper "$title" by $full appeared at $venue in $year; see arXiv:$id.\n',
    "marker.md": "For speed, $name is the usual choice [1].\n\n[1] https://arxiv.org/abs/$id\n",
    "footnote.md": "Many teams run $name ($first et al., $year).[^a]\n\n[^a]: https://arxiv.org/abs/$id\n",
    "chinese-marker.md": "$name 降低了推理成本【1】。\n\n参考资料：\n\n【1】https://arxiv.org/abs/$id\n",
    "commas.md": "- $title, $authors, $venue, $year, arXiv $id\n",
    "lines.txt": "$title\n$authors\n$venue $year\nhttps://arxiv.org/abs/$id\n",
}
LAYOUTS = PLAIN | LOOSE


def author_lists(authors):
    """The authors as each citation style writes them."""
    people = [name.split() for name in authors]
    inverted = [f"{family}, {given[0]}." for given, family in people]
    initials_first = [f"{given[0]}. {family}" for given, family in people]
    return {
        "authors": ", ".join(authors),
        "first": people[0][1],
        "full": f"{authors[0]} et al.",
        "bibtex": " and ".join(f"{family}, {given}" for given, family in people),
        "apa": f"{', '.join(inverted[:-1])}, & {inverted[-1]}",
        "lncs": ", ".join(inverted),
        "ieee": f"{', '.join(initials_first[:-1])} and {initials_first[-1]}",
        "vancouver": ", ".join(f"{family} {given[0]}" for given, family in people),
        "gbt": ", ".join(f"{family.upper()} {given[0]}" for given, family in people),
        "chicago": f"{', '.join([people[0][1], people[0][0], *authors[1:-1]])}, and {authors[-1]}",
    }


def written(layout, work):
    return Template(LAYOUTS[layout]).substitute(vars(work) | author_lists(work.authors))


def wrong_values(work, field):
    """Values that are plainly not the work's: invented ones, and those of other works."""
    other = WORKS[WORKS.index(work) - 1]
    return {
        "name": [NAME_OF_NO_WORK, "KIVI"],
        "title": [TITLE_OF_NO_WORK, other.title],
        "authors": [("Olga Petrova", *work.authors[1:]), other.authors],
        "venue": [other.venue, "CVPR"],
        "year": [work.year - 3, work.year - 4],
        "id": ["2402.02750", f"{work.id[:5]}99999"],
    }[field]


def spoiled_items(fields):
    """For each layout and each of these fields that it shows: a file's name, the right text and a spoiled one."""
    for layout, field in ((layout, field) for layout in LAYOUTS for field in fields):
        chance = random.Random(f"{SEED} {layout} {field}")
        work = chance.choice(WORKS)
        spoiled = written(layout, replace(work, **{field: chance.choice(wrong_values(work, field))}))
        if spoiled != written(layout, work):
            yield f"{field}-{layout}", written(layout, work), spoiled


@pytest.fixture(autouse=True)
def third_work(world):
    """Adds a work whose name is only in its abstract, and one of whose authors has an accent."""
    work = WORKS[-1]
    world.papers[work.id] = Paper(work.title, f"We present {work.name}, a sparse cache.", list(work.authors))
    world.publications.append(publication("conf/osdi/DoeR22", work.title, work.venue, work.year, list(work.authors)))


def verdicts_of(project, texts):
    """Writes some files, verifies them in one run, and returns the verdicts of each file's leads."""
    for name, text in texts.items():
        project.write(f"leads/{name}", text)
    verdicts = defaultdict(set)
    for lead in project.verify():
        for occurrence in lead["occurrences"]:
            verdicts[occurrence["file"].removeprefix("leads/")].add(lead["verdict"])
    return {name: verdicts[name] for name in texts}


def right_items(layouts):
    return {f"{work.name}-{layout}": written(layout, work) for layout in layouts for work in WORKS}


def test_a_right_item_verifies_in_every_plain_layout(project):
    verdicts = verdicts_of(project, right_items(PLAIN))
    assert {name: found for name, found in verdicts.items() if found != {"verified"}} == {}


def test_a_right_item_is_read_and_not_rejected_in_any_loose_layout(project):
    verdicts = verdicts_of(project, right_items(LOOSE))
    assert {name: found for name, found in verdicts.items() if not found or found - {"verified", "review"}} == {}


@pytest.mark.parametrize("field", ["name", "title", "authors", "venue", "year", "id"])
def test_an_item_with_one_spoiled_field_does_not_verify(project, field):
    texts = {name: spoiled for name, _, spoiled in spoiled_items([field])}
    verdicts = verdicts_of(project, texts)
    assert {name: texts[name] for name, found in verdicts.items() if not found & {"rejected", "review"}} == {}


def with_doi(text):
    """A text with the DOI of the first work in place of its arXiv ID, since either one is a right correction."""
    paper, doi = WORKS[0].id, "10.1145/3600006.3613165"
    text = re.sub(rf"https://arxiv.org/(abs|pdf)/{paper}", f"https://doi.org/{doi}", text)
    return re.sub(f"arXiv:? ?{paper}", f"doi:{doi}", text)


@pytest.mark.parametrize("field", ["venue", "year", "id"])
def test_fix_gives_back_the_right_item_or_leaves_the_file_alone(project, field):
    items = list(spoiled_items([field]))
    verdicts_of(project, {name: spoiled for name, _, spoiled in items})
    project.run("fix", "--write")
    texts = {name: project.read(f"leads/{name}") for name, _, _ in items}
    mended = {name: texts[name] for name, _, spoiled in items if texts[name] != spoiled}
    rights = {name: (right, with_doi(right)) for name, right, _ in items}
    assert {name: text for name, text in mended.items() if text not in rights[name]} == {}
    assert {f"{field}-dash.md", f"{field}-bold-head.md"} <= set(mended)
    assert {name: found for name, found in verdicts_of(project, mended).items() if found != {"verified"}} == {}
