"""Taking the claims out of an item's text. Nothing here knows a file format, and nothing does I/O."""
