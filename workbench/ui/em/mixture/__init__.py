"""The Gaussian mixture's views and controls."""
