"""The Estimation tab."""
