"""The window in which a lesson becomes a homework."""
