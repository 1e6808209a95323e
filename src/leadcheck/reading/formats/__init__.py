"""Each input format has its own module here."""
