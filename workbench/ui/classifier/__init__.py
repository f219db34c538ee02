"""The Classifier tab."""
