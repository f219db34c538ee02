"""Bayes Workbench. Scripts use `workbench.engine` and `workbench.formats`."""

__all__: list[str] = []
