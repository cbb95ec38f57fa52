"""Telling what a pattern is, and what objects it is made of.

`watch.py` runs a pattern until its population repeats, and then records a few generations. `ash`
splits those into the objects that recur, `objects` names and measures each, and `emitters` looks
for guns and puffers. `judging.py` turns what they find into a verdict.

Only cells that are seen to return count as proof. Populations and hashes merely say when and where
to look.
"""
