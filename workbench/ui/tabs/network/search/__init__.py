"""The Search view, and the commands that learn a graph."""
