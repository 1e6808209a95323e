"""Reading the figures of a chapter, and looking for them in its sources."""
