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

# Stars never choose between two serious repos; they only set aside the copies and course work that any known
# name attracts, which rarely pass this many, or this share of the original's.
SERIOUS_STARS = 100
SERIOUS_SHARE = 0.02
# An account that merely resembles the claimed owner is doubted beside a holder with this many times its stars.
IMPOSTOR_FACTOR = 10

# The candidates kept for a person to choose from: what fits one screen.
CANDIDATES = 5
