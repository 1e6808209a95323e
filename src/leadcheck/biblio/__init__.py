"""What bibliographies are made of: identifiers, venues, people and citation keys."""
