"""Saving and opening a workspace. `file` has the format, and the rest are its parts."""
