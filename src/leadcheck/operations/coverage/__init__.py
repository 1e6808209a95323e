"""Setting the verified works against the topics that were asked for."""
