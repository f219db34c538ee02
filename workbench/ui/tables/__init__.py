"""Tables in the window: the grid, opening, and the import panel."""
