"""Whether a sentence says of a figure what its source says: the same quantity, direction and baseline."""
