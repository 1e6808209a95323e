"""Helpers for text that know nothing of leads."""
