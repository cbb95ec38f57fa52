"""Run-length encoded files, and the commands that LifeViewer puts in their comments."""
