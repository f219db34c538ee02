"""Homework: scenes as questions, their sheet and their key, and versions with other numbers."""
