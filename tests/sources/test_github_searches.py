"""GitHub's searches that are cut short, its limits on a query, and its folders."""

import base64
import json

import pytest
from world import repo

from leadcheck.model import FullText
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.repo_search import has_all_known
from leadcheck.sources import github
from leadcheck.sources.protocol import Unreachable

CROWD = [repo("doe/other", 500), repo("doe/small", 1)]
README = {"content": base64.b64encode(b"# Z").decode()}


class Scripted:
    """A fetcher that gives these replies in turn, each as a status and its JSON, and then has an outage."""

    def __init__(self, *replies):
        self.replies, self.requests = list(replies), []

    def get(self, request, read):
        self.requests.append(request)
        if not self.replies:
            raise Unreachable("GitHub is down")
        status, content = self.replies.pop(0)
        return read(Reply(request.url, status, json.dumps(content).encode()))

    @property
    def queries(self):
        return [request.query["q"].removesuffix(" in:name,description") for request in self.requests]


def page(items, total=0, *, timed_out=False):
    return 200, {"items": items, "total_count": total or len(items), "incomplete_results": timed_out}


@pytest.mark.parametrize(
    ("reply", "is_complete", "has_known"),
    [
        (page(CROWD), True, True),
        (page(CROWD, 900), False, True),
        (page(CROWD[:1], 900), False, False),
        (page(CROWD, timed_out=True), False, False),
        ((422, {"errors": [{"message": "The listed users cannot be searched."}]}), False, False),
    ],
)
def test_a_search_says_how_far_it_got(reply, is_complete, has_known):
    answer = github.by_name(Scripted(reply), ["Zeta"])["Zeta"]
    assert (answer.problem, answer.complete, has_all_known(answer)) == ("", is_complete, has_known)


def test_a_name_that_was_crowded_out_is_asked_alone():
    fetcher = Scripted(page([repo("acme/quokka", 900), *CROWD], 900), page([repo("acme/zeta")]))
    answers = github.by_name(fetcher, ["Quokka", "Zeta"])
    assert fetcher.queries == ["Quokka OR Zeta", "Zeta"]
    assert (answers["Zeta"].record.full_name, answers["Zeta"].complete) == ("acme/zeta", True)


def test_an_outage_while_asking_again_is_no_absence():
    answers = github.by_name(Scripted(page(CROWD, 900)), ["Quokka", "Zeta"])
    assert {answer.problem for answer in answers.values()} == {"GitHub is down"}


def test_a_long_name_goes_alone_and_loses_no_part_of_a_word():
    fetcher = Scripted(page([]), page([]))
    github.by_name(fetcher, ["Zeta", "marsupial " * 40])
    assert fetcher.queries == ["Zeta", '"' + " ".join(["marsupial"] * 20) + '"']


def test_a_search_under_accounts():
    fetcher = Scripted(page([]))
    github.by_name(fetcher, ["Zeta user:acme user:acme-ai"])
    assert fetcher.queries == ["Zeta in:name,description,readme user:acme user:acme-ai"]


@pytest.mark.parametrize(
    ("replies", "answer"),
    [
        (
            [(200, [{"name": "README.md"}]), (200, README)],
            found(FullText("# Z")),
        ),
        ([(200, [{"name": "main.py"}])], Answer((FullText(""),))),
        ([(404, {"message": "Not Found"})], found()),
        ([(404, {"message": "No commit found for the ref main"})], Answer(complete=False)),
    ],
)
def test_a_folder(replies, answer):
    fetcher = Scripted(*replies)
    assert github.folder(fetcher, "acme/server@main/tools/zeta") == answer
    assert fetcher.requests[0].url == "https://api.github.com/repos/acme/server/contents/tools/zeta?ref=main"


def test_an_outage_is_no_missing_folder():
    with pytest.raises(Unreachable):
        github.folder(Scripted(), "acme/server@main/tools/zeta")
