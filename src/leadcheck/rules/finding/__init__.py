"""Finding the works that a name, a half-remembered title or a topic may mean."""
