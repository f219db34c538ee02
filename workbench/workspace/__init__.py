"""What the user has set: immutable documents, examples, save and open."""
