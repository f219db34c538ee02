"""A tab as it is projected: everything on one screen, with nothing to scroll."""
