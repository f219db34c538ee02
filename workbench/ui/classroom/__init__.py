"""Teaching with the program: projection, lessons, saved work and handouts."""
