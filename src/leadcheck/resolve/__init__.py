"""Finding the evidence for a lead. The inquiries are pure; the resolver answers their questions in batches."""
