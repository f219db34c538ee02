"""Checks a typed answer, and looks for the convention or the slip that explains a wrong one."""
