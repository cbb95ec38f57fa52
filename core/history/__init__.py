"""A document's past: its edits, the checkpoints of its run, and undo."""
