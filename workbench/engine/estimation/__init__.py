"""Estimating one number from data and a prior, and Bayes' rule over a few hypotheses."""
