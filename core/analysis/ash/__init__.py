"""Splitting a few recorded generations into the objects that recur in them."""
