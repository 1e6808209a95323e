"""The phrases that say what kind of thing an entry cites: "official model", "on Hugging Face", "book"."""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from leadcheck.model import ClaimKind
from leadcheck.text.cues import alternatives, cue
from leadcheck.text.data import any_of
from leadcheck.text.normalise import collapse_spaces
from leadcheck.text.patterns import lazy

# A repo's ID among other words. Matches "on acme/Zeta-7B"; does not match "on Zeta-7B".
_REPO_ID = lazy(r"(?<![\w./-])\w[\w.-]{1,95}/\w[\w.-]{0,95}(?<!\.)(?![\w/])", re.ASCII)
# The owner that is left of such a phrase. Matches "Acme's" and "by Acme Labs"; does not match "a strong".
_OWNER = lazy(r"\A(?:by )?(?P<owner>[A-Z][\w.-]*(?: [A-Z][\w.-]*){0,2})(?:['’]s)?\Z")
# What tells an ID from two words with a slash, before "model". Matches "acme/zeta-7b"; does not match "text/image".
_SIGN_OF_ID = lazy(r"\d|_|-.*-")
_LONGEST_PHRASE = 160  # characters
_ON_HUB = {ClaimKind.MODEL: ClaimKind.HUB_MODEL, ClaimKind.DATASET: ClaimKind.HUB_DATASET}


class KindPhrase(NamedTuple):
    """What the phrases of an entry say of its kind."""

    kind: ClaimKind = ClaimKind.NONE  # a model, a data set or a book
    is_on_hub: bool = False
    is_official: bool = False
    owner: str = ""
    repo_id: str = ""

    @property
    def is_telling(self) -> bool:
        """Whether this says more than a word such as "model", which may be mere description."""
        return self.is_on_hub or self.is_official or bool(self.repo_id) or self.kind is ClaimKind.BOOK

    def joined(self, other: KindPhrase) -> KindPhrase:
        """All that this phrase and another say."""
        return other._replace(**{name: value for name, value in self._asdict().items() if value})

    def claim_kind(self, *, has_id: bool, has_address: bool) -> ClaimKind:
        """The kind of claim that this makes. The word "model" alone is description, unless it is of an `owner/name`."""
        if self.kind is ClaimKind.BOOK:
            return ClaimKind.NONE if has_address else self.kind
        if self.is_official and self.kind:
            return self.kind
        if has_address:
            return ClaimKind.NONE
        if self.is_on_hub:
            return _ON_HUB.get(self.kind, ClaimKind.HUB)
        return self.kind if has_id else ClaimKind.NONE


@cache
def _words(name: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![A-Za-z\d-]){any_of('hub', name)}(?![A-Za-z\d-])", re.IGNORECASE)


def read_kind_phrase(text: str) -> KindPhrase | None:
    """What a phrase says if it wholly tells the kind of a work, with perhaps its owner or its `owner/name`."""
    if len(text) > _LONGEST_PHRASE:
        return None
    if cue("book").fullmatch(text):
        return KindPhrase(ClaimKind.BOOK)
    repo_id = _REPO_ID.search(text)
    rest, hubs = _words("hub_words").subn(" ", _REPO_ID.sub(" ", text, count=1))
    rest, models = _words("model_words").subn(" ", rest)
    rest, datasets = _words("dataset_words").subn(" ", rest)
    if not (hubs or models or datasets):
        return None
    if repo_id and (models or datasets) and not _SIGN_OF_ID.search(repo_id[0]):
        return None
    rest, officials = re.subn(alternatives("official"), " ", rest, flags=re.IGNORECASE)
    rest = collapse_spaces(_words("filler_words").sub(" ", rest)).strip(" :：,")
    owner = _OWNER.match(rest) if officials else None
    if rest and not owner:
        return None
    kind = ClaimKind.DATASET if datasets else ClaimKind.MODEL if models else ClaimKind.NONE
    return KindPhrase(kind, bool(hubs), bool(officials), owner["owner"] if owner else "", repo_id[0] if repo_id else "")
