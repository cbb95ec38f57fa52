"""Tessellife's own format, which holds any pattern with its start and its edits."""
