"""Tilings that repeat: one unit of tiles, copied along two vectors."""
