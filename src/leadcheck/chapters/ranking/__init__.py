"""Ranking a source's passages for a sentence."""
