"""The Estimation tab's views."""
