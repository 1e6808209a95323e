"""Telling venues by their many spellings, from data/venues.toml."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from leadcheck.text.cues import load_data
from leadcheck.text.normalise import STOP_WORDS, fold_case


@dataclass(frozen=True)
class Venue:
    name: str
    dblp: str = ""
    usenix: str = ""
    openreview: bool = False


_NOISE = re.compile(
    r"\d+(?:st|nd|rd|th)?|(?:twen|thir|for|fif|six)t(?:y|ieth)|first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th"
    r"|eleventh|twelfth|\w+teenth|proceedings|proc|international|intl|int|annual|acm|ieee|cvf|rsj|siam|usenix|sigops"
    r"|sigplan|sigsac|computer society|oral|poster|spotlight|main|track|accepted|published|appear|vol|volume|long|short"
    r"|papers?|findings|workshops?|demos?|industry|datasets|benchmarks|best|award"
)
_SPONSORS = {"sigkdd", "sigir", "sigmod"}
_MEETING = {"conference", "conf", "symposium", "symp", "meeting"}
_TRACKS = {
    "findings": r"\bfindings\b",
    "workshop": r"workshops?\b|\w@\w|\b(?:cvpr|iccv|eccv)w\b",
    "demo": r"\bdemo(?:nstration)?s?\b",
    "industry": r"\bindustry\b",
    "companion": r"\bcompanion\b|\btutorials?\b|\bstudent\b|\btiny papers\b|\bextended abstracts\b",
}
_PREPRINT = re.compile(r"^(?:arxiv|corr\b|preprint|biorxiv|medrxiv|ssrn|e-?print)")


def core(text: str) -> tuple[str, ...]:
    """The words that tell one venue from another."""
    tokens = re.findall(r"\d+(?:st|nd|rd|th)?|[^\W\d_]+", fold_case(text).replace("computer society", ""))
    kept = ["conf" if t in _MEETING else t for t in tokens if t not in STOP_WORDS and not _NOISE.fullmatch(t)]
    return tuple(kept[1:] if len(kept) > 2 and kept[0] in _SPONSORS else kept)


@cache
def _by_spelling() -> dict[tuple[str, ...], Venue]:
    table = {}
    for name, facts in load_data("venues").items():
        venue = Venue(name, facts.get("dblp", ""), facts.get("usenix", ""), facts.get("openreview", False))
        for spelling in (name, *facts.get("spellings", ())):
            table[core(spelling)] = venue
    return table


def exactly(text: str) -> Venue | None:
    """The venue that the whole of a text names."""
    telling = core(text)
    return _by_spelling().get(telling) or (_by_spelling().get(telling[:1]) if telling[1:] == ("conf",) else None)


@lru_cache(maxsize=4096)
def identify(text: str) -> Venue | None:
    """The venue of a booktitle, which may go on with a volume, a place and dates."""
    parts = re.split(r"[,:()@]| - |\bworkshops? (?:on|at)\b", text[:400], flags=re.IGNORECASE)[:12]
    choices = [" ".join(parts[:end]) for end in range(len(parts), 0, -1)]
    # A later part counts only as an acronym: "Journal of X: Science" is not Science.
    choices += [part for part in parts[1:] if re.search(r"[A-Z]\w*[A-Z]", part)]
    return next(filter(None, map(exactly, choices)), None)


def track(text: str) -> str:
    """The side track that a venue's name or a DOI shows, or "" for the main one."""
    folded = fold_case(text)
    if (venue := identify(text)) and venue.name.startswith("Hot"):
        return ""  # such a venue is itself a workshop
    return next((name for name, pattern in _TRACKS.items() if re.search(pattern, folded)), "")


def is_preprint_server(text: str) -> bool:
    return bool(_PREPRINT.search(fold_case(text)))
