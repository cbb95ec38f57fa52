"""Keeping the open tabs on disk, and bringing them back at the next start."""
