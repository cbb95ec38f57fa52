"""The engine for the hyperbolic plane, which steps live cells in the tree of rings."""
