"""The EM tab's views, in a folder for each model."""
