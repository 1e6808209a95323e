"""How much leadcheck takes before it refuses. docs/reliability.md lists the same figures."""

MEGABYTE = 1024 * 1024

FILE_BYTES = 20 * MEGABYTE
LINE_CHARACTERS = 100_000
NESTING = 40
LEADS_A_RUN = 100_000
REPLY_BYTES = 50 * MEGABYTE
REDIRECTS = 8
PDF_PAGES = 150
# No real name or title is longer; a longer one is unreadable and is never searched for.
NAME_CHARACTERS = 500
