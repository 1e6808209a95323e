"""Every number that a verdict turns on, with its reason."""

# Two initials fit too many titles by chance.
ACRONYM_LETTERS = 3
# A blend takes at least this many letters from the start of each word; fewer would spell almost anything.
BLEND_LETTERS = 3
# Names this short, and ordinary words, are coined again and again, so another owner proves less.
SHARED_NAME_LETTERS = 5
# A paper that this many earlier ones precede in using a name did not coin it.
EARLIER_USES = 2
# A wrong ID is mostly a neighbour's. Abstracts on one subject share about this much of their vocabulary; below it,
# another owner of a short name is as likely a namesake.
SAME_SUBJECT = 0.08
# From twice that, an older namesake by other people is close enough to be confused with the work.
CLOSE_SUBJECT = 0.16
# A word tells of a paper's subject from this length; shorter ones are mostly those that every abstract has.
SUBJECT_WORD_LETTERS = 5
# An arXiv ID is a typo of another if it starts with the same month and the same two digits, as in "2401.12",
ID_TYPO_SAME_START = 7
# or if this many characters are changed, dropped, added or swapped. With more, unrelated IDs would be typos too.
ID_TYPO_EDITS = 1

# The points by which the owners of a name are ranked, so that the one a lead meant is suggested first. Only their
# sizes beside each other matter.
# A typo of the ID is seldom chance, so it outweighs a preprint, the spelling and the coining together.
POINTS_FOR_ID_TYPO = 4
# One group's papers are easily taken for each other, but a group has many, so this says half as much as a typo.
POINTS_FOR_SAME_GROUP = 2
# LLMs mostly cite preprints, so an owner with an arXiv ID is likelier than one that only an index lists.
POINTS_FOR_PREPRINT = 1.5
# Names are matched whatever their case and hyphens, so the lead's very spelling tells namesakes apart.
POINTS_FOR_EXACT_SPELLING = 1.0
# A coined name mostly means the work that had it first. An ordinary word's first owner gets nothing for that.
POINTS_FOR_COINING = 1.0
# For each step of `Strength` above or below an introduction. It is the weakest sign, since true owners differ in it.
POINTS_PER_STRENGTH = 0.6
# Multiplied by the share of subject words in common with the cited paper. That share is small, so a close subject
# (CLOSE_SUBJECT) earns a little less than the spelling does.
POINTS_FOR_WHOLE_SUBJECT = 5

# A shortened title keeps this many telling words, and this share of them, or it could be any title.
SHORTENED_WORDS = 3
SHORTENED_SHARE = 0.4
# From this similarity (rapidfuzz's ratio, of 100) a title is the same one miswritten, not another work's.
NEAR_TITLE = 80
# A title that shares less than this with a record's title and abstract is about something else.
UNRELATED_SHARE = 0.5
# Transliterations of a family name differ by about a letter in eight.
SAME_FAMILY_NAME = 87
# With this share of authors in common, two records under near titles are versions of one work.
SAME_AUTHORS_SHARE = 0.5
# With more than this share, two papers come from one group, as the versions of a name do.
SAME_GROUP_SHARE = 0.2

# Indexes take up to a year to list a venue's proceedings.
INDEX_LAG_YEARS = 1
# A preprint is seldom posted more than this many years before its meeting. A namesake further off says nothing of it.
PREPRINT_AHEAD_YEARS = 2
# A paper may be accepted for next year's meeting, but not yet for a later one.
ACCEPTED_AHEAD_YEARS = 1

# About a printed page. A title or an affiliation further on is likelier that of a work which the text cites.
FIRST_PAGE_CHARACTERS = 3000
# How much of a README is searched for the repo's own title, which stands early in it.
README_TITLE_CHARACTERS = 50_000
# How much of a README is searched for a paper's citation, which mostly stands at its end.
README_CITATION_CHARACTERS = 200_000

# Stars never choose between two serious repos; they only set aside the copies and course work that any known
# name attracts, which rarely pass this many, or this share of the original's.
SERIOUS_STARS = 100
SERIOUS_SHARE = 0.02
# An account that merely resembles the claimed owner is doubted beside a holder with this many times its stars.
IMPOSTOR_FACTOR = 10
# A name of up to this many words may be an owner's followed by a repo's; a longer one is a description.
OWNER_AND_NAME_WORDS = 4
# A name in capitals of up to this many letters may be the initials of a repo's name; few repos have more words.
REPO_ACRONYM_LETTERS = 5
# A name is also searched for with hyphens if each piece has this many letters. Shorter ones are seldom words.
REPO_WORD_LETTERS = 3

# The candidates kept for a person to choose from: what fits one screen.
CANDIDATES = 5
