"""The Beliefs view."""
