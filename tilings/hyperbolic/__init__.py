"""The regular tilings of the hyperbolic plane. docs/methods.md says how their cells are named."""
