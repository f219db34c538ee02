"""What every other floor stands on: the store, jobs, the open Term and the theme."""
