"""Tables in the window: the grid, editing, opening, and the import panel."""
