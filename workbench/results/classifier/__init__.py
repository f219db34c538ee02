"""The Classifier tab's views."""
