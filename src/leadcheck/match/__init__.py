"""Pure comparisons of a claim with a record."""
