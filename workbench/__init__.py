"""Bayes Workbench. Scripts use `workbench.engine`, `.formats` and `.estimators`."""

__version__ = "0.1.0"
