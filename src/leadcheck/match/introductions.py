"""Whether a text introduces a name as its own, or only mentions it."""

from __future__ import annotations

import re
from enum import IntEnum

from leadcheck.match.abbreviations import spells
from leadcheck.match.uses import Use, exact_uses
from leadcheck.text.normalise import is_coined, spelling_key, transliterate


class Voice(IntEnum):
    MENTIONS = 0
    SUGGESTS = 1  # as authors speak of their own work, and sometimes of another's
    INTRODUCES = 2


# After these words, "design", "released" or "open-source" is no verb of the authors'.
_NOT_A_VERB = "".join(
    rf"(?<!\b{word} )"
    for word in ("the", "a", "an", "our", "of", "on", "in", "for", "with", "best", "other", "recently", "newly")
)
_VERB = (
    rf"(?<!-){_NOT_A_VERB}(?:(?:present|propos|introduc|develop|design|releas|describ|creat|unveil|launch|devis"
    r"|contribut|announc|construct|instantiat|open[- ]?sourc|curat)(?:e|es|s|ed|ing)?|builds?|built|offers?"
    r"|puts? forward)"
)
_OURSELVES = re.compile(
    r"\b(?:we|our|I|(?:this|the present) (?:\w+ )?(?:paper|work|report|study|article|note))\b", re.I
)
_KIND = (
    r"(?:framework|method|approach|model|system|architecture|algorithm|technique|dataset|benchmark|network|agent|tool"
    r"|toolkit|library|engine|pipeline|scheme|strategy|paradigm|family|series|suite|solution|platform|scheduler|corpus"
    r"|mechanism|module|transformer|optimizer|detector|backbone|variant|recipe|environment|parameter|LLM|kernel)s?"
)
_OPENERS = " \"'`“‘*"
_PRESENTED = re.compile(
    rf"\b(?:{_VERB})(?: here| herein)?[:,]?(?: (?:and \w+|(?:the|our)(?: new| novel| proposed)?|a (?:new|novel)))?$",
    re.I,
)
_CALLED = re.compile(
    r"(?:(?<!so-)(?<!so )\b(?:called|named|dubbed|termed|coined|denoted|(?:en)?titled|abbreviated|referred to)(?: as)?"
    r"|\bnamely|\b(?:call|name|term|dub|coin|denote|refer to)"
    r"(?: (?:it|them|(?:this|these|our|the)(?: [\w-]+){0,4}?))?(?: as)?)[,:]?(?: the| an?)?$",
    re.IGNORECASE,
)
_OTHERS_WORK = re.compile(
    r"\b(?:existing|previous(?:ly)?|prior|recent(?:ly)?|popular|widely|well-known|prevalent|established|standard"
    r"|conventional|leading|famous|original)\b",
    re.IGNORECASE,
)
_COMPARED = re.compile(
    r"\b(?:compar\w+|outperform\w*|surpass\w*|than|versus|vs|against|such as|including|e\.g|like|baselines?|based on"
    r"|(?:on top of|upon|built on|build on|building on|inspired by|extend\w*|unlike|evaluat\w+|appl(?:y|ied)))\b",
    re.IGNORECASE,
)
_BORROWED = re.compile(
    r"\b(?:us(?:e|es|ing)|adopt\w*|employ\w*|leverag\w+|utili[sz]\w+|inherit\w*|incorporat\w+|study|choose|focus on"
    r"|pre-?trained)\b(?!.*\b(?:novel|new|our|we)\b)",
    re.IGNORECASE,
)
_SENTENCE_END = re.compile(r"(?<!\be\.g)(?<!\bi\.e)(?<!\bal)(?<!\bvs)[.!?]\s")
_PREPOSITION = re.compile(r"\b(?:for|on|of|with|in|into|to|from|using|by|that|which|over|and|via|across)\b", re.I)
_LINK = re.compile(r"(?:https?://|www\.|\b(?=github\.com/))[^\s<>\"{}]+", re.IGNORECASE)


def links_in(text: str) -> list[str]:
    found = _LINK.findall(re.sub(r"\\(?=[_#%&])", "", text))
    return [link.rstrip(".,;:)]'/\\") for link in found]


def link_ending_in(name: str, links: list[str]) -> str:
    """A code link or project page that is named after the work."""
    for link in links:
        host, *path = re.sub(r"^\w+://|[#?].*", "", link).split("/")
        last = re.sub(r"\.(?:git|html|github\.io)$", "", path[-1] if path else host)
        is_account = host.endswith(("github.com", "huggingface.co", "hf.co")) and len(path) < 2
        if spelling_key(last) == spelling_key(name) and not is_account:
            return link
    return ""


def without_links(text: str) -> str:
    return _LINK.sub("", transliterate(text))


def strongest_use(name: str, text: str) -> tuple[Voice, Use] | None:
    """`text` is plain and has no links."""
    is_phrase = " " in name.strip()
    uses = [use for use in exact_uses(name, text) if is_phrase or not _is_common_word(name, text[use.start : use.end])]
    return max(((_voice(text, use), use) for use in uses[:200]), key=lambda pair: pair[0], default=None)


def is_set_against(text: str, use: Use) -> bool:
    """Whether the sentence compares with the name, or borrows it."""
    before = _sentence_before(text, use)
    return bool(_COMPARED.search(before) or _BORROWED.search(before))


def _sentence_before(text: str, use: Use) -> str:
    return _SENTENCE_END.split(text[max(0, use.start - 400) : use.start])[-1]


def _is_common_word(name: str, written: str) -> bool:
    return written.islower() and not name.islower() and written.replace(" ", "").isalpha() and (
        not is_coined(name) or name.isupper() or " " in written
    )  # fmt: skip


def _voice(text: str, use: Use) -> Voice:
    before = _sentence_before(text, use).rstrip(_OPENERS)
    written, after = text[use.start : use.end], text[use.end : use.end + 120].lstrip("\"'”’*")
    if re.match(rf" (?!(?i:{_KIND})\b)(?:[A-Z]\w|\d{{4}}\b)", after):
        return Voice.MENTIONS  # the start of a longer name
    if _PRESENTED.search(before) and (_OURSELVES.search(before) or before.lower() == "introducing"):
        return _voice_after_verb(before, after)
    if _CALLED.search(before):
        return _voice_after_naming(before)
    if (before.endswith("(") and re.match(r"\s?[);]|, (?:for short|pronounced)", after)) or re.search(
        r"[(,] ?or$", before
    ):
        return _voice_of_abbreviation(written, re.sub(r"[(,] ?(?:or)?$", "", before).rstrip(_OPENERS + "’”"))
    is_feature = re.search(r"\b(?:with|through|via|features?) novel [\w-]+,? (?:like|such as|including)$", before)
    if _is_apposed(written, before, after) or (is_feature and not _OTHERS_WORK.search(before)):
        return Voice.INTRODUCES
    short = re.match(r" ?\(([A-Z][\w-]+)\)", after)
    is_described = re.match(r"(?: \([^)]*\))?(?:,| -+|—|:| is) ?(?:an?|the first|our)\b", after)
    hints = (
        re.search(r"\b(?:novel|new)(?: [\w-]+){1,2},? (?:like|such as|including)$", before),
        re.search(r"(?i)\b(?:our|the proposed|the resulting)(?: proposed| new| novel)?$", before),
        re.search(r"(?i)\bwe make(?: the| our)?$", before) and "available" in after,
        re.search(rf"\btrain(?:ing)? an? (?:[\w-]+ ){{0,4}}{_KIND},$", before) and after.startswith(","),
        short and spells(short[1], written) and not _COMPARED.search(before[-30:]),
        is_described
        and re.search(r"(?:^|\bis|\bled to|\bresulting in|\b[Ww]e (?:pre-?)?train|:)$", before)
        and not _OTHERS_WORK.search(after[:50]),
    )
    return Voice.SUGGESTS if any(hints) else Voice.MENTIONS


def _voice_after_verb(before: str, after: str) -> Voice:
    """“We introduce X into…” and “we propose a novel X variant” speak of somebody's X."""
    if re.match(r" into\b|'s|s? (?:results|scores|performance)\b", after):
        return Voice.MENTIONS
    modifies = re.search(r"\ba \w+$", before) and not re.match(r"\s*[(,.:]", after)
    return Voice.SUGGESTS if modifies else Voice.INTRODUCES


def _voice_after_naming(before: str) -> Voice:
    if _BORROWED.search(_since_verb(before) or ""):
        return Voice.SUGGESTS
    if re.search(r"(?i)\bwe(?: \w+)? (?:call|name|term|dub|coin)\b", before) or _is_fresh(before):
        return Voice.INTRODUCES
    if _OTHERS_WORK.search(before[-90:]) or _BORROWED.search(before[-90:]) or before.rstrip(",:").endswith("namely"):
        return Voice.MENTIONS
    return Voice.INTRODUCES if _OURSELVES.search(before) else Voice.SUGGESTS


def _is_apposed(written: str, before: str, after: str) -> bool:
    """“Our method, X” or “we propose a scheduler, X, that…”."""
    if re.search(rf"(?i)\b(?:our|the (?:resulting|proposed))(?: [\w-]+){{0,4}} {_KIND}(?:,|:| -+| is)$", before):
        return not _COMPARED.search(before[-40:])
    kind = re.search(rf"{_KIND}(,|:| ?-+|—)?(?: i\.e\.,?)?(?: the)?$", before)
    if not kind or not _is_fresh(before) or _BORROWED.search(before[-45:]):
        return False
    is_set_off = kind[1] or (is_coined(written) and not _PREPOSITION.search(_since_verb(before) or ""))
    return bool(is_set_off and re.match(r"\s?[,.(]|-| (?:that|which|to|for)", after))


def _since_verb(before: str) -> str | None:
    verbs = list(re.finditer(rf"\b(?:{_VERB})\b", before, re.IGNORECASE))
    return before[verbs[-1].end() :] if verbs and _OURSELVES.search(before) else None


def _is_fresh(before: str) -> bool:
    """Whether the sentence is presenting something, and has not turned to other work since."""
    since = _since_verb(before)
    return since is not None and not _COMPARED.search(since) and not _OTHERS_WORK.search(since)


def _voice_of_abbreviation(short: str, before: str) -> Voice:
    """`Some Long Name (SLN)`: papers define their own name so, and every term that they borrow."""
    parts = before.split()
    length = next((n for n in range(1, min(len(parts), 10) + 1) if spells(short, " ".join(parts[-n:]))), 0)
    lead_up = re.sub(r"(?<=,) the$", "", " ".join(parts[: len(parts) - length]).rstrip(_OPENERS))
    since = _since_verb(lead_up)
    if length and _CALLED.search(lead_up) and not (_OTHERS_WORK.search(lead_up[-90:]) and not _is_fresh(lead_up)):
        return Voice.INTRODUCES
    is_apposed = bool(length and re.search(r"[,:]$", lead_up))
    if since is not None and _is_fresh(lead_up) and (is_apposed or not _PREPOSITION.search(since)):
        return Voice.INTRODUCES if length or re.search(rf"{_KIND}$|[A-Z]\w+$", before) else Voice.SUGGESTS
    if is_apposed and re.search(r"\b(?:our|proposed)\b", lead_up, re.IGNORECASE) and not _COMPARED.search(lead_up):
        return Voice.INTRODUCES
    is_defined = length or re.search(r"(?i)\bour\b", before[-60:])
    return Voice.SUGGESTS if is_defined and not _COMPARED.search(lead_up[-30:]) else Voice.MENTIONS


def introduced_names(text: str) -> tuple[str, ...]:
    """The names that an abstract introduces."""
    text = without_links(text)
    runs = re.findall(r"[\w+.-]*[A-Z][\w+-]*(?:\.\d[\w+-]*)*(?: [A-Z\d][\w+-]*(?:\.\d+)*){0,3}", text)
    phrases = re.findall(rf"(?:{_VERB}) ([a-z-]+(?: [a-z-]+){{1,2}}), an? ", text)
    uses = ((name, strongest_use(name, text)) for name in dict.fromkeys(runs + phrases))
    return tuple(name for name, use in uses if use and use[0] is Voice.INTRODUCES)
