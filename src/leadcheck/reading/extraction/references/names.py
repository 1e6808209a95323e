"""The forms in which references write a person's name, as patterns that are matched against a text's shape."""

from __future__ import annotations

from leadcheck.reading.extraction.references.shapes import listed
from leadcheck.text.normalise import NAME_PARTICLES
from leadcheck.text.patterns import lazy

PARTICLE = rf"(?:{'|'.join(sorted(NAME_PARTICLES))}|{listed('name_joints')})"
# Matches "Doe", "O'Neil", "d'Arc" and "Jean-pierre"; does not match "J" or "GPT4".
_WORD = r"(?!AND\b|ET AL)(?:[a-z]{1,3}['-]|St\. )?[A-Z](?>(?:[A-Za-z]++|['-] ?(?=[A-Za-z]))+)(?!\d)"
# Matches all of "Doe", "van Dam" and "Ruiz de Soto"; does not match "Doe and Roe".
_FAMILY = rf"(?:{PARTICLE} ){{0,3}}{_WORD}(?: (?:{PARTICLE} ){{0,2}}{_WORD}){{0,2}}"
# Matches all of ", Jr." and " III"; does not match " Jo".
_SUFFIX = r"(?:,? (?:Jr\b\.?|Sr\b\.?|III?\b|2nd|3rd))?"
# Matches all of "J.", "Yu.", "J.-P." and "K.-yee."; does not match "Jo.".
_INITIAL = r"(?:(?:Yu|Ya|Th|Ch|Ph|Zh|Md)\.|[A-Z](?:\.?-(?:[A-Z]|[a-z]{1,5}))?\.)"
# The "E." of "E. coli" opens a title, and is no initial.
_NO_SPECIES = rf"(?! (?!(?:and|und|et|etal|{PARTICLE})\b)[a-z]+\b[^'-])"
# Matches all of "J.", "J.-P." and "J. A."; does not match "J. A" or "JA".
_DOTTED = rf"{_INITIAL}(?:[ -]?{_INITIAL}{_NO_SPECIES}){{0,4}}"
# Matches all of "JA", "J-P" and "J A"; does not match "Ja".
_BARE = r"[A-Z](?:[ -]?[A-Z]|-[a-z]){0,3}(?![\w'-])"
# What may close a name's initials. Matches " A, " and " de las, "; does not match " A tool".
_LAST_OF_INITIALS = rf"(?: ?[A-Za-z]\.?(?=[,;:]| ?\(| (?:and|&) )|(?: {PARTICLE}){{1,2}}\b(?=[.,;:]| [(&]))"
_INITIALS = rf"(?:{_DOTTED}{_LAST_OF_INITIALS}?|[A-Z] [A-Z]\.(?=,| and )|{_BARE})"
# A word between the first and the last of a name. Matches all of "A. ", "van " and "(Jack) "; does not match "of ".
_MIDDLE = rf"(?:{_INITIAL} ?|[A-Z] |{PARTICLE} |{_WORD} |[(\"“]{_WORD}[)\"”] )"
# Matches all of "Jane", "Jane Ann" and "Jane A."; does not match "J.".
_GIVEN = (
    rf"(?:{_DOTTED} (?={_WORD}[.,]))?{_WORD}(?: {_WORD}){{0,3}}"
    rf"(?: {_DOTTED}(?: {_WORD}(?=\. [\"“(\d]|, ))?| [A-Z]\b(?![\w'-]))?"
    rf"(?: {PARTICLE}\b(?=[.,]| {PARTICLE}[.,])){{0,2}}"
)

# Matches all of "Doe, J. A." and "van Dam, J"; does not match "Doe, Jane".
FAMILY_COMMA_INITIALS = lazy(rf"{_FAMILY}{_SUFFIX}, ?{_INITIALS}{_SUFFIX}")
# Matches all of "Doe JA", "DOE J A", "Doe J.A." and "Doe (J.)"; does not match "Doe, J.".
FAMILY_INITIALS = lazy(rf"{_FAMILY} (?:{_INITIALS}|\({_DOTTED}\)){_SUFFIX}")
# Matches all of "J. A. Doe", "J.-P. van Dam" and "JA Doe"; does not match "Jane Doe".
INITIALS_FAMILY = lazy(
    rf"(?:{_INITIAL}[ -]?|[A-Z]{{1,2}} )(?:{_INITIAL}[ -]?|[a-z]\. |[A-Z] ){{0,4}}{_FAMILY}{_SUFFIX}"
)
# Matches all of "Jane Doe", "Jane A. van Dam" and "J. Doe"; does not match "Doe".
GIVEN_FAMILY = lazy(rf"(?:{_WORD} |{_INITIAL}[ -]?|[A-Z] ){_MIDDLE}{{0,4}}{_WORD}{_SUFFIX}")
# Matches all of "Doe, Jane" and "Doe, Jane A."; does not match "Doe, J.".
FAMILY_COMMA_GIVEN = lazy(rf"{_FAMILY}, {_GIVEN}{_SUFFIX}")
# Matches all of "Doe" and "van Dam"; does not match "Jane Doe".
FAMILY_ALONE = lazy(rf"(?:{PARTICLE} ){{0,3}}{_WORD}")
# Matches all of "张三"; does not match "Zhang" or "张三等".
CHINESE_NAME = lazy(r"(?>(?:(?!等)[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af·]){2,5})")
# A name that fits no form, such as a team's. Matches all of "Acme-AI" and "jane doe"; does not match "one: two".
ODD_NAME = lazy(r"[A-Za-z][\w'-]*+(?: (?!and |et al)[A-Za-z][\w'-]*+){0,3}(?:,? [a-z]\.)?")
