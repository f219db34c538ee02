"""Teaching with the program: projection, scenes and the clicker."""
