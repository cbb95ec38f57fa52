"""The regular tilings of the hyperbolic plane. `names.py` says how their cells are named."""
