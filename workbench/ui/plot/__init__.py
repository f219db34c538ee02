"""Draws a Figure, on screen and in every export."""
