"""Reading the quotations of a chapter, and looking for them in its sources."""
