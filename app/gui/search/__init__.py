"""The Search tab, with a page for each kind of search."""
