"""The registry of identifier schemes, and finding identifiers in links and in running text."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from urllib.parse import unquote, urlsplit

from leadcheck.biblio.identifiers import arxiv, doi, hub, isbn, pubmed, repo, url
from leadcheck.biblio.identifiers.scheme import Issuer, Link, Scheme, Spelling, without_trailing_punctuation
from leadcheck.model import Locator
from leadcheck.text.normalise import to_half_width

# Where two schemes could read the same link or text, the earlier one does.
_IN_ORDER = (repo.REPO, doi.DOI, pubmed.PMID, pubmed.PMCID, arxiv.ARXIV, isbn.ISBN, hub.HUB, url.URL)
SCHEMES: dict[str, Scheme] = {each.name: each for each in _IN_ORDER}

# The rest of an address, up to a space, a quotation mark or Chinese text. Matches "a/b?c=1"; does not match "，".
_URL_BODY = r"(?-i:[^\s<>\"`|，。；、：！？（）【】《》“”\u3400-\u9fff]+)"
# A host that no scheme lists, written without "https://". Products are named like hosts and listed with slashes, so
# it must be in lower case, and one that ends in `.ai` or the like needs a path of two parts.
# Matches "example.org/page" and "acme.ai/news/zeta"; does not match "ZETA.NET/Core" or "acme.ai/zeta".
_OTHER_HOST = (
    r"(?-i:(?:[a-z\d-]{1,63}\.){1,4}(?:com|org|net|edu|gov|github\.io|(?:ai|io|dev|co)(?=/[a-z\d-]+/))"
    r"|www\.[a-z\d.-]{1,80}\.[a-z]{2,12})"
)
# A full-width character, or a wide or no-break space. Matches "２"; does not match "2".
_WIDE = re.compile("[！-～\u3000\xa0\u202f]")
# Full-width punctuation that ends a URL, and so must not turn into the ASCII that a URL may hold.
# Matches "，"; does not match "．".
_KEPT_WIDE = re.compile("([，；！？（）])")
# A colon that is not a protocol's. If it was full-width it ends a URL. Matches "org/a:b"; does not match "https://".
_COLON_AFTER_ADDRESS = r"(?<=[A-Za-z0-9/]):(?!//)"
# An address that lacks only its "https://". Matches "example.org/page"; does not match "docs/page".
_HOST_THEN_PATH = re.compile(r"[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}/")


@dataclass(frozen=True)
class Spotted:
    """An identifier as it stands in a text."""

    locator: Locator
    start: int
    end: int
    written: str


def names_paper(locator: Locator) -> bool:
    """Whether an identifier names exactly one paper, as an arXiv ID or a DOI does and a web address does not."""
    return SCHEMES[locator.scheme].issuer is not None


def paper_ids(locators: Iterable[Locator]) -> list[Locator]:
    """Those of some locators that name a paper."""
    return [locator for locator in locators if locator.scheme in SCHEMES and names_paper(locator)]


def issuer_of(locator: Locator) -> Issuer:
    """Who can vouch for an identifier that names a paper."""
    issuer = SCHEMES[locator.scheme].issuer
    assert issuer, f"a {locator.scheme} names no paper"
    return issuer


def canonical_url(locator: Locator) -> str:
    """The address at which the issuer shows the work."""
    return SCHEMES[locator.scheme].address(locator.value)


def from_url(address: str) -> Locator | None:
    """What a link points at. Links that are not http(s) point at nothing that can be checked."""
    address = address.strip()
    if _HOST_THEN_PATH.match(address):
        address = f"https://{address}"
    try:
        parts = urlsplit(address)
        host = (parts.hostname or "").removeprefix("www.")
    except ValueError:
        return None
    if parts.scheme not in ("http", "https") or not host:
        return None
    link = Link(host, unquote(parts.path))
    for scheme in SCHEMES.values():
        if locator := scheme.from_link(link):
            return locator
    return Locator("url", url.canonical_page(host, parts.scheme, parts.netloc, parts.path, parts.query))


@cache
def _any_spelling(schemes: tuple[str, ...]) -> tuple[re.Pattern[str], dict[str | None, Spelling]]:
    """One pattern for links and for every scheme's spellings, and the spelling that each of its groups stands for."""
    hosts = "|".join(host for name in schemes for host in SCHEMES[name].hosts)
    link = rf"(?:https?://|(?<![\w./@-])(?:(?:www\.)?(?:{hosts})|{_OTHER_HOST})/){_URL_BODY}"
    spellings = [Spelling(link, lambda hit: from_url(without_trailing_punctuation(hit[0])))]
    spellings += [spelling for name in schemes for spelling in SCHEMES[name].spellings]
    groups: dict[str | None, Spelling] = {f"spelling{place}": each for place, each in enumerate(spellings)}
    pattern = "|".join(f"(?P<{group}>{each.pattern})" for group, each in groups.items())
    return re.compile(pattern, re.IGNORECASE | re.ASCII), groups


def spot(text: str) -> Iterator[Spotted]:
    """Every identifier in running text."""
    pattern, spellings = _any_spelling(tuple(SCHEMES))
    for hit in pattern.finditer(pubmed.with_labels_apart(_with_ascii_identifiers(text))):
        locator = spellings[hit.lastgroup].read(hit)
        if locator and locator.value:
            written = without_trailing_punctuation(hit[0])
            yield Spotted(locator, hit.start(), hit.start() + len(written), written)


def _with_ascii_identifiers(text: str) -> str:
    """Turns full-width characters into ASCII, except the punctuation that ends a URL in Chinese text."""
    if not _WIDE.search(text):
        return text
    parts = _KEPT_WIDE.split(text)
    narrowed = "".join(part if place % 2 else to_half_width(part) for place, part in enumerate(parts))
    return re.sub(_COLON_AFTER_ADDRESS, lambda colon: text[colon.start()], narrowed)
