"""The two coins' views."""
