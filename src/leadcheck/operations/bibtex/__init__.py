"""Writing corrections into BibTeX entries."""
