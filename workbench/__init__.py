"""Bayes Workbench. Scripts use `workbench.engine` and `workbench.formats`."""

__version__ = "0.1.0"
