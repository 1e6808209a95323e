"""Giving a lead the URL or ID that a person knows: reading it, checking it, and writing it to the lead file."""
