"""How much leadcheck takes before it refuses. docs/reliability.md lists the same figures."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 20 * MEGABYTE  # of a lead file or a chapter that is text
DOCUMENT_BYTES = 100 * MEGABYTE  # of a PDF, a Word file or a source archive, which hold pictures too
DOCUMENT_PAGES = 2000  # of a PDF that the user gives
UNPACKED_BYTES = 500 * MEGABYTE  # of all the files in a source archive or a Word file
ARCHIVE_FILES = 10_000
INPUT_DEPTH = 20  # LaTeX files that include one another
LINE_CHARACTERS = 100_000
NESTING = 40  # levels of lists, quotations, JSON or XML within one another
LEADS_A_RUN = 100_000
REPLY_BYTES = 50 * MEGABYTE  # of one reply from a source
CACHE_BYTES = 500 * MEGABYTE  # of the replies that `check` keeps in the user's cache; the oldest go first
CACHE_DAYS = 365  # for which it keeps them, unless `max_age_days` is more
REDIRECTS = 8  # followed for one request
PDF_PAGES = 150  # read from a PDF that a source sends
# No real name or title is longer; a longer one is unreadable and is never searched for.
NAME_CHARACTERS = 500
WORDING_CHARACTERS = 1500  # of an item's own words that its claim keeps; a reference's title stands within them
