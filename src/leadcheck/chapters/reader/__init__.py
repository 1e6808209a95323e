"""Reading a chapter's files into passages, each with its citations."""
