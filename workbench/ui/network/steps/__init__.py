"""The Inference steps view."""
