"""The two coins' views and controls."""
