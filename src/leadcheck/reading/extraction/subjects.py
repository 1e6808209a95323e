"""Which name in a stretch of running text is that of the cited work."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from leadcheck.biblio import venues
from leadcheck.reading.extraction.details import is_institution
from leadcheck.reading.extraction.labels import is_label
from leadcheck.reading.traced import Style, TracedText
from leadcheck.text.cues import cue
from leadcheck.text.data import any_of, word_set
from leadcheck.text.normalise import STOP_WORDS
from leadcheck.text.ordinary import is_ordinary, is_proper_name, is_term
from leadcheck.text.patterns import lazy

_LETTER = "A-Za-zÀ-ɏα-ω"
_WORD = (
    rf"[{_LETTER}\d]{{0,12}}[A-Z][{_LETTER}\d]{{0,30}}(?:[-./][{_LETTER}\d]{{1,30}}){{0,5}}\+{{0,2}}"
    r"|[a-z]{2,12}\d[a-z]{2,12}"
)
# A run of words that have capitals. Matches "Zeta-2 Pro", "zLLM" and "Zeta 3.1"; does not match "zeta".
_CAPITALISED = lazy(
    rf"(?<![{_LETTER}\d./-])(?:[a-z]+-)?(?:{_WORD})(?: (?:{_WORD}|v?\d(?:\.\d)?(?![\w%×.]|\s[a-z]+s\b))){{0,7}}"
)
# A name after one of these is what the work is applied to, not the subject. Matches "runs on " and "made for the ";
# does not match "we use ".
_PREPOSITION = lazy(rf"(?i)\b{any_of('cues', 'preposition')}(?: the| an?)? $|[在于和与] ?$")
# What may stand between a name and its citation. Matches " paper " and "'s "; does not match " is fast ".
_ADJACENT = lazy(r"(?:['’]s)?[\s,:：，”\"—–]*" + rf"(?:{any_of('cues', 'kind_of_work')}\s*)?")
# An ending that is no part of the name. Matches "Zeta-based"; does not match "Zeta-Pro".
_DERIVED_SUFFIX = lazy(rf"-{any_of('cues', 'derived_suffix')}$")
# What stands between a citation and its own name after it. Matches " is " and ", i.e., "; does not match
# " beats ".
_EQUATES = lazy(r"\W*(?:is|i\.e\.,?|即)?\W*")
# How the text before a word ends if the word opens no sentence. Matches "we use "; does not match "It is fast. ".
_MID_SENTENCE = lazy(r"(?:\b[a-z]+|,) $|[\u3400-\u9fff] ?$")
_INTRODUCTION_REACH = 30  # characters before a name, in which a verb may introduce it
_PREPOSITION_REACH = 12  # characters
_OPENING_REACH = 3  # characters before a word that show whether it opens its sentence
_LONGEST_NAME = 80  # characters
_MOST_BOLD_WORDS = 3  # more words in bold are emphasis, not a name


def names_in(text: TracedText, taken: Sequence[tuple[int, int]], *, is_bracket_next: bool) -> list[TracedText]:
    """The names that a citation at the end of this text may be of, likeliest first.

    They are the name just before the citation, then one that the text introduces or sets in bold, then its subject.
    `taken` lists the stretches that are known to be something else.
    """
    masked = list(text.text)
    for start, end in taken:
        masked[start:end] = "\0" * (end - start)
    words = "".join(masked)
    runs = list(_runs(words))
    proper = [run for run in runs if is_proper_name(words[run[0] : run[1]]) or _is_named_within_sentence(words, *run)]
    emphasised = [(mark.start, mark.end) for mark in text.marks if mark.style is Style.BOLD]
    bold = [
        (start, end)
        for start, end in emphasised
        if _is_bold_name(words[start:end], is_before_bracket=is_bracket_next and not words[end:].strip())
    ]
    bold = [(start, start + len(words[start:end].partition(" (")[0].rstrip(" :：."))) for start, end in bold]
    # Before a bracket, ordinary words in capitals are a name too, as in "with Paged Cache (ID)".
    phrases = [run for run in runs if is_bracket_next and run[0] and " " in words[run[0] : run[1]]]
    adjacent = [run for run in (*bold, *proper, *phrases) if _ADJACENT.fullmatch(words[run[1] :].replace("\0", ""))]
    introduced = [run for run in proper if _is_introduced(words[max(0, run[0] - _INTRODUCTION_REACH) : run[0]])]
    subjects = [run for run in proper if not _PREPOSITION.search(words[max(0, run[0] - _PREPOSITION_REACH) : run[0]])]
    opening = [run for run in proper if words[: run[0]].strip().lower() in word_set("cues", "before_topic")]
    chosen = dict.fromkeys([*adjacent[:1], *(introduced or bold or subjects or opening)[:1]])
    names = [text[start:end] for start, end in chosen]
    is_object = adjacent and _PREPOSITION.search(words[max(0, adjacent[0][0] - _PREPOSITION_REACH) : adjacent[0][0]])
    return names[:1] if is_bracket_next and adjacent and not is_object else names


def name_after(text: TracedText) -> TracedText | None:
    """The name in words such as " introduces Name", which follow a citation."""
    for start, end in _runs(text.text):
        if is_proper_name(text.text[start:end]):
            is_own = _is_introduced(text.text[:start]) or _EQUATES.fullmatch(text.text[:start])
            return text[start:end] if is_own else None
    return None


def ends_in_name(text: str) -> bool:
    """Whether a phrase ends with a proper name."""
    tail = text[-_LONGEST_NAME:]
    return any(end == len(tail) and is_proper_name(tail[start:end]) for start, end in _runs(tail))


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Each run of capitalised words, less the ordinary word that only opens its sentence, and what names no work."""
    for hit in _CAPITALISED.finditer(text):
        start, words = hit.start(), hit[0].split()
        opens_sentence = not text[max(0, start - _OPENING_REACH) : start].strip(' \0"“(:：')
        while words[1:] and (_is_opening_word(words[0], opens_sentence) or cue("contrast").fullmatch(words[0])):
            start, opens_sentence = start + len(words.pop(0)) + 1, False
        run = _DERIVED_SUFFIX.sub("", " ".join(words))
        is_other = is_label(run) or venues.exactly(run) or cue("contrast").fullmatch(run)
        if len(run) > 1 and not is_other and not any(map(is_institution, run.split("/"))):
            yield start, start + len(run)


def _is_named_within_sentence(text: str, start: int, end: int) -> bool:
    """Whether an ordinary word with a capital is a name here: it is introduced, or comes just before a citation."""
    before, word = text[max(0, start - _INTRODUCTION_REACH) : start], text[start:end]
    is_within = bool(_MID_SENTENCE.search(before)) and not is_term(word) and word[0].isalpha()
    return is_within and (_is_introduced(before) or (" " not in word and not text[end:].strip()))


def _is_opening_word(word: str, opens_sentence: bool) -> bool:
    return word.lower() in STOP_WORDS or (opens_sentence and word.istitle() and is_ordinary(word))


def _is_bold_name(text: str, *, is_before_bracket: bool) -> bool:
    is_name = is_proper_name(text) or (is_before_bracket and " " in text and text.istitle())
    return is_name and "\0" not in text and len(text.split()) <= _MOST_BOLD_WORDS and not is_label(text)


def _is_introduced(lead_in: str) -> bool:
    verbs = list(cue("introduces").finditer(lead_in))
    return bool(verbs) and lead_in[verbs[-1].end() :].strip(' "“') in ("", *word_set("cues", "after_introducing"))
