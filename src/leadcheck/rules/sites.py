"""Which site is a publisher's, and whether an address is on it."""

from __future__ import annotations

from urllib.parse import urlsplit

from leadcheck.match import ownership
from leadcheck.model import asks
from leadcheck.model.question import Inquiry, ask
from leadcheck.rules.case import Context, Missing
from leadcheck.text.normalise import spelling_key

_PROFILES_READ = 2  # each costs one of the hour's 60 requests to GitHub


def host_of(url: str) -> str:
    """An address's host, without "www."."""
    return (urlsplit(url).hostname or "").removeprefix("www.")


def is_on_site(url: str, site: str) -> bool:
    """Whether an address is on a site's host, or on a subdomain of it."""
    return f".{host_of(url)}".endswith(f".{host_of(site)}")


def is_domain_of(publisher: str, url: str) -> bool:
    """Whether an address's domain is registered under the publisher's name. Anyone can choose a subdomain."""
    labels = host_of(url).split(".")
    return len(labels) > 1 and spelling_key(labels[-2]) == spelling_key(publisher)


def find_site(publisher: str, context: Context) -> Inquiry[tuple[str, Missing]]:
    """A publisher's site from the settings or its GitHub profile, or "", and the answer that did not come."""
    wanted = spelling_key(publisher)
    for name, site in context.sites.items():
        if spelling_key(name) == wanted:
            return _as_url(site), []

    search = yield from ask(asks.OWNER_NAME, publisher)
    exact_first = sorted(search.records, key=lambda account: spelling_key(account.login) != wanted)
    for account in exact_first[:_PROFILES_READ]:
        answer = yield from ask(asks.OWNER, account.login)
        if answer.problem:
            return "", [answer]
        profile = answer.record
        if profile and profile.site and ownership.is_profile_of(publisher, profile):
            return _as_url(profile.site), []
    return "", [search] if search.problem else []


def _as_url(site: str) -> str:
    return site if "://" in site else f"https://{site}"
