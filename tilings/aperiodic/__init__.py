"""Tilings that never repeat, made from a multigrid or by substitution."""
