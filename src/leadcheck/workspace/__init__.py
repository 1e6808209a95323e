"""The project's surroundings: its files, their encodings, git and the clock."""
