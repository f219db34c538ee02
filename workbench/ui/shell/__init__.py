"""The program around the tabs: the window, its menus, saving and starting up."""
