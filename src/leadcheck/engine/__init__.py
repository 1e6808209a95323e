"""Runs inquiries in batches, against the sources, the catalogs and stored replies."""
