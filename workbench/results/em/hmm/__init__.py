"""The hidden Markov model's views."""
