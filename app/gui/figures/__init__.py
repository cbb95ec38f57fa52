"""Making figures from the window: the form, its preview and the export."""
