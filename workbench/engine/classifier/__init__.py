"""The Bayes classifiers. They are one model, and differ only in their parent sets."""
