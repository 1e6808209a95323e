"""Holding a finished chapter to the ledger."""
