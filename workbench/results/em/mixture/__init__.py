"""The Gaussian mixture's views."""
