"""Finding real works, as lines that verify."""
