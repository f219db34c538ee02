"""LDA's views."""
