"""The EM tab."""
