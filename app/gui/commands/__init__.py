"""The window's commands: the table of them, their menus, and what each one does."""
