from workbench.ui.core import memory

# As the program does before its other imports, or the walk would measure memory that it never uses.
memory.read_no_source()
