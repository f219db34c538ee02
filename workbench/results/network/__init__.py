"""The Network tab's views."""
