"""Guns and puffers: showing that a pattern gives out objects for ever."""
