"""The Hugging Face Hub's API for models and data sets. It takes no batches."""

from __future__ import annotations

import re
from functools import partial
from http import HTTPStatus
from typing import Any

from leadcheck.model import HubRepo, asks
from leadcheck.model.question import Answer, found
from leadcheck.model.reply import Reply
from leadcheck.model.subjects import HubSubject, Shelf
from leadcheck.sources.protocol import BadReply, Fetcher, Query, Request, Service, json_of, singly
from leadcheck.sources.secrets import Secret

API = "https://huggingface.co/api"
HUGGING_FACE = Service(
    HubRepo.SOURCE,
    spacing=0.6,  # a caller with no token has 500 calls in five minutes
    secret=Secret("HF_TOKEN", header="Authorization", prefix="Bearer "),
)
REPOS_A_SEARCH = 100

# What the Hub says of a repo that is missing or private: with a 401 to an anonymous caller, and else with a 404.
# Matches "Invalid username or password." and "Repository not found";
# does not match "Invalid credentials in Authorization header".
_NO_SUCH_REPO = re.compile(r"(?i)invalid username or password|(?:repo\w*|model|dataset) not found")
_COPY_TAG = "base_model:quantized:"


def _repo_of(shelf: Shelf, repo: dict[str, Any]) -> HubRepo:
    tags = repo.get("tags") or ()
    return HubRepo(
        shelf,
        repo["id"].strip(),
        year=int((repo.get("createdAt") or "0")[:4]),
        likes=int(repo.get("likes") or 0),
        copy_of=next((tag.removeprefix(_COPY_TAG) for tag in tags if tag.startswith(_COPY_TAG)), ""),
    )


def read_repo(shelf: Shelf, reply: Reply) -> Answer[HubRepo]:
    """Reads one repo, or that there is no public one. A refused token is no answer."""
    content = json_of(reply, HTTPStatus.OK, HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND)
    if reply.status == HTTPStatus.OK:
        return found(_repo_of(shelf, content))
    if not _NO_SUCH_REPO.search(content["error"]):
        raise BadReply(f"HTTP {reply.status}")
    return found()


def read_search(shelf: Shelf, reply: Reply) -> Answer[HubRepo]:
    """Reads the repos that a search gave. A full page may have been cut off."""
    repos = json_of(reply)
    if not isinstance(repos, list):
        raise BadReply("no list of repos")
    return Answer(tuple(_repo_of(shelf, repo) for repo in repos), complete=len(repos) < REPOS_A_SEARCH)


def by_id(fetcher: Fetcher, subject: HubSubject) -> Answer[HubRepo]:
    """Looks up a repo by `owner/name`. One that was renamed comes back under its new ID."""
    request = Request(HUGGING_FACE, f"{API}/{subject.shelf}/{subject.name}")
    return fetcher.get(request, partial(read_repo, subject.shelf))


def by_name(fetcher: Fetcher, subject: HubSubject) -> Answer[HubRepo]:
    """Searches for the most liked repos with some text in their ID: in one account, if the subject is `owner/text`."""
    account, _, text = subject.name.rpartition("/")
    query: Query = {"search": text, "sort": "likes", "direction": -1, "limit": REPOS_A_SEARCH}
    if account:
        query["author"] = account
    return fetcher.get(Request(HUGGING_FACE, f"{API}/{subject.shelf}", query), partial(read_search, subject.shelf))


ROUTES = (singly(asks.HUB_REPO, HUGGING_FACE, by_id), singly(asks.HUB_NAME, HUGGING_FACE, by_name))
